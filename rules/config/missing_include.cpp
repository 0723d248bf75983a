#include "lint/base/regex.h"
#include "lint/source/path.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_include {
namespace {

/// Whether a file beside the missing one looks like its pattern, as `site.sample.yaml` does for
/// `site.yaml`.
bool has_template(const ConfigSubject& subject, const yaml::Node& include) {
  static const Regex kRest(R"((\.ya?ml)?[._-](sample|example|template|tmpl|in|j2)(\.ya?ml)?)");
  const std::optional<std::string> path = subject.configuration.path_of(include);
  if (!path || subject.files.kind(parent_path(*path)) != FileKind::Directory) return false;
  const std::string_view name = file_name(*path);
  const std::string_view stem = name.substr(0, name.rfind('.'));
  return std::ranges::any_of(subject.files.list(parent_path(*path)), [&](const auto& entry) {
    return entry.name.starts_with(stem) &&
           kRest.search(std::string_view(entry.name).substr(stem.size()), 0, Regex::Anchor::Both);
  });
}

void check(ConfigSubject& subject) {
  const bool has_optional = subject.contents.target.failing(api::kBefore1) != 0;
  for (const yaml::Node* path : subject.configuration.missing_includes()) {
    Finding& finding =
        subject.report(path->place, fmt::format("there is no '{}' to include", path->text.value),
                       has_optional ? "if it is not always there, give it `optional: true`" : "");
    const std::string includer = "/" + subject.configuration.name_of(*path->place.file);
    // Spack reads an environment of another name only once it has been copied to a new folder.
    const bool is_copied = subject.configuration.is_environment() &&
                           path->place.file->path() == subject.configuration.first_path() &&
                           !includer.ends_with("/spack.yaml") &&
                           path->text.value.starts_with("../");
    if (contains(includer, "/templates/") || is_copied || has_template(subject, *path))
      finding.severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "missing-include",
                                   .topic = kConfigTopic,
                                   .severity = Severity::Warning,
                                   .summary = "An included file or folder that does not exist",
                                   .explanation = R"(
Spack stops with an error, unless the include is optional. The finding is only a warning, since a
script may make the file later. It is a note if a template such as `site.sample.yaml` or
`site.yaml.in` lies where `site.yaml` is missing, or if the including file lies below a folder
called `templates`. It is a note too for a path that starts with `../` in an environment whose file
is not called `spack.yaml`, since that is used from a copy. A path is not checked if it depends on the machine or leads out of the checkout.)",
                                   .wrong = R"(
include:
- local.yaml)",
                                   .right = R"(
include:
- {path: local.yaml, optional: true})"},
                          .check = check};

}  // namespace spacklint::rules::missing_include
