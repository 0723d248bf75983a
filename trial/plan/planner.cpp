#include "trial/plan/planner.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <map>
#include <set>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/source/path.h"
#include "trial/plan/cover.h"
#include "trial/plan/demand.h"

namespace spacklint::trial {
namespace {

/// The position in `kHosts` of the host called `name`, or of the current machine if `name` is
/// empty.
std::size_t find_host(const std::string& name) {
  std::vector<std::string> names;
  for (const Host& host : kHosts) {
    names.push_back(fmt::format("{}-{}", host.platform, target_family(host)));
    if (name.empty() ? this_host() == names.size() - 1 : name == names.back())
      return names.size() - 1;
  }
  throw Error(fmt::format("pass --host with one of {}", fmt::join(names, ", ")));
}

/// The recipes among which specs are looked up: those of the paths and around the working
/// directory, or else those of the first `--repo`.
std::vector<RecipeRef> surroundings(Workspace& workspace, const PlanOptions& options) {
  std::vector<RecipeRef> around = workspace.find_targets(options.paths);
  try {
    const std::vector<RecipeRef> here = workspace.find_targets({"."});
    around.insert(around.end(), here.begin(), here.end());
  } catch (const Error& error) {
    if (!around.empty()) return around;
    if (workspace.plan().lookup_repositories.empty()) {
      throw Error(
          fmt::format("specs are tried in the repository at the working directory, or in those "
                      "given with --repo: {}",
                      error.what()));
    }
    return workspace.find_targets({workspace.plan().lookup_repositories.front()});
  }
  return around;
}

Trial given_trial(const std::string& text, const std::vector<RecipeRef>& around) {
  const ParsedSpec& parsed = intern_spec(text, SpecSyntax::Current);
  if (!parsed.spec) {
    throw Error(fmt::format("'{}' is neither a path nor a spec: {}", text, parsed.error->message));
  }
  const std::string& name = parsed.spec->name;
  if (name.empty()) {
    throw Error(
        fmt::format("'{}' is not a path, and names no package; give a whole spec as one "
                    "argument, in quotes",
                    text));
  }
  auto home = std::ranges::find(around, name, &RecipeRef::name);
  const Index& index = *(home == around.end() ? around.front() : *home).index;
  if (index.is_complete() && !index.has_recipe(name) && !index.is_virtual(name)) {
    const std::string hint = did_you_mean(suggest(name, index.names()));
    throw Error(fmt::format("'{}' is neither a path nor a package{}{}", name,
                            hint.empty() ? "" : "; ", hint));
  }
  return {std::string(trim(text)), name, &index, {"given"}};
}

/// This many specs of a package are planned beyond those that can be kept, so that they can be
/// named as left out.
constexpr std::size_t kSpareTrials = 30;

std::string past_the_cap(const PlanOptions& options) {
  return fmt::format("past --max-trials {}", options.max_trials);
}

/// Plans trials for the recipes at some paths.
class RecipePlanner {
 public:
  RecipePlanner(Workspace& workspace, const PlanOptions& options, const Base* base)
      : workspace_(workspace),
        options_(options),
        base_(base),
        host_(find_host(options.host)),
        room_(options.max_trials + options.specs.size()) {
    if (base != nullptr) before_.emplace(*base->files, workspace.plan().for_earlier(*base->files));
  }

  /// Plans the trials for `paths`. Every package's first trial comes before any package's second,
  /// so that `--max-trials` cuts the least useful ones.
  Plan plan(const std::vector<std::string>& paths) {
    const PathTest& is_excluded = workspace_.plan().skipped;
    Plan whole{.targets = workspace_.find_targets(paths, is_excluded)};
    std::vector<RecipeRef> targets = whole.targets;
    std::erase_if(targets, [&](const RecipeRef& target) {
      return !is_touched(target) || (is_excluded && is_excluded(target.path)) ||
             workspace_.files().kind(target.path) == FileKind::Missing;
    });
    if (options_.will_run) leave_out_loose(targets, whole);
    std::vector<const Recipe*> earlier;
    earlier.reserve(targets.size());
    for (const RecipeRef& target : targets) earlier.push_back(recipe_at_base(target));
    std::vector<Plan> plans(targets.size());
    for (const RecipeRef& target : targets)
      catalogs_.try_emplace(target.index, *target.index, workspace_.target_of(*target.index));
    // Plan in batches, and count the room that is left. Once enough packages have a first trial, no
    // trial of a later package would be kept, so its whole graph is not solved.
    for (std::size_t first = 0, room = room_; first < targets.size();) {
      const std::size_t count =
          room > 0 ? std::min(room, targets.size() - first) : targets.size() - first;
      parallel_for(count, workspace_.jobs(), [&](std::size_t i) {
        plans[first + i] = plan_one(targets[first + i], earlier[first + i], room);
      });
      for (const Plan& plan : std::span(plans).subspan(first, count)) {
        if (room > 0 && !plan.trials.empty()) --room;
      }
      first += count;
    }

    std::multimap<std::size_t, Trial> by_rank;
    for (Plan& plan : plans) {
      for (std::size_t i = 0; i < plan.trials.size(); ++i) by_rank.emplace(i, plan.trials[i]);
      whole.left_out.insert(whole.left_out.end(), plan.left_out.begin(), plan.left_out.end());
      whole.doomed.insert(whole.doomed.end(), plan.doomed.begin(), plan.doomed.end());
    }
    for (auto& [rank, trial] : by_rank) whole.trials.push_back(std::move(trial));
    if (options_.dependents) add_dependents(targets, whole);
    add_shared_code(paths, whole);
    return whole;
  }

