#include "lint/api/packages.h"

#include <map>

#include "lint/base/strings.h"

namespace spacklint::api {
namespace {

const PackageRow* row_for(std::string_view kind, std::string_view package) {
  const std::vector<PackageRow>& rows = package_rows(kind);
  const auto found =
      std::ranges::lower_bound(rows, package, {}, [](const PackageRow& row) { return row[0]; });
  return found != rows.end() && (*found)[0] == package ? &*found : nullptr;
}

}  // namespace

const std::vector<PackageRow>& package_rows(std::string_view kind) {
  static const auto by_kind = [] {
    constexpr std::string_view kText =
#include "defaults.table.inc"
#include "packages.table.inc"
        ;
    std::map<std::string_view, std::vector<PackageRow>> all;
    for (const std::string_view line : split(kText, '\n')) {
      const auto words = split_words(line.substr(0, line.find('#')));
      if (!words.empty()) all[words[0]].emplace_back(words.begin() + 1, words.end());
    }
    for (auto& [label, rows] : all) std::ranges::sort(rows);
    return all;
  }();
  return by_kind.at(kind);
}

bool is_listed_as(std::string_view kind, std::string_view package) {
  return row_for(kind, package) != nullptr;
}

std::span<const std::string_view> preferred_providers(std::string_view name) {
  const PackageRow* row = row_for("providers", name);
  return row != nullptr ? std::span(*row).subspan(1) : std::span<const std::string_view>();
}

}  // namespace spacklint::api
