#include "rules/rule.h"
#include "rules/support/names.h"

namespace spacklint::rules::missing_sigil {
namespace {

/// Whether the spec is the condition of a `depends_on` and names that same dependency, as in
/// `depends_on("cuda", when="cuda")`.
bool names_its_own_dependency(const Recipe& recipe, const Mention& mention) {
  return std::ranges::any_of(recipe.dependencies, [&](const DependencyDirective* dependency) {
    return dependency == mention.directive && dependency->name() == mention.spec()->name;
  });
}

void check(LinkSubject& subject) {
  for (const MentionedNode* at : subject.shared<Mentions>().sought) {
    const Mention& mention = at->mention;
    const auto sigil = at->parent == nullptr ? lost_sigil(subject, mention) : std::nullopt;
    if (!sigil) continue;
    const Span span = mention.spec()->name_span;
    const std::string meant = std::string(*sigil).append(mention.part(span));
    Finding& finding =
        subject.report(*mention.text, span, mention.site,
                       fmt::format("Spack reads '{}' as the name of a package, so this never holds",
                                   mention.part(span)),
                       sigil->empty() ? "" : fmt::format("did you mean '{}'?", meant));
    // The solver applies a directive's condition to the package that it names, wherever that is.
    if (*sigil == "^" && mention.directive != nullptr && mention.role == Mention::Role::Condition)
      finding.message = fmt::format(
          "Spack does not read '{}' as a dependency here, so it ignores the line or fails to solve",
          mention.part(span));
    finding.cause = fmt::format("{} {}", subject.recipe.name, mention.part(span));
    finding.identity = fmt::format("'{}' is read as a package's name, which this spec never has",
                                   mention.part(span));
    // The sigil is simply put in front. After a `^` or a `%`, the rest of the spec then applies to
    // that dependency, which is what the author meant.
    const std::string fixed = meant + std::string(mention.text->value.substr(span.end));
    // A dependency cannot be its own condition, so in `depends_on("x", when="x")` the word can only
    // mean a variant.
    const bool is_own_condition = names_its_own_dependency(subject.recipe, mention);
    const bool is_ambiguous =
        *sigil == "+" && !is_own_condition && subject.view.is_known_package(mention.spec()->name);
    if (is_own_condition && *sigil != "+") {
      finding.help = "a dependency cannot be its own condition; was a variant meant?";
      continue;
    }
    if (!sigil->empty() && !is_ambiguous && parse_spec(fixed, subject.recipe.spec_syntax()).spec)
      subject.offer_fix(finding, Applicability::Unsafe, *mention.text, span, mention.site, meant);
  }
}

}  // namespace

extern const Rule rule = {{.name = "missing-sigil",
                           .topic = "specs",
                           .needs_every_line = true,
                           .summary = "A spec that lost its `@`, `+`, `^` or `%`",
                           .explanation = R"(
A word at the start of a spec is a package's name. `satisfies` compares it with the name of the
package itself, so it is never true. A `when=` that names a dependency without `^` never holds either, or makes
the solve fail where it should hold. `"zlib" in spec` and `conflicts("zlib")` do look among the
dependencies, and are reported only if the word is a version, a variant or a compiler instead. The
unsafe fix adds the sigil.)",
                           .wrong = R"(
depends_on("python")
depends_on("zlib", when="python@:3.7"))",
                           .right = R"(
depends_on("python")
depends_on("zlib", when="^python@:3.7"))"},
                          check};

}  // namespace spacklint::rules::missing_sigil
