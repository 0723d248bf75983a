#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/cmake/computation.h"
#include "upstream/cmake/runner.h"
#include "upstream/cmake/standard.h"

namespace spacklint::upstream::cmake {
namespace {

/// The name of each `Policy`, in that enum's order, with the version of CMake that introduced it.
constexpr std::array<std::pair<std::string_view, std::string_view>, kPolicyCount> kPolicies = {
    {{"CMP0012", "2.8"},
     {"CMP0054", "3.1"},
     {"CMP0077", "3.13"},
     {"CMP0124", "3.21"},
     {"CMP0126", "3.21"},
     {"CMP0127", "3.22"}}};

/// A command that CMake 4 refuses is recorded as a need with one of these markers, so that the
/// logic for needs also works out whether it is certainly reached.
constexpr std::string_view kOldVersion = "old version";
constexpr std::string_view kOldPolicy = "old policy";

/// The key in `Variables::kFacts` for the `STRINGS` property of a cache entry, which lists its
/// allowed values.
std::string choices_key(const std::string& name) { return "CACHE " + name + " STRINGS"; }

std::string source_path(const std::string& path) {
  return fmt::format("{}{}{}", kSourceRoot, path.empty() ? "" : "/", path);
}

}  // namespace

Configured configure(Project& project, const Settings& settings, std::string_view version) {
  Runner::Shared shared{project, version};
  Configured configured = Runner(shared, settings, project.root).run();
  for (const auto& [reason, names] : shared.unread) {
    std::vector<std::string> fresh;
    for (const std::string& name : names) {
      if (!project.said_unread.contains({reason, name})) fresh.push_back(name);
    }
    const std::string words = fmt::format("a part of the CMake project ({})", some_of(fresh));
    for (const std::string& name : names)
      configured.unread.emplace_back(
          project.said_unread.try_emplace({reason, name}, words).first->second, reason);
  }
  sort_unique(configured.unread);
  configured.parts = std::move(shared.parts);
  configured.ran_out = shared.budget.ran_out();
  if (configured.ran_out)
    configured.unread.emplace_back("a part of the CMake project", "it is past a limit");
  configured.work = shared.budget.bytes_spent();
  return configured;
}

Runner::Runner(Shared& shared, const Settings& settings, std::string root)
    : shared_(shared),
      project_(shared.project),
      budget_(shared.budget),
      root_(std::move(root)),
      variables_(shared.project, shared.budget),
      path_(&*shared.paths.insert(path_within(root_, "CMakeLists.txt")).first) {
  if (settings.has_others) variables_.put(Variables::kCache, kUnknown, {});
  for (const auto& [name, value] : settings.given) {
    // An option without a known value may not be passed at all, so it is only possibly set.
    variables_.put(Variables::kCache, name,
                   {value ? Truth::Yes : Truth::Maybe, value.value_or(kUnknown), kNoSearch, true});
  }
  const Numbers version = numbers_of(shared.version);
  for (const auto& [name, value] : std::initializer_list<std::pair<const char*, std::string>>{
           {"UNIX", "1"},
           {"CMAKE_HOST_UNIX", "1"},
           {"CMAKE_HOST_SYSTEM_NAME", "Linux"},
           {"CMAKE_CROSSCOMPILING", "FALSE"},
           {"CMAKE_VERSION", std::string(shared.version)},
           {"CMAKE_MAJOR_VERSION", std::to_string(version.at(0))},
           {"CMAKE_MINOR_VERSION", std::to_string(version.at(1))},
           {"CMAKE_SOURCE_DIR", source_path(root_)},
           {"CMAKE_CURRENT_SOURCE_DIR", source_path(root_)},
           {"CMAKE_BINARY_DIR", std::string(kBuildRoot)},
           {"CMAKE_CURRENT_BINARY_DIR", std::string(kBuildRoot)}})
    variables_.set(name, value);
}

Configured Runner::run() && {
  const std::string& top = *path_;
  const std::vector<Command>* script = project_.script(top);
  if (script == nullptr) return {};
  // If the top file never calls `project`, CMake acts as if it began with `project(Project)`.
  if (std::ranges::count(*script, "project", &Command::name) == 0)
    run_project(std::array{Word{"Project"}});
  run_file(top);

  Configured configured{.standard_reads = std::move(variables_.standard_reads)};
  std::set<std::tuple<std::string, std::string, std::string, std::size_t, bool>> seen;
  for (std::size_t i = 0; i < needs_.size(); ++i) {
    Need& need = needs_[i].need;
    const std::string& fallback_of = needs_[i].fallback_of;
    const auto is_it = [&, name = to_lower(need.name)](const std::string& made) {
      return made != needs_[i].inner_project && (contains(made, name) || contains(name, made));
    };
    const bool may_be_made = !needs_[i].inner_project.empty() && need.kind == Need::Kind::Library;
    need.is_certain = need.is_certain && i < needs_at_stop_.value_or(needs_.size()) &&
                      !(may_be_made && (!budget_.spend_on_word(shared_.made.size() * 16) ||
                                        std::ranges::any_of(shared_.made, is_it)));
    if (!need.marker.empty()) {
      if (need.is_certain) configured.outdated.emplace_back(need.line, need.marker == kOldVersion);
    } else if (!fallback_of.empty()) {
      if (need.is_certain) configured.fallbacks.emplace_back(std::move(need), fallback_of);
    } else if (seen.emplace(need.name, need.bounds.text, need.line.path, need.line.offset,
                            need.is_certain)
                   .second) {
      configured.needs.push_back(std::move(need));
    }
  }
  for (auto& [name, option] : options_) {
    if (const Variable choices = fact(choices_key(name)); is_known(choices.text))
      option.choices = items_of(choices.text);
    configured.options.push_back(std::move(option));
  }
  return configured;
}

void Runner::pass_over(std::string_view reason, std::string_view what) {
  constexpr std::size_t kLongestShown = 100;
  std::string shown = replace_all(what.substr(0, kLongestShown), kUnknown, "*");
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  shared_.unread[reason].insert(std::move(shown));
}

Runner::Handler Runner::handler_for(std::string_view name) {
  static const std::unordered_map<std::string_view, Handler> kHandlers = {
      {"add_custom_target", &Runner::run_add_target},
      {"add_executable", &Runner::run_add_target},
      {"add_library", &Runner::run_add_target},
      {"add_subdirectory", &Runner::run_add_subdirectory},
      {"cmake_dependent_option", &Runner::run_dependent_option},
      {"cmake_language", &Runner::run_language},
      {"cmake_minimum_required", &Runner::run_minimum_required},
      {"cmake_policy", &Runner::run_policy},
      {"cuda_add_executable", &Runner::run_add_target},
      {"cuda_add_library", &Runner::run_add_target},
      {"doxygen_add_docs", &Runner::run_add_target},
      {"enable_language", &Runner::run_enable_language},
      {"externalproject_add", &Runner::run_external_project},
      {"fetchcontent_declare", &Runner::run_fetch_declare},
      {"fetchcontent_makeavailable", &Runner::run_fetch},
      {"find_dependency", &Runner::run_find_dependency},
      {"find_package", &Runner::run_find_package},
      {"find_package_handle_standard_args", &Runner::run_handle_standard_args},
      {"get_property", &Runner::run_get_property},
      {"include", &Runner::run_include},
      {"include_guard", &Runner::run_include_guard},
      {"message", &Runner::run_message},
      {"option", &Runner::run_option},
      {"project", &Runner::run_project},
      {"return", &Runner::run_return},
      {"set", &Runner::run_set},
      {"set_property", &Runner::run_set_property},
      {"subdirs", &Runner::run_subdirs},
      {"unset", &Runner::run_unset}};
  const auto found = kHandlers.find(name);
  return found != kHandlers.end() ? found->second : nullptr;
}

bool Runner::is_built_in(std::string_view name) {
  return handler_for(name) != nullptr || outputs_of(name) != nullptr ||
         is_one_of(name, {"cmake_parse_arguments", "configure_file", "find_file", "find_library",
                          "find_path", "find_program", "get_filename_component", "list", "math",
                          "string"});
}

Flow Runner::run_other(const std::string& name, Words words) {
  static const std::unordered_map<std::string_view, void (*)(Variables&, Words)> kComputations = {
      {"cmake_parse_arguments", run_parse_arguments},
      {"configure_file", run_configure_file},
      {"get_filename_component", run_get_filename_component},
      {"list", run_list},
      {"math", run_math},
      {"string", run_string}};
  if (const auto found = kComputations.find(name); found != kComputations.end()) {
    found->second(variables_, words);
    return kGoesOn;
  }
  if (name == "break" || name == "continue") return name == "break" ? kBreaks : kContinues;
  if (name == "find_library" || name == "find_program")
    return run_find(words, name == "find_library" ? Need::Kind::Library : Need::Kind::Tool);
  if (name == "find_path" || name == "find_file") return run_find(words, std::nullopt);
  if (name == "pkg_check_modules" || name == "pkg_search_module")
    return run_pkg_config(words, name == "pkg_check_modules");
  const std::string& first = word_at(words, 0);
  if (name == "file" && run_file_command(variables_, words)) return kGoesOn;
  if (name == "mark_as_advanced") {
    // Under an old policy, `mark_as_advanced` creates a cache entry that has no value.
    for (const Word& word : words) {
      if (is_known(word.text)) set_fact("advanced " + word.text);
    }
  } else if (name == "check_language") {
    run_enable_language(std::array{Word{first}, Word{"OPTIONAL"}});
  } else if (name == "check_type_size") {
    for (const std::string& written : {word_at(words, 1), "HAVE_" + word_at(words, 1)})
      variables_.forget(written);
  } else if (is_one_of(name, {"fetchcontent_getproperties", "fetchcontent_populate", "bison_target",
                              "flex_target", "select_library_configurations"})) {
    const std::string prefix = name.ends_with("_target") ? name.substr(0, name.find('_') + 1) : "";
    variables_.set(prefix + first + "_" + kHole, Variable::unknown());
    offers_ += name == "fetchcontent_populate" ? 1 : 0;
  } else if (const auto* by_action = outputs_of(name + "/" + first);
             by_action != nullptr || outputs_of(name) != nullptr) {
    const auto& outputs = by_action != nullptr ? *by_action : *outputs_of(name);
    offers_ += first == "DOWNLOAD" ? 1 : 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const auto names_it = [&](std::string_view output) {
        return output == "any" || integer_in(output) == static_cast<long>(i + 1) ||
               (output == "last" && i + 1 == words.size()) ||
               (i > 0 && words[i - 1].text == output);
      };
      if (std::ranges::none_of(outputs, names_it)) continue;
      outputs[0] == "cached" ? variables_.forget(words[i].text)
                             : variables_.set(words[i].text, kUnknown);
    }
  } else if (!is_one_of(name, {"else", "elseif"}) && !name.starts_with("end")) {
    pass_over("it calls commands that are not in the sources", name);
    return run_unread(words);
  }
  return kGoesOn;
}

