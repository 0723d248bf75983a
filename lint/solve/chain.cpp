#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "lint/solve/proof.h"
#include "lint/solve/site.h"

namespace spacklint::solve {
namespace {

using Kind = Cause::Kind;

/// Puts causes in order, and adds what only all of them together show.
class Chain {
 public:
  Chain(Graph& graph, const std::vector<const Package*>& tops, const std::vector<Cause>& causes,
        const std::vector<const Spec*>& asked)
      : graph_(graph), causes_(causes) {
    for (const Spec* spec : asked) add_range(*spec);
    for (const Cause& cause : causes) {
      if (cause.kind == Kind::Dependency) {
        add_range(*cause.as<DependencyDirective>().spec.spec());
        keep_range_text(cause.as<DependencyDirective>().spec);
      }
      if (cause.kind == Kind::Conflict) add_refused(*cause.as<ConflictDirective>().spec.spec());
      if (cause.kind == Kind::Variant) add_lost_range(*cause.package, cause.directive->when);
    }
    for (const Package* top : tops) visit(*top);
    for (const auto& [name, specs] : ranges_) visit(graph.package(name));
    for (const Cause& cause : causes) {
      if (cause.package != nullptr) visit(*cause.package);
    }
    for (const Cause& cause : causes) {
      if (comes_last(cause)) add_step(cause);
    }
  }

  Proof take() { return std::move(steps_); }

 private:
  /// It is about the graph as a whole, and so sums up the other steps.
  static bool comes_last(const Cause& cause) {
    return cause.package == nullptr || cause.kind == Kind::Unreached;
  }

  void add_range(const Spec& spec) {
    // A compiler is an external, whose version its recipe need not declare.
    if (spec.direct && graph_.package(spec.name).is_compiler()) return;
    if (spec.versions.is_constrained() && !spec.versions.has_git_ref() && !spec.name.empty())
      ranges_[spec.name].push_back(&spec.versions);
  }

  void keep_range_text(const SpecText& written) {
    const Span span = written.spec()->version_span;
    if (span.size() > 0)
      texts_[&written.spec()->versions] = written.text->value.substr(span.begin, span.size());
  }

  void add_refused(const Spec& conflict) {
    conflict.for_each_node([&](const Spec& node) {
      if (node.versions.is_constrained() && !node.versions.has_git_ref())
        refused_[node.name].push_back(&node.versions);
    });
  }

  /// A variant's condition counts as a range that is asked for if it holds no release.
  void add_lost_range(const Package& package, const When& when) {
    for (const SpecText& part : when.parts) {
      if (part.spec() != nullptr && part.spec()->versions.is_constrained() &&
          std::ranges::none_of(package.releases, [&](const Release& release) {
            return part.spec()->versions.contains_key(release.key);
          })) {
        ranges_[package.name].push_back(&part.spec()->versions);
        keep_range_text(part);
      }
    }
  }

  void visit(const Package& package) {
    if (!visited_.insert(&package).second) return;
    std::vector<Cause> own = causes_;
    std::erase_if(
        own, [&](const Cause& cause) { return cause.package != &package || comes_last(cause); });
    // What leads on to other packages comes last, so that each step follows its subject.
    std::ranges::stable_sort(own, {}, [](const Cause& cause) {
      return std::pair(cause.kind == Kind::Dependency,
                       cause.directive != nullptr ? cause.directive->call.span.begin : 0);
    });
    add_lack_of_versions(package);
    add_lack_of_nodes(package);
    for (auto cause = own.begin(); cause != own.end(); ++cause) {
      add_step(*cause);
      const auto is_same_edge = [&](const Cause& other) { return other.name == cause->name; };
      if (cause->kind == Kind::Dependency && std::none_of(cause + 1, own.end(), is_same_edge))
        visit_if_done_with(cause->name);
    }
    for (const std::string_view provider : package.providers) visit(graph_.package(provider));
  }

  /// A package's own steps wait for the last line that depends on it.
  void visit_if_done_with(std::string_view name) {
    const bool is_awaited = std::ranges::any_of(causes_, [&](const Cause& cause) {
      return cause.kind == Kind::Dependency && cause.name == name &&
             !visited_.contains(cause.package);
    });
    if (!is_awaited) visit(graph_.package(name));
  }

  /// How many of the ranges that the proof asks of the package hold the release.
  std::size_t ranges_holding(const Package& package, const Release& release) {
    return std::ranges::count_if(ranges_[package.name], [&](const VersionList* range) {
      return range->contains_key(release.key);
    });
  }

