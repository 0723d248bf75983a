#include "upstream/inspection/package_names.h"

#include <map>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/recipe/aliases.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

using Kind = Need::Kind;

constexpr std::string_view kSystem = "-";

struct Row {
  std::string_view package;
  bool counts_alike;
  bool is_for_a_prefix;
};

/// The rows of spacklint's table of names for the need's name, or else for the longest prefix of it
/// that has a wildcard row.
std::vector<Row> rows_for(const Need& need) {
  using Names = std::map<std::string_view, std::vector<Row>, std::less<>>;
  static const std::map<std::string_view, Names> kSections = [] {
    constexpr std::string_view kText =
#include "package_names.table.inc"
        ;
    std::map<std::string_view, Names> sections;
    std::string_view section;
    for (const std::string_view line : split(kText, '\n')) {
      if (line.starts_with('[')) section = line;
      const auto words = split_words(line.starts_with('#') ? "" : line);
      for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string_view name = words[i].substr(0, words[i].find('~'));
        sections[section][name].push_back({words[0], name == words[i], name.ends_with('*')});
      }
    }
    return sections;
  }();
  constexpr std::size_t kLongestName = 100;
  const Names& names = kSections.at(need.kind == Kind::PythonModule ? "[python]"
                                    : need.kind == Kind::RPackage   ? "[r]"
                                    : need.kind == Kind::PerlModule ? "[perl]"
                                                                    : "[native]");
  const std::string name = normal_name(need.name.substr(0, kLongestName));
  auto found = names.find(name);
  for (std::size_t size = name.size(); found == names.end() && size > 0; --size)
    found = names.find(name.substr(0, size) + '*');
  return found != names.end() ? found->second : std::vector<Row>();
}

/// The package names that the table of names and Spack's conventions suggest for the need, the
/// likeliest first. Such packages may not exist.
std::vector<std::string> usual_names(const Need& need, const Index& index) {
  static const Regex kVersioned(R"(^(.*?[a-z+])-?\d[\d-]*+$)");
  std::vector<std::string> names;
  const std::string name = normal_name(need.name);
  for (const Row& row : rows_for(need)) {
    if (row.is_for_a_prefix && need.kind == Kind::Library) names.push_back(name);
    names.emplace_back(row.package);
  }
  if (need.kind == Kind::RPackage) {
    names.push_back("r-" + name);
  } else if (need.kind == Kind::PerlModule) {
    names.push_back("perl-" + replace_all(name, "::", "-"));
    names.push_back("perl-" + replace_all(name, "::", ""));
  } else if (need.kind == Kind::PythonModule) {
    names.push_back("py-" + name);
    if (name.starts_with("python-")) names.push_back("py-" + name.substr(7));
  } else {
    // Where both packages exist, as libxv and xv do, the one without "lib" is a program.
    if (need.kind == Kind::Library && index.has_recipe(name) && index.has_recipe("lib" + name))
      names.push_back("lib" + name);
    names.push_back(name);
    if (need.kind == Kind::Tool) return names;
    const bool has_own_package = index.has_recipe(name) || index.has_recipe("lib" + name);
    const auto versioned = has_own_package ? std::nullopt : kVersioned.search(name);
    for (const std::string& each : {name, std::string(versioned ? (*versioned)[1] : name)}) {
      names.push_back(each);
      names.push_back(each.starts_with("lib") ? each.substr(3) : "lib" + each);
    }
  }
  return names;
}

/// The packages whose recipes claim the need's name, in `pypi`, `cran`, `libraries` or
/// `executables`.
std::vector<std::string> claimants(const Need& need, const Index& index) {
  std::vector<std::string> packages;
  const auto add = [&](std::string_view kind) {
    std::ranges::copy(index.packages_known_as(alias_of(kind, need.name)),
                      std::back_inserter(packages));
  };
  if (need.kind == Kind::PythonModule) add("pypi");
  if (need.kind == Kind::RPackage) add("cran");
  if (need.kind == Kind::Library) add("libraries");
  if (need.kind == Kind::Library || need.kind == Kind::Tool) add("executables");
  return packages;
}

