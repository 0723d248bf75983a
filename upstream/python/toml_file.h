#pragma once

#include "lint/source/toml.h"
#include "upstream/python/declared.h"

namespace spacklint::upstream {

using TomlView = toml::node_view<const toml::node>;

/// A parsed `pyproject.toml`.
struct TomlFile {
  const ProjectFile& file;
  const std::vector<std::string_view> lines;
  const toml::table root;

  Line line_of(const toml::node& node) const {
    return file(lines[std::clamp<std::size_t>(node.source().begin.line, 1, lines.size()) - 1]);
  }
};

/// The elements of an array. Any other value gives a list of just itself, and a missing value an
/// empty list.
inline std::vector<const toml::node*> each_of(TomlView value) {
  if (!value.is_array())
    return value ? std::vector{value.node()} : std::vector<const toml::node*>();
  std::vector<const toml::node*> all;
  for (const toml::node& element : *value.as_array()) all.push_back(&element);
  return all;
}

/// The entries of a table; none for any other value.
inline const toml::table& entries_of(TomlView value) {
  static const toml::table kNone;
  return value.is_table() ? *value.as_table() : kNone;
}

inline std::string_view string_of(TomlView value) { return value.value_or(std::string_view()); }

/// Reads `[tool.poetry]`.
Declared read_poetry(const TomlFile& toml);

}  // namespace spacklint::upstream
