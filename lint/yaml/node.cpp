#include "lint/yaml/node.h"

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::yaml {

const Node::Entry* Node::entry(std::string_view key) const {
  const auto found = std::ranges::lower_bound(sorted_entries, key, {}, &Entry::name);
  return found != sorted_entries.end() && found->name() == key ? &*found : nullptr;
}

const Node& Node::operator[](std::string_view key) const {
  static const Node kAbsent;
  const Entry* found = entry(key);
  return found != nullptr ? *found->value : kAbsent;
}

std::vector<const Node*> Node::as_list() const {
  if (kind == Kind::List || kind == Kind::Absent) return items;
  return {this};
}

Node::Kind kind_of_plain(std::string_view text) {
  using Kind = Node::Kind;
  if (is_one_of(text, {"", "~", "null", "Null", "NULL"})) return Kind::Null;
  if (is_one_of(text, {"true", "True", "TRUE", "false", "False", "FALSE"})) return Kind::Boolean;
  if (!is_digit(text[0]) && !contains("+-.", text.substr(0, 1))) return Kind::String;
  static const std::pair<Regex, Kind> kForms[] = {
      {Regex(R"([-+]?(?:[\d_]+|0b[01_]+|0o[0-7_]+|0x[\da-fA-F_]+))"), Kind::Integer},
      {Regex(R"([-+]?(?:(?:\d[\d_]*\.?|\.[\d_])[\d_]*(?:[eE][-+]?\d+)?|\.(?i:inf|nan)))"),
       Kind::Float},
      {Regex(R"(\d{4}-\d\d-\d\d(?:[Tt ]+\d\d?:\d\d:\d\d.*)?)"), Kind::Date}};
  for (const auto& [form, kind] : kForms) {
    if (form.search(text, 0, Regex::Anchor::Both)) return kind;
  }
  return Kind::String;
}

}  // namespace spacklint::yaml
