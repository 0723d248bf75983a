#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lint/python/objects.h"
#include "lint/recipe/load_fault.h"
#include "lint/recipe/recipe.h"

namespace spacklint {

Directive& common_part(const AnyDirective& directive);

/// What one class declares itself, on all hosts together.
struct EvaluatedClass {
  const Module* module = nullptr;
  /// The class as evaluated for each host; null where it is not defined.
  std::array<python::Class*, kHosts.size()> on_host{};
  std::vector<AnyDirective> directives;
  std::uint8_t unknown = 0;
  std::vector<const Doubt*> doubts;

  /// The class as evaluated for the first host that defines it.
  python::Class& any() const;
  /// The record of what `cls` declares, or null if `cls` is not a package class.
  static const EvaluatedClass* of(const python::Class& cls) {
    return static_cast<const EvaluatedClass*>(cls.facts);
  }
  /// This class and all its bases, each once, in the order in which Spack runs their directives.
  std::vector<const EvaluatedClass*> lineage() const;
};

/// Finds the modules that a recipe imports from repositories.
class ModuleFinder {
 public:
  enum class Outcome : std::uint8_t {
    File,
    /// A folder without an `__init__.py`, which Python imports as an empty package.
    Folder,
    Missing,
    /// The module belongs to a repository that was not given.
    NoRepository,
    /// The module's imports form a cycle.
    Cycle,
  };

  struct Result {
    Outcome outcome = Outcome::NoRepository;
    /// The major package API version of the module's repository; 0 if there is no repository.
    int package_api = 0;
    /// The evaluated module. It is null if the module was not evaluated, or cannot be used.
    const Module* module = nullptr;
  };

  virtual ~ModuleFinder() = default;
  virtual Result find_module(std::string_view name, const SourceFile& importer) = 0;
  /// Finds where an import leads, as `find_module` does, but does not evaluate the module.
  virtual Result locate_module(std::string_view name, const SourceFile& importer) = 0;
};

/// What is known of a file before it is read.
struct ModuleContext {
  /// The name of the package whose recipe the file is. It is empty if the file is not a recipe.
  std::string package;
  /// Whether the file is in no repository, so that its class is a better guide to the package's
  /// name than its folder.
  bool name_is_a_guess = false;
  /// The target Spack, according to the user and the repositories. The file's imports may narrow
  /// it.
  api::Target target;
  /// Whether the repositories in use are for Spack 1.x, where compilers are packages.
  bool is_current = false;
  /// The major package API version of the file's repository; 0 if the file is in none.
  int package_api = 0;
};

/// An evaluated Python file of a repository. A Module does not change after its construction.
class Module {
 public:
  /// Parses and evaluates `file`, which must outlive the Module.
  Module(const SourceFile& file, ModuleContext context, ModuleFinder& finder,
         python::OnError on_error = python::OnError::Stop);
  /// Makes the Module for a file that could not be read.
  Module(const SourceFile& file, ModuleContext context, LoadProblem problem);

  /// The classes that stand in for Spack's own, and for build systems whose sources are absent.
  static const Module& built_in();

  const SourceFile& file() const { return file_; }
  const python::SyntaxTree* syntax() const { return syntax_.get(); }
  const std::string& package() const { return context_.package; }
  Dialect dialect() const { return dialect_; }
  const api::Target& target() const { return context_.target; }
  /// Whether Spack imports its API into the file before the first line, as for a recipe of API 1.
  bool has_implicit_import() const { return has_implicit_import_; }
  const std::optional<LoadProblem>& problem() const { return problem_; }

  /// The module's global scope on that host, or null if the module could not be evaluated.
  python::Scope* globals(std::size_t host = 0) const { return globals_[host]; }
  /// The package classes that the module defines, in order.
  const std::vector<EvaluatedClass*>& classes() const { return classes_; }
  const std::vector<const Module*>& imports() const { return imports_; }
  /// The result of this file's import of the repository module `name`; null if no such import was
  /// tried.
  const ModuleFinder::Result* result_of_import(std::string_view name) const;

  /// What the evaluation found wrong, in any release.
  const std::vector<LoadFault>& faults() const { return faults_; }
  /// The places where the file certainly read a global that it had not set. Spack may still define
  /// such a name.
  const std::vector<Place>& unset_reads() const { return unset_reads_; }

  /// Builds the Recipe of the package that the module declares.
  Recipe recipe() const { return recipe_of(package_class()); }
  /// Builds a Recipe whose package is `cls`, which is null or one of `classes()`.
  Recipe recipe_of(const EvaluatedClass* cls) const;

 private:
  friend class Declarer;

  void evaluate(ModuleFinder& finder);
  void locate_other_imports(ModuleFinder& finder);
  const EvaluatedClass* package_class() const;

  const SourceFile& file_;
  ModuleContext context_;
  std::unique_ptr<python::SyntaxTree> syntax_;
  Dialect dialect_ = Dialect::Current;
  bool has_implicit_import_ = false;
  std::optional<LoadProblem> problem_;
  std::unique_ptr<python::Heap> heap_;
  std::array<python::Scope*, kHosts.size()> globals_{};
  std::vector<EvaluatedClass*> classes_;
  std::vector<const Module*> imports_;
  std::vector<std::string> missing_imports_;
  std::vector<std::pair<std::string, ModuleFinder::Result>> import_results_;
  std::vector<LoadFault> faults_;
  std::vector<Place> unset_reads_;
};

/// Whether the file is the built-in one, whose tables stand in for Spack's base classes.
bool is_built_in_file(const SourceFile& file);
/// Whether the file is one of Spack's standard build systems, or the built-in stand-in for them.
bool is_standard_file(const SourceFile& file);

/// The problem of `file`, whose evaluation was at `reached` when it ran into a limit.
LoadProblem limit_problem(const SourceFile& file, Place reached, const python::LimitReached& limit);

/// Whether a module of this name can only come from a package repository.
bool is_repository_module(std::string_view name);

/// The class name that Spack expects for a package, such as `PyNumpy` for py-numpy.
std::string class_name_of(std::string_view package);

}  // namespace spacklint
