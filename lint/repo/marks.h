#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace spacklint {

/// Flags from a quick search of a file's text. A file without the mark cannot affect a question
/// about the whole repository, such as who provides a virtual. Marks only choose which files to
/// evaluate, so it is safe to set too many.
enum Mark : std::uint8_t {
  /// The file has the word `provides`, other than in a sentence of prose.
  kMayProvide = 1,
  /// The file has the word `module` before a dot or a comma, so it may set globals for dependents.
  kMayInject = 2,
  /// The file imports a repository's module other than Spack's standard build systems, or has a
  /// relative import with two dots.
  kImportsFromAfar = 4,
  /// The file has a relative import with one leading dot.
  kImportsNeighbour = 8,
  /// The file sets `libraries` or `executables`, or has a `pypi`, `cran` or `bioc` from which the
  /// class's name does not plainly follow.
  kMayHaveAlias = 16,
};

std::uint8_t marks_of(std::string_view text);

/// The names that a search of the text finds in `provides(...)` calls. This is for a recipe that
/// the evaluator could not work out, so that its virtuals are not reported as unknown.
std::vector<std::string_view> seemingly_provided(std::string_view text);

}  // namespace spacklint
