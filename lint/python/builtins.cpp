#include "lint/python/builtins.h"

#include <fmt/format.h>
#include <charconv>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/containers.h"
#include "lint/python/operators.h"
#include "lint/python/string_methods.h"

namespace spacklint::python {
namespace {

Value list_of(Interpreter& in, Items items) {
  return Sequence::make(in, Sequence::Flavour::List, std::move(items));
}

Items first_items(Interpreter& in, const Call& call) {
  return call.arguments.empty() ? Items{{}, call.incomplete}
                                : in.iterate(call.get(0), call.arguments[0].place);
}

template <Sequence::Flavour kFlavour>
Value to_sequence(Interpreter& in, const Call& call) {
  return Sequence::make(in, kFlavour, first_items(in, call));
}

template <typename Number>
Value to_number(Interpreter& in, const Call& call) {
  const Value given = call.get(0);
  Number number = 0;
  const Value some_number = value_of_type(std::is_integral_v<Number> ? "int" : "float");
  if (call.arguments.size() != 1) return some_number;
  if (const auto family = family_of(given);
      is_never_string(given) && family != ApiType::Family::Number) {
    return in.raise({Raise::Cause::Type, "TypeError", call.place,
                     fmt::format("{} cannot be turned into a number", noun_for(given))});
  }
  if (given.text() != nullptr) {
    const std::string_view digits = trim(given.text()->value);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error == std::errc::result_out_of_range) return {};
    if (digits.find_first_of("+_") != std::string_view::npos) return some_number;
    if (error != std::errc() || end != digits.end()) {
      return in.raise({Raise::Cause::Data, "ValueError", call.place,
                       fmt::format("'{}' is not a number of that kind", digits)});
    }
  } else if (const auto value = given.as_number(); value && std::abs(*value) < 1e15) {
    number = static_cast<Number>(*value);
  } else {
    return some_number;
  }
  if constexpr (std::is_integral_v<Number>) {
    return Value::integer(number);
  } else {
    return Value::real(number);
  }
}

Value to_dict(Interpreter& in, const Call& call) {
  auto* dict = in.heap().make<Dict>(in);
  dict->update(in, call.get(0, {}, Value::none()), &call);
  return dict;
}

Value length(Interpreter& in, const Call& call) {
  const Items items = first_items(in, call);
  return items.open ? value_of_type("int") : Value::count(items.values.size());
}

Value range(Interpreter& in, const Call& call) {
  const bool only_stop = call.arguments.size() == 1;
  const auto start = only_stop ? 0 : call.get(0).as_int();
  const auto stop = call.get(only_stop ? 0 : 1).as_int();
  const auto stride = call.get(2, {}, Value::integer(1)).as_int();
  if (!start || !stop || !stride || *stride == 0) return {};
  Items items;
  for (std::int64_t i = *start; *stride > 0 ? i < *stop : i > *stop;) {
    in.step();
    items.values.push_back(Value::integer(i));
    if (__builtin_add_overflow(i, *stride, &i)) break;
  }
  return list_of(in, std::move(items));
}

Value enumerate(Interpreter& in, const Call& call) {
  Items items = first_items(in, call);
  Value index = items.open ? Value() : call.get(1, "start", Value::integer(0));
  for (Value& item : items.values) {
    item = Sequence::make(in, Sequence::Flavour::Tuple, {{index, item}});
    index = binary_operation(in, "+", index, Value::integer(1), call.place);
  }
  return list_of(in, std::move(items));
}

Value zip(Interpreter& in, const Call& call) {
  std::vector<Items> columns;
  for (std::size_t i = 0; i < call.positional_count(); ++i) {
    if (columns.emplace_back(in.iterate(call.get(i))).open) return {};
  }
  Items rows{{}, call.incomplete};
  while (!columns.empty()) {
    Items row;
    for (const Items& column : columns) {
      if (rows.values.size() == column.values.size()) return list_of(in, std::move(rows));
      row.values.push_back(column.values[rows.values.size()]);
    }
    rows.values.emplace_back(Sequence::make(in, Sequence::Flavour::Tuple, std::move(row)));
  }
  return list_of(in, std::move(rows));
}

Value reversed(Interpreter& in, const Call& call) {
  Items items = first_items(in, call);
  std::reverse(items.values.begin(), items.values.end());
  return list_of(in, std::move(items));
}

Value map(Interpreter& in, const Call& call) {
  if (call.arguments.size() != 2) return {};
  Items items = in.iterate(call.get(1));
  for (Value& item : items.values) item = in.call(call.get(0), {item}, call.place);
  return list_of(in, std::move(items));
}

Value filter(Interpreter& in, const Call& call) {
  Items items = in.iterate(call.get(1));
  std::erase_if(items.values, [&](const Value& item) {
    const Value verdict = call.get(0).is_none() ? item : in.call(call.get(0), {item}, call.place);
    const auto kept = in.truth(verdict, call.place).as_bool();
    items.open = items.open || !kept;
    return !kept.value_or(true);
  });
  return list_of(in, std::move(items));
}

template <bool kAll>
Value quantify(Interpreter& in, const Call& call) {
  const Items items = first_items(in, call);
  Value result = Value::boolean(kAll);
  for (const Value& item : items.values) {
    const Value holds = in.truth(item, call.place);
    result = kAll ? in.both(result, holds) : in.either(result, holds);
  }
  return items.open ? Value() : result;
}

template <bool kLargest>
Value extreme(Interpreter& in, const Call& call) {
  Items items;
  for (std::size_t i = 0; i < call.positional_count(); ++i) items.values.push_back(call.get(i));
  const Items sorted =
      sorted_items(in, items.values.size() == 1 ? first_items(in, call) : items, call);
  if (sorted.open || sorted.values.empty()) return {};
  return kLargest ? sorted.values.back() : sorted.values.front();
}

Value next(Interpreter& in, const Call& call) {
  const Items items = first_items(in, call);
  if (items.open) return {};
  if (items.values.empty()) return call.get(1);
  // An iterator is evaluated as the list of the items that it has not given yet.
  if (auto* rest = call.get(0).as<Sequence>())
    rest->call_method(in, "pop", {call.place, {{Value::integer(0)}}});
  return items.values.front();
}

/// The name of the value's Python type, or "" if the type is not known.
std::string_view name_of_type(const Value& value) {
  if (value.object() != nullptr) return value.object()->type_name();
  if (value.text() != nullptr) return "str";
  if (value.as_bool()) return "bool";
  if (value.as_number()) return value.as_int() ? "int" : "float";
  return value.is_none() ? "NoneType" : "";
}

Value class_of(Interpreter&, const Call& call) {
  if (auto* instance = dynamic_cast<Instance*>(call.get(0).object())) return &instance->of;
  Object* type = find_builtin(name_of_type(call.get(0)));
  return type != nullptr && call.arguments.size() == 1 ? Value(type) : Value();
}

Value is_instance(Interpreter& in, const Call& call) {
  const std::string_view actual = name_of_type(call.get(0));
  const Value wanted = call.get(1);
  const Items types = wanted.as<Sequence>() != nullptr ? in.iterate(wanted) : Items{{wanted}};
  if (actual.empty() || types.open) return {};
  for (const Value& type : types.values) {
    const auto* native = type.as<Native>();
    if (native == nullptr) return {};
    if (native->name == actual || (native->name == "int" && actual == "bool"))
      return Value::boolean(true);
  }
  return Value::boolean(false);
}

template <bool kOnlyAsks>
Value attribute_by_name(Interpreter& in, const Call& call) {
  const Text* name = call.get(1).text();
  if (name == nullptr) return {};
  if (!kOnlyAsks && call.arguments.size() == 2)
    return in.get_attribute(call.get(0), name->value, call.place);
  const auto found = in.try_attribute(call.get(0), name->value, call.place);
  if (!kOnlyAsks) return found.value_or(call.get(2));
  // `hasattr` is unknown for a value of which only the type is known. The type may have the member
  // in only some releases of Spack, and the real object may be of a similar type.
  if (call.get(0).is_unknown()) return {};
  const bool vague =
      found && (found->is_unknown() || (found->object() != nullptr && found->object()->is_vague()));
  return vague ? Value() : Value::boolean(found.has_value());
}

/// Models `exec`, `eval` and `execfile`, which run code that may do anything and set any name.
Value untraceable(Interpreter& in, const Call& call) {
  in.lose_track(call);
  in.let_names_escape();
  return {};
}

/// Models `globals`, `locals` and `vars`, whose result lets the code set any name.
Value expose_scope(Interpreter& in, const Call&) {
  in.let_names_escape();
  return {};
}

}  // namespace

