#include <utility>

#include "lint/source/path.h"
#include "upstream/meson/interpreter.h"

namespace spacklint::upstream::meson {
namespace {

/// The `version:` argument of a call such as `dependency()`, with commas between its constraints.
std::string range_in(const Arguments& arguments) {
  std::vector<Value> parts;
  arguments.get("version").flatten(parts);
  std::string range;
  for (const Value& part : parts) {
    if (part.type == Value::Type::String && !part.is_perhaps)
      range += (range.empty() ? "" : ",") + part.text;
  }
  return range;
}

/// Reads the `key = value` lines of a wrap file. A key gets the prefix `provide.` if it is in that
/// section, and `wrap.` otherwise.
std::map<std::string, std::string> read_wrap(std::string_view text) {
  std::map<std::string, std::string> entries;
  bool provides = false;
  for (const std::string_view line : split(text, '\n')) {
    if (contains(line, "[") && !contains(line, "=")) provides = contains(line, "[provide]");
    if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
      entries[(provides ? "provide." : "wrap.") + to_lower(trim(line.substr(0, equals)))] =
          trim(line.substr(equals + 1));
    }
  }
  return entries;
}

}  // namespace

Interpreter::Demand Interpreter::demand_of(const Arguments& arguments, bool is_required) {
  const Value required = arguments.get("required", Value::boolean({is_required}));
  if (required.type == Value::Type::Bool) return {required.truth, {false}};
  return required.type == Value::Type::Feature ? Demand{required.truth, required.is_disabled}
                                               : Demand();
}

/// Runs the search `look` as the call's `required:` and `disabler:` arguments say. `is_required` is
/// the default for `required:`.
Value Interpreter::search(const Arguments& arguments, bool is_required,
                          const std::function<Chance()>& look) {
  const Demand demand = demand_of(arguments, is_required);
  Chance is_found{false};
  course_.when(!demand.is_skipped, [&] {
    is_found = look();
    course_.fail_if(demand.is_required & !is_found);
  });
  // The script goes on past a required search only if that has succeeded.
  Value result = Value::found(demand.is_required | (is_found & !demand.is_skipped));
  const Chance disables = arguments.get("disabler", Value::boolean({false})).as_condition();
  return choose(disables & !result.truth, {Value::Type::Disabler}, result);
}

void Interpreter::pass_over_name(const Line& line) {
  course_.pass_over("a dependency in " + line.path, "the build computes its name");
}

Chance Interpreter::find_languages(const std::vector<Value>& names, const Line& line) {
  Chance has_all{true};
  for (const Value& each : names) {
    const std::string name = to_lower(each.text);
    Chance has_it;
    if (is_one_of(name, {"c", "cpp", "fortran"}))
      has_it = course_.look_for({Need::Kind::Language, name == "cpp" ? "cxx" : name, line});
    if (is_one_of(name, {"cuda", "rust", "vala", "nasm"}))
      has_it = course_.look_for_program(name, line);
    has_all = has_all & (each.is_perhaps ? Chance() : has_it);
  }
  return has_all;
}

