#include "upstream/meson/interpreter.h"

#include <fmt/format.h>

#include <utility>

#include "lint/base/limits.h"
#include "lint/source/path.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream::meson {

const Script& Project::script(const std::string& path) {
  const std::string* text = files.text(path);
  const auto [entry, is_new] = scripts_.try_emplace(text);
  if (!is_new) return entry->second;
  if (text == nullptr) return entry->second = {{}, "the sources lack it, or its text is not known"};
  if (text->size() > limits::kFileBytes)
    return entry->second = {{}, fmt::format("it has more than {} MiB", limits::kFileBytes >> 20)};
  return entry->second = parse(*text, room_);
}

Metadata Project::set_up(const Settings& settings) { return Interpreter(*this, settings).run(); }

Metadata Interpreter::run() && {
  const std::string top = path_within(project_.root, "meson.build");
  try {
    if (files_.has(top)) run_file(top);
  } catch (const PastLimit&) {
    course_.pass_over("a part of the Meson project", "it is past a limit");
  }
  return std::move(course_.metadata);
}

void Interpreter::run_file(const std::string& path) {
  const Script& script = project_.script(path);
  if (!script.fault.empty()) {
    course_.pass_over(path, script.fault);
    return lose_variables();
  }
  course_.charge(path.size());
  const std::string outer = std::exchange(path_, path);
  course_.within(Course::Block::Body, [&] { evaluate(script.block); });
  path_ = outer;
}

void Interpreter::lose_variables() {
  variables_.forget("");
  has_unseen_variables_ = has_unseen_overrides_ = true;
}

const Value& Interpreter::variable(std::string_view name) const {
  static const Value kUnknown;
  const Value* value = variables_.find(scope_->prefix + std::string(name));
  return value != nullptr ? *value : kUnknown;
}

void Interpreter::assign(std::string_view name, const Value& value) {
  course_.charge(value.weight + name.size() / 16);
  // Reading an unset variable is an error in Meson, so the branches that leave it unset are ignored
  // when its values are merged.
  variables_.set(scope_->prefix + std::string(name), value,
                 has_unseen_variables_ ? Value() : value);
}

void Interpreter::run_if(const Node& node) {
  Chance is_open{true};
  for (std::size_t i = 0; i < node.children.size() && is_open.value != false; i += 2) {
    Value test;
    course_.when(is_open, [&] { test = evaluate(node.children[i]); });
    // A disabler in a condition makes Meson skip this branch and all later ones.
    if (test.type == Value::Type::Disabler) return;
    if (test.may_disable) is_open = is_open & Chance();
    course_.when(is_open & test.as_condition(), [&] { evaluate(node.children[i + 1]); });
    is_open = is_open & !test.as_condition();
  }
}

void Interpreter::run_foreach(const Node& node) {
  const std::size_t names = node.children.size() - 2;
  const Value collection = evaluate(node.children[names]);
  const auto iterate = [&](std::span<const Value> items) {
    course_.when(items[0].is_perhaps ? Chance() : Chance{true}, [&] {
      course_.within(Course::Block::Iteration, [&] {
        for (std::size_t i = 0; i < names; ++i) {
          Value item = items[i];
          item.is_perhaps = false;
          assign(node.children[i].text, item);
        }
        evaluate(node.children.back());
      });
    });
  };
  // For an unknown number of items, the body runs twice. The second run sees what the first
  // changed, and stands for all later ones.
  const auto iterate_unknown = [&] {
    const std::vector<Value> unknown(names, {.is_perhaps = true});
    iterate(unknown);
    iterate(unknown);
  };
  course_.within(Course::Block::Loop, [&] {
    if (collection.type != (names == 1 ? Value::Type::Array : Value::Type::Dict))
      return iterate_unknown();
    for (std::size_t i = 0; i < collection.items().size(); i += names) {
      const Value& item = collection.items()[i];
      item.type == Value::Type::Unknown&& item.is_perhaps
          ? iterate_unknown()
          : iterate(collection.items().subspan(i, names));
    }
  });
}

