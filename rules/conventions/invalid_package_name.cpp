#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_package_name {
namespace {

void check(LinkSubject& subject) {
  const Repository& repository = subject.repository;
  if (subject.recipe.dialect == Dialect::Early || repository.is_stand_in()) return;
  const std::string& name = subject.recipe.name;
  const std::string folder(file_name(parent_path(subject.recipe.file->path())));
  const std::string proper = repository.folder_name(replace_all(to_lower(name), "_", "-"));
  if (name == "all") {
    subject.report(subject.recipe.class_name, "no package may be called 'all'");
  } else if (folder != proper) {
    Finding& finding =
        subject.report(subject.recipe.class_name,
                       fmt::format("'{}' is not a valid name for a package's folder", folder),
                       fmt::format("rename it to '{}'", proper));
    finding.cause = repository.name_space();
    // Under package API 1, Spack still loads a package with such a folder name, and only
    // `spack audit` objects.
    if (repository.api() == 1)
      finding.severity = repository.is_builtin() ? Severity::Warning : Severity::Note;
    if (repository.api() == 1 && !repository.is_builtin() && !repository.has_package(proper) &&
        subject.index.has_recipe(proper)) {
      finding.severity = Severity::Warning;
      finding.help += fmt::format(", or it does not replace the other repository's {}", proper);
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "invalid-package-name",
                           .topic = "conventions",
                           .summary = "A package name that Spack does not allow",
                           .explanation = R"(
Names are in lower case, with hyphens, and `all` is reserved. In a repository of API 2 the folder
has underscores for the hyphens, and one in front of a digit or a Python keyword. Under API 1,
Spack still loads a package with capitals or underscores in its name, so that is a note, or a
warning in the builtin repository. It is a warning too if another repository has the package under
its proper name, since the recipe then does not replace that one.)"},
                          check};

}  // namespace spacklint::rules::invalid_package_name
