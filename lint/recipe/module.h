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

  /// As evaluated for the first host that defines it.
  python::Class& any() const;
  /// Null for a class that is no package.
  static const EvaluatedClass* of(const python::Class& cls) {
    return static_cast<const EvaluatedClass*>(cls.facts);
  }
  /// This class and those above it, each once, in the order that Spack runs their directives.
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
    /// It belongs to a repository that was not given.
    NoRepository,
    /// Its imports lead round in a circle.
    Cycle,
  };

  struct Result {
    Outcome outcome = Outcome::NoRepository;
    /// The major version of its repository's API; 0 if there is no repository.
    int package_api = 0;
    /// Null if it was not evaluated, or cannot be used.
    const Module* module = nullptr;
  };

  virtual ~ModuleFinder() = default;
  virtual Result find_module(std::string_view name, const SourceFile& importer) = 0;
  /// The same, but evaluates nothing.
  virtual Result locate_module(std::string_view name, const SourceFile& importer) = 0;
};

/// What is known of a file before it is read.
struct ModuleContext {
  /// The package whose recipe it is; empty if there is none.
  std::string package;
  /// The file is in no repository, so its class tells the package's name better than its folder.
  bool name_is_a_guess = false;
  /// What the user and the repositories say of the Spack; the file's imports may narrow it.
  api::Target target;
  /// Compilers are packages in the repositories in use.
  bool is_current = false;
  /// The major version of its repository's API; 0 if it is in none.
  int package_api = 0;
};

/// A Python file of a repository, evaluated. It does not change once it is built.
class Module {
 public:
  /// `file` must outlive it.
  Module(const SourceFile& file, ModuleContext context, ModuleFinder& finder,
         python::OnError on_error = python::OnError::Stop);
  /// A file that could not be read.
  Module(const SourceFile& file, ModuleContext context, LoadProblem problem);

  /// The classes that stand in for Spack's own, and for build systems whose sources are absent.
  static const Module& built_in();

  const SourceFile& file() const { return file_; }
  const python::SyntaxTree* syntax() const { return syntax_.get(); }
  const std::string& package() const { return context_.package; }
  Dialect dialect() const { return dialect_; }
  const api::Target& target() const { return context_.target; }
  /// Spack imports its API into the file before the first line, as in a recipe of API 1.
  bool has_implicit_import() const { return has_implicit_import_; }
  const std::optional<LoadProblem>& problem() const { return problem_; }

  /// Null if it could not be evaluated.
  python::Scope* globals(std::size_t host = 0) const { return globals_[host]; }
  /// The package classes that it defines, in order.
  const std::vector<EvaluatedClass*>& classes() const { return classes_; }
  const std::vector<const Module*>& imports() const { return imports_; }
  /// What came of importing a module of a repository; null if the evaluation never tried.
  const ModuleFinder::Result* result_of_import(std::string_view name) const;

  /// What the evaluation found wrong, in any release.
  const std::vector<LoadFault>& faults() const { return faults_; }
  /// Globals that were certainly read when the file had not set them. Spack may have.
  const std::vector<Place>& unset_reads() const { return unset_reads_; }

  /// The package that it declares.
  Recipe recipe() const;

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

/// Whether it holds the tables that stand in for Spack's classes.
bool is_built_in_file(const SourceFile& file);
/// Whether it is one of Spack's standard build systems, or stands in for them.
bool is_standard_file(const SourceFile& file);

/// The problem of `file`, whose evaluation was at `reached` when it ran into a limit.
LoadProblem limit_problem(const SourceFile& file, Place reached, const python::LimitReached& limit);

/// Whether Python finds a module of this name, if at all, in a repository.
bool is_repository_module(std::string_view name);

/// `PyNumpy` for py-numpy.
std::string class_name_of(std::string_view package);

}  // namespace spacklint
