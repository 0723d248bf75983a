#include "lint/config/contents.h"

#include <set>

#include "lint/base/strings.h"

namespace spacklint::config {

using Role = SpecUse::Role;
using yaml::Node;

Contents::Contents(const Configuration& of, const api::Target& for_target)
    : configuration(of),
      target(for_target),
      syntax((target.releases & api::kSince1) != 0 ? SpecSyntax::Current : SpecSyntax::Legacy),
      lists(of, syntax) {
  add_lists();
  for (const Configuration::Layer& layer : of.layers()) {
    const Node& sections = layer.file->sections();
    for (const Node::Entry& package : sections["packages"].entries) add_package(package);
    for (const Node* group : sections["specs"].items) {
      for (const Node::Entry& package : (*group)["override"]["packages"].entries)
        add_package(package);
    }
    for (const Node::Entry& package : sections["develop"].entries)
      add(Role::Develop, (*package.value)["spec"], package.name());
    for (const Node::Entry& toolchain : sections["toolchains"].entries) {
      for (const Node* item : toolchain.value->as_list()) {
        add(Role::Toolchain, item->is_string() ? *item : (*item)["spec"], "");
        add(Role::Condition, (*item)["when"], "");
      }
    }
  }
}

const SpecString* Contents::add(Role role, const Node& scalar, std::string_view receiver,
                                std::string_view sigil) {
  if (!scalar.is_string() && !(scalar.is_number() && !sigil.empty())) return nullptr;
  uses_.push_back({role, &strings_.emplace_back(scalar, syntax, sigil), receiver});
  return uses_.back().string;
}

void Contents::add_lists() {
  // Before 0.22, Spack dropped the constraints of a matrix that did not suit the package.
  const bool is_lenient = ((target.releases | target.tolerated) & api::before("0.22")) != 0;
  std::set<std::pair<const SpecString*, std::string_view>> seen;
  std::set<const Node*> used;
  for (const Root& root : lists.roots()) {
    const SpecString* named = root.named();
    const bool is_bound = named != nullptr && !root.is_doubtful && !is_lenient;
    for (const SpecString* piece : root.pieces) {
      const std::string_view receiver = is_bound ? std::string_view(named->spec()->name) : "";
      if (seen.emplace(piece, receiver).second) uses_.push_back({Role::Root, piece, receiver});
      used.insert(piece->node);
    }
  }
  for (const SpecString& string : lists.strings()) {
    if (!used.contains(string.node)) uses_.push_back({Role::Spare, &string, ""});
  }
}

void Contents::add_package(const Node::Entry& package) {
  const std::string_view name = package.name();
  const Node& settings = *package.value;
  for (const auto& [key, role] : {std::pair{"require", Role::Requirement},
                                  {"prefer", Role::Preference},
                                  {"conflict", Role::Conflict}}) {
    for (const Node* item : settings[key].as_list()) add_requirement(*item, role, name);
  }
  for (const Node* item : settings["variants"].as_list()) add(Role::Default, *item, name);
  for (const Node* item : settings["version"].items) add(Role::Default, *item, name, "@");
  // Until Spack 0.16, an external was a key of one of these two maps.
  for (const char* key : {"paths", "modules"}) {
    for (const Node::Entry& entry : settings[key].entries) {
      if (const SpecString* spec = add(Role::External, *entry.key, name))
        externals_.push_back({package.key, entry.value, spec});
    }
  }
  for (const Node* item : settings["externals"].items) {
    if (const SpecString* spec = add(Role::External, (*item)["spec"], name))
      externals_.push_back({package.key, item, spec});
  }
}

void Contents::add_requirement(const Node& item, Role role, std::string_view package) {
  std::vector<const Node*> texts;
  int forms = 0;
  for (const Node* form : {&item, &item["spec"], &item["one_of"], &item["any_of"]}) {
    if (!*form || form->kind == Node::Kind::Map) continue;
    std::ranges::copy(form->as_list(), std::back_inserter(texts));
    ++forms;
  }
  Requirement requirement{.condition = add(Role::Condition, item["when"], package),
                          .is_conflict = role == Role::Conflict,
                          .exactly_one = forms == 1 && !item["any_of"],
                          .message = item["message"].text.value};
  for (const Node* text : texts) requirement.alternatives.push_back(add(role, *text, package));
  const auto is_spec = [](const SpecString* each) {
    return each != nullptr && each->spec() != nullptr;
  };
  if (role != Role::Preference && !texts.empty() &&
      std::ranges::all_of(requirement.alternatives, is_spec) &&
      (!item["when"] || is_spec(requirement.condition)))
    requirements_.try_emplace({&item, requirement.is_conflict}, requirement);
}

std::vector<const Requirement*> Contents::requirements(std::string_view name,
                                                       std::string_view key) const {
  std::vector<const Requirement*> found;
  for (const Value& item : configuration.items({"packages", name, key})) {
    const auto known = requirements_.find({item.node, key == "conflict"});
    if (item.is_certain && known != requirements_.end()) found.push_back(&known->second);
  }
  return found;
}

const External* Contents::external_with_id(std::string_view id) const {
  const auto found = std::ranges::find(
      externals_, id, [](const External& each) { return (*each.entry)["id"].text.value; });
  return !id.empty() && found != externals_.end() ? &*found : nullptr;
}

bool Contents::is_toolchain(std::string_view name) const {
  return !configuration.values({"toolchains", name}).empty();
}

bool Contents::defines_version(const SpecUse& use, const Spec& node) const {
  if (!node.versions.is_constrained()) return false;
  if (node.versions.has_git_ref()) return true;
  const std::string_view written = use.string->part(node.version_span);
  if (contains(written, ":") || contains(written, ",")) return false;
  if (use.role == Role::External || use.role == Role::Develop) return true;
  const api::Releases possible = target.releases | target.tolerated;
  if (use.role == Role::Default) return (possible & api::before("0.21")) != 0;
  return written.starts_with('=') || (possible & api::before("0.20")) != 0;
}

}  // namespace spacklint::config
