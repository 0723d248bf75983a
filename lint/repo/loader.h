#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "lint/base/memo.h"
#include "lint/recipe/module.h"
#include "lint/repo/repository.h"

namespace spacklint {

/// Evaluates the files of repositories, and resolves their imports. It keeps the modules that other
/// files import, and the recipes that `recipe` returns. Safe to use from several threads.
///
/// A file's *code digest* is a hash of its text, of where each of its imports leads, and of the
/// imported files' code digests. Anything that is computed from one file stays valid while that
/// digest is unchanged. The digest is 0 if evaluating the same files again may give another result.
class Loader {
 public:
  /// `stated` are the releases that the user gave as the target, if any.
  Loader(const FileTree& files, api::Releases stated, StoreAccess store)
      : files_(files), stated_(stated), store_(std::move(store)) {}

  /// Returns the repository at `root`, which is opened on the first call. Throws Error if it cannot
  /// be used.
  const Repository& repository(const std::string& root) const;
  /// Sets the further repositories in which imports are looked up by namespace.
  void set_lookup_repositories(std::vector<const Repository*> repositories) {
    lookup_ = std::move(repositories);
  }

  /// An evaluated file, which owns its text and its module.
  struct Draft {
    std::unique_ptr<SourceFile> file;
    std::unique_ptr<Module> module;
    std::uint64_t code = 0;
    /// Whether the file imports itself, directly or not, so that importers cannot rely on its
    /// module.
    bool in_cycle = false;
    /// The file's recipe. It is empty for a module that was only imported.
    Recipe recipe;
  };

  /// Evaluates the recipe at `path` without keeping it. If `text` is given, it replaces the file's
  /// content.
  Draft draft(const Repository& repository, const std::string& path,
              std::optional<std::string> text = std::nullopt,
              python::OnError on_error = python::OnError::Stop) const;
  /// The recipe at `path`, which is evaluated once and kept.
  const Recipe& recipe(const Repository& repository, const std::string& path) const;
  /// Returns the module at `path`, which must have been imported or had its code digest asked for.
  /// Throws DamagedCache for any other path.
  const Module& module_at(std::string_view path) const;

  /// The file's code digest, if the cache can give it without evaluating the file; 0 otherwise.
  std::uint64_t stored_code(const Repository& repository, const std::string& path) const {
    return stored_code(repository, path, 0);
  }
  /// A string with everything that an evaluation in the repository depends on, apart from the
  /// files. It is part of the names of the repository's tables in the cache.
  const std::string& setting_of(const Repository& repository) const {
    return context_of(repository).setting;
  }

 private:
  class Imports;

  /// The file or folder that an imported module's name resolves to.
  struct Located {
    ModuleFinder::Outcome outcome = ModuleFinder::Outcome::NoRepository;
    const Repository* repository = nullptr;
    std::string path{};

    ModuleFinder::Result result() const {
      return {outcome, repository != nullptr ? repository->api() : 0};
    }
    /// The digest of an import of `name` that leads here, to a file whose code digest is `code`.
    std::uint64_t digest(std::string_view name, std::uint64_t code) const;
  };

  struct Context {
    ModuleContext of_modules;
    std::string setting;
    /// The cache's table that maps a file's path to the digest of its text and the imports that its
    /// evaluation tried.
    TableView imports;
    Memo<Located> absolute_imports;
  };

  struct File {
    std::atomic<const Repository*> repository = nullptr;
    std::atomic<std::uint64_t> stored_code = 0;
    std::atomic<const Draft*> loaded = nullptr;
    Once<std::unique_ptr<const Recipe>> recipe;
    std::unique_ptr<const Draft> owned;
  };

  File& file_at(const Repository& repository, const std::string& path) const;
  const Context& context_of(const Repository& repository) const;
  const Draft& load(const Repository& repository, const std::string& path, Imports* importer) const;
  Draft evaluate(const Repository& repository, const std::string& path, Imports* importer,
                 std::optional<std::string> text = std::nullopt,
                 python::OnError on_error = python::OnError::Stop) const;
  std::uint64_t stored_code(const Repository& repository, const std::string& path,
                            std::size_t depth) const;
  const Repository* repository_named(std::string_view name_space, const Repository& from) const;

  const FileTree& files_;
  api::Releases stated_;
  StoreAccess store_;
  std::vector<const Repository*> lookup_;
  Memo<std::unique_ptr<Repository>> repositories_;
  Memo<std::unique_ptr<Context>> contexts_;
  mutable StringTable<File> made_;
};

}  // namespace spacklint
