#include "rules/rule.h"
#include "rules/support/clash_report.h"
#include "rules/support/own_directives.h"

namespace spacklint::rules::conflicting_dependencies {
namespace {

/// Whether the recipe adds versions to those that it inherits, and the clash is with an inherited
/// line for none of the added ones. Sites write such a subclass only for the versions that it adds.
bool spares_own_versions(const Recipe& recipe, const Clash& clash) {
  const auto is_own = [&](const VersionDirective* version) { return recipe.owns(*version); };
  return std::ranges::any_of(recipe.versions, is_own) &&
         std::ranges::any_of(clash.needs, [&](const DependencyDirective* need) {
           return !recipe.owns(*need) && is_for_none(*need, recipe, is_own);
         });
}

void check(LinkSubject& subject) {
  // Findings are told apart by their set of lines. A line that clashes with two others gets two
  // findings, since fixing one clash leaves the other.
  std::set<std::set<Span>> reported;
  for (const Clash& clash : subject.clashes()) {
    std::set<Span> lines;
    for (const DependencyDirective* need : clash.needs) lines.insert(need->site.span);
    if (clash.kind != Clash::Kind::Dependencies || !reported.insert(lines).second) continue;
    subject.allow_same_place();
    Finding& finding = report_clash(
        subject, clash,
        fmt::format("for {}, {}", spec_of_witness(subject.recipe.name, clash.witness),
                    describe_needs(subject, clash)),
        clash.is_optional ? "narrow one of the conditions, or state the limit with conflicts()"
                          : "narrow one of the conditions");
    finding.cause = fmt::format("{} {}", subject.recipe.name, clash.needs.front()->name());
    if (!subject.repository.is_builtin() && spares_own_versions(subject.recipe, clash))
      finding.severity = Severity::Warning;
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "conflicting-dependencies",
     .topic = "logic",
     .summary = "Constraints on one dependency that apply together and exclude each other",
     .explanation = R"(
The finding is an error if a whole version or variant value can never be concretized. It is a
warning if only some combinations of version and variant cannot. Constraints that a single-valued
variant, a conditional variant or a `conflicts` keeps apart are correct. Where the ranges overlap
but hold no declared version, the message says so. In a site's subclass that adds versions, a clash
that breaks only inherited versions is a warning.)",
     .wrong = R"(
depends_on("zlib@1.3:")
depends_on("zlib@:1.2", when="@:1"))",
     .right = R"(
depends_on("zlib@1.3:", when="@2:")
depends_on("zlib@:1.2", when="@:1"))"},
    check};

}  // namespace spacklint::rules::conflicting_dependencies
