#include "lint/solve/defects.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/base/suggest.h"

#include "lint/solve/variants.h"

namespace spacklint::solve {
namespace {

bool is_everywhere(const Directive& directive) {
  return directive.certain && directive.hosts == kEveryHost;
}

class DefectFinder {
 public:
  DefectFinder(const Catalog& catalog, const Package& package)
      : catalog_(catalog), package_(package), recipe_(*package.recipe) {}

  std::optional<Step> find() {
    if (recipe_.problem) {
      const auto& [kind, place, message, identity] = *recipe_.problem;
      if (kind == LoadProblem::Kind::Syntax || kind == LoadProblem::Kind::NoClass)
        unloadable(place, message);
      return found_;
    }
    if (const auto& obstacle = recipe_.obstacle)
      unloadable(obstacle->place, obstacle->message, obstacle->identity);
    for (const auto& [name, need] : package_.needs) {
      for (const Need::Line& line : need.lines)
        look_at(*line.directive, {&line.directive->spec, 1});
    }
    for (const DependencyDirective* line : recipe_.dependencies) look_for_caret(*line);
    for (const ConflictDirective* line : recipe_.conflicts) look_at(*line, {&line->spec, 1});
    for (const RequirementDirective* line : recipe_.requirements)
      look_at(*line, line->alternatives);
    for (const VariantDirective* line : recipe_.variants) look_at(*line, {});
    return found_;
  }

 private:
  void note(const Directive* directive, Place place, std::string text, std::string identity) {
    if (found_) return;
    found_ = {Cause::Kind::Defect, package_.name, directive, place, std::move(text), "",
              std::move(identity)};
  }

  void unloadable(Place place, std::string_view why, std::string_view identity = "") {
    const std::string lead = fmt::format("Spack cannot load {}: ", package_.name);
    note(nullptr, place, lead + std::string(why),
         identity.empty() ? "" : lead + std::string(identity));
  }

  void look_at(const Directive& directive, std::span<const SpecText> specs) {
    if (!is_everywhere(directive)) return;
    for (const std::span<const SpecText> texts : {specs, directive.when.parts}) {
      for (const SpecText& text : texts) look_at_spec(directive, text);
    }
  }

  void look_for_caret(const DependencyDirective& line) {
    if (catalog_.rules.compilers_are_packages && is_everywhere(line) &&
        line.spec.spec() != nullptr &&
        !std::ranges::all_of(line.spec.spec()->dependencies, &Spec::direct))
      unloadable(place_of(line, line.spec), "a dependency cannot have a '^'");
  }

  void look_at_spec(const Directive& directive, const SpecText& text) {
    if (text.spec() == nullptr)
      return unloadable(place_of(directive, text), text.parsed->error->message);
    text.spec()->for_each_node([&](const Spec& node) {
      const bool is_own = &node == text.spec() && node.name.empty();
      if (node.variants.empty() || node.conditional_edge || (node.name.empty() && !is_own)) return;
      const Package& owner = is_own ? package_ : catalog_.package(node.name);
      if (const auto why = find_invalid_variant(owner, node)) {
        const std::string fault =
            fmt::format("{}, which stops every solve that could reach {}", *why, package_.name);
        const std::string& root = text.spec()->name;
        const Package& dependent = root.empty() ? package_ : catalog_.package(root);
        note(&directive, place_of(directive, text),
             fault + blame_on_percent(node, owner.recipe, dependent.recipe), fault);
      }
    });
  }

