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
  /// The packages that the file can see. In a file that is not Spack's, this is null and there is
  /// no token.
  const Index* const index;
  Token token;

  std::string_view word() const;
  /// The recipe of the open file, evaluated from its unsaved text; null for a YAML file.
  const Recipe* own();
  /// The facts of `package`, or null if it has no recipe. An empty name means the open file's own
  /// package.
  const PackageFacts* recipe_of(std::string_view package);
  /// The recipe of the package that the token is about, or its providers' recipes if it is a
  /// virtual.
  std::vector<const PackageFacts*> owners();
  /// The definitions of the variant that the token names or gives a value of, in the recipes of
  /// `owners()`.
  std::vector<const VariantDirective*> variants();
  /// The versions of the recipes of `owners()`, newest first.
  std::vector<const VersionDirective*> versions();
  /// The `versions()` that are in the token's version range.
  std::vector<const VersionDirective*> matching_versions();

 private:
  std::optional<Loader::Draft> draft_;
};

}  // namespace spacklint::server
