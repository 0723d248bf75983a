#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "upstream/python/toml_file.h"

namespace spacklint::upstream {
namespace {

constexpr std::size_t kLongestConstraint = 500;

/// The versions of Python that a constraint allows. Poetry reads a bare `3.11` as `3.11.*`.
Bounds python_bounds(std::string_view constraint) {
  static const Regex kBare(R"(^=*+\d++(?:\.\d++)?$)");
  if (constraint.size() > kLongestConstraint) return Bounds::parse(constraint, Numbering::Python);
  std::string widened;
  for (const std::string_view part : split(constraint, '|')) {
    if (trim(part).empty()) continue;
    widened.append(widened.empty() ? "" : "||")
        .append(part.substr(0, part.find_last_not_of(' ') + 1));
    if (kBare.search(trim(part))) widened += ".*";
  }
  Bounds bounds = Bounds::parse(widened, Numbering::Python);
  bounds.text = trim(constraint);
  return bounds;
}

/// Converts a dependency's `python` constraint to an environment marker. A bound with three numbers
/// tests `python_full_version`, and a shorter one `python_version`.
std::string marker_of_python(std::string_view constraint) {
  std::vector<std::string> alternatives;
  const Bounds bounds = python_bounds(constraint);
  for (const auto& [low, high] : bounds.ranges) {
    std::vector<std::string> tests;
    for (const auto& [end, sign, sign_if_above] :
         {std::tuple(&low, ">=", ">"), std::tuple(&high, "<", "<=")}) {
      if (!*end) continue;
      const Numbers& numbers = (*end)->numbers;
      tests.push_back(fmt::format("python_{}version {} '{}'", numbers.size() > 2 ? "full_" : "",
                                  (*end)->stage[Release::kJustAbove] != 0 ? sign_if_above : sign,
                                  fmt::join(numbers, ".")));
    }
    alternatives.push_back(fmt::format("{}", fmt::join(tests, " and ")));
  }
  return fmt::format("{}", fmt::join(alternatives, " or "));
}

/// The need for one constraint of a Poetry dependency, which is a string or a table.
Need poetry_need(const TomlFile& toml, std::string_view name, const toml::node& node) {
  const TomlView entry(node);
  Need need{
      Need::Kind::PythonModule, std::string(name), toml.line_of(node),
      Bounds::parse(string_of(entry.is_table() ? entry["version"] : entry), Numbering::Python),
      kRun};
  add_marker(need, string_of(entry["markers"]));
  add_marker(need, marker_of_python(string_of(entry["python"])));
  if (const std::string_view platform = string_of(entry["platform"]); !platform.empty())
    add_marker(need, fmt::format("sys_platform == '{}'", platform));
  need.is_certain = !entry["path"];
  return need;
}

}  // namespace

Declared read_poetry(const TomlFile& toml) {
  constexpr std::size_t kMostCopies = 2'000;
  const TomlView poetry = toml.root["tool"]["poetry"];
  Declared declared;
  if (poetry["license"].is_string())
    declared.add_license(string_of(poetry["license"]), toml.line_of(*poetry["license"].node()));
  std::multimap<std::string, std::string_view> extras;
  for (const auto& [extra, names] : entries_of(poetry["extras"])) {
    for (const toml::node* name : each_of(TomlView(names)))
      extras.emplace(normal_name(string_of(TomlView(name))), extra.str());
  }
  for (const TomlView table : {poetry["dependencies"], poetry["group"]["main"]["dependencies"]}) {
    for (const auto& [name, value] : entries_of(table)) {
      if (name == "python") {
        declared.python.add_python("", toml.line_of(value));
        declared.python.needs.back().bounds = python_bounds(string_of(TomlView(value)));
        continue;
      }
      const auto [first, last] = extras.equal_range(normal_name(name.str()));
      for (const toml::node* constraint : each_of(TomlView(value))) {
        Need need = poetry_need(toml, name.str(), *constraint);
        // A dependency that an extra names belongs to it, even if it is not marked as optional.
        for (auto extra = first; extra != last && declared.extras.is_whole; ++extra) {
          declared.extras.is_whole = declared.extras.needs.size() < kMostCopies &&
                                     need.name.size() + need.marker.size() +
                                             need.bounds.text.size() + extra->second.size() <=
                                         4 * kLongestConstraint;
          if (declared.extras.is_whole)
            declared.extras.needs.emplace_back(need).extra = extra->second;
        }
        if (first != last) continue;
        if (TomlView(constraint)["optional"].value_or(false) && need.extra.empty())
          need.is_certain = false;
        declared.requirements.needs.push_back(std::move(need));
      }
    }
  }
  // Dependency groups other than `main` are for upstream's developers, and are not requirements of
  // the wheel.
  std::vector<TomlView> groups = {poetry["dev-dependencies"]};
  for (const auto& [name, group] : entries_of(poetry["group"])) {
    if (name != "main") groups.push_back(TomlView(group)["dependencies"]);
  }
  for (const TomlView group : groups) {
    for (const auto& [name, value] : entries_of(group)) {
      Need& need = declared.others.needs.emplace_back(poetry_need(toml, name.str(), value));
      need.types = kTest;
      need.is_certain = false;
    }
  }
  return declared;
}

}  // namespace spacklint::upstream
