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

std::string VersionKey::bytes() const {
  std::string all;
  for (unsigned shift = 64; shift > 0;) all += static_cast<char>(head_ >> (shift -= 8));
  return all.append(tail());
}

VersionKey VersionKey::just_above() const {
  VersionKey above = *this;
  above.tail_ = intern_tail(std::string(tail()) + '\0');
  return above;
}

}  // namespace spacklint
