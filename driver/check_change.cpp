#include "driver/check_change.h"

#include <fmt/format.h>
#include "driver/check_config.h"
#include "driver/check_graph.h"
#include "driver/check_modules.h"
#include "lint/base/strings.h"

#include "driver/uncovered.h"
#include "lint/report/baseline.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// Returns the `targets` whose findings the `changed` files could affect. This is only a coarse
/// filter: the cache later tells which results are really out of date.
std::vector<RecipeRef> within_reach(std::vector<RecipeRef> targets, Workspace& before,
                                    const std::vector<std::string>& changed) {
  std::map<const Repository*, bool> is_reached;
  const auto has_changed = [&](const Repository* repository) {
    return std::ranges::any_of(changed, [&](const std::string& path) {
      // Any Python file counts, since a recipe may import from a repository that its index does not
      // have.
      return path.ends_with(".py") || is_within(path, repository->root());
    });
  };
  std::erase_if(targets, [&](const RecipeRef& target) {
    const auto [entry, is_new] = is_reached.try_emplace(target.repository);
    if (is_new) {
      const Index* earlier = before.index_like(*target.repository);
      entry->second = has_changed(target.repository) ||
                      std::ranges::any_of(target.index->repositories(), has_changed) ||
                      (earlier != nullptr && earlier->setting() != target.index->setting());
    }
    return !entry->second;
  });
  return targets;
}

/// Removes from `older` the findings of the topic `review` whose lines the change has edited, so
/// that they count as new even if the line broke the convention before. A finding on a `class` line
/// is about the whole recipe, and so stays in `older`.
void forget_edited_conventions(std::vector<Finding>& older, const std::vector<Finding>& findings) {
  std::set<std::string_view> lines;
  for (const Finding& finding : findings) lines.insert(trim(finding.location.source_line));
  std::erase_if(older, [&](const Finding& finding) {
    const std::string_view line = trim(finding.location.source_line);
    return rule_named(finding.rule)->info.topic == kReviewTopic && !lines.contains(line) &&
           !line.starts_with("class ");
  });
}

/// Removes from `result` the findings that the `earlier` state had too. `result` comes from
/// checking `targets` in `after`.
void subtract_earlier(CheckResult& result, const std::vector<RecipeRef>& targets, Checker& after,
                      Checker& earlier, const GitChange& change) {
  std::vector<Finding>& findings = result.findings;
  std::vector<Finding>& notes = result.not_checked;
  const auto is_on_an_edit = [&](const Finding& note) {
    return std::ranges::binary_search(change.paths(), note.location.path);
  };
  // A note with an identity has a cause that many files share, so it is kept only for edited files.
  std::erase_if(
      notes, [&](const Finding& note) { return !note.identity.empty() && !is_on_an_edit(note); });
  if (findings.empty() && std::ranges::all_of(notes, is_on_an_edit)) return;
  Workspace& before = earlier.workspace();
  // The earlier state is checked only for packages that have findings now, and for edited recipes,
  // out of which code may have moved.
  std::set<std::string> with_findings;
  for (const Finding& finding : findings) with_findings.insert(finding.package);
  for (const Finding& note : notes) with_findings.insert(note.package);
  std::set<std::string> paths;
  std::set<std::string> renamed;
  for (const RecipeRef& target : targets) {
    if (with_findings.contains(target.name)) paths.insert(target.path);
    if (paths.contains(target.path) && before.files().kind(target.path) == FileKind::Missing)
      renamed.insert(target.name);
  }
  for (const std::string& path : change.paths()) {
    if (file_name(path) == "package.py") paths.insert(path);
  }
  std::vector<RecipeRef> former = before.find_former_targets({paths.begin(), paths.end()});
  // A package's folder may have lacked `package.py` before the change too, which is then no new
  // finding.
  for (const std::string& path : paths) {
    if (before.files().kind(path) == FileKind::Missing &&
        change.after().kind(path) == FileKind::Missing &&
        before.files().kind(parent_path(path)) == FileKind::Directory)
      former.push_back(before.target_for(path));
  }
  std::ranges::sort(former, {}, &RecipeRef::path);
  for (const RecipeRef& target : former) {
    if (change.after().kind(target.path) == FileKind::Missing) renamed.insert(target.name);
  }
  CheckResult older = earlier.check(former);
  forget_edited_conventions(older.findings, findings);
  subtract_findings(findings, std::move(older.findings), renamed);
  // A `not-checked` note on an unedited recipe is kept only if that recipe had none before the
  // change.
  std::erase_if(notes, [&](const Finding& note) {
    return !is_on_an_edit(note) &&
           std::ranges::count(older.not_checked, note.location.path,
                              [](const Finding& each) { return each.location.path; }) > 0;
  });
  for (const RecipeRef& was : former) {
    const RecipeRef* is = target_at(targets, was.path);
    if (is != nullptr && with_findings.contains(is->name) &&
        std::ranges::binary_search(change.paths(), was.path))
      drop_uncovered(result, earlier, was, after, *is);
  }
}