/// The words of a name, without the affixes that packagers add and drop.
std::vector<std::string> words_of(std::string_view name, bool keeps_digits) {
  static const Regex kAffixes(
      R"(^(?:r-|perl-)?(?:py-)?(?:python-?|py|lib)?(.+?)(?:-?python|-?py|-binary|-api)?$)");
  const std::string normal = normal_name(replace_all(name, "::", "-"));
  const auto match = kAffixes.search(normal);
  std::vector<std::string> words;
  for (const std::string_view part : split(match ? (*match)[1] : "", '-')) {
    std::string word(part);
    std::erase_if(word, [&](char c) { return !is_letter(c) && !(keeps_digits && is_digit(c)); });
    if (!word.empty()) words.push_back(std::move(word));
  }
  return words;
}

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += word;
  return text;
}

/// Whether one of the two packages provides the other, or both provide the same virtual.
bool are_interchangeable(std::string_view one, std::string_view other, const Index& index) {
  const auto roles_of = [&](std::string_view name) {
    const Outline* recipe = index.outline(name);
    std::vector<std::string_view> roles =
        recipe != nullptr ? recipe->provided_names() : std::vector<std::string_view>();
    roles.push_back(name);
    return roles;
  };
  const std::vector<std::string_view> roles = roles_of(one);
  return std::ranges::any_of(roles_of(other),
                             [&](std::string_view role) { return contains(roles, role); });
}

}  // namespace

bool comes_with_the_system(const Need& need) {
  const std::vector<Row> rows = need.kind == Kind::Language ? std::vector<Row>() : rows_for(need);
  return !rows.empty() && rows[0].package == kSystem;
}

std::string package_for(const Need& need, const Outline& dependent, const Index& index) {
  if (need.kind == Kind::Language) return need.name;
  const auto is_named = [&](const std::string& each) { return dependent.may_depend_on(each); };
  std::vector<std::string> names = usual_names(need, index);
  // Ask the index only if the recipe depends on none of the usual names, since looking up a name
  // that the index lacks means reading all recipes.
  if (std::ranges::none_of(names, is_named))
    std::ranges::copy(claimants(need, index), std::back_inserter(names));
  auto found = std::ranges::find_if(names, is_named);
  if (found == names.end())
    found = std::ranges::find_if(names, [&](const std::string& each) {
      return !each.empty() && (index.has_recipe(each) || index.is_virtual(each));
    });
  return found != names.end() ? *found : "";
}

std::string listed_package(const Need& need) {
  for (const Row& row : rows_for(need)) {
    if (row.package != kSystem) return std::string(row.package);
  }
  return {};
}

bool may_meet(std::string_view package, const Need& need, std::string_view wanted,
              const Index& index) {
  if (package == wanted) return true;
  if (need.kind == Kind::Language) return false;
  if (contains(usual_names(need, index), package) ||
      (!wanted.empty() && are_interchangeable(package, wanted, index)))
    return true;
  if (need.kind == Kind::RPackage) return false;
  // Digits matter, as in pcre and pcre2. But in a library's name that no package has, they are
  // likely a version, and are dropped.
  const bool keeps_digits = !wanted.empty() || need.kind != Kind::Library;
  const std::vector<std::string> own = words_of(package, keeps_digits);
  const std::vector<std::string> needed = words_of(need.name, keeps_digits);
  if (own.empty() || needed.empty()) return false;
  const bool is_native = need.kind == Kind::Library || need.kind == Kind::Tool;
  // A package of Python, R or Perl bindings does not meet a need for the library or tool itself.
  if (is_native && !wanted.empty() &&
      (package.starts_with("py-") || package.starts_with("r-") || package.starts_with("perl-")))
    return false;
  if (joined(own) == joined(needed)) return true;
  // Accept a package whose name adds a word, as the fork libjpeg-turbo does. Further below, accept
  // a need whose name adds a word to its package's, as `hdf5_hl` does.
  if (need.kind == Kind::Library && contains(own, joined(needed))) return true;
  if (!wanted.empty() || need.kind == Kind::PythonModule) return false;
  constexpr std::size_t kShortestPart = 3;
  return (joined(own).size() >= kShortestPart && contains(joined(needed), joined(own))) ||
         contains(own, needed[0]);
}

bool counts_versions_alike(const Need& need, std::string_view package) {
  return std::ranges::none_of(
      rows_for(need), [&](const Row& row) { return row.package == package && !row.counts_alike; });
}

}  // namespace spacklint::upstream
