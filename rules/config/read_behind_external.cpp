#include "lint/base/regex.h"
#include "lint/facts/condition.h"
#include "lint/methods/guards.h"
#include "lint/repo/dependency_closure.h"
#include "lint/repo/walk.h"
#include "lint/solve/externals.h"
#include "lint/spec/variant_text.h"
#include "rules/rule.h"

namespace spacklint::rules::read_behind_external {
namespace {

/// The version and variants that Spack would choose for a request, which are the recipe's defaults
/// where the request is silent. Whatever the configuration also constrains is treated as unknown.
class PreferredBuild final : public Circumstances {
 public:
  PreferredBuild(const PackageFacts& recipe, const Spec* request, const config::Contents& contents)
      : Circumstances(recipe), recipe_(recipe), request_(request) {
    for (const config::SpecUse& use : contents.uses()) {
      if (use.string->spec() == nullptr) continue;
      use.string->spec()->for_each_node([&](const Spec& node) {
        if (is_one_of(node.name.empty() ? use.receiver : node.name, {recipe.name, "all"}))
          configured_.push_back(&node);
      });
    }
  }

 private:
  HostSet hosts() const override { return kLinuxHosts; }

  Truth has_version_in(const VersionList& versions) const override {
    if (request_ != nullptr && request_->versions.is_constrained())
      return request_->versions.satisfies(versions) ? Truth::Yes : Truth::Maybe;
    const VersionDirective* preferred = recipe_.preferred_version();
    const auto names_one = [](const Spec* each) { return each->versions.is_constrained(); };
    if (preferred == nullptr || std::ranges::any_of(configured_, names_one)) return Truth::Maybe;
    return truth_of(versions.contains(preferred->version));
  }

  Truth has_variant(const VariantConstraint& asked) const override {
    const Spec wanted{.variants = {asked}};
    if (request_ != nullptr && request_->variant(asked.name) != nullptr) {
      if (request_->satisfies(wanted)) return Truth::Yes;
      return request_->intersects(wanted) ? Truth::Maybe : Truth::No;
    }
    const VariantDefinitions definitions = recipe_.definitions_of(asked.name);
    const auto names_it = [&](const Spec* each) { return each->variant(asked.name) != nullptr; };
    if (definitions.size() != 1 || !definitions[0]->when.always() ||
        definitions[0]->default_values().empty() || std::ranges::any_of(configured_, names_it))
      return Truth::Maybe;
    return truth_of(std::ranges::all_of(values_of(asked), [&](std::string_view value) {
      return contains(definitions[0]->default_values(), value);
    }));
  }

  const PackageFacts& recipe_;
  const Spec* request_;
  std::vector<const Spec*> configured_;
};

class ReadFinder {
 public:
  explicit ReadFinder(SiteSubject& subject) : subject_(subject), index_(subject.catalog->index) {
    for (const config::External& external : subject.contents.externals()) {
      const solve::Package& package = subject.catalog->package(solve::package_of(external));
      const solve::Site::Rules& rules = subject.site().rules_for(package);
      const auto is_bare = [](const solve::ListedExternal& each) {
        const Spec* spec = each.source->spec->spec();
        return spec != nullptr && !(*each.source->entry)["dependencies"] &&
               std::ranges::all_of(spec->dependencies, &Spec::direct);
      };
      if (!rules.is_buildable && std::ranges::all_of(rules.externals, is_bare))
        externals_.try_emplace(package.name, &external);
    }
  }