/// Where a finding is about two lines that repeat each other, moves it to the line that the change
/// added.
void blame_added_lines(std::vector<Finding>& findings, const FileTree& before) {
  for (Finding& finding : findings) {
    if (!rule_named(finding.rule)->info.reports_a_repeat || finding.related.empty() || finding.fix)
      continue;
    Location& twin = finding.related.front().location;
    try {
      const std::string text = before.read(finding.location.path, "/");
      if (twin.path == finding.location.path && contains(text, finding.location.source_line) &&
          !contains(text, twin.source_line))
        std::swap(finding.location, twin);
    } catch (const ReadError&) {
      // The file did not exist before, so both lines are new and the finding stays where it is.
    }
  }
}

/// Returns the configurations in `origins` that read one of the changed files.
std::vector<config::Origin> edited_origins(std::vector<config::Origin> origins,
                                           const FileTree& files,
                                           const std::vector<std::string>& changed) {
  std::erase_if(origins, [&](const config::Origin& origin) {
    return !origin.open(files).reads_any(changed);
  });
  return origins;
}

/// Drops the `not-checked` notes on configurations that the change has not edited. Such a
/// configuration was checked only because it uses an edited recipe, and its notes are not new.
void keep_notes_on_edits(std::vector<Finding>& notes, const std::vector<config::Origin>& origins,
                         const FileTree& files, const std::vector<std::string>& changed) {
  if (notes.empty()) return;
  std::set<std::string> edited(changed.begin(), changed.end());
  if (std::ranges::any_of(changed,
                          [](const std::string& path) { return !path.ends_with(".py"); })) {
    for (const config::Origin& origin : origins) {
      const config::Configuration configuration = origin.open(files);
      if (!configuration.reads_any(changed)) continue;
      for (const auto& layer : configuration.layers()) edited.insert(layer.file->source.path());
    }
  }
  std::erase_if(notes, [&](const Finding& note) { return !edited.contains(note.location.path); });
}

/// Returns the configurations in `origins` that the `changed` files may affect.
std::vector<config::Origin> affected_origins(std::vector<config::Origin> origins,
                                             const FileTree& files,
                                             const std::vector<std::string>& changed) {
  const auto concerns_all = [&](const std::string& path) {
    return path.ends_with(".py") || config::describes_repositories(config::section_by_name(path)) ||
           (path.ends_with(".yaml") && files.kind(path) == FileKind::Missing);
  };
  return std::ranges::any_of(changed, concerns_all)
             ? origins
             : edited_origins(std::move(origins), files, changed);
}

void subtract_earlier_configuration(std::vector<Finding>& findings, Checker& earlier) {
  if (findings.empty()) return;
  std::vector<config::Origin> origins = find_configuration(earlier).origins;
  std::set<std::string> paths;
  for (const Finding& finding : findings) paths.insert(finding.location.path);
  const FileTree& files = earlier.workspace().files();
  // The earlier configurations are narrowed down only if no finding is in a new file, since a new
  // file may be an old one that has moved.
  if (std::ranges::all_of(paths,
                          [&](const auto& path) { return files.kind(path) == FileKind::File; }))
    origins = affected_origins(std::move(origins), files, {paths.begin(), paths.end()});
  const bool needs_solver = std::ranges::any_of(findings, [](const Finding& finding) {
    return rule_named(finding.rule)->takes<SiteSubject, CommentSubject>();
  });
  subtract_findings(findings, check_configuration(earlier, origins, {needs_solver}).findings);
}

}  // namespace

CheckResult check_change(Checker& after, const std::vector<RecipeRef>& targets,
                         const std::vector<RecipeRef>& modules,
                         const std::vector<config::Origin>& origins, const GitChange& change) {
  Checker before(change.before(), after);
  const std::vector<RecipeRef> affected = within_reach(targets, before.workspace(), change.paths());
  CheckResult result = after.check(affected);
  subtract_earlier(result, affected, after, before, change);
  CheckResult of_modules = check_modules(after, modules);
  of_modules.not_checked = notes_on_edited(modules, of_modules, change);
  subtract_earlier_modules(of_modules.findings, modules, before, change);
  // If a YAML file was deleted, the solver runs on every configuration, because the ones that used
  // to read that file can no longer be told.
  const bool deletes_yaml = std::ranges::any_of(change.paths(), [&](const std::string& path) {
    return path.ends_with(".yaml") && change.after().kind(path) == FileKind::Missing;
  });
  CheckResult configuration =
      check_configuration(after, affected_origins(origins, change.after(), change.paths()),
                          {true, deletes_yaml ? nullptr : &before.workspace(), change.paths()});
  subtract_earlier_configuration(configuration.findings, before);
  CheckResult graph = check_graph_change(after, before, targets, change.paths());
  if (change.merged() != nullptr) {
    Checker merged(*change.merged(), after);
    subtract_earlier(result, affected, after, merged, change);
    subtract_earlier_modules(of_modules.findings, modules, merged, change);
    subtract_earlier_configuration(configuration.findings, merged);
    if (!graph.findings.empty()) {
      subtract_findings(graph.findings,
                        check_graph_change(merged, before, targets, change.paths()).findings);
    }
  }
  keep_notes_on_edits(configuration.not_checked, origins, after.workspace().files(),
                      change.paths());
  result.add(std::move(configuration));
  blame_added_lines(result.findings, change.before());
  add_graph_result(result, std::move(graph));
  result.add(std::move(of_modules));
  return result;
}

}  // namespace spacklint
