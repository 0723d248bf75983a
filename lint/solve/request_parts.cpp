#include "lint/solve/request_parts.h"

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint::solve {
namespace {

using PartKind = RequestPart::Kind;

/// The versions as the solver sees them: `@git.ref=1.2` counts as the plain version 1.2.
VersionList as_solved(const VersionList& versions, std::string_view written) {
  const bool has_stand_in =
      versions.has_git_ref() && versions.ranges().size() == 1 && contains(written.substr(1), "=");
  return has_stand_in ? VersionList(versions.ranges()) : versions;
}

/// The span of the whole word that contains the setting's value, such as all of `arch=a-b-c` for
/// the value `b`.
Span span_of(const Setting& setting, std::string_view text) {
  std::size_t begin = setting.value_span.begin;
  while (begin > 0 && !is_space(text[begin - 1])) --begin;
  const std::size_t end = text.find_first_of(" ^%", setting.value_span.end);
  return Span::of(begin, std::min(end, text.size()));
}

}  // namespace

const Spec& RequestPart::node() const {
  const Spec* innermost = &spec;
  while (!innermost->dependencies.empty()) innermost = &innermost->dependencies[0];
  return *innermost;
}

std::vector<RequestPart> parts_of(const Spec& spec, std::string_view text) {
  const Spec bare{.name = spec.name,
                  .direct = spec.direct,
                  .conditional_edge = spec.conditional_edge,
                  .virtuals = spec.virtuals};
  std::vector<RequestPart> parts;
  const auto add = [&](PartKind kind, Span span) -> Spec& {
    return parts.emplace_back(RequestPart{kind, bare, span}).spec;
  };
  if (const Span span = spec.version_span; spec.versions.is_constrained()) {
    add(PartKind::Version, Span::of(text.rfind('@', span.begin), span.end)).versions =
        as_solved(spec.versions, text.substr(span.begin, span.size()));
  }
  for (const VariantConstraint& variant : spec.variants)
    add(PartKind::Variant, variant.span).variants = {variant};
  for (const Setting& setting : spec.settings)
    add(PartKind::Setting, span_of(setting, text)).settings = {setting};
  for (const Spec& dependency : spec.dependencies) {
    std::vector<RequestPart> below = parts_of(dependency, text);
    Span whole =
        Span::of(text.find_last_of("^%", dependency.name_span.begin), dependency.name_span.end);
    for (const RequestPart& part : below) whole.end = std::max(whole.end, part.span.end);
    Spec alone = dependency;
    alone.versions = {};
    alone.variants = {};
    alone.settings = {};
    alone.dependencies = {};
    below.push_back({PartKind::Dependency, std::move(alone), whole});
    for (RequestPart& part : below) {
      Spec above = bare;
      above.dependencies.push_back(std::move(part.spec));
      part.spec = std::move(above);
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

}  // namespace spacklint::solve
