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
  const std::uint32_t hash = short_hash_of(value);
  return open || std::ranges::any_of(values, [&](const VariantValue& listed) {
           return listed.hash == hash && same_text(listed.text->value, value);
         });
}

}  // namespace spacklint