  /// A version that no recipe declares is a false literal, which no cause stands for.
  void add_lack_of_versions(const Package& package) {
    if (package.kind != Package::Kind::Ordinary || package.has_other_versions ||
        package.releases.empty() || !ranges_.contains(package.name))
      return;
    for (const VersionList* range : ranges_[package.name]) {
      const auto holds = [&](const Release& release) { return range->contains_key(release.key); };
      if (std::ranges::any_of(package.releases, holds) || range->ranges().empty()) continue;
      const auto above =
          std::ranges::lower_bound(package.releases, range->ranges()[0].low, {}, &Release::key);
      const Release& nearest = above != package.releases.end() ? *above : package.releases.back();
      const auto text = texts_.find(range);
      steps_.push_back(
          {Kind::NoVersions, package.name, nearest.directive, place_of_release(nearest),
           fmt::format("{} declares no version that matches {}; the nearest is {}", package.name,
                       text != texts_.end() ? fmt::format("@{}", text->second) : "the spec",
                       nearest.text)});
      steps_.back().identity =
          fmt::format("{} declares no such version; the nearest is {}", package.name, nearest.text);
      return;
    }
    add_lack_between(package);
  }

  /// The same for ranges that overlap, but only where no version is declared.
  void add_lack_between(const Package& package) {
    const std::vector<const VersionList*>& asked = ranges_[package.name];
    const auto fits = [&](const Release& release) {
      return ranges_holding(package, release) == asked.size() &&
             std::ranges::none_of(refused_[package.name], [&](const VersionList* range) {
               return range->contains_key(release.key);
             });
    };
    const auto meets_all = [&](const VersionList* one) {
      return std::ranges::all_of(asked, [&](const auto* other) { return one->intersects(*other); });
    };
    if (std::ranges::any_of(package.releases, fits) || !std::ranges::all_of(asked, meets_all))
      return;
    steps_.push_back({Kind::NoVersions, package.name, nullptr, package.recipe->class_name,
                      fmt::format("{} declares no version that suits these lines", package.name)});
  }

  /// How many nodes a package has is built into the formula, so no cause stands for that either.
  void add_lack_of_nodes(const Package& package) {
    std::set<const Package*> dependents;
    for (const Cause& cause : causes_) {
      if (cause.kind == Kind::OneNode && cause.package == &package) return;
      if (cause.kind == Kind::Dependency && cause.name == package.name)
        dependents.insert(cause.package);
    }
    if (!package.is_build_tool || std::ssize(dependents) <= package.most_nodes) return;
    steps_.push_back(
        {Kind::OneNode,
         package.name,
         nullptr,
         {},
         fmt::format("the graph may have only {} of {}; `concretizer:duplicates` can allow more",
                     count_of(package.most_nodes, "node"), package.name)});
  }

  static Place place_of_release(const Release& release) {
    return release.directive != nullptr ? release.directive->name->locate() : Place();
  }

  void word_deprecated(const Package& package, Step& step) {
    const auto fit = [&](const Release& release) {
      return std::tuple(release.is_deprecated, ranges_holding(package, release), release.key);
    };
    const Release& best = *std::ranges::max_element(package.releases, {}, fit);
    const bool is_alone = std::ranges::count(package.releases, true, &Release::is_deprecated) == 1;
    step.directive = best.directive;
    step.place = place_of_release(best);
    step.text = is_alone
                    ? fmt::format("{}@{} is deprecated", package.name, best.text)
                    : fmt::format("the versions of {} that would do are deprecated", package.name);
  }

  /// Rewords an `OnlyIf` about a package that is reached only through a virtual. Returns false if
  /// that is a language, since it goes without saying that a `%gcc` is the compiler.
  bool word_provider_edge(const Package& package, Step& step) {
    if (package.needs.contains(step.name)) return true;
    for (const std::string_view name : graph_.package(step.name).provides) {
      if (!package.needs.contains(name)) continue;
      step.text =
          fmt::format("{} depends on {} only as a provider of {}", package.name, step.name, name);
      return !is_language(name);
    }
    return true;
  }

  void add_step(const Cause& cause) {
    if (cause.kind == Kind::Request || cause.kind == Kind::KnownFailure) return;
    Step step = step_for(cause);
    if (cause.kind == Kind::Deprecated) word_deprecated(*cause.package, step);
    if (cause.kind == Kind::OnlyIf && !word_provider_edge(*cause.package, step)) return;
    if (cause.kind == Kind::Externals) add_ban(*cause.package);
    steps_.push_back(std::move(step));
  }

  /// A package that may not be built has no built node, which no cause stands for.
  void add_ban(const Package& package) {
    const ConfigLine& ban = graph_.site->rules_for(package).ban;
    if (ban.call) steps_.push_back(step_for({Kind::Externals, &package, &ban}));
  }

  Graph& graph_;
  const std::vector<Cause>& causes_;
  std::map<std::string_view, std::vector<const VersionList*>> ranges_;
  /// How the recipes write those ranges.
  std::map<const VersionList*, std::string_view> texts_;
  /// The ranges that conflicts name.
  std::map<std::string_view, std::vector<const VersionList*>> refused_;
  std::set<const Package*> visited_;
  Proof steps_;
};

}  // namespace

Proof chain_of(Graph& graph, const std::vector<const Package*>& tops,
               const std::vector<Cause>& causes, const std::vector<const Spec*>& asked) {
  return Chain(graph, tops, causes, asked).take();
}

}  // namespace spacklint::solve
