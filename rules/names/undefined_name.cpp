#include "lint/api/table.h"
#include "lint/python/nodes.h"
#include "lint/python/symbols.h"
#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::undefined_name {
namespace {

std::optional<Suggestion> suggest_name(const Recipe& recipe, std::string_view name,
                                       const std::vector<std::string_view>& visible) {
  Suggester suggester(name);
  for (const std::string_view other : visible) {
    if (other != name) suggester.consider(other);
  }
  std::vector<std::string_view> given = {"True", "False", "None"};
  for (const std::string_view owner : {api::kPackageStar, api::kImplicitImport}) {
    for (const api::Entry& entry : api::entries(owner)) {
      if ((entry.releases & recipe.target.releases) != 0 && entry.name != name)
        given.push_back(entry.name);
    }
  }
  sort_unique(given);
  for (const std::string_view other : given) suggester.consider(other);
  return suggester.best();
}

/// Whether `function` is an undecorated function of a site's module that nothing names.
bool is_left_over(const LinkSubject& subject, const python::Node* function) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  return !subject.repository.is_builtin() &&
         std::ranges::any_of(tree.root().children(),
                             [&](const python::Node& each) { return &each == function; }) &&
         subject.symbols().occurrences(tree.text((*function)[0])) == 1 &&
         subject.importers().empty();
}

void check(LinkSubject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const LoadFault& found : subject.shared<LoadFaults>().all) {
    if (found.kind != LoadFault::Kind::Name) continue;
    const std::string_view name = found.place.text();
    const python::Node* function = python::function_around(tree, found.place.span);
    const auto visible = names_bound_in(tree, function != nullptr ? *function : tree.root());
    const auto suggestion = suggest_name(subject.recipe, name, visible);
    // A dependency may set a global for the build. If some repositories are missing, that cannot be
    // ruled out, so a name in a method is then reported only if it is an obvious mistake.
    const bool is_plain_slip = is_one_of(name, {"pkg", "os", "sys", "re", "glob", "shutil"}) ||
                               !found.help.empty() || (suggestion && suggestion->confident);
    if (found.effect == LoadFault::Effect::StopsMethod && !is_one_of(name, {"self", "spec"}) &&
        (subject.index.injects_global(name) || (!subject.index.is_complete() && !is_plain_slip))) {
      continue;
    }
    LoadFault fault = found;
    if (name == "spec") {
      fault.help = contains(visible, "self") ? "did you mean 'self.spec'?"
                   : function == nullptr     ? "there is no spec yet; give directives a when="
                                             : "";
    }
    if (fault.help.empty() && fault.working == 0) fault.help = did_you_mean(suggestion);
    Finding& finding = report_fault(subject, fault);
    if (found.effect == LoadFault::Effect::StopsMethod && is_left_over(subject, function))
      finding.severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {{.name = "undefined-name",
                           .topic = "names",
                           .summary = "A name that nothing defines",
                           .explanation = R"(
Python raises NameError when it gets there. Other linters cannot tell, because of `from
spack.package import *`. spacklint knows what that import gives in each release, what Spack sets for
a build (`make`, `prefix`), and what any recipe gives its dependents by `module.name = ...`. If the
target is Spack 1.x alone, the fix imports a name that Spack no longer gives. Outside the builtin
repository, the finding is a note in a function of the module that nothing uses.)",
                           .wrong = R"(
def configure_args(self):
    return [f"--with-version={spec.version}"])",
                           .right = R"(
def configure_args(self):
    return [f"--with-version={self.spec.version}"])"},
                          check};

}  // namespace spacklint::rules::undefined_name
