#pragma once

#include <string>
#include <string_view>

#include "lint/source/file_tree.h"
#include "lint/yaml/document.h"

namespace spacklint::config {

/// One YAML file that may be Spack's.
class ConfigFile {
 public:
  /// Reads and parses the file at `path`, which must resolve inside the folder `boundary`.
  /// `section_name` is the configuration section that Spack reads the file as.
  ConfigFile(const FileTree& files, const std::string& path, const std::string& boundary,
             std::string_view section_name);

  /// The error message if the file could not be read, in which case its text is empty.
  std::string read_error;
  const SourceFile source;
  const yaml::Document document;
  /// What Spack reads the file as: a section's name, `kEnvironment`, `kAnySection`,
  /// `kRepositorySection` or `kIndexSection`.
  const std::string section;

  /// The YAML map whose keys are the configuration sections: the root, or in an environment the map
  /// under `spack:`.
  const yaml::Node& sections() const;

  /// How sure it is that the file is meant for Spack.
  enum class Likeness : std::uint8_t {
    Foreign,
    /// The file is meant for Spack, but has placeholders that must be filled in before it can be
    /// parsed.
    Template,
    /// The file may be Spack's. It counts as such if another file in its folder certainly is.
    Possible,
    Sure,
  };
  Likeness likeness() const;
  /// Whether nothing in a file of the likeness `Possible` speaks against its being Spack's. Such a
  /// file is checked if the user names it. Being named is not enough by itself, since a commit hook
  /// names every `config.yaml`.
  bool suits_spack() const;
};

constexpr std::string_view kRepositorySection = "repo";
constexpr std::string_view kIndexSection = "repo_index";

constexpr bool describes_repositories(std::string_view section) {
  return section == kRepositorySection || section == kIndexSection;
}

/// The section that Spack reads a file of this name as. It is empty if Spack would read the file
/// only through an `include`.
std::string_view section_by_name(std::string_view path);

/// The section of a file that the user named, which is never empty. If the file's name does not
/// tell, it is `kEnvironment` for a file with a `spack:` key, as for `spack env create NAME FILE`,
/// and otherwise `kAnySection`.
std::string_view section_of_named(const FileTree& files, const std::string& path,
                                  const std::string& boundary);

}  // namespace spacklint::config
