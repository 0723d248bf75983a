#include "upstream/cmake/project.h"

#include "lint/source/path.h"

namespace spacklint::upstream::cmake {

const std::vector<Command>* Project::script(const std::string& path) {
  const std::string* text = files.text(path);
  if (text == nullptr) return nullptr;
  const auto [entry, is_new] = scripts_.try_emplace(text);
  if (is_new) entry->second = parse_script(*text, room_);
  return &entry->second;
}

const std::vector<std::string>& Project::files_named(std::string_view name) {
  static const std::vector<std::string> kNone;
  if (by_name_.empty()) {
    for (const std::string& path : files.below("")) {
      if (path.ends_with(".cmake")) by_name_[file_name(path)].push_back(path);
    }
  }
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : kNone;
}

}  // namespace spacklint::upstream::cmake
