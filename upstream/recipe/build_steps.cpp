#include "upstream/recipe/build_steps.h"

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "upstream/recipe/build_folder.h"

namespace spacklint::upstream {

bool is_for_the_build(const Recipe& recipe, const BuildOption& option) {
  static const Regex kOfFlags(R"((?i)^[\w.]*(flag|def|opt(?!ion)|cpp|cxx)\w*(\.| \+?=))");
  if (option.reach.entry->name !=
      (option.tool == BuildOption::Tool::CMake ? "cmake_args" : "configure_args"))
    return false;
  const python::SyntaxTree& tree = *recipe.syntax;
  const auto statement = std::ranges::find_if(tree.nodes(), [&](const python::Node& node) {
    return node.kind <= python::Kind::AugAssign && node.span.contains(option.place.span);
  });
  return statement == tree.nodes().end() || !kOfFlags.search(tree.text(*statement));
}

cmake::Value value_of(const BuildOption& option, const Configuration& configuration,
                      const MethodUses& methods) {
  Truth is_on = Truth::Maybe;
  if (!option.variant.empty()) {
    const auto values = configuration.values_of(option.variant);
    if (!values || values->size() != 1) return {};
    if (!is_one_of(values->front(), {"True", "False"})) return std::string(values->front());
    is_on = truth_of(values->front() == "True");
  } else if (const Text* text = option.value.text()) {
    return std::string(text->value);
  } else if (const auto truth = option.value.as_bool()) {
    is_on = truth_of(*truth);
  } else if (option.value.formula() != nullptr) {
    is_on = configuration.meets(option.value.formula(), methods);
  }
  return is_on == Truth::Maybe ? cmake::Value() : is_on == Truth::Yes ? "ON" : "OFF";
}

Settings cmake_settings(const Recipe& recipe, const Configuration& configuration,
                        const MethodUses& methods) {
  Settings settings{.has_others = methods.problem || overrides(recipe, "cmake_args", true) ||
                                  overrides(recipe, "cmake") ||
                                  overrides(recipe, "initconfig_package_entries")};
  for (const BuildOption& option : methods.steps->options) {
    const Truth is_passed = configuration.reaches(option.reach, methods);
    if (option.tool != BuildOption::Tool::CMake || is_passed == Truth::No) continue;
    settings.has_others = settings.has_others || option.name.empty();
    const bool is_sure = is_passed == Truth::Yes && option.reach.entry->name == "cmake_args";
    if (is_sure || !settings.given.contains(option.name) ||
        option.reach.entry->name == "cmake_args")
      settings.given[option.name] =
          is_sure ? value_of(option, configuration, methods) : cmake::Value();
  }
  return settings;
}

bool sees_plain_sources(const Recipe& recipe, const FileFilter& filter) {
  static const Regex kChanges(
      R"(\b(working_dir|chdir|cd|copy\w*|move|rename|symlink|force_symlink|touch|open|install\w*|which|Executable|FileFilter|super|make|bash|sh)\()");
  const MethodEntry& entry = *filter.reach.entry;
  const python::SyntaxTree& tree = *recipe.syntax;
  const python::Node* method = python::function_around(tree, entry.place.span);
  if (!is_one_of(entry.name, {"patch", "edit"}) || filter.reach.caught || method == nullptr ||
      !method->span.contains(filter.call.span))
    return false;
  return std::ranges::none_of(tree.nodes(), [&](const python::Node& node) {
    return node.kind == python::Kind::Call && method->span.contains(node.span) &&
           node.span.begin < filter.call.span.begin &&
           kChanges.search(std::string(python::callee_name(tree, node)) + "(", 0,
                           Regex::Anchor::Start);
  });
}

Paths filtered_paths(const BuildSteps& steps) {
  Paths paths;
  for (const FileFilter& filter : steps.filters) {
    for (const Text* name : filter.files) {
      if (name != nullptr) paths.insert(path_within("", name->value));
    }
  }
  return paths;
}

}  // namespace spacklint::upstream
