#include "lint/solve/nearest.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/solve/variants.h"

namespace spacklint::solve {
namespace {

/// How many other versions or values are tried for one part of a request.
constexpr std::size_t kMostTries = 200;
/// How many parts of a request may be changed or dropped.
constexpr int kMostChanges = 6;

std::string edited(std::string_view text, Span span, std::string_view instead) {
  std::string_view before = text.substr(0, span.begin);
  if (instead.empty()) before = trim(before);
  return std::string(trim(fmt::format("{}{}{}", before, instead, text.substr(span.end))));
}

bool is_possible(const Request& like, const std::string& text) {
  return Request(like.root, text, like.allowances).answer() == Answer::Possible;
}

/// The shortest spec for exactly this release: `@1.2` if that matches no other release, and
/// otherwise `@=1.2`.
std::string pin_of(const Package& package, const Release& release) {
  const VersionKey past = release.directive->version.key_past_prefix();
  const bool is_alone = &release == &package.releases.back() || (&release + 1)->key >= past;
  return fmt::format("@{}{}", is_alone ? "" : "=", release.text);
}

/// Returns a spec for each version outside the requested range, nearest first. At equal distance,
/// the newer version comes first.
std::vector<std::string> other_versions(const Request& request, const RequestPart& part) {
  const Package& package = request.root.catalog.package(part.node().name);
  const VersionList::Ranges& asked = part.node().versions.ranges();
  if (asked.empty()) return {};
  const std::vector<Release>& all = package.releases;
  auto above = std::ranges::lower_bound(all, asked.back().high, {}, &Release::key);
  auto below =
      std::make_reverse_iterator(std::ranges::lower_bound(all, asked[0].low, {}, &Release::key));
  std::vector<std::string> pins;
  const auto add = [&](const Release& release) {
    if (!release.is_deprecated || request.allowances.deprecated)
      pins.push_back(pin_of(package, release));
  };
  while (above != all.end() || below != all.rend()) {
    if (above != all.end()) add(*above++);
    if (below != all.rend()) add(*below++);
  }
  return pins;
}

/// Returns a spec for each value of the variant, last declared first, because lists of standards
/// and of hardware go from old to new.
std::vector<std::string> all_values(const Package& package, std::string_view name) {
  std::vector<std::string> settings;
  if (package.recipe == nullptr) return settings;
  for (const VariantDirective* definition : package.recipe->definitions_of(name)) {
    for (const VariantValue& value : definition->values)
      settings.push_back(variant_text(name, value.text->value));
  }
  std::ranges::reverse(settings);
  return settings;
}

std::optional<std::string> change_part(Request& request, std::size_t number) {
  if (!request.allows_instead(number, std::nullopt)) return std::nullopt;
  const RequestPart& part = request.parts()[number];
  std::vector<std::string> others;
  if (part.kind == RequestPart::Kind::Version) others = other_versions(request, part);
  if (part.kind == RequestPart::Kind::Variant && !part.node().variants[0].propagates) {
    const VariantConstraint& variant = part.node().variants[0];
    others = all_values(request.root.catalog.package(part.node().name), variant.name);
    // Keep only replacements of the same form. An `a=b` in the place of a `+a` would merge with the
    // text before it.
    std::erase_if(others,
                  [&](const auto& other) { return contains(other, "=") == variant.is_boolean(); });
  }
  others.resize(std::min(others.size(), kMostTries));
  for (const std::string& other : others) {
    std::string text = edited(request.text, part.span, other);
    const Spec spec = parse_request(text, request.root.catalog.rules);
    if (request.allows_instead(number, parts_of(spec, text)[number]) && is_possible(request, text))
      return text;
  }
  const std::string without = edited(request.text, part.span, "");
  return is_possible(request, without) ? std::optional(without) : std::nullopt;
}

/// Tries to make the request possible by adding a value for the sticky variant that the step
/// `sticky` blames. Returns the longer spec if one works.
std::optional<std::string> set_sticky_variant(const Request& request, const Step& sticky) {
  const std::string& text = request.text;
  const Spec spec = parse_request(text, request.root.catalog.rules);
  const Spec* named = nullptr;
  spec.for_each_node(
      [&](const Spec& node) { named = node.name == sticky.package ? &node : named; });
  std::vector<std::string> settings =
      all_values(request.root.catalog.package(sticky.package), sticky.name);
  if (named != nullptr && named->variant(sticky.name) != nullptr) return std::nullopt;
  settings.resize(std::min(settings.size(), kMostTries));
  const std::size_t end =
      named != nullptr ? std::min(text.find_first_of("^%", named->name_span.end), text.size())
                       : text.size();
  for (const std::string& setting : settings) {
    std::string longer(trim(fmt::format("{}{} {} {}", trim(text.substr(0, end)),
                                        named != nullptr ? "" : " ^" + sticky.package, setting,
                                        text.substr(end))));
    if (is_possible(request, longer)) return longer;
  }
  return std::nullopt;
}

std::optional<std::string> nearest_within(Request& request, int changes) {
  for (const Step& step : request.proof()) {
    if (step.kind != Cause::Kind::Sticky) continue;
    if (auto text = set_sticky_variant(request, step)) return text;
  }
  for (const std::size_t number : request.failing_parts()) {
    if (auto text = change_part(request, number)) return text;
  }
  if (request.failing_parts().empty() || changes == 1) return std::nullopt;
  // No single change makes the request possible, so drop its last failing part and try again with
  // the rest.
  const Span last = request.parts()[request.failing_parts().back()].span;
  Request shorter(request.root, edited(request.text, last, ""), request.allowances);
  if (shorter.answer() == Answer::Possible) return shorter.text;
  return nearest_within(shorter, changes - 1);
}

}  // namespace

std::optional<std::string> nearest_request(Request& request) {
  return nearest_within(request, kMostChanges);
}

}  // namespace spacklint::solve