const std::map<std::string, Interpreter::Wrap>& Interpreter::wraps_of(const Scope& scope) {
  const std::string root = path_within(scope.folder, scope.subprojects);
  const auto [entry, is_new] = wraps_.try_emplace(root);
  std::map<std::string, Wrap>& wraps = entry->second;
  if (!is_new) return wraps;
  const bool may_download = option("wrap_mode").text != "nodownload" || files_.has_additions();
  for (const std::string& path : files_.below(root)) {
    const std::string_view inner =
        std::string_view(path).substr(root.size() + (root.empty() ? 0 : 1));
    const std::string name(inner.substr(0, inner.find('/')));
    if (name != inner || files_.is_link(path))
      wraps.try_emplace(name, Wrap{path_within(root, name), true, {to_lower(name)}});
    if (name != inner || !name.ends_with(".wrap")) continue;
    const std::string stem = name.substr(0, name.rfind('.'));
    const std::string* text = files_.text(path);
    course_.charge(text != nullptr ? text->size() / 16 : 0);
    std::map<std::string, std::string> entries = read_wrap(text != nullptr ? *text : "");
    Wrap& wrap = wraps[stem] = {
        path_within(root, entries.try_emplace("wrap.directory", stem).first->second)};
    const std::string& archive = entries["wrap.source_filename"];
    // A wrap file with a `filename` only redirects to another wrap file, which may have the
    // sources.
    wrap.is_at_hand = may_download || text == nullptr || entries.contains("wrap.filename") ||
                      !files_.below(wrap.folder).empty() || files_.is_link(wrap.folder) ||
                      files_.has(path_within(root, "packagecache/" + archive)) ||
                      files_.has(path_within(root, "packagefiles/" + archive));
    wrap.provides = {to_lower(stem)};
    for (const auto& [key, value] : entries) {
      if (!key.starts_with("provide.")) continue;
      if (!key.ends_with("_names")) wrap.provides.insert(key.substr(key.find('.') + 1));
      for (const std::string_view each : split(value, ','))
        wrap.provides.insert(to_lower(trim(each)));
    }
  }
  return wraps;
}

/// Returns the first subproject that `is_it` accepts, or null. Only those whose sources are
/// available count, since Spack does not let Meson download anything.
const Interpreter::Wrap* Interpreter::find_wrap(
    const std::function<bool(const std::string&, const Wrap&)>& is_it) {
  wraps_of(main_);
  wraps_of(*scope_);
  // Once a subproject has run, its wrap files are available to all projects.
  for (const auto& [root, wraps] : wraps_) {
    course_.charge(wraps.size());
    for (const auto& [name, wrap] : wraps) {
      if (wrap.is_at_hand && is_it(name, wrap)) return &wrap;
    }
  }
  return nullptr;
}

bool Interpreter::may_come_with_the_sources(const std::string& name, bool may_fall_back) {
  const std::string key = to_lower(name);
  const Wrap* wrap =
      find_wrap([&](const auto&, const Wrap& each) { return each.provides.contains(key); });
  if (wrap != nullptr && may_fall_back) fallbacks_.insert(wrap);
  if (has_unseen_overrides_ || overridden_.contains(name) || (wrap != nullptr && may_fall_back) ||
      (files_.has_additions() &&
       !files_.lacks(path_within(main_.folder, main_.subprojects + '/' + name + "/meson.build")) &&
       !files_.below(path_within(main_.folder, main_.subprojects)).empty()))
    return true;
  // A fallback subproject that has run may have overridden any dependency whose name occurs in its
  // build files.
  for (const Wrap* fallback : fallbacks_) {
    if (files_.below(fallback->folder).empty()) return true;
    course_.charge(files_.below(fallback->folder).size() / 16);
    for (const std::string& path : files_.below(fallback->folder)) {
      const std::string* text =
          path.ends_with("meson.build") || path.ends_with(".wrap") ? files_.text(path) : nullptr;
      if (text == nullptr) continue;
      course_.charge(text->size() / 1024);
      if (contains(*text, name)) return true;
    }
  }
  return false;
}

Chance Interpreter::find_dependency(const Arguments& arguments) {
  std::vector<Value> fallback;
  arguments.get("fallback", {Value::Type::Array}).flatten(fallback);
  const bool may_fall_back = option("wrap_mode").text != "nofallback" &&
                             arguments.get("allow_fallback").as_condition().value != false;
  Chance is_found{false};
  const std::vector<Value> names = arguments.flat();
  if (!fallback.empty() && may_fall_back) {
    const Wrap* wrap =
        find_wrap([&](const std::string& name, const Wrap&) { return name == fallback[0].text; });
    if (wrap != nullptr) fallbacks_.insert(wrap);
    if (wrap != nullptr || fallback[0].type != Value::Type::String || files_.has_additions())
      is_found = {};
  }
  // A dependency that `force_fallback_for` names is taken from a subproject, whatever `wrap_mode`
  // is.
  const Value forced = option("force_fallback_for");
  if (!may_fall_back && (forced.type != Value::Type::Array || !forced.items().empty()))
    is_found = {};
  const bool has_substitute = names.size() > 1 || is_found.value != false;
  for (const Value& name : names) {
    if (name.type == Value::Type::String && name.text.empty()) continue;
    if (name.type != Value::Type::String) pass_over_name(arguments.line);
    Chance has_it = name.text == "threads"
                        ? Chance{true}
                        : course_.look_for_library(name.text, arguments.line, range_in(arguments));
    if (name.is_perhaps || may_come_with_the_sources(name.text, may_fall_back)) has_it = {};
    is_found = is_found | has_it;
    // Meson reuses what this call finds for later searches for any of its names, so those searches
    // show no certain need.
    if (has_substitute) overridden_.insert(name.text);
  }
  return is_found;
}

