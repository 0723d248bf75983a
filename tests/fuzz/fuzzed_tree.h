#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>

#include "upstream/metadata/need.h"
#include "upstream/patch/diff.h"

/// What the fuzzers of the readers of upstream's files share.
namespace spacklint::upstream {

/// Splits a fuzzer's input into files, each of which starts after a line `-- PATH --`. The text
/// before the first such line becomes the file `first_path`.
inline SourceTree fuzzed_tree(const std::uint8_t* data, std::size_t size,
                              const std::string& first_path) {
  SourceTree tree;
  std::string* text = &tree.texts[first_path];
  for (const std::string_view line : lines_of({reinterpret_cast<const char*>(data), size})) {
    if (line.size() > 7 && line.starts_with("-- ") && line.ends_with(" --\n")) {
      text = &tree.texts[path_within("", line.substr(3, line.size() - 7))];
    } else {
      *text += line;
    }
  }
  for (const auto& [path, content] : tree.texts) tree.names.push_back(path);
  return tree;
}

/// Aborts unless `line` lies within one of the files, since a finding has to show that line.
inline void require_inside(const Files& files, const Line& line) {
  const std::string* text = files.text(line.path);
  if (text == nullptr || line.offset > text->size()) std::abort();
}

inline void require_inside(const Files& files, const Metadata& metadata) {
  for (const Need& need : metadata.needs) {
    require_inside(files, need.line);
    need.bounds.as_spack_range();
  }
  if (!metadata.license.empty()) require_inside(files, metadata.license_line);
}

}  // namespace spacklint::upstream
