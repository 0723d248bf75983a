#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "upstream/checks/checks.h"
#include "upstream/cmake/vocabulary.h"
#include "upstream/metadata/readers.h"
#include "upstream/recipe/build_folder.h"
#include "upstream/rules.h"

namespace spacklint::upstream {
namespace {

using Tool = BuildOption::Tool;

/// Whether the option is for the build system, and no item of a list of compiler flags.
bool is_for(Tool tool, const Inspection& inspection, const BuildOption& option) {
  static const Regex kOfFlags(R"((?i)^[\w.]*(flag|def|opt(?!ion)|cpp|cxx)\w*(\.| \+?=))");
  if (option.tool != tool ||
      option.reach.entry->name != (tool == Tool::CMake ? "cmake_args" : "configure_args"))
    return false;
  const python::SyntaxTree& tree = *inspection.recipe.syntax;
  const auto statement = std::ranges::find_if(tree.nodes(), [&](const python::Node& node) {
    return node.kind <= python::Kind::AugAssign && node.span.contains(option.place.span);
  });
  return statement == tree.nodes().end() || !kOfFlags.search(tree.text(*statement));
}

/// The first configuration with that build system in which the option is certainly passed.
const Configuration* passing(const Inspection& inspection, const BuildOption& option,
                             std::string_view system) {
  const auto found =
      std::ranges::find_if(inspection.configurations, [&](const Configuration& each) {
        const auto values = each.values_of(option.variant);
        return each.build_system() == system &&
               each.reaches(option.reach, inspection.methods) == Truth::Yes &&
               (option.variant.empty() || (values && !values->empty()));
      });
  return found != inspection.configurations.end() ? &*found : nullptr;
}

cmake::Value value_of(const Inspection& inspection, const Configuration& configuration,
                      const BuildOption& option) {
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
    is_on = configuration.meets(option.value.formula(), inspection.methods);
  }
  return is_on == Truth::Maybe ? cmake::Value() : is_on == Truth::Yes ? "ON" : "OFF";
}

/// The known option that shares the most of the name's `_`-separated words, if no slip is nearer.
template <typename Names>
std::optional<Suggestion> nearest(std::string_view name, const Names& known, bool slips_only) {
  if (auto slip = suggest(name, known); slip || slips_only) return slip;
  const std::vector<std::string_view> words = split(name, '_');
  std::optional<Suggestion> best;
  std::ptrdiff_t least = 2;
  for (const std::string_view candidate : known) {
    const std::vector<std::string_view> theirs = split(candidate, '_');
    const auto shared =
        std::ranges::count_if(words, [&](std::string_view word) { return contains(theirs, word); });
    const std::ptrdiff_t others = std::ssize(words) + std::ssize(theirs) - 2 * shared;
    if (shared > 1 && others < least)
      std::tie(best, least) = std::pair(Suggestion{std::string(candidate)}, others);
  }
  return best;
}

void check_choice(Inspection& inspection, const BuildOption& option,
                  const cmake::Vocabulary::Option& declared) {
  for (const Configuration& configuration : inspection.configurations) {
    const cmake::Value value = value_of(inspection, configuration, option);
    const auto is_it = [&](std::string_view choice) {
      return to_upper(choice) == to_upper(*value);
    };
    // A list of choices often leaves out the ways to say no.
    if (!value || is_one_of(to_upper(*value), {"", "ON", "OFF", "TRUE", "FALSE", "NONE"}) ||
        contains(*value, ";") || configuration.build_system() != "cmake" ||
        configuration.reaches(option.reach, inspection.methods) != Truth::Yes ||
        std::ranges::any_of(declared.choices, is_it))
      continue;
    if (Finding* finding = inspection.report(
            kUnknownBuildOption, option.place, option.name + "=" + *value,
            fmt::format("{} does not know the value {} for {}", inspection.spec_of(configuration),
                        *value, option.name))) {
      finding->help = fmt::format("it takes {}", fmt::join(declared.choices, ", "));
      inspection.relate(*finding, declared.line, "the choices");
    }
  }
}

}  // namespace

