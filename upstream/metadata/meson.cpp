#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream {

Metadata read_meson_metadata(const Files& files, std::string_view folder) {
  // A call at the start of a line is under no condition, as Meson's files are laid out. One that
  // is never closed ends the search, or each later one would be read to the end of the file too.
  static const Regex kCall(
      R"((?m)^(?:\w+\s*=\s*)?(project|add_languages|dependency)\s*(?=\()(*COMMIT)(\((?:[^()'#]++|'[^']*+'|#.*+|(?2))*+\)))");
  static const Regex kPositional(R"(\G(?:[\s,(\[\]]|#.*)*+'([^']*)')");
  static const Regex kKeyword(R"(\b(license|meson_version|version)\s*:\s*'([^']*)')");
  Metadata metadata;
  const std::string path = path_within(folder, "meson.build");
  const std::string* text = metadata_text(files, path, metadata);
  if (text == nullptr) return metadata;
  const auto line_of = [&](std::string_view part) {
    return Line{path, static_cast<std::size_t>(part.data() - text->data())};
  };
  for (const Regex::Groups& call : kCall.search_all(*text)) {
    const std::string_view name = call[1];
    const std::string_view arguments = call[2];
    if (name != "project" && (contains(arguments, "required") || contains(arguments, "fallback")))
      continue;
    std::vector<std::string_view> words;
    for (const Regex::Groups& word : kPositional.search_all(arguments)) words.push_back(word[1]);
    std::map<std::string_view, std::string_view> keywords;
    for (const Regex::Groups& each : kKeyword.search_all(arguments)) keywords[each[1]] = each[2];
    if (name == "dependency") {
      if (words.size() == 1)
        metadata.needs.push_back({Need::Kind::Library, std::string(words[0]), line_of(name),
                                  Bounds::parse(keywords["version"])});
      continue;
    }
    for (std::size_t i = name == "project" ? 1 : 0; i < words.size(); ++i) {
      if (is_one_of(words[i], {"c", "cpp", "fortran"}))
        metadata.needs.push_back({Need::Kind::Language,
                                  std::string(words[i] == "cpp" ? "cxx" : words[i]),
                                  line_of(words[i])});
    }
    if (const std::string_view range = keywords["meson_version"]; !range.empty())
      metadata.needs.push_back(
          {Need::Kind::Tool, "meson", line_of(range), Bounds::parse(range), kBuild});
    if (const std::string_view license = keywords["license"]; !license.empty())
      std::tie(metadata.license, metadata.license_line) = std::pair(license, line_of(license));
  }
  return metadata;
}

}  // namespace spacklint::upstream
