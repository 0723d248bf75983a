#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace spacklint {

/// Tokens whose absence proves that a file adds nothing to a question about a whole repository,
/// such as who provides a virtual. A mark only chooses the files to evaluate, and so may be set in
/// too many.
enum Mark : std::uint8_t {
  /// The word `provides`, other than in a sentence.
  kMayProvide = 1,
  /// The word `module` before a dot or a comma.
  kMayInject = 2,
  /// An import from a repository that is not of Spack's standard build systems, or one with two
  /// dots.
  kImportsFromAfar = 4,
  /// An import with one leading dot.
  kImportsNeighbour = 8,
  /// The attribute `libraries` or `executables`, or a `pypi`, `cran` or `bioc` that does not
  /// plainly
  /// lead to the name of the class.
  kMayHaveAlias = 16,
};

std::uint8_t marks_of(std::string_view text);

/// The names that seem to stand in a `provides(...)`. This is for a recipe that the evaluator could
/// not work out, which is taken at its word so that its virtuals are not reported as unknown.
std::vector<std::string_view> seemingly_provided(std::string_view text);

}  // namespace spacklint
