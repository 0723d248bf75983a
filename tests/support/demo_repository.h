#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "lint/repo/workspace.h"

namespace spacklint::test {

/// A stand-in for the builtin repository, in memory: zlib, python, mpich, openmpi, tools and
/// compilers.
class DemoRepository {
 public:
  DemoRepository();

  /// Writes a recipe with `body` in its class, and `top` above the class.
  void add(std::string_view package, std::string_view body,
           std::string_view bases = "AutotoolsPackage", std::string_view top = "");
  /// Writes the recipe of the package demo. Its class has a URL, the versions 2.0 and 1.0, and then
  /// `body`.
  void add_demo(std::string_view body, std::string_view bases = "AutotoolsPackage",
                std::string_view top = "");
  /// Writes a file, whose `path` is relative to the folder of packages.
  void write(std::string_view path, std::string text);

  static std::string path_of(std::string_view package);
  const MemoryTree& files() const { return files_; }

  /// The workspace of the repository. After a write it is built anew, so that it sees the change.
  Workspace& workspace();
  RecipeRef target(std::string_view package = "demo");
  const Recipe& recipe(std::string_view package = "demo") {
    return workspace().load(target(package));
  }

 private:
  MemoryTree files_;
  std::unique_ptr<Workspace> workspace_;
};

/// A `version()` line with a sha256 of its own.
std::string version_line(std::string_view version);

}  // namespace spacklint::test
