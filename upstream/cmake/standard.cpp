#include "upstream/cmake/standard.h"

#include <unordered_map>
#include <unordered_set>

#include "lint/base/strings.h"
#include "upstream/cmake/text.h"

namespace spacklint::upstream::cmake {
namespace {

struct StandardTable {
  std::unordered_map<std::string_view, std::vector<std::string_view>> outputs;
  std::unordered_set<std::string_view> modules;
  std::unordered_set<std::string_view> packages;
  std::vector<std::string> unset;
  std::vector<std::string> variables;

  void add(std::string_view kind, std::string_view name) {
    if (kind == "module" || kind == "package") {
      (kind == "module" ? modules : packages).insert(name);
    } else if (kind == "unset" || kind == "variable") {
      (kind == "unset" ? unset : variables).push_back(replace_all(name, "*", kUnknown));
    } else {
      outputs[name] = kind == "nothing" ? std::vector<std::string_view>() : split(kind, ',');
    }
  }
};

const StandardTable& standard_table() {
  static const StandardTable kTable = [] {
    constexpr std::string_view kText =
#include "standard.table.inc"
        ;
    StandardTable table;
    for (const std::string_view line : split(kText, '\n')) {
      if (line.empty() || line.starts_with('#')) continue;
      const std::size_t colon = line.find(':');
      for (const std::string_view name : split_words(line.substr(colon + 1)))
        table.add(line.substr(0, colon), name);
    }
    return table;
  }();
  return kTable;
}

}  // namespace

const std::vector<std::string_view>* outputs_of(std::string_view command) {
  const auto found = standard_table().outputs.find(command);
  return found != standard_table().outputs.end() ? &found->second : nullptr;
}

bool is_standard_module(std::string_view name) {
  return standard_table().modules.contains(name) ||
         (name.starts_with("Find") && has_standard_find_module(name.substr(4)));
}

bool has_standard_find_module(std::string_view package) {
  return standard_table().packages.contains(package);
}

bool may_be_set_by_cmake(std::string_view name) {
  const auto fits = [&](const std::string& outline) {
    return outline[0] == name[0] && outline[1] == name[1] && may_be(outline, name);
  };
  return name.size() > 1 && std::ranges::any_of(standard_table().variables, fits) &&
         std::ranges::none_of(standard_table().unset, fits);
}

}  // namespace spacklint::upstream::cmake
