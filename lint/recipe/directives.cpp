#include "lint/recipe/directives.h"

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint {

std::string When::to_string() const {
  std::string joined;
  for (const SpecText& part : parts)
    joined.append(joined.empty() ? "" : " ").append(trim(part.text->value));
  return joined;
}

Place site_of(const SpecText& spec, const Directive& directive) {
  const Place origin = spec.text->origin;
  return spec.heads_a_block && origin.file == directive.site.file ? origin : directive.site;
}

const Text* SourceDirective::text(std::string_view name) const {
  const Argument* given = argument(name);
  return given != nullptr ? given->text : nullptr;
}

bool SourceDirective::is_set(std::string_view name) const {
  const Argument* given = argument(name);
  return given != nullptr && given->truth.value_or(false);
}

SmallVector<const Argument*, 2> SourceDirective::checksums() const {
  SmallVector<const Argument*, 2> found;
  const auto add = [&](std::string_view name) {
    if (const Argument* given = argument(name)) found.push_back(given);
  };
  add("sha256");
  if (found.size() == arguments.size()) return found;
  for (const char* name : {"md5", "sha1", "sha224", "sha384", "sha512", "checksum"}) add(name);
  return found;
}

bool VariantDirective::allows(std::string_view value) const {
  return open || std::ranges::any_of(values, [&](const VariantValue& listed) {
           return listed.text->value == value;
         });
}

std::vector<std::string_view> VariantDirective::default_values() const {
  if (default_value == nullptr) return {};
  const std::string_view text = default_value->value;
  if (kind == Kind::Boolean)
    return {is_one_of(canonical_value(text), {"True", "1"}) ? "True" : "False"};
  std::vector<std::string_view> all = {text};
  if (kind == Kind::Multi) all = split(text, ',');
  for (std::string_view& value : all) value = canonical_value(trim(value));
  return all;
}

std::vector<std::string_view> VariantDirective::listed_values() const {
  if (kind == Kind::Boolean) return {"True", "False"};
  std::vector<std::string_view> all = default_values();
  for (const VariantValue& value : values) all.push_back(canonical_value(value.text->value));
  return all;
}

bool VariantDirective::may_take(std::string_view value) const {
  value = canonical_value(value);
  const auto is_it = [&](const VariantValue& listed) {
    return canonical_value(listed.text->value) == value;
  };
  return is_open() || std::ranges::any_of(values, is_it) || contains(default_values(), value);
}

}  // namespace spacklint
