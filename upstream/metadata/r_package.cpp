#include <utility>
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "upstream/make/makefile.h"
#include "upstream/metadata/readers.h"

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

/// Adds the needs of the package's `configure` script, which R runs before it compiles anything.
void read_configure(const Files& files, Metadata& metadata) {
  static const Regex kAsksR(R"((?m)^[^#\n]*?\bCMD[ \t]++config\b)");
  const std::string* script = files.text("configure");
  if (script == nullptr) return;
  // `R CMD config` gets its answers by running make.
  if (const auto match = kAsksR.search(*script))
    metadata.needs.push_back(
        {Kind::Tool,
         "make",
         {"configure", static_cast<std::size_t>((*match)[0].data() - script->data())},
         {},
         kBuild});
  Metadata checks = read_autoconf_metadata(files, "");
  for (Need& need : checks.needs) {
    // `configure` is already generated, so the tools that generate it are not needed.
    if (!is_one_of(need.name, {"autoconf", "automake", "libtool"}))
      metadata.needs.push_back(std::move(need));
  }
  std::ranges::move(checks.unread, std::back_inserter(metadata.unread));
}

/// Adds the libraries that `src/Makevars` links, and returns the value of its `OBJECTS`. Returns
/// nothing if that is unset, in which case R compiles all of `src`.
std::optional<std::string> read_makevars(const Files& files, Metadata& metadata) try {
  const std::string path = files.has("src/Makevars.in") ? "src/Makevars.in" : "src/Makevars";
  if (metadata_text(files, path, metadata) == nullptr)
    return files.has(path) ? std::optional("") : std::nullopt;
  Course course;
  make::Makefile makevars(files, "src", {}, false, course);
  makevars.read_file(path);
  const std::string flags = makevars.expand("$(PKG_LIBS)");
  for (const std::string_view flag : split_words(flags)) {
    const auto written = makevars.libraries.find(flag.starts_with("-l") ? flag.substr(2) : "");
    if (written == makevars.libraries.end() || contains(flag, "@")) continue;
    // If the flags add a search folder with `-L`, the library may be one that the package builds
    // itself.
    metadata.needs.push_back({.kind = Kind::Library,
                              .name = written->first,
                              .line = written->second,
                              .types = kBuild | kLink,
                              .is_certain = !contains(flags, "-L")});
  }
  if (!makevars.variables.contains("OBJECTS")) return std::nullopt;
  return makevars.expand("$(OBJECTS)");
} catch (const PastLimit&) {
  metadata.unread.emplace_back("what is compiled", "src/Makevars is past a limit");
  return "";
}

void read_sources(const Files& files, Metadata& metadata) {
  if (files.has("src/Makefile") || files.has("src/Makefile.in")) {
    metadata.unread.emplace_back("what is compiled", "src has a makefile of its own");
    return;
  }
  const std::optional<std::string> listed = read_makevars(files, metadata);
  std::vector<std::string_view> objects =
      listed ? split_words(*listed) : std::vector<std::string_view>();
  sort_unique(objects);
  std::set<std::pair<std::string_view, bool>> seen;
  for (const std::string& source : files.below("src")) {
    const std::string_view language = language_of_file(source);
    // R has no rules for compiling `.cxx` files, or files with an upper-case extension such as
    // `.F`.
    if (language.empty() || source.ends_with(".cxx") || is_upper(source[source.rfind('.') + 1]))
      continue;
    const std::string object = source.substr(4, source.rfind('.') - 4) + ".o";
    const bool is_certain =
        listed ? std::ranges::binary_search(objects, object) : folder_of(source) == "src";
    if (seen.emplace(language, is_certain).second)
      metadata.needs.push_back({.kind = Kind::Language,
                                .name = std::string(language),
                                .line = {source},
                                .is_certain = is_certain});
  }
}

}  // namespace

Metadata read_r_metadata(const Files& files) {
  Metadata metadata;
  read_description(files, metadata);
  read_configure(files, metadata);
  read_sources(files, metadata);
  // Spack provides make to any R package that depends on a compiler. So for a compiled package,
  // only the compiler is a certain need.
  const bool is_compiled = std::ranges::any_of(metadata.needs, [](const Need& need) {
    return need.kind == Kind::Language && need.is_certain;
  });
  for (Need& need : metadata.needs)
    need.is_certain = need.is_certain && !(is_compiled && need.name == "make");
  return metadata;
}

}  // namespace spacklint::upstream
