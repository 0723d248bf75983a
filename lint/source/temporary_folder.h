#pragma once

#include <string>
#include <string_view>

namespace spacklint {

/// A new folder among the system's temporary files, which is removed with this object.
class TemporaryFolder {
 public:
  /// Creates a folder whose name starts with `stem`. Throws Error if that fails.
  explicit TemporaryFolder(std::string_view stem);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace spacklint
