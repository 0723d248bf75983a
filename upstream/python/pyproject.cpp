

#include "lint/base/strings.h"
#include "lint/source/toml.h"
#include "upstream/patch/diff.h"
#include "upstream/python/python_project.h"

namespace spacklint::upstream {

void PythonProject::read_pyproject() {
  if (open("pyproject.toml") == nullptr) return;
  toml::table file;
  try {
    file = parse_toml(*text_);
  } catch (const toml::parse_error& error) {
    metadata.unread.emplace_back(
        path_,
        fmt::format("line {} does not parse: {}", error.source().begin.line, error.description()));
    return;
  }
  const std::vector<std::string_view> lines = lines_of(*text_);
  const auto place = [&](const toml::node& node) {
    return line_of(lines[std::clamp<std::size_t>(node.source().begin.line, 1, lines.size()) - 1]);
  };
  const auto add_all = [&](const toml::array* list, std::string_view extra, bool is_for_build) {
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i)
      add_requirement((*list)[i].value_or(std::string_view()), place((*list)[i]), extra,
                      is_for_build);
  };
  add_all(file["build-system"]["requires"].as_array(), "", true);
  has_other_backend_ = !file["build-system"]["build-backend"]
                            .value_or(std::string_view("setuptools"))
                            .starts_with("setuptools");

  const auto project = file["project"];
  const auto poetry = file["tool"]["poetry"];
  add_all(project["dependencies"].as_array(), "", false);
  has_requirements_ = project["dependencies"].is_array();
  const toml::array* dynamic = project["dynamic"].as_array();
  computes_requirements_ =
      dynamic != nullptr && std::ranges::any_of(*dynamic, [](const toml::node& key) {
        return key.value_or(std::string_view()) == "dependencies";
      });
  if (const toml::table* extras = project["optional-dependencies"].as_table()) {
    for (const auto& [extra, list] : *extras) add_all(list.as_array(), extra.str(), false);
  }
  if (const auto* range = project["requires-python"].as_string())
    add_python(range->get(), place(*range));
  for (const auto* text : {project["license"].as_string(), project["license"]["text"].as_string(),
                           poetry["license"].as_string()}) {
    if (text != nullptr) add_license(text->get(), place(*text));
  }

  const toml::table* table = poetry["dependencies"].as_table();
  if (table == nullptr || has_requirements_ || !has_other_backend_) return;
  has_requirements_ = true;
  for (const auto& [name, node] : *table) {
    // An entry with more than a version and extras is optional, or has a condition.
    const toml::table* details = node.as_table();
    const bool is_plain =
        details != nullptr && details->size() == 1 + (details->contains("extras") ? 1U : 0U);
    const auto* range = is_plain ? details->get_as<std::string>("version") : node.as_string();
    if (range == nullptr || contains(range->get(), "|")) continue;
    if (name == "python") {
      add_python(range->get(), place(node));
    } else {
      metadata.needs.push_back({Need::Kind::PythonModule, std::string(name.str()), place(node),
                                Bounds::parse(range->get())});
    }
  }
}

}  // namespace spacklint::upstream
