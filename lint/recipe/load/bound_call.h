#pragma once

#include <string>
#include <vector>

#include "lint/base/strings.h"
#include "lint/python/interpreter.h"
#include "lint/recipe/load_fault.h"
#include "lint/recipe/signatures.h"

namespace spacklint {

/// A call of one of Spack's functions while a recipe loads, with its arguments bound to parameters.
/// Arguments that do not fit the signature are reported to the SpackWorld as faults.
class BoundCall {
 public:
  /// Binds the call's arguments. `defaults` are the `default_args` blocks around it, outermost
  /// first.
  BoundCall(python::Interpreter& interpreter, const Signature& signature, const python::Call& call,
            std::span<const python::Call* const> defaults = {});

  python::Interpreter& interpreter() const { return interpreter_; }
  const Signature& signature() const { return signature_; }
  const python::Call& call() const { return call_; }
  /// Whether the call may have more arguments, from a `*` or `**` whose value is unknown.
  bool is_incomplete() const { return is_incomplete_; }

  /// The bound arguments, each named after its parameter. A positional one has an empty `keyword`.
  std::span<const python::CallArgument> arguments() const { return bound_; }
  /// The positional arguments that go to the function's `*args`.
  std::span<const python::CallArgument> rest() const;
  /// The argument for `parameter`, or null if the call does not give it.
  [[gnu::always_inline]] const python::CallArgument* given(std::string_view parameter) const {
    for (const python::CallArgument& each : bound_) {
      if (parameter == each.name) return &each;
    }
    return nullptr;
  }
  /// The argument for `parameter`, or null if the call does not give it or gives `None`.
  const python::CallArgument* argument(std::string_view parameter) const {
    const python::CallArgument* found = given(parameter);
    return found != nullptr && !found->value.is_none() ? found : nullptr;
  }

  /// Reports a fault, which says that every release of Spack outside `working` refuses the call.
  void reject(Place place, std::string_view reason, api::Releases working = 0,
              std::string help = "") const;

 private:
  void bind_keyword(const python::CallArgument& argument, bool is_default);
  void refuse_keyword(const python::CallArgument& argument, bool is_default,
                      api::Releases working) const;

  python::Interpreter& interpreter_;
  const Signature& signature_;
  const python::Call& call_;
  python::CallArguments bound_;
  bool is_incomplete_;
  bool has_unknown_keyword_ = false;
};

/// Rejects the arguments whose types or values Spack refuses.
void check_arguments(const BoundCall& call);

}  // namespace spacklint
