#include "lint/base/regex.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream {

Metadata read_go_metadata(const Files& files, std::string_view folder) {
  // A regular expression is enough, since go.mod has one directive on a line and only `//`
  // comments. The `toolchain` line is ignored, because Spack's GOTOOLCHAIN=local overrules it.
  static const Regex kGoLine(R"((?m)^(?:\xEF\xBB\xBF)?[ \t]*+go[ \t]++(\d[\w.]*+))");
  while (!folder.empty() && !files.has(path_within(folder, "go.mod"))) folder = folder_of(folder);
  Metadata metadata;
  const std::string path = path_within(folder, "go.mod");
  const std::string* text = metadata_text(files, path, metadata);
  if (const auto match = text != nullptr ? kGoLine.search(*text) : std::nullopt) {
    const std::string_view version = (*match)[1];
    metadata.needs.push_back({Need::Kind::Tool,
                              "go",
                              {path, static_cast<std::size_t>(version.data() - text->data())},
                              Bounds::parse(std::string(">=").append(version)),
                              kBuild});
  }
  return metadata;
}

}  // namespace spacklint::upstream