/// Models a call of an unknown command, which may write any variable whose name is among its
/// arguments.
Flow Runner::run_unread(Words words) {
  variables_.has_unread_code = true;
  for (const Word& word : words) {
    if (!word.text.empty() && std::ranges::all_of(word.text, is_word_char) &&
        !word.text.starts_with("CMAKE_"))
      variables_.forget(word.text);
  }
  return kGoesOn;
}

Flow Runner::run_set(Words words) {
  if (words.empty()) return kGoesOn;
  const std::string& name = words[0].text;
  const Words rest = words.subspan(1);
  if (!finding_.empty() && !name.starts_with("CMAKE_") && names_own_folder(joined(rest))) ++offers_;
  const bool is_forced = rest.size() > 3 && rest.back().text == "FORCE";
  const std::size_t tail = is_forced ? 4 : 3;
  if (name.starts_with("ENV{")) {
    variables_.put(Variables::kFacts, name, variable_of(rest.first(rest.empty() ? 0 : 1)));
  } else if (!rest.empty() && rest.back().text == "PARENT_SCOPE") {
    variables_.set_around(variables_.scope(), name, variable_of(rest.first(rest.size() - 1)));
  } else if (rest.size() >= tail && rest[rest.size() - tail].text == "CACHE") {
    const bool is_internal = rest[rest.size() - tail + 1].text == "INTERNAL";
    const Words value = rest.first(rest.size() - tail);
    Variable entry = variable_of(value);
    entry.is_set = Truth::Yes;
    if (!is_internal && !is_forced && is_known(name))
      options_.try_emplace(
          name,
          Option{
              name, line(), {}, is_known(entry.text) ? std::optional(entry.text) : std::nullopt});
    declare(name, std::move(entry), is_forced || is_internal,
            opposite(policies_[kCacheKeepsPlain]));
  } else if (has_word(rest, "CACHE") || name.starts_with("CACHE{")) {
    variables_.forget(name.starts_with("CACHE{") ? name.substr(6, name.size() - 7) : name);
  } else {
    variables_.set(name, variable_of(rest));
  }
  return kGoesOn;
}

