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

/// Evaluates the files of repositories, and resolves their imports. It keeps the modules that
/// others import, and the recipes that somebody asks it to keep. Safe to use from several threads.
///
/// A file's *code digest* covers its text, where each of its imports leads, and the code digests of
/// those. All that is worked out from one file alone holds while that digest does. The digest is 0
/// if an evaluation may come out differently from the same files.
class Loader {
 public:
  /// `stated` are the releases that the user gave as the target, if any.
  Loader(const FileTree& files, api::Releases stated, StoreAccess store)
      : files_(files), stated_(stated), store_(std::move(store)) {}

  /// Opens the repository at `root`, or returns it again. Throws Error.
  const Repository& repository(const std::string& root) const;
  /// Imports of these repositories' namespaces are served by them.
  void set_lookup_repositories(std::vector<const Repository*> repositories) {
    lookup_ = std::move(repositories);
  }

  /// An evaluated file, of which the loader keeps nothing.
  struct Draft {
    std::unique_ptr<SourceFile> file;
    std::unique_ptr<Module> module;
    std::uint64_t code = 0;
    /// The file imports itself, by way of others or not, so that importers cannot rely on it.
    bool in_cycle = false;
    /// Empty for a module that was only imported.
    Recipe recipe;
  };

  /// With `text`, that takes the place of the file's own.
  Draft draft(const Repository& repository, const std::string& path,
              std::optional<std::string> text = std::nullopt,
              python::OnError on_error = python::OnError::Stop) const;
  /// The recipe at `path`, which is evaluated once and kept.
  const Recipe& recipe(const Repository& repository, const std::string& path) const;
  /// A module that another has imported, or whose code digest was asked for. Throws DamagedCache
  /// for any other path.
  const Module& module_at(std::string_view path) const;

  /// The file's code digest if the store tells it without an evaluation, and else 0.
  std::uint64_t stored_code(const Repository& repository, const std::string& path) const {
    return stored_code(repository, path, 0);
  }
  /// All but the files that an evaluation in the repository depends on. It names the repository's
  /// tables in the store.
  const std::string& setting_of(const Repository& repository) const {
    return context_of(repository).setting;
  }

 private:
  class Imports;

  /// Where a module's name leads.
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
    /// By path: the digest of a file's text, and the imports that its evaluation tried.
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
