#include "rules/source_subject.h"

namespace spacklint::rules::dependency_range {
namespace {

using namespace upstream;

std::string_view range_text(const DependencyDirective& line) {
  const Span span = line.spec.spec()->version_span;
  return line.spec.text->value.substr(span.begin, span.size());
}

/// Whether a `conflicts` or a `requires` may narrow the dependency's versions further.
bool is_narrowed(const Inspection& inspection, const Configuration& configuration,
                 const std::string& package) {
  const auto names_it = [&](const SpecText& text) {
    return contains(text.text->value, package + "@") || contains(text.text->value, package + " @");
  };
  const auto is_about_it = [&](const Directive& line, std::span<const SpecText> specs) {
    return configuration.applies(line) != Truth::No &&
           (std::ranges::any_of(specs, names_it) || std::ranges::any_of(line.when.parts, names_it));
  };
  return std::ranges::any_of(inspection.recipe.conflicts,
                             [&](const auto* line) {
                               return is_about_it(*line, {&line->spec, 1});
                             }) ||
         std::ranges::any_of(inspection.recipe.requirements, [&](const auto* line) {
           return is_about_it(*line, line->alternatives);
         });
}

Numbers numbers_in(const VersionDirective* directive) {
  return numbers_of(directive->version.text());
}

void check_range(SourceSubject& subject, const Want& want) {
  const Inspection& inspection = subject.inspection;
  const Configuration& configuration = want.configuration;
  const Need& need = want.need;
  const std::string& package = want.package;
  const Bounds& bounds = need.bounds;
  const Numbers lowest = bounds.floor() != nullptr ? bounds.floor()->numbers : Numbers();
  const auto lines = lines_on(inspection, configuration, package, Truth::Yes);
  if (lines.empty() || is_narrowed(inspection, configuration, package)) return;
  const DependencyDirective& line = *lines[0];
  const auto report = [&](std::string_view what) -> Finding& {
    return subject.report(subject.recipe.owns(line) ? line.site : inspection.version.site, package,
                          fmt::format("{} needs {} {}, but the recipe {}",
                                      subject.spec_of(configuration), need.name, bounds.text, what),
                          need.line, "asked for here");
  };
  const std::string_view written = range_text(line);
  const bool is_pin = !written.empty() && written.find_first_of(":,=") == std::string_view::npos;
  if (need.kind != Need::Kind::Library && is_pin && bounds.cap() == nullptr &&
      compare(numbers_of(written), lowest) == 0 && package != "cmake") {
    Finding& finding = report(fmt::format("pins it to {}", written));
    const std::uint32_t end = line.spec.spec()->version_span.end;
    const Place last = line.spec.text->literal({end - 1, end});
    finding.help = fmt::format("write @{}:", written);
    if (last.file == inspection.recipe.file && line.site.span.contains(last.span))
      subject.offer_fix(finding, Applicability::Unsafe, {last.file, {last.span.end, last.span.end}},
                        ":");
    return;
  }

  // Spack builds with the newest of a tool, so only a bound that the recipe states can be wrong.
  if (need.kind == Need::Kind::Tool && package != "python" &&
      (written.empty() || !inspection.recipe.owns(line)))
    return;
  const auto allowed = allowed_versions(inspection, configuration, package);
  const auto fits = [&](const VersionDirective* each) { return bounds.allows(numbers_in(each)); };
  const bool is_sure =
      lines.size() == lines_on(inspection, configuration, package, Truth::Maybe).size();
  if (!allowed.empty() && std::ranges::none_of(allowed, fits)) {
    // A library may count its versions in another way than its package does.
    if (need.kind == Need::Kind::Library || !is_sure) return;
    report(fmt::format("allows no such version of {}", package)).severity = Severity::Error;
    return;
  }
  const Numbers stated = written.empty() ? Numbers() : numbers_of(written);
  const auto refused = std::ranges::find_if(allowed, [&](const VersionDirective* each) {
    return !fits(each) && (!each->is_set("deprecated") ||
                           (!stated.empty() && compare(numbers_in(each), lowest) < 0));
  });
  const bool is_too_low =
      need.kind == Need::Kind::Tool && is_sure && !stated.empty() &&
      compare(stated, Numbers(lowest.begin(), lowest.begin() + std::min(std::ssize(lowest),
                                                                        std::ptrdiff_t{2}))) < 0;
  if (refused == allowed.end() && !is_too_low) return;
  Finding& finding = report(fmt::format(
      "allows {}@{}", package,
      refused != allowed.end() ? std::string_view((*refused)->version.text()) : written));
  if (need.marker.empty() && !bounds.as_spack_range().empty())
    subject.offer_dependency(finding, want);
}

void check(SourceSubject& subject) {
  const auto has_bounds = [](const Need& need) { return need.bounds.binds(); };
  for_each_want(subject.inspection, has_bounds,
                [&](const Want& want) { check_range(subject, want); });
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "dependency-range",
             .topic = "source",
             .severity = Severity::Warning,
             .summary = "A dependency's versions are not those that the sources ask for",
             .explanation = R"(
Reported by `spacklint source` if the recipe allows a declared version that upstream refuses, or
pins a version that upstream gives as its lower bound, which is a lost colon. It is an error if
upstream refuses all that the recipe allows. For `python`, `cmake` and `meson`, which are often
externals, a lower bound that is too low counts even if no such version is declared.)"},
    .check = check};

}  // namespace spacklint::rules::dependency_range
