#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "upstream/metadata/readers.h"
#include <utility>

namespace spacklint::upstream {
namespace {

using Kind = Need::Kind;

void read_description(const Files& files, Metadata& metadata) {
  static const Regex kEntry(R"(^\s*+([\w.]++)\s*+(?:\(([^)]*+)\))?\s*+$)");
  const std::string* text = metadata_text(files, "DESCRIPTION", metadata);
  if (text == nullptr) return;
  const auto line_of = [&](std::string_view part) {
    return Line{"DESCRIPTION", static_cast<std::size_t>(part.data() - text->data())};
  };
  metadata.is_complete = true;
  for (const auto& [name, value] : read_fields(*text)) {
    if (name == "License")
      std::tie(metadata.license, metadata.license_line) = std::pair(trim(value), line_of(name));
    const bool is_optional = is_one_of(name, {"Suggests", "Enhances"});
    if (!is_optional && !is_one_of(name, {"Depends", "Imports", "LinkingTo"})) continue;
    for (const std::string_view entry : split(value, ',')) {
      if (const auto match = kEntry.search(entry)) {
        metadata.needs.push_back({.kind = Kind::RPackage,
                                  .name = std::string((*match)[1]),
                                  .line = line_of((*match)[1]),
                                  .bounds = Bounds::parse((*match)[2]),
                                  .types = kBuild | kRun,
                                  .is_certain = !is_optional});
      } else if (!trim(entry).empty() && std::exchange(metadata.is_complete, false)) {
        metadata.unread.emplace_back("an entry of DESCRIPTION", "it is no name with a bound");
      }
    }
  }
}

/// R runs a script named `configure` before it compiles anything.
void read_configure(const Files& files, Metadata& metadata) {
  static const Regex kAsksR(R"((?m)^[^#\n]*?\bCMD[ \t]++config\b)");
  const std::string* script = files.text("configure");
  if (script == nullptr) return;
  // `R CMD config` gets its answers by running make.
  if (const auto match = kAsksR.search(*script))
    metadata.needs.push_back({Kind::Tool, "make", {"configure", static_cast<std::size_t>((*match)[0].data() - script->data())}, {}, kBuild});
  Metadata checks = read_autoconf_metadata(files, "");
  for (Need& need : checks.needs) {
    // The script is made already, so the tools that make it are not needed.
    if (!is_one_of(need.name, {"autoconf", "automake", "libtool"})) metadata.needs.push_back(std::move(need));
  }
  std::ranges::move(checks.unread, std::back_inserter(metadata.unread));
}

/// What `src/Makevars` says of the shared library.
struct Makevars {
  /// The value of `OBJECTS`; nothing if R is left to compile all of `src`.
  std::optional<std::vector<std::string_view>> objects;
  std::vector<Need> libraries;
};

Makevars read_makevars(const std::string& path, std::string_view text) {
  static const Regex kStatement(
      R"((?m)^ *+(?:(ifn?(?:eq|def)|endif)\b|(OBJECTS|PKG_LIBS)[ \t]*+([:+?]?)=((?:\\\r?\n|[^\n#])*+)))");
  Makevars makevars;
  std::size_t depth = 0;
  for (const Regex::Groups& statement : kStatement.search_all(text)) {
    if (!statement[1].empty()) depth = statement[1] != "endif" ? depth + 1 : std::max<std::size_t>(depth, 1) - 1;
    const std::vector<std::string_view> words = split_words(statement[4]);
    if (statement[2] == "OBJECTS") {
      if (!makevars.objects || statement[3] != "+") makevars.objects.emplace();
      if (depth == 0) std::ranges::copy(words, std::back_inserter(*makevars.objects));
    } else if (statement[2] == "PKG_LIBS") {
      if (statement[3] != "+") makevars.libraries.clear();
      // With a folder of its own, the library may be one that the package builds.
      const bool is_certain = depth == 0 && !contains(statement[4], "-L");
      for (const std::string_view word : words) {
        if (word.starts_with("-l") && word.find_first_of("$@") == std::string_view::npos)
          makevars.libraries.push_back({.kind = Kind::Library,
                                        .name = std::string(word.substr(2)),
                                        .line = {path, static_cast<std::size_t>(word.data() - text.data())},
                                        .types = kBuild | kLink,
                                        .is_certain = is_certain});
      }
    }
  }
  return makevars;
}

void read_sources(const Files& files, Metadata& metadata) {
  if (files.has("src/Makefile") || files.has("src/Makefile.in")) {
    metadata.unread.emplace_back("what is compiled", "src has a makefile of its own");
    return;
  }
  const std::string path = files.has("src/Makevars.in") ? "src/Makevars.in" : "src/Makevars";
  const std::string* text = metadata_text(files, path, metadata);
  if (text == nullptr && files.has(path)) return;
  Makevars makevars = text != nullptr ? read_makevars(path, *text) : Makevars();
  std::ranges::move(makevars.libraries, std::back_inserter(metadata.needs));
  if (makevars.objects) sort_unique(*makevars.objects);
  std::set<std::pair<std::string_view, bool>> seen;
  for (const std::string& source : files.below("src")) {
    const std::string_view language = language_of_file(source);
    // R has no rules for the other endings of these languages.
    if (language.empty() || source.ends_with(".cxx") || is_upper(source[source.rfind('.') + 1])) continue;
    const std::string object = source.substr(4, source.rfind('.') - 4) + ".o";
    const bool is_certain = makevars.objects ? std::ranges::binary_search(*makevars.objects, object) : folder_of(source) == "src";
    if (seen.emplace(language, is_certain).second)
      metadata.needs.push_back({.kind = Kind::Language, .name = std::string(language), .line = {source}, .is_certain = is_certain});
  }
}

}  // namespace

Metadata read_r_metadata(const Files& files) {
  Metadata metadata;
  read_description(files, metadata);
  read_configure(files, metadata);
  read_sources(files, metadata);
  return metadata;
}

}  // namespace spacklint::upstream
