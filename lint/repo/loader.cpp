#include "lint/repo/loader.h"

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
    const Repository* repository = &repository_;
    std::string base;
    if (name.starts_with('.')) {
      const std::size_t dots = std::min(name.find_first_not_of('.'), name.size());
      base = importer.path();
      for (std::size_t i = 0; i < dots; ++i) base = parent_path(base);
      base = join_path(base, replace_all(name.substr(dots), ".", "/"));
      if (!is_within(base, repository->root()))
        return {.repository_missing = repository->is_stand_in()};
    } else {
      const bool is_v1 = name.starts_with("spack.pkg.");
      const std::string_view inner = name.substr(name.find('.', is_v1 ? 6 : 0) + 1);
      // A namespace may have dots of its own, so the longest that names a repository counts.
      std::size_t end = inner.rfind('.');
      for (repository = nullptr; end != std::string_view::npos && end > 0;
           end = inner.rfind('.', end - 1)) {
        repository = loader_.repository_named(inner.substr(0, end), repository_);
        if (repository != nullptr) break;
      }
      if (repository == nullptr) return {.repository_missing = true};
      const std::string_view rest = inner.substr(end + 1);
      if (is_v1) return open(*repository, v1_recipe_path(*repository, rest));
      base = join_path(repository->root(), replace_all(rest, ".", "/"));
    }
    if (loader_.kind_of(base + ".py") != FileKind::Missing) return open(*repository, base + ".py");
    return open(*repository, join_path(base, "__init__.py"));
  }

 private:
  /// `spack.pkg.builtin.py_numpy` is py-numpy's recipe, and `num3proxy` is 3proxy's.
  static std::string v1_recipe_path(const Repository& repository, std::string_view module) {
    if (repository.has_package(module)) return repository.recipe_path(module);
    if (module.starts_with("num") && module.size() > 3 && is_digit(module[3]))
      module.remove_prefix(3);
    return repository.recipe_path(
        replace_all(module.substr(module.starts_with('_') ? 1 : 0), "_", "-"));
  }

  /// The importer's result now depends on who imported it, which no trace shows.
  static Result cut_short() {
    Tracing::note_unrepeatable();
    return {};
  }

  Result open(const Repository& repository, const std::string& path) {
    if (loader_.kind_of(path) == FileKind::Missing) return {};
    std::size_t depth = 0;
    for (Imports* earlier = this; earlier != nullptr; earlier = earlier->importer_, ++depth) {
      if (earlier->path_ != path) continue;
      for (Imports* member = this; member != earlier->importer_; member = member->importer_)
        member->in_cycle_ = true;
      return cut_short();
    }
    if (depth >= limits::kImportDepth) return cut_short();
    const Loaded& loaded = loader_.load(repository, path, this);
    return {loaded.in_cycle ? nullptr : loaded.module.get()};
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
  return sources_.get(path, [&]() -> Source {
    try {
      return {std::make_unique<SourceFile>(path, files_.read(path, repository.root()))};
    } catch (const ReadError& error) {
      return {std::make_unique<SourceFile>(path, ""), error.what()};
    }
  });
}

const Loader::Loaded& Loader::load(const Repository& repository, const std::string& path,
                                   Imports* importer) const {
  std::unique_lock lock(modules_mutex_);
  auto found = modules_.find(path);
  if (found == modules_.end()) {
    // Threads do not wait for each other here, since imports may form a cycle between them. Two may
    // evaluate one module; the first result is kept.
    lock.unlock();
    Loaded loaded = evaluate(repository, path, importer);
    lock.lock();
    found = modules_.try_emplace(path, std::move(loaded)).first;
  }
  Tracing::note(found->second.trace);
  return found->second;
}

Loader::Loaded Loader::evaluate(const Repository& repository, const std::string& path,
                                Imports* importer, const Source* instead) const {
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
  Source source{std::make_unique<SourceFile>(path, std::move(text))};
  Loaded loaded = evaluate(repository, path, nullptr, &source);
  for (const Trace* part : loaded.trace.parts) Tracing::note(*part);
  Recipe recipe = loaded.module->recipe();
  return {std::move(source), std::move(loaded.module), std::move(recipe)};
}

const Recipe& Loader::recipe(const Repository& repository, const std::string& path) const {
  return recipes_.get(path, [&] { return load(repository, path, nullptr).module->recipe(); });
}

}  // namespace spacklint
