#include <algorithm>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "driver/why.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/repo/workspace.h"

namespace spacklint {
namespace {

struct WhyOptions : CommonOptions {
  std::vector<std::string> words;
  solve::Allowances allowances;
};

/// As for Spack, a word that does not start with a package's name continues the spec before it.
std::vector<std::string> specs_in(const std::vector<std::string>& words) {
  std::vector<std::string> specs;
  for (const std::string& word : words) {
    const ParsedSpec parsed = parse_spec(word);
    if (!specs.empty() && parsed.spec && parsed.spec->name.empty()) {
      specs.back() += " " + word;
    } else {
      specs.emplace_back(trim(word));
    }
  }
  return specs;
}

int run_why(const WhyOptions& options) {
  if (options.words.empty()) throw Error("name a spec, such as 'hdf5@1.14 +mpi'");
  const DiskTree disk;
  const api::Releases stated = options.settings().spack_version;
  // Never freed, which would only slow the exit.
  static Workspace& workspace = *new Workspace(disk, options.repos, options.jobs, stated);
  const Index& index = workspace.index_here();
  static const solve::Catalog& catalog = *new solve::Catalog(index, workspace.target_of(index));
  std::vector<Explanation> explanations;
  for (const std::string& spec : specs_in(options.words))
    explanations.push_back(explain_spec(catalog, spec, options.allowances, options.jobs));

  if (options.output_format == "json") {
    write_output(explanations_as_json(explanations));
  } else {
    for (const Explanation& each : explanations)
      write_output((&each == explanations.data() ? "" : "\n") +
                   explanation_as_text(each, output_has_colour()));
  }
  if (!index.is_complete())
    write_message("Packages of Spack's builtin repository were left free. Pass --repo DIR.\n");
  const auto is_any = [&](logic::Answer answer) {
    return std::ranges::count(explanations, answer, &Explanation::answer) > 0;
  };
  if (is_any(logic::Answer::Undecided)) return kCouldNotRun;
  return is_any(logic::Answer::Impossible) ? kFindings : kNothingToReport;
}

}  // namespace

void add_why_command(Command& program) {
  const auto options = std::make_shared<WhyOptions>();
  Command command =
      program.add_command("why", "Say whether the recipes allow a spec, and if not, why");
  command.positionals("SPEC", options->words, "Specs, as for `spack spec`");
  add_repository_options(command, *options);
  command.option("--spack-version", "RANGE", options->spack_version,
                 "Follow the rules of the newest of these releases of Spack");
  command.flag("--deprecated", options->allowances.deprecated, "Allow deprecated versions");
  command.choice("--output-format", {"full", "json"}, options->output_format, "How to print");
  command.footer("Exit status: 0 possible, 1 impossible, 2 bad input or undecided.");
  command.on_run([options] { return run_why(*options); });
}

}  // namespace spacklint
