#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/api/table.h"
#include "lint/python/objects.h"

/// Matching a call's arguments with a function's parameters.
namespace spacklint::python {

std::vector<api::Parameter> parameters_of(const Function& function);

/// The parameter that takes the call's argument at `index`; null if none does.
const api::Parameter* parameter_for(std::span<const api::Parameter> parameters, const Call& call,
                                    std::size_t index);

/// Why Python would refuse the call, as a phrase to follow the function's name, such as "takes no
/// keyword 'dest'". It is empty if the call may be valid. The first `bound` arguments are implicit,
/// as `self` is.
std::string find_misfit(std::span<const api::Parameter> parameters, const Call& call,
                        std::size_t bound = 0);

}  // namespace spacklint::python
