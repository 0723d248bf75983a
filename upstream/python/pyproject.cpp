#include <fmt/format.h>

#include "lint/base/strings.h"
#include "upstream/patch/diff.h"
#include "upstream/python/toml_file.h"

namespace spacklint::upstream {
namespace {

class PyprojectReader {
 public:
  PyprojectReader(const ProjectFolder& folder, const TomlFile& toml)
      : folder_(folder), toml_(toml), project_(toml.root["project"]), tool_(toml.root["tool"]) {}

  Pyproject read() && {
    const TomlView build = toml_.root["build-system"];
    add_all(declared_.others, build["requires"], kBuild);
    const std::string_view backend =
        build["build-backend"].value_or(std::string_view("setuptools"));
    const bool uses_pbr = backend.starts_with("pbr");
    // A build backend inside the sources (`backend-path`) nearly always wraps the backend that the
    // project requires.
    const bool uses_setuptools = contains(backend, "setuptools") || uses_pbr ||
                                 backend.starts_with("jupyter_packaging") ||
                                 (build["backend-path"] && builds_with("setuptools"));
    read_project_table();
    if (backend.starts_with("poetry")) {
      declared_.fall_back_on(read_poetry(toml_));
    } else if (backend.starts_with("flit") && !project_) {
      read_flit();
    } else if (uses_setuptools) {
      read_setuptools();
    } else {
      if (backend.starts_with("hatchling")) read_hatch();
      for (const auto& [field, listing] : fields()) {
        if (listing->is_stated == Truth::No && (!project_ || is_dynamic(field))) listing->blur();
      }
    }
    add_inner_projects(backend);
    return {std::move(declared_), uses_setuptools, uses_pbr};
  }

 private:
  std::array<std::pair<std::string_view, Listing*>, 3> fields() {
    return {{{"dependencies", &declared_.requirements},
             {"optional-dependencies", &declared_.extras},
             {"requires-python", &declared_.python}}};
  }

  bool is_dynamic(std::string_view field) const {
    return std::ranges::any_of(each_of(project_["dynamic"]), [&](const toml::node* name) {
      return string_of(TomlView(name)) == field;
    });
  }

  bool builds_with(std::string_view name) const {
    return std::ranges::any_of(declared_.others.needs,
                               [&](const Need& need) { return normal_name(need.name) == name; });
  }

  void add_all(Listing& listing, TomlView list, std::uint8_t types,
               std::string_view extra = "") const {
    if (list) listing.is_stated = Truth::Yes;
    for (const toml::node* each : each_of(list)) {
      listing.add_lines(
          string_of(TomlView(each)), [&](std::string_view) { return toml_.line_of(*each); }, types,
          extra);
    }
  }

  void add_files(Listing& listing, TomlView names, std::string_view extra = "") {
    constexpr int kMostFiles = 200;
    if (names) listing.is_stated = Truth::Yes;
    for (const toml::node* name : each_of(names)) {
      if (++files_read_ > kMostFiles) return listing.blur();
      folder_.add_file(listing, string_of(TomlView(name)), extra);
    }
  }

  /// Reads the `[project]` table of PEP 621, or flit's older table, which has the same fields under
  /// other names.
  void read_table(TomlView requirements, TomlView extras, TomlView table) {
    add_all(declared_.requirements, requirements, kRun);
    if (extras) declared_.extras.is_stated = Truth::Yes;
    for (const auto& [extra, list] : entries_of(extras))
      add_all(declared_.extras, TomlView(list), kRun, extra.str());
    if (const TomlView range = table["requires-python"])
      declared_.python.add_python(string_of(range), toml_.line_of(*range.node()));
    for (const TomlView text : {table["license"], table["license"]["text"]}) {
      if (text.is_string()) declared_.add_license(string_of(text), toml_.line_of(*text.node()));
    }
  }

  void read_project_table() {
    read_table(project_["dependencies"], project_["optional-dependencies"], project_);
  }

  void read_flit() {
    const TomlView table = tool_["flit"]["metadata"];
    read_table(table["requires"], table["requires-extra"], table);
  }