Flow Runner::run_unset(Words words) {
  if (word_at(words, 1) != "CACHE") return run_set(words);
  variables_.put(Variables::kCache, words[0].text, {});
  return kGoesOn;
}

/// Declares a cache entry, as `set(... CACHE ...)` and `option` do. `drops_plain` says whether
/// writing the entry removes the normal variable of the same name.
void Runner::declare(const std::string& name, Variable value, bool is_forced, Truth drops_plain) {
  Variable entry = variables_.in(Variables::kCache, name);
  // An entry from the command line is written again if it came without a type.
  const Truth is_written = is_forced        ? Truth::Yes
                           : entry.is_given ? Truth::Maybe
                                            : opposite(entry.is_set);
  if (!is_forced && entry.is_set == Truth::Maybe)
    value = either_variable(Variable::of(entry.text), value);
  entry.is_given = false;
  variables_.put(Variables::kCache, name, !is_forced && entry.is_set == Truth::Yes ? entry : value);
  const Truth is_dropped = both(is_written, drops_plain);
  if (const Variable plain = variables_.plain(name);
      plain.is_set != Truth::No && is_dropped != Truth::No)
    variables_.set(name, is_dropped == Truth::Yes ? Variable() : either_variable(plain, {}));
}

Flow Runner::run_option(Words words) {
  if (words.empty()) return kGoesOn;
  const std::string& name = words[0].text;
  const std::string& given = word_at(words, 2);
  const bool is_true = is_one_of(to_upper(given), {"1", "ON", "YES", "TRUE", "Y"});
  Variable value = Variable::of(!is_known(given) ? kUnknown : is_true ? "ON" : "OFF");
  if (is_known(name))
    options_.try_emplace(
        name, Option{name, line(), {}, is_known(given) ? std::optional(value.text) : std::nullopt});
  const Truth heeds_plain = policies_[kOptionHeedsPlain];
  return run_if(
      both(heeds_plain, variables_.plain(name).is_set), [] { return kGoesOn; },
      [&] {
        declare(name, value, false, opposite(heeds_plain));
        return kGoesOn;
      });
}

