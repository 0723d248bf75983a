#include "lint/repo/layout.h"
#include "lint/source/path.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_repository {
namespace {

/// Python finds the repositories of all `spack_repo` folders only if none of these is a regular
/// package.
void check_shared_folder(ConfigSubject& subject, const yaml::Node& api,
                         const std::string& root) try {
  const std::string folder = spack_repo_above(root);
  if (folder.empty() || is_repository(subject.files, join_path(folder, "builtin"))) return;
  const std::string text = subject.files.read(join_path(folder, "__init__.py"), folder);
  if (contains(text, "__path__") || contains(text, "declare_namespace")) return;
  subject.report(api.place,
                 "spack_repo/__init__.py keeps Spack from importing the builtin repository",
                 "delete that file");
} catch (const ReadError&) {
  // Most sites have no such file, which is as it should be.
}

void check_description(ConfigSubject& subject, const yaml::Node& repo, const std::string& root) {
  static const Regex kApi(R"(v\d+\.\d+)");
  const yaml::Node& api = repo["api"];
  if (!api.is_string()) return;
  if (!kApi.search(api.text.value, 0, Regex::Anchor::Both))
    subject.report(api.place, fmt::format("the API has the form vX.Y, not '{}'", api.text.value));
  if (api.text.value.starts_with("v1")) return;
  const yaml::Node& folder = repo["subdirectory"];
  if (folder &&
      (folder.text.value.empty() || !std::ranges::all_of(folder.text.value, is_word_char))) {
    subject.report(folder.place,
                   "under API 2, 'subdirectory' has to be the name of a Python module",
                   "for recipes beside repo.yaml, make 'packages' a link to '.'");
  }
  // The folders are not checked if the repository is the top of its checkout, since whoever clones
  // it chooses its name and the folders above it.
  const std::string top = enclosing_checkout(root);
  const std::string derived = namespace_by_folders(root);
  const yaml::Node& name = repo["namespace"];
  if (top == root) return;
  check_shared_folder(subject, api, root);
  if (derived.empty()) {
    subject.report(api.place, "a repository of API 2 has to lie below a folder named spack_repo");
  } else if (name && name.text.value != derived) {
    subject.report(
        name.place,
        fmt::format("under API 2 the namespace has to be '{}', as the folders are", derived));
  }
}

void check(ConfigSubject& subject) {
  const config::ConfigFile& file = subject.configuration.first_file();
  const std::string folder = parent_path(file.source.path());
  const yaml::Node& content = file.document.root()[file.section];
  if (file.section == config::kRepositorySection) check_description(subject, content, folder);
  if (file.section != config::kIndexSection || file.document.problem()) return;
  if (content["paths"].kind != yaml::Node::Kind::List)
    subject.report({&file.source, {}}, "the index needs a list under 'repo_index: paths:'");
  for (const yaml::Node* path : content["paths"].items) {
    const std::string root = absolute_path(join_path(folder, path->text.value));
    if (is_within(root, folder) && !is_repository(subject.files, root))
      subject.report(path->place, fmt::format("there is no repository at '{}'", path->text.value));
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "invalid-repository",
             .topic = kConfigTopic,
             .summary = "A `repo.yaml` or `spack-repo-index.yaml` that Spack refuses",
             .explanation = R"(
None of the repository's recipes can then be used. Under API 2 the namespace is that of the folders
below `spack_repo`, and may be left out. That folder must have no `__init__.py`, which would hide every
other `spack_repo` folder from Python.)"},
    .check = check};

}  // namespace spacklint::rules::invalid_repository
