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

const Argument* SourceDirective::argument(std::string_view name) const {
  const auto found = std::find_if(arguments.begin(), arguments.end(),
                                  [&](const Argument& given) { return given.name == name; });
  return found == arguments.end() ? nullptr : &*found;
}

const Text* SourceDirective::text(std::string_view name) const {
  const Argument* given = argument(name);
  return given != nullptr ? given->text : nullptr;
}

bool SourceDirective::is_set(std::string_view name) const {
  const Argument* given = argument(name);
  return given != nullptr && given->truth.value_or(false);
}

std::vector<const Argument*> SourceDirective::checksums() const {
  std::vector<const Argument*> found;
  for (const std::string_view name :
       {"sha256", "md5", "sha1", "sha224", "sha384", "sha512", "checksum"}) {
    if (const Argument* given = argument(name)) found.push_back(given);
  }
  return found;
}

bool VariantDirective::allows(std::string_view value) const {
  return open || std::any_of(values.begin(), values.end(), [&](const VariantValue& listed) {
           return listed.text->value == value;
         });
}

}  // namespace spacklint