Value Interpreter::evaluate(const Node& node) {
  using Kind = Node::Kind;
  const Course::Nested nested(course_);
  switch (node.kind) {
    case Kind::Block:
      for (const Node& statement : node.children) {
        if (course_.may_be_reached()) evaluate(statement);
      }
      break;
    case Kind::If:
      run_if(node);
      break;
    case Kind::Foreach:
      run_foreach(node);
      break;
    case Kind::Assign: {
      const Value value = evaluate(node.children[0]);
      // Assigning a `configuration_data` object copies it. The copy is not tracked, so it becomes
      // unknown.
      const bool is_copy = value.type == Value::Type::Object && value.text.starts_with('#') &&
                           node.children[0].text != "configuration_data";
      assign(node.text, is_copy ? Value() : value);
      break;
    }
    case Kind::Name:
      return evaluate_name(node);
    case Kind::Number:
      return call_plain_method(Value::string(node.text), "to_int", {});
    case Kind::String:
      course_.charge(node.text.size() / 256);
      return Value::string(node.text);
    case Kind::Format:
      course_.charge(node.text.size() / 4);
      return fill(node.text, [&](std::string_view name) { return &variable(name); });
    case Kind::Array:
    case Kind::Dict:
      return evaluate_collection(node);
    case Kind::Call:
    case Kind::Method:
      return evaluate_call(node);
    case Kind::Operator:
      return evaluate_operator(node);
    case Kind::Pair:
      break;
  }
  return {};
}

Value Interpreter::evaluate_name(const Node& node) {
  const std::string& name = node.text;
  if (name == "true" || name == "false") return Value::boolean({name == "true"});
  if (name == "meson") return Value::object(name);
  if (is_one_of(name, {"host_machine", "build_machine", "target_machine"}))
    return Value::object("machine");
  if (name == "break") course_.leave(Course::Block::Loop);
  if (name == "continue") course_.leave(Course::Block::Iteration);
  const Value& value = variable(name);
  course_.charge(value.weight / 4 + name.size() / 16);
  return value;
}

Value Interpreter::evaluate_collection(const Node& node) {
  std::vector<Value> items;
  bool has_known_keys = true;
  for (const Node& child : node.children) {
    if (node.kind == Node::Kind::Dict) {
      items.push_back(evaluate(child.children[0]));
      has_known_keys = has_known_keys && items.back().type == Value::Type::String;
    }
    items.push_back(evaluate(node.kind == Node::Kind::Dict ? child.children[1] : child));
  }
  if (!has_known_keys) return {};
  return Value::of_items(node.kind == Node::Kind::Dict ? Value::Type::Dict : Value::Type::Array,
                         std::move(items));
}

Value Interpreter::evaluate_operator(const Node& node) {
  const std::string& sign = node.text;
  Value left = evaluate(node.children[0]);
  if (left.type == Value::Type::Disabler) return left;
  const Chance holds = left.as_condition();
  const auto operand = [&](std::size_t index, const Chance& condition) {
    Value value;
    course_.when(left.may_disable ? condition & Chance() : condition,
                 [&] { value = evaluate(node.children[index]); });
    return value;
  };
  Value right;
  Value result;
  if (sign == "not") {
    result = Value::boolean(!holds);
  } else if (sign == "?") {
    right = operand(1, holds);
    result = choose(holds, right, operand(2, !holds));
  } else if (sign == "and" || sign == "or") {
    right = operand(1, sign == "and" ? holds : !holds);
    result =
        Value::boolean(sign == "and" ? holds & right.as_condition() : holds | right.as_condition());
  } else {
    right = evaluate(node.children[1]);
    result = operate(sign, left, right);
    course_.charge(result.weight);
  }
  result.may_disable = result.may_disable || left.may_disable || right.may_disable ||
                       right.type == Value::Type::Disabler;
  return result;
}

Value Interpreter::evaluate_call(const Node& node) {
  const bool is_method = node.kind == Node::Kind::Method;
  const Value object = is_method ? evaluate(node.children[0]) : Value();
  if (object.type == Value::Type::Disabler)
    return node.text == "found" ? Value::boolean({false}) : object;
  Arguments arguments{{path_, node.offset}};
  bool may_disable = object.may_disable && node.text != "found";
  bool is_disabled = false;
  for (const Node& child : std::span(node.children).subspan(is_method ? 1 : 0)) {
    const bool is_keyword = child.kind == Node::Kind::Pair;
    Value value = evaluate(is_keyword ? child.children[1] : child);
    may_disable = may_disable || value.may_disable;
    is_disabled = is_disabled || value.type == Value::Type::Disabler;
    if (!is_keyword) {
      arguments.positional.push_back(std::move(value));
    } else if (child.children[0].text != "kwargs") {
      arguments.keywords[child.children[0].text] = std::move(value);
    } else if (value.type == Value::Type::Dict) {
      for (std::size_t i = 0; i < value.items().size(); i += 2)
        arguments.keywords[value.items()[i].text] = value.items()[i + 1];
    } else {
      arguments.has_other_keywords = true;
    }
  }
  if (!is_method && node.text.ends_with("_variable"))
    return call_on_variables(node.text, arguments);
  if (node.text == "is_disabler") return is_disabled ? Value::boolean({true}) : Value();
  if (is_disabled) return {.may_disable = true};
  Value result;
  const auto call = [&] {
    result =
        is_method ? call_method(object, node.text, arguments) : call_function(node.text, arguments);
  };
  may_disable ? course_.when({}, call) : call();
  course_.charge(result.weight);
  if (may_disable) result = choose({}, result, {Value::Type::Disabler});
  return result;
}

