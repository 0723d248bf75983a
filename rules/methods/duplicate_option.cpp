#include <map>
#include "lint/methods/guards.h"
#include "rules/rule.h"

namespace spacklint::rules::duplicate_option {
namespace {

bool sets_alike(const BuildOption& one, const BuildOption& other) {
  return one.variant == other.variant &&
         (!one.variant.empty() || one.value.same(other.value) ||
          trim(one.place.file->text(one.place.file->line_at(one.place.span.begin))) ==
              trim(other.place.file->text(other.place.file->line_at(other.place.span.begin))));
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
    const auto replaced = std::ranges::find_if(earlier, [&](const BuildOption* first) {
      return first->place.span < option.place.span &&
             holds_wherever(methods, option.reach.guard, first->reach.guard);
    });
    if (replaced != earlier.end()) {
      const bool is_alike = sets_alike(**replaced, option);
      Finding& finding = subject.report(
          option.place,
          fmt::format(fmt::runtime(is_alike ? "{} is set twice"
                                            : "{} is set again, so its first value is never used"),
                      option.name),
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
branch replaces is not reported. If both options are written alike, the finding is a note.)x",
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
