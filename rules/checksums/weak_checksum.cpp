#include "lint/recipe/digest_algorithm.h"
#include "lint/recipe/sources.h"
#include "rules/rule.h"
#include "rules/support/own_directives.h"

namespace spacklint::rules::weak_checksum {
namespace {

/// Whether every URL of the version or resource names a file on the disk.
bool is_local(const SourceDirective& directive, const RecipeSources& sources) {
  const auto is_file = [](std::string_view url) { return url.starts_with("file://"); };
  const auto version = std::ranges::find_if(
      sources.versions, [&](const VersionSource& each) { return each.directive == &directive; });
  if (version == sources.versions.end())
    return directive.text("url") != nullptr && is_file(directive.text("url")->value);
  return !version->url_unknown && !version->urls.empty() &&
         std::ranges::all_of(version->urls, is_file, &Url::value);
}

void check(Subject& subject) {
  std::optional<RecipeSources> sources;
  for_each_own_source(subject.recipe, [&](const SourceDirective& directive) {
    const auto checksums = directive.checksums();
    if (checksums.empty() || checksums.back()->text == nullptr) return;
    const Text& digest = *checksums.back()->text;
    if (digest.value.size() == 64) return;
    const std::string_view algorithm = algorithm_of_digest(digest.value);
    if (algorithm.empty() || contains(subject.recipe.patches, &directive)) return;
    Finding& finding = subject.report(
        digest, directive.site, fmt::format("this checksum is {}, not sha256", algorithm),
        checksums.size() > 1 ? "Spack checks only this one; remove it"
                             : "`spacklint checksum migrate` replaces it");
    finding.identity = digest.value;
    finding.cause = subject.recipe.name;
    // Before Spack 0.13, most builtin recipes used md5 too, so for those releases this is only a
    // note.
    if ((subject.recipe.target.releases & api::since("0.13")) == 0) {
      finding.severity = Severity::Note;
    } else if (!subject.repository.is_builtin()) {
      if (!sources) sources = find_sources(subject.recipe);
      if (digest.value.size() > 64 || is_local(directive, *sources))
        finding.severity = Severity::Note;
    }
  });
}

}  // namespace

extern const Rule rule = {{.name = "weak-checksum",
                           .topic = "checksums",
                           .summary = "A checksum that is not sha256",
                           .explanation = R"(
md5 and sha1 can be forged, and `spack audit` accepts nothing but sha256. As in Spack, the digest's
length tells the algorithm, whatever the keyword, and of several checksums only one counts. The
finding is a note for a Spack before 0.13, whose own recipes mostly had md5. Outside the builtin
repository, it is also a note for sha384 and sha512, and for a `file://` URL, since that file comes
from the site's own repository or disk.)",
                           .wrong = R"(version("1.1", "3c5e7a9b1d2f4e6a8c0b2d4f6e8a0c1b"))",
                           .right = R"(
version("1.1", sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d"))"},
                          check};

}  // namespace spacklint::rules::weak_checksum
