#pragma once

#include <string>
#include <string_view>

#include "lint/source/file_tree.h"
#include "lint/yaml/document.h"

namespace spacklint::config {

/// One YAML file that may be Spack's.
class ConfigFile {
 public:
  /// It must resolve inside `boundary`. `section_name` is what Spack reads it as.
  ConfigFile(const FileTree& files, const std::string& path, const std::string& boundary,
             std::string_view section_name);

  /// Why the text is empty, if the file could not be read.
  std::string read_error;
  const SourceFile source;
  const yaml::Document document;
  /// A section's name, `kEnvironment`, `kAnySection`, or that of a repository's own files.
  const std::string section;

  /// The map that has the sections as its keys.
  const yaml::Node& sections() const;

  /// How sure it is that the file is meant for Spack.
  enum class Likeness : std::uint8_t {
    Foreign,
    /// It is meant for Spack, but has to be filled in before it can be parsed.
    Template,
    /// Only if it lies beside one that surely is.
    Possible,
    Sure,
  };
  Likeness likeness() const;
  /// Whether a file that is only `Possible` has nothing that speaks against its being Spack's. That
  /// is
  /// enough if the user names it. The name alone is not, since a hook names every `config.yaml`.
  bool suits_spack() const;
};

constexpr std::string_view kRepositorySection = "repo";
constexpr std::string_view kIndexSection = "repo_index";

constexpr bool describes_repositories(std::string_view section) {
  return section == kRepositorySection || section == kIndexSection;
}

/// What Spack reads a file of this name as; empty if only an `include` makes it read it.
std::string_view section_by_name(std::string_view path);

/// The same for a file that the user named, which is an environment if its content says so, as for
/// `spack env create NAME FILE`. It is never empty.
std::string_view section_of_named(const FileTree& files, const std::string& path,
                                  const std::string& boundary);

}  // namespace spacklint::config
