#pragma once

#include <deque>
#include <initializer_list>
#include <string_view>

#include "lint/base/flat_map.h"
#include "lint/python/interpreter.h"

namespace spacklint::python {

/// A table of Python functions that are implemented in C++, by name.
class NativeTable {
 public:
  NativeTable(std::initializer_list<std::pair<std::string_view, Native::Body>> functions) {
    for (const auto& [name, body] : functions)
      by_name_[name] = &functions_.emplace_back(name, body);
  }
  Native* find(std::string_view name) {
    Native* const* found = by_name_.find(name);
    return found != nullptr ? *found : nullptr;
  }

  void add_to(NameTable<Object*>& table) {
    for (Native& function : functions_) table[function.name] = &function;
  }

 private:
  std::deque<Native> functions_;
  NameTable<Native*> by_name_;
};

/// The Python builtin called `name`, or null if there is none. A builtin that the evaluator does
/// not model gives `external_object()`.
Object* find_builtin(std::string_view name);

/// The module `name` of Python's standard library. A module that the evaluator does not model gives
/// `external_object()`.
Object* find_standard_module(std::string_view name);

/// The object that models `os.environ`.
Object* environment_object();

/// Evaluates `os.path.join`, but accepts any argument that can be turned into a string.
Value join_paths(Interpreter& interpreter, const Call& call);

/// Wraps the call's argument in a Descriptor, as `property`, `staticmethod` and `classmethod` do.
Value make_descriptor(Interpreter& interpreter, Descriptor::Flavour flavour, const Call& call);
template <Descriptor::Flavour kFlavour>
Value make_descriptor(Interpreter& interpreter, const Call& call) {
  return make_descriptor(interpreter, kFlavour, call);
}

}  // namespace spacklint::python
