#pragma once

#include <deque>
#include <initializer_list>
#include <string_view>

#include "lint/base/flat_map.h"
#include "lint/python/interpreter.h"

namespace spacklint::python {

/// Functions written in C++, by name.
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

/// Null if Python has no such builtin. One that is not modelled is `external_object()`.
Object* find_builtin(std::string_view name);

/// A module of Python's standard library. One that is not modelled is `external_object()`.
Object* find_standard_module(std::string_view name);

/// `os.environ`.
Object* environment_object();

/// `os.path.join`, which here takes any value that has a string form.
Value join_paths(Interpreter& interpreter, const Call& call);

/// Wraps the call's argument, for `property` and its kin.
Value make_descriptor(Interpreter& interpreter, Descriptor::Flavour flavour, const Call& call);
template <Descriptor::Flavour kFlavour>
Value make_descriptor(Interpreter& interpreter, const Call& call) {
  return make_descriptor(interpreter, kFlavour, call);
}

}  // namespace spacklint::python