  const Catalog& catalog_;
  const Package& package_;
  const PackageFacts& recipe_;
  std::optional<Step> found_;
};

/// Spack does not read a dependency that requires another platform, so that hangs on the host.
bool is_for_some_platforms(const Package& package) {
  const auto names_a_host = [](const SpecText& text) {
    return text.spec() == nullptr || !text.spec()->settings.empty();
  };
  return std::ranges::any_of(package.recipe->requirements, [&](const RequirementDirective* line) {
    return line->when.always() && std::ranges::all_of(line->alternatives, names_a_host);
  });
}

/// A line by which `dependent` may need `package` on every host; null if there is none.
const DependencyDirective* line_to(const Package& dependent, const Package& package) {
  for (const auto& [name, need] : dependent.needs) {
    if (name != package.name && (is_language(name) || !contains(package.provides, name))) continue;
    for (const Need::Line& line : need.lines) {
      if (is_everywhere(*line.directive)) return line.directive;
    }
  }
  return nullptr;
}

void add_dependents(const PossibleGraph& possible, Defect& defect) {
  std::vector<const Package*> reached = {defect.package};
  // NOLINTNEXTLINE(modernize-loop-convert): `reached` grows in the loop.
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const Package& package = *reached[i];
    if (is_for_some_platforms(package)) continue;
    for (const Package* dependent : possible.dependents(package)) {
      const DependencyDirective* line = line_to(*dependent, package);
      if (line != nullptr && dependent != defect.package &&
          defect.dependents.try_emplace(dependent->name, line, &package).second)
        reached.push_back(dependent);
    }
  }
}

}  // namespace

std::optional<std::string> find_invalid_variant(const Package& package, const Spec& spec) {
  if (package.kind == Package::Kind::Missing && !spec.variants.empty())
    return fmt::format("there is no package {} to have a variant", package.name);
  if (package.kind != Package::Kind::Ordinary || !package.recipe->knows(kVariants))
    return std::nullopt;
  for (const VariantConstraint& variant : spec.variants) {
    if (variant.propagates || variant.form == VariantConstraint::Form::Present) continue;
    const auto definitions = package.recipe->definitions_of(variant.name);
    if (definitions.empty()) {
      const auto meant = suggest(variant.name, package.recipe->variant_names());
      return fmt::format("{} has no variant '{}'{}", package.name, variant.name,
                         meant ? fmt::format(" (but has '{}')", meant->text) : "");
    }
    // Spack checks a value only against the definitions that the spec leaves possible.
    const auto is_sure = [](const auto* each) {
      return each->when.always() && is_everywhere(*each);
    };
    if (std::ranges::none_of(definitions, is_sure)) continue;
    for (const std::string_view value : values_of(variant)) {
      if (std::ranges::none_of(definitions,
                               [&](const auto* each) { return each->may_take(value); }))
        return fmt::format("{} cannot have {}", package.name, variant_text(variant.name, value));
    }
  }
  return std::nullopt;
}

std::string blame_on_percent(const Spec& node, const Outline* owner, const Outline* dependent) {
  if (!node.direct || owner == nullptr || dependent == nullptr) return "";
  const auto lacking = std::ranges::find_if(node.variants, [&](const VariantConstraint& each) {
    return !each.propagates && !owner->has_variant(each.name);
  });
  if (lacking == node.variants.end() || !dependent->has_variant(lacking->name)) return "";
  return fmt::format("; what follows a '%' is about {}, so put a variant of {} before the '%'",
                     owner->name, dependent->name);
}

Proof Defect::chain_from(const Package& root) const {
  Proof proof;
  for (const Package* next = &root; next != package;) {
    const auto& [line, below] = dependents.at(next->name);
    proof.push_back(dependency_step(*next, *line));
    next = below;
  }
  proof.push_back(step);
  return proof;
}

const Defect* defect_that_breaks(const std::vector<Defect>& defects, const Package& root) {
  const Defect* found = nullptr;
  for (const Defect& defect : defects) {
    if (defect.package == &root || (found == nullptr && defect.dependents.contains(root.name)))
      found = &defect;
  }
  return found;
}

std::vector<Defect> find_defects(const Catalog& catalog, const PossibleGraph& possible,
                                 unsigned jobs) {
  const std::vector<const Package*>& packages = possible.packages();
  std::vector<std::optional<Step>> steps(packages.size());
  parallel_for(packages.size(), jobs, [&](std::size_t i) {
    if (packages[i]->recipe != nullptr) steps[i] = DefectFinder(catalog, *packages[i]).find();
  });
  std::vector<Defect> defects;
  for (std::size_t i = 0; i < packages.size(); ++i) {
    if (std::optional<Step>& step = steps[i])
      add_dependents(possible, defects.emplace_back(Defect{packages[i], std::move(*step), {}}));
  }
  return defects;
}

}  // namespace spacklint::solve
