#pragma once

#include <string_view>
#include <vector>

/// What comes with CMake, from standard.table.
namespace spacklint::upstream::cmake {

/// Which arguments name the variables that a command writes, as the table lists them. It is empty
/// if the command writes none, and null if the table lacks it. `command` may be `file/SIZE`.
const std::vector<std::string_view>* outputs_of(std::string_view command);
bool is_standard_module(std::string_view name);
bool has_standard_find_module(std::string_view package);
/// Whether CMake may have set the variable by itself.
bool may_be_set_by_cmake(std::string_view name);

}  // namespace spacklint::upstream::cmake