  void read_setuptools() {
    const TomlView dynamic = tool_["setuptools"]["dynamic"];
    if (is_dynamic("dependencies"))
      add_files(declared_.requirements, dynamic["dependencies"]["file"]);
    if (is_dynamic("optional-dependencies")) {
      for (const auto& [extra, source] : entries_of(dynamic["optional-dependencies"]))
        add_files(declared_.extras, TomlView(source)["file"], extra.str());
    }
    // Newer releases of setuptools drop a field of `setup.py` that the table does not call dynamic.
    for (const auto& [field, listing] : fields()) {
      if (project_ && !is_dynamic(field))
        listing->is_stated = either(listing->is_stated, Truth::Maybe);
    }
    for (const toml::node* each : each_of(tool_["setuptools"]["ext-modules"])) {
      const TomlView module(each);
      const std::size_t first = declared_.others.needs.size();
      for (const toml::node* source : each_of(module["sources"])) {
        add_compiler(declared_.others, folder_, string_of(TomlView(source)),
                     string_of(module["language"]), toml_.line_of(*source));
      }
      if (module["optional"].value_or(false)) declared_.others.doubt(first);
    }
  }

  /// Reads the settings of the plugin hatch-requirements-txt.
  void read_hatch() {
    const TomlView plugin = tool_["hatch"]["metadata"]["hooks"]["requirements_txt"];
    if (is_dynamic("dependencies")) {
      add_files(declared_.requirements, plugin["files"]);
      add_files(declared_.requirements, plugin["filename"]);
    }
    if (is_dynamic("optional-dependencies")) {
      for (const auto& [extra, names] : entries_of(plugin["optional-dependencies"]))
        add_files(declared_.extras, TomlView(names), extra.str());
    }
    // The dependencies of a Hatch build hook are uncertain, since the hook may be off by default or
    // have nothing to do in a release's archive.
    const TomlView build = tool_["hatch"]["build"];
    const std::size_t first = declared_.others.needs.size();
    for (const TomlView hooks : {build["hooks"], build["targets"]["wheel"]["hooks"]}) {
      for (const auto& [name, hook] : entries_of(hooks))
        add_all(declared_.others, TomlView(hook)["dependencies"], kBuild);
    }
    declared_.others.doubt(first);
  }

  void add_inner_projects(std::string_view backend) {
    using System = InnerProject::System;
    const auto add = [&](System system, std::string_view folder) {
      declared_.inner.insert({system, path_within(folder_.path, folder)});
    };
    const TomlView scikit = tool_["scikit-build"];
    if (backend == "scikit_build_core.build" && scikit["wheel"]["cmake"].value_or(true))
      add(System::CMake, string_of(scikit["cmake"]["source-dir"]));
    if (backend == "mesonpy") add(System::Meson, "");
    if (backend == "maturin")
      add(System::Cargo, folder_of(string_of(tool_["maturin"]["manifest-path"])));
    for (const char* kind : {"ext-modules", "bins"}) {
      for (const toml::node* each : each_of(tool_["setuptools-rust"][kind])) {
        if (!TomlView(each)["optional"].value_or(false))
          add(System::Cargo, folder_of(string_of(TomlView(each)["path"])));
      }
    }
  }

  const ProjectFolder& folder_;
  const TomlFile& toml_;
  const TomlView project_;
  const TomlView tool_;
  Declared declared_;
  int files_read_ = 0;
};

}  // namespace

Pyproject read_pyproject(const ProjectFolder& folder) {
  if (const auto file = folder.open("pyproject.toml")) {
    try {
      return PyprojectReader(folder, {*file, lines_of(file->text()), parse_toml(file->text())})
          .read();
    } catch (const toml::parse_error& error) {
      folder.account.unread.emplace_back(
          file->path, fmt::format("line {} does not parse: {}", error.source().begin.line,
                                  error.description()));
    }
  }
  Pyproject unread;
  if (folder.has("pyproject.toml")) unread.declared.blur();
  return unread;
}

}  // namespace spacklint::upstream
