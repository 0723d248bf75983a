#include "rules/rule.h"
#include "rules/support/own_directives.h"

namespace spacklint::rules::duplicate_version {
namespace {

auto key_of(const VersionDirective& directive) { return directive.version.identity(); }

bool have_same_arguments(const VersionDirective& earlier, const VersionDirective& later) {
  return std::ranges::equal(earlier.arguments, later.arguments, [](const auto& a, const auto& b) {
    return a.name == b.name &&
           (a.text != nullptr && b.text != nullptr ? a.text->value == b.text->value
                                                   : a.value.text() == b.value.text());
  });
}

/// The lines of `later`, if they can be deleted without changing anything, and otherwise an empty
/// place. They can if `later` repeats `earlier` exactly and shares its lines with nothing else.
Place removable_lines(const VersionDirective& earlier, const VersionDirective& later) {
  const SourceFile& file = *later.call.file;
  const auto indent_of = [&](Place call) {
    return file.text({file.line_at(call.span.begin).begin, call.span.begin});
  };
  const Span last_line = file.line_at(later.call.span.end);
  const bool is_plain_repeat = later.call == later.site && earlier.call == earlier.site &&
                               later.call.text() == earlier.call.text() &&
                               later.call.span.contains(later.name->origin.span) &&
                               later.name->is_plain_literal() &&
                               have_same_arguments(earlier, later);
  // The call must be indented as a class's body is. A more deeply indented call could be the only
  // statement of a block, which deleting it would leave empty.
  const bool stands_alone = is_one_of(indent_of(later.call), {"    ", "\t"}) &&
                            indent_of(earlier.call) == indent_of(later.call) &&
                            last_line.end == later.call.span.end;
  if (!is_plain_repeat || !stands_alone) return {};
  const std::uint32_t previous_end =
      file.line_at(file.line_at(later.call.span.begin).begin - 1).end;
  return {&file, {previous_end, last_line.end}};
}

void check(Subject& subject) {
  if (!subject.recipe.may_repeat_a_version()) return;
  for_each_repeat<VersionDirective>(
      subject.recipe, key_of, [&](const auto& earlier, const auto& later) {
        if (earlier.name->locate() == later.name->locate()) return;
        Finding& finding = subject.report(
            *later.name, later.site, fmt::format("version {} is declared twice", later.name->value),
            "Spack keeps only the later declaration");
        relate(finding, earlier.name->locate(), "first declared here");
        const auto declarations =
            std::count_if(subject.recipe.versions.begin(), subject.recipe.versions.end(),
                          [&](const auto* v) { return key_of(*v) == key_of(later); });
        if (declarations == 2)
          subject.offer_fix(finding, Applicability::Safe, removable_lines(earlier, later), "");
        if (!subject.repository.is_builtin() && earlier.name->value == later.name->value &&
            have_same_arguments(earlier, later))
          finding.severity = Severity::Note;
      });
}

}  // namespace

extern const Rule rule = {
    {.name = "duplicate-version",
     .topic = "declarations",
     .severity = Severity::Warning,
     .reports_a_repeat = true,
     .summary = "A version that is declared twice",
     .explanation = R"(
Spack keeps the later declaration. Often one of the two was meant for another release, which is
then missing, or whose checksum the version now has. Separators and leading zeros do not count:
1.02 is 1.2. The safe fix removes an exact repeat, which outside the builtin repository is a note.)",
     .wrong = R"(
version("main", branch="main", git="https://demo.test/demo.git")
version("main", branch="main", git="https://demo.test/demo.git"))",
     .right = R"(version("main", branch="main", git="https://demo.test/demo.git"))"},
    check};

}  // namespace spacklint::rules::duplicate_version
