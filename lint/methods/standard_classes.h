#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lint/api/table.h"
#include "lint/python/objects.h"

/// What a class gets from Spack's own classes in one release: from their sources where those are
/// present, and else from the table of Spack's API.
namespace spacklint {

/// Whether it is one of Spack's classes or of the standard build systems, or stands in for one.
bool is_standard(const python::Class& cls);

/// The member `name` that the table gives to the standard classes above `cls`.
std::optional<api::Entry> standard_member(const python::Class& cls, std::string_view name,
                                          api::Releases release);

/// The first class in the order of `cls` that defines `name`; null if there is none.
const python::Class* definer_of(const python::Class& cls, std::string_view name,
                                api::Releases release);

/// The strings in the member `name`, such as `phases`: none if there is no such member, and nothing
/// if they are not known.
std::optional<std::vector<std::string_view>> strings_in(const python::Class& cls,
                                                        std::string_view name,
                                                        api::Releases release);

/// The name of the builder that is registered for a value of `build_system`; empty if not known.
std::string_view builder_name_for(std::string_view build_system);

/// The builders that are registered for a build system and, in some release, have a phase or
/// another hook of this name.
const std::vector<std::string_view>& builders_with_hook(std::string_view name);

}  // namespace spacklint
