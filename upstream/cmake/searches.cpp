

#include "lint/base/strings.h"
#include "upstream/cmake/runner.h"
#include "upstream/cmake/standard.h"
#include "upstream/metadata/course.h"

namespace spacklint::upstream::cmake {
namespace {

using Kind = Need::Kind;

Variable outcome_of(int search) { return {Truth::Yes, kUnknown, search}; }

bool is_pkg_config(const Need& need) { return to_lower(need.name) == "pkgconfig"; }

}  // namespace

void Runner::ask(Need need) {
  // A need takes about this much memory. It is a constant and not a `sizeof`, so that the budget
  // runs out at the same point on every machine.
  constexpr std::size_t kNeedBytes = 1024;
  if (need.line.path.empty()) need.line = line();
  if (!need.name.empty() && is_known(need.name) &&
      budget_.spend_on_word(kNeedBytes + need.name.size() + need.line.path.size()))
    needs_.push_back({std::move(need)});
}

int Runner::begin_search(Need need, bool is_by_config_file) {
  constexpr std::size_t kSearchBytes = 1024;
  need.line = line();
  need.is_certain = false;
  ask(need);
  budget_.spend_on_word(kSearchBytes + need.name.size() + need.line.path.size());
  searches_.push_back({std::move(need), is_by_config_file});
  return static_cast<int>(searches_.size() - 1);
}

int Runner::search_for(std::string_view package) {
  const auto [entry, is_new] = any_search_.try_emplace(to_lower(package));
  if (is_new) {
    entry->second = begin_search({});
    searches_.back().alias = entry->first;
  }
  return entry->second;
}

void Runner::require(int search) {
  const auto own = latest_search_.find(searches_[search].alias);
  Need need = searches_[own != latest_search_.end() ? own->second : search].need;
  need.is_certain = true;
  ask(std::move(need));
  variables_.put(Variables::kFound, std::to_string(search), Variable::of("1"));
  ++demands_;
}

Truth Runner::has_found(int search) const {
  return either(variables_.in(Variables::kFound, std::to_string(search)).is_set, Truth::Maybe);
}

/// For each of the `searches`, looks at the branch that is taken if that search fails, and returns
/// the needs that follow from it. If that branch stops CMake, the search is required, and is added
/// to `found`.
std::vector<Runner::Asked> Runner::needs_behind(std::span<const Branch> branches,
                                                std::span<const Arm> arms,
                                                const std::set<int>& searches,
                                                std::vector<int>& found) {
  std::vector<Asked> behind;
  for (const int number : searches) {
    const Arm* taken = nullptr;
    for (const auto& [condition, arm] : branches) {
      if (condition && !budget_.spend_on_word(condition->size() * 64)) break;
      const Truth holds = condition ? test(*condition, nullptr, number) : Truth::Yes;
      if (holds == Truth::Yes) taken = &arms[arm];
      if (holds != Truth::No) break;
    }
    if (taken == nullptr || has_found(number) == Truth::Yes) continue;
    if (taken->flow == kStops) {
      found.push_back(number);
      continue;
    }
    const Search& search = searches_[number];
    const std::string sought = search.alias.empty() ? to_lower(search.need.name) : search.alias;
    budget_.spend_on_word((taken->end_need - taken->first_need) * 64);
    for (std::size_t i = taken->first_need; i < taken->end_need; ++i) {
      Need need = needs_[i].need;
      if (!need.is_certain || !needs_[i].fallback_of.empty()) continue;
      if (need.kind == Kind::Library && to_lower(need.name) == sought) {
        // The package is needed either way, though the earlier search may have taken any version.
        need.bounds = {};
        behind.push_back({std::move(need)});
      } else if (search.is_by_config_file && is_pkg_config(need)) {
        behind.push_back({std::move(need), search.need.name});
      }
    }
  }
  return behind;
}

bool Runner::comes_with_the_sources(const std::string& package, Words words) {
  const std::string lower = to_lower(package);
  // A search hint that points into the sources counts only if they have the package's config file,
  // or if a resource or submodule may add one.
  const bool has_config = project_.files.has_additions() ||
                          !project_.files_named(package + "Config.cmake").empty() ||
                          !project_.files_named(lower + "-config.cmake").empty();
  const std::string hints = joined(words) + variables_.get_own("CMAKE_PREFIX_PATH").text;
  return fact("project " + lower).is_set != Truth::No || contains(hints, kBuildRoot) ||
         (has_config && contains(hints, kSourceRoot)) ||
         std::ranges::any_of(
             std::array{package + "_DIR", package + "_ROOT", to_upper(package) + "_ROOT"},
             [&](const std::string& name) {
               return names_own_folder(variables_.get_own(name).text);
             });
}

Flow Runner::run_find_package(Words words) {
  if (words.empty()) return kGoesOn;
  const std::string& package = words[0].text;
  if (!is_known(package)) pass_over("it looks for packages whose names it computes", *path_);
  const Truth is_required =
      either(truth_of(has_word(words, "REQUIRED")),
             is_on(variables_.get_own("CMAKE_REQUIRE_FIND_PACKAGE_" + package).value()));
  if (is_required != Truth::Yes &&
      is_on(variables_.get_own("CMAKE_DISABLE_FIND_PACKAGE_" + package).value()) == Truth::Yes)
    return kGoesOn;
  if (const Variable fetched = fact("redirect " + to_lower(package));
      fetched.is_set == Truth::Yes) {
    const Flow flow = run_fetch(words.first(1));
    variables_.set(package + "_FOUND", "TRUE");
    return flow;
  }
  Need need{.kind = Kind::Library, .name = package, .is_certain = is_required == Truth::Yes};
  if (const std::string& version = word_at(words, 1);
      is_known(version) && !numbers_of(version).empty())
    need.bounds = Bounds::parse(">=" + version.substr(0, version.find("...")));
  const bool is_by_config = std::ranges::any_of(words, [](const Word& word) {
    return is_one_of(word.text, {"CONFIG", "NO_MODULE", "NAMES", "CONFIGS", "HINTS", "PATHS",
                                 "PATH_SUFFIXES", "NO_DEFAULT_PATH"});
  });
  if (!is_by_config && is_known(package) && !contains(finding_, package)) {
    if (const auto files = module_files("Find" + package, true); !files.empty())
      return run_find_module(files, words, std::move(need));
  }

  const bool is_standard = !is_by_config && has_standard_find_module(package);
  const bool may_be_own = comes_with_the_sources(package, words) ||
                          fact("redirect " + to_lower(package)).is_set != Truth::No;
  ++(may_be_own ? offers_ : looks_);
  variables_.has_packages = true;
  if (may_be_own) {
    need.is_certain = false;
    ask(std::exchange(need, {}));
  }
  const int search = begin_search(std::move(need), !is_standard && !may_be_own);
  if (is_known(package) && !package.empty()) latest_search_[to_lower(package)] = search;
  if (is_required == Truth::Yes) require(search);
  if (!is_known(package)) return kGoesOn;
  variables_.set(package + "_" + kHole, Variable::unknown());
  variables_.set(package + "_FOUND", outcome_of(search));
  if (is_standard)
    variables_.set(package == "PkgConfig" ? "PKG_CONFIG_FOUND" : to_upper(package) + "_FOUND",
                   outcome_of(search));
  return kGoesOn;
}

/// Runs a find module that the project ships. Such a module may take the package from the sources,
/// or only test the compiler, so it does not always show a need.
Flow Runner::run_find_module(std::span<const std::string> paths, Words words, Need need) {
  const std::string package = need.name;
  const bool is_required = need.is_certain;
  need.line = line();
  const Words components =
      words_after(words, has_word(words, "COMPONENTS") ? "COMPONENTS" : "REQUIRED");
  const auto flag = [](bool is_set) { return is_set ? Variable::of("1") : Variable(); };
  const bool is_plain = is_known(joined(words)) && !has_word(words, "OPTIONAL_COMPONENTS");
  // A component whose name is in capitals looks like a keyword, so `components` may have been cut
  // short.
  const bool has_components = has_word(words, "COMPONENTS") ||
                              (has_word(words, "REQUIRED") && words.back().text != "REQUIRED");
  const bool are_last = components.data() + components.size() == words.data() + words.size();
  std::vector<std::pair<std::string, Variable>> told = {
      {"CMAKE_FIND_PACKAGE_NAME", Variable::of(package)},
      {package + "_FIND_REQUIRED",
       is_required || is_plain ? flag(is_required) : Variable::unknown()},
      {package + "_FIND_QUIETLY", is_plain ? flag(has_word(words, "QUIET")) : Variable::unknown()},
      {package + "_FIND_COMPONENTS", is_plain && (!has_components || are_last)
                                         ? Variable::of(joined(components))
                                         : Variable::unknown()}};
  if (need.bounds.binds() || !is_plain)
    variables_.set(package + "_FIND_VERSION" + kHole, Variable::unknown());
  if (has_components || !is_plain)
    variables_.set(package + "_FIND_REQUIRED_" + kHole, Variable::unknown());
  const auto swap_told = [&] {
    for (auto& [name, value] : told)
      variables_.set(name, std::exchange(value, variables_.plain(name)));
  };
  const std::tuple before(looks_, demands_, offers_);
  const Policies outer = policies_;
  const std::size_t first_part = needs_.size();
  swap_told();
  finding_.push_back(package);
  const Flow flow = run_one_of(paths);
  finding_.pop_back();
  swap_told();
  policies_ = outer;

  for (std::size_t i = first_part; i < needs_.size() && budget_.spend_on_word(0); ++i) {
    if (const Need& part = needs_[i].need;
        part.kind == Kind::Library && to_lower(part.name) != "pkgconfig")
      shared_.parts[package].insert(part.name);
  }
  const auto& [looks, demands, offers] = before;
  const bool is_installed = looks_ > looks && offers_ == offers;
  need.is_certain = false;
  if (!is_installed) ask(std::exchange(need, {}));
  const Line place = need.line;
  const int search = begin_search(std::move(need));
  if (is_installed) searches_.back().need.line = place;
  if (!package.empty()) latest_search_[to_lower(package)] = search;
  const bool is_enforced = is_required && demands_ > demands;
  if (is_enforced) require(search);
  for (const std::string& name : {package + "_FOUND", to_upper(package) + "_FOUND"}) {
    const Variable found = variables_.get_own(name);
    if (both(found.is_set, is_on(found.text)) == Truth::Maybe && is_installed)
      variables_.set(name, outcome_of(search));
  }
  return flow;
}

Flow Runner::run_find_dependency(Words words) {
  std::vector<Word> passed(words.begin(), words.end());
  if (!finding_.empty() &&
      is_on(variables_.get(finding_.back() + "_FIND_REQUIRED").value()) == Truth::Yes)
    passed.push_back({"REQUIRED"});
  return run_find_package(passed) == kStops ? kStops
         : has_word(passed, "REQUIRED")     ? kGoesOn
                                            : kGoesOn | kReturns;
}

Flow Runner::run_handle_standard_args(Words words) {
  if (words.size() < 2) return kGoesOn;
  const bool has_keywords = std::ranges::any_of(words, [](const Word& word) {
    return is_one_of(word.text, {"REQUIRED_VARS", "CONFIG_MODE", "HANDLE_COMPONENTS", "VERSION_VAR",
                                 "FOUND_VAR"});
  });
  Truth is_found = Truth::Yes;
  bool is_listing = !has_keywords;
  for (const Word& word : words.subspan(has_keywords ? 1 : 2)) {
    if (is_one_of(word.text, {"CONFIG_MODE", "HANDLE_COMPONENTS", "VERSION_VAR"}))
      is_found = Truth::Maybe;
    if (is_one_of(word.text, {"REQUIRED_VARS", "CONFIG_MODE", "HANDLE_COMPONENTS", "VERSION_VAR",
                              "FOUND_VAR", "FAIL_MESSAGE", "REASON_FAILURE_MESSAGE",
                              "HANDLE_VERSION_RANGE", "NAME_MISMATCHED"})) {
      is_listing = word.text == "REQUIRED_VARS";
    } else if (is_listing && is_on(variables_.get(word.text).value()) != Truth::Yes) {
      is_found = Truth::Maybe;
    }
  }
  demands_ += is_found == Truth::Yes ? 0 : 1;
  for (const std::string& name : {words[0].text, to_upper(words[0].text)})
    variables_.set(name + "_FOUND", is_found == Truth::Yes ? "TRUE" : kUnknown);
  return kGoesOn;
}

/// Runs `find_library`, `find_program`, `find_path` or `find_file`. `kind` is empty for the last
/// two, since the name of a file does not identify a package.
Flow Runner::run_find(Words words, std::optional<Kind> kind) {
  if (words.size() < 2) return kGoesOn;
  const std::string& variable = words[0].text;
  const Variable before = variables_.get_own(variable);
  // If the result variable already has a value that does not end in NOTFOUND, CMake keeps it and
  // does not search.
  const Truth is_kept = before.text.ends_with("NOTFOUND") ? Truth::No
                        : is_known(before.text)           ? before.is_set
                                                          : Truth::Maybe;
  const bool may_be_own = names_own_folder(joined(words)) || names_own_folder(before.text);
  if (is_kept == Truth::Yes && !may_be_own) ++looks_;
  if (is_kept == Truth::Yes) return kGoesOn;
  ++(may_be_own ? offers_ : looks_);
  const Words names = words[1].text == "NAMES" ? words_after(words, "NAMES") : words.subspan(1, 1);
  Need sought{};
  for (const Word& name : kind ? names : Words()) {
    if (name.text.find_first_of("./") != std::string::npos ||
        (kind == Kind::Tool && (name.text == "cmake" || is_system_program(name.text))))
      continue;
    Need need{.kind = *kind,
              .name = name.text,
              .types = kind == Kind::Tool ? std::uint8_t{kBuild} : std::uint8_t{0},
              .is_certain = false};
    // A library or program can become a certain need only outside a find module. Inside one, the
    // need is the module's package.
    const bool is_only = names.size() == 1 && !has_word(words.subspan(2), "NAMES") &&
                         finding_.empty() && !may_be_own && is_kept == Truth::No;
    is_only ? void(sought = std::move(need)) : ask(std::move(need));
  }
  const int search = begin_search(std::move(sought));
  if (has_word(words, "REQUIRED") && is_kept == Truth::No) require(search);
  if (!has_word(words, "NO_CACHE")) variables_.put(Variables::kCache, variable, outcome_of(search));
  if (has_word(words, "NO_CACHE") || variables_.plain(variable).is_set != Truth::No)
    variables_.set(variable, outcome_of(search));
  return kGoesOn;
}

Flow Runner::run_pkg_config(Words words, bool needs_all) {
  if (words.empty()) return kGoesOn;
  ++looks_;
  const bool is_required = has_word(words, "REQUIRED");
  ask({.kind = Kind::Tool, .name = "pkgconfig", .types = kBuild, .is_certain = is_required});
  std::vector<Need> modules;
  for (const Word& word : words.subspan(1)) {
    const std::string& module = word.text;
    if (is_one_of(module, {"REQUIRED", "QUIET", "NO_CMAKE_PATH", "NO_CMAKE_ENVIRONMENT_PATH",
                           "IMPORTED_TARGET", "GLOBAL"}) ||
        module.find_first_of("<>=") == 0 || (!module.empty() && is_digit(module[0])))
      continue;
    const std::size_t sign = std::min(module.find_first_of("<>= "), module.size());
    modules.push_back({Kind::Library,
                       module.substr(0, sign),
                       {},
                       is_known(module) ? Bounds::parse(module.substr(sign)) : Bounds()});
  }
  const int search = begin_search(modules.size() == 1 ? modules[0] : Need{});
  if (is_required) require(search);
  for (Need& need : modules) {
    need.is_certain = is_required && needs_all;
    if (modules.size() > 1) ask(std::move(need));
  }
  variables_.set(words[0].text + "_" + kHole, Variable::unknown());
  variables_.put(Variables::kCache, words[0].text + "_FOUND", outcome_of(search));
  variables_.set(words[0].text + "_FOUND", outcome_of(search));
  set_fact("target PkgConfig::" + words[0].text + kHole);
  return kGoesOn;
}

Flow Runner::run_fetch_declare(Words words) {
  const std::string name = to_lower(word_at(words, 0));
  // The first declaration of a name wins.
  if (!is_known(name) || fact("content " + name).is_set == Truth::Yes) return kGoesOn;
  const bool is_fetched = std::ranges::any_of(words, [](const Word& word) {
    return word.text == "URL" || word.text.ends_with("_REPOSITORY") ||
           word.text == "DOWNLOAD_COMMAND";
  });
  const bool is_in_tree = !is_fetched && has_word(words, "SOURCE_DIR") &&
                          !has_word(words, "FIND_PACKAGE_ARGS") &&
                          fact("content " + name).is_set == Truth::No;
  set_fact("content " + name,
           is_in_tree ? word_after(words, "SOURCE_DIR") + "/" + word_after(words, "SOURCE_SUBDIR")
                      : kUnknown);
  if (has_word(words, "OVERRIDE_FIND_PACKAGE")) set_fact("redirect " + name);
  if (has_word(words, "FIND_PACKAGE_ARGS")) set_fact("project " + name);
  return kGoesOn;
}

Flow Runner::run_fetch(Words words) {
  for (const Word& word : words) {
    const std::string name = to_lower(word.text);
    ++offers_;
    // FetchContent may use an installed package instead of fetching it, so the package is an
    // optional need.
    ask({.kind = Kind::Library, .name = word.text, .is_certain = false});
    const Truth is_there = fact("fetched " + name).is_set;
    if (is_there == Truth::Yes) continue;
    set_fact("fetched " + name);
    const std::string source = absolute_path(folder(), fact("content " + name).value());
    const auto inside = is_known(source) && fact("content " + name).is_set == Truth::Yes
                            ? in_sources(source)
                            : std::nullopt;
    for (const char* suffix : {"_SOURCE_DIR", "_BINARY_DIR", "_POPULATED"})
      variables_.set(name + suffix, Variable::unknown());
    if (!inside || !project_.files.has(path_within(*inside, "CMakeLists.txt"))) {
      pass_over("it fetches other projects", word.text);
      variables_.has_packages = has_unread_projects_ = true;
    } else if (run_if(
                   opposite(is_there), [&] { return run_folder(source); },
                   [] { return kGoesOn; }) == kStops) {
      return kStops;
    }
  }
  return kGoesOn;
}

/// Runs `ExternalProject_Add`. The inner project of a superbuild is configured when the outer one
/// is built, so its needs count too.
Flow Runner::run_external_project(Words words) {
  if (words.empty()) return kGoesOn;
  ++offers_;
  set_fact("target " + words[0].text);
  const std::string source =
      absolute_path(variables_.get("CMAKE_CURRENT_BINARY_DIR").value(),
                    word_after(words, has_word(words, "SOURCE_DIR") ? "SOURCE_DIR" : "URL") + "/" +
                        word_after(words, "SOURCE_SUBDIR"));
  const auto inside = is_known(source) ? in_sources(source) : std::nullopt;
  // One inner project may find what another installs, so their names are recorded. An unknown name
  // is recorded as empty, which matches any need.
  if (inside != root_) shared_.made.insert(is_known(words[0].text) ? to_lower(words[0].text) : "");
  if (!inside || has_word(words, "CONFIGURE_COMMAND") || has_word(words, "GIT_REPOSITORY") ||
      project_.script(path_within(*inside, "CMakeLists.txt")) == nullptr) {
    pass_over("it builds other projects that are not read", words[0].text);
    return kGoesOn;
  }
  Settings settings;
  for (const std::string_view keyword :
       {"CMAKE_CACHE_DEFAULT_ARGS", "CMAKE_CACHE_ARGS", "CMAKE_ARGS"}) {
    for (const std::string& item : items_of(joined(words_after(words, keyword)))) {
      const std::size_t equals = item.find('=');
      if (!item.starts_with("-D") || equals == std::string::npos) {
        settings.has_others = settings.has_others || !item.starts_with('-') ||
                              item.starts_with("-C") || item.starts_with("-D");
        continue;
      }
      const std::string value = item.substr(equals + 1);
      settings.given[item.substr(2, item.find_first_of(":=") - 2)] =
          is_known(value) && !contains(value, "<") ? std::optional(value) : std::nullopt;
    }
  }
  settings.has_others = settings.has_others || std::ranges::any_of(words, &Word::is_spread);
  const bool is_built = is_on(word_after(words, "EXCLUDE_FROM_ALL")) == Truth::No &&
                        !has_word(words, "PATCH_COMMAND");
  constexpr int kMostInner = 3;
  if (shared_.inner_projects == kMostInner) return kGoesOn;
  ++shared_.inner_projects;
  Configured inner = Runner(shared_, settings, *inside).run();
  --shared_.inner_projects;
  for (Need& need : inner.needs) {
    need.is_certain = need.is_certain && is_built;
    if (budget_.spend_on_word(1024))
      needs_.push_back({.need = std::move(need), .inner_project = to_lower(words[0].text)});
  }
  return kGoesOn;
}

}  // namespace spacklint::upstream::cmake
