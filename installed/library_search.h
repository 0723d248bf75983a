#pragma once

#include <map>

#include "installed/binary.h"
#include "lint/base/memo.h"
#include "lint/source/file_tree.h"

namespace spacklint::installed {

/// The installed package that a file belongs to.
struct Owner {
  /// The package's hash. It is empty if the file is in no prefix of Spack's.
  std::string hash;
  /// The label of the package's node. It is empty if the file is in no prefix of Spack's.
  std::string label;
};

/// Finds libraries as glibc's loader does on this machine when LD_LIBRARY_PATH is not set. It
/// caches what it reads from the disk, and is safe to use from several threads.
class LibrarySearch {
 public:
  LibrarySearch();

  /// The path of the file that the loader would take for the library `name` if `binary` were the
  /// first file that it loaded. It is empty if the loader would find none.
  std::string find(const Binary& binary, const std::string& name) const;
  const Owner& owner_of(const std::string& path) const;

 private:
  bool is_library(const std::string& path) const;

  /// The system's libraries by name, from the loader's cache.
  std::multimap<std::string, std::string> cached_;
  Memo<bool> libraries_;
  Memo<std::vector<DirectoryEntry>> levels_;
  Memo<Owner> owners_;
};

/// Whether the library belongs to the C library, a compiler's runtime or a device's driver.
bool is_runtime_library(const std::string& name);

}  // namespace spacklint::installed
