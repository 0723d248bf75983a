#include <map>
#include "lint/methods/guards.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::duplicate_option {
namespace {

bool sets_alike(const BuildOption& one, const BuildOption& other) {
  return one.variant == other.variant &&
         (!one.variant.empty() || one.value.same(other.value) ||
          trim(one.place.file->text(one.place.file->line_at(one.place.span.begin))) ==
              trim(other.place.file->text(other.place.file->line_at(other.place.span.begin))));
}

/// The variable that the statement around the option assigns or appends to, or else the statement's
/// own text. Options that are written into one such list keep their order.
std::string_view list_around(const python::SyntaxTree& tree, const BuildOption& option) {
  using python::Kind;
  for (const python::Node& block : tree.nodes_of(Kind::Block)) {
    for (const python::Node& statement : block.children()) {
      if (!statement.span.contains(option.place.span)) continue;
      if (statement.kind == Kind::Assign || statement.kind == Kind::AugAssign)
        return tree.text(statement[0]);
      const bool is_added = statement.kind == Kind::Expression &&
                            is_one_of(callee_name(tree, statement[0]), {"append", "extend"}) &&
                            statement[0][0].kind == Kind::Attribute;
      return tree.text(is_added ? statement[0][0][0] : statement);
    }
  }
  return "";
}

void check(Subject& subject) {
  const MethodUses& methods = subject.methods();
  std::map<std::pair<const MethodEntry*, std::string_view>, std::vector<const BuildOption*>>
      set_so_far;
  for (const BuildOption& option : methods.steps.options) {
    if (option.tool != BuildOption::Tool::CMake || option.name.empty() || !option.is_returned ||
        option.place.file != subject.recipe.file ||
        !is_one_of(option.reach.entry->name, {"cmake_args", "meson_args"}) ||
        !is_conclusive(option.reach))
      continue;
    std::vector<const BuildOption*>& earlier = set_so_far[{option.reach.entry, option.name}];
    const auto comes_before = [&](const BuildOption* first) {
      return list_around(*subject.recipe.syntax, *first) ==
             list_around(*subject.recipe.syntax, option);
    };
    // If the order is not known, one replaces the other for certain only if both always come
    // together.
    const auto replaced = std::ranges::find_if(earlier, [&](const BuildOption* first) {
      return first->place.span < option.place.span &&
             holds_wherever(methods, option.reach.guard, first->reach.guard) &&
             (comes_before(first) ||
              holds_wherever(methods, first->reach.guard, option.reach.guard));
    });
    if (replaced != earlier.end()) {
      const bool is_alike = sets_alike(**replaced, option);
      const char* fault = is_alike ? "is set twice"
                          : comes_before(*replaced)
                              ? "is set again, so its first value is never used"
                              : "is set twice, so one of its values is never used";
      Finding& finding = subject.report(option.place, fmt::format("{} {}", option.name, fault),
                                        "remove one of them");
      if (is_alike) finding.severity = Severity::Note;
      relate(finding, (*replaced)->place, "first set here");
    }
    // A loop may set one option a great many times, so repeats from the same place are not stored.
    if (earlier.empty() || earlier.back()->place != option.place) earlier.push_back(&option);
  }
}

}  // namespace

extern const Rule rule = {{.name = "duplicate-option",
                           .topic = "methods",
                           .severity = Severity::Warning,
                           .summary = "A CMake option that a later one always replaces",
                           .explanation = R"x(
CMake keeps the last value of a variable. An option does nothing if a later option always sets the
same variable again, and a variant that gives the earlier value is then ignored. A default that a
branch replaces is not reported. Options in two lists, which may be joined in any order, are
reported only if they always come together. If both options are written alike, the finding is a note.)x",
                           .wrong = R"x(
variant("gui", default=True, description="Build the GUI")

def cmake_args(self):
    return [f"-DGUI={self.spec.variants['gui'].value}", "-DGUI=ON"])x",
                           .right = R"x(
variant("gui", default=True, description="Build the GUI")

def cmake_args(self):
    return [f"-DGUI={self.spec.variants['gui'].value}"])x"},
                          check};

}  // namespace spacklint::rules::duplicate_option
