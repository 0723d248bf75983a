#include "lint/solve/environment.h"

#include "lint/base/error.h"
#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/solve/dependencies.h"
#include "lint/solve/expansion.h"
#include "lint/solve/model.h"
#include "lint/solve/request.h"
#include "lint/solve/site_rules.h"

namespace spacklint::solve {
namespace {

bool names_a_hash(const Spec& spec) {
  return std::ranges::any_of(spec.settings, [](const Setting& each) {
    return each.kind == Setting::Kind::Reserved && !is_one_of(each.key, {"patches", "namespace"});
  });
}

/// Checks the roots, requirements and externals of one configuration. The queries share a Graph, so
/// each gains from the clauses that earlier ones learnt.
class SiteSolver {
 public:
  /// If `possible` is given, a package that a root names with `^` must really be some node's
  /// dependency. That check makes the search slower.
  explicit SiteSolver(const Site& site, const PossibleGraph* possible = nullptr)
      : site_(site), graph_(site.catalog, possible, &site) {
    std::map<std::string_view, std::string_view> providers;
    for (const config::Root& root : site.contents.lists.roots()) {
      if (root.named() == nullptr) continue;
      const Package& package = site.catalog.package(root.named()->spec()->name);
      for (const std::string_view name : package.provides) {
        if (providers.try_emplace(name, package.name).first->second != package.name)
          shared_virtuals_.insert(name);
      }
    }
  }

  SiteFaults run() && {
    // A search takes longer the more packages its formula has, so the entries under `packages` are
    // checked in batches, each with its own formula.
    constexpr std::size_t kPackagesPerFormula = 128;
    const std::vector<std::string_view> names = site_.contents.configuration.keys_of({"packages"});
    for (std::size_t first = 0; first < names.size(); first += kPackagesPerFormula) {
      std::optional<SiteSolver> own;
      SiteSolver& solver = first == 0 ? *this : own.emplace(site_);
      for (std::size_t i = first; i < std::min(names.size(), first + kPackagesPerFormula); ++i) {
        if (names[i] == "all") continue;
        solver.check_requirements(solver.graph_.package(names[i]), faults_);
        solver.check_externals(solver.graph_.package(names[i]), faults_);
      }
      if (own) faults_.add_open_questions(own->faults_);
    }
    std::map<std::string_view, std::vector<const Question*>> groups;
    for (const config::Root& root : site_.contents.lists.roots()) {
      if (!can_judge(root)) continue;
      if (questions_.size() >= limits::kSolvedRoots) {
        ++faults_.undecided;
      } else if (const Question& asked = ask_for(root);
                 is_possible(asked) && root.conditions.empty()) {
        groups[root.group].push_back(&asked);
      }
    }
    for (auto& [name, together] : groups) {
      if (is_unified(site_.contents)) check_together(std::move(together));
    }
    drop_consequences();
    return std::move(faults_);
  }

 private:
  struct Question {
    const config::Root* root = nullptr;
    const Package* package = nullptr;
    std::deque<Spec> specs{};
    Literal asked = kTrue;
    int cause = 0;
  };

  /// Whether the root can be given to the solver. A root that is not fully understood is skipped,
  /// and so is one with an unknown package or variant, which other rules report.
  bool can_judge(const config::Root& root) {
    const config::SpecString* named = root.named();
    const api::Target& target = site_.contents.target;
    const api::Releases possible = target.releases | target.tolerated;
    const bool may_be_dropped =
        (root.pieces.size() > 1 && (possible & api::before("0.22")) != 0) ||
        (root.overlaps_an_exclusion && (possible & api::before("0.20")) != 0);
    if (named == nullptr || root.is_doubtful || may_be_dropped) return false;
    const Package& package = graph_.package(named->spec()->name);
    bool is_sound = package.kind == Package::Kind::Ordinary ||
                    package.kind == Package::Kind::Virtual ||
                    package.kind == Package::Kind::Unknown;
    for (const config::SpecString* piece : root.pieces) {
      const Spec* spec = piece->spec();
      if (spec == nullptr || !is_one_of(spec->name, {"", package.name})) return false;
      spec->for_each_node([&](const Spec& node) {
        const Package& subject = &node == spec ? package : graph_.package(node.name);
        is_sound = is_sound && (&node == spec || !node.name.empty()) && !names_a_hash(node) &&
                   (node.direct || (subject.kind != Package::Kind::Missing &&
                                    !find_invalid_variant(subject, node)));
      });
    }
    return is_sound;
  }

  /// Returns a new literal that, if true, puts `node` into the graph as a member of the roots'
  /// unification set.
  Literal as_root(Node& node) {
    const Literal is_root = graph_.formula.choice(0, Rank::Last, false);
    graph_.formula.require({is_root}, {node.present});
    graph_.further_roots.push_back({is_root, &node});
    return is_root;
  }

