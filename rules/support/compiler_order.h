#pragma once

#include <vector>

#include "rules/support/spec_mentions.h"

namespace spacklint {

/// What follows a `%compiler` in a spec. Spack 0.x took it for the package, and 1.x takes it for
/// the compiler. Spans count in the spec's text.
struct AfterCompiler {
  /// From the `%` to the end of the compiler's version.
  Span compiler;
  Span rest;
  /// The node as Spack 0.x read it, and its compiler.
  const Spec* node = nullptr;
  const Spec* compiler_node = nullptr;
};

/// One for each node of the spec in which something follows its only compiler.
std::vector<AfterCompiler> find_after_compilers(const Mention& mention);

/// Whether the recipe is of API 1 and read by Spack 1.x, and the text seems meant for the package.
bool has_old_order(const LinkSubject& subject, const Mention& mention, const AfterCompiler& after);

/// Gives the finding a fix that puts the compiler last, if the text is written out at its site.
void offer_new_order(const LinkSubject& subject, Finding& finding, Applicability applicability,
                     const Mention& mention, const AfterCompiler& after);

}  // namespace spacklint
