#pragma once

#include <string_view>
#include <vector>

#include "lint/source/text.h"

namespace spacklint::yaml {

/// A value of a YAML file, as Spack reads it. An alias has no node of its own, and shares the node
/// of its anchor.
struct Node {
  enum class Kind : std::uint8_t { Absent, Null, Boolean, Integer, Float, Date, String, List, Map };

  struct Entry {
    const Node* key = nullptr;
    const Node* value = nullptr;

    std::string_view name() const { return key->text.value; }
  };

  Kind kind = Kind::Absent;
  /// Where the node is written: a scalar with its quotes, or the first line of a list or map.
  Place place{};
  /// The text of a scalar, even if that is a number, a boolean or another kind than a string.
  Text text{};
  bool is_plain = false;
  /// Whether the scalar ended in an extra colon, as the key in `packages::` does. That colon is not
  /// in `text`. Such a key overrides the configuration scopes of lower precedence.
  bool overrides = false;
  std::vector<const Node*> items{};
  /// A map's entries, including those that `<<` merges in. Of two equal keys, the later one is
  /// kept.
  std::vector<Entry> entries{};
  /// A copy of `entries`, sorted by name.
  std::vector<Entry> sorted_entries{};

  explicit operator bool() const { return kind != Kind::Absent; }
  bool is_string() const { return kind == Kind::String; }
  bool is_number() const { return kind == Kind::Integer || kind == Kind::Float; }
  bool is_boolean(bool wanted) const {
    return kind == Kind::Boolean && (text.value[0] == 't' || text.value[0] == 'T') == wanted;
  }

  /// The entry for `key`, or null if this node is not a map or lacks that key.
  const Entry* entry(std::string_view key) const;
  /// The value for `key`. A missing key gives a node of kind `Absent`, so that look-ups can be
  /// chained.
  const Node& operator[](std::string_view key) const;
  /// The items of a list. Any other node gives a list of just itself, and an absent node gives
  /// none.
  std::vector<const Node*> as_list() const;
};

/// The type that YAML 1.2 gives to an unquoted scalar with this text.
Node::Kind kind_of_plain(std::string_view text);

}  // namespace spacklint::yaml
