#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lint/api/table.h"
#include "lint/python/objects.h"

/// The members that a class inherits from Spack's own classes in one release. They come from those
/// classes' sources where these are present, and otherwise from the table of Spack's API.
namespace spacklint {

/// Whether `cls` is one of Spack's classes or of the standard build systems, or a built-in
/// substitute for one.
bool is_standard(const python::Class& cls);

/// The API table's row for the member `name` that `cls` inherits from one of Spack's classes.
std::optional<api::Entry> standard_member(const python::Class& cls, std::string_view name,
                                          api::Releases release);

/// The first class in the method resolution order of `cls` that defines `name`; null if there is
/// none.
const python::Class* definer_of(const python::Class& cls, std::string_view name,
                                api::Releases release);

/// The strings in the class's member `name`, such as `phases`. The list is empty if there is no
/// such member, and the result is `nullopt` if the strings are not known.
std::optional<std::vector<std::string_view>> strings_in(const python::Class& cls,
                                                        std::string_view name,
                                                        api::Releases release);

/// The name of the builder that is registered for a value of `build_system`; empty if not known.
std::string_view builder_name_for(std::string_view build_system);

/// The builders that are registered for a build system and, in some release, have a phase or
/// another hook of this name.
const std::vector<std::string_view>& builders_with_hook(std::string_view name);

}  // namespace spacklint
