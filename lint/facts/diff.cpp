#include "lint/facts/diff.h"

#include <functional>
#include <map>
#include <optional>

#include "lint/facts/codec.h"
#include "lint/facts/condition.h"

namespace spacklint {
namespace {

using Line = FactDiff::Line;

std::vector<Line> lines_of(const PackageFacts& facts) {
  // The kind of each alternative of `AnyDirective`, in the same order.
  constexpr std::array<unsigned, std::variant_size_v<AnyDirective>> kKinds = {
      kVersions, kVariants, kDependencies, kConflicts,       kConflicts,
      kProvides, kPatches,  kResources,    FactDiff::kOthers};
  std::vector<Line> lines;
  facts.for_each_directive([&]<typename Kind>(const Kind& each) {
    const AnyDirective directive = const_cast<Kind*>(&each);
    lines.push_back({directive, kKinds[directive.index()], meaning_of(directive)});
  });
  return lines;
}

std::string as_written(const Line& line) { return line.meaning + meaning_of(line.common().when); }

/// Encodes the directive for comparison at one version, without the version ranges in its
/// condition. Returns nothing if the directive does not apply to `version`.
std::optional<std::string> as_seen_from(const Version& version, const Line& line) {
  if (const auto* declared = std::get_if<VersionDirective*>(&line.directive)) {
    const bool is_it = (*declared)->version.identity() == version.identity();
    return is_it ? std::optional(as_written(line)) : std::nullopt;
  }
  // The condition of a patch for a dependency is about the dependency's versions, so it is compared
  // as written.
  const auto* patch = std::get_if<PatchDirective*>(&line.directive);
  if (version.is_git() || (patch != nullptr && !(*patch)->dependency.empty()))
    return as_written(line);
  const When& when = line.common().when;
  if (!versions_where(when).contains(version)) return std::nullopt;
  std::string text = line.meaning + (when.partly_unknown ? '?' : '.');
  std::vector<std::string> demands;
  for (const SpecText& part : when.parts)
    std::ranges::move(demands_of(part, false), std::back_inserter(demands));
  sort_unique(demands);
  for (const std::string& demand : demands) text.append(demand).push_back(' ');
  return text;
}

using Spell = std::function<std::optional<std::string>(const Line&)>;

/// The encoded directives of one kind, in groups. Their order matters only within a group, such as
/// the definitions of one variant.
using Groups = std::map<std::string, std::vector<std::string>>;

std::map<unsigned, Groups> by_kind(const std::vector<Line>& lines, unsigned kinds,
                                   const Spell& spell) {
  std::map<unsigned, Groups> all;
  for (const Line& line : lines) {
    std::optional<std::string> text = (line.kind & kinds) != 0 ? spell(line) : std::nullopt;
    if (!text) continue;
    Groups& groups = all[line.kind];
    if (const auto* variant = std::get_if<VariantDirective*>(&line.directive)) {
      groups[std::string((*variant)->name->value)].push_back(std::move(*text));
    } else if (const auto* version = std::get_if<VersionDirective*>(&line.directive)) {
      groups[(*version)->version.text()].push_back(std::move(*text));
    } else if (line.kind == kPatches) {
      groups[""].push_back(std::move(*text));
    } else {
      groups.try_emplace(std::move(*text));
    }
  }
  return all;
}

/// Returns the bits of `kinds` for which the two lists of directives differ.
unsigned compare(const std::vector<Line>& before, const std::vector<Line>& after, unsigned kinds,
                 const Spell& spell) {
  std::map<unsigned, Groups> was = by_kind(before, kinds, spell);
  std::map<unsigned, Groups> is = by_kind(after, kinds, spell);
  unsigned differing = 0;
  for (unsigned kind = 1; kind <= kinds; kind *= 2) {
    if (was[kind] != is[kind]) differing |= kind;
  }
  return differing;
}

std::vector<Line> only_in(const std::vector<Line>& lines, const std::vector<Line>& others) {
  std::set<std::string> theirs;
  for (const Line& line : others) theirs.insert(as_written(line));
  std::vector<Line> found;
  std::ranges::copy_if(lines, std::back_inserter(found),
                       [&](const Line& line) { return !theirs.contains(as_written(line)); });
  return found;
}

}  // namespace

const Directive& FactDiff::Line::common() const { return common_part(directive); }

FactDiff::FactDiff(const PackageFacts& before, const PackageFacts& after)
    : before_(lines_of(before)),
      after_(lines_of(after)),
      removed_(only_in(before_, after_)),
      added_(only_in(after_, before_)),
      traits_differ_(meaning_of(before) != meaning_of(after)),
      kinds_(compare(before_, after_, kEveryKind, as_written)) {
  for (const Line& line : added_) new_.insert(&line.common());
}

std::vector<const Line*> FactDiff::lines_only_in(State state, const Version& version) const {
  const std::vector<Line>& own = state == State::Before ? removed_ : added_;
  std::set<std::optional<std::string>> theirs = {std::nullopt};
  for (const Line& line : own.empty() ? own : state == State::Before ? after_ : before_)
    theirs.insert(as_seen_from(version, line));
  std::vector<const Line*> found;
  for (const Line& line : own) {
    if (!theirs.contains(as_seen_from(version, line))) found.push_back(&line);
  }
  return found;
}

unsigned FactDiff::kinds_that_differ_at(const Version& version) const {
  return compare(before_, after_, kinds_,
                 [&](const Line& line) { return as_seen_from(version, line); });
}

}  // namespace spacklint
