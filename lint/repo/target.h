#pragma once

#include <string>
#include <vector>

#include "lint/recipe/module.h"
#include "lint/repo/repository.h"

namespace spacklint {

/// Whether the repository shows that it is used with Spack 1.x, in which compilers are packages.
bool is_for_spack_1(const Repository& repository);

/// The ModuleContext, with the target Spack, for the files of `own` when it is used with `others`.
/// `stated` are the releases that the user gave, if any.
ModuleContext context_in(const Repository& own, const std::vector<const Repository*>& others,
                         api::Releases stated);

/// A notice for the user if `repository` cannot be fully checked for the `stated` releases. It is
/// usually empty. Throws Error if none of those releases can use the repository.
std::string notice_on(const Repository& repository, api::Releases stated);

}  // namespace spacklint
