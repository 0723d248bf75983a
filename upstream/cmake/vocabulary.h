#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "upstream/cmake/project.h"

namespace spacklint::upstream::cmake {

/// Whether this is one of CMake's own variables, or one that tells a find module where a package
/// is, such as `ZLIB_ROOT`.
bool is_standard_variable(std::string_view name);

/// The names that a project's CMake files and templates use, under any condition.
class Vocabulary {
 public:
  explicit Vocabulary(Project& project);

  /// Whether the project or a package that it looks for may read the variable.
  bool may_read(std::string_view name) const;
  /// Whether the project runs CMake code that is not in its sources, and which may read any
  /// variable.
  bool has_foreign_code() const { return has_foreign_code_; }

 private:
  void add_words(std::string_view text);
  void add_command(Project& project, const std::string& path, const Command& command);

  std::set<std::string_view> words_;
  std::set<std::string, std::less<>> upper_words_;
  /// The names that the project builds from variables, with a `*` in place of each variable.
  std::set<std::string> patterns_;
  /// The packages that the project looks for with `find_package`, in upper case.
  std::set<std::string, std::less<>> packages_;
  std::set<std::string> projects_;

  bool has_foreign_code_ = false;
};

}  // namespace spacklint::upstream::cmake
