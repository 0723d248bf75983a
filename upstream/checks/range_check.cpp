#include "upstream/checks/range_check.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "upstream/rules.h"

namespace spacklint::upstream {
namespace {

using Lines = std::vector<const DependencyDirective*>;

/// Those on `package` that apply at least that surely, the recipe's own with a range first.
Lines lines_on(const Inspection& inspection, const Configuration& configuration,
               std::string_view package, Truth least) {
  Lines lines = inspection.recipe.dependencies;
  std::erase_if(lines, [&](const DependencyDirective* line) {
    return line->name() != package || line->types == kTest ||
           (configuration.meets(line->when) < least || (line->hosts & kDefaultHost) == 0);
  });
  std::ranges::stable_sort(lines, std::greater(), [&](const DependencyDirective* line) {
    const VersionList& versions = line->spec.spec()->versions;
    return std::tuple(inspection.recipe.owns(*line), versions.is_constrained(),
                      versions.ranges().empty() ? VersionKey() : versions.ranges()[0].low);
  });
  return lines;
}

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

}  // namespace

std::vector<const VersionDirective*> allowed_versions(const Inspection& inspection,
                                                      const Configuration& configuration,
                                                      std::string_view package) {
  const Recipe* recipe = inspection.index.recipe(package);
  if (recipe == nullptr) return {};
  const Lines lines = lines_on(inspection, configuration, package, Truth::Maybe);
  std::vector<const VersionDirective*> versions = recipe->versions_on(kDefaultHost);
  std::erase_if(versions, [&](const VersionDirective* each) {
    return std::ranges::any_of(each->version.text(), is_letter) || numbers_in(each).empty() ||
           std::ranges::any_of(lines, [&](const auto* line) {
             return !line->spec.spec()->versions.contains(each->version);
           });
  });
  std::ranges::sort(versions, std::greater(), &VersionDirective::version);
  return versions;
}

std::string dependency_line(const Inspection& inspection, const Configuration& configuration,
                            const Need& need, std::string_view package) {
  const bool is_language = need.kind == Need::Kind::Language;
  const bool is_tool = need.is_for_build || is_language || package == "pkgconfig";
  const char* type = is_tool                            ? R"(, type="build")"
                     : need.kind == Need::Kind::Library ? ""
                                                        : R"(, type=("build", "run"))";
  const bool has_lines = !is_language || inspection.recipe.may_depend_on(package);
  return fmt::format("depends_on(\"{}{}\"{}{})", package, need.bounds.as_spack_range(), type,
                     when_argument(inspection, configuration, has_lines));
}

void check_range(Inspection& inspection, const Configuration& configuration, const Need& need,
                 const std::string& package) {
  const Bounds& bounds = need.bounds;
  const Lines lines = lines_on(inspection, configuration, package, Truth::Yes);
  if (lines.empty() || (bounds.lowest.empty() && bounds.highest.empty()) ||
      is_narrowed(inspection, configuration, package))
    return;
  const DependencyDirective& line = *lines[0];
  const auto report = [&](std::string_view what) {
    const Place place = inspection.recipe.owns(line) ? line.site : inspection.version.site;
    Finding* finding = inspection.report(
        kDependencyRange, place, package,
        fmt::format("{} needs {} {}, but the recipe {}", inspection.spec_of(configuration),
                    need.name, bounds.text, what));
    if (finding != nullptr) inspection.relate(*finding, need.line, "asked for here");
    return finding;
  };

  const std::string_view written = range_text(line);
  const bool is_pin = !written.empty() && written.find_first_of(":,=") == std::string_view::npos;
  if (need.kind != Need::Kind::Library && is_pin && bounds.highest.empty() &&
      compare(numbers_of(written), bounds.lowest) == 0 && package != "cmake") {
    Finding* finding = report(fmt::format("pins it to {}", written));
    const std::uint32_t end = line.spec.spec()->version_span.end;
    const Place last = line.spec.text->literal({end - 1, end});
    if (finding != nullptr) finding->help = fmt::format("write @{}:", written);
    if (finding != nullptr && last.file == inspection.recipe.file &&
        line.site.span.contains(last.span))
      finding->fix =
          Fix{Applicability::Unsafe, {Edit::of({last.file, {last.span.end, last.span.end}}, ":")}};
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
    if (Finding* finding = report(fmt::format("allows no such version of {}", package)))
      finding->severity = Severity::Error;
    return;
  }
  const Numbers stated = written.empty() ? Numbers() : numbers_of(written);
  const auto refused = std::ranges::find_if(allowed, [&](const VersionDirective* each) {
    return !fits(each) && (!each->is_set("deprecated") ||
                           (!stated.empty() && bounds.is_too_low(numbers_in(each))));
  });
  const bool is_too_low =
      need.kind == Need::Kind::Tool && is_sure && !stated.empty() &&
      compare(stated, Numbers(bounds.lowest.begin(),
                              bounds.lowest.begin() +
                                  std::min(std::ssize(bounds.lowest), std::ptrdiff_t{2}))) < 0;
  if (refused == allowed.end() && !is_too_low) return;
  Finding* finding = report(fmt::format(
      "allows {}@{}", package,
      refused != allowed.end() ? std::string_view((*refused)->version.text()) : written));
  if (finding != nullptr && need.marker.empty() && !bounds.as_spack_range().empty())
    inspection.offer_line(*finding, dependency_line(inspection, configuration, need, package));
}

}  // namespace spacklint::upstream
