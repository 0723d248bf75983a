#include <array>

#include "lint/api/packages.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/names.h"

namespace spacklint::rules::provider_for_virtual {
namespace {

struct Interchangeable {
  std::string_view provider;
  std::string_view interface;
  /// Whether the provider has functions beyond the virtual's interface that packages use. It is
  /// then reported only if the recipe shows that any provider would do.
  bool has_extras = false;
  /// Whether recipes name this provider only on purpose, and never from habit. The finding is then
  /// only a note.
  bool is_chosen = false;
};

const std::vector<Interchangeable>& interchangeable() {
  static const auto all = [] {
    std::vector<Interchangeable> pairs;
    for (const api::PackageRow& row : api::package_rows("interchangeable"))
      pairs.push_back({row[0], row[1], row.back() == "extras", row.back() == "chosen"});
    return pairs;
  }();
  return all;
}

/// Whether a string names the provider, other than in a `depends_on` or in `spec["name"]`. The
/// recipe then relies on that provider, or offers it as a choice.
bool is_named_elsewhere(LinkSubject& subject, std::string_view provider) {
  const Recipe& recipe = subject.recipe;
  std::vector<Place> harmless;
  for (const DependencyDirective* each : recipe.dependencies) {
    if (each->name() == provider) harmless.push_back(each->spec.text->origin);
  }
  for (const SpecUse& use : subject.methods().uses) {
    if (use.kind == SpecUse::Kind::Lookup) harmless.push_back(use.text->origin);
  }
  const python::SyntaxTree& tree = *recipe.syntax;
  return std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
    if (node.kind != python::Kind::String && node.kind != python::Kind::Characters) return false;
    const std::string text =
        to_lower(node.kind == python::Kind::String ? content_of(tree, node) : tree.text(node));
    return (contains(text, provider) || (provider == "openmpi" && text == "ompi")) &&
           !contains(harmless, tree.place(node));
  });
}

/// Whether the recipe shows that any provider would do: it has a variant named after the virtual,
/// or it reads the `.libs` of the provider or of the virtual.
bool treats_it_as_any(LinkSubject& subject, const Interchangeable& pair) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  return subject.recipe.has_variant(pair.interface) ||
         std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
           return node.kind == python::Kind::Attribute && tree.text(node[1]) == "libs" &&
                  node[0].kind == python::Kind::Subscript &&
                  node[0].back().kind == python::Kind::String &&
                  is_one_of(content_of(tree, node[0].back()), {pair.provider, pair.interface});
         });
}

bool asks_for_more(const Recipe& recipe, const Interchangeable& pair) {
  return std::ranges::any_of(recipe.dependencies, [&](const DependencyDirective* each) {
    if (each->name() == pair.provider)
      return each->has_patches || trim(each->spec.text->value) != pair.provider;
    return (each->name() == pair.interface && recipe.owns(*each)) ||
           std::ranges::any_of(interchangeable(), [&](const Interchangeable& rival) {
             return rival.interface == pair.interface && rival.provider == each->name();
           });
  });
}

/// Whether the recipe seems to name the provider on purpose. It does if the line is for one
/// platform, or if the recipe is a bundle or picks the providers of a whole stack.
bool is_deliberate(const Recipe& recipe, const DependencyDirective& line) {
  constexpr std::size_t kFewestOfAStack = 4;
  std::set<std::string_view> pinned;
  for (const Interchangeable& pair : interchangeable()) {
    if (recipe.may_depend_on(pair.provider)) pinned.insert(pair.interface);
  }
  return pinned.size() >= kFewestOfAStack || is_bundle(recipe) ||
         std::ranges::any_of(line.when.parts, [](const SpecText& part) {
           return part.spec() != nullptr &&
                  part.spec()->setting(Setting::Kind::Platform) != nullptr;
         });
}

void check_pair(LinkSubject& subject, const Interchangeable& pair) {
  const Recipe& recipe = subject.recipe;
  for (const DependencyDirective* dependency : recipe.dependencies_on(pair.provider)) {
    if (!recipe.owns(*dependency) || asks_for_more(recipe, pair) ||
        contains(recipe.provided_names(), pair.interface) ||
        is_named_elsewhere(subject, pair.provider) ||
        (pair.has_extras && !treats_it_as_any(subject, pair)))
      continue;
    const auto& providers = subject.index.providers(pair.interface);
    if (providers.size() < 2 || !contains(providers, pair.provider) || dependency->is_extension)
      continue;
    Finding& finding =
        subject.report(*dependency->spec.text, dependency->site,
                       fmt::format("{} is one provider of {}, and this rules out the others",
                                   pair.provider, pair.interface),
                       fmt::format("depend on {}, unless only this one will do", pair.interface));
    finding.cause = pair.provider;
    if (pair.is_chosen || is_deliberate(recipe, *dependency)) finding.severity = Severity::Note;
    const auto rename = [&](const Text& name) {
      subject.offer_fix(finding, Applicability::Unsafe, name.literal(),
                        std::string(pair.interface));
    };
    // The fix must also rename each `spec["provider"]`, which would raise KeyError with any other
    // provider.
    std::vector<const Text*> names = {dependency->spec.text};
    for (const SpecUse& use : subject.methods().uses) {
      if (use.kind == SpecUse::Kind::Lookup && use.text->value == pair.provider &&
          std::ranges::none_of(
              names, [&](const Text* known) { return known->origin == use.text->origin; }))
        names.push_back(use.text);
    }
    if (recipe.dependencies_on(pair.provider).size() == 1 &&
        std::ranges::all_of(
            names, [&](const Text* name) { return name->literal().file == recipe.file; })) {
      for (const Text* name : names) rename(*name);
    }
  }
}

void check(LinkSubject& subject) {
  for (const Interchangeable& pair : interchangeable()) check_pair(subject, pair);
}

}  // namespace

extern const Rule rule = {{.name = "provider-for-virtual",
                           .topic = "declarations",
                           .severity = Severity::Warning,
                           .summary = "A dependency on one provider where any would serve",
                           .explanation = R"(
A graph holds one provider of each virtual, so the site's own MPI, or the zlib that other
packages use, is ruled out by a dependency on another provider. Only providers that offer next to
nothing but the interface count: those of `mpi`, `zlib-api`, `jpeg`, `pkgconfig`, `java`, `tbb`
and the linear algebra libraries. A recipe that asks the provider for a version or a variant,
names it in another string, or depends on the virtual too is taken to need it. It is a note where
the choice looks deliberate: for `zlib-ng`, for one platform, in a bundle, beside the providers
of three other virtuals, or in two recipes of a site. The unsafe fix names the virtual, also
where a method looks the provider up.)",
                           .wrong = R"(depends_on("openmpi"))",
                           .right = R"(depends_on("mpi"))"},
                          check};

}  // namespace spacklint::rules::provider_for_virtual
