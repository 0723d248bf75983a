#include "lint/repo/loader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "lint/base/fault_report.h"
#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/recipe/load/load_check.h"
#include "lint/repo/target.h"
#include "lint/source/path.h"

namespace spacklint {

/// Resolves the imports of the module that is being evaluated. It knows the chain of importers
/// above that module, to detect cycles.
class Loader::Imports final : public ModuleFinder {
 public:
  Imports(const Loader& loader, const Repository& repository, const std::string& path,
          Imports* importer)
      : loader_(loader), repository_(repository), path_(path), importer_(importer) {}

  bool in_cycle = false;
  /// The module names whose import was tried. Each has the prefix `+` if it was to be evaluated,
  /// and `-` if it was only located.
  NameList tried;
  /// A digest of what the imports in `tried` resolved to.
  std::uint64_t digest = 1;

  Result find_module(std::string_view name, const SourceFile& importer) override {
    const Located located = locate(name, importer.path());
    Result result = located.result();
    note('+', name, importer, located,
         result.outcome == Outcome::File ? open(*located.repository, located.path, result) : 1);
    return result;
  }

  Result locate_module(std::string_view name, const SourceFile& importer) override {
    const Located located = locate(name, importer.path());
    note('-', name, importer, located, 1);
    return located.result();
  }

  Located locate(std::string_view name, const std::string& importer) const {
    if (name.starts_with('.')) {
      const std::size_t dots = std::min(name.find_first_not_of('.'), name.size());
      std::string base = importer;
      for (std::size_t i = 0; i < dots; ++i) base = parent_path(base);
      base = join_path(base, replace_all(name.substr(dots), ".", "/"));
      if (is_within(base, repository_.root())) {
        const Located found = locate_at(repository_, base);
        // Under package API 1, a recipe is a module of its namespace, so `.name` may be another
        // recipe.
        const bool is_among_recipes =
            repository_.api() <= 1 && !repository_.is_lone() && dots == 1 && name.size() > 1;
        return found.outcome == Outcome::Missing && is_among_recipes
                   ? locate_file(repository_, v1_recipe_path(repository_, name.substr(1)))
                   : found;
      }
      return repository_.is_stand_in() ? Located() : Located{Outcome::Folder, &repository_};
    }
    const Located& found = loader_.context_of(repository_).absolute_imports.get(name, [&] {
      return locate_absolute(name);
    });
    if (found.outcome != Outcome::NoRepository || !repository_.is_stand_in()) return found;
    // A recipe that imports a recipe of its own name means the one in another repository.
    const Located neighbour = locate_neighbour(name);
    return neighbour.outcome == Outcome::File && neighbour.path != importer ? neighbour : found;
  }

 private:
  void note(char sign, std::string_view name, const SourceFile& importer, const Located& located,
            std::uint64_t code) {
    // A function from another file resolves a relative import from its own folder. `tried` cannot
    // record that, so the digest becomes 0 and nothing is cached.
    if (name.starts_with('.') && importer.path() != path_) digest = 0;
    const std::string entry = sign + std::string(name);
    if (tried.has(entry)) return;
    tried.add(entry);
    digest = mixed(digest, located.digest(entry, code));
  }

  Located locate_absolute(std::string_view name) const {
    const bool is_v1 = name.starts_with("spack.pkg.");
    const std::string_view inner = name.substr(name.find('.', is_v1 ? 6 : 0) + 1);
    // A namespace may contain dots, so the longest prefix that names a repository wins.
    for (std::size_t end = inner.rfind('.'); end != std::string_view::npos && end > 0;
         end = inner.rfind('.', end - 1)) {
      const Repository* repository = loader_.repository_named(inner.substr(0, end), repository_);
      if (repository == nullptr) continue;
      const std::string_view rest = inner.substr(end + 1);
      if (is_v1) return locate_file(*repository, v1_recipe_path(*repository, rest));
      Located found =
          locate_at(*repository, join_path(repository->root(), replace_all(rest, ".", "/")));
      // A builtin repository from before Spack 1.0 has no `build_systems` folder, so such a module
      // counts as unknown there, and not as missing.
      const bool predates_them =
          found.outcome == Outcome::Missing && repository->name_space() == "builtin" &&
          rest.starts_with("build_systems") && !repository->has_folder("build_systems");
      return predates_them ? Located() : found;
    }
    return {};
  }

