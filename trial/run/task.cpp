#include "trial/run/task.h"

#include <filesystem>
#include <fstream>

#include "lint/base/strings.h"

namespace spacklint::trial {

std::string shell_line(const std::vector<std::string>& words) {
  const auto is_plain = [](char c) { return is_word_char(c) || contains("-./:", {&c, 1}); };
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const bool plain = !word.empty() && std::ranges::all_of(word, is_plain);
    line += plain ? word : "'" + replace_all(word, "'", "'\\''") + "'";
  }
  return line;
}

std::string read_tail(const std::string& path, std::size_t bytes) {
  std::error_code missing;
  const std::size_t size = std::filesystem::file_size(path, missing);
  if (missing) return {};
  std::string text(std::min(size, bytes), '\0');
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(size - text.size()));
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

}  // namespace spacklint::trial