Value Interpreter::call_on_variables(std::string_view name, const Arguments& arguments) {
  const std::string* wanted = arguments[0].as_string();
  if (name == "set_variable" && wanted == nullptr) lose_variables();
  if (wanted == nullptr) return {};
  if (name == "set_variable" || name == "unset_variable") assign(*wanted, arguments[1]);
  // A variable that only some branches have set cannot be told from one that all have set, so only
  // its absence is ever certain.
  const bool is_unset =
      !has_unseen_variables_ && variables_.find(scope_->prefix + *wanted) == nullptr;
  if (name == "is_variable") return Value::boolean(is_unset ? Chance{false} : Chance());
  if (name != "get_variable") return {};
  if (is_unset) return arguments[1];
  return arguments.positional.size() == 1 ? variable(*wanted)
                                          : choose({}, variable(*wanted), arguments[1]);
}

Value Interpreter::call_function(std::string_view name, const Arguments& arguments) {
  const std::string* first = arguments[0].as_string();
  if (name == "get_option") return first != nullptr ? option(*first) : Value();
  if (name == "dependency")
    return search(arguments, true, [&] { return find_dependency(arguments); });
  if (name == "find_program")
    return search(arguments, true, [&] { return find_program(arguments.flat(), arguments); });
  if (name == "add_languages") {
    const auto look = [&] { return find_languages(arguments.flat(), arguments.line); };
    return Value::boolean(search(arguments, true, look).truth);
  }
  if (name == "subproject") return run_subproject(arguments);
  if (name == "declare_dependency") return Value::found({true});
  if (name == "disabler") return {Value::Type::Disabler};
  if (name == "import" && first != nullptr && *first == "fs") return Value::object(*first);
  if (name == "join_paths" && arguments.positional.size() == 2)
    return operate("/", arguments[0], arguments[1]);
  if (name == "configuration_data" && arguments.positional.empty())
    return Value::object(fmt::format("#{} ", ++data_count_));
  if (name == "project") {
    start_project(arguments);
  } else if (name == "option") {
    declare_option(arguments);
  } else if (name == "error" || name == "assert") {
    course_.fail_if(name == "error" ? Chance{true} : !arguments[0].as_condition());
  } else if (name == "subdir_done") {
    course_.leave(Course::Block::Body);
  } else if (name == "subdir" && first == nullptr) {
    course_.pass_over("a subdir() of " + path_, "the build computes its name");
    lose_variables();
  } else if (name == "subdir") {
    std::vector<Value> conditions;
    arguments.get("if_found", {Value::Type::Array}).flatten(conditions);
    Chance is_entered{true};
    for (const Value& each : conditions)
      is_entered = is_entered &
                   (each.type == Value::Type::Found && !each.is_perhaps ? each.truth : Chance());
    const std::string path = path_within(folder_of(path_), *first + "/meson.build");
    course_.when(is_entered, [&] { run_file(path); });
  } else if (name == "run_command" || name == "custom_target") {
    std::vector<Value> words = name == "run_command" ? arguments.flat() : std::vector<Value>();
    arguments.get("command").flatten(words);
    words.resize(1);
    if (words[0].type == Value::Type::String)
      course_.fail_if(!find_program(words, {arguments.line}));
  }
  return {};
}