  /// Returns a new literal that, if true, requires `node` to be in the graph. The node is not made
  /// a root, so some dependent has to bring it in.
  Literal as_needed(Node& node) {
    const Literal is_needed = graph_.formula.choice(0, Rank::Last, false);
    graph_.formula.require({is_needed}, {node.present});
    return is_needed;
  }

  Question& ask(const Package& package, const config::Root* root, std::deque<Spec> specs) {
    Formula& formula = graph_.formula;
    const int number = static_cast<int>(questions_.size());
    Question& question = questions_.emplace_back(
        Question{root, &package, std::move(specs), formula.fresh(),
                 formula.add_cause({.kind = Cause::Kind::Request, .number = number})});
    Literals ways;
    for (Node* node : graph_.nodes_of(package)) {
      if (node->is_second) continue;
      ways.push_back(as_root(*node));
      formula.require({ways.back()}, {question.asked});
      if (root != nullptr) add_root_rules(graph_, *node, ways.back(), shared_virtuals_);
      for (const Spec& spec : question.specs) {
        impose(graph_, *node, spec, {ways.back()}, question.cause);
        for (const Spec& below : spec.dependencies) {
          if (below.direct || below.conditional_edge) continue;
          if (node->is_built()) {
            ask_below(*node, below, ways.back(), question.cause);
          } else if (!node->externals.empty() && !site_.has_externals_with_dependencies() &&
                     graph_.package(below.name).kind == Package::Kind::Ordinary) {
            formula.require({ways.back()}, {external_depends_on(graph_, *node, below)},
                            question.cause);
          }
        }
      }
    }
    formula.require(std::span(&question.asked, 1), ways, question.cause);
    return question;
  }

  /// Requires a root's `^x` wherever `guard` holds: `wanted` must match a direct dependency of
  /// `top`, or a node in the roots' unification set.
  void ask_below(Node& top, const Spec& wanted, Literal guard, int cause) {
    const Package& package = graph_.package(wanted.name);
    if (package.is_compiler() || &package == &top.package ||
        (package.kind != Package::Kind::Ordinary && package.kind != Package::Kind::Virtual))
      return;
    std::vector<Option> options;
    if (package.most_nodes > 1) {
      for (const Route& route : routes(graph_, top, package))
        options.push_back({graph_.formula.all_of({route.link->active, route.chosen}), route.to});
    }
    for (Node* node : graph_.nodes_of(package)) {
      if (node->is_second) continue;
      // Only an ordinary package must have a dependent. A compiler may bring in a virtual without
      // any recipe declaring it.
      const bool needs_reason =
          graph_.request != nullptr && package.kind == Package::Kind::Ordinary;
      options.push_back({needs_reason ? as_needed(*node) : as_root(*node), node});
      graph_.formula.require({options.back().chosen}, {guard});
    }
    Literals ways;
    for (const Option& option : options) {
      ways.push_back(graph_.formula.choice(0, Rank::Last, false));
      graph_.formula.require({ways.back()}, {option.chosen});
      graph_.formula.require({ways.back()}, {guard});
      impose(graph_, *option.node, wanted, {ways.back()}, cause);
    }
    graph_.formula.require(std::span(&guard, 1), ways, cause);
  }

  const Question& ask_for(const config::Root& root) {
    std::deque<Spec> specs;
    for (const config::SpecString* piece : root.pieces)
      specs.push_back(site_.followed_part(*piece->spec()).spec);
    return ask(graph_.package(root.named()->spec()->name), &root, std::move(specs));
  }

  /// Decides whether the questions can all be satisfied together. With `is_lenient`, the host may
  /// have any external, and deprecated versions are allowed.
  Answer solve(const std::vector<const Question*>& questions, bool is_lenient) {
    assumptions_ = {graph_.allows_externals, graph_.allows_unlisted * (is_lenient ? 1 : -1),
                    graph_.allows_deprecated * (is_lenient || site_.allows_deprecated() ? 1 : -1)};
    for (const Question* question : questions) assumptions_.push_back(question->asked);
    const Answer answer = graph_.solve(assumptions_);
    if (answer == Answer::Undecided) ++faults_.undecided;
    return answer;
  }

  /// Builds the proof for the last search, whose answer was "impossible". Returns nothing if a
  /// configuration key that is not modelled could invalidate the proof.
  std::optional<SiteFaults::Fault> explain() {
    const std::vector<Cause> causes = real_causes(graph_, assumptions_);
    if (const yaml::Node* key = site_.concretizer.key_that_may_undo(causes)) {
      ++faults_.unfollowed_keys[key];
      return std::nullopt;
    }
    SiteFaults::Fault fault;
    std::vector<const Spec*> asked;
    std::vector<const Package*> tops;
    std::deque<Spec> named;
    for (const Cause& cause : causes) {
      if (cause.kind != Cause::Kind::Request) continue;
      const Question& question = questions_[cause.number];
      fault.roots.push_back(question.root);
      tops.push_back(question.package);
      for (const Spec& spec : question.specs) {
        named.emplace_back(spec).name = question.package->name;
        named.back().for_each_node([&](const Spec& node) { asked.push_back(&node); });
      }
    }
    std::ranges::sort(fault.roots);
    fault.proof = chain_of(graph_, tops, causes, asked);
    return fault;
  }

