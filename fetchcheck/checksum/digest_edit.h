#pragma once

#include "fetchcheck/sources/source.h"
#include "lint/report/finding.h"

namespace spacklint::fetch {

/// Whether `digest` is valid, and no sha256.
bool is_old(std::string_view digest);
/// Whether the argument's name promises such a digest.
bool has_old_keyword(const Argument& argument);
/// Whether the digest stands in the call itself, and not in a table or `default_args`.
bool is_spelt_out(const Argument& argument, const Place& call);

/// How to put a sha256 in the place of one source's checksum.
struct DigestEdit {
  /// Why it cannot be done; empty if it can.
  std::string obstacle;
  /// The characters that become the sha256.
  Place digest;
  /// The name of the algorithm in a keyword, which a table may share among its rows.
  Place keyword;
  /// The keyword also serves a digest that stays, and so becomes `checksum`, which takes any.
  bool is_mixed = false;
  /// The variable that holds the digest, if it has to get another name.
  std::string_view renamed_variable;
  /// Keywords to add, variables to rename, and other checksums to remove.
  std::vector<Edit> others;
  /// Text that other sources may be made from too. Those that share any change together.
  std::vector<PlaceKey> ties;

  /// For any source with a checksum, even an unknown one.
  static DigestEdit of(const Source& source);
  Fix fix(const std::string& sha256) const;
};

}  // namespace spacklint::fetch
