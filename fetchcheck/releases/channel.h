#pragma once

#include <string>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint::fetch {

/// The package indexes to ask for releases. Only the user chooses these, never a checkout.
struct IndexOptions {
  /// The URL that replaces PyPI. If it is empty, PyPI is asked.
  std::string python_index;
  /// The URL that replaces CRAN. If it is empty, CRAN is asked.
  std::string cran;
};

/// One place where a project's releases are listed.
struct Channel {
  enum class Kind : std::uint8_t { PythonIndex, Cran, Tags, Listing };
  Kind kind;
  std::string url;
  /// The name of the `sample` version's file or tag, or that of the package on CRAN. It is empty
  /// for a version that names only a commit.
  std::string name;
  const VersionDirective* sample;
  /// How many levels of links below a listing are followed.
  unsigned depth = 0;
  /// True if the user chose the URL, which may then be a private address.
  bool is_trusted = false;
};

/// The places to ask for a recipe's releases, the best first.
std::vector<Channel> channels_of(const Recipe& recipe, const IndexOptions& indexes);

/// The name of the file that a URL leads to.
std::string_view file_name_in(std::string_view url);
/// A name as PEP 503 normalises it.
std::string normal_project_name(std::string_view name);

}  // namespace spacklint::fetch
