#include "rules/support/spec_mentions.h"

#include <bit>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

using Role = Mention::Role;

class DirectiveMentions {
 public:
  DirectiveMentions(const Recipe& recipe, std::vector<Mention>& all) : recipe_(recipe), all_(all) {}

  void collect() {
    const std::size_t most = count_specs();
    all_.reserve(most);
    seen_.resize(std::bit_ceil(2 * most + 1));
    for (const auto* patch : recipe_.patches) {
      if (!patch->dependency.empty()) add_condition(patch->when, *patch, patch->dependency);
    }
    recipe_.for_each_directive([&](const Directive& d) { add_condition(d.when, d, recipe_.name); });
    for (const auto* variant : recipe_.variants) {
      if (!recipe_.owns(*variant)) continue;
      for (const VariantValue& value : variant->values)
        add_condition(value.when, *variant, recipe_.name);
    }
    for (const auto* d : recipe_.dependencies) {
      if (!d->implied) add(Role::Dependency, d->spec, *d, "");
    }
    for (const auto* d : recipe_.conflicts) add(Role::Conflict, d->spec, *d, recipe_.name);
    for (const auto* d : recipe_.provides) add(Role::Provided, d->spec, *d, "");
    for (const auto* d : recipe_.requirements) {
      for (const SpecText& spec : d->alternatives) add(Role::Requirement, spec, *d, recipe_.name);
    }
  }

 private:
  std::size_t count_specs() const {
    std::size_t count = 0;
    recipe_.for_each_directive([&]<typename Kind>(const Kind& directive) {
      if (!recipe_.owns(directive)) return;
      // The condition of a patch may be about both the package and a dependency.
      count += directive.when.parts.size() * (std::is_same_v<Kind, PatchDirective> ? 2 : 1);
      if constexpr (requires { directive.spec; }) ++count;
      if constexpr (requires { directive.alternatives; }) count += directive.alternatives.size();
      if constexpr (requires { directive.values; }) {
        for (const VariantValue& value : directive.values) count += value.when.parts.size();
      }
    });
    return count;
  }

  void add_condition(const When& when, const Directive& directive, std::string_view receiver) {
    for (const SpecText& part : when.parts) {
      // The condition of a `with when(...)` block around a dependency's patch is taken to be about
      // the recipe's own package, and not about the dependency, as that is what its author means.
      const bool is_blocks =
          receiver != recipe_.name && site_of(part, directive) == part.text->origin;
      add(Role::Condition, part, directive, is_blocks ? recipe_.name : receiver);
    }
  }

  /// Whether the same string from the same place is in `all_` already, as happens with a `with`
  /// block or a loop. If not, this records it, and the caller must append it to `all_` next.
  bool is_repeat(Role role, const SpecText& spec) {
    const std::uint32_t begin = spec.text->origin.span.begin;
    for (std::size_t at = begin + std::hash<const void*>()(spec.parsed) / 16 * 31;; ++at) {
      std::uint32_t& cell = seen_[at & (seen_.size() - 1)];
      if (cell == 0) {
        cell = all_.size() + 1;
        return false;
      }
      const Mention& earlier = all_[cell - 1];
      if (earlier.parsed == spec.parsed && earlier.role == role &&
          earlier.text->origin.span.begin == begin)
        return true;
    }
  }

  void add(Role role, const SpecText& spec, const Directive& directive, std::string_view receiver) {
    if (!recipe_.owns(directive) || is_repeat(role, spec)) return;
    all_.push_back({role, spec.text, spec.parsed, site_of(spec, directive), receiver, &directive});
  }

  const Recipe& recipe_;
  std::vector<Mention>& all_;
  /// An open-addressing hash table whose cells hold an index into `all_` plus 1, or 0 if they are
  /// empty.
  std::vector<std::uint32_t> seen_;
};

std::string_view root_package(const Mention& mention) {
  const Spec& root = *mention.spec();
  if (root.name.empty()) return mention.receiver;
  // A `when=` and `satisfies()` compare the spec's name with the name of the package that they
  // test. They do not look for a dependency of that name.
  const bool is_compared = mention.role == Role::Condition || mention.role == Role::Satisfies;
  return is_compared && root.name != mention.receiver ? std::string_view() : root.name;
}

bool has_unusual_versions(const MentionedNode& at) {
  const VersionList& versions = at.node.versions;
  return versions.is_constrained() && (versions.was_listed() || versions.matches_nothing() ||
                                       versions.ranges()[0].low == VersionKey());
}

}  // namespace

bool Mention::spells_out(Span span) const {
  const Place literal = text->literal(span);
  return literal && literal.file == text->origin.file && text->origin.span.contains(literal.span);
}

std::string_view package_of(const Subject& subject, const Receiver& receiver) {
  return receiver.is_own() ? subject.recipe.name : receiver.name;
}

bool spells_own_versions(const Subject& subject, const MentionedNode& at) {
  const VersionList& versions = at.node.versions;
  return at.parent == nullptr && at.package == subject.recipe.name && versions.is_constrained() &&
         !versions.has_git_ref() && !versions.matches_nothing() &&
         at.mention.spells_out(at.node.version_span) &&
         at.mention.site.span.contains(at.mention.text->origin.span);
}

Mentions::Mentions(Subject& subject) {
  DirectiveMentions(subject.recipe, all).collect();
  for (const SpecUse& use : subject.methods().uses) {
    if (use.parsed == nullptr) continue;
    const Role role = use.kind == SpecUse::Kind::Contains    ? Role::Contains
                      : use.kind == SpecUse::Kind::Satisfies ? Role::Satisfies
                                                             : Role::Condition;
    all.push_back(
        {role, use.text, use.parsed, use.site, package_of(subject, use.receiver), nullptr, &use});
  }
  nodes.reserve(all.size());
  for (const Mention& mention : all) {
    if (mention.spec() == nullptr) continue;
    nodes.push_back({mention, *mention.spec(), nullptr, root_package(mention)});
    mention.spec()->for_each_node([&](const Spec& parent) {
      for (const Spec& node : parent.dependencies) {
        const bool is_compiler = node.direct && !subject.is_current();
        nodes.push_back({mention, node, &parent, is_compiler ? std::string_view() : node.name});
      }
    });
  }
  for (const MentionedNode& at : nodes) {
    const Role role = at.mention.role;
    if (!at.node.variants.empty()) with_variants.push_back(&at);
    if (!at.node.settings.empty()) with_settings.push_back(&at);
    if (has_unusual_versions(at)) with_unusual_versions.push_back(&at);
    if (!at.node.name.empty() &&
        (at.parent != nullptr || (role != Role::Dependency && role != Role::Provided)))
      sought.push_back(&at);
  }
}

}  // namespace spacklint
