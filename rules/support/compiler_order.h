#pragma once

#include <vector>

#include "rules/support/spec_mentions.h"

namespace spacklint {

/// The constraints that follow a `%compiler` in a spec. Spack 0.x applied them to the package, and
/// 1.x applies them to the compiler. The spans are offsets into the spec's text.
struct AfterCompiler {
  /// From the `%` to the end of the compiler's version.
  Span compiler;
  Span rest;
  /// The node as Spack 0.x read it.
  const Spec* node = nullptr;
  /// The node's compiler as Spack 0.x read it.
  const Spec* compiler_node = nullptr;
};

/// Returns an entry for each node of the spec that has exactly one `%compiler` with more
/// constraints after it.
std::vector<AfterCompiler> find_after_compilers(const Mention& mention);

/// Whether the constraints after the compiler seem meant for the package, as Spack 0.x read them.
/// This is true only in a recipe of package API 1 that is checked for Spack 1.x.
bool has_old_order(const LinkSubject& subject, const Mention& mention, const AfterCompiler& after);

/// Gives the finding a fix that moves the `%compiler` behind the constraints that follow it. There
/// is no fix unless the spec is written literally where it is used.
void offer_new_order(const LinkSubject& subject, Finding& finding, Applicability applicability,
                     const Mention& mention, const AfterCompiler& after);

}  // namespace spacklint
