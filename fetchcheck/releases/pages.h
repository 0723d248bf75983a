#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fetchcheck/net/transfer.h"

/// Reads the pages on which releases are listed.
namespace spacklint::fetch {

/// A file, a folder, a tag or a package that a page lists.
struct Listed {
  std::string name;
  /// The entry's absolute URL, without a fragment; empty for a tag.
  std::string url{};
  /// A file's sha256 if the page gives it, a tag's commit, or the version of a package on CRAN.
  std::string id{};
};

/// The links of an HTML page, or the names in an FTP listing. A file that is yanked, as PEP 592 has
/// it, is left out.
std::vector<Listed> read_links(std::string_view body, const Response& response);
/// The files of a project in a Python index, which answers as PEP 503 or as PEP 691 says.
std::vector<Listed> read_python_index(std::string_view body, const Response& response);
/// The packages in CRAN's `PACKAGES`.
std::vector<Listed> read_cran_index(std::string_view body);

}  // namespace spacklint::fetch
