#pragma once

#include <string_view>
#include <vector>

#include "lint/source/text.h"

namespace spacklint::yaml {

/// A value of a YAML file, as Spack reads it. An alias is the very node that it names.
struct Node {
  enum class Kind : std::uint8_t { Absent, Null, Boolean, Integer, Float, Date, String, List, Map };

  struct Entry {
    const Node* key = nullptr;
    const Node* value = nullptr;

    std::string_view name() const { return key->text.value; }
  };

  Kind kind = Kind::Absent;
  /// A scalar with its quotes, or the first line of a list or map.
  Place place{};
  /// Of a scalar of any kind.
  Text text{};
  bool is_plain = false;
  /// It ended in a further colon, which is not in `text`. Such a key shuts out lower scopes.
  bool overrides = false;
  std::vector<const Node*> items{};
  /// With those that `<<` merges in, and of two equal keys the later.
  std::vector<Entry> entries{};
  /// The same, sorted by name.
  std::vector<Entry> sorted_entries{};

  explicit operator bool() const { return kind != Kind::Absent; }
  bool is_string() const { return kind == Kind::String; }
  bool is_number() const { return kind == Kind::Integer || kind == Kind::Float; }
  bool is_boolean(bool wanted) const {
    return kind == Kind::Boolean && (text.value[0] == 't' || text.value[0] == 'T') == wanted;
  }

  /// Null if this is no map with that key.
  const Entry* entry(std::string_view key) const;
  /// An absent node if there is none, so that look-ups can be chained.
  const Node& operator[](std::string_view key) const;
  /// A list's items, or any other node that is not absent by itself.
  std::vector<const Node*> as_list() const;
};

/// What a plain scalar is in YAML 1.2.
Node::Kind kind_of_plain(std::string_view text);

}  // namespace spacklint::yaml
