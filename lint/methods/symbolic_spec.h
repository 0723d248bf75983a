#pragma once

#include "lint/methods/method_uses.h"
#include "lint/python/interpreter.h"

namespace spacklint {

/// A spec of which only its owner is known.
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

/// A string of compiler flags that Spack gives at `place`, and a list of such.
python::Value some_flags(python::Interpreter& in, Place place);
python::Value make_flag_list(python::Interpreter& in);
bool is_flag_list(const python::Value& value);

/// The own spec's or package's `compiler`, which is of the table's class `type`, read at `place`.
python::Value make_compiler(python::Interpreter& in, std::string_view type, Place place);

}  // namespace spacklint
