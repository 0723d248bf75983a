#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lint/repo/loader.h"
#include "server/requests.h"
#include "server/token.h"

namespace spacklint::server {

/// The token that a request points at, and the recipes behind it.
class Focus {
 public:
  explicit Focus(const Request& of);

  const Request& request;
  const std::uint32_t cursor;
  /// Null, with no token, in a file that is not Spack's.
  const Index* const index;
  Token token;

  std::string_view word() const;
  /// The file's own recipe as it is typed; null for YAML.
  const Recipe* own();
  /// Null if there is none. An empty name is the file's own.
  const PackageFacts* recipe_of(std::string_view package);
  /// That of the token's owner, or of its providers if it is a virtual.
  std::vector<const PackageFacts*> owners();
  /// The definitions, in those, of the variant that the token names or gives a value of.
  std::vector<const VariantDirective*> variants();
  /// The versions of those, newest first: all, and the ones that the token's range holds.
  std::vector<const VersionDirective*> versions();
  std::vector<const VersionDirective*> matching_versions();

 private:
  std::optional<Loader::Draft> draft_;
};

}  // namespace spacklint::server
