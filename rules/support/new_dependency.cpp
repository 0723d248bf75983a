#include "rules/support/new_dependency.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/edit/editor.h"

namespace spacklint {
namespace {

using installed::BuiltRecipe;

const DependencyDirective* own_line(const BuiltRecipe& built,
                                    const std::vector<std::string_view>& names) {
  BuiltRecipe::Lines lines = built.lines_on(names);
  std::erase_if(lines, [&](const auto* line) { return !built.recipe->owns(*line); });
  const auto best = std::ranges::max_element(lines, {}, [&](const DependencyDirective* line) {
    return std::pair(built.applies(*line), line->spec.spec()->versions.is_constrained());
  });
  return best != lines.end() ? *best : nullptr;
}

bool declare(RecipeEditor& editor, const BuiltRecipe& built, const NewDependency& wanted) {
  const DependencyDirective* line = own_line(built, wanted.names);
  const std::string_view name = line != nullptr ? line->name() : wanted.names.front();
  if (!wanted.range.empty()) {
    const std::string since = fmt::format("@{}:", built.package().version);
    return editor.add_dependency(fmt::format("{}{}", wanted.names.front(), wanted.range),
                                 join_condition({since, wanted.condition}),
                                 line != nullptr ? line->types : wanted.types);
  }
  if (line != nullptr && built.applies(*line) == Truth::Yes) {
    editor.deeds.push_back(fmt::format("give this line the type \"{}\" too",
                                       (wanted.types & ~line->types & kLink) != 0  ? "link"
                                       : (wanted.types & ~line->types & kRun) != 0 ? "run"
                                                                                   : "build"));
    return editor.set_types(*line, line->types | wanted.types);
  }
  return editor.add_dependency(name, wanted.condition, wanted.types);
}

}  // namespace

Place line_about(const BuiltRecipe& built, const std::vector<std::string_view>& names) {
  const DependencyDirective* line = own_line(built, names);
  return line != nullptr ? line->site : Place{};
}

void offer_dependencies(Finding& finding, const BuiltRecipe& built,
                        const std::vector<NewDependency>& wanted) {
  const NewDependency& first = wanted.front();
  const DependencyDirective* line = own_line(built, first.names);
  // The recipe has a line for this dependency whose condition excludes this build. Adding a second
  // line would defeat that condition, so there is advice but no fix.
  if (line != nullptr && first.range.empty() && built.applies(*line) == Truth::No) {
    finding.help = fmt::format(
        "this line holds only when '{}'; widen that condition, or have the build do without {}",
        line->when.to_string(), line->name());
    return;
  }
  finding.help = fmt::format("make the recipe depend on {}{}", first.names.front(), first.range);
  if (built.recipe == nullptr) return;
  RecipeEditor editor(*built.recipe);
  const auto is_declared = [&](const NewDependency& each) { return declare(editor, built, each); };
  if (!std::ranges::all_of(wanted, is_declared) || editor.edits.empty()) return;
  finding.fix = Fix{Applicability::Unsafe, std::move(editor.edits)};
  finding.help = fmt::format("{}", fmt::join(editor.deeds, "; "));
}

}  // namespace spacklint
