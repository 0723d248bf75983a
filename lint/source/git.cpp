#include "lint/source/git.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

[[noreturn]] void fail_as_shallow(std::string_view wanted) {
  throw Error(fmt::format(
      "this shallow clone does not hold {}: fetch it with "
      "`git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, or clone with "
      "`fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)",
      wanted));
}

}  // namespace

std::vector<std::string_view> records(std::string_view output) {
  std::vector<std::string_view> parts = split(output, '\0');
  parts.pop_back();
  return parts;
}

Git::Git(const std::string& path) : root_(absolute_path(path)) {
  while (DiskTree().kind(root_) != FileKind::Directory) root_ = parent_path(root_);
  const ProcessResult found =
      run_process(invocation({"rev-parse", "--is-shallow-repository", "--show-toplevel"}));
  if (found.status != 0) {
    throw Error(fmt::format("cannot use {} as part of a git work tree: {}", relative_path(path),
                            trim(found.err)));
  }
  shallow_ = found.out.starts_with("true");
  root_ = found.out.substr(found.out.find('\n') + 1);
  root_.pop_back();
  inherits_index_ = is_within(absolute_path("."), root_);
}

Invocation Git::invocation(const std::vector<std::string>& arguments) const {
  Invocation git{.arguments = {"git", "--no-optional-locks", "-C", root_}};
  git.arguments.insert(git.arguments.end(), arguments.begin(), arguments.end());
  // Git sets these variables when it runs a hook. They describe the hook's work tree as seen from
  // its top, and would mislead git anywhere else. Only GIT_INDEX_FILE is kept for that work tree,
  // because `git commit -a` stages into a temporary index.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX"}) {
    git.environment[name] = std::nullopt;
  }
  if (!inherits_index_) git.environment["GIT_INDEX_FILE"] = std::nullopt;
  return git;
}

std::string Git::output(const std::vector<std::string>& arguments) const {
  ProcessResult result = run_process(invocation(arguments));
  if (result.status != 0) {
    throw Error(fmt::format("git {} failed: {}", arguments.front(), trim(result.err)));
  }
  return std::move(result.out);
}

std::optional<std::string> Git::find_commit(const std::string& name) const {
  if (name.starts_with('-')) return std::nullopt;
  const ProcessResult result =
      run_process(invocation({"rev-parse", "--quiet", "--verify", name + "^{commit}"}));
  if (result.status != 0) return std::nullopt;
  return std::string(trim(result.out));
}

std::string Git::commit(const std::string& name) const {
  if (const std::optional<std::string> id = find_commit(name)) return *id;
  if (shallow_) fail_as_shallow(fmt::format("the commit '{}'", name));
  throw Error(fmt::format(
      "git knows no commit '{}' in {}: check the name, or fetch it there with `git fetch`", name,
      root_));
}

std::string Git::merge_base(const std::string& ref) const {
  const ProcessResult result = run_process(
      invocation({"merge-base", commit(ref), "HEAD", find_commit("MERGE_HEAD").value_or("HEAD")}));
  if (result.status == 0) return std::string(trim(result.out));
  if (shallow_) fail_as_shallow(fmt::format("the merge base of '{}' and HEAD", ref));
  throw Error(fmt::format("'{}' and HEAD have no commit in common", ref));
}

std::string Git::empty_tree() const {
  return std::string(trim(output({"hash-object", "-t", "tree", "--stdin"})));
}

std::vector<std::string> Git::differing_files(const std::string& from,
                                              const std::string& to) const {
  std::vector<std::string> query = {"diff", "--name-only", "--no-renames", "-z", from, "--"};
  if (!to.empty()) query.insert(query.end() - 1, to);
  std::string names = output(query);
  if (to.empty()) names += output({"ls-files", "--others", "--exclude-standard", "-z"});
  std::vector<std::string> paths;
  for (const std::string_view name : records(names)) paths.push_back(join_path(root_, name));
  return paths;
}

bool Git::ignores(const std::string& path) const {
  return run_process(invocation({"check-ignore", "--quiet", "--", path})).status == 0;
}

std::string Git::blob(const std::string& id, std::size_t most_bytes) const {
  const std::lock_guard lock(blobs_mutex_);
  if (!blobs_) blobs_ = std::make_unique<Coprocess>(invocation({"cat-file", "--batch"}));
  // The process is put back in `blobs_` only after its whole answer is read. If an exception
  // interrupts the answer, the process is dropped, and the next call starts a new one.
  std::unique_ptr<Coprocess> process = std::move(blobs_);
  process->write(id + "\n");
  const std::string header = process->read_line();
  const std::vector<std::string_view> fields = split_words(header);
  if (fields.size() != 3) {
    throw Error(fmt::format("git cannot read the object {}: run `git fsck` or clone again", id));
  }
  const std::size_t size = std::stoull(std::string(fields[2]));
  check_file_size(size, most_bytes);
  std::string text = process->read(size);
  process->read_line();
  blobs_ = std::move(process);
  return text;
}

}  // namespace spacklint
