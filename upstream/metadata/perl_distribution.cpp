#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/yaml/document.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream {
namespace {

using Kind = Need::Kind;

/// Converts a module's minimum version of Perl, such as 5.010001, to the form that Spack and Perl's
/// releases use, 5.10.1.
Bounds bounds_of_perl(std::string_view range) {
  const Bounds decimal = Bounds::parse(range, Numbering::Perl);
  if (decimal.floor() == nullptr) return {};
  const Numbers& numbers = decimal.floor()->numbers;
  std::string text = ">=";
  for (const long number : numbers) text += (text.size() > 2 ? "." : "") + std::to_string(number);
  return Bounds::parse(text);
}

/// Reads META.json or META.yml. JSON is a subset of YAML, so both go through the YAML parser, which
/// keeps the position of each value.
void read_meta(const Files& files, const std::string& path, Metadata& metadata) {
  const std::string* text = metadata_text(files, path, metadata);
  if (text == nullptr) return;
  const SourceFile file(path, *text);
  const yaml::Document document(file);
  const yaml::Node& root = document.root();
  if (root.kind != yaml::Node::Kind::Map) {
    metadata.unread.emplace_back(path, "it is not a valid map");
    return;
  }
  const auto add = [&](const yaml::Node& modules, std::uint8_t types, bool is_certain) {
    for (const yaml::Node::Entry& entry : modules.entries) {
      const bool is_perl = entry.name() == "perl";
      const std::string_view range = entry.value->text.value;
      metadata.needs.push_back(
          {.kind = is_perl ? Kind::Tool : Kind::PerlModule,
           .name = std::string(entry.name()),
           .line = {path, entry.key->place.span.begin},
           .bounds = is_perl ? bounds_of_perl(range) : Bounds::parse(range, Numbering::Perl),
           .types = is_perl ? std::uint8_t{kBuild | kRun} : types,
           .is_certain = is_certain});
    }
  };
  // With both scripts, Spack runs Makefile.PL, but the metadata's configure requirements may be
  // those of Build.PL.
  const bool has_one_script = !files.has("Makefile.PL") || !files.has("Build.PL");
  const yaml::Node& phases = root["prereqs"];
  add(phases["runtime"]["requires"], kRun, true);
  add(phases["configure"]["requires"], kBuild, has_one_script);
  add(phases["build"]["requires"], kBuild, false);
  add(phases["test"]["requires"], kTest, true);
  add(phases["runtime"]["recommends"], kRun, false);
  add(phases["runtime"]["suggests"], kRun, false);
  for (const yaml::Node::Entry& feature : root["optional_features"].entries)
    add((*feature.value)["prereqs"]["runtime"]["requires"], kRun, false);
  // These are the keys of version 1 of the format. It lists test requirements among the build
  // requirements, and many tools still do so in version 2, so those are never certain.
  add(root["requires"], kRun, true);
  add(root["configure_requires"], kBuild, has_one_script);
  add(root["build_requires"], kBuild, false);
  add(root["recommends"], kRun, false);
  metadata.is_complete = is_one_of(root["dynamic_config"].text.value, {"0", "false"});
}

/// Adds the need for a C compiler if an XS file is built. MakeMaker compiles the XS files beside
/// each Makefile.PL, and Module::Build those in `lib`.
void add_compiler(const Files& files, Metadata& metadata) {
  static const Regex kNotBuilt(
      R"((?i)^(?:x?t|inc|eg|examples?|samples?|demos?|corpus|share|contrib)/)");
  static const Regex kMayDoWithout(
      R"((?i)pure_?perl|can_(?:cc|xs)|have_(?:c_?)?compiler|\b[gc]\+\+|CppGuess|no_?xs\b)");
  const std::string* script = files.text(files.has("Makefile.PL") ? "Makefile.PL" : "Build.PL");
  for (const std::string& path : files.below("")) {
    if (!path.ends_with(".xs") || kNotBuilt.search(path)) continue;
    const std::string_view folder = folder_of(path);
    if (!folder.empty() && !path.starts_with("lib/") &&
        !files.has(path_within(folder, "Makefile.PL")))
      continue;
    metadata.needs.push_back({.kind = Kind::Language,
                              .name = "c",
                              .line = {path},
                              .is_certain = script != nullptr && !kMayDoWithout.search(*script)});
    return;
  }
}

}  // namespace

Metadata read_perl_metadata(const Files& files) {
  Metadata metadata;
  if (files.has("META.json") || files.has("META.yml")) {
    read_meta(files, files.has("META.json") ? "META.json" : "META.yml", metadata);
  } else if (files.has("Makefile.PL") || files.has("Build.PL")) {
    metadata.unread.emplace_back("the list of modules",
                                 "the sources have no META.json or META.yml");
  }
  add_compiler(files, metadata);
  return metadata;
}

}  // namespace spacklint::upstream