 private:
  static void leave_out_loose(std::vector<RecipeRef>& targets, Plan& plan) {
    std::erase_if(targets, [&](const RecipeRef& target) {
      if (target.repository->is_stand_in())
        plan.left_out.push_back({target.name, "every spec",
                                 "it is in no repository; Spack needs a repo.yaml above it"});
      return target.repository->is_stand_in();
    });
  }

  bool is_touched(const RecipeRef& target) const {
    if (base_ == nullptr) return true;
    const std::string folder = parent_path(target.path) + "/";
    const auto next = std::ranges::lower_bound(base_->changed_paths, folder);
    return next != base_->changed_paths.end() && next->starts_with(folder);
  }

  /// The recipe as it was in the base revision; null if there is no base, or the package is new.
  const Recipe* recipe_at_base(const RecipeRef& target) {
    if (!before_ || base_->files->kind(target.path) != FileKind::File) return nullptr;
    const std::vector<RecipeRef> former = before_->find_former_targets({target.path});
    return former.empty() ? nullptr : &before_->load(former.front());
  }

  Plan plan_one(const RecipeRef& target, const Recipe* before, std::size_t room) const {
    const Recipe& recipe = workspace_.load(target);
    const auto host = static_cast<HostSet>(1U << host_);
    const bool cannot_compare = !options_.exhaustive && before != nullptr && before->problem;
    std::vector<Goal> goals;
    if (!recipe.problem && options_.exhaustive) {
      goals = changed_goals(recipe, nullptr, host, {});
    } else if (!recipe.problem && base_ != nullptr && !cannot_compare) {
      goals = changed_goals(recipe, before, host, base_->changed_paths);
    }
    Plan plan = cover_goals(
        {recipe, *target.index, host_, room > 0 ? &catalogs_.at(target.index) : nullptr}, goals,
        room + kSpareTrials, past_the_cap(options_));
    if (cannot_compare) {
      plan.left_out.push_back({recipe.name, "what changed", "the base's recipe cannot be read"});
    }
    return plan;
  }

  void add_dependents(const std::vector<RecipeRef>& targets, Plan& plan) const {
    std::vector<const Index*> indexes;
    std::set<std::string_view> changed;
    for (const RecipeRef& target : targets) {
      if (!contains(indexes, target.index)) indexes.push_back(target.index);
      changed.insert(target.name);
    }
    for (const Index* index : indexes) {
      const std::vector<std::string> names = index->names();
      std::vector<std::vector<std::pair<std::string_view, Trial>>> found(names.size());
      parallel_for(names.size(), workspace_.jobs(), [&](std::size_t i) {
        const Recipe* recipe = changed.contains(names[i]) ? nullptr : index->recipe(names[i]);
        if (recipe == nullptr) return;
        for (const std::string_view name : recipe->dependency_names()) {
          if (!changed.contains(name)) continue;
          if (auto trial = trial_of_dependent({*recipe, *index, host_, nullptr}, name))
            found[i].emplace_back(name, std::move(*trial));
        }
      });
      for (auto& trials : found) {
        for (auto& [name, trial] : trials) add_dependent(std::move(trial), name, plan);
      }
    }
  }

