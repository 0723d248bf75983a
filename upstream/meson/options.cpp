#include "upstream/meson/interpreter.h"

namespace spacklint::upstream::meson {
namespace {

Value feature_named(const Value& state) {
  const std::string* name = state.as_string();
  if (name == nullptr || !is_one_of(*name, {"enabled", "disabled", "auto"}))
    return {Value::Type::Feature};
  return {Value::Type::Feature, {*name == "enabled"}, {*name == "disabled"}};
}

/// Converts `value` to the option type `type`. A value from the command line arrives as a string.
Value converted(const Value& value, std::string_view type) {
  const std::optional<std::string> text = value.shown();
  if (type == "feature") return feature_named(value);
  if (!text) return type == "array" && value.type == Value::Type::Array ? value : Value();
  if (type == "boolean") {
    const std::string word = to_lower(*text);
    return is_one_of(word, {"true", "false"}) ? Value::boolean({word == "true"}) : Value();
  }
  if (type == "integer") return call_plain_method(Value::string(*text), "to_int", {});
  if (type != "array") return Value::string(*text);
  std::vector<Value> items;
  for (std::string_view item : split(*text, ',')) {
    constexpr std::string_view kPunctuation = " []'\"";
    item.remove_prefix(std::min(item.find_first_not_of(kPunctuation), item.size()));
    item = item.substr(0, item.find_last_not_of(kPunctuation) + 1);
    if (!item.empty()) items.push_back(Value::string(std::string(item)));
  }
  return Value::of_items(Value::Type::Array, std::move(items));
}

Value default_of(std::string_view type, const Value& choices) {
  if (type == "boolean") return Value::boolean({true});
  if (type == "combo") return operate("[", choices, Value::integer(0));
  if (type == "array") return choices;
  return Value::string(type == "feature" ? "auto" : "");
}

}  // namespace

void Interpreter::start_project(const Arguments& arguments) {
  scope_->name = arguments[0];
  scope_->version = arguments.get("version");
  if (const Value folder = arguments.get("subproject_dir"); folder.type == Value::Type::String)
    scope_->subprojects = folder.text;
  add_defaults(arguments.get("default_options", {Value::Type::Array}), *scope_);
  for (const char* name : {"meson.options", "meson_options.txt"}) {
    const std::string path = path_within(scope_->folder, name);
    if (!files_.has(path)) continue;
    run_file(path);
    break;
  }
  course_.fail_if(!find_languages(arguments.flat(1), arguments.line));
  if (const Value range = arguments.get("meson_version"); range.type == Value::Type::String) {
    if (scope_ == &main_ && range.text.starts_with(">="))
      least_version_ = Value::string(std::string(trim(std::string_view(range.text).substr(2))));
    course_.fail_if(!course_.look_for(
        {Need::Kind::Tool, "meson", arguments.line, Bounds::parse(range.text), kBuild}));
  }
  std::vector<Value> licenses;
  arguments.get("license").flatten(licenses);
  if (scope_ == &main_ && licenses.size() == 1 && licenses[0].type == Value::Type::String) {
    course_.metadata.license = licenses[0].text;
    course_.metadata.license_line = arguments.line;
  }
}

/// Adds a `default_options` list to the scope's defaults. A default that the scope already has came
/// from its parent project, and wins.
void Interpreter::add_defaults(const Value& list, Scope& scope) {
  Values defaults;
  std::vector<Value> items;
  if (list.type != Value::Type::Dict) list.flatten(items);
  for (const Value& item : items) {
    const std::size_t equals = item.text.find('=');
    if (item.type != Value::Type::String || equals == std::string::npos) {
      scope.has_other_defaults = true;
    } else {
      defaults[item.text.substr(0, equals)] =
          item.is_perhaps ? Value() : Value::string(item.text.substr(equals + 1));
    }
  }
  for (std::size_t i = 0; list.type == Value::Type::Dict && i < list.items().size(); i += 2)
    defaults[list.items()[i].text] = list.items()[i + 1];
  course_.charge(list.weight);
  scope.defaults.merge(defaults);
}

/// The value of the option `name`. The command line wins over the defaults in `project()`, which
/// win over `fallback`.
Value Interpreter::setting_of(std::string_view name, const Value& fallback) const {
  const std::string full_name = scope_->prefix + std::string(name);
  if (const auto given = settings_.given.find(full_name); given != settings_.given.end())
    return given->second ? Value::string(*given->second) : Value();
  // Releases of Meson differ in whether the main project's default for a subproject wins.
  if (settings_.has_others || scope_->has_other_defaults ||
      (scope_ != &main_ && main_.defaults.contains(full_name)))
    return {};
  const auto found = scope_->defaults.find(name);
  return found != scope_->defaults.end() ? found->second : fallback;
}

void Interpreter::declare_option(const Arguments& arguments) {
  const std::string* name = arguments[0].as_string();
  if (name == nullptr) return;
  const std::string type = arguments.get("type").text;
  const Value choices = arguments.get("choices", {Value::Type::Array});
  const Value fallback = arguments.get("value", default_of(type, choices));
  Value value = setting_of(*name, fallback);
  const Value deprecated = arguments.get("deprecated");
  if (deprecated.type == Value::Type::Dict && type == "array") value = {};
  if (const Value* renamed = deprecated.at(value.shown().value_or(""))) value = *renamed;
  // A value that is passed for a renamed option goes to the new option, whose value therefore
  // becomes unknown.
  if (deprecated.type == Value::Type::String &&
      setting_of(*name, Value::object("")).type != Value::Type::Object)
    scope_->options[deprecated.text] = {};
  if (scope_ != &main_ && arguments.get("yield", Value::boolean({false})).truth.value != false &&
      main_.options.contains(*name))
    value = {};
  course_.charge(value.weight + choices.weight + path_.size());
  scope_->options.try_emplace(*name, converted(value, type));
  if (scope_ != &main_) return;
  const auto preset = main_.defaults.find(*name);
  Option declared{*name,
                  arguments.line,
                  {},
                  (preset != main_.defaults.end() ? preset->second : fallback).shown()};
  if (type == "feature") declared.choices = {"enabled", "disabled", "auto"};
  if (type == "boolean") declared.choices = {"true", "false"};
  for (const Value& choice : choices.items()) declared.choices.push_back(choice.text);
  for (std::size_t i = 0; !declared.choices.empty() && i < deprecated.items().size();
       i += deprecated.type == Value::Type::Dict ? 2 : 1) {
    if (!contains(declared.choices, deprecated.items()[i].text))
      declared.choices.push_back(deprecated.items()[i].text);
  }
  course_.metadata.options.push_back(std::move(declared));
}

Value Interpreter::option(std::string_view name) const {
  // Reads one of Meson's built-in options, from the command line or the main project's defaults.
  const auto builtin = [&](std::string_view option, const char* fallback) {
    if (const auto given = settings_.given.find(option); given != settings_.given.end())
      return given->second ? Value::string(*given->second) : Value();
    if (settings_.has_others || main_.has_other_defaults) return Value();
    const auto preset = main_.defaults.find(option);
    return preset != main_.defaults.end() ? preset->second : Value::string(fallback);
  };
  if (name == "buildtype") return builtin(name, "debug");
  if ((name == "debug" || name == "optimization") && scope_ == &main_ &&
      option("buildtype").text == "release" && !main_.defaults.contains(name))
    return converted(builtin(name, name == "debug" ? "false" : "3"),
                     name == "debug" ? "boolean" : "combo");
  if (name == "wrap_mode") return builtin(name, "default");
  if (name == "force_fallback_for") return converted(builtin(name, ""), "array");
  if (name == "auto_features") return feature_named(builtin(name, "auto"));
  if (name == "default_library" && scope_ == &main_) return builtin(name, "shared");
  if (is_one_of(name, {"b_coverage", "werror", "strip"}) && scope_ == &main_)
    return converted(builtin(name, "false"), "boolean");
  const auto found = scope_->options.find(name);
  if (found == scope_->options.end()) return {};
  const Value& value = found->second;
  if (value.type != Value::Type::Feature) return value;
  return choose(value.truth | value.is_disabled, value, option("auto_features"));
}

Value Interpreter::call_on_feature(const Value& feature, std::string_view name,
                                   const Arguments& arguments) {
  const Chance& is_on = feature.truth;
  const Chance& is_off = feature.is_disabled;
  if (name == "enabled") return Value::boolean(is_on);
  if (name == "disabled") return Value::boolean(is_off);
  if (name == "allowed") return Value::boolean(!is_off);
  if (name == "auto") return Value::boolean(!(is_on | is_off));
  const Chance holds =
      name == "require" ? !arguments[0].as_condition() : arguments[0].as_condition();
  if (name == "require" || name == "disable_if") course_.fail_if(is_on & holds);
  if (name == "enable_if") course_.fail_if(is_off & holds);
  if (name == "require" || name.starts_with("disable_"))
    return {Value::Type::Feature, is_on, is_off | (holds & !is_on)};
  if (name.starts_with("enable_")) return {Value::Type::Feature, is_on | (holds & !is_off), is_off};
  return {};
}

}  // namespace spacklint::upstream::meson
