#pragma once

#include <span>

#include "fetchcheck/urls/url_check.h"

/// URLs that work, but have a better address.
namespace spacklint::fetch {

/// `url`, which starts with `http:`, as an https URL.
std::string with_https(std::string_view url);

/// Whether the recipe spells the link from its scheme on, and not through a shorthand like `pypi`.
bool is_written_out(const Link& link);

/// A link's better address.
struct Relocation {
  const CheckedSource* checked = nullptr;
  std::string target;
  bool only_https = false;
  /// The new address is known to give what the old one does.
  bool same_content = false;
};

/// A text of a recipe, some of whose links have a better address.
struct Move {
  /// The first link that has moved, or else the first that also works as https.
  Relocation shown;
  /// How many of the links have a better address, and how many are fine as they are.
  std::size_t relocated = 0;
  std::size_t staying = 0;
  /// The one edit of the text that serves all of its links, if there is one.
  std::optional<Fix> fix;
};

std::vector<Move> find_moves(std::span<const CheckedSource> checked);

}  // namespace spacklint::fetch