  void add_impossible(SiteFaults::Fault fault) {
    const auto has_same_proof = [&](const SiteFaults::Fault& other) {
      return !fault.proof.empty() &&
             std::ranges::equal(fault.proof, other.proof, {}, &Step::key, &Step::key);
    };
    const auto known = std::ranges::find_if(faults_.impossible, has_same_proof);
    if (known == faults_.impossible.end()) return faults_.impossible.push_back(std::move(fault));
    known->roots.push_back(fault.roots.front());
  }

  bool is_possible(const Question& question) {
    const Answer answer = solve({&question}, false);
    if (auto fault = answer == Answer::Impossible ? explain() : std::nullopt) {
      fault->roots = {question.root};
      add_impossible(std::move(*fault));
    }
    return answer == Answer::Possible && has_what_it_names(question);
  }

  static std::vector<std::string_view> named_below(const Question& question) {
    std::vector<std::string_view> names;
    for (const Spec& spec : question.specs) {
      for (const Spec& below : spec.dependencies) {
        if (!below.direct) names.emplace_back(below.name);
      }
    }
    return names;
  }

  /// Returns false, and records a fault, if a package that the root names with `^` cannot be its
  /// dependency. The root is solved again on its own, unless the last model already has each such
  /// package below it.
  bool has_what_it_names(const Question& question) {
    std::vector<std::string_view> lacking = named_below(question);
    if (lacking.empty() || site_.has_externals_with_dependencies()) return true;
    const Model model(graph_);
    for (const Node* node : model.below(graph_.nodes_of(*question.package), false))
      std::erase(lacking, node->package.name);
    const auto is_plain = [&](const config::SpecString* piece) {
      return site_.followed_part(*piece->spec()).is_whole &&
             (piece == question.root->pieces.front() || trim(piece->text).starts_with('^'));
    };
    if (lacking.empty() || !std::ranges::all_of(question.root->pieces, is_plain)) return true;
    if (++single_roots_ > limits::kSingleRoots) return ++faults_.undecided != 0;
    try {
      const Root root(site_.catalog, question.package->name, 1, &site_);
      const Request request(root, question.root->to_string(), {site_.allows_deprecated(), true});
      if (const yaml::Node* key = request.unfollowed_key()) {
        ++faults_.unfollowed_keys[key];
      } else if (request.answer() == Answer::Undecided) {
        ++faults_.undecided;
      }
      // A defective recipe that stops every solve is reported at that recipe, and not at this root.
      if (request.answer() != Answer::Impossible || !root.defect.empty()) return true;
      add_impossible({{question.root}, request.proof()});
      return false;
    } catch (const Error&) {
      return true;
    }
  }

  /// Finds the roots that cannot be concretized together. After each clash, its last root is left
  /// out and the search repeated, so that other clashes are found too.
  void check_together(std::vector<const Question*> questions) {
    constexpr std::size_t kMostClashes = 10;
    while (questions.size() > 1 && solve(questions, false) == Answer::Impossible) {
      const SiteFaults::Fault clash = explain().value_or(SiteFaults::Fault());
      if (clash.roots.empty()) return;
      (clash.roots.size() > 1 ? faults_.clashes : faults_.impossible).push_back(clash);
      std::erase_if(questions, [&](const auto* each) { return each->root == clash.roots.back(); });
      if (faults_.clashes.size() == kMostClashes) return;
    }
    if (graph_.request == nullptr && questions.size() > 1) check_needs_together(questions);
  }

  /// Solves the roots together again, now requiring that each `^x` is really some node's
  /// dependency. Only this finds the clash between two roots that name different providers of one
  /// virtual.
  void check_needs_together(const std::vector<const Question*>& questions) {
    const auto names_one = [](const Question* question) { return !named_below(*question).empty(); };
    if (std::ranges::none_of(questions, names_one) || site_.has_externals_with_dependencies())
      return;
    if (questions.size() > limits::kSingleRoots) {
      ++faults_.undecided;
      return;
    }
    std::vector<const Package*> tops;
    tops.reserve(questions.size());
    for (const Question* question : questions)
      tops.push_back(&site_.catalog.package(question->package->name));
    std::ranges::sort(tops, {}, &Package::name);
    tops.erase(std::unique(tops.begin(), tops.end()), tops.end());
    const PossibleGraph possible(site_.catalog, tops, 1);
    SiteSolver exact(site_, &possible);
    std::vector<const Question*> again;
    again.reserve(questions.size());
    for (const Question* question : questions) again.push_back(&exact.ask_for(*question->root));
    exact.check_together(std::move(again));
    std::ranges::move(exact.faults_.clashes, std::back_inserter(faults_.clashes));
    for (SiteFaults::Fault& fault : exact.faults_.impossible) add_impossible(std::move(fault));
    faults_.add_open_questions(exact.faults_);
  }

