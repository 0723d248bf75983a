#include "trial/verdict/unsatisfiable.h"

#include <array>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/logic/configurations.h"

namespace spacklint::trial {
namespace {

bool meets(const Spec& spec, const SpecText& condition) {
  return condition.spec() != nullptr && spec.satisfies(*condition.spec());
}

bool meets(const Spec& spec, const When& when) {
  return !when.partly_unknown &&
         std::ranges::all_of(when.parts, [&](const SpecText& part) { return meets(spec, part); });
}

/// Finds the directives that Spack's error message quotes. Spack does not quote them the way that
/// they were written, so they are matched by meaning.
class MessageReader {
 public:
  MessageReader(const Recipe& root, const Index& index) : root_(root), index_(index) {}

  std::vector<const Directive*> take() { return std::move(found_); }

  void read(std::string_view line) {
    static const Regex kStart(R"(^\s*(?:\d+\. |required because )?)");
    static const Regex kDependency(R"(^(\S+) depends on (.+?)(?: when (.+))?$)");
    static const Regex kConflict(R"(^(\S+): (?:'(.*)' )?conflicts with '(.*)'$)");
    static const Regex kRequirement(
        R"(^(.+) is a requirement for package (\S+)(?: when (.+?))?(?: \(.*)?$)");
    static const Regex kOwnWords(R"(^(\S+): (.+)$)");
    static const Regex kVariant(R"(^Cannot set variant '(\S+)' for package '(\S+)')");
    static const Regex kDeprecated(R"(^Package '(\S+)' needs the deprecated version '(\S+)')");
    if (const auto start = kStart.search(line)) line = trim(line.substr(start->front().size()));

    if (const auto dependency = kDependency.search(line)) {
      add_dependency((*dependency)[1], (*dependency)[2], (*dependency)[3]);
    } else if (const auto conflict = kConflict.search(line)) {
      const bool has_when = !(*conflict)[2].empty();
      add_conflict((*conflict)[1], (*conflict)[has_when ? 2 : 3], has_when ? (*conflict)[3] : "");
    } else if (const auto requirement = kRequirement.search(line)) {
      add_requirement((*requirement)[2], (*requirement)[1], (*requirement)[3]);
    } else if (const auto variant = kVariant.search(line)) {
      for (const Directive* it : recipe((*variant)[2]).definitions_of((*variant)[1])) add(it);
    } else if (const auto deprecated = kDeprecated.search(line)) {
      for (const VersionDirective* version : recipe((*deprecated)[1]).versions) {
        if (version->version.text() == (*deprecated)[2]) add(version);
      }
    } else if (const auto words = kOwnWords.search(line)) {
      add_by_message(recipe((*words)[1]).conflicts, (*words)[2]);
      add_by_message(recipe((*words)[1]).requirements, (*words)[2]);
    }
  }

  /// Finds directives by the quoted names and specs in `message`. This is for the errors that Spack
  /// raises before it solves, which say no more than that.
  void read_quotes(std::string_view message, const Spec& asked) {
    const std::vector<std::string_view> pieces = split(message, '\'');
    for (std::size_t i = 1; i < pieces.size(); i += 2) {
      for (const DependencyDirective* dependency : root_.dependencies) {
        if (pieces[i].starts_with(dependency->name()) && is_same(pieces[i], dependency->spec))
          add(dependency);
      }
      for (const Directive* variant : root_.definitions_of(pieces[i])) add(variant);
    }
    if (!contains(message, "deprecated") || !asked.versions.is_constrained()) return;
    for (const VersionDirective* version : root_.versions) {
      if (asked.versions.contains(version->version)) add(version);
    }
  }

 private:
  const Recipe& recipe(std::string_view name) const {
    static const Recipe kNone;
    const Recipe* found = name == root_.name ? &root_ : index_.recipe(name);
    return found == nullptr ? kNone : *found;
  }

