#include "lint/source/temporary_folder.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "lint/source/atomic_write.h"

namespace spacklint {

TemporaryFolder::TemporaryFolder(std::string_view stem)
    : path_(std::filesystem::temp_directory_path() / fmt::format("{}-XXXXXX", stem)) {
  if (::mkdtemp(path_.data()) == nullptr) fail_to_write(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace spacklint
