#pragma once

#include "fetchcheck/sources/source.h"
#include "lint/report/finding.h"

namespace spacklint::fetch {

/// Whether `digest` is a valid digest of another algorithm than sha256, such as md5.
bool is_old(std::string_view digest);
/// Whether the argument is named after another hash algorithm than sha256, as `md5=` is.
bool has_old_keyword(const Argument& argument);
/// Whether the digest stands in the call itself, and not in a table or `default_args`.
bool is_spelt_out(const Argument& argument, const Place& call);

/// How to put a sha256 in the place of one source's checksum.
struct DigestEdit {
  /// Why the checksum cannot be replaced; empty if it can.
  std::string obstacle;
  /// The characters of the old digest, which the sha256 replaces.
  Place digest;
  /// The place of the algorithm's name in the keyword, such as `md5`. The rows of a table of
  /// digests may share one keyword.
  Place keyword;
  /// True if the keyword is also used for a digest that is not migrated. It then becomes
  /// `checksum`, which accepts any algorithm.
  bool is_mixed = false;
  /// The variable that holds the digest, if it has to get another name.
  std::string_view renamed_variable;
  /// Further edits, which add keywords, rename variables and remove other checksums.
  std::vector<Edit> others;
  /// The places of the edited text that other sources may use too. Sources that share any such
  /// place must be migrated together.
  std::vector<PlaceKey> ties;

  /// Works out the edit for any source that has a checksum argument, even one whose value is
  /// unknown.
  static DigestEdit of(const Source& source);
  Fix fix(const std::string& sha256) const;
};

}  // namespace spacklint::fetch
