#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "upstream/cmake/project.h"

namespace spacklint::upstream::cmake {

/// CMake's own variables, and those by which any module is told where a package is.
bool is_standard_variable(std::string_view name);

/// The names that a project's CMake files and templates use, under any condition.
class Vocabulary {
 public:
  explicit Vocabulary(Project& project);

  /// Whether the project or a package that it looks for may read the variable.
  bool may_read(std::string_view name) const;
  /// It runs CMake code that is not in the tree, and that may read anything.
  bool has_foreign_code() const { return has_foreign_code_; }

 private:
  void add_words(std::string_view text);
  void add_command(Project& project, const std::string& path, const Command& command);

  std::set<std::string_view> words_;
  std::set<std::string, std::less<>> upper_words_;
  /// Names that are put together, with a `*` for each variable.
  std::set<std::string> patterns_;
  /// In upper case.
  std::set<std::string, std::less<>> packages_;
  std::set<std::string> projects_;

  bool has_foreign_code_ = false;
};

}  // namespace spacklint::upstream::cmake
