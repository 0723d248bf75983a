#include "trial/plan/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include "lint/base/error.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/report/not_checked.h"
#include "lint/report/output.h"
#include "lint/source/path.h"

namespace spacklint::trial {

std::string ruled_out_below(std::string_view spec) {
  return fmt::format("its dependencies rule it out on this host; see `spacklint why {}`", spec);
}

Shard Shard::parse(std::string_view text) {
  if (const auto match = Regex(R"((\d{1,6})/(\d{1,6}))").search(text, 0, Regex::Anchor::Both)) {
    const Shard shard{std::stoul(std::string((*match)[1])), std::stoul(std::string((*match)[2]))};
    if (shard.index >= 1 && shard.index <= shard.count) return shard;
  }
  throw Error(fmt::format("--shard takes I/N, with I from 1 to N, such as 2/4; not '{}'", text));
}

std::string plan_as_text(const Plan& plan) {
  constexpr std::size_t kWidest = 48;
  std::size_t width = 0;
  for (const Trial& trial : plan.trials) {
    if (trial.spec.size() <= kWidest) width = std::max(width, trial.spec.size());
  }
  std::string text;
  for (const Trial& trial : plan.trials) {
    text += printable(fmt::format("{:{}}  # {}", trial.spec, width, fmt::join(trial.covers, "; ")));
    text += '\n';
  }
  return text;
}

std::string plan_as_json(const Plan& plan) {
  using Json = nlohmann::ordered_json;
  Json json = {{"version", 1}, {"trials", Json::array()}, {"left_out", Json::array()}};
  for (const Trial& trial : plan.trials) {
    json["trials"].push_back(
        {{"number", trial.number},
         {"spec", trial.spec},
         {"package", trial.package},
         {"repository", relative_path(trial.index->repositories().front()->root())},
         {"covers", trial.covers}});
  }
  for (const LeftOut& item : plan.left_out) {
    json["left_out"].push_back({{"package", item.package}, {"what", item.what}, {"why", item.why}});
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::vector<Finding> left_out_notes(const Plan& plan) {
  std::map<std::string_view, std::vector<const LeftOut*>> by_reason;
  for (const LeftOut& item : plan.left_out) by_reason[item.why].push_back(&item);
  std::vector<Finding> notes;
  for (const auto& [reason, items] : by_reason) {
    std::vector<std::string> names;
    for (const LeftOut* item : items)
      names.push_back(fmt::format("{} ({})", item->package, item->what));
    const std::string& package = items.front()->package;
    const auto target = std::ranges::find(plan.targets, package, &RecipeRef::name);
    notes.push_back(not_checked(
        package,
        Location::of_path(target != plan.targets.end() ? target->path : absolute_path(".")),
        fmt::format("{} {} not tried: {}", some_of(names), names.size() == 1 ? "was" : "were",
                    reason)));
  }
  return notes;
}

std::string left_out_summary(const Plan& plan) {
  constexpr std::size_t kMostShown = 20;
  std::string text;
  for (std::size_t i = 0; i < std::min(plan.left_out.size(), kMostShown); ++i) {
    const LeftOut& item = plan.left_out[i];
    text += printable(fmt::format("left out: {}: {}: {}", item.package, item.what, item.why));
    text += '\n';
  }
  if (plan.left_out.size() > kMostShown) {
    text += fmt::format("left out: {} more, which `trial plan --output-format json` lists\n",
                        plan.left_out.size() - kMostShown);
  }
  return text;
}

}  // namespace spacklint::trial
