#pragma once

#include <set>

#include "installed/binary.h"
#include "lint/report/finding.h"
#include "upstream/metadata/need.h"

namespace spacklint::installed {

/// A path that was good only while the package was built.
struct BuildPath {
  enum class Target : std::uint8_t { Stage, CompilerWrapper };
  enum class Holder : std::uint8_t { Rpath, Script, BuildFile, Link };

  Target target;
  Holder holder;
  std::string path;
  Location location;
};

/// A Python distribution, by the metadata that was installed with it.
struct Distribution {
  std::string name;
  std::vector<std::pair<upstream::Need, Location>> needs;
};

/// What lies in a prefix, apart from `.spack`. Each list is sorted by path.
struct Contents {
  /// The names of the files and links, without their folders.
  std::vector<std::string> names;
  /// Those that this machine can load.
  std::vector<Binary> binaries;
  std::vector<BuildPath> build_paths;
  /// Each with its target.
  std::vector<std::pair<std::string, std::string>> broken_links;
  std::vector<Distribution> distributions;

  /// A file or a folder that was not judged.
  struct Unread {
    std::string path;
    /// A clause that follows "because".
    std::string reason;
    /// It should have been read, and the system refused.
    bool is_failure = false;
  };
  std::vector<Unread> unread;
};

/// Follows no link. Throws Error if the prefix is past a limit.
Contents read_contents(const std::string& prefix);

/// One entry of the account for each reason why files were not judged. `label` names the package.
std::vector<Finding> notes_on_unread(const Contents& contents, const std::string& prefix,
                                     const std::string& package, std::string_view label);

}  // namespace spacklint::installed
