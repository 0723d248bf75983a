#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream {

Metadata read_r_metadata(const Files& files) {
  static const Regex kEntry(R"(^\s*([\w.]+)\s*(?:\(([^)]*)\))?\s*$)");
  Metadata metadata;
  const std::string* text = metadata_text(files, "DESCRIPTION", metadata);
  if (text == nullptr) return metadata;
  const auto line_of = [&](std::string_view part) {
    return Line{"DESCRIPTION", static_cast<std::size_t>(part.data() - text->data())};
  };
  for (const auto& [name, value] : read_fields(*text)) {
    if (name == "License")
      std::tie(metadata.license, metadata.license_line) = std::pair(trim(value), line_of(name));
    if (!is_one_of(name, {"Depends", "Imports", "LinkingTo"})) continue;
    for (const std::string_view entry : split(value, ',')) {
      if (const auto match = kEntry.search(entry)) {
        metadata.needs.push_back({Need::Kind::RPackage, std::string((*match)[1]),
                                  line_of((*match)[1]), Bounds::parse((*match)[2])});
      }
    }
  }
  // R compiles what lies in `src` itself, unless a makefile or a list of objects says otherwise.
  const std::string* settings = files.text("src/Makevars.in");
  if (files.has("src/Makefile") || files.has("src/Makefile.in") ||
      (settings != nullptr && contains(*settings, "OBJECTS")))
    return metadata;
  for (const std::string& path : files.below("src")) {
    if (folder_of(path) == "src" && !language_of_file(path).empty())
      metadata.needs.push_back({Need::Kind::Language, std::string(language_of_file(path)), {path}});
  }
  return metadata;
}

}  // namespace spacklint::upstream
