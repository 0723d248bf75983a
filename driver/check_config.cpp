#include "driver/check_config.h"

#include <fmt/format.h>

#include <utility>
#include "driver/account.h"
#include "driver/builtin_pins.h"
#include "driver/config_context.h"
#include "driver/fix_trials.h"
#include "lint/audit/audit.h"
#include "lint/base/fault_report.h"
#include "lint/base/parallel.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/comment_subject.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// Replaces each repository name in `names` by the path that a `repos` list gives for it, with the
/// file and line. The last folder alone, such as `2024-05`, tells the user little.
std::vector<std::string> as_written(const config::Configuration& configuration,
                                    std::vector<std::string> names) {
  for (const config::Value& section : configuration.values({"repos"})) {
    for (const yaml::Node* item : section.node->items) {
      const auto name =
          std::ranges::find(names, std::string(file_name(absolute_path(item->text.value))));
      if (name == names.end()) continue;
      *name = fmt::format("'{}' ({}:{})", item->text.value,
                          configuration.name_of(*item->place.file), item->place.line());
    }
  }
  return names;
}

/// Whether one of `others` points at the same place as `finding` or as a step of its proof, and so
/// already reports the cause.
bool is_explained(const Finding& finding, const std::vector<Finding>& others) {
  return std::ranges::any_of(others, [&](const Finding& other) {
    const auto holds_it = [&](const Location& place) {
      return place.path == other.location.path && place.bytes.contains(other.location.bytes);
    };
    const auto is_at_it = [&](const Related& more) {
      return more.location.path == finding.location.path &&
             finding.location.bytes.contains(more.location.bytes);
    };
    return holds_it(finding.location) || std::ranges::any_of(other.related, is_at_it) ||
           std::ranges::any_of(finding.related, holds_it, &Related::location);
  });
}

/// Every package and virtual that the configuration could bring into a solve.
std::vector<std::string> packages_named_in(const config::Contents& contents) {
  std::vector<std::string> names;
  for (const std::string_view name : contents.configuration.keys_of({"packages"}))
    names.emplace_back(name);
  for (const config::SpecUse& use : contents.uses()) {
    if (use.string->spec() != nullptr)
      use.string->spec()->for_each_node([&](const Spec& node) { names.push_back(node.name); });
  }
  sort_unique(names);
  return names;
}

bool has_lockfile(const FileTree& files, const config::Configuration& configuration) {
  const std::string path = configuration.lockfile_path();
  return !path.empty() && files.kind(path) != FileKind::Missing;
}

class ConfigCheck {
 public:
  ConfigCheck(const FileTree& files, const config::Origin& origin, ConfigContexts::Context context,
              const Selection& selection, const solve::Catalog* earlier)
      : files_(files),
        origin_(origin),
        context_(std::move(context)),
        selection_(selection),
        earlier_(earlier) {}

  CheckResult run(bool solves) const {
    const Activity activity("checking", origin_.paths[0]);
    const config::Configuration configuration = origin_.open(files_);
    CheckResult result{findings_in(files_, configuration, context_.catalog, solves)};
    if (context_.if_not_hidden != nullptr) add_doubtful(configuration, solves, result.findings);
    for (const config::Configuration::Layer& layer : configuration.layers())
      result.configuration_files.push_back(configuration.name_of(layer.file->source));
    if (context_.catalog == nullptr) return result;
    result.coverage.lacks_builtin = !context_.catalog->index.is_complete();
    if (result.coverage.lacks_builtin)
      result.not_checked.push_back(builtin_note(result.configuration_files[0], origin_.paths[0]));
    const auto note = [&](std::string message, std::string help) {
      result.not_checked.push_back(not_checked(result.configuration_files[0],
                                               Location::of_path(origin_.paths[0]),
                                               std::move(message), std::move(help)));
    };
    if (!context_.absent.empty()) {
      note(fmt::format("this configuration was only partly compared with recipes, as it uses a "
                       "repository that is not at hand: {}",
                       some_of(as_written(configuration, context_.absent))),
           "add that repository with --repo DIR; its namespace or its folder must have that name");
    }
    for (const std::string& path : context_.mistaken) {
      note(fmt::format("there is no repository at '{}', so the one of that name at hand was used",
                       path),
           "correct the path, unless a script puts the repository there");
    }
    if (context_.target.is_newer)
      note(
          "this configuration was only partly checked, as its Spack is newer than any that "
          "spacklint knows",
          "");
    if (!configuration.unread_includes().empty()) {
      const yaml::Node* include = configuration.unread_includes().front();
      result.not_checked.push_back(
          not_checked(configuration.name_of(*include->place.file), Location::of(include->place),
                      "this include was not read, as it is remote, has a variable or lies outside "
                      "the checkout, so what it configures was not checked"));
    } else if (!configuration.is_complete()) {
      note(
          "this configuration was only partly checked, as one of its files is missing, broken or "
          "past a limit",
          "");
    }
    return result;
  }

