#include "upstream/python/project.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "lint/base/strings.h"
#include "upstream/metadata/readers.h"
#include "upstream/python/declared.h"

namespace spacklint::upstream {
namespace {

/// Reads `PKG-INFO`, or a wheel's `METADATA`. A field counts as stated only if every build must
/// give it the same value.
Declared read_core_metadata(const ProjectFolder& folder, std::string_view name, bool is_built) {
  Declared declared;
  const auto file = folder.open(name);
  if (!file) {
    if (is_built) declared.blur();
    return declared;
  }
  // Before metadata version 2.2, `PKG-INFO` only tells what was computed on the machine that made
  // the archive, and another build may differ.
  bool binds = is_built;
  std::set<std::string> dynamic;
  for (const auto& [written, value] : read_fields(*file->bytes)) {
    const std::string field = to_lower(written);
    if (field == "metadata-version") binds = binds || compare(numbers_of(trim(value)), {2, 2}) >= 0;
    if (field == "dynamic" && !is_built) dynamic.insert(to_lower(trim(value)));
    if (field == "requires-dist") declared.requirements.add_lines(value, *file, kRun);
    if (field == "requires-python") declared.python.add_python(value, (*file)(written));
    if (field == "license-expression" || field == "license")
      declared.add_license(value, (*file)(written));
  }
  for (const auto& [listing, field] : {std::pair(&declared.requirements, "requires-dist"),
                                       std::pair(&declared.python, "requires-python")}) {
    listing->is_stated = truth_of(binds && !dynamic.contains(field));
    if (listing->is_stated == Truth::No) listing->doubt();
  }
  std::vector<Need>& all = declared.requirements.needs;
  const auto optional = std::stable_partition(all.begin(), all.end(),
                                              [](const Need& need) { return need.extra.empty(); });
  declared.extras = {
      {optional, all.end()}, declared.requirements.is_stated, declared.requirements.is_whole};
  all.erase(optional, all.end());
  return declared;
}

/// Completes the fields that the build files leave partly unknown with `packed`, from `PKG-INFO`.
/// The build files come first, since a patch to them does not update `PKG-INFO`.
void fill_gaps(Declared& declared, Declared packed) {
  for (Listing Declared::*field : {&Declared::requirements, &Declared::extras, &Declared::python}) {
    if ((declared.*field).is_whole) continue;
    if ((packed.*field).is_stated == Truth::Yes) declared.*field = {};
    (declared.*field).append(std::move(packed.*field));
  }
  declared.add_license(packed.license, packed.license_line);
}

Declared read_sources(const ProjectFolder& folder) {
  Pyproject pyproject = read_pyproject(folder);
  Declared declared = std::move(pyproject.declared);
  if (pyproject.uses_setuptools) {
    SetupScript script = read_setup_script(folder);
    // For the range of Python alone, setuptools lets the argument in `setup.py` overrule the
    // `[project]` table.
    const std::vector<Need>& range = script.declared.python.needs;
    if (declared.python.is_stated == Truth::Yes && range.size() == 1 && range[0].is_certain)
      declared.python = {};
    declared.fall_back_on(std::move(script.declared));
    declared.fall_back_on(read_setup_cfg(folder, pyproject.uses_pbr || script.uses_pbr));
  }
  fill_gaps(declared, read_core_metadata(folder, "PKG-INFO", false));
  return declared;
}

/// Drops each build need without bounds, such as one from an import, that repeats an earlier
/// certain build requirement.
void drop_repeats(std::vector<Need>& needs) {
  std::set<std::pair<Need::Kind, std::string>> certain;
  std::vector<Need> kept;
  for (Need& need : needs) {
    const auto key = std::pair(need.kind, normal_name(need.name));
    if (need.bounds.text.empty() && need.types == kBuild && certain.contains(key)) continue;
    if (need.is_certain && need.marker.empty() && need.types == kBuild) certain.insert(key);
    kept.push_back(std::move(need));
  }
  needs = std::move(kept);
}

}  // namespace

std::string wheel_metadata_path(const Files& files) {
  // If a wheel has only its `.dist-info` folder, that folder is stripped, like the single top
  // folder of any archive.
  if (files.has("WHEEL") && files.has("METADATA")) return "METADATA";
  if (files.has("pyproject.toml") || files.has("setup.py")) return "";
  for (const std::string& name : files.below("")) {
    if (name.ends_with(".dist-info/METADATA") && std::ranges::count(name, '/') == 1) return name;
  }
  return "";
}

PythonProject read_python_project(const Files& files, std::string_view folder, bool has_options) {
  PythonProject project;
  Metadata& metadata = project.metadata;
  const ProjectFolder sources{files, std::string(folder), metadata, has_options};
  const std::string wheel = wheel_metadata_path(files);
  const bool can_be_built =
      sources.has("pyproject.toml") || sources.has("setup.py") || sources.has("setup.cfg");
  if (wheel.empty() && !can_be_built && !sources.has("PKG-INFO")) return project;
  Declared declared = !wheel.empty() ? read_core_metadata({files, "", metadata}, wheel, true)
                      : can_be_built ? read_sources(sources)
                                     : read_core_metadata(sources, "PKG-INFO", true);
  drop_repeats(declared.others.needs);

  std::vector<std::string_view> gaps;
  for (const auto& [listing, what] : {std::pair(&declared.others, "the build's own needs"),
                                      std::pair(&declared.python, "the range of Python"),
                                      std::pair(&declared.requirements, "the requirements"),
                                      std::pair(&declared.extras, "the extras")}) {
    std::ranges::move(listing->needs, std::back_inserter(metadata.needs));
    if (!listing->is_whole) gaps.emplace_back(what);
  }
  metadata.is_complete = gaps.empty() && !declared.has_gaps_elsewhere;
  // If a file is already noted as unread, that explains the missing information, and no second note
  // is added.
  if (!gaps.empty() && metadata.unread.empty()) {
    metadata.unread.emplace_back(
        fmt::format("a part of what the project declares ({})", fmt::join(gaps, ", ")),
        "the build computes it from what spacklint cannot see");
  }
  metadata.license = std::move(declared.license);
  metadata.license_line = std::move(declared.license_line);
  project.inner = std::move(declared.inner);
  return project;
}

}  // namespace spacklint::upstream
