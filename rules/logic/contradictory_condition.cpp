#include "lint/logic/witness_spec.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/clash_report.h"

namespace spacklint::rules::contradictory_condition {
namespace {

using Condition = Questions::Condition;
using solve::Answer;

solve::Layers layers_for(const Condition& condition) {
  return solve::kDefinitions | (condition.dependencies().empty() ? 0U : solve::kDependsOn + 0U);
}

/// Whether the unsatisfiable `core` shows that the condition itself is at fault. It does not if it
/// has a `depends_on` on a package that the condition does not name, or two on one package, since
/// those lines then clash with each other.
bool blames_the_condition(const Questions& questions, const Condition& condition,
                          const std::vector<int>& core) {
  auto named = condition.dependencies();
  return !std::ranges::any_of(core, [&](int number) {
    const solve::Cause& cause = questions.cause(number);
    return cause.layer == solve::kDependsOn &&
           named.erase(static_cast<const DependencyDirective*>(cause.directive)->name()) == 0;
  });
}

std::string reason(const Questions& questions, const Condition& condition,
                   const std::vector<int>& core) {
  for (const int number : core) {
    const solve::Cause& cause = questions.cause(number);
    if (cause.layer == solve::kDependsOn) {
      return fmt::format(
          "the package needs {} there",
          static_cast<const DependencyDirective*>(cause.directive)->spec.text->value);
    }
  }
  for (const int number : core) {
    const solve::Cause& cause = questions.cause(number);
    if (!std::ranges::any_of(directives_of(cause),
                             [](const Directive* each) { return each->when.always(); }))
      return fmt::format("the variant '{}' does not exist there, so it is neither on nor off",
                         cause.variant());
  }
  if (!core.empty())
    return fmt::format("the definition of '{}' rules it out", questions.cause(core[0]).variant());
  return condition.literals_before == 0 || condition.with_it[0] == solve::kTrue
             ? "its parts exclude each other"
             : "the conditions around it, or the tests before it, rule it out";
}

/// The highest declared version that all `parts` of a condition allow. Null if there is none.
const VersionDirective* highest_version_in(const Recipe& recipe,
                                           const std::vector<SpecText>& parts) {
  const VersionDirective* highest = nullptr;
  for (const VersionDirective* declared : recipe.versions) {
    const auto excludes_it = [&](const SpecText& part) {
      return part.spec() != nullptr && !part.spec()->versions.contains(declared->version);
    };
    if (!std::ranges::any_of(parts, excludes_it) &&
        (highest == nullptr || declared->version > highest->version))
      highest = declared;
  }
  return highest;
}

/// Whether a recipe that imports this one adds a definition of a variant in the unsatisfiable
/// `core`. The condition may then hold in that subclass.
bool is_redefined_below(const LinkSubject& subject, const Questions& questions,
                        const std::vector<int>& core) {
  return std::ranges::any_of(core, [&](int number) {
    const std::string_view variant = questions.cause(number).variant();
    return !variant.empty() && std::ranges::any_of(subject.importers(), [&](const Recipe* other) {
      return other->definitions_of(variant).size() > subject.recipe.definitions_of(variant).size();
    });
  });
}

/// Whether the condition asks only for versions of a dependency that are below what the package now
/// needs, as `^python@:2` often does. Such a line is left over, and does no harm.
bool is_outgrown(const Questions& questions, const Condition& condition,
                 const std::vector<int>& core) {
  const auto is_below = [&](const Spec& needed) {
    return std::ranges::any_of(condition.parts(), [&](const SpecText& part) {
      return part.spec() != nullptr &&
             std::ranges::any_of(part.spec()->dependencies, [&](const Spec& asked) {
               return asked.name == needed.name && !asked.versions.matches_nothing() &&
                      !needed.versions.matches_nothing() &&
                      !asked.versions.intersects(needed.versions) &&
                      asked.versions.ranges().back().low < needed.versions.ranges().front().low;
             });
    });
  };
  return std::ranges::any_of(core, [&](int number) {
    const solve::Cause& cause = questions.cause(number);
    return cause.layer == solve::kDependsOn &&
           is_below(*static_cast<const DependencyDirective*>(cause.directive)->spec.spec());
  });
}

/// Whether `site` is in a `conflicts`. If other lines already rule out what that names, it is only
/// redundant.
bool is_in_conflict(const Recipe& recipe, Place site) {
  return std::ranges::any_of(recipe.conflicts, [&](const Directive* each) {
    return each->call.file == site.file && each->call.span.contains(site.span);
  });
}

bool is_or(const python::SyntaxTree& tree, const python::Node& node) {
  return node.kind == python::Kind::Boolean && tree.text(node[1]) == "or";
}

/// The `or` nodes whose right operand holds the test at `site`, innermost first.
std::vector<const python::Node*> ors_that_end_in(const python::SyntaxTree& tree, Place site) {
  std::vector<const python::Node*> found;
  if (site.file != &tree.file()) return found;
  for (const python::Node& node : tree.nodes_of(python::Kind::Boolean)) {
    if (is_or(tree, node) && node.back().span.contains(site.span)) found.push_back(&node);
  }
  return found;
}

/// Whether the right operand of the `or` stands among the operands before it too.
bool repeats_an_operand(const python::SyntaxTree& tree, const python::Node& either) {
  const std::string shape = python::shape_of(tree, either.back().bare());
  for (const python::Node* left = &either[0].bare();; left = &(*left)[0].bare()) {
    const bool has_more = is_or(tree, *left);
    if (python::shape_of(tree, has_more ? left->back().bare() : *left) == shape) return true;
    if (!has_more) return false;
  }
}

void check(LinkSubject& subject) {
  auto& questions = subject.questions();
  for (const auto& [place, ways] : questions.conditions) {
    const auto may_hold = [&](const Condition& way) {
      return way.with_it.size() < 2 ||
             questions.near.solve(way.with_it, layers_for(way)) != Answer::Impossible;
    };
    if (std::ranges::any_of(ways, may_hold)) continue;
    // Report only if the enclosing conditions can hold. If they cannot, they have a finding of
    // their own.
    const auto way = std::find_if(ways.begin(), ways.end(), [&](const Condition& each) {
      return questions.near.solve(each.before(), layers_for(each)) == Answer::Possible;
    });
    if (way == ways.end()) continue;
    auto core = questions.near.explain(way->with_it, solve::kDefinitions);
    if (!core) core = questions.near.explain(way->with_it, layers_for(*way));
    if (!core || !blames_the_condition(questions, *way, *core) ||
        is_redefined_below(subject, questions, *core)) {
      continue;
    }
    Finding& finding = subject.report(*way->text, way->site,
                                      fmt::format("'{}' can never hold here", way->text->value),
                                      reason(questions, *way, *core));
    const python::SyntaxTree& tree = *subject.recipe.syntax;
    const auto ors = ors_that_end_in(tree, core->empty() ? way->site : Place());
    const bool is_repeat =
        std::ranges::any_of(ors, [&](const auto* each) { return repeats_an_operand(tree, *each); });
    const bool is_whole_operand =
        !ors.empty() && ors.front()->back().bare().kind != python::Kind::Boolean;
    if (is_repeat) {
      finding.identity = finding.message;
      finding.message = fmt::format("this `or` tests '{}' twice", way->text->value);
      finding.help = "remove the second test, or change it to the one that was meant";
    }
    if (!subject.repository.is_builtin() &&
        (is_outgrown(questions, *way, *core) || (is_whole_operand && !is_repeat) ||
         (!core->empty() && is_in_conflict(subject.recipe, way->site))))
      finding.severity = Severity::Note;
    const std::vector<SpecText> parts = way->parts();
    for (const SpecText& part : parts) {
      if (part.text != way->text && !way->site.span.contains(part.text->origin.span))
        relate(finding, part.text->origin, "together with this");
    }
    if (!parts.empty())
      add_witness(finding, witness_spec(highest_version_in(subject.recipe, parts), parts));
    for (const int number : *core) relate_cause(finding, questions.cause(number));
  }
}

}  // namespace

extern const Rule rule = {{.name = "contradictory-condition",
                           .topic = "logic",
                           .severity = Severity::Warning,
                           .summary = "A condition that can never hold",
                           .explanation = R"(
A directive's `when`, a conflict, or a test in a method is reported if it can never hold, given
the blocks and branches around it and the definitions of the variants. A condition on `^x` is
also compared with the package's `depends_on("x")`. Any version counts as possible, declared or
not. A line in a loop is reported only if it is dead in every round. Outside the builtin
repository, a directive for versions of a dependency that the package has outgrown gets a note,
and so does a `conflicts` on what other lines already rule out, or an operand of `or` that earlier
tests already cover. A test that an `or` repeats is reported as a repetition.)",
                           .wrong = R"(
def configure_args(self):
    if self.spec.satisfies("@1:"):
        return ["--old"]
    elif self.spec.satisfies("@2:"):
        return ["--new"]
    return [])",
                           .right = R"(
def configure_args(self):
    if self.spec.satisfies("@2:"):
        return ["--new"]
    elif self.spec.satisfies("@1:"):
        return ["--old"]
    return [])"},
                          check};

}  // namespace spacklint::rules::contradictory_condition
