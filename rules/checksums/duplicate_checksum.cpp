#include "lint/recipe/digest_algorithm.h"
#include "lint/recipe/sources.h"
#include "rules/rule.h"
#include "rules/support/own_directives.h"
#include "rules/support/own_download.h"

namespace spacklint::rules::duplicate_checksum {
namespace {

std::string_view digest_of(const VersionDirective& version) {
  const auto checksums = version.checksums();
  if (checksums.empty() || checksums.back()->text == nullptr || version.is_set("deprecated"))
    return {};
  const std::string_view digest = checksums.back()->text->value;
  return algorithm_of_digest(digest).empty() ? "" : digest;
}

/// Whether `longer` is `shorter` with `.0` appended, as 1.10.0 is for 1.10.
bool is_padded(const Version& longer, const Version& shorter) {
  return Version::parse(shorter.text() + ".0") == longer;
}

/// Whether the two versions have the same digits, as 2.5 and r2_5 do.
bool is_respelt(const Version& a, const Version& b) {
  const auto digits = [](std::string text) {
    std::erase_if(text, [](char c) { return !is_digit(c); });
    return text;
  };
  return digits(a.text()) == digits(b.text());
}

/// Whether one of the two versions has a name without digits, such as `stable`.
bool has_word_for_name(const VersionDirective& a, const VersionDirective& b) {
  return std::ranges::none_of(a.name->value, is_digit) ||
         std::ranges::none_of(b.name->value, is_digit);
}

/// Whether the two versions differ only in their digits, as 0.0.6 and 0.0.7 do. They are then
/// different releases, since a second name for one release has a suffix or another number of parts.
bool are_neighbours(const Version& a, const Version& b) {
  const auto punctuation = [](std::string text) {
    std::erase_if(text, is_digit);
    return text;
  };
  return punctuation(a.text()) == punctuation(b.text());
}

/// Whether the two versions are deliberately fetched from the same file. They are then two names
/// for one release, and rightly share a checksum.
bool is_alias(const Recipe& recipe, const VersionDirective& a, const VersionDirective& b) {
  const bool has_own_url = a.argument("url") != nullptr || b.argument("url") != nullptr;
  const bool is_likely =
      has_own_url || is_padded(a.version, b.version) || is_padded(b.version, a.version);
  if (!is_likely && !defines(recipe, "url_for_version")) return false;
  std::vector<std::string> names;
  std::set<std::string> urls;
  for (const VersionSource& source : find_sources(recipe).versions) {
    if (!source.urls.empty()) urls.insert(source.urls[0].value);
    if (source.directive != &a && source.directive != &b) continue;
    if (source.url_unknown || source.urls.empty()) {
      const bool is_unknown = source.url_unknown || source.fetcher == Fetcher::Unknown;
      return has_own_url || (is_unknown && (is_likely || is_respelt(a.version, b.version)));
    }
    const std::string& url = source.urls[0].value;
    names.push_back(has_own_url ? url.substr(url.rfind('/') + 1) : url);
  }
  if (names.size() < 2) return is_likely;
  // A shared URL is not always deliberate. A `url_for_version` that gives all versions one URL has
  // more likely forgotten to use the version. So has one that gives a release the file of a
  // neighbouring release.
  const bool is_meant = is_likely || (urls.size() > 1 && !are_neighbours(a.version, b.version)) ||
                        is_respelt(a.version, b.version) || has_word_for_name(a, b);
  return is_meant && names.front() == names.back();
}

void check(Subject& subject) {
  for_each_repeat<VersionDirective>(
      subject.recipe, digest_of, [&](const auto& earlier, const auto& later) {
        const Text& digest = *later.checksums().back()->text;
        const Text& first = *earlier.checksums().back()->text;
        // If both versions take the checksum from the same string in the source, it was not copied
        // by mistake.
        if (earlier.version == later.version || digest.locate() == first.locate() ||
            is_alias(subject.recipe, earlier, later) || replaces_digest(subject.recipe)) {
          return;
        }
        Finding& finding = subject.report(
            digest, later.site,
            fmt::format("{} has the same checksum as {}", later.name->value, earlier.name->value),
            "one of them fails to download, or installs the other's code");
        finding.cause = digest.value;
        relate(finding, first.locate(), "the same checksum");
      });
}

}  // namespace

extern const Rule rule = {{.name = "duplicate-checksum",
                           .topic = "checksums",
                           .reports_a_repeat = true,
                           .summary = "One checksum under two versions",
                           .explanation = R"(
Most often a line was copied and its checksum was not changed. A deprecated version, or one that
names the other's file by its own `url=`, by `url_for_version` or by a trailing `.0`, is taken as
a deliberate alias, unless `url_for_version` gives one file to releases that differ only in a
number. A recipe whose code sets the digest is passed over.)",
                           .wrong = R"(
version("1.2", sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d")
version("1.1", sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d"))",
                           .right = R"(
version("1.2", sha256="9b7d5f3a1c0e2d4f6b8a0c2e4d6f8b1a3c5e7d9f0b2a4c6e8d0f1b3a5c7e9d2f")
version("1.1", sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d"))"},
                          check};

}  // namespace spacklint::rules::duplicate_checksum