Flow Runner::run_dependent_option(Words words) {
  if (words.size() < 5) return run_unread(words);
  const std::string& name = words[0].text;
  Truth is_offered = Truth::Yes;
  for (const std::string& condition : items_of(words[3].text)) {
    const std::string text = "if(" + condition + ")";
    std::size_t room = limits::kCMakeWords;
    const std::vector<Command> script = parse_script(text, room);
    const bool is_plain = text.find_first_of("(\"", 3) == std::string::npos;
    if (condition.empty()) continue;
    is_offered = both(is_offered, is_plain || policies_[kFullDependentSyntax] == Truth::Yes
                                      ? test(expand(variables_, script.at(0).arguments, nullptr))
                                      : Truth::Maybe);
  }
  return run_if(
      is_offered,
      [&] {
        run_option(words.first(3));
        declare(name, Variable::of(variables_.get_own(name).value()), true,
                opposite(policies_[kCacheKeepsPlain]));
        return kGoesOn;
      },
      [&] {
        if (const Variable before = variables_.get_own(name); before.is_set != Truth::No)
          variables_.put(Variables::kCache, name, before);
        variables_.set(name, words[4].text.empty() ? Variable() : Variable::of(words[4].text));
        return kGoesOn;
      });
}

Flow Runner::run_set_property(Words words) {
  const std::size_t keyword = place_of(words, "PROPERTY");
  if (keyword == 0 || keyword + 1 >= words.size()) return kGoesOn;
  const Words heading = words.first(keyword);
  const std::string& property = words[keyword + 1].text;
  const Words values = words.subspan(keyword + 2);
  const auto store = [&](std::size_t layer, const std::string& key) {
    const std::string before = variables_.in(layer, key).value();
    const bool is_list = has_word(heading, "APPEND");
    if (!is_list && !has_word(heading, "APPEND_STRING"))
      return variables_.put(layer, key, variable_of(values));
    if (!values.empty())
      variables_.put(
          layer, key,
          Variable::of(before + (is_list && !before.empty() ? ";" : "") + joined(values)));
  };
  if (words[0].text == "GLOBAL") store(Variables::kFacts, "property " + property);
  for (const Word& entry : words[0].text == "CACHE" ? heading.subspan(1) : Words()) {
    if (entry.text.starts_with("APPEND")) continue;
    if (property == "VALUE") store(Variables::kCache, entry.text);
    if (property != "STRINGS") continue;
    store(Variables::kFacts, choices_key(entry.text));
    if (is_known(entry.text))
      options_.try_emplace(entry.text, Option{entry.text}).first->second.line = line();
  }
  return kGoesOn;
}

