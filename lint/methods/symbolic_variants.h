#pragma once

#include "lint/methods/method_uses.h"
#include "lint/python/interpreter.h"

namespace spacklint {

/// The object that models `spec.variants`, for the spec of `receiver`.
python::Value make_variant_map(python::Interpreter& interpreter, Receiver receiver);

/// Records the variant that a call of a helper such as `define_from_variant` or `with_or_without`
/// names. The result is the call's outcome if the helper is `has_variant`.
python::Value record_variant_helper(python::Interpreter& interpreter, std::string_view helper,
                                    const python::Call& call);

/// Reports the mistake that a method changes `part` of a concrete spec.
void notice_spec_change(python::Interpreter& interpreter, std::string_view part, Place place,
                        Place taken = {});

}  // namespace spacklint
