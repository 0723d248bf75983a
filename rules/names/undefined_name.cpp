#include "lint/python/nodes.h"
#include "lint/python/symbols.h"
#include "lint/recipe/load/spack_world.h"
#include "lint/recipe/module.h"
#include "lint/recipe/spack_names.h"
#include "rules/rule.h"

namespace spacklint::rules::undefined_name {
namespace {

/// The base classes moved from Spack to the builtin repository, some days after that took up API 2.
bool base_classes_have_moved(const Subject& subject) {
  const Repository& repository = *subject.target.repository;
  return repository.api() == 2 &&
         (repository.name_space() != "builtin" ||
          subject.index.files().kind(repository.root() + "/build_systems") == FileKind::Directory);
}

bool comes_from_star_import(const Subject& subject, const python::Scope& globals,
                            std::string_view name, int depth = 0) {
  return std::ranges::any_of(globals.star_imports, [&](python::Object* module) {
    if (module != spack_api()) {
      const auto* recipe = python::Value(module).as<python::ModuleObject>();
      return recipe == nullptr || depth > 8 || recipe->scope.find(name) != nullptr ||
             comes_from_star_import(subject, recipe->scope, name, depth + 1);
    }
    const bool has_moved = name != "Package" &&
                           (name.ends_with("Package") || name == "generator") &&
                           base_classes_have_moved(subject);
    return !has_moved && spack_names(SpackNames::Globals).contains(name);
  });
}

/// Any of Spack's modules looks like `spack.package` to the evaluator, but may export other names.
bool has_other_star_import(const python::SyntaxTree& tree) {
  return std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
    if (node.kind != python::Kind::ImportFrom || node.back().kind != python::Kind::Wildcard)
      return false;
    const std::string_view from = tree.text(node[0]);
    return !is_one_of(from, {"spack", "spack.package", "spack.pkgkit"}) &&
           !from.starts_with("spack_repo.") && !from.starts_with("spack.pkg.") &&
           !from.starts_with('.');
  });
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const python::Scope& globals = *subject.recipe.module->globals();
  for (const python::FreeName& free : subject.free_names()) {
    const std::string_view name = tree.text(*free.node);
    if (comes_from_star_import(subject, globals, name)) continue;
    if (free.function != nullptr && spack_names(SpackNames::BuildGlobals).contains(name)) continue;
    // Spack 1.x imports the base classes for a recipe of API 1.
    if (subject.target.repository->api() != 2 && name.ends_with("Builder")) continue;
    if (has_other_star_import(tree)) return;

    const auto visible =
        names_bound_in(tree, free.function != nullptr ? *free.function : tree.root());
    Suggester suggester(name);
    for (const std::string_view other : visible) suggester.consider(other);
    for (const std::string_view other : spack_names(SpackNames::Globals)) suggester.consider(other);
    for (const std::string_view other : {"True", "False", "None"}) suggester.consider(other);
    const auto suggestion = suggester.best();
    // A dependency may add a global for the build, so without the dependencies more proof is
    // needed.
    const bool is_plain_slip =
        is_one_of(name, {"self", "spec", "pkg", "os", "sys", "re", "glob", "shutil"}) ||
        (suggestion && suggestion->confident);
    if (free.function != nullptr && !is_one_of(name, {"self", "spec"}) &&
        (subject.index.injects_global(name) || (!subject.index.is_complete() && !is_plain_slip))) {
      continue;
    }
    subject.report(tree.place(*free.node), fmt::format("'{}' is not defined", name),
                   name == "spec" && contains(visible, "self") ? "did you mean 'self.spec'?"
                   : name.ends_with("Package") && spack_names(SpackNames::Globals).contains(name)
                       ? "import it from spack_repo.builtin.build_systems"
                       : did_you_mean(suggestion));
  }
}

}  // namespace

extern const Rule rule = {{.name = "undefined-name",
                           .topic = "names",
                           .summary = "A name that nothing defines",
                           .explanation = R"(
Python raises NameError when it gets there. Other linters cannot tell, because of
`from spack.package import *`. Known here are what that import gives, what Spack sets for a build
(`make`, `prefix`, `spack_cc`), and what any recipe gives its dependents by `module.name = ...`.)",
                           .wrong = R"(
def configure_args(self):
    return [f"--with-version={spec.version}"])",
                           .right = R"(
def configure_args(self):
    return [f"--with-version={self.spec.version}"])"},
                          check,
                          kReadsOtherPackages};

}  // namespace spacklint::rules::undefined_name