Flow Runner::run_get_property(Words words) {
  if (words.size() < 2) return kGoesOn;
  const std::string& property = word_after(words, "PROPERTY");
  const std::string& question = word_at(words, place_of(words, "PROPERTY") + 2);
  Variable value = Variable::unknown();
  if (words[1].text == "CACHE" && property == "VALUE") {
    value = variables_.in(Variables::kCache, word_at(words, 2));
  } else if (words[1].text == "CACHE" && property == "STRINGS") {
    value = fact(choices_key(word_at(words, 2)));
  } else if (words[1].text == "GLOBAL" && property == "GENERATOR_IS_MULTI_CONFIG") {
    value = Variable::of("0");
  } else if (words[1].text == "GLOBAL") {
    // CMake has many global properties of its own, whose values are not known here. They are
    // recognised by their prefixes.
    const Variable own = fact("property " + property);
    const bool is_cmakes =
        std::ranges::any_of(std::array{"CMAKE_", "_CMAKE_", "ENABLED_", "DISABLED_", "PACKAGES_",
                                       "FIND_", "TARGET_", "IN_TRY"},
                            [&](const char* prefix) { return property.starts_with(prefix); });
    if (own.is_set == Truth::Yes || (!is_cmakes && !variables_.has_unread_code)) value = own;
  }
  if (question == "SET" && value.is_set != Truth::Maybe) {
    value = Variable::of(value.is_set == Truth::Yes ? "1" : "0");
  } else if (!question.empty()) {
    value = Variable::unknown();
  }
  variables_.set(words[0].text, std::move(value));
  return kGoesOn;
}

void Runner::set_policy_version(const std::string& range) {
  const std::size_t dots = range.find("...");
  const Numbers version = numbers_of(dots == std::string::npos ? range : range.substr(dots + 3));
  const bool is_sure = is_known(range) && !version.empty();
  for (std::size_t i = 0; i < kPolicyCount; ++i) {
    const auto& [name, since] = kPolicies[i];
    const Variable preset = variables_.get_own(fmt::format("CMAKE_POLICY_DEFAULT_{}", name));
    policies_[i] =
        either(is_sure ? truth_of(compare(version, numbers_of(since)) >= 0) : Truth::Maybe,
               are_equal(preset.value(), "NEW"));
  }
  if (is_sure && compare(version, {3, 5}) < 0 &&
      variables_.get_own("CMAKE_POLICY_VERSION_MINIMUM").is_set == Truth::No)
    ask({.kind = Need::Kind::Tool, .name = "cmake", .marker = std::string(kOldVersion)});
}

Flow Runner::run_minimum_required(Words words) {
  const std::string& range = word_after(words, "VERSION");
  const std::string lowest = range.substr(0, range.find("..."));
  const bool is_sure = is_known(lowest) && !numbers_of(lowest).empty();
  ask({Need::Kind::Tool, "cmake", {}, is_sure ? Bounds::parse(">=" + lowest) : Bounds(), kBuild});
  variables_.set("CMAKE_MINIMUM_REQUIRED_VERSION", lowest);
  // The project needs a newer CMake than Spack's preferred one, so the version that will run is
  // unknown.
  if (is_sure && compare(numbers_of(lowest), numbers_of(shared_.version)) > 0) {
    for (const char* name : {"CMAKE_VERSION", "CMAKE_MAJOR_VERSION", "CMAKE_MINOR_VERSION"})
      variables_.set(name, kUnknown);
  }
  set_policy_version(range);
  return kGoesOn;
}

