#pragma once

#include "lint/methods/method_uses.h"
#include "lint/python/interpreter.h"

namespace spacklint {

/// A spec in a method, of which the evaluator knows only which package it belongs to.
class SymbolicSpec final : public python::Object {
 public:
  explicit SymbolicSpec(Receiver whose) : receiver(whose) {}

  Receiver receiver;

  std::string_view type_name() const override { return "Spec"; }
  std::optional<python::Value> attribute(python::Interpreter& in, std::string_view name,
                                         Place place) override;
  python::Value item(python::Interpreter& in, const python::Value& key, Place place) override;
  python::Value contains(python::Interpreter& in, const python::Value& element,
                         Place place) override;
};

/// Returns an unknown string of compiler flags that Spack supplies at `place`.
python::Value some_flags(python::Interpreter& in, Place place);
/// Returns an unknown list of compiler flags.
python::Value make_flag_list(python::Interpreter& in);
bool is_flag_list(const python::Value& value);

/// The value of `spec.compiler` or `self.compiler`, read at `place`. `type` is its class in the API
/// table.
python::Value make_compiler(python::Interpreter& in, std::string_view type, Place place);

}  // namespace spacklint
