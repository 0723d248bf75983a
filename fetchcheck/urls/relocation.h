#pragma once

#include <span>

#include "fetchcheck/urls/url_check.h"

/// URLs that work, but have a better address.
namespace spacklint::fetch {

/// Turns a URL that starts with `http:` into the same URL with `https:`.
std::string with_https(std::string_view url);

/// Whether the recipe spells the link from its scheme on, and not through a shorthand like `pypi`.
bool is_written_out(const Link& link);

/// A better URL for a link: the target of a permanent redirect, or the link's https form.
struct Relocation {
  const CheckedSource* checked = nullptr;
  std::string target;
  bool only_https = false;
  /// True if the new URL is known to give the same content as the old one.
  bool same_content = false;
};

/// A URL string in a recipe, from which some links are made that have a better address.
struct Move {
  /// The link to report: the first that has moved, or else the first that also works as https.
  Relocation shown;
  /// How many of the links have a better address.
  std::size_t relocated = 0;
  /// How many of the links are fine as they are.
  std::size_t staying = 0;
  /// A single edit of the string that gives all of its links their better address, if there is one.
  std::optional<Fix> fix;
};

std::vector<Move> find_moves(std::span<const CheckedSource> checked);

}  // namespace spacklint::fetch
