#pragma once

#include <optional>
#include <string_view>

#include "lint/spec/compilers.h"
#include "rules/support/spec_mentions.h"

/// What a name in a spec may stand for.
namespace spacklint {

/// The package or virtual that a misspelt name most likely stands for.
std::optional<Suggestion> suggest_package(const LinkSubject& subject, std::string_view name);

/// Detects a spec that starts with a name where none belongs, as in `when="cuda"`. Returns the
/// sigil (`@`, `+`, `%` or `^`) that is missing before the name, or "" if it is unclear which.
/// Returns nothing if the spec's start is correct.
std::optional<std::string_view> lost_sigil(LinkSubject& subject, const Mention& mention);

/// Whether the package is compiled or links to something, so that a dependent might link to it.
bool has_compiled_parts(const Outline& recipe);

/// Whether the recipe has `has_code = False`. Such a package only gathers others, and links to
/// nothing whatever the types of its dependencies.
bool is_bundle(const Recipe& recipe);

/// Whether the package may be at a version that is not among those declared.
bool may_have_any_version(const Outline& recipe);

/// For a range that contains no declared version: whether it lies below all of them or between two.
/// Such a range is most often about releases that were removed from the recipe, but may still be
/// installed.
bool is_about_dropped_releases(const Recipe& recipe, const MentionedNode& at);

/// Whether a version bound seems to lack a leading `0.`, as in `@:12` for `@:0.12`. It does if it
/// is above all of the package's releases, and matches some with `0.` before it.
bool lacks_leading_zero(const Recipe& recipe, std::string_view bound);

/// The directive that was probably meant by a class attribute called `name`, such as `license` for
/// `license` or `licenses`. Empty for other names, and for `maintainers`, which may be assigned.
std::string_view directive_for(std::string_view name);

/// The highest declared version that is not named like a branch, or null if there is none.
const Version* newest_release(const PackageFacts& recipe);

}  // namespace spacklint
