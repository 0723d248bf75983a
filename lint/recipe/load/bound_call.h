#pragma once

#include <string>
#include <vector>

#include "lint/base/strings.h"
#include "lint/python/interpreter.h"
#include "lint/recipe/load_fault.h"
#include "lint/recipe/signatures.h"

namespace spacklint {

/// A call of a function of Spack's while a recipe loads, with its arguments by parameter. What
/// does not fit goes to the SpackWorld as a fault.
class BoundCall {
 public:
  /// `defaults` are the calls of `default_args` around it, outermost first.
  BoundCall(python::Interpreter& interpreter, const Signature& signature, const python::Call& call,
            std::span<const python::Call* const> defaults = {});

  python::Interpreter& interpreter() const { return interpreter_; }
  const Signature& signature() const { return signature_; }
  const python::Call& call() const { return call_; }
  /// An unknown `*` or `**` may add arguments.
  bool is_incomplete() const { return is_incomplete_; }

  /// By parameter; a positional one has no `keyword`.
  std::span<const python::CallArgument> arguments() const { return bound_; }
  /// Those that go to a `*args`.
  std::span<const python::CallArgument> rest() const;
  /// Null if it is absent.
  [[gnu::always_inline]] const python::CallArgument* given(std::string_view parameter) const {
    for (const python::CallArgument& each : bound_) {
      if (parameter == each.name) return &each;
    }
    return nullptr;
  }
  /// Null if it is absent or None.
  const python::CallArgument* argument(std::string_view parameter) const {
    const python::CallArgument* found = given(parameter);
    return found != nullptr && !found->value.is_none() ? found : nullptr;
  }

  /// Notes that all releases but the `working` ones refuse the call.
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