  bool reads(const std::string& path) const { return origin_.open(files_).reads_any({&path, 1}); }

  /// The findings of the rules that need no solver, with this configuration read from `files`.
  std::vector<Finding> quick_findings(const FileTree& files) const {
    return findings_in(
        files, origin_.open(files),
        context_.if_not_hidden != nullptr ? context_.if_not_hidden : context_.catalog, false);
  }

 private:
  /// Adds the findings that hold only if nothing that was not read overrides the recipes. Sites
  /// often override a recipe to add a version or a variant, so these findings are notes, except
  /// that one with a fix, such as a misspelling, may be a warning.
  void add_doubtful(const config::Configuration& configuration, bool solves,
                    std::vector<Finding>& findings) const {
    std::set<std::tuple<std::string, std::string, Span>> sure;
    for (const Finding& each : findings)
      sure.emplace(each.rule, each.location.path, each.location.bytes);
    for (Finding& each : findings_in(files_, configuration, context_.if_not_hidden, solves)) {
      if (sure.contains({each.rule, each.location.path, each.location.bytes})) continue;
      each.severity = std::min(each.severity, each.fix ? Severity::Warning : Severity::Note);
      each.message += ", unless " + context_.doubt;
      findings.push_back(std::move(each));
    }
  }

  std::vector<Finding> findings_in(const FileTree& files,
                                   const config::Configuration& configuration,
                                   const solve::Catalog* catalog, bool solves) const {
    SiteSubject subject(files, configuration, context_.target, catalog);
    const auto is_on = [&](const Rule& rule) {
      return selection_.enabled.contains(rule.info.name);
    };
    for (const Rule* rule : check_rules()) {
      if (is_on(*rule)) rule->run_as<ConfigSubject, LinkedConfigSubject>(subject);
    }
    std::vector<Finding> all = subject.take_findings();

    Suppressions comments(nullptr);
    for (const config::Configuration::Layer& layer : configuration.layers())
      comments.add_by_lines(layer.file->source, layer.file->document.comments());
    // The solver is skipped if no package has got worse. It always runs if there are suppression
    // comments, since even an improvement may leave one of them unused.
    if (solves && earlier_ != nullptr && comments.entries().empty())
      solves =
          !subject.catalog->choice.namespaces.empty() || has_lockfile(files, configuration) ||
          audit::may_be_worse(*earlier_, *context_.catalog, packages_named_in(subject.contents));
    for (const Rule* rule : check_rules()) {
      if (solves && is_on(*rule)) rule->run_as<SiteSubject>(subject);
    }
    std::vector<Finding> solved = subject.take_findings();
    // A solver's finding is dropped if another finding explains it. Findings about a lockfile stay,
    // since their cause is not on the line where they are reported.
    std::erase_if(solved, [&](const Finding& each) {
      return !rule_named(each.rule)->info.reads_lockfile && is_explained(each, all);
    });
    std::ranges::move(solved, std::back_inserter(all));

    const auto has_judged = [&](const Rule& rule, const SourceFile& file) {
      const bool knows_recipes = catalog != nullptr && catalog->is_complete();
      // A suppression comment in an included file is never called unused, since another environment
      // may need it.
      const bool is_shared = std::ranges::any_of(configuration.layers(), [&](const auto& each) {
        return &each.file->source == &file && each.is_included;
      });
      return selection_.runs(rule.info.name, file.path()) && !rule.takes<GraphSubject>() &&
             !is_shared && configuration.is_complete() &&
             (knows_recipes || !rule.reads_other_packages());
    };
    apply_comments(comments, {subject, comments, selection_.known, has_judged}, is_on, all);
    return all;
  }

  const FileTree& files_;
  const config::Origin& origin_;
  ConfigContexts::Context context_;
  const Selection& selection_;
  /// The packages of an earlier state in which the configuration was the same, or null.
  const solve::Catalog* earlier_;
};

/// Verifies the fixes in one file with every configuration that reads it, since a fix for one
/// environment may break another.
void try_fixes(const FileTree& files, const std::string& path,
               const std::vector<ConfigCheck>& checks, std::vector<Finding>& findings) {
  const SourceFile file(path, files.read(path, "/"));
  // Fixes in a file that does not parse are not verified. They only add quotes, which does no harm,
  // though it may reveal the next error.
  if (yaml::Document(file).problem()) return;
  std::vector<const ConfigCheck*> readers;
  for (const ConfigCheck& check : checks) {
    if (check.reads(path)) readers.push_back(&check);
  }
  withdraw_wrong_fixes(findings, file.text(), [&](std::string text) {
    MemoryTree edited(&files);
    edited.write(path, std::move(text));
    std::vector<Finding> found;
    for (const ConfigCheck* reader : readers)
      std::ranges::move(reader->quick_findings(edited), std::back_inserter(found));
    sort_by_place(found);
    // An error that makes Spack refuse a file hides other faults. Each such error sets one bit of
    // `unknown`, so that a fix for it may reveal new findings.
    const auto refusals = std::ranges::count_if(
        found, [](const Finding& each) { return rule_named(each.rule)->info.refuses_the_file; });
    return TextVerdict{std::move(found), true, (1U << std::min<long>(refusals, 31)) - 1};
  });
}

