#include "lint/api/licenses.h"

#include <map>

#include "lint/base/strings.h"

namespace spacklint::api {
namespace {

std::string without_punctuation(std::string_view name) {
  std::string bare = to_lower(name);
  std::erase_if(bare, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return bare;
}

}  // namespace

std::string_view spdx_identifier_like(std::string_view name) {
  static const auto identifiers = [] {
    constexpr std::string_view kText =
#include "licenses.table.inc"
        ;
    std::map<std::string, std::string_view> all;
    for (const std::string_view line : split(kText, '\n')) {
      if (!line.starts_with('#')) all.emplace(without_punctuation(line), line);
    }
    return all;
  }();
  const auto found = identifiers.find(without_punctuation(name));
  return found != identifiers.end() ? found->second : "";
}

}  // namespace spacklint::api
