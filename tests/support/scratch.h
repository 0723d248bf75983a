#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spacklint::test {

/// What a program did.
struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A temporary folder, removed with this object. Paths are relative to it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(std::string_view relative = "") const;
  /// Writes a file, and creates the folders above it.
  void write(std::string_view relative, std::string_view text) const;
  std::string read(std::string_view relative) const;

  /// Runs a program here, with a cache folder of its own and nothing on standard input.
  Outcome run(const std::vector<std::string>& command) const;
  /// Runs the built spacklint.
  Outcome spacklint(std::vector<std::string> arguments) const;

 private:
  std::string home_;
};

}  // namespace spacklint::test
