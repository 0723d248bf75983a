#pragma once

#include <string>
#include <vector>

#include "tests/support/scratch.h"

namespace spacklint::test {

/// A temporary git work tree on the branch `main`, with no commit yet.
class GitScratch : public Scratch {
 public:
  GitScratch();

  /// Runs git without the user's settings, and fails the test if it fails. Gives its output.
  std::string git(std::vector<std::string> arguments) const;
  /// Commits everything.
  void commit() const;
};

}  // namespace spacklint::test