  /// Looks for an import among the recipes of a folder without a `repo.yaml`. The folder's
  /// namespace is unknown, so any namespace that was not found elsewhere may be its own.
  Located locate_neighbour(std::string_view name) const {
    const std::vector<std::string_view> parts = split(name, '.');
    if (repository_.is_lone() || parts.size() < 4) return {};
    if (name.starts_with("spack.pkg.")) {
      if (parts[2] == "builtin") return {};
      return locate_file(repository_, v1_recipe_path(repository_, parts.back()));
    }
    const auto folder = std::ranges::find(parts, file_name(repository_.packages_directory()));
    if (parts[1] == "builtin" || parts.end() - folder < 3) return {};
    const std::string package = repository_.folder_name(repository_.package_name(folder[1]));
    return locate_at(repository_, fmt::format("{}/{}/{}", repository_.packages_directory(), package,
                                              fmt::join(folder + 2, parts.end(), "/")));
  }

  static Located locate_file(const Repository& repository, std::string path) {
    const bool exists = repository.files().kind(path) != FileKind::Missing;
    return {exists ? Outcome::File : Outcome::Missing, &repository, std::move(path)};
  }

  /// Finds the module whose path, without an extension, is `base`.
  static Located locate_at(const Repository& repository, const std::string& base) {
    Located found = locate_file(repository, base + ".py");
    if (found.outcome == Outcome::Missing)
      found = locate_file(repository, join_path(base, "__init__.py"));
    if (found.outcome == Outcome::Missing && repository.files().kind(base) == FileKind::Directory)
      found.outcome = Outcome::Folder;
    return found;
  }

  /// The path of the recipe for a module name of package API 1, where `py_numpy` stands for
  /// py-numpy and `num3proxy` for 3proxy.
  static std::string v1_recipe_path(const Repository& repository, std::string_view module) {
    if (repository.has_package(module)) return repository.recipe_path(module);
    if (module.starts_with("num") && module.size() > 3 && is_digit(module[3]))
      module.remove_prefix(3);
    return repository.recipe_path(
        replace_all(module.substr(module.starts_with('_') ? 1 : 0), "_", "-"));
  }

  /// Loads the module at `path` into `result`, unless that closes a cycle. Returns its code digest.
  std::uint64_t open(const Repository& repository, const std::string& path, Result& result) {
    std::size_t depth = 0;
    for (Imports* earlier = this; earlier != nullptr; earlier = earlier->importer_, ++depth) {
      if (earlier->path_ != path) continue;
      for (Imports* member = this; member != earlier->importer_; member = member->importer_)
        member->in_cycle = true;
      result.outcome = Outcome::Cycle;
      break;
    }
    // The result now depends on the chain of importers, so a digest of 0 keeps it out of the cache.
    if (result.outcome == Outcome::Cycle || depth >= limits::kImportDepth) return 0;
    const Draft& loaded = loader_.load(repository, path, this);
    if (loaded.in_cycle) result.outcome = Outcome::Cycle;
    result.module = loaded.in_cycle ? nullptr : loaded.module.get();
    return loaded.code;
  }