Flow Runner::run_policy(Words words) {
  const std::string& action = word_at(words, 0);
  const std::string& name = word_at(words, 1);
  if (action == "VERSION") set_policy_version(name);
  if (action == "PUSH") pushed_policies_.push_back(policies_);
  if (action == "POP" && !pushed_policies_.empty()) {
    policies_ = pushed_policies_.back();
    pushed_policies_.pop_back();
  }
  if (action == "GET") variables_.set(word_at(words, 2), kUnknown);
  if (action != "SET") return kGoesOn;
  const Truth is_new = are_equal(word_at(words, 2), "NEW");
  for (std::size_t i = 0; i < kPolicyCount; ++i) {
    const Truth is_it = are_equal(name, kPolicies[i].first);
    if (is_it != Truth::No && policies_[i] != is_new)
      policies_[i] = is_it == Truth::Yes ? is_new : Truth::Maybe;
  }
  constexpr std::string_view kLastRemoved = "CMP0065";
  if (is_new == Truth::No && is_known(name) && name.size() == kLastRemoved.size() &&
      name <= kLastRemoved)
    ask({.kind = Need::Kind::Tool, .name = "cmake", .marker = std::string(kOldPolicy)});
  return kGoesOn;
}

Flow Runner::run_project(Words words) {
  if (words.empty()) return kGoesOn;
  const std::string& name = words[0].text;
  const auto is_keyword = [](std::string_view word) {
    return is_one_of(word, {"VERSION", "DESCRIPTION", "HOMEPAGE_URL", "LANGUAGES", "COMPAT_VERSION",
                            "SPDX_LICENSE"});
  };
  std::vector<Word> languages;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!is_keyword(words[i].text) || words[i].text == "LANGUAGES") {
      languages.push_back(words[i]);
    } else if (!is_keyword(word_at(words, i + 1))) {
      ++i;
    }
  }
  if (languages.empty()) languages = {{"C"}, {"CXX"}};
  run_enable_language(languages);

  const bool is_top = folder_scope_ == Variables::kTopScope;
  const std::string version = has_word(words, "VERSION") ? word_after(words, "VERSION") : kUnknown;
  const std::vector<std::string_view> numbers = split(version, '.');
  const auto number = [&](std::size_t i) {
    return !is_known(version) ? kUnknown : std::string(i < numbers.size() ? numbers[i] : "");
  };
  for (const auto& [suffix, value] : std::initializer_list<std::pair<const char*, std::string>>{
           {"_SOURCE_DIR", folder()},
           {"_BINARY_DIR", variables_.get("CMAKE_CURRENT_BINARY_DIR").value()},
           {"_IS_TOP_LEVEL", is_top ? "ON" : "OFF"},
           {"_DESCRIPTION", kUnknown},
           {"_HOMEPAGE_URL", kUnknown},
           {"_VERSION", version},
           {"_VERSION_MAJOR", number(0)},
           {"_VERSION_MINOR", number(1)},
           {"_VERSION_PATCH", number(2)},
           {"_VERSION_TWEAK", number(3)}}) {
    const std::string_view kind = suffix;
    const bool is_cached = kind.ends_with("_DIR") || kind.ends_with("_LEVEL");
    // If `project` is given no version, a policy decides what happens to the version variables.
    const Variable variable = is_known(value) ? Variable::of(value) : Variable::unknown();
    const bool stays_unset = !has_word(words, "VERSION") && kind.starts_with("_VERSION");
    for (const std::string& prefix : {std::string("PROJECT"), name}) {
      if (!stays_unset || variables_.get_own(prefix + suffix).is_set != Truth::No)
        variables_.set(prefix + suffix, variable);
    }
    if (is_cached) variables_.put(Variables::kCache, name + suffix, variable);
  }
  variables_.set("PROJECT_NAME", name);
  if (is_top) variables_.put(Variables::kCache, "CMAKE_PROJECT_NAME", Variable::of(name));
  if (!is_top && is_known(name)) set_fact("project " + to_lower(name));
  if (variables_.plain("CMAKE_SYSTEM_NAME").is_set == Truth::No) {
    variables_.set("CMAKE_SYSTEM_NAME", "Linux");
    variables_.set("CMAKE_SIZEOF_VOID_P", languages[0].text == "NONE" ? kUnknown : "8");
  }
  return kGoesOn;
}

