#include "upstream/metadata/readers.h"

#include <fmt/format.h>
#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/source/source_file.h"
#include "upstream/patch/diff.h"

namespace spacklint::upstream {

const std::string* metadata_text(const Files& files, std::string_view path, Metadata& metadata) {
  const std::string* text = files.text(path);
  if (text != nullptr && text->size() <= limits::kFileBytes) return text;
  if (files.has(path)) {
    metadata.unread.emplace_back(
        path, text != nullptr ? fmt::format("it has more than {} MiB", limits::kFileBytes >> 20)
                              : "its text is not known, as when a patch or a filter changes it");
  }
  return nullptr;
}

std::string_view language_of_file(std::string_view path) {
  const std::string_view ending = path.substr(std::min(path.rfind('.'), path.size()));
  if (ending == ".c") return "c";
  if (is_one_of(ending, {".cc", ".cpp", ".cxx", ".C"})) return "cxx";
  return is_one_of(to_lower(ending), {".f", ".f90", ".f95"}) ? "fortran" : "";
}

std::vector<Field> read_fields(std::string_view text) {
  text = without_byte_order_mark(text);
  std::vector<Field> fields;
  for (const std::string_view line : lines_of(text)) {
    if (line == "\n" || line == "\r\n") break;
    if (is_space(line[0]) && !fields.empty()) {
      fields.back().value = {fields.back().value.data(), line.end()};
    } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
      fields.push_back({line.substr(0, colon), line.substr(colon + 1)});
    }
  }
  return fields;
}

}  // namespace spacklint::upstream
