#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lint/source/source_file.h"

/// How Spack finds the version in a URL, and puts another in its place.
namespace spacklint {

/// A URL split into three consecutive parts. The dot before the extension belongs to none of them.
struct UrlParts {
  std::string_view stem;
  /// `tar.gz`, `zip` and so on; empty if the URL names no archive.
  std::string_view extension;
  /// A query, a fragment or SourceForge's `/download`.
  std::string_view suffix;
};

UrlParts split_url(std::string_view url);

/// Where Spack sees a version in `url`.
std::optional<Span> find_version_in_url(std::string_view url);

/// A URL that serves as the template for the URLs of other versions. It does not copy `url`, which
/// must outlive it.
class UrlPattern {
 public:
  explicit UrlPattern(std::string_view url);
  bool has_version() const { return version_.has_value(); }
  std::string with_version(std::string_view version) const;

 private:
  std::string_view url_;
  std::optional<Span> version_;
  bool replaces_every_occurrence_;
};

/// `url` with `version` in place of the one it has; unchanged if it has none.
std::string substitute_version(std::string_view url, std::string_view version);

}  // namespace spacklint
