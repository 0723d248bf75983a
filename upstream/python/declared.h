#pragma once

#include <functional>

#include "upstream/python/project.h"
#include "upstream/python/requirement.h"

/// What each file of a Python project declares. project.cpp decides which of them wins.
namespace spacklint::upstream {

/// What one file says of one field, such as the requirements.
struct Listing {
  /// A function that gives the source line of a substring of the text that is being read.
  using Locate = std::function<Line(std::string_view)>;

  std::vector<Need> needs;
  /// Whether the file sets this field, and so overrules the files of lower priority.
  Truth is_stated = Truth::No;
  /// Whether `needs` is complete, so that the field has no other entries.
  bool is_whole = true;

  /// Adds the requirement on each line of `text`, skipping comments. `extra` names the extra that
  /// they belong to, and may end in a colon and a marker, as setuptools allows.
  void add_lines(std::string_view text, const Locate& locate, std::uint8_t types,
                 std::string_view extra = "");
  void add_python(std::string_view range, Line line);
  /// Marks the needs from index `first` on as uncertain.
  void doubt(std::size_t first = 0);
  /// Records that the file may set this field to something unknown.
  void blur();
  void append(Listing more);
  /// Adds what a file of lower priority says, unless this file certainly sets the field. If this
  /// file only may set it, the added needs are uncertain.
  void fall_back_on(Listing later);
};

struct Declared {
  Listing requirements;
  Listing extras;
  Listing python;
  /// What the build and the tests need. Every file adds to this field, and none overrules another.
  Listing others;
  std::set<InnerProject> inner;
  /// Whether `setup.py` may have unknown needs on a host other than the first of `kHosts`.
  bool has_gaps_elsewhere = false;
  std::string license;
  Line license_line;

  void add_license(std::string_view text, Line line);
  /// Records that the file could not be read, so that it may set any field.
  void blur();
  void fall_back_on(Declared later);
};

/// A file of the project whose text is known.
struct ProjectFile {
  std::string path;
  const std::string* bytes;

  /// The file's text without a byte order mark.
  std::string_view text() const;
  /// The line at which `part` starts. `part` must be a view into this file's text.
  Line operator()(std::string_view part) const {
    return {path, static_cast<std::size_t>(part.data() - bytes->data())};
  }
};

/// The folder of a Python project. Whatever cannot be read there is noted in `account.unread`.
struct ProjectFolder {
  const Files& files;
  std::string path;
  Metadata& account;
  /// The recipe may give options to `setup.py`.
  bool has_options = false;

  bool has(std::string_view name) const { return files.has(path_within(path, name)); }
  std::optional<ProjectFile> open(std::string_view name) const;
  /// Adds the requirements in the file `name` to `listing`, and those of the files that it
  /// includes with `-r`.
  void add_file(Listing& listing, std::string_view name, std::string_view extra = "") const;
};

struct Pyproject {
  Declared declared;
  /// Whether the build backend is setuptools or is built on it, so that `setup.py` and `setup.cfg`
  /// count.
  bool uses_setuptools = true;
  bool uses_pbr = false;
};
Pyproject read_pyproject(const ProjectFolder& folder);

struct SetupScript {
  Declared declared;
  bool uses_pbr = false;
};
SetupScript read_setup_script(const ProjectFolder& folder);

Declared read_setup_cfg(const ProjectFolder& folder, bool uses_pbr);

/// Adds the compilers that an extension module needs for `source`, a path in the project's folder.
/// `language` is what the module states, and is nothing if that is not known.
void add_compiler(Listing& listing, const ProjectFolder& folder, std::string_view source,
                  std::optional<std::string_view> language, const Line& line);

}  // namespace spacklint::upstream
