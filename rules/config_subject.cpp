#include "rules/config_subject.h"

#include <algorithm>

namespace spacklint {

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

const solve::SiteFaults& SiteSubject::site_faults() {
  if (site_faults_) return *site_faults_;
  // Spack solves nothing under a file that it refuses, and what that was meant to say is unknown.
  if (catalog == nullptr || std::ranges::any_of(violations(), &config::Violation::is_refused))
    return site_faults_.emplace();
  return site_faults_.emplace(solve::find_site_faults(site_.emplace(*catalog, contents)));
}

}  // namespace spacklint
