function __spacklint_candidates
    set -l current (commandline --current-token --cut-at-cursor)
    spacklint complete -- (commandline --current-process --tokenize --cut-at-cursor)[2..] "$current" 2>/dev/null
end
complete --command spacklint --arguments '(__spacklint_candidates)'
