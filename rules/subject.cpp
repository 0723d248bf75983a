#include "rules/subject.h"

#include "lint/edit/editor.h"
#include "lint/logic/clashes.h"
#include "lint/repo/dependency_closure.h"
#include "lint/source/path.h"

namespace spacklint {

const std::vector<DirectoryEntry>& Subject::listing() {
  return once([this] { return files().list(parent_path(recipe.file->path())); });
}

const MethodUses& Subject::methods() {
  return once([this] { return find_method_uses(recipe); });
}

const std::vector<OwnClass>& Subject::own_classes() {
  return once([this] { return find_own_classes(recipe); });
}

const std::vector<python::FreeName>& Subject::free_names() {
  return once([this] { return python::find_free_names(*recipe.syntax); });
}

DependencyClosure& LinkSubject::closure() {
  return once([this] { return DependencyClosure(view); });
}

Questions& LinkSubject::questions() {
  return once([this] { return Questions(recipe, index, methods()); });
}

const std::vector<Clash>& LinkSubject::clashes() {
  return once([this] { return find_clashes(recipe, questions()); });
}

Finding& Subject::report(const Text& text, Span part, Place site, std::string message,
                         std::string help) {
  Place place = text.locate(part);
  if (place.file != recipe.file) place = text.origin.file == recipe.file ? text.origin : site;
  Finding& finding = report(place, std::move(message), std::move(help));
  if (site.file == place.file && !site.span.contains(place.span))
    relate(finding, site, "used here");
  return finding;
}

Finding& Subject::report_file(std::string path, std::string message, std::string help) {
  allow_same_place();
  Finding& finding = report(recipe.class_name, std::move(message), std::move(help));
  finding.location = Location::of_path(std::move(path));
  return finding;
}

void Subject::offer_fix(Finding& finding, Applicability applicability, const Text& text, Span part,
                        Place site, std::string replacement) const {
  const Place place = text.literal(part);
  if (place.file == site.file && site.span.contains(place.span)) {
    offer_fix(finding, applicability, place, std::move(replacement));
  }
}

void Subject::offer_edits(Finding& finding, Applicability applicability,
                          const std::function<void(RecipeEditor&)>& edit) const {
  RecipeEditor editor(recipe);
  edit(editor);
  if (!editor.edits.empty()) finding.fix = Fix{applicability, std::move(editor.edits)};
}

}  // namespace spacklint
