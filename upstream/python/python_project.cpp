#include "upstream/python/python_project.h"

#include <utility>

#include "lint/base/strings.h"
#include "upstream/metadata/readers.h"
#include "upstream/patch/diff.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {

const std::string* PythonProject::open(std::string_view name) {
  path_ = path_within(folder_, name);
  return text_ = metadata_text(files_, path_, metadata);
}

void PythonProject::add_requirement(std::string_view text, const Line& line, std::string_view extra,
                                    bool is_for_build) {
  std::optional<Need> need = parse_requirement(text, line);
  // Each requirement keeps a copy of its extra's name.
  constexpr std::size_t kLongestExtra = 500;
  if (!need || extra.size() > kLongestExtra) return;
  need->types = is_for_build ? kBuild : kRun;
  if (!extra.empty()) need->extra = extra;
  metadata.needs.push_back(std::move(*need));
}

void PythonProject::add_python(std::string_view range, const Line& line) {
  if (!std::exchange(has_python_, true))
    metadata.needs.push_back({Need::Kind::Tool, "python", line, Bounds::parse(range)});
}

void PythonProject::add_license(std::string_view text, const Line& line) {
  if (metadata.license.empty())
    std::tie(metadata.license, metadata.license_line) = std::pair(trim(text), line);
}

void PythonProject::read_setup_cfg() {
  if (has_other_backend_ || open("setup.cfg") == nullptr) return;
  const bool wants_requirements = !has_requirements_;
  std::string_view section;
  std::string key;
  for (const std::string_view line : lines_of(*text_)) {
    std::string_view value = trim(line.substr(0, line.find('#')));
    if (value.empty() || value.starts_with(';')) continue;
    if (line.starts_with('[')) {
      section = value;
      continue;
    }
    if (!is_space(line[0])) {
      const std::size_t sign = std::min(value.find_first_of("=:"), value.size() - 1);
      key = normal_name(trim(value.substr(0, sign)));
      value = trim(value.substr(sign + 1));
      // On the line of its key, a list is separated by semicolons, and may name a file.
      const bool is_unread = contains(value, ";") || contains(value, "file:");
      computes_requirements_ = computes_requirements_ || (is_unread && key == "install-requires");
      if (value.empty() || is_unread) continue;
    }
    if (section == "[metadata]" && key == "license") add_license(value, line_of(line));
    if (section == "[options.extras_require]" && wants_requirements)
      add_requirement(value, line_of(line), key);
    if (section != "[options]") continue;
    if (key == "python-requires") add_python(value, line_of(line));
    if (key == "setup-requires") add_requirement(value, line_of(line), "", true);
    if (key == "install-requires" && wants_requirements) add_requirement(value, line_of(line));
    has_requirements_ = has_requirements_ || key == "install-requires";
  }
}

void PythonProject::read_pkg_info() {
  if (open("PKG-INFO") == nullptr) return;
  const std::vector<Field> fields = read_fields(*text_);
  // What a build computes may differ from what it was when the archive was made.
  const bool is_computed = std::ranges::any_of(fields, [](const Field& field) {
    return field.name == "Dynamic" && to_lower(trim(field.value)) == "requires-dist";
  });
  for (const auto& [name, value] : fields) {
    if (name == "Requires-Dist" && !has_requirements_ && !is_computed) {
      add_requirement(trim(value), line_of(name));
      computes_requirements_ = false;
    }
    if (name == "Requires-Python") add_python(value, line_of(name));
    if (name == "License-Expression" || name == "License") add_license(value, line_of(name));
  }
}

Metadata read_python_metadata(const Files& files, std::string_view folder) {
  PythonProject project(files, folder);
  project.read_pyproject();
  project.read_setup_py();
  project.read_setup_cfg();
  project.read_pkg_info();
  if (project.lacks_requirements())
    project.metadata.unread.emplace_back("the list of requirements",
                                         "the build computes it, or takes it from another file");
  return std::move(project.metadata);
}

}  // namespace spacklint::upstream