  void check_roots() {
    Walk dropped(index_, {.types = kLink | kRun, .takes_defaults = true});
    for (const auto& [name, external] : externals_) dropped.add(name);
    dropped.finish(1);
    if (dropped.stops().size() == externals_.size()) return;

    std::deque<Spec> requests;
    Walk built(index_, {.types = kBuild | kLink | kRun,
                        .takes_defaults = true,
                        .choose_providers = [](auto& all) { all.resize(all.size() == 1 ? 1 : 0); },
                        .ends_at = is_external()});
    for (const config::Root& root : subject_.contents.lists.roots()) {
      if (root.named() == nullptr || root.is_doubtful) continue;
      const Spec& request = requests.emplace_back(root.merged());
      built.add(request.name, &request);
    }
    built.finish(1);
    // Evaluating the methods of every package would take long. So the text is first searched for a
    // subscript such as `["name"]` that names a dependency of an external, which few recipes have.
    static const Regex kSubscript(R"(\[\s*['"]([\w-]+)['"])");
    for (const Walk::Stop& stop : built.stops()) {
      if (stop.package == nullptr ||
          subject_.catalog->package(stop.name).kind != solve::Package::Kind::Ordinary)
        continue;
      const auto may_be_lost = [&](const Regex::Groups& match) {
        return dropped.has_met(match[1]) && !stop.package->may_depend_on(match[1]);
      };
      if (std::ranges::any_of(kSubscript.search_all(stop.package->file->text()), may_be_lost))
        check_methods(*index_.recipe(stop.name), stop.request);
    }
  }

 private:
  std::function<bool(std::string_view)> is_external() const {
    return [this](std::string_view name) { return externals_.contains(name); };
  }

  /// The external among the recipe's dependencies that would bring the package `name` into the
  /// graph if it were built from source. Null if there is none, or if `name` may get into the graph
  /// in another way.
  const config::External* hider_of(const Recipe& recipe, std::string_view name) const {
    Walk left(index_, {.types = kLink | kRun, .ends_at = is_external()});
    for (const DependencyDirective* line : recipe.dependencies) left.add(*line);
    left.finish(1);
    if (left.has_met(name) || std::ranges::any_of(left.stops(), &Walk::Stop::is_unknown))
      return nullptr;
    const config::External* hider = nullptr;
    for (const auto& [package, external] : externals_) {
      if (!left.has_met(package)) continue;
      if (contains(subject_.catalog->package(package).provides, name)) return nullptr;
      Walk below(index_, {.types = kLink | kRun, .takes_defaults = true});
      below.add(package);
      below.finish(1);
      if (hider == nullptr && below.has_met(name)) hider = external;
    }
    return hider;
  }

  void check_methods(const Recipe& recipe, const Spec* request) {
    const MethodUses methods = find_method_uses(recipe);
    const PreferredBuild build(recipe, request, subject_.contents);
    for (const SpecUse& use : methods.uses) {
      if (use.kind != SpecUse::Kind::Lookup || !use.receiver.is_own() || use.text == nullptr ||
          use.entry == nullptr || use.entry->caller == MethodEntry::Caller::Recipe)
        continue;
      const std::string_view name = use.text->value;
      if (name == recipe.name || recipe.may_depend_on(name) || is_injected(name) ||
          !is_conclusive(use.reach()) || !is_called(build, *use.entry, methods) ||
          build.meets(use.guard, methods) != Truth::Yes ||
          !seen_.insert(fmt::format("{} {}", recipe.name, name)).second)
        continue;
      const config::External* external = hider_of(recipe, name);
      if (external == nullptr) continue;
      subject_.allow_same_place();
      Finding& finding = subject_.report(
          external->spec->node->place,
          fmt::format("{} reads spec[\"{}\"], which only a dependency of {} would bring, but this "
                      "external has no dependencies",
                      recipe.name, name, solve::package_of(*external)),
          fmt::format("give {} a depends_on(\"{}\"){}", recipe.name, name,
                      subject_.contents.is_at_least("1.1")
                          ? ", or list that package under this external's `dependencies`"
                          : ""));
      relate(finding, use.site, "this raises KeyError");
    }
  }

  static bool is_called(const PreferredBuild& build, const MethodEntry& entry,
                        const MethodUses& methods) {
    const ParsedSpec system = parse_spec(
        entry.build_system.empty() ? "" : variant_text("build_system", entry.build_system));
    return system.spec && build.meets(*system.spec) == Truth::Yes &&
           build.meets(entry.chosen, methods) == Truth::Yes;
  }

  SiteSubject& subject_;
  const Index& index_;
  /// The packages that may not be built and whose externals have no dependencies.
  std::map<std::string_view, const config::External*> externals_;
  std::set<std::string> seen_;
};

void check(SiteSubject& subject) {
  if (subject.catalog != nullptr && !subject.contents.lists.roots().empty())
    ReadFinder(subject).check_roots();
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "read-behind-external",
             .topic = kConfigTopic,
             .severity = Severity::Warning,
             .summary = "A package that a method reads, and that an external does not bring",
             .explanation = R"(
A recipe reads `spec["x"]` and counts on one of its dependencies to bring x. The environment makes that
dependency an external, which has no dependencies of its own, so the build raises KeyError. It is reported
for the roots and for what they need by default, if nothing else can bring x.)"},
    .check = check};

}  // namespace spacklint::rules::read_behind_external
