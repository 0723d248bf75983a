#include "upstream/recipe/passed_options.h"

#include "lint/base/regex.h"
#include "lint/methods/own_classes.h"
#include "lint/python/nodes.h"
#include "upstream/make/build.h"
#include "upstream/recipe/build_folder.h"
#include "upstream/recipe/build_steps.h"

namespace spacklint::upstream {
namespace {

using python::Node;

/// Visits the string literals in the methods and attributes of the recipe's own classes.
void for_each_literal(const Recipe& recipe,
                      const std::function<void(const Node&, std::string_view)>& visit) {
  for (const OwnClass& cls : find_own_classes(recipe)) {
    for (const ClassMember& member : cls.members) {
      if (is_one_of(member.name, {"homepage", "url", "git", "list_url", "tags"})) continue;
      const Node* docstring = member.is_method() ? python::docstring_of(*member.node) : nullptr;
      member.node->walk([&](const Node& node) {
        const bool is_literal =
            node.kind == python::Kind::String || node.kind == python::Kind::FormatString;
        if (is_literal && (docstring == nullptr || !docstring->span.contains(node.span)))
          visit(node, python::content_of(*recipe.syntax, node));
      });
    }
  }
}

/// Describes how to find one build system's options in a recipe's methods.
struct Dialogue {
  /// The recipe's method that returns the options, such as `meson_args`.
  std::string_view hook;
  /// Matches an option in a string literal. Its group is the option's name, which is empty or ends
  /// in `-` or `_` if the recipe computes the rest.
  const Regex& in_literal;
  /// Adds an option to the settings. Its value is recorded as unknown unless `is_sure`.
  std::function<void(const BuildOption&, bool is_sure, Settings&)> add;
};

Settings settings_from(const Dialogue& dialogue, const Recipe& recipe,
                       const Configuration& configuration, const MethodUses& methods) {
  Settings settings{.has_others = methods.problem || overrides(recipe, dialogue.hook, true)};
  std::vector<Span> followed;
  for (const BuildOption& option : methods.steps.options) {
    if (option.reach.entry->name != dialogue.hook) continue;
    if (option.place.file == recipe.file) followed.push_back(option.place.span);
    const Truth is_passed = configuration.reaches(option.reach, methods);
    if (is_passed == Truth::No) continue;
    settings.has_others = settings.has_others || option.name.empty();
    if (!option.name.empty())
      dialogue.add(option, is_passed == Truth::Yes && option.is_returned, settings);
  }
  // A string literal that looks like an option may be passed even if the evaluator did not see it
  // reach the returned list.
  for_each_literal(recipe, [&](const Node& literal, std::string_view text) {
    const auto overlaps = [&](Span span) {
      return span.begin < literal.span.end && literal.span.begin < span.end;
    };
    const auto match = dialogue.in_literal.search(text);
    if (!match || std::ranges::any_of(followed, overlaps)) return;
    const std::string_view name = (*match)[1];
    const bool is_computed = name.empty() || name.ends_with('-') || name.ends_with('_');
    settings.has_others = settings.has_others || is_computed;
    if (!is_computed) dialogue.add({.name = std::string(name)}, false, settings);
  });
  return settings;
}

void add_words(const Recipe& recipe, const Regex& word, Settings& settings) {
  for_each_literal(recipe, [&](const Node&, std::string_view text) {
    for (const Regex::Groups& match : word.search_all(text))
      settings.given.try_emplace(std::string(match[0]));
  });
}

/// The Make targets that the recipe's `build` or `build_targets` gives. Nothing if they are
/// computed or depend on a condition.
std::optional<std::string> goals_in(const python::SyntaxTree& tree, const ClassMember& member) {
  std::string goals;
  bool is_known = true;
  bool has_choices = false;
  bool runs_make = member.name != "build";
  member.node->walk([&](const Node& node) {
    using enum python::Kind;
    const std::string_view callee = python::callee_name(tree, node);
    has_choices = has_choices || node.kind == If || node.kind == Conditional || node.kind == For;
    runs_make = runs_make || callee == "make";
    if (node.kind != List && !is_one_of(callee, {"make", "append"})) return;
    for (const Node& item : node.children().subspan(node.kind == List ? 0 : 1)) {
      if (item.kind == Keyword || item.kind == Star || contains(tree.text(item), "=")) continue;
      const std::string_view goal = item.kind == String ? python::content_of(tree, item) : "-";
      is_known = is_known && !goal.starts_with('-');
      (goals += goal) += ' ';
    }
  });
  return is_known && runs_make && (goals.empty() || !has_choices) ? std::optional(goals)
                                                                  : std::nullopt;
}

}  // namespace

Settings meson_settings(const Recipe& recipe, const Configuration& configuration,
                        const MethodUses& methods) {
  static const Regex kOption(R"(^(?:-D|(?=[a-z][\w:-]*=))([\w:-]*))");
  const auto add = [&](const BuildOption& option, bool is_sure, Settings& settings) {
    // Meson's own options can be written as `--wrap-mode=...` too.
    const std::string name =
        option.name.starts_with("--") ? replace_all(option.name.substr(2), "-", "_") : option.name;
    const bool has_text = is_sure && option.value.text() != nullptr;
    settings.given[name] =
        has_text ? std::optional<std::string>(option.value.text()->value) : std::nullopt;
  };
  Settings settings = settings_from({"meson_args", kOption, add}, recipe, configuration, methods);
  if (overrides(recipe, "meson") || overrides(recipe, "std_meson_args"))
    return {.has_others = true};
  settings.given.try_emplace("wrap_mode", "nodownload");
  for (const char* name : {"buildtype", "default_library", "strip"}) {
    const auto values = configuration.values_of(name);
    std::optional<std::string> value;
    if (values && !values->empty()) value = values->size() > 1 ? "both" : to_lower(values->front());
    settings.given.try_emplace(name, std::move(value));
  }
  return settings;
}

Settings configure_settings(const Recipe& recipe, const Configuration& configuration,
                            const MethodUses& methods) {
  static const Regex kOption(R"(^(--(?:(?:with|without|enable|disable)-[\w.+-]*|(?=[%{]|$))))");
  static const Regex kSwitch(R"(^--(?:(with|enable)|(without|disable))-(.+)$)");
  static const Regex kVariable(R"(\b(?:[A-Z]|[a-z]+_cv_)\w+)");
  const auto add = [&](const BuildOption& option, bool is_sure, Settings& settings) {
    const auto parts = kSwitch.search(option.name);
    if (!parts) return;
    const auto set = [&](std::string_view word, std::optional<std::string> value) {
      std::string name =
          (option.name.starts_with("--with") ? "with_" : "enable_") + std::string(word);
      std::ranges::replace_if(name, std::not_fn(is_word_char), '_');
      settings.given[name] = std::move(value);
    };
    // For a variant with values, Spack's helpers make an option of each value.
    for (const VariantDirective* variant : recipe.definitions_of(option.variant)) {
      if (variant->kind == VariantDirective::Kind::Boolean) continue;
      for (const std::string_view value : variant->listed_values()) set(value, std::nullopt);
      is_sure = false;
    }
    const std::optional<std::string> value =
        is_sure ? value_of(option, configuration, methods) : std::nullopt;
    const bool is_bare = option.value.as_bool().has_value();
    if (!option.variant.empty() ? value == "OFF" : value && !(*parts)[2].empty())
      return set((*parts)[3], "no");
    set((*parts)[3], is_bare && value ? "yes" : option.variant.empty() ? value : std::nullopt);
  };
  Settings settings =
      settings_from({"configure_args", kOption, add}, recipe, configuration, methods);
  add_words(recipe, kVariable, settings);
  return settings;
}

Settings make_settings(const Recipe& recipe, const Configuration& /*configuration*/,
                       const MethodUses& methods) {
  static const Regex kWord(R"(\w+)");
  static const Regex kReplacesFiles(
      R"(^(working_dir|chdir|copy\w*|install|move|rename|(force_)?symlink|open|which|Executable|configure|bash|sh|perl|python)$)");
  Settings settings{.has_others = methods.problem.has_value() || overrides(recipe, "phases")};
  add_words(recipe, kWord, settings);
  for (const char* name : {"edit", "build", "build_targets"})
    settings.has_others = settings.has_others || overrides(recipe, name, true);
  std::string goals;
  for (const OwnClass& cls : find_own_classes(recipe)) {
    for (const ClassMember& member : cls.members) {
      if (member.name == "build" || member.name == "build_targets") {
        const std::optional<std::string> own = goals_in(*recipe.syntax, member);
        settings.has_others =
            settings.has_others || !own || (!own->empty() && member.decorator({"when"}) != nullptr);
        goals += own.value_or("");
      }
      if (!is_one_of(member.name, {"patch", "edit", "build"}) &&
          member.decorator({"run_before"}) == nullptr)
        continue;
      member.node->walk([&](const Node& node) {
        if (kReplacesFiles.search(python::callee_name(*recipe.syntax, node)))
          settings.has_others = true;
      });
    }
  }
  settings.given[std::string(make::kGoals)] = goals;
  return settings;
}

}  // namespace spacklint::upstream