cmake::Settings cmake_settings(const Inspection& inspection, const Configuration& configuration) {
  const Recipe& recipe = inspection.recipe;
  cmake::Settings settings{
      .has_others = inspection.methods.problem || overrides(recipe, "cmake_args", true) ||
                    overrides(recipe, "cmake") || overrides(recipe, "initconfig_package_entries")};
  for (const BuildOption& option : inspection.methods.steps->options) {
    const Truth is_passed = configuration.reaches(option.reach, inspection.methods);
    if (option.tool != Tool::CMake || is_passed == Truth::No) continue;
    settings.has_others = settings.has_others || option.name.empty();
    const bool is_sure = is_passed == Truth::Yes && option.reach.entry->name == "cmake_args";
    if (is_sure || !settings.given.contains(option.name) ||
        option.reach.entry->name == "cmake_args")
      settings.given[option.name] =
          is_sure ? value_of(inspection, configuration, option) : cmake::Value();
  }
  return settings;
}

void check_cmake_options(Inspection& inspection, cmake::Project& project) {
  if (inspection.methods.steps->options.empty()) return;
  const cmake::Vocabulary vocabulary(project);
  std::vector<std::string_view> known;
  for (const auto& [name, declared] : vocabulary.options()) known.push_back(name);
  for (const BuildOption& option : inspection.methods.steps->options) {
    if (option.name.empty() || !is_for(Tool::CMake, inspection, option)) continue;
    const auto declared = vocabulary.options().find(option.name);
    if (declared != vocabulary.options().end() && !declared->second.choices.empty() &&
        !option.name.starts_with("CMAKE_"))
      check_choice(inspection, option, declared->second);
    const Configuration* configuration = passing(inspection, option, "cmake");
    if (configuration == nullptr || vocabulary.may_read(option.name)) continue;
    const std::optional<Suggestion> meant =
        nearest(option.name, known, vocabulary.has_foreign_code());
    if (!meant && vocabulary.has_foreign_code()) continue;
    Finding* finding =
        inspection.report(kUnknownBuildOption, option.place, option.name,
                          fmt::format("no CMake file of {} reads {}",
                                      inspection.spec_of(*configuration), option.name));
    if (finding == nullptr) continue;
    finding->help = did_you_mean(meant);
    inspection.relate(*finding,
                      meant ? vocabulary.options().at(meant->text).line
                            : Line{path_within(project.root, "CMakeLists.txt")},
                      meant ? "the nearest option" : "the project");
  }
}

void check_configure_options(Inspection& inspection, std::string_view folder) {
  static const Regex kSwitch(R"(^--(with|enable|without|disable)-([\w.+-]+)$)");
  if (inspection.methods.steps->options.empty()) return;
  const std::optional<ConfigureOptions> known = read_configure_options(inspection.files, folder);
  if (!known) return;
  for (const BuildOption& option : inspection.methods.steps->options) {
    const auto parts = kSwitch.search(option.name);
    const Configuration* configuration = passing(inspection, option, "autotools");
    if (!parts || configuration == nullptr || !is_for(Tool::Configure, inspection, option))
      continue;
    // For a variant with values, the helpers make an option of each value.
    const auto definitions = inspection.recipe.definitions_of(option.variant);
    if (!definitions.empty() && definitions.back()->kind != VariantDirective::Kind::Boolean)
      continue;
    std::string name =
        fmt::format("{}_{}", (*parts)[1].starts_with("with") ? "with" : "enable", (*parts)[2]);
    std::ranges::replace_if(
        name, [](char c) { return !is_word_char(c); }, '_');
    if (known->names.contains(name)) continue;
    std::optional<Suggestion> meant = nearest(name, known->names, known->is_partial);
    const std::string other_verb =
        (name.starts_with("with") ? "enable" : "with") + name.substr(name.find('_'));
    if (known->names.contains(other_verb) && !known->is_partial) meant = {other_verb};
    if (!meant && known->is_partial) continue;
    Finding* finding =
        inspection.report(kUnknownBuildOption, option.place, name,
                          fmt::format("the configure script of {} has no option {}",
                                      inspection.spec_of(*configuration), option.name));
    if (finding == nullptr) continue;
    if (meant)
      finding->help = fmt::format("did you mean '--{}'?", replace_all(meant->text, "_", "-"));
    inspection.relate(*finding, known->line, "its options");
  }
}

}  // namespace spacklint::upstream
