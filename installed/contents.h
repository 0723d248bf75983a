#pragma once

#include <set>

#include "installed/binary.h"
#include "lint/report/finding.h"
#include "upstream/metadata/need.h"

namespace spacklint::installed {

/// A path in an installed file that was valid only while the package was being built.
struct BuildPath {
  enum class Target : std::uint8_t { Stage, CompilerWrapper };
  enum class Holder : std::uint8_t { Rpath, Script, BuildFile, Link };

  Target target;
  Holder holder;
  std::string path;
  Location location;
};

/// A Python distribution, as its installed metadata describes it.
struct Distribution {
  std::string name;
  std::vector<std::pair<upstream::Need, Location>> needs;
};

/// What lies in a prefix, apart from `.spack`. Each list is sorted by path.
struct Contents {
  /// The names of the files and links, without their folders.
  std::vector<std::string> names;
  /// The programs and shared libraries that this machine can load.
  std::vector<Binary> binaries;
  std::vector<BuildPath> build_paths;
  /// The symbolic links that lead nowhere, as pairs of the link's path and its target.
  std::vector<std::pair<std::string, std::string>> broken_links;
  std::vector<Distribution> distributions;

  /// A file or a folder that was not checked.
  struct Unread {
    std::string path;
    /// Why the file was not checked, as a clause that can follow "because".
    std::string reason;
    /// Whether the operating system refused to read the file, which counts as a failure to check.
    bool is_failure = false;
  };
  std::vector<Unread> unread;
};

/// Scans the files of a prefix without following symbolic links. Throws Error if the prefix has too
/// many files, or its folders are nested too deeply.
Contents read_contents(const std::string& prefix);

/// Returns one "not checked" finding for each distinct reason in `contents.unread`. `label` names
/// the package in the messages.
std::vector<Finding> notes_on_unread(const Contents& contents, const std::string& prefix,
                                     const std::string& package, std::string_view label);

}  // namespace spacklint::installed
