#include "lint/logic/guard_literals.h"

#include "lint/methods/guards.h"

namespace spacklint {

bool GuardLiterals::understands(const SpecUse& use) {
  if (use.receiver.kind == Receiver::Kind::Unknown) return false;
  // A name means one thing to `in` and another to `satisfies`.
  return use.spec() != nullptr && use.spec()->name.empty();
}

logic::Literal GuardLiterals::of(const SpecUse& use) {
  logic::Cnf& cnf = encoding_.cnf();
  logic::Atoms& atoms = encoding_.atoms();
  if (!understands(use)) return cnf.fresh();
  logic::Node& node = use.receiver.is_own()
                          ? atoms.root()
                          : atoms.node(use.receiver.name, logic::Atoms::Relation::Provider);
  return cnf.all_of(atoms.satisfies(node, *use.spec()));
}

logic::Literal GuardLiterals::combine(const python::Formula& formula) {
  using FormulaKind = python::Formula::Kind;
  logic::Cnf& cnf = encoding_.cnf();
  switch (formula.kind) {
    case FormulaKind::Test:
      return of(methods_.uses[formula.test]);
    case FormulaKind::Not:
      return -known_.at(formula.left);
    case FormulaKind::And:
      return cnf.all_of({known_.at(formula.left), known_.at(formula.right)});
    case FormulaKind::Or:
      return cnf.any_of({known_.at(formula.left), known_.at(formula.right)});
    case FormulaKind::Opaque:
      break;
  }
  return cnf.fresh();
}

logic::Literal GuardLiterals::of(const python::Formula* guard) {
  if (guard == nullptr) return logic::kTrue;
  return fold_formula(*guard, known_, [&](const python::Formula& part) { return combine(part); });
}

}  // namespace spacklint
