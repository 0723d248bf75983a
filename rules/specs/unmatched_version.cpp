#include <charconv>
#include <map>

#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "rules/rule.h"
#include "rules/support/names.h"
#include "rules/support/own_directives.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::unmatched_version {
namespace {

bool has_match(const LinkSubject& subject, const Outline& recipe, const VersionList& versions) {
  return may_have_any_version(recipe) || subject.view.declares_version_in(recipe.name, versions);
}

bool is_unmatched(LinkSubject& subject, const MentionedNode& at, const Outline& recipe) {
  if (has_match(subject, recipe, at.node.versions) || recipe.expects_other_versions()) return false;
  if (&recipe != &subject.recipe) return true;
  const auto matches = [&](const Recipe* each) {
    return may_have_any_version(*each) || each->has_version_in(at.node.versions);
  };
  return !is_about_dropped_releases(subject.recipe, at) &&
         !std::ranges::any_of(subject.importers(), matches);
}

/// Names the nearest declared versions below and above `versions`, which must contain no declared
/// version.
std::string nearest_versions(const PackageFacts& recipe, const VersionList& versions) {
  const Version* below = nullptr;
  const Version* above = nullptr;
  for (const VersionDirective* declared : recipe.versions) {
    const Version& version = declared->version;
    if (version.key() < versions.ranges().front().low) {
      if (below == nullptr || version > *below) below = &version;
    } else if (above == nullptr || version < *above) {
      above = &version;
    }
  }
  if (below != nullptr && above != nullptr)
    return fmt::format("the nearest are {} and {}", below->text(), above->text());
  return below != nullptr ? fmt::format("its highest is {}", below->text())
                          : fmt::format("its lowest is {}", above->text());
}

bool is_needed(const MentionedNode& at) {
  return at.mention.role == Mention::Role::Dependency && at.parent == nullptr;
}

/// The recipe whose declared versions the node's range is compared with. Null if the range is not
/// checked.
const Outline* recipe_to_match(const LinkSubject& subject, const MentionedNode& at) {
  const VersionList& versions = at.node.versions;
  if (!versions.is_constrained() || versions.has_git_ref() || versions.matches_nothing() ||
      (!is_needed(at) && at.package != subject.recipe.name))
    return nullptr;
  const Outline* recipe = subject.view.outline_of(at.package);
  return recipe != nullptr && !recipe->is_virtual ? recipe : nullptr;
}

/// Whether the node's range has to match a declared version, as that of a `depends_on` or of most
/// `when=` conditions does. Other specs may well name a version that only an external has.
bool must_match(const Recipe& own, const MentionedNode& at) {
  const Directive* directive = at.mention.directive;
  const std::string_view list = at.mention.part(at.node.version_span);
  return is_needed(at) ||
         (directive != nullptr && at.mention.role == Mention::Role::Condition &&
          !contains(own.conflicts, directive) && !contains(own.provides, directive) &&
          !contains(own.others, directive)) ||
         lacks_leading_zero(own, list.substr(0, list.find(':')));
}

/// Whether only old versions of a site's package need a release that another repository lacks.
/// Sites keep such versions for what is installed. A release that the package's own repository has
/// dropped is its maintainers' doing, and the builtin repository's audit refuses it.
bool is_pin_of_the_past(const LinkSubject& subject, const MentionedNode& at,
                        const PackageFacts& dependency) {
  const VersionDirective* preferred = subject.recipe.preferred_version();
  if (!is_needed(at) || subject.repository.is_builtin() || preferred == nullptr ||
      subject.index.files().kind(subject.repository.recipe_path(dependency.name)) == FileKind::File)
    return false;
  const bool was_dropped = std::ranges::all_of(dependency.versions, [&](const auto* declared) {
    return !(declared->version.key() < at.node.versions.ranges().back().low);
  });
  const auto is_in_use = [&](const VersionDirective* own) {
    return !own->is_set("deprecated") && !(was_dropped && own->version < preferred->version);
  };
  return is_for_none(*at.mention.directive, subject.recipe, is_in_use);
}

/// Whether a site's condition is on a release that may well be the package's next. Sites take such
/// lines over from upstream before they add that release.
bool looks_ahead(const LinkSubject& subject, const MentionedNode& at) {
  const auto major_of = [](std::string_view version) {
    unsigned major = 0;
    const auto [end, error] = std::from_chars(version.begin(), version.end(), major);
    return error == std::errc() ? std::optional(major) : std::nullopt;
  };
  const Recipe& recipe = subject.recipe;
  const Version* newest = newest_release(recipe);
  if (is_needed(at) || subject.repository.is_builtin() || newest == nullptr) return false;
  const std::string_view list = at.mention.part(at.node.version_span);
  const std::string_view low = list.substr(0, list.find(':'));
  const auto wanted = major_of(low);
  const auto reached = major_of(newest->text());
  const auto is_padded = [&](const auto* each) {
    return low.starts_with(each->version.text() + ".0");
  };
  return wanted && reached && *wanted <= *reached + 1 && list.ends_with(':') &&
         std::ranges::none_of(recipe.versions, is_padded);
}

void check(LinkSubject& subject) {
  const std::vector<MentionedNode>& nodes = subject.shared<Mentions>().nodes;
  std::map<Span, std::pair<const MentionedNode*, bool>> places;
  for (const MentionedNode& at : nodes) {
    const Outline* recipe = recipe_to_match(subject, at);
    if (recipe != nullptr && !has_match(subject, *recipe, at.node.versions) &&
        must_match(subject.recipe, at) && is_unmatched(subject, at, *recipe))
      places.try_emplace(at.mention.text->origin.span, &at, false);
  }
  if (places.empty()) return;
  // A loop makes several ranges at one place. Unless they are those of a `depends_on`, it is enough
  // that one of them matches.
  for (const MentionedNode& at : nodes) {
    const auto place = places.find(at.mention.text->origin.span);
    const Outline* recipe = place != places.end() ? recipe_to_match(subject, at) : nullptr;
    if (recipe != nullptr && must_match(subject.recipe, at) && !is_unmatched(subject, at, *recipe))
      place->second.second = !is_needed(at);
  }
  for (const auto& [place, found] : places) {
    const auto& [at, any_matches] = found;
    if (any_matches) continue;
    const PackageFacts& recipe = *subject.view.facts_of(at->package);
    const std::string fault = fmt::format("{} declares no version that matches @{}", recipe.name,
                                          at->mention.part(at->node.version_span));
    // The identity leaves out the nearest versions, so that a baseline still matches when the other
    // recipe gains or loses a version.
    Finding& finding =
        subject.report(*at->mention.text, at->node.version_span, at->mention.site,
                       fmt::format("{}; {}", fault, nearest_versions(recipe, at->node.versions)));
    finding.identity = fault;
    finding.cause = recipe.name;
    if (is_pin_of_the_past(subject, *at, recipe) || looks_ahead(subject, *at))
      finding.severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {{.name = "unmatched-version",
                           .topic = "specs",
                           .severity = Severity::Warning,
                           .summary = "A version range that no declared version matches",
                           .explanation = R"(
Only an external or a git ref could meet such a range. This covers what `depends_on` asks of a
dependency, and a directive's condition on the package's own version where that names a branch,
lies above every release, or has a zero too many: 3.0 is not in `@3.0.0`. Conditions on releases
that were dropped from the recipe are passed over, and so are those of `conflicts`, `provides`
and `license`, and packages with `skip_version_audit`. A `@19:` that was meant as `@0.19:` is
reported in methods too. Outside the builtin repository the finding is a note if the dependency
is in another repository, and the line applies only to old versions of the package. Those are the
deprecated and the undeclared ones, and those below the preferred one if the range lies below all
versions of the dependency. A condition that starts at a release which may be the package's next
gets a note too.)",
                           .wrong = R"(
version("main", branch="main", git="https://demo.test/demo.git")
depends_on("zlib", when="@master"))",
                           .right = R"(
version("main", branch="main", git="https://demo.test/demo.git")
depends_on("zlib", when="@main"))"},
                          check};

}  // namespace spacklint::rules::unmatched_version