Flow Runner::run_enable_language(Words words) {
  const bool is_certain = !has_word(words, "OPTIONAL");
  for (const Word& word : words) {
    const bool is_compiled = is_one_of(word.text, {"C", "CXX", "Fortran"});
    if (!is_compiled && !is_one_of(word.text, {"CUDA", "HIP"}) && is_known(word.text)) continue;
    variables_.set("CMAKE_" + word.text + "_COMPILER_LOADED", is_certain ? "1" : kUnknown);
    if (!is_known(word.text)) continue;
    ask({.kind = is_compiled ? Need::Kind::Language : Need::Kind::Library,
         .name = is_compiled ? to_lower(word.text) : word.text,
         .is_certain = is_certain});
  }
  return kGoesOn;
}

Flow Runner::run_message(Words words) {
  return is_one_of(word_at(words, 0), {"FATAL_ERROR", "SEND_ERROR"}) ? kStops : kGoesOn;
}

Flow Runner::run_add_target(Words words) {
  set_fact("target " + word_at(words, 0));
  if (!has_word(words, "IMPORTED") && !has_word(words, "ALIAS") && !has_word(words, "INTERFACE"))
    ++offers_;
  return kGoesOn;
}

Flow Runner::run_add_subdirectory(Words words) {
  return run_folder(absolute_path(folder(), word_at(words, 0)));
}

Flow Runner::run_subdirs(Words words) {
  for (const Word& word : words) {
    if (!is_one_of(word.text, {"EXCLUDE_FROM_ALL", "PREORDER"}) &&
        run_add_subdirectory({&word, 1}) == kStops)
      return kStops;
  }
  return kGoesOn;
}

Flow Runner::run_folder(const std::string& folder) {
  ++offers_;
  const auto inside = is_known(folder) ? in_sources(folder) : std::nullopt;
  const std::string path = path_within(inside.value_or(""), "CMakeLists.txt");
  const std::vector<Command>* script = inside ? project_.script(path) : nullptr;
  if (script == nullptr) {
    pass_over("it adds folders whose CMakeLists.txt is not known", inside.value_or(*path_));
    variables_.has_packages = has_unread_projects_ = true;
    set_fact("project " + to_lower(file_name(folder)));
    return kGoesOn;
  }
  if (!project_.is_cut_short() &&
      is_self_contained(Block{script, nullptr, 0, script->size()}, &*inside, false, 0)) {
    has_skipped_targets_ = true;
    return kGoesOn;
  }
  variables_.push_scope();
  const Policies outer_policies = policies_;
  const std::size_t outer_frame = std::exchange(frame_, variables_.scope());
  const std::size_t outer_scope = std::exchange(folder_scope_, variables_.scope());
  variables_.set("CMAKE_CURRENT_SOURCE_DIR", folder);
  variables_.set("CMAKE_CURRENT_BINARY_DIR", fmt::format("{}/{}", kBuildRoot, *inside));
  const Flow flow = run_file(path);
  std::tie(policies_, frame_, folder_scope_) = std::tie(outer_policies, outer_frame, outer_scope);
  variables_.pop_scope();
  return flow;
}

Flow Runner::run_file(const std::string& path) {
  const std::vector<Command>* script = project_.script(path);
  if (!budget_.spend_on_word(path.size()) || !budget_.require(!project_.is_cut_short()))
    return kGoesOn;
  if (script == nullptr) {
    pass_over("it includes files whose text is not known", path);
    variables_.forget(kUnknown);
    variables_.has_unread_code = true;
    return kGoesOn;
  }
  const Variable outer_file = variables_.plain("CMAKE_CURRENT_LIST_FILE");
  const Variable outer_folder = variables_.plain("CMAKE_CURRENT_LIST_DIR");
  variables_.set("CMAKE_CURRENT_LIST_FILE", source_path(path));
  variables_.set("CMAKE_CURRENT_LIST_DIR", source_path(std::string(folder_of(path))));
  const Flow flow = enter({script, &*shared_.paths.insert(path).first, 0, script->size()});
  variables_.set("CMAKE_CURRENT_LIST_FILE", outer_file);
  variables_.set("CMAKE_CURRENT_LIST_DIR", outer_folder);
  return flow == kStops ? flow : kGoesOn;
}

Flow Runner::run_one_of(std::span<const std::string> paths) {
  if (paths.size() == 1) return run_file(paths[0]);
  std::vector<Arm> arms;
  for (const std::string& path : paths) {
    if (budget_.spend_on_command()) arms.push_back(try_arm([&] { return run_file(path); }));
  }
  return arms.empty() ? kGoesOn : join(arms);
}

