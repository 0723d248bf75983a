#include "lint/recipe/sources.h"
#include "rules/rule.h"
#include "rules/support/own_download.h"

namespace spacklint::rules::missing_checksum {
namespace {

bool has_no_checksum(const Recipe& recipe, const SourceDirective& directive) {
  const auto is_given = [](const Argument* checksum) { return checksum->truth.value_or(true); };
  return recipe.owns(directive) && directive.certain &&
         std::ranges::none_of(directive.checksums(), is_given);
}

/// Whether the version is named like a branch of the recipe's git repository, such as `main`, and
/// so probably just lacks its `branch=`.
bool lacks_its_branch(const Recipe& recipe, const VersionDirective& version) {
  return is_one_of(version.name->value, {"develop", "main", "master", "head", "trunk"}) &&
         version.argument("url") == nullptr && defines(recipe, "git") &&
         !defines(recipe, "url_for_version");
}

bool may_be_download(const VersionDirective& version) {
  return std::ranges::none_of(version.arguments, [](const Argument& given) {
    return is_one_of(given.name, {"git", "branch", "tag", "commit"});
  });
}

/// Whether the version's URL is a bare file name, as in a recipe that only stands for an external.
bool has_placeholder_url(const VersionSource& source) {
  return !source.url_unknown && !source.urls.empty() &&
         std::ranges::none_of(source.urls, [](const Url& url) { return contains(url.value, "/"); });
}

void check_versions(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  const auto is_suspect = [&](const VersionDirective* version) {
    return has_no_checksum(recipe, *version) && may_be_download(*version);
  };
  if (std::ranges::none_of(recipe.versions, is_suspect) || !recipe.knows(kVersions) ||
      recipe.is_meant_as_external() || fetches_by_itself(recipe) || replaces_digest(recipe))
    return;
  const RecipeSources sources = find_sources(recipe);
  for (const VersionSource& source : sources.versions) {
    const VersionDirective& version = *source.directive;
    if (source.fetcher != Fetcher::Archive || !is_suspect(&version)) continue;
    const bool is_release = std::ranges::any_of(version.name->value, is_digit);
    Finding& finding = subject.report(
        *version.name, version.site,
        fmt::format("version {} is downloaded from a URL but has no checksum, so Spack refuses it",
                    version.name->value),
        is_release ? "add its sha256=, which `spack checksum` prints"
                   : "add branch= to take it from git");
    finding.cause = recipe.name;
    // A version without a number, such as a nightly build, is a file that changes. It can have no
    // checksum, and its users likely know that.
    if (!is_release && !lacks_its_branch(recipe, version)) {
      finding.severity = Severity::Note;
      finding.help = "if the file changes, take it from git, or install it with --no-checksum";
    }
    if (has_placeholder_url(source)) {
      finding.severity = Severity::Note;
      finding.help =
          "the URL names no server; if the package is only an external, set `has_code = False`";
    }
  }
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  check_versions(subject);
  for (const ResourceDirective* resource : recipe.resources) {
    const Text* url = resource->text("url");
    if (url == nullptr || !has_no_checksum(recipe, *resource) || !recipe.knows(kResources) ||
        fetches_by_itself(recipe))
      continue;
    subject.report(
        *url, resource->site,
        "this resource is downloaded from a URL but has no checksum, so Spack refuses it",
        "add its sha256=");
  }
}

}  // namespace

extern const Rule rule = {{.name = "missing-checksum",
                           .topic = "checksums",
                           .summary = "A download that has no checksum",
                           .explanation = R"(
Spack downloads the file and then stops with `NoDigestError`, unless the user passes
`--no-checksum`. A version from git needs no checksum, and neither does a package that can only
be an external. A version with no digit in its name, such as `nightly`, gets a note, because its
file changes. The exception is a name such as `develop` or `main` in a recipe that has `git`,
which probably lacks `branch=`. A package can only be an external if its `install` raises an
exception, with no `return` before that. It is a note if the URL is a bare file name, which is a
placeholder.)",
                           .wrong = R"(version("1.1"))",
                           .right = R"(
version("1.1", sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d"))"},
                          check};

}  // namespace spacklint::rules::missing_checksum
