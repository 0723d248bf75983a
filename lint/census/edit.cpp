#include "lint/census/edit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>

#include "lint/base/strings.h"

namespace spacklint::census {
namespace {

using solve::Package;
using solve::Release;

/// A directive, and all that it says but for its condition.
using Line = std::pair<const Directive*, std::string>;

std::vector<Line> lines_of(const Package& package) {
  std::vector<Line> lines;
  if (package.recipe == nullptr) return lines;
  const Recipe& recipe = *package.recipe;
  const auto add = [&](const Directive* line, std::string_view text) {
    lines.emplace_back(line, fmt::format("{} {} {}", text, line->hosts, line->certain));
  };
  for (const DependencyDirective* line : recipe.dependencies)
    add(line,
        fmt::format("needs {} {} {}", line->spec.text->value, line->types, line->is_extension));
  for (const ConflictDirective* line : recipe.conflicts)
    add(line, fmt::format("conflicts {}", line->spec.text->value));
  for (const ProvidesDirective* line : recipe.provides)
    add(line,
        fmt::format("provides {} {}", line->spec.text->value, fmt::join(line->together, ",")));
  for (const RequirementDirective* line : recipe.requirements) {
    std::string text = line->exactly_one ? "one of" : "any of";
    for (const SpecText& each : line->alternatives) text += fmt::format(" '{}'", each.text->value);
    add(line, text);
  }
  for (const VariantDirective* line : recipe.variants) {
    std::string text = fmt::format(
        "variant {} {} {} {} {}", line->name->value, static_cast<int>(line->kind), line->open,
        line->sticky, line->default_value != nullptr ? line->default_value->value : "");
    for (const VariantValue& value : line->values)
      text += fmt::format(" '{}' {} {}", value.text->value, value.when.to_string(), value.group);
    add(line, text);
  }
  return lines;
}

std::string as_written(const Line& line) {
  return fmt::format("{} when {}", line.second, line.first->when.to_string());
}

/// The line, with its version range as a mark for each of `releases`. Empty if it holds for none.
std::string for_releases(const Line& line, const std::vector<Release>& releases) {
  std::string marks(releases.size(), 'y');
  std::string text = fmt::format("{} {}", line.second, line.first->when.partly_unknown);
  for (const SpecText& part : line.first->when.parts) {
    std::string rest(part.text->value);
    const Spec* spec = part.spec();
    if (spec != nullptr && spec->name.empty() && spec->versions.is_constrained() &&
        !spec->versions.has_git_ref()) {
      rest.erase(spec->version_span.begin - 1, spec->version_span.size() + 1);
      for (std::size_t i = 0; i < releases.size(); ++i) {
        if (!spec->versions.contains_key(releases[i].key)) marks[i] = 'n';
      }
    }
    text += trim(rest);
  }
  return contains(marks, "y") ? text + marks : "";
}

std::set<std::string> spelled(const std::vector<Line>& lines,
                              const std::function<std::string(const Line&)>& spell) {
  std::set<std::string> texts = {""};
  for (const Line& line : lines) texts.insert(spell(line));
  return texts;
}

/// Whether `package` has the release, on the same hosts and as deprecated or not.
bool has_release(const Package& package, const Release& release) {
  const auto found = std::ranges::lower_bound(package.releases, release.key, {}, &Release::key);
  return found != package.releases.end() && found->key == release.key &&
         found->hosts == release.hosts && found->is_deprecated == release.is_deprecated;
}

auto traits_of(const Package& package) {
  return std::tuple(package.kind, package.has_other_versions, package.may_have_two_nodes,
                    package.recipe != nullptr ? package.recipe->unknown : 0);
}

}  // namespace

PackageEdit::PackageEdit(const Package& was, const Package& is) : before(was), after(is) {
  const std::vector<Line> old_lines = lines_of(was);
  const std::vector<Line> lines = lines_of(is);
  const std::set<std::string> old_texts = spelled(old_lines, as_written);
  for (const Line& line : lines) {
    if (!old_texts.contains(as_written(line))) new_lines_.insert(line.first);
  }
  for (const Release& release : is.releases) {
    if (!has_release(was, release)) new_lines_.insert(release.directive);
  }
  const bool keeps_all =
      traits_of(was) == traits_of(is) &&
      std::ranges::all_of(was.releases, [&](const Release& each) { return has_release(is, each); });
  changes_nothing_ = keeps_all && new_lines_.empty() && old_texts == spelled(lines, as_written);
  const auto as_before = [&](const Line& line) { return for_releases(line, was.releases); };
  only_adds_ = changes_nothing_ || (keeps_all && !was.has_other_versions &&
                                    spelled(old_lines, as_before) == spelled(lines, as_before));
}

}  // namespace spacklint::census
