#include "lint/repo/loader.h"

#include "lint/base/fault_report.h"
#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/repo/target.h"
#include "lint/source/path.h"

namespace spacklint {

/// Resolves the imports of one module under evaluation, and knows the chain that led to it.
class Loader::Imports final : public ModuleFinder {
 public:
  Imports(const Loader& loader, const Repository& repository, const std::string& path,
          Imports* importer)
      : loader_(loader), repository_(repository), path_(path), importer_(importer) {}

  bool in_cycle() const { return in_cycle_; }

  Result find_module(std::string_view name, const SourceFile& importer) override {
    const Located located = locate(name, importer);
    Result result = located.result();
    if (result.outcome == Outcome::File) open(*located.repository, located.path, result);
    return result;
  }

  Result locate_module(std::string_view name, const SourceFile& importer) override {
    return locate(name, importer).result();
  }

 private:
  Located locate(std::string_view name, const SourceFile& importer) const {
    if (name.starts_with('.')) {
      const std::size_t dots = std::min(name.find_first_not_of('.'), name.size());
      std::string base = importer.path();
      for (std::size_t i = 0; i < dots; ++i) base = parent_path(base);
      base = join_path(base, replace_all(name.substr(dots), ".", "/"));
      if (is_within(base, repository_.root())) {
        const Located found = locate_at(repository_, base);
        // Under API 1 a recipe is a module of its namespace, beside the other recipes.
        const bool is_among_recipes = repository_.api() == 1 && dots == 1 && name.size() > 1;
        return found.outcome == Outcome::Missing && is_among_recipes
                   ? locate_file(repository_, v1_recipe_path(repository_, name.substr(1)))
                   : found;
      }
      return repository_.is_stand_in() ? Located() : Located{Outcome::Folder, &repository_};
    }
    return loader_.absolute_imports_.get(join_path(repository_.root(), name),
                                         [&] { return locate_absolute(name); });
  }

  Located locate_absolute(std::string_view name) const {
    const bool is_v1 = name.starts_with("spack.pkg.");
    const std::string_view inner = name.substr(name.find('.', is_v1 ? 6 : 0) + 1);
    // A namespace may have dots of its own, so the longest that names a repository counts.
    for (std::size_t end = inner.rfind('.'); end != std::string_view::npos && end > 0;
         end = inner.rfind('.', end - 1)) {
      const Repository* repository = loader_.repository_named(inner.substr(0, end), repository_);
      if (repository == nullptr) continue;
      const std::string_view rest = inner.substr(end + 1);
      if (is_v1) return locate_file(*repository, v1_recipe_path(*repository, rest));
      Located found =
          locate_at(*repository, join_path(repository->root(), replace_all(rest, ".", "/")));
      // A builtin repository from before Spack 1.0 says nothing about the build systems.
      const bool predates_them =
          found.outcome == Outcome::Missing && repository->name_space() == "builtin" &&
          rest.starts_with("build_systems") && !repository->has_folder("build_systems");
      return predates_them ? Located() : found;
    }
    return {};
  }

  Located locate_file(const Repository& repository, std::string path) const {
    const bool exists = loader_.kind_of(path) != FileKind::Missing;
    return {exists ? Outcome::File : Outcome::Missing, &repository, std::move(path)};
  }

  /// `base` is the module's path without an extension.
  Located locate_at(const Repository& repository, const std::string& base) const {
    Located found = locate_file(repository, base + ".py");
    if (found.outcome == Outcome::Missing)
      found = locate_file(repository, join_path(base, "__init__.py"));
    if (found.outcome == Outcome::Missing && loader_.kind_of(base) == FileKind::Directory)
      found.outcome = Outcome::Folder;
    return found;
  }

  /// `spack.pkg.builtin.py_numpy` is py-numpy's recipe, and `num3proxy` is 3proxy's.
  static std::string v1_recipe_path(const Repository& repository, std::string_view module) {
    if (repository.has_package(module)) return repository.recipe_path(module);
    if (module.starts_with("num") && module.size() > 3 && is_digit(module[3]))
      module.remove_prefix(3);
    return repository.recipe_path(
        replace_all(module.substr(module.starts_with('_') ? 1 : 0), "_", "-"));
  }

  void open(const Repository& repository, const std::string& path, Result& result) {
    std::size_t depth = 0;
    for (Imports* earlier = this; earlier != nullptr; earlier = earlier->importer_, ++depth) {
      if (earlier->path_ != path) continue;
      for (Imports* member = this; member != earlier->importer_; member = member->importer_)
        member->in_cycle_ = true;
      result.outcome = Outcome::Cycle;
      break;
    }
    if (result.outcome == Outcome::Cycle || depth >= limits::kImportDepth) {
      // The importer's result now depends on who imported it, which no trace shows.
      return Tracing::note_unrepeatable();
    }
    const Loaded& loaded = loader_.load(repository, path, this);
    if (loaded.in_cycle) result.outcome = Outcome::Cycle;
    result.module = loaded.in_cycle ? nullptr : loaded.module.get();
  }