void try_all_fixes(const FileTree& files, const std::vector<ConfigCheck>& checks, unsigned jobs,
                   std::vector<Finding>& findings) {
  sort_by_place(findings);
  std::vector<std::vector<Finding>> by_file;
  for (Finding& finding : std::exchange(findings, {})) {
    if (!finding.fix) {
      findings.push_back(std::move(finding));
      continue;
    }
    if (by_file.empty() || by_file.back()[0].location.path != finding.location.path)
      by_file.emplace_back();
    by_file.back().push_back(std::move(finding));
  }
  parallel_for(by_file.size(), jobs, [&](std::size_t i) {
    try_fixes(files, by_file[i][0].location.path, checks, by_file[i]);
  });
  for (std::vector<Finding>& tried : by_file)
    std::ranges::move(tried, std::back_inserter(findings));
}

}  // namespace

config::FoundConfiguration find_configuration(Checker& checker) {
  const CheckPlan& plan = checker.plan();
  return {checker.workspace().files(), plan.paths,
          [&](const std::string& path) { return plan.selection.excludes(path); }, plan.scopes};
}

std::string refusal_of_externals(const FileTree& files, const config::Configuration& configuration,
                                 const ConfigContexts::Context& context) {
  if (configuration.layers().empty()) return "";
  SiteSubject subject(files, configuration, context.target, context.catalog);
  for (const std::string_view name : {"invalid-external", "unmatched-external"})
    rule_named(name)->run_as<ConfigSubject, LinkedConfigSubject>(subject);
  for (const Finding& each : subject.take_findings()) {
    if (each.severity == Severity::Error)
      return fmt::format("Spack may stop at {}:{}: {}", relative_path(each.location.path),
                         each.location.begin.line, each.message);
  }
  return "";
}

CheckResult check_configuration(Checker& checker, const std::vector<config::Origin>& origins,
                                const Solving& solving) {
  return check_configuration(checker.workspace(), checker.workspace().files(), checker.plan(),
                             origins, solving);
}

CheckResult check_configuration(Workspace& workspace, const FileTree& files, const CheckPlan& plan,
                                const std::vector<config::Origin>& origins,
                                const Solving& solving) {
  ConfigContexts contexts(workspace, plan.selection.exclusion_test(), plan.uses_host);
  std::optional<ConfigContexts> earlier_contexts;
  if (solving.earlier != nullptr)
    earlier_contexts.emplace(*solving.earlier, plan.selection.exclusion_test(), plan.uses_host);
  BuiltinPins pins(workspace);
  std::vector<Finding> pin_notes;
  std::vector<ConfigCheck> checks;
  checks.reserve(origins.size());
  for (const config::Origin& origin : origins) {
    ConfigContexts::Context context;
    const solve::Catalog* earlier = nullptr;
    if (!config::describes_repositories(config::section_by_name(origin.paths[0]))) {
      const config::Configuration configuration = origin.open(files);
      context = contexts.context_of(configuration, origin.boundary);
      if (const yaml::Node* pin = pins.unmet_in(configuration))
        pin_notes.push_back(note_on_pin(configuration, *pin));
      if (earlier_contexts && !configuration.reads_any(solving.changed))
        earlier = earlier_contexts->context_of(configuration, origin.boundary).catalog;
      if (earlier != nullptr && earlier->index.setting() != context.catalog->index.setting())
        earlier = nullptr;
    }
    checks.emplace_back(files, origin, std::move(context), plan.selection, earlier);
  }
  std::vector<CheckResult> each(checks.size());
  parallel_for(checks.size(), plan.jobs,
               [&](std::size_t i) { each[i] = checks[i].run(solving.is_wanted); });
  CheckResult all;
  all.not_checked = std::move(pin_notes);
  for (CheckResult& one : each) all.add(std::move(one));
  std::erase_if(all.findings, [&](const Finding& finding) {
    return plan.selection.excludes(finding.location.path) ||
           plan.selection.ignores(finding.rule, finding.location.path);
  });
  try_all_fixes(files, checks, plan.jobs, all.findings);
  sort_unique(all.configuration_files);
  finalize(all.findings);
  return all;
}

}  // namespace spacklint