Value Interpreter::call_method(const Value& object, std::string_view name,
                               const Arguments& arguments) {
  if (object.type == Value::Type::Feature) return call_on_feature(object, name, arguments);
  if (object.type == Value::Type::Found) {
    if (name == "found") return Value::boolean(object.truth);
    if (name == "partial_dependency" || name == "as_system") return object;
    const Value* inner =
        name == "get_variable" && !object.text.empty() && arguments.positional.size() == 1
            ? variables_.find(object.text + ':' + arguments[0].text)
            : nullptr;
    return inner != nullptr ? *inner : Value();
  }
  // An unknown object may be any `configuration_data`, such as a copy or one chosen by a condition.
  // So the key becomes unknown in all of them.
  if (object.type == Value::Type::Unknown && is_one_of(name, {"set", "set10", "set_quoted"})) {
    for (std::size_t i = 1; i <= data_count_; ++i) {
      course_.charge(1);
      call_on_data(fmt::format("#{} ", i), "set_quoted", arguments);
    }
  }
  if (object.type != Value::Type::Object) return call_plain_method(object, name, arguments);
  if (object.text == "meson") return call_on_meson(name, arguments);
  if (object.text == "compiler") return call_on_compiler(name, arguments);
  if (object.text == "fs") return ask_file_system(name, arguments);
  if (object.text.starts_with('#')) return call_on_data(object.text, name, arguments);
  if (object.text == "version" && name == "version_compare" && arguments[0].text.starts_with('>')) {
    const Value answer = call_plain_method(least_version_, name, arguments);
    return answer.truth.value == true ? answer : Value();
  }
  if (object.text != "machine") return {};
  if (name == "cpu_family") return Value::object("processor");
  if (name == "system" || name == "kernel") return Value::string("linux");
  return name == "endian" ? Value::string("little") : Value();
}

Value Interpreter::call_on_meson(std::string_view name, const Arguments& arguments) {
  if (name == "get_compiler") return Value::object("compiler");
  if (name == "version") return Value::object("version");
  if (name == "is_cross_build") return Value::boolean({false});
  if (name == "can_run_host_binaries") return Value::boolean({true});
  if (name == "is_subproject") return Value::boolean({scope_ != &main_});
  if (name == "project_name") return scope_->name;
  if (name == "project_version") return scope_->version;
  if (name == "override_dependency" || name == "override_find_program") {
    overridden_.insert(arguments[0].text);
    has_unseen_overrides_ = has_unseen_overrides_ || arguments[0].type != Value::Type::String;
  }
  return {};
}

/// Calls a method of a `configuration_data` object. Its entries are stored as variables, under
/// names that no script can write.
Value Interpreter::call_on_data(const std::string& data, std::string_view name,
                                const Arguments& arguments) {
  const std::string* key = arguments[0].as_string();
  if (name == "merge_from" || (name.starts_with("set") && key == nullptr)) {
    variables_.forget(data);
    open_data_.insert(data);
  }
  if (key == nullptr) return {};
  if (name.starts_with("set")) {
    const Value number = arguments[1].type == Value::Type::Bool
                             ? call_plain_method(arguments[1], "to_int", {})
                             : Value();
    course_.charge(arguments[1].weight + arguments[0].weight);
    variables_.set(data + *key,
                   name == "set"     ? arguments[1]
                   : name == "set10" ? number
                                     : Value(),
                   {});
  }
  const Value* value = variables_.find(data + *key);
  if (value != nullptr) return name == "get" ? *value : Value();
  if (has_unseen_variables_ || open_data_.contains(data)) return {};
  return name == "has" ? Value::boolean({false}) : arguments[1];
}

Value Interpreter::ask_file_system(std::string_view name, const Arguments& arguments) const {
  const std::string* given = arguments[0].as_string();
  // Whether `.git` exists is unknown, since a checkout has it and an archive does not.
  if (!is_one_of(name, {"exists", "is_file", "is_dir"}) || given == nullptr ||
      given->starts_with('/') || given->starts_with('~') || contains(*given, ".git"))
    return {};
  const std::string path = path_within(folder_of(path_), *given);
  if (!files_.below(path).empty()) return Value::boolean({name != "is_file"});
  if (files_.has(path) && !files_.is_link(path)) return Value::boolean({name != "is_dir"});
  // The source tree does not list empty folders, so a path is certainly absent only if it must be a
  // file.
  const bool is_absent = files_.lacks(path) && !files_.has_additions() &&
                         (name == "is_file" || contains(file_name(path), "."));
  return is_absent ? Value::boolean({false}) : Value();
}

}  // namespace spacklint::upstream::meson

namespace spacklint::upstream {

Metadata read_meson_metadata(const Files& files, std::string_view folder) {
  return meson::Project(files, std::string(folder)).set_up({.has_others = true});
}

}  // namespace spacklint::upstream
