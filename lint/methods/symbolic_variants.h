#pragma once

#include "lint/methods/method_uses.h"
#include "lint/python/interpreter.h"

namespace spacklint {

/// The `variants` of a spec.
python::Value make_variant_map(python::Interpreter& interpreter, Receiver receiver);

/// Records the variant that a call of `define_from_variant`, `with_or_without` or their kin names.
/// Gives the outcome of `has_variant`.
python::Value record_variant_helper(python::Interpreter& interpreter, std::string_view helper,
                                    const python::Call& call);

/// Notes that a method changes the concrete spec.
void notice_spec_change(python::Interpreter& interpreter, std::string_view part, Place place,
                        Place taken = {});

}  // namespace spacklint
