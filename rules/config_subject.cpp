#include "rules/config_subject.h"

#include <algorithm>

namespace spacklint {

const config::Projections& ConfigSubject::projections() {
  if (!projections_) projections_.emplace(configuration, contents.syntax);
  return *projections_;
}

const std::vector<config::Violation>& ConfigSubject::violations() {
  if (violations_) return *violations_;
  violations_.emplace();
  for (const config::Configuration::Layer& layer : configuration.layers()) {
    const yaml::Node& root = layer.file->document.root();
    if (!root || root.kind == yaml::Node::Kind::Null) continue;
    std::ranges::move(config::validate(root, layer.file->section, contents.target),
                      std::back_inserter(*violations_));
  }
  return *violations_;
}

const solve::Catalog* LinkedConfigSubject::with_namespaces(const solve::Catalog* usual) {
  if (usual == nullptr) return nullptr;
  solve::RecipeChoice choice = usual->choice;
  const std::vector<config::Root>& roots = contents.lists.roots();
  bool is_one_solve = roots.size() == 1 || solve::is_unified(contents);
  for (const config::Root& root : roots) {
    is_one_solve = is_one_solve && root.conditions.empty() && root.group == roots[0].group;
    for (const config::SpecString* piece : root.pieces) {
      if (piece->spec() != nullptr && root.named() != nullptr)
        choice.add_namespaces(*piece->spec(), piece->text, root.named()->spec()->name);
    }
  }
  // A namespace picks the recipe only in the solve of the root that names it. If the roots are
  // solved separately and the namespace is not the default one, it is unclear which recipe is used.
  for (auto& [package, wanted] : choice.namespaces) {
    const Repository* first = usual->index.origin_of(package);
    if (!is_one_solve && (first == nullptr || first->name_space() != wanted)) wanted.clear();
  }
  return choice.namespaces.empty() ? usual : &own_catalog_.emplace(*usual, std::move(choice));
}

const solve::Site& SiteSubject::site() {
  return site_ ? *site_ : site_.emplace(*catalog, contents);
}

const Lockfile& SiteSubject::lockfile() {
  if (lockfile_) return *lockfile_;
  Lockfile& read = lockfile_.emplace();
  const std::string path = configuration.lockfile_path();
  if (path.empty() || files.kind(path) == FileKind::Missing) return read;
  try {
    read.content = ConcreteGraph::of_lockfile(files.read(path, configuration.boundary()));
  } catch (const Error& error) {
    read.error = error.what();
  }
  return read;
}

const solve::SiteFaults& SiteSubject::site_faults() {
  if (site_faults_) return *site_faults_;
  // Spack solves nothing if it refuses one of the files, and what that file was meant to say is
  // unknown. So no faults are reported then.
  if (catalog == nullptr || std::ranges::any_of(violations(), &config::Violation::is_refused))
    return site_faults_.emplace();
  return site_faults_.emplace(solve::find_site_faults(site()));
}

}  // namespace spacklint