/// The files in the sources that may be the CMake module `name`. With `has_standard`, the name can
/// be resolved without such a file, as when CMake ships the module.
std::vector<std::string> Runner::module_files(const std::string& name, bool has_standard) {
  const std::string search_path = variables_.get("CMAKE_MODULE_PATH").value();
  for (const std::string& each : items_of(search_path)) {
    if (!budget_.spend_on_word(name.size())) break;
    const auto path = in_sources(absolute_path(folder(), fmt::format("{}/{}.cmake", each, name)));
    if (path && !each.empty() && project_.files.has(*path)) return {*path};
  }
  if (has_standard && is_known(search_path) && !variables_.has_unread_code) return {};
  return project_.files_named(name + ".cmake");
}

Flow Runner::run_include(Words words) {
  const std::string& name = word_at(words, 0);
  const bool is_optional = has_word(words, "OPTIONAL");
  if (has_word(words, "RESULT_VARIABLE"))
    variables_.set(word_after(words, "RESULT_VARIABLE"), kUnknown);
  const bool is_standard = is_standard_module(name);
  const std::string path = absolute_path(folder(), name);
  const auto inside = is_known(path) ? in_sources(path) : std::nullopt;
  if (const Variable written = is_known(path) ? fact("file " + path) : Variable();
      written.is_set != Truth::No) {
    const Policies outer = policies_;
    const Flow flow = run_code(written.value());
    policies_ = outer;
    return flow == kStops ? flow : kGoesOn;
  }
  std::vector<std::string> files;
  if (inside && project_.files.has(*inside)) {
    files = {*inside};
  } else if (is_known(name) && !name.starts_with('/')) {
    files = module_files(name, is_standard || is_optional);
  } else if (!is_known(name) && path.find_first_not_of(kHole) != std::string::npos) {
    // The path is only partly known, so any `.cmake` file in the sources that matches it may be the
    // one included.
    const std::string outline = contains(name, "/") ? path : kUnknown + "/" + name + ".cmake";
    for (const std::string& each : project_.files.below("")) {
      if (each.ends_with(".cmake") && budget_.spend_on_word(0) &&
          may_be(outline, source_path(each)))
        files.push_back(each);
    }
    budget_.spend_on_word(project_.files.below("").size());
  }
  if (!files.empty()) {
    const Policies outer = policies_;
    const bool is_sure =
        is_known(name) && (!is_standard || is_known(variables_.get("CMAKE_MODULE_PATH").value()));
    const Flow flow = run_if(
        is_sure ? Truth::Yes : Truth::Maybe, [&] { return run_one_of(files); },
        [] { return kGoesOn; });
    if (!has_word(words, "NO_POLICY_SCOPE")) policies_ = outer;
    return flow;
  }
  if (name == "CTest" || name == "Dart") {
    // Under an old policy, the variables of the module's loops stay defined.
    for (const char* leaked : {"mode", "testtype"}) {
      if (policies_[kLoopVariableIsLocal] != Truth::Yes)
        variables_.set(leaked, either_variable(variables_.plain(leaked),
                                               Variable::of(variables_.get(leaked).value())));
    }
    return run_option(std::array{Word{"BUILD_TESTING"}, Word{""}, Word{"ON"}});
  }
  if (is_standard && name.starts_with("Find") && has_standard_find_module(name.substr(4)))
    return run_find_package(std::array{Word{name.substr(4)}});
  if (is_standard || (is_optional && inside && project_.files.lacks(*inside))) return kGoesOn;
  ++looks_;
  ++demands_;
  variables_.has_unread_code = true;
  pass_over("it includes files that are not in the sources",
            is_known(name) ? file_name(name) : *path_);
  // An included file that the build generated may set any variable. A file from another package is
  // assumed not to touch the project's variables.
  if (path.starts_with(kBuildRoot)) variables_.set(kUnknown, Variable::unknown());
  return kGoesOn;
}

Flow Runner::run_include_guard(Words words) {
  const std::string key = "guard " + *path_;
  const std::size_t layer = words.empty()               ? variables_.scope()
                            : words[0].text == "GLOBAL" ? Variables::kFacts
                                                        : folder_scope_;
  const Truth has_run = variables_.in(layer, key).is_set;
  variables_.put(layer, key, Variable::of("1"));
  return has_run == Truth::Yes ? kReturns : has_run == Truth::No ? kGoesOn : kReturns | kGoesOn;
}

}  // namespace spacklint::upstream::cmake
