#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "lint/recipe/digest_algorithm.h"

namespace spacklint::fetch {

constexpr std::string_view kSha256 = "sha256";

/// Computes one digest from bytes that are given piece by piece.
class Hasher {
 public:
  /// Throws Error if OpenSSL refuses the algorithm.
  explicit Hasher(std::string_view algorithm);

  void update(std::string_view bytes);
  /// Returns the digest in lower-case hexadecimal. Call it only once.
  std::string finish();

 private:
  std::shared_ptr<void> context_;
};

std::string hex_digest(std::string_view algorithm, std::string_view bytes);

}  // namespace spacklint::fetch
