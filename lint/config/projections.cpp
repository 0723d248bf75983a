#include "lint/config/projections.h"

#include <algorithm>

namespace spacklint::config {

using yaml::Node;

Projections::Projections(const Configuration& configuration, SpecSyntax syntax) : syntax_(syntax) {
  for (const Configuration::Layer& layer : configuration.layers()) {
    const Node& sections = layer.file->sections();
    add_map(sections["config"]["install_tree"]["projections"], {});
    if (const Node& scheme = sections["config"]["install_path_scheme"]; scheme.is_string())
      all.push_back({&scheme});
    for (const Node::Entry& view : sections["view"].entries) {
      add_map((*view.value)["projections"], {});
      add_lists(*view.value, {"select", "exclude"});
    }
    for (const std::string_view kind : {"tcl", "lmod"}) {
      const auto is_among = [&](const std::vector<Value>& enabled) {
        return std::ranges::any_of(
            enabled, [&](const Value& each) { return each.node->text.value == kind; });
      };
      // Before Spack 0.17, there was one module set, and it had no name.
      add_modules(sections["modules"][kind],
                  {nullptr, true, is_among(configuration.items({"modules", "enable"}))});
      for (const Node::Entry& set : sections["modules"].entries) {
        add_modules(
            (*set.value)[kind],
            {nullptr, true, is_among(configuration.items({"modules", set.name(), "enable"}))});
      }
    }
  }
}

void Projections::add_selector(const Node& scalar) {
  if (scalar.is_string() && scalar.text.value != "all") selectors.emplace_back(scalar, syntax_);
}

void Projections::add_map(const Node& projections, Projection kind) {
  for (const Node::Entry& entry : projections.entries) {
    add_selector(*entry.key);
    kind.format = entry.value;
    if (entry.value->is_string()) all.push_back(kind);
  }
}

void Projections::add_lists(const Node& settings, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    for (const Node* item : settings[key].items) add_selector(*item);
  }
}

void Projections::add_modules(const Node& settings, Projection kind) {
  add_map(settings["projections"], kind);
  add_lists(settings, {"include", "exclude", "whitelist", "blacklist", "core_specs", "defaults"});
  kind.format = &settings["naming_scheme"];
  if (kind.format->is_string()) all.push_back(kind);
  for (const Node::Entry& entry : settings.entries) {
    if (entry.value->kind != Node::Kind::Map || entry.name() == "projections") continue;
    if (entry.name() == "filter_hierarchy_specs") {
      for (const Node::Entry& filter : entry.value->entries) add_selector(*filter.key);
      continue;
    }
    add_selector(*entry.key);
    for (const Node::Entry& suffix : (*entry.value)["suffixes"].entries) add_selector(*suffix.key);
  }
}

}  // namespace spacklint::config
