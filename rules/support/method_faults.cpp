#include "rules/support/method_faults.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/api/table.h"
#include "lint/base/strings.h"
#include "lint/methods/guards.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"

namespace spacklint {
namespace {

using python::Raise;

bool holds(Subject& subject, const MethodFault& fault) {
  return is_conclusive(fault.reach) && (fault.raise.releases == 0 || !heeds_spack_version(subject));
}

/// Whether some call of `hasattr`, `getattr` or `setattr` may name the member. The code then
/// probably tests for the member, or sets it, before reading it.
bool is_asked_for(const python::SyntaxTree& tree, std::string_view member) {
  return std::ranges::any_of(tree.nodes_of(python::Kind::Call), [&](const python::Node& node) {
    return is_one_of(callee_name(tree, node), {"hasattr", "getattr", "setattr"}) &&
           node.size() > 2 &&
           (node[2].kind != python::Kind::String ? callee_name(tree, node) != "getattr"
                                                 : content_of(tree, node[2]) == member);
  });
}

/// Whether the code of `recipe`, or of one of its base classes, may set an attribute called
/// `member` on a spec. True for a null `recipe`.
bool may_assign(const Outline* recipe, std::string_view member) {
  return recipe == nullptr || recipe->exports.assigns_any_attribute ||
         recipe->exports.attributes.has(member);
}

/// Whether some package may have set the attribute on the spec, as MPI providers do with `mpicc`.
bool may_be_added(LinkSubject& subject, const SpecUse& use) {
  const std::string_view member = use.text->value;
  if (may_assign(&subject.recipe, member)) return true;
  // If the spec's package is unknown, any attribute may have been set on it, except for a member of
  // `PackageBase`, which no recipe copies to a spec.
  if (use.receiver.kind == Receiver::Kind::Unknown)
    return api::releases_with_member("PackageBase", member) == 0;
  if (use.receiver.is_own()) return !subject.importers().empty();
  const Outline* recipe = subject.view.outline_of(use.receiver.name);
  if (recipe != nullptr && !recipe->is_virtual) return may_assign(recipe, member);
  return !subject.index.is_complete() || !subject.view.is_known_package(use.receiver.name) ||
         std::ranges::any_of(subject.index.providers(use.receiver.name),
                             [&](const std::string& provider) {
                               return may_assign(subject.view.outline_of(provider), member);
                             });
}

/// The releases in which a spec has the attribute. Spack 0.10 asked the package for any `*libs`.
api::Releases releases_with_attribute(std::string_view name) {
  return api::releases_with_member("Spec", name) |
         (name.ends_with("libs") ? api::before("0.11") : 0);
}

Raise missing_from_spec(const Subject& subject, const SpecUse& use) {
  const std::string_view name = use.text->value;
  const api::Target target = subject.recipe.target;
  const api::Releases working = releases_with_attribute(name);
  Suggester suggester(name);
  for (const api::Entry& entry : api::entries("Spec")) {
    if ((entry.releases & target.releases) != 0 && entry.name != name)
      suggester.consider(entry.name);
  }
  return {.cause = Raise::Cause::Member,
          .type = "AttributeError",
          .place = use.text->origin,
          .message = fmt::format("a spec has no '{}'", name),
          .releases = working != 0 ? target.failing(working) : 0,
          .name = name,
          .meant = suggester.best()};
}

bool is_near_miss(const Raise& fault) {
  return fault.meant && fault.meant->confident && fault.releases == 0;
}

}  // namespace

bool heeds_spack_version(Subject& subject) {
  return subject.symbols().occurrences("spack_version") +
             subject.symbols().occurrences("spack_version_info") >
         0;
}

Finding& report_fault(Subject& subject, const MethodFault& found) {
  const Raise& fault = found.raise;
  Finding& finding = subject.report(
      fault.place,
      fault.releases != 0 ? fmt::format("{} in {}", fault.message, api::describe(fault.releases))
                          : fault.message,
      fault.help.empty() ? did_you_mean(fault.meant) : fault.help);
  finding.identity = fault.message;
  finding.cause = fmt::format("{} {}", subject.recipe.name, fault.message);
  finding.details = {{"exception", std::string(fault.type)},
                     {"method", std::string(found.reach.entry->name)}};
  return finding;
}

void report_faults(Subject& subject, Raise::Cause cause) {
  for (const MethodFault& fault : subject.methods().faults) {
    if (fault.raise.cause == cause && holds(subject, fault)) report_fault(subject, fault);
  }
}

Finding& report_mistake(Subject& subject, const python::Mistake& mistake) {
  Finding& finding = subject.report(mistake.place, mistake.message, mistake.help);
  finding.cause = fmt::format("{} {}", subject.recipe.name, mistake.message);
  relate(finding, mistake.related, mistake.relation);
  subject.offer_fix(finding, Applicability::Unsafe, mistake.mended, mistake.replacement);
  return finding;
}

void report_mistakes(Subject& subject, python::Mistake::Cause cause,
                     std::optional<Severity> severity) {
  for (const auto& [mistake, reach] : subject.methods().mistakes) {
    if (mistake.cause != cause || !is_conclusive(reach)) continue;
    Finding& finding = report_mistake(subject, mistake);
    finding.severity = severity.value_or(finding.severity);
  }
}

Finding& report_failure(Subject& subject, const MethodFailure& failure, const std::string& problem,
                        std::string help) {
  const std::string spec = subject.recipe.name + failure.configuration;
  Finding& finding =
      subject.report(failure.place, fmt::format("{}, as in {}", problem, spec), std::move(help));
  finding.identity = problem;
  finding.details = {{"configuration", spec}, {"method", std::string(failure.reach.entry->name)}};
  constexpr std::size_t kMostRelated = 3;
  std::set<Span> shown;
  for (const Directive* remedy : failure.remedies) {
    if (shown.size() < kMostRelated && shown.insert(remedy->site.span).second)
      relate(finding, remedy->site, fmt::format("it is there with {}", remedy->when.to_string()));
  }
  return finding;
}

MissingMembers::MissingMembers(LinkSubject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const MethodFault& fault : subject.methods().faults) {
    const Raise& raise = fault.raise;
    if (raise.cause != Raise::Cause::Member || !holds(subject, fault) ||
        is_asked_for(tree, raise.name))
      continue;
    // A recipe may leave a member for those that inherit from it to define.
    const auto defines_it = [&](const Recipe* other) {
      return python::Symbols(*other->syntax).occurrences(raise.name) > 0;
    };
    if (fault.is_of_self && std::ranges::any_of(subject.importers(), defines_it)) continue;
    (fault.is_of_self && raise.help.empty() && is_near_miss(raise) ? misspelt : others)
        .push_back(fault);
  }
  for (const SpecUse& use : subject.methods().uses) {
    if (use.kind != SpecUse::Kind::UnknownMember || use.site.file != subject.recipe.file) continue;
    if (subject.recipe.target.failing(releases_with_attribute(use.text->value)) == 0) continue;
    Raise fault = missing_from_spec(subject, use);
    if (is_near_miss(fault)) {
      misspelt.push_back({std::move(fault), use.reach()});
    } else if (!use.caught && !is_asked_for(tree, fault.name) && !heeds_spack_version(subject) &&
               !may_be_added(subject, use)) {
      others.push_back({std::move(fault), use.reach()});
    }
  }
}

}  // namespace spacklint
