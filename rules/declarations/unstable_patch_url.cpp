#include "lint/base/regex.h"
#include "rules/rule.h"

namespace spacklint::rules::unstable_patch_url {
namespace {

/// For a patch URL whose content may change, returns what to use instead and the reason. Returns
/// nothing for a stable URL.
std::optional<std::pair<std::string, std::string_view>> stable_form(std::string_view url) {
  static const Regex in_pull_request(
      R"(^(https?://github\.com/.+)/pull/\d+/commits/([[:xdigit:]]+\.(?:patch|diff)))");
  static const Regex on_github(
      R"(^https?://(?:patch-diff\.)?github(?:usercontent)?\.com/.+/.+/(?:(?:commit|pull)/[[:xdigit:]]+|compare/[^/?]+)\.(?:patch|diff))");
  // Only GitLab has `/-/` in its paths, whatever the host is called.
  static const Regex on_gitlab(
      R"(^(https?://(?:[^/]*gitlab.+|.+/-)/(?:commit|merge_requests)/[[:xdigit:]]+)\.(?:patch|diff))");
  static const Regex on_a_branch(
      R"(^(https?://(?:raw\.githubusercontent\.com/[^/]+/[^/]+|.+/raw)/)(?:refs/heads/)?(?:main|master|develop|devel|trunk|rawhide|HEAD)(/.+))");
  // The patterns are slow because they backtrack, so each is tried only if a cheap test of the URL
  // passes.
  const auto search = [&](const Regex& pattern, bool is_worth_it) {
    return is_worth_it ? pattern.search(url) : std::nullopt;
  };
  if (const auto match = search(on_a_branch, contains(url, "/raw"))) {
    return {{fmt::format("{}<commit>{}", (*match)[1], (*match)[2]),
             "this patch changes or goes away as its branch moves"}};
  }
  if (contains(url, "commitdiff_plain"))
    return {{"a copy beside the recipe",
             "gitweb adds a line to this patch once a tag follows its commit"}};
  if (const auto match = search(in_pull_request, contains(url, "/commits/"))) {
    return {{fmt::format("{}/commit/{}?full_index=1", (*match)[1], (*match)[2]),
             "this URL dies when the pull request is rebased"}};
  }
  if (const auto match = search(on_github, !url.ends_with("?full_index=1"))) {
    return {{fmt::format("{}?full_index=1", (*match)[0]),
             "GitHub lengthens the hashes in this patch as the repository grows"}};
  }
  if (const auto match = search(
          on_gitlab, !url.ends_with(".diff") && (contains(url, "gitlab") || contains(url, "/-/"))))
    return {{fmt::format("{}.diff", (*match)[1]), "GitLab writes its git version into this patch"}};
  return std::nullopt;
}

void check(Subject& subject) {
  for (const PatchDirective* patch : subject.recipe.patches) {
    if (!subject.recipe.owns(*patch) || !patch->is_remote()) continue;
    // A file that is named after its own checksum keeps its content.
    const Text* digest = patch->text("sha256");
    if (digest != nullptr && !digest->value.empty() &&
        contains(patch->location->value, digest->value))
      continue;
    if (const auto better = stable_form(patch->location->value)) {
      subject
          .report(*patch->location, patch->site, std::string(better->second),
                  fmt::format("use {}, with its own checksum", better->first))
          .identity = patch->location->value;
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "unstable-patch-url",
                           .topic = "declarations",
                           .severity = Severity::Warning,
                           .summary = "A patch URL whose content will change",
                           .explanation = R"(
When the content changes, the patch no longer matches its checksum. GitHub's patches need
`?full_index=1` and must not be a pull request's commit; GitLab's must end in `.diff`; a file in a
repository must be named by a commit, and not by a branch. There is no fix, since the stable URL
may have another checksum.)",
                           .wrong = R"(
patch(
    "https://github.com/demo/demo/commit/0a1b2c3d.patch",
    sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d",
))",
                           .right = R"(
patch(
    "https://github.com/demo/demo/commit/0a1b2c3d.patch?full_index=1",
    sha256="9b7d5f3a1c0e2d4f6b8a0c2e4d6f8b1a3c5e7d9f0b2a4c6e8d0f1b3a5c7e9d2f",
))"},
                          check};

}  // namespace spacklint::rules::unstable_patch_url