  const Loader& loader_;
  const Repository& repository_;
  const std::string& path_;
  Imports* importer_;
  bool in_cycle_ = false;
};

const Repository& Loader::repository(const std::string& root) const {
  return *repositories_.get(root, [&] { return std::make_unique<Repository>(files_, root); });
}

FileKind Loader::kind_of(const std::string& path) const {
  return kinds_.get(path, [&] { return files_.kind(path); });
}

const Repository* Loader::repository_named(std::string_view name_space,
                                           const Repository& from) const {
  if (from.name_space() == name_space) return &from;
  for (const Repository* candidate : lookup_) {
    if (candidate->name_space() == name_space) return candidate;
  }
  // Python also finds the repositories that share a `spack_repo` folder with this one.
  const std::size_t shared = from.root().rfind("/spack_repo/");
  if (from.api() != 2 || shared == std::string::npos) return nullptr;
  const std::string root =
      from.root().substr(0, shared) + "/spack_repo/" + replace_all(name_space, ".", "/");
  try {
    return kind_of(root + "/repo.yaml") == FileKind::File ? &repository(root) : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

const Loader::Source& Loader::source(const Repository& repository, const std::string& path) const {
  return file_at(path).source.get([&]() -> Source {
    try {
      return {std::make_unique<SourceFile>(path, files_.read(path, repository.root()))};
    } catch (const ReadError& error) {
      return {std::make_unique<SourceFile>(path, ""), error.what()};
    }
  });
}

const Loader::Loaded& Loader::load(const Repository& repository, const std::string& path,
                                   Imports* importer) const {
  File& file = file_at(path);
  if (!file.is_loaded) {
    // Threads do not wait for each other here, since imports may form a cycle between them. Two may
    // evaluate one module; the first result is kept.
    Loaded loaded = evaluate(repository, path, importer);
    const std::lock_guard lock(file.mutex);
    if (!file.is_loaded) file.loaded = std::move(loaded);
    file.is_loaded = true;
  }
  Tracing::note(file.loaded.trace);
  return file.loaded;
}

Loader::Loaded Loader::evaluate(const Repository& repository, const std::string& path,
                                Imports* importer, const Source* instead) const {
  const Activity activity("evaluating", path);
  Trace trace;
  const Tracing tracing(&trace);
  ModuleContext context =
      contexts_.get(repository.root(), [&] { return context_in(repository, lookup_, stated_); });
  const std::string folder = parent_path(path);
  if (file_name(path) == "package.py" && parent_path(folder) == repository.packages_directory()) {
    context.package = repository.package_name(file_name(folder));
  }
  const Source& read = instead != nullptr ? *instead : source(repository, path);
  Imports imports(*this, repository, path, importer);
  auto module =
      read.error.empty()
          ? std::make_unique<Module>(*read.file, context, imports)
          : std::make_unique<Module>(
                *read.file, context,
                LoadProblem{LoadProblem::Kind::Unreadable, {read.file.get(), {}}, read.error});
  // The parse timeout depends on the machine, so a result that hit a limit is not cached.
  if (module->problem() && module->problem()->kind == LoadProblem::Kind::Limit)
    Tracing::note_unrepeatable();
  return {std::move(module), imports.in_cycle(), trace};
}

Loader::Draft Loader::draft(const Repository& repository, const std::string& path,
                            std::string text) const {
  return draft_of(repository, path, {std::make_unique<SourceFile>(path, std::move(text))});
}

Loader::Draft Loader::draft(const Repository& repository, const std::string& path) const {
  return draft_of(repository, path, {});
}

Loader::Draft Loader::draft_of(const Repository& repository, const std::string& path,
                               Source instead) const {
  Loaded loaded = evaluate(repository, path, nullptr, instead.file != nullptr ? &instead : nullptr);
  for (const Trace* part : loaded.trace.parts) Tracing::note(*part);
  Recipe recipe = loaded.module->recipe();
  return {std::move(instead), std::move(loaded.module), std::move(recipe)};
}

const Recipe& Loader::recipe(const Repository& repository, const std::string& path) const {
  return *file_at(path).recipe.get([&] {
    return std::make_unique<const Recipe>(load(repository, path, nullptr).module->recipe());
  });
}

}  // namespace spacklint