  const Loader& loader_;
  const Repository& repository_;
  const std::string& path_;
  Imports* importer_;
};

const Repository& Loader::repository(const std::string& root) const {
  return *repositories_.get(root,
                            [&] { return std::make_unique<Repository>(files_, root, store_); });
}

const Repository* Loader::repository_named(std::string_view name_space,
                                           const Repository& from) const {
  if (from.name_space() == name_space) return &from;
  for (const Repository* candidate : lookup_) {
    if (candidate->name_space() == name_space) return candidate;
  }
  // Python also finds the repositories that share a `spack_repo` folder with this one.
  const std::string shared = spack_repo_above(from.root());
  if (from.api() != 2 || shared.empty()) return nullptr;
  const std::string root = shared + "/" + replace_all(name_space, ".", "/");
  try {
    return files_.kind(root + "/repo.yaml") == FileKind::File ? &repository(root) : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

std::uint64_t Loader::Located::digest(std::string_view name, std::uint64_t code) const {
  const std::uint64_t kind = 4 * static_cast<unsigned>(outcome) + result().package_api + 1;
  return mixed(mixed(digest_of(name), digest_of(path)), mixed(kind, code));
}

const Loader::Context& Loader::context_of(const Repository& repository) const {
  // Contexts are keyed by the repository's address, because a repository and stand-ins may share a
  // root.
  const Repository* address = &repository;
  return *contexts_.get({reinterpret_cast<const char*>(&address), sizeof(void*)}, [&] {
    auto context = std::make_unique<Context>();
    const auto& [package, name_is_a_guess, target, is_current, package_api] = context->of_modules =
        context_in(repository, lookup_, stated_);
    const auto& [releases, is_stated, tolerated, is_newer] = target;
    context->setting = fmt::format("{} {} {} {} {} {} {} {}", repository.packages_directory(),
                                   repository.name_space(), package_api, is_current, releases,
                                   is_stated, tolerated, is_newer);
    for (const Repository* other : lookup_) {
      if (other != &repository) context->setting += ' ' + other->root();
    }
    if (!repository.is_stand_in()) context->imports = {store_, "imports " + context->setting};
    return context;
  });
}

Loader::File& Loader::file_at(const Repository& repository, const std::string& path) const {
  File& file = made_.find_or_add(path, [] { return File(); });
  file.repository = &repository;
  return file;
}

const Loader::Draft& Loader::load(const Repository& repository, const std::string& path,
                                  Imports* importer) const {
  File& file = file_at(repository, path);
  if (const Draft* loaded = file.loaded) return *loaded;
  // Threads do not wait for each other here, because a cycle of imports could deadlock them. Two
  // threads may evaluate the same module, and the first result is kept.
  auto made = std::make_unique<const Draft>(evaluate(repository, path, importer));
  if (const Draft* none = nullptr; file.loaded.compare_exchange_strong(none, made.get()))
    file.owned = std::move(made);
  return *file.loaded;
}

Loader::Draft Loader::evaluate(const Repository& repository, const std::string& path,
                               Imports* importer, std::optional<std::string> text,
                               python::OnError on_error) const {
  const Activity activity("evaluating", path);
  const Context& context = context_of(repository);
  ModuleContext own = context.of_modules;
  const std::string folder = parent_path(path);
  if (file_name(path) == "package.py" && parent_path(folder) == repository.packages_directory())
    own.package = repository.package_name(file_name(folder));

  RepositoryFiles::Content content =
      text ? RepositoryFiles::Content{std::move(*text)} : repository.files().read(path);
  Draft made{std::make_unique<SourceFile>(path, std::move(content.text))};
  Imports imports(*this, repository, path, importer);
  made.module =
      content.error.empty()
          ? std::make_unique<Module>(*made.file, own, imports, on_error)
          : std::make_unique<Module>(
                *made.file, own,
                LoadProblem{LoadProblem::Kind::Unreadable, {made.file.get(), {}}, content.error});
  made.in_cycle = imports.in_cycle;
  // A file that hit a limit gets no code digest, because the parser's time limit depends on the
  // machine.
  const auto& problem = made.module->problem();
  if (!problem || problem->kind != LoadProblem::Kind::Limit)
    made.code = mixed(content.digest, imports.digest);
  if (made.code != 0 && context.imports.updates()) {
    ByteWriter out;
    out.digest(content.digest);
    context.imports.put(repository.files().key_of(path), out.bytes + imports.tried.bytes);
  }
  return made;
}

std::uint64_t Loader::stored_code(const Repository& repository, const std::string& path,
                                  std::size_t depth) const {
  const TableView& table = context_of(repository).imports;
  if (!table || depth > limits::kImportDepth) return 0;
  File& file = file_at(repository, path);
  if (file.stored_code != 0) return file.stored_code;
  return file.stored_code = table.read(repository.files().key_of(path), [&](ByteReader& in) {
    const std::uint64_t text = repository.files().look_at(path).digest;
    std::uint64_t digest = in.digest() == text ? 1 : 0;
    const Imports imports(*this, repository, path, nullptr);
    for (const std::string_view entry : NameList::names_in(in.rest)) {
      if (digest == 0 || entry.empty()) break;
      const Located located = imports.locate(entry.substr(1), path);
      const bool is_opened = entry[0] == '+' && located.outcome == ModuleFinder::Outcome::File;
      digest = mixed(digest, located.digest(entry, is_opened ? stored_code(*located.repository,
                                                                           located.path, depth + 1)
                                                             : 1));
    }
    return mixed(text, digest);
  });
}

const Module& Loader::module_at(std::string_view path) const {
  if (path == Module::built_in().file().path()) return Module::built_in();
  const File* file = made_.find(path);
  const Repository* repository = file != nullptr ? file->repository.load() : nullptr;
  if (repository == nullptr) throw DamagedCache();
  const Draft* loaded = file->loaded;
  return *(loaded != nullptr ? *loaded : load(*repository, std::string(path), nullptr)).module;
}

namespace {

Recipe recipe_of(const Module& module) {
  Recipe recipe = module.recipe();
  recipe.obstacle = find_obstacle(recipe);
  return recipe;
}

}  // namespace

Loader::Draft Loader::draft(const Repository& repository, const std::string& path,
                            std::optional<std::string> text, python::OnError on_error) const {
  Draft made = evaluate(repository, path, nullptr, std::move(text), on_error);
  made.recipe = recipe_of(*made.module);
  return made;
}

const Recipe& Loader::recipe(const Repository& repository, const std::string& path) const {
  return *file_at(repository, path).recipe.get([&] {
    return std::make_unique<const Recipe>(recipe_of(*load(repository, path, nullptr).module));
  });
}

}  // namespace spacklint
