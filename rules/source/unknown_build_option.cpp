#include "lint/base/regex.h"
#include "rules/source_subject.h"
#include "upstream/cmake/vocabulary.h"
#include "upstream/metadata/readers.h"

namespace spacklint::rules::unknown_build_option {
namespace {

using namespace upstream;

using Tool = BuildOption::Tool;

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

/// Suggests a known option for `name`. That is a near miss in spelling if there is one. Otherwise,
/// unless `slips_only`, it is an option whose `_`-separated words differ from the name's by at most
/// one.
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

/// Reports an option whose value is not among the choices that the project declares. Each
/// configuration is checked separately, since the project may compute the choices.
void check_choices(SourceSubject& subject, const Build& build, std::string_view hook) {
  const MethodUses& methods = subject.inspection.methods;
  const bool is_meson = hook == "meson_args";
  for (const BuildOption& option : methods.steps.options) {
    if (option.name.starts_with("CMAKE_") || !is_passed_by(hook, option)) continue;
    for (const auto& [configuration, metadata] : build.configurations) {
      const auto declared = std::ranges::find(metadata->options, option.name, &Option::name);
      if (declared == metadata->options.end() || declared->choices.empty() ||
          configuration->reaches(option.reach, methods) != Truth::Yes)
        continue;
      const std::string value = value_of(option, *configuration, methods).value_or("");
      const auto is_it = [&](std::string_view choice) {
        return to_upper(choice) == to_upper(value);
      };
      // CMake does not enforce an option's choices, and projects often leave `ON`, `OFF` and the
      // like out of them. So these values are not reported for CMake.
      if (value.empty() ||
          (!is_meson && is_one_of(to_upper(value), {"ON", "OFF", "TRUE", "FALSE", "NONE"})) ||
          value.find_first_of(";,['\"") != std::string::npos ||
          std::ranges::any_of(declared->choices, is_it))
        continue;
      Finding& finding =
          subject.report(option.place, option.name + "=" + value,
                         fmt::format("{} does not know the value {} for {}",
                                     subject.spec_of(*configuration), value, option.name),
                         declared->line, "the choices");
      finding.help = fmt::format("it takes {}", fmt::join(declared->choices, ", "));
      if (is_meson) finding.severity = Severity::Error;
    }
  }
}

/// Reports the options that no CMake file of the project reads. An undeclared option is no fault in
/// itself, since CMake accepts any name and a project may read one that it does not declare.
void check_cmake_options(SourceSubject& subject, const Build& build) {
  const Inspection& inspection = subject.inspection;
  cmake::Project& project = *build.project;
  std::map<std::string_view, const Line*> declared;
  for (const Option& option : build.first().options) declared[option.name] = &option.line;
  std::optional<cmake::Vocabulary> vocabulary;
  for (const BuildOption& option : inspection.methods.steps.options) {
    if (option.name.empty() || declared.contains(option.name) ||
        !is_passed_by("cmake_args", option))
      continue;
    const Configuration* configuration = passing(inspection, option, "cmake");
    if (configuration == nullptr || cmake::is_standard_variable(option.name)) continue;
    if (!vocabulary) vocabulary.emplace(project);
    if (vocabulary->may_read(option.name)) continue;
    std::vector<std::string_view> known;
    known.reserve(declared.size());
    for (const auto& [name, line] : declared) known.push_back(name);
    const std::optional<Suggestion> meant =
        nearest(option.name, known, vocabulary->has_foreign_code());
    if (!meant && vocabulary->has_foreign_code()) continue;
    Finding& finding = subject.report(
        option.place, option.name,
        fmt::format("no CMake file of {} reads {}", subject.spec_of(*configuration), option.name),
        meant ? *declared.at(meant->text) : Line{path_within(project.root, "CMakeLists.txt")},
        meant ? "the nearest option" : "the project");
    finding.help = did_you_mean(meant);
  }
}

bool is_option_of_meson(std::string_view name) {
  static const Regex kOwn(
      R"([:.]|dir$|^(b|backend|c|cpp|cuda|cython|d|fortran|java|objc|objcpp|rust|swift|vala|nasm|masm|cs)_)"
      R"(|^(prefix|auto_features|backend|buildtype|cmake_prefix_path|debug|default_(both_)?librar(y|ies))"
      R"(|errorlogs|force_fallback_for|genvslite|install_umask|layout|namingscheme|optimization)"
      R"(|os2_emxomf|pkg_config_path|prefer_static|stdsplit|strip|unity|unity_size|vsenv)"
      R"(|warning_level|werror|wrap_mode)$)");
  return kOwn.search(name).has_value();
}

void check_meson_options(SourceSubject& subject, const Build& build) {
  const Inspection& inspection = subject.inspection;
  const std::vector<Option>& declared = build.first().options;
  if (declared.empty() || std::ranges::any_of(build.first().unread, [&](const auto& each) {
        return contains(each.first, declared[0].line.path);
      }))
    return;
  std::vector<std::string_view> known;
  known.reserve(declared.size());
  for (const Option& option : declared) known.push_back(option.name);
  for (const BuildOption& option : inspection.methods.steps.options) {
    if (option.name.empty() || !is_passed_by("meson_args", option) ||
        contains(known, option.name) || is_option_of_meson(option.name))
      continue;
    const Configuration* configuration = passing(inspection, option, "meson");
    if (configuration == nullptr) continue;
    const std::optional<Suggestion> meant = nearest(option.name, known, false);
    Finding& finding = subject.report(
        option.place, option.name,
        fmt::format("the Meson project of {} has no option {}", subject.spec_of(*configuration),
                    option.name),
        (meant ? *std::ranges::find(declared, meant->text, &Option::name) : declared[0]).line,
        meant ? "the nearest option" : "its options");
    finding.help = did_you_mean(meant);
    finding.severity = Severity::Error;
  }
}

void check_configure_options(SourceSubject& subject, std::string_view folder) {
  const Inspection& inspection = subject.inspection;
  static const Regex kSwitch(R"(^--(with|enable|without|disable)-([\w.+-]+)$)");
  const std::optional<ConfigureOptions> known = read_configure_options(inspection.files, folder);
  if (!known) return;
  for (const BuildOption& option : inspection.methods.steps.options) {
    const auto parts = kSwitch.search(option.name);
    if (!parts || option.tool != Tool::Configure) continue;
    // For a variant that is not boolean, `with_or_without` and `enable_or_disable` make an option
    // of each value, so the name here is not the one that is passed.
    const auto definitions = inspection.recipe.definitions_of(option.variant);
    if (!definitions.empty() && definitions.back()->kind != VariantDirective::Kind::Boolean)
      continue;
    std::string name =
        fmt::format("{}_{}", (*parts)[1].starts_with("with") ? "with" : "enable", (*parts)[2]);
    std::ranges::replace_if(
        name, [](char c) { return !is_word_char(c); }, '_');
    if (known->names.contains(name)) continue;
    const Configuration* configuration = passing(inspection, option, "autotools");
    if (configuration == nullptr || !is_passed_by("configure_args", option)) continue;
    std::optional<Suggestion> meant = nearest(name, known->names, known->is_partial);
    const std::string other_verb =
        (name.starts_with("with") ? "enable" : "with") + name.substr(name.find('_'));
    if (known->names.contains(other_verb) && !known->is_partial) meant = {other_verb};
    if (!meant && known->is_partial) continue;
    Finding& finding = subject.report(option.place, name,
                                      fmt::format("the configure script of {} has no option {}",
                                                  subject.spec_of(*configuration), option.name),
                                      known->line, "its options");
    if (meant)
      finding.help = fmt::format("did you mean '--{}'?", replace_all(meant->text, "_", "-"));
  }
}

void check(SourceSubject& subject) {
  if (subject.inspection.methods.steps.options.empty()) return;
  for (const Build& build : subject.inspection.builds) {
    if (build.project != nullptr) {
      check_choices(subject, build, "cmake_args");
      check_cmake_options(subject, build);
    }
    if (build.configurations.front().first->build_system() == "meson") {
      check_choices(subject, build, "meson_args");
      check_meson_options(subject, build);
    }
    if (build.runs_configure) check_configure_options(subject, build.folder);
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unknown-build-option",
             .topic = "source",
             .severity = Severity::Warning,
             .summary = "An option that this version's CMake, Meson or configure files do not have",
             .explanation = R"(
Reported by `spacklint source`. CMake and `configure` only warn of an unknown option, so the
variant behind it does nothing. Meson stops, so for Meson the finding is an error. A value that is
not among an option's listed choices is reported too. Where the build runs code that is not in the
archive, only a near miss of a known option counts.)"},
    .check = check};

}  // namespace spacklint::rules::unknown_build_option