Value make_descriptor(Interpreter& in, Descriptor::Flavour flavour, const Call& call) {
  if (flavour != Descriptor::Flavour::Property && call.arguments.size() != 1 && !call.incomplete) {
    return in.raise(
        {Raise::Cause::Arguments, "TypeError", call.place, "this takes one argument, a function"});
  }
  return in.heap().make<Descriptor>(flavour, call.get(0));
}

Object* find_builtin(std::string_view name) {
  using Wrap = Descriptor::Flavour;
  static NativeTable modelled = {
      {"str", [](Interpreter& in, const Call& call) { return in.to_str(call.get(0), call.place); }},
      {"bool", [](Interpreter& in, const Call& call) { return in.truth(call.get(0), call.place); }},
      {"int", to_number<std::int64_t>},
      {"float", to_number<double>},
      {"list", to_sequence<Sequence::Flavour::List>},
      {"iter", to_sequence<Sequence::Flavour::List>},
      {"tuple", to_sequence<Sequence::Flavour::Tuple>},
      {"set", to_sequence<Sequence::Flavour::Set>},
      {"frozenset", to_sequence<Sequence::Flavour::Set>},
      {"dict", to_dict},
      {"len", length},
      {"range", range},
      {"xrange", range},
      {"enumerate", enumerate},
      {"zip", zip},
      {"sorted",
       [](Interpreter& in, const Call& call) {
         return list_of(in, sorted_items(in, first_items(in, call), call));
       }},
      {"reversed", reversed},
      {"map", map},
      {"filter", filter},
      {"all", quantify<true>},
      {"any", quantify<false>},
      {"min", extreme<false>},
      {"max", extreme<true>},
      {"next", next},
      {"type", class_of},
      {"isinstance", is_instance},
      {"getattr", attribute_by_name<false>},
      {"hasattr", attribute_by_name<true>},
      {"super", [](Interpreter& in, const Call&) { return in.make_super(); }},
      {"property", make_descriptor<Wrap::Property>},
      {"staticmethod", make_descriptor<Wrap::Static>},
      {"classmethod", make_descriptor<Wrap::ClassMethod>},
      {"exec", untraceable},
      {"eval", untraceable},
      {"execfile", untraceable},
      {"globals", expose_scope},
      {"locals", expose_scope},
      {"vars", expose_scope},
  };
  static const auto all = [] {
    const auto others = split_words(
        "abs aiter anext ascii basestring bin breakpoint bytearray bytes callable chr cmp compile "
        "complex delattr dir divmod exit file format hash help hex id input issubclass "
        "long memoryview object oct open ord pow print quit raw_input reduce repr round "
        "setattr slice sum unichr unicode Ellipsis NotImplemented __builtins__ __class__ "
        "__debug__ __doc__ __import__ __module__ __name__ __package__ __qualname__ __spec__ "
        "ArithmeticError AssertionError AttributeError BaseException BlockingIOError "
        "BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError "
        "ConnectionError ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError "
        "EnvironmentError Exception ExceptionGroup FileExistsError FileNotFoundError "
        "FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning "
        "IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt "
        "LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError "
        "NotImplementedError OSError OverflowError PendingDeprecationWarning PermissionError "
        "ProcessLookupError RecursionError ReferenceError ResourceWarning RuntimeError "
        "RuntimeWarning StandardError StopAsyncIteration StopIteration SyntaxError SyntaxWarning "
        "SystemError SystemExit TabError TimeoutError TypeError UnboundLocalError "
        "UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeWarning UserWarning ValueError "
        "Warning WindowsError ZeroDivisionError");
    NameTable<Object*> table;
    for (const std::string_view other : others) table[other] = external_object();
    modelled.add_to(table);
    return table;
  }();
  Object* const* found = all.find(name);
  return found != nullptr ? *found : nullptr;
}

}  // namespace spacklint::python
