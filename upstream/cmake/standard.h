#pragma once

#include <string_view>
#include <vector>

/// The commands, modules and variables that come with CMake, as standard.table lists them.
namespace spacklint::upstream::cmake {

/// Which arguments of a built-in command name the variables that it writes, as standard.table lists
/// them. The result is empty if the command writes none, and null if the table lacks it. `command`
/// may include a subcommand, as in `file/SIZE`.
const std::vector<std::string_view>* outputs_of(std::string_view command);
bool is_standard_module(std::string_view name);
bool has_standard_find_module(std::string_view package);
/// Whether CMake may have set the variable by itself.
bool may_be_set_by_cmake(std::string_view name);

}  // namespace spacklint::upstream::cmake