  void check_requirements(const Package& package, SiteFaults& faults) {
    const auto is_own = [&](const Step& step) {
      return step.kind == Cause::Kind::Configured && step.package == package.name;
    };
    const config::Contents& contents = site_.contents;
    if ((contents.requirements(package.name, "require").empty() &&
         contents.requirements(package.name, "conflict").empty()) ||
        site_.rules_for(package).demands.empty() ||
        solve({&ask(package, nullptr, {})}, true) != Answer::Impossible)
      return;
    Proof proof = explain().value_or(SiteFaults::Fault()).proof;
    const auto own = std::ranges::find_if(proof, is_own);
    if (own == proof.end()) return;
    std::rotate(proof.begin(), own, own + 1);
    faults.requirements.push_back(std::move(proof));
  }

  /// Finds the package's externals that a requirement makes unusable. An external is not reported
  /// if a configured requirement merely asks for another version or variant.
  void check_externals(const Package& package, SiteFaults& faults) {
    const Site::Rules& rules = site_.rules_for(package);
    if (rules.externals.empty() || (rules.demands.empty() && package.recipe->requirements.empty()))
      return;
    for (const ListedExternal& external : rules.externals) {
      if (!external.dependencies) continue;
      Node& node = graph_.add_node(package, Node::Role::Compiler);
      make_external(graph_, node, external, node.present);
      const Literal is_asked = graph_.formula.fresh();
      graph_.formula.require({is_asked}, {node.present});
      assumptions_ = {is_asked};
      if (graph_.solve(assumptions_) != Answer::Impossible) continue;
      Proof proof = explain().value_or(SiteFaults::Fault()).proof;
      const auto has = [&](Cause::Kind kind) {
        return std::ranges::count(proof, kind, &Step::kind) > 0;
      };
      if (has(Cause::Kind::Configured)
              ? has(Cause::Kind::BareExternal) && external.dependencies->empty()
              : has(Cause::Kind::Requirement)) {
        std::erase_if(proof, [](const Step& step) { return step.kind == Cause::Kind::Externals; });
        faults.externals.push_back({external.source, std::move(proof)});
      }
    }
  }

  /// Drops the faults that only follow from another package's impossible requirement, because that
  /// requirement is reported itself.
  void drop_consequences() {
    std::map<std::string, std::size_t> lengths;
    for (const Proof& proof : faults_.requirements) lengths[proof.front().package] = proof.size();
    const auto has_nearer_cause = [&](const Proof& proof, std::size_t length) {
      return std::ranges::any_of(proof, [&](const Step& step) {
        const auto known = lengths.find(step.package);
        return step.kind == Cause::Kind::Configured && known != lengths.end() &&
               known->second < length;
      });
    };
    std::erase_if(faults_.requirements,
                  [&](const Proof& each) { return has_nearer_cause(each, each.size()); });
    std::erase_if(faults_.impossible,
                  [&](const auto& each) { return has_nearer_cause(each.proof, SIZE_MAX); });
  }

  const Site& site_;
  /// The questions asked so far. `graph_` points into them, so their addresses must stay valid.
  std::deque<Question> questions_;
  Graph graph_;
  /// The virtuals that several of the roots may provide.
  std::set<std::string_view> shared_virtuals_;
  Conjunction assumptions_;
  std::size_t single_roots_ = 0;
  SiteFaults faults_;
};

}  // namespace

void SiteFaults::add_open_questions(const SiteFaults& other) {
  undecided += other.undecided;
  for (const auto& [key, count] : other.unfollowed_keys) unfollowed_keys[key] += count;
}

bool is_unified(const config::Contents& contents) {
  const config::Configuration& configuration = contents.configuration;
  const auto stated = configuration.values({"concretizer", "unify"});
  if (!stated.empty()) return stated.front().is_certain && stated.front().node->is_boolean(true);
  const auto older = configuration.values({"concretization"});
  if (!older.empty()) return older.front().node->text.value == "together";
  const api::Releases possible = contents.target.releases | contents.target.tolerated;
  return configuration.is_complete() && (possible & api::before("0.19")) == 0;
}

SiteFaults find_site_faults(const Site& site) { return SiteSolver(site).run(); }

}  // namespace spacklint::solve
