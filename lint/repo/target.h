#pragma once

#include <string>
#include <vector>

#include "lint/recipe/module.h"
#include "lint/repo/repository.h"

namespace spacklint {

/// Whether the repository shows that it is used with Spack 1.x, in which compilers are packages.
bool is_for_spack_1(const Repository& repository);

/// What holds for every file of `own` when it is used with `others`: above all, the target Spack.
/// `stated` are the releases that the user gave, if any.
ModuleContext context_in(const Repository& own, const std::vector<const Repository*>& others,
                         api::Releases stated);

/// What the user should know about checking `repository` for the `stated` releases; mostly nothing.
/// Throws Error if none of them can use it.
std::string notice_on(const Repository& repository, api::Releases stated);

}  // namespace spacklint