  /// Adds the trial of a dependent package. It is checked against the whole graph only if the plan
  /// has room to keep it.
  void add_dependent(Trial trial, std::string_view dependency, Plan& plan) const {
    if (plan.trials.size() >= room_) return plan.trials.push_back(std::move(trial));
    const Ground ground{*trial.index->recipe(trial.package), *trial.index, host_,
                        &catalogs_.at(trial.index)};
    if (std::optional<Trial> sound = trial_of_dependent(ground, dependency))
      return plan.trials.push_back(std::move(*sound));
    plan.left_out.push_back({trial.package, trial.covers[0], ruled_out_below(trial.spec)});
    plan.doomed.push_back(std::move(trial));
  }

  /// Lists each changed file of `build_systems` as left out. Thousands of packages may use it, so
  /// the user has to choose which ones to try.
  void add_shared_code(const std::vector<std::string>& paths, Plan& plan) const {
    if (base_ == nullptr) return;
    for (const std::string& path : base_->changed_paths) {
      const auto is_asked_for = [&](const auto& asked) {
        return is_within(path, absolute_path(asked));
      };
      if (file_name(parent_path(path)) == "build_systems" && path.ends_with(".py") &&
          std::ranges::any_of(paths, is_asked_for)) {
        plan.left_out.push_back({"build_systems", std::string(file_name(path)),
                                 "name some packages that use it, as specs"});
      }
    }
  }

  Workspace& workspace_;
  const PlanOptions& options_;
  const Base* base_;
  std::size_t host_;
  /// How many planned trials might be kept. It is `max_trials` plus the number of given specs,
  /// since a planned trial that equals a given spec does not count towards the limit.
  std::size_t room_;
  std::map<const Index*, solve::Catalog> catalogs_;
  std::optional<Workspace> before_;
};

}  // namespace

bool is_path_argument(const std::string& argument) {
  std::error_code ignored;
  if (!std::filesystem::exists(argument, ignored)) {
    // A slash suggests a path, unless it follows a space, `=` or `@`, as in a spec's flag, value or
    // git ref.
    const std::size_t slash = argument.find('/');
    return (slash != std::string::npos && slash < argument.find_first_of(" =@")) ||
           argument.ends_with(".py");
  }
  // A bare name is a path only if it looks like a recipe or a repository, so that a project's
  // `cmake` folder does not hide the package of that name.
  if (contains(argument, "/") || argument.starts_with('.')) return true;
  return std::ranges::any_of(std::initializer_list<const char*>{"package.py", "repo.yaml",
                                                                "packages", "spack_repo"},
                             [&](const char* inside) {
                               return std::filesystem::exists(join_path(argument, inside), ignored);
                             }) ||
         is_one_of(argument, {"package.py", "packages", "repos", "spack_repo", "var"});
}

Plan make_plan(Workspace& workspace, const PlanOptions& options, const Base* base) {
  Plan plan;
  std::map<std::pair<const Index*, std::string>, std::size_t> positions;
  const auto add = [&](Trial trial, std::size_t limit) {
    const auto known = positions.find({trial.index, trial.spec});
    if (known != positions.end()) {
      std::vector<std::string>& covers = plan.trials[known->second].covers;
      for (std::string& label : trial.covers) {
        if (!contains(covers, label)) covers.push_back(std::move(label));
      }
    } else if (plan.trials.size() >= limit) {
      plan.left_out.push_back({trial.package, trial.spec, past_the_cap(options)});
    } else {
      positions[{trial.index, trial.spec}] = plan.trials.size();
      trial.number = plan.trials.size() + 1;
      plan.trials.push_back(std::move(trial));
    }
  };
  if (!options.specs.empty()) {
    const std::vector<RecipeRef> around = surroundings(workspace, options);
    for (const std::string& spec : options.specs) {
      add(given_trial(spec, around), options.specs.size());
    }
  }
  if (!options.paths.empty()) {
    Plan planned = RecipePlanner(workspace, options, base).plan(options.paths);
    plan.left_out = std::move(planned.left_out);
    plan.targets = std::move(planned.targets);
    const std::size_t limit = plan.trials.size() + options.max_trials;
    for (Trial& trial : planned.trials) add(std::move(trial), limit);
    for (Trial& trial : planned.doomed) {
      if (!options.will_run || plan.trials.size() >= limit) break;
      std::erase_if(plan.left_out, [&](const LeftOut& item) {
        return item.package == trial.package && item.what == trial.covers[0];
      });
      add(std::move(trial), limit);
    }
  }
  std::erase_if(plan.trials, [&](const Trial& trial) { return !options.shard.has(trial); });
  return plan;
}

}  // namespace spacklint::trial
