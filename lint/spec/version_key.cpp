#include "lint/spec/version_key.h"

#include "lint/base/string_table.h"

namespace spacklint {
namespace {

const std::string* intern_tail(std::string_view tail) {
  static auto& tails = *new StringTable<std::string>;
  return &tails.find_or_add(tail, [&] { return std::string(tail); });
}

}  // namespace

VersionKey::VersionKey(std::string_view bytes) {
  unsigned shift = 64;
  for (const unsigned char byte : bytes.substr(0, sizeof(head_)))
    head_ |= std::uint64_t{byte} << (shift -= 8);
  if (bytes.size() > sizeof(head_)) tail_ = intern_tail(bytes.substr(sizeof(head_)));
}

VersionKey VersionKey::just_above() const {
  VersionKey above = *this;
  above.tail_ = intern_tail(std::string(tail()) + '\0');
  return above;
}

}  // namespace spacklint
