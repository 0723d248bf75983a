#include "trial/spack/base_checkout.h"

#include <algorithm>
#include <filesystem>

#include "lint/source/atomic_write.h"
#include "lint/source/path.h"

namespace spacklint::trial {
namespace {

bool changed_within(const Base& base, const std::string& path) {
  const auto below = std::ranges::lower_bound(base.changed_paths, path + "/");
  return std::ranges::binary_search(base.changed_paths, path) ||
         (below != base.changed_paths.end() && is_within(*below, path));
}

void copy_from_base(const Base& base, const std::string& from, const std::string& root,
                    const std::string& folder) {
  std::filesystem::create_directories(folder + from);
  for (const DirectoryEntry& entry : base.files->list(from)) {
    const std::string path = join_path(from, entry.name);
    // Always copy package.py instead of linking it. Its new time makes Spack index the package
    // again, whichever of the package's files differs.
    if (!changed_within(base, path) && entry.name != "package.py") {
      std::filesystem::create_symlink(path, folder + path);
    } else if (entry.kind == FileKind::Directory) {
      copy_from_base(base, path, root, folder);
    } else if (entry.kind == FileKind::File) {
      write_atomically(folder + path, base.files->read(path, root));
    }
  }
}

}  // namespace

std::optional<SpackRepository> check_out_base(const SpackRepository& repository, const Base& base,
                                              const std::string& folder) {
  if (!changed_within(base, repository.root)) return repository;
  if (base.files->kind(repository.root + "/repo.yaml") != FileKind::File) return std::nullopt;
  // Keep the repository's whole path below `folder`, since Spack derives the recipes' module names
  // from the end of that path.
  copy_from_base(base, repository.root, repository.root, folder);
  return SpackRepository{repository.name_space, folder + repository.root,
                         folder + repository.packages_directory};
}

}  // namespace spacklint::trial
