#include "upstream/recipe/build_steps.h"

#include <set>
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "upstream/recipe/build_folder.h"

namespace spacklint::upstream {

bool is_passed_by(std::string_view hook, const BuildOption& option) {
  return option.reach.entry->name == hook && option.is_returned &&
         (option.tool == BuildOption::Tool::Configure) == (hook == "configure_args");
}

std::optional<std::string> value_of(const BuildOption& option, const Configuration& configuration,
                                    const MethodUses& methods) {
  Truth is_on = Truth::Maybe;
  if (!option.variant.empty()) {
    const auto values = configuration.values_of(option.variant);
    if (!values || values->size() != 1) return std::nullopt;
    if (!is_one_of(values->front(), {"True", "False"})) return std::string(values->front());
    is_on = truth_of(values->front() == "True");
  } else if (const Text* text = option.value.text()) {
    return std::string(text->value);
  } else if (const auto truth = option.value.as_bool()) {
    is_on = truth_of(*truth);
  } else if (option.value.formula() != nullptr) {
    is_on = configuration.meets(option.value.formula(), methods);
  }
  if (is_on == Truth::Maybe) return std::nullopt;
  return is_on == Truth::Yes ? "ON" : "OFF";
}

Settings cmake_settings(const Recipe& recipe, const Configuration& configuration,
                        const MethodUses& methods) {
  Settings settings{.has_others = methods.problem || overrides(recipe, "cmake_args", true) ||
                                  overrides(recipe, "cmake") ||
                                  overrides(recipe, "std_cmake_args") ||
                                  overrides(recipe, "initconfig_package_entries")};
  // Spack's builder and Python's recipe add the settings below. The builder's other options are
  // CMake's own variables, whose values are treated as unknown.
  const auto value_in = [&](std::string_view variant, std::string_view fallback) {
    const auto values = configuration.values_of(variant);
    return values && values->size() <= 1
               ? std::optional<std::string>(values->empty() ? fallback : values->front())
               : std::nullopt;
  };
  settings.given["CMAKE_BUILD_TYPE"] = value_in("build_type", "RelWithDebInfo");
  if (const auto generator = value_in("generator", ""); generator == "make" || generator == "ninja")
    settings.given["CMAKE_GENERATOR"] = generator == "make" ? "Unix Makefiles" : "Ninja";
  if (recipe.may_depend_on("python")) {
    for (const char* name : {"PYTHON_EXECUTABLE", "Python_EXECUTABLE", "Python3_EXECUTABLE"})
      settings.given[name];
  }
  const std::vector<BuildOption>& options = methods.steps.options;
  std::set<std::uint32_t> followed;
  for (const BuildOption& option : options) {
    if (option.reach.entry->name == "cmake_args") followed.insert(option.place.span.begin);
  }
  for (const BuildOption& option : options) {
    const Truth is_reached = configuration.reaches(option.reach, methods);
    if (option.tool != BuildOption::Tool::CMake || is_reached == Truth::No) continue;
    if (is_passed_by("cmake_args", option)) {
      // A partly known name marks its unknown parts with the same character as the CMake reader, so
      // it can be passed on as it is.
      const std::string& name = option.name.empty() ? option.outline : option.name;
      const bool is_sure = is_reached == Truth::Yes && !option.name.empty();
      if (name.empty()) settings.has_others = true;
      if (!name.empty())
        settings.given[name] = is_sure ? value_of(option, configuration, methods) : std::nullopt;
    } else if (option.reach.entry->caller == MethodEntry::Caller::Recipe && !option.name.empty() &&
               !followed.contains(option.place.span.begin)) {
      // `cmake_args` may call this method in a way that was not followed.
      settings.given.try_emplace(option.name);
    }
  }
  return settings;
}

std::optional<std::string> folder_returned_by(std::string_view property,
                                              std::span<const Configuration> configurations,
                                              const MethodUses& methods) {
  std::set<std::string> paths;
  for (const ReturnedFolder& folder : methods.steps.folders) {
    const auto reaches_it = [&](const Configuration& each) {
      return each.reaches(folder.reach, methods) != Truth::No;
    };
    if (folder.reach.entry->name != property || std::ranges::none_of(configurations, reaches_it))
      continue;
    if (folder.path == nullptr) return std::nullopt;
    paths.insert(path_within("", folder.path->value));
  }
  return paths.size() == 1 && !methods.problem ? std::optional(*paths.begin()) : std::nullopt;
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
