#include "lint/spec/architecture.h"

#include <unordered_map>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

struct TargetTable {
  std::vector<std::string_view> names;
  std::unordered_map<std::string_view, std::size_t> index;
  /// For each target, the set of that target and its ancestors.
  std::vector<TargetSet> at_most;
  /// For each target, the set of that target and its descendants.
  std::vector<TargetSet> at_least;

  TargetTable() {
    constexpr std::string_view kText =
#include "targets.table.inc"
        ;
    // Each line is a target and its parents, which stand on earlier lines.
    for (const std::string_view line : split(kText, '\n')) {
      const auto words = split_words(line);
      if (words.empty() || line.starts_with('#')) continue;
      index[words[0]] = names.size();
      at_most.emplace_back().set(names.size());
      names.push_back(words[0]);
      for (const std::string_view parent : words) at_most.back() |= at_most[index.at(parent)];
    }
    at_least.resize(names.size());
    for (std::size_t child = 0; child < names.size(); ++child) {
      for (std::size_t parent = 0; parent <= child; ++parent) {
        at_least[parent][child] = at_most[child][parent];
      }
    }
  }
};

const TargetTable& target_table() {
  static const TargetTable table;
  return table;
}

}  // namespace

const std::vector<std::string_view>& target_names() { return target_table().names; }

const TargetSet& every_target() {
  static const TargetSet all = TargetSet().set() >> (TargetSet().size() - target_names().size());
  return all;
}

TargetSet with_descendants(const TargetSet& targets) {
  TargetSet all;
  for (std::size_t i = 0; i < target_names().size(); ++i) {
    if (targets[i]) all |= target_table().at_least[i];
  }
  return all;
}

std::optional<TargetSet> targets_in(std::string_view constraint) {
  const TargetTable& table = target_table();
  TargetSet result;
  for (const std::string_view item : split(constraint, ',')) {
    const std::size_t colon = item.find(':');
    TargetSet range = every_target();
    const auto narrow = [&](std::string_view bound, const std::vector<TargetSet>& sets) {
      if (bound.empty() || bound == "*") return true;
      const auto found = table.index.find(bound);
      if (found != table.index.end()) range &= sets[found->second];
      return found != table.index.end();
    };
    if (!narrow(item.substr(0, colon), table.at_least) ||
        !narrow(item.substr(colon + 1), table.at_most)) {
      return std::nullopt;
    }
    result |= range;
  }
  return result;
}

const std::vector<std::string_view>& platform_names() {
  static const std::vector<std::string_view> names = {"linux", "darwin", "windows", "freebsd"};
  return names;
}

}  // namespace spacklint
