#include "cli/command_run.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "driver/prefix_run.h"
#include "installed/install_tree.h"
#include "lint/report/output.h"
#include "lint/source/checkout.h"
#include "lint/source/path.h"
#include "rules/named_rules.h"

namespace spacklint {
namespace {

struct PrefixOptions : CommonOptions {
  std::vector<std::string> folders;
  bool lists_libraries = false;
};

/// The roots of the repositories around the working directory. Outside a git checkout, subfolders
/// are not searched, since the working directory may be a home folder or the install tree itself.
std::vector<std::string> repositories_here(const FileTree& files,
                                           const std::vector<std::string>& folders) {
  const std::string here = absolute_path(".");
  const auto is_installed = [&](const std::string& path) {
    return std::ranges::any_of(
        folders, [&](const auto& each) { return is_within(path, absolute_path(each)); });
  };
  if (const std::string root = enclosing_repository(files, here); !root.empty()) {
    std::vector<std::string> roots = sibling_repositories(files, root);
    roots.insert(roots.begin(), root);
    return roots;
  }
  if (enclosing_checkout(here).empty() || is_installed(here))
    return indexed_repositories(files, here);
  return Discovery(files, here, is_installed).repositories;
}

int list_libraries(const PrefixOptions& options) {
  std::vector<Finding> account;
  const installed::LibrarySearch search;
  for (const std::string& prefix : installed::find_prefixes(options.folders, account)) {
    const installed::Contents contents = installed::read_contents(prefix);
    std::string text;
    for (const installed::Binary& binary : contents.binaries) {
      text += printable(binary.path) + ":\n";
      for (const std::string& name : binary.needed) {
        const std::string path = search.find(binary, name);
        text += fmt::format("  {} => {}\n", printable(name),
                            path.empty() ? "not found" : printable(path));
      }
    }
    write_output(text);
    std::ranges::move(installed::notes_on_unread(contents, prefix, std::string(file_name(prefix)),
                                                 file_name(prefix)),
                      std::back_inserter(account));
  }
  write_message(account_as_lines(account));
  return std::ranges::count(account, Gap::Failure, &Finding::gap) > 0 ? kCouldNotRun
                                                                      : kNothingToReport;
}

int run_prefix(PrefixOptions& options) {
  if (options.folders.empty())
    throw Error(
        "name the prefix of an installed package, or an install tree such as "
        "$SPACK_ROOT/opt/spack");
  if (options.lists_libraries) return list_libraries(options);
  // `prefix` cannot check for unused languages, since only a trial build sees which compilers run.
  Rules rules = rules_of_topic("prefix");
  std::erase(rules, &rules::unused_language::rule);
  const CommandRun command(options, {"prefix", rules});
  CheckRequest request = command.request();
  request.plan.paths = repositories_here(command.files(), options.folders);
  // Drop the excluded repositories, such as a `--repo` below the working directory, so that their
  // recipes are not fixed. Packages that were installed from them are still checked.
  std::erase_if(request.plan.paths, request.plan.selection.exclusion_test());
  request.plan.selection.foreign_folders.clear();
  Progress progress = Progress::on_standard_error("prefixes");
  PrefixRun run(command.files(), std::move(request), options.folders, progress);
  return command.run(run, [&](const RunResult&, const Conclusion& conclusion) {
    return fmt::format(
        "Checked {}: {}.\n{}", count_of(run.judged, "installed package"), conclusion.counts(),
        run.untouched == 0 ? ""
                           : fmt::format("Skipped {} that the change does not touch.\n",
                                         count_of(run.untouched, "other package")));
  });
}

}  // namespace

void add_prefix_command(Command& program) {
  const auto options = std::make_shared<PrefixOptions>();
  Command command = program.add_command(
      "prefix", "Compare installed packages with their specs, logs and recipes");
  command.positionals("DIR", options->folders,
                      "The prefixes of installed packages, or install trees");
  add_repository_options(command, *options);
  command.option("--since", "REF", options->since,
                 "Check only the packages whose recipes have changed since your branch left the "
                 "git revision REF");
  command.flag("--list-libraries", options->lists_libraries,
               "Print where the loader finds the libraries of each binary, and check nothing");
  add_report_options(command, *options);
  add_fix_options(command, *options);
  add_baseline_options(command, *options);
  command.on_run([options] { return run_prefix(*options); });
}

}  // namespace spacklint
