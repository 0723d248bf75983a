#pragma once

#include "upstream/metadata/need.h"

namespace spacklint::upstream {

/// What the files of a Python project say. Of those that state one thing, the first read counts.
class PythonProject {
 public:
  PythonProject(const Files& files, std::string_view folder) : files_(files), folder_(folder) {}

  Metadata metadata;

  void read_pyproject();
  void read_setup_cfg();
  void read_setup_py();
  void read_pkg_info();
  /// Whether the requirements are computed, so that some of them may be missing from `metadata`.
  bool lacks_requirements() const { return computes_requirements_ && !has_requirements_; }

 private:
  /// Makes it the file that lines are in. Null if its text is not known.
  const std::string* open(std::string_view name);
  Line line_at(std::size_t offset) const { return {path_, offset}; }
  /// `part` has to lie in the open file's text.
  Line line_of(std::string_view part) const { return line_at(part.data() - text_->data()); }
  void add_requirement(std::string_view text, const Line& line, std::string_view extra = "",
                       bool is_for_build = false);
  void add_python(std::string_view range, const Line& line);
  void add_license(std::string_view text, const Line& line);

  const Files& files_;
  std::string folder_;
  std::string path_;
  const std::string* text_ = nullptr;
  bool has_requirements_ = false;
  /// A file says that the build works the requirements out.
  bool computes_requirements_ = false;
  bool has_python_ = false;
  /// The backend is not setuptools, so its files say nothing.
  bool has_other_backend_ = false;
};

}  // namespace spacklint::upstream
