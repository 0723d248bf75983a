#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "lint/base/memo.h"
#include "lint/base/string_map.h"
#include "lint/recipe/module.h"
#include "lint/repo/repository.h"

namespace spacklint {

/// Reads and evaluates the files of repositories, each once, and keeps the results.
/// Safe to use from several threads.
class Loader {
 public:
  struct Source {
    std::unique_ptr<SourceFile> file;
    /// Why the file is empty, if it could not be read.
    std::string error;
  };

  /// `stated` are the releases that the user gave as the target, if any.
  Loader(const FileTree& files, api::Releases stated) : files_(files), stated_(stated) {}

  /// Opens the repository at `root`, or returns it again. Throws Error.
  const Repository& repository(const std::string& root) const;
  /// Imports of these repositories' namespaces are served by them.
  void set_lookup_repositories(std::vector<const Repository*> repositories) {
    lookup_ = std::move(repositories);
  }

  const Source& source(const Repository& repository, const std::string& path) const;
  const Recipe& recipe(const Repository& repository, const std::string& path) const;

  /// A recipe of which nothing is kept here.
  struct Draft {
    Source source;
    std::unique_ptr<Module> module;
    Recipe recipe;
  };
  /// From another text than its file's.
  Draft draft(const Repository& repository, const std::string& path, std::string text) const;
  /// From its file, with an empty `source`. It is for a recipe that is needed only once.
  Draft draft(const Repository& repository, const std::string& path) const;
  bool is_loaded(const std::string& path) const { return file_at(path).is_loaded; }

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
  };

  struct Loaded {
    std::unique_ptr<Module> module;
    /// It imports itself, by way of others or not, so that importers cannot rely on it.
    bool in_cycle = false;
    Trace trace;
  };

  /// What has been made of one file.
  struct File {
    std::atomic<bool> is_loaded = false;
    Once<Source> source;
    /// Apart, since a recipe is large and many files never have one.
    Once<std::unique_ptr<const Recipe>> recipe;
    std::mutex mutex;
    Loaded loaded;
  };

  File& file_at(const std::string& path) const {
    return made_.find_or_add(path, [] { return File(); });
  }
  const Loaded& load(const Repository& repository, const std::string& path,
                     Imports* importer) const;
  Loaded evaluate(const Repository& repository, const std::string& path, Imports* importer,
                  const Source* instead = nullptr) const;
  Draft draft_of(const Repository& repository, const std::string& path, Source instead) const;
  FileKind kind_of(const std::string& path) const;
  const Repository* repository_named(std::string_view name_space, const Repository& from) const;

  const FileTree& files_;
  api::Releases stated_;
  std::vector<const Repository*> lookup_;
  Memo<std::unique_ptr<Repository>> repositories_;
  Memo<ModuleContext> contexts_;
  Memo<FileKind> kinds_;
  /// By the importer's repository, and the module's name.
  Memo<Located> absolute_imports_;
  mutable StringTable<File> made_;
};

}  // namespace spacklint
