#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_extends {
namespace {

/// Whether the `python_platlib` or `python_purelib` at `use` only serves to compute a relative
/// path, which a recipe needs to find the modules of its dependencies. Always false in `install` or
/// in an `_args` method, where such a path says where to install.
bool only_gives_relative_path(const python::SyntaxTree& tree, Span use) {
  const python::Node* function = python::function_around(tree, use);
  const std::string_view method = function != nullptr ? tree.text((*function)[0]) : "";
  if (method == "install" || method.ends_with("_args")) return false;
  return std::ranges::any_of(tree.nodes_of(python::Kind::Call), [&](const python::Node& call) {
    return call.span.contains(use) &&
           is_one_of(python::callee_name(tree, call), {"relative_to", "relpath"});
  });
}

void check(Subject& subject) {
  const auto& needs = subject.methods().needs;
  const auto use = std::ranges::find_if(needs, [&](const BuildNeed& need) {
    return is_one_of(need.name, {"python_platlib", "python_purelib"}) &&
           need.place.file == subject.recipe.file &&
           !only_gives_relative_path(*subject.recipe.syntax, need.place.span);
  });
  if (use == needs.end() || !subject.recipe.knows(kDependencies) ||
      subject.symbols().occurrences("PYTHONPATH") > 0)
    return;
  const auto is_python = [](const DependencyDirective* dependency) {
    return dependency->name() == "python";
  };
  const auto& dependencies = subject.recipe.dependencies;
  const auto declared = std::ranges::find_if(dependencies, is_python);
  if (declared == dependencies.end() ||
      std::ranges::any_of(dependencies, [&](const DependencyDirective* dependency) {
        return dependency->is_extension || (!dependency->certain && is_python(dependency));
      })) {
    return;
  }
  relate(subject.report(use->place,
                        fmt::format("{} installs into {}, but does not extend python",
                                    subject.recipe.name, use->name),
                        "write extends(\"python\") in place of the depends_on"),
         (*declared)->site, "it only depends on python");
}

}  // namespace

extern const Rule rule = {
    {.name = "missing-extends",
     .topic = "methods",
     .severity = Severity::Warning,
     .summary = "Python modules that are installed by a package that does not extend Python",
     .explanation = R"(
Spack puts a package's `site-packages` on `PYTHONPATH`, and links it into views, only if the package
`extends("python")`. It is reported for a recipe that installs into `python_platlib` or
`python_purelib`, and neither extends Python nor names `PYTHONPATH` itself. A path that is only
made relative does not count, except in `install` or in a method such as `cmake_args`.)",
     .wrong = R"x(
depends_on("python")

def configure_args(self):
    return [f"--with-python-dir={python_platlib}"])x",
     .right = R"x(
extends("python")

def configure_args(self):
    return [f"--with-python-dir={python_platlib}"])x"},
    check};

}  // namespace spacklint::rules::missing_extends
