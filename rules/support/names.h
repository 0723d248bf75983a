#pragma once

#include <optional>
#include <string_view>

#include "lint/spec/compilers.h"
#include "rules/support/spec_mentions.h"

/// What a name in a spec may stand for.
namespace spacklint {

/// The package or virtual that a misspelt name most likely stands for.
std::optional<Suggestion> suggest_package(const LinkSubject& subject, std::string_view name);

/// For a spec that starts with a name where none belongs: the sigil that was lost before it, or ""
/// if that cannot be told. Nothing if the start is in order.
std::optional<std::string_view> lost_sigil(LinkSubject& subject, const Mention& mention);

/// Whether the package is compiled or links to something, so that a dependent might link to it.
bool has_compiled_parts(const Outline& recipe);

/// A package without code gathers others, and links to nothing whatever the type.
bool is_bundle(const Recipe& recipe);

/// Whether the package may be at a version that is not among those declared.
bool may_have_any_version(const Outline& recipe);

/// Whether a range that holds no declared version lies below them all, or between two. It is then
/// most often about releases that were dropped, but may still be installed.
bool is_about_dropped_releases(const Recipe& recipe, const MentionedNode& at);

/// Whether a bound is above all of a package's releases, and names some with `0.` before it.
bool lacks_leading_zero(const Recipe& recipe, std::string_view bound);

/// The directive that an assignment to `name` stands for: its own name, or that of the table in
/// which Spack keeps its results. Empty for other names. `maintainers` may be assigned.
std::string_view directive_for(std::string_view name);

}  // namespace spacklint