  static bool is_same(std::string_view quoted, const SpecText& written) {
    const std::optional<Spec> spec = parse_spec(quoted).spec;
    return spec && meets(*spec, written) && written.spec()->satisfies(*spec);
  }

  /// Among the directives that pass `test` and whose condition the quoted `when` satisfies, adds
  /// the one with the longest condition.
  template <typename Kind, typename Test>
  void add_closest(const std::vector<const Kind*>& directives, std::string_view when, Test test) {
    const Spec quoted = parse_spec(when).spec.value_or(Spec{});
    const Kind* best = nullptr;
    for (const Kind* directive : directives) {
      if (!test(*directive) || !meets(quoted, directive->when)) continue;
      if (best == nullptr || directive->when.to_string().size() > best->when.to_string().size()) {
        best = directive;
      }
    }
    if (best != nullptr) add(best);
  }

  void add_dependency(std::string_view package, std::string_view spec, std::string_view when) {
    add_closest(recipe(package).dependencies, when,
                [&](const DependencyDirective& it) { return is_same(spec, it.spec); });
  }

  void add_conflict(std::string_view package, std::string_view spec, std::string_view when) {
    add_closest(recipe(package).conflicts, when,
                [&](const ConflictDirective& it) { return is_same(spec, it.spec); });
  }

  void add_requirement(std::string_view package, std::string_view spec, std::string_view when) {
    add_closest(recipe(package).requirements, when, [&](const RequirementDirective& it) {
      return std::ranges::any_of(it.alternatives,
                                 [&](const SpecText& choice) { return is_same(spec, choice); });
    });
  }

  template <typename Kind>
  void add_by_message(const std::vector<const Kind*>& directives, std::string_view words) {
    for (const Kind* directive : directives) {
      if (directive->message != nullptr && trim(directive->message->value) == words) add(directive);
    }
  }

  void add(const Directive* directive) {
    if (!contains(found_, directive)) found_.push_back(directive);
  }

  const Recipe& root_;
  const Index& index_;
  std::vector<const Directive*> found_;
};

/// Ranks a directive for blame. The rank is lower for a line that the author of `recipe` is more
/// likely to have to change.
int blame_rank(const Recipe& recipe, const Directive* directive) {
  bool is_declared_here = false;
  recipe.for_each_directive([&](const Directive& it) { is_declared_here |= &it == directive; });
  if (!is_declared_here) return 5;
  if (!recipe.owns(*directive)) return 3;
  if (contains(recipe.conflicts, directive) || contains(recipe.requirements, directive)) return 0;
  const auto dependency = std::ranges::find(recipe.dependencies, directive);
  if (dependency == recipe.dependencies.end()) return 2;
  // A dependency with no constraints only brings the package into the graph, so it gets little
  // blame.
  return (*dependency)->spec.text->value == (*dependency)->name() ? 4 : 1;
}

}  // namespace

Unsatisfiable why_unsatisfiable(const Recipe& recipe, const Index& index, const Spec& spec,
                                std::string_view message) {
  Unsatisfiable clash;
  // First look for the plainest reason, which is a conflict that the spec itself satisfies.
  for (const ConflictDirective* conflict : recipe.conflicts) {
    if (conflict->certain && conflict->hosts == kEveryHost && meets(spec, conflict->spec) &&
        meets(spec, conflict->when)) {
      clash.directives.push_back(conflict);
    }
  }
  if (clash.directives.empty())
    clash.directives = Configurations(recipe, index).clash_of(std::array{&spec});
  clash.proven = !clash.directives.empty();
  if (!clash.proven) {
    MessageReader reader(recipe, index);
    for (const std::string_view line : split(message, '\n')) reader.read(line);
    if (!contains(message, "for the following reasons")) reader.read_quotes(message, spec);
    clash.directives = reader.take();
  }
  std::ranges::stable_sort(clash.directives, {},
                           [&](const Directive* it) { return blame_rank(recipe, it); });
  return clash;
}

}  // namespace spacklint::trial
