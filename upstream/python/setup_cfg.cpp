#include "lint/base/strings.h"
#include "upstream/patch/diff.h"
#include "upstream/python/declared.h"

namespace spacklint::upstream {
namespace {

struct IniEntry {
  std::string_view section;
  std::string_view key;
  /// The entry's value: the rest of the key's line, and then its continuation lines.
  std::vector<std::string_view> lines;
};

/// Reads a file as Python's configparser does.
std::vector<IniEntry> read_ini(std::string_view text) {
  std::vector<IniEntry> entries;
  std::string_view section;
  std::size_t key_indent = std::string_view::npos;
  for (const std::string_view line : lines_of(text)) {
    const std::string_view content = trim(line);
    if (content.empty() || content.starts_with('#') || content.starts_with(';')) continue;
    const auto indent = static_cast<std::size_t>(content.data() - line.data());
    if (indent > key_indent) {
      entries.back().lines.push_back(content);
    } else if (content.starts_with('[')) {
      section = content.substr(1, content.rfind(']') - 1);
      key_indent = std::string_view::npos;
    } else if (const std::size_t sign = content.find_first_of("=:");
               sign != std::string_view::npos) {
      entries.push_back({section, trim(content.substr(0, sign)), {trim(content.substr(sign + 1))}});
      key_indent = indent;
    }
  }
  return entries;
}

/// Replaces each line such as `%(tests)s` by the lines of that earlier key in the same section.
void interpolate(std::vector<IniEntry>& entries) {
  constexpr std::size_t kMostLines = 500;
  std::map<std::pair<std::string_view, std::string>, const IniEntry*> earlier;
  for (IniEntry& entry : entries) {
    for (const std::string_view line : std::exchange(entry.lines, {})) {
      const bool is_reference = line.starts_with("%(") && line.ends_with(")s");
      const auto named =
          is_reference ? earlier.find({entry.section, to_lower(line.substr(2, line.size() - 4))})
                       : earlier.end();
      if (named == earlier.end() || entry.lines.size() + named->second->lines.size() > kMostLines) {
        entry.lines.push_back(line);
      } else {
        entry.lines.insert(entry.lines.end(), named->second->lines.begin(),
                           named->second->lines.end());
      }
    }
    earlier[{entry.section, to_lower(entry.key)}] = &entry;
  }
}

void add_list(Listing& listing, const ProjectFolder& folder, const ProjectFile& file,
              const IniEntry& entry, std::uint8_t types, std::string_view extra = "") {
  constexpr std::string_view kFromFiles = "file:";
  constexpr std::size_t kMostFiles = 20;
  std::vector<std::string_view> lines = entry.lines;
  std::erase(lines, "");
  if (!lines.empty() && lines[0].starts_with(kFromFiles) && types == kRun) {
    lines[0].remove_prefix(kFromFiles.size());
    std::size_t count = 0;
    for (const std::string_view line : lines) {
      for (const std::string_view name : split(line, ',')) {
        if (++count > kMostFiles) return listing.blur();
        if (!trim(name).empty()) folder.add_file(listing, name, extra);
      }
    }
    return;
  }
  // A list on the line of its key is separated by semicolons.
  if (entry.lines.size() == 1) lines = split(entry.lines[0], ';');
  for (const std::string_view line : lines) listing.add_lines(line, file, types, extra);
}

/// Adds the requirements of one entry of pbr's `[extras]` section, where a marker follows a colon.
void add_pbr_extra(Listing& extras, const ProjectFile& file, const IniEntry& entry) {
  for (const std::string_view whole : entry.lines) {
    const std::string_view line = whole.substr(0, whole.find('#'));
    const std::size_t colon = std::min(line.find(':'), line.size());
    extras.add_lines(line.substr(0, colon), file, kRun,
                     std::string(entry.key).append(line.substr(colon)));
  }
}

}  // namespace

Declared read_setup_cfg(const ProjectFolder& folder, bool uses_pbr) {
  constexpr std::size_t kMostEntries = 2'000;
  Declared declared;
  const auto file = folder.open("setup.cfg");
  if (!file && folder.has("setup.cfg")) declared.blur();
  std::vector<IniEntry> entries = read_ini(file ? file->text() : "");
  if (entries.size() > kMostEntries) {
    declared.blur();
    entries.clear();
  }
  interpolate(entries);
  for (const IniEntry& entry : entries) {
    const std::string key = normal_name(entry.key);
    const auto is = [&](std::string_view section, std::string_view name) {
      return entry.section == section && key == name;
    };
    if (is("metadata", "license")) declared.add_license(entry.lines[0], (*file)(entry.key));
    if (is("options", "python-requires") ||
        (uses_pbr && (is("metadata", "python-requires") || is("metadata", "requires-python")))) {
      std::string range;
      for (const std::string_view line : entry.lines) range += line;
      declared.python.add_python(range, (*file)(entry.key));
    }
    if (is("options", "install-requires") || (uses_pbr && is("metadata", "requires-dist")))
      add_list(declared.requirements, folder, *file, entry, kRun);
    if (is("options", "setup-requires")) add_list(declared.others, folder, *file, entry, kBuild);
    if (entry.section == "options.extras_require")
      add_list(declared.extras, folder, *file, entry, kRun, entry.key);
    if (uses_pbr && entry.section == "extras") add_pbr_extra(declared.extras, *file, entry);
  }
  if (uses_pbr && declared.requirements.is_stated == Truth::No) {
    const char* name = folder.has("requirements.txt") ? "requirements.txt" : "tools/pip-requires";
    if (folder.has(name)) folder.add_file(declared.requirements, name);
  }
  return declared;
}

}  // namespace spacklint::upstream
