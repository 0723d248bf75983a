#include "upstream/inspection/package_names.h"

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

using Kind = Need::Kind;

/// The package that the table has for a module. It is empty for a module that needs none.
std::optional<std::string_view> known_as(std::string_view name) {
  static const std::map<std::string_view, std::string_view> kNames = [] {
    constexpr std::string_view kText =
#include "module_names.table.inc"
        ;
    std::map<std::string_view, std::string_view> names;
    for (const std::string_view line : split(kText, '\n')) {
      const auto words = split_words(line);
      if (!words.empty() && !line.starts_with('#'))
        names[words[0]] = words.size() > 1 ? words[1] : "";
    }
    return names;
  }();
  const auto found = kNames.find(name);
  return found != kNames.end() ? std::optional(found->second) : std::nullopt;
}

/// What is left of a name without its affixes, digits and punctuation.
std::string stem_of(std::string_view name, Kind kind) {
  static const Regex kAffixes(
      R"(^(?:r-)?(?:py-)?(?:python-?|py|lib)?(.+?)(?:-?python|-?py|-binary|-api)?$)");
  const std::string normal = normal_name(name);
  const auto match = kAffixes.search(normal);
  std::string stem(match ? (*match)[1] : "");
  std::erase_if(stem,
                [&](char c) { return !is_letter(c) && (kind == Kind::Library || !is_digit(c)); });
  return stem;
}

}  // namespace

std::string package_for(const Need& need, const Index& index) {
  static const Regex kVersioned(R"(^(.*?[a-z])-?\d[\d-]*$)");
  if (need.kind == Kind::Language) return need.name;
  const std::string name = normal_name(need.name);
  std::vector<std::string> candidates;
  if (need.kind == Kind::RPackage) {
    candidates = {name == "r" ? name : "r-" + name};
  } else if (need.kind == Kind::PythonModule) {
    candidates = {is_one_of(name, {"cmake", "ninja", "meson"}) ? name : "py-" + name};
    if (name.starts_with("python-")) candidates.push_back("py-" + name.substr(7));
  } else if (const auto known = known_as(name)) {
    candidates = {std::string(*known)};
  } else {
    candidates = {name, "lib" + name};
    if (const auto match = kVersioned.search(name)) candidates.emplace_back((*match)[1]);
  }
  const auto found = std::ranges::find_if(candidates, [&](const std::string& each) {
    return !each.empty() && (index.has_recipe(each) || index.is_virtual(each));
  });
  return found != candidates.end() ? *found : "";
}

bool may_meet(std::string_view package, const Need& need, const Index& index) {
  const std::string wanted = package_for(need, index);
  if (package == wanted) return true;
  if (need.kind == Kind::Language || need.kind == Kind::RPackage) return false;
  const auto provides = [&](std::string_view provider, std::string_view name) {
    const Outline* recipe = index.outline(provider);
    return recipe != nullptr && contains(recipe->provided_names(), name);
  };
  if (provides(package, wanted) || provides(wanted, package)) return true;
  const std::string own = stem_of(package, need.kind);
  const std::string needed = stem_of(need.name, need.kind);
  if (need.kind != Kind::Library) return own == needed;
  constexpr std::size_t kShortest = 3;
  return std::min(own.size(), needed.size()) >= kShortest &&
         (contains(own, needed) || contains(needed, own));
}

}  // namespace spacklint::upstream