Chance Interpreter::find_program(const std::vector<Value>& names, const Arguments& arguments) {
  Chance is_found{false};
  for (const Value& name : names) {
    // Meson first looks for a program beside the build file, and it falls back on its own
    // interpreter for `python3`.
    const std::string beside = path_within(folder_of(path_), name.text);
    const bool is_outside = name.type == Value::Type::String && !name.is_perhaps &&
                            name.text != "python3" && files_.lacks(beside) &&
                            !arguments.may_have("dirs") &&
                            !may_come_with_the_sources(name.text, true);
    is_found = is_found | (is_outside ? course_.look_for_program(name.text, arguments.line,
                                                                 range_in(arguments))
                                      : Chance());
  }
  return is_found;
}

Value Interpreter::call_on_compiler(std::string_view name, const Arguments& arguments) {
  const std::string& wanted = arguments[0].text;
  if (name == "find_library") {
    return search(arguments, true, [&] {
      if (arguments[0].type != Value::Type::String) pass_over_name(arguments.line);
      const Chance is_found = course_.look_for_library(wanted, arguments.line);
      return arguments.may_have("dirs") ? Chance() : is_found;
    });
  }
  if (!is_one_of(name, {"has_header", "check_header", "has_header_symbol"})) return {};
  const auto look = [&] {
    const bool may_be_own = arguments.may_have("dependencies") || arguments.may_have("args") ||
                            arguments.may_have("include_directories");
    return may_be_own ? Chance() : course_.look_for_header(wanted, arguments.line) & Chance();
  };
  return Value::boolean(search(arguments, false, look).truth);
}

Value Interpreter::run_subproject(const Arguments& arguments) {
  const std::string& name = arguments[0].text;
  const Demand demand = demand_of(arguments, true);
  Value result = Value::found(demand.is_required | (Chance() & !demand.is_skipped));
  result.text = name;
  if (demand.is_skipped.value == true || !started_subprojects_.insert(name).second) return result;
  const Wrap* wrap = find_wrap([&](const std::string& each, const Wrap&) { return each == name; });
  const std::string top = wrap != nullptr ? path_within(wrap->folder, "meson.build") : "";
  if (!files_.has(top)) {
    // A subproject whose sources are missing does not run, unless the recipe or Meson itself
    // fetches them.
    const bool may_run = wrap != nullptr || name.empty() || files_.has_additions();
    if (may_run || (demand.is_required & course_.reach()).value == true)
      course_.pass_over(name.empty() ? "a subproject" : "the subproject " + name,
                        "the sources lack it");
    has_unseen_overrides_ = has_unseen_overrides_ || may_run;
    return result;
  }
  Scope inner{wrap->folder, name + ':'};
  add_defaults(arguments.get("default_options", {Value::Type::Array}), inner);
  // If the subproject has already run as a fallback, it may have had other default options.
  inner.has_other_defaults = inner.has_other_defaults || fallbacks_.contains(wrap);
  Scope* const outer = std::exchange(scope_, &inner);
  // An error in an optional subproject ends only that subproject, so its needs are not certain.
  course_.when(demand.is_required.value == true ? demand.is_required : Chance(),
               [&] { run_file(top); });
  wraps_of(inner);
  scope_ = outer;
  return result;
}

}  // namespace spacklint::upstream::meson
