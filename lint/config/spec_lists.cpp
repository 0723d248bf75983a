#include "lint/config/spec_lists.h"

#include "lint/base/limits.h"
#include "lint/base/strings.h"

namespace spacklint::config {
namespace {

using yaml::Node;

template <typename List>
void extend(List& all, const List& more) {
  for (const auto& item : more) all.push_back(item);
}

void constrain(Spec& spec, const Spec& more) {
  if (spec.name.empty()) spec.name = more.name;
  if (more.versions.is_constrained()) {
    spec.versions =
        spec.versions.is_constrained() ? spec.versions.intersection(more.versions) : more.versions;
  }
  extend(spec.variants, more.variants);
  extend(spec.settings, more.settings);
  extend(spec.dependencies, more.dependencies);
}

}  // namespace

const SpecString* Root::named() const {
  const auto found = std::ranges::find_if(pieces, [](const SpecString* piece) {
    return piece->spec() != nullptr && !piece->spec()->name.empty();
  });
  return found != pieces.end() ? *found : nullptr;
}

Spec Root::merged() const {
  Spec whole;
  for (const SpecString* piece : pieces) {
    if (piece->spec() != nullptr) constrain(whole, *piece->spec());
  }
  return whole;
}

std::string Root::to_string() const {
  std::string text;
  for (const SpecString* piece : pieces) (text += text.empty() ? "" : " ") += trim(piece->text);
  return text;
}

SpecLists::SpecLists(const Configuration& configuration, SpecSyntax syntax) : syntax_(syntax) {
  for (const Value& item : configuration.items({"definitions"})) add_definition(item);
  if (configuration.is_environment())
    roots_ = expand(configuration.first_file().sections()["specs"], "");
  // Spack expands each definition, whether or not anything uses it.
  for (auto& [name, definition] : definitions_) expand_definition(definition, "");
}

void SpecLists::add_definition(const Value& item) {
  const Node& when = (*item.node)["when"];
  const std::optional<bool> applies = truth_of(when);
  for (const Node::Entry& entry : item.node->entries) {
    if (entry.name() == "when") continue;
    Definition& definition = definitions_[entry.name()];
    if (definition.first == nullptr) definition.first = entry.key;
    if (definition.first->place.file != entry.key->place.file) definition.is_in_one_file = false;
    if (applies == false) continue;
    const std::string_view file = entry.key->place.file->path();
    definition.parts.push_back({entry.value, !applies          ? when.text.value
                                             : item.is_certain ? ""
                                                               : file});
  }
}

std::vector<std::string_view> SpecLists::defined_names() const {
  std::vector<std::string_view> names;
  names.reserve(definitions_.size());
  for (const auto& [name, definition] : definitions_) names.push_back(name);
  return names;
}

bool SpecLists::spend(std::size_t specs) {
  spent_ += specs;
  has_run_out_ = has_run_out_ || spent_ > limits::kListedSpecs || open_.size() > limits::kNesting;
  return !has_run_out_;
}

const SpecString& SpecLists::string_for(const Node& item, std::string_view sigil) {
  const SpecString*& known = known_strings_[{&item, sigil}];
  if (known == nullptr) known = &strings_.emplace_back(item, syntax_, sigil);
  return *known;
}

SpecLists::Roots SpecLists::expand(const Node& list, std::string_view sigil) {
  Roots all;
  for (const Node* item : list.items) {
    if (!spend(1)) break;
    if ((*item)["group"]) {
      extend(all, expand_group(*item));
    } else if (item->kind == Node::Kind::Map) {
      extend(all, expand_matrix(*item, sigil));
    } else if (item->text.value.starts_with('$')) {
      extend(all, expand_reference(*item, sigil));
    } else if (item->is_string()) {
      all.push_back({{&string_for(*item, sigil)}});
    }
  }
  return all;
}

SpecLists::Roots SpecLists::expand_reference(const Node& item, std::string_view sigil) {
  std::string_view name = item.text.value.substr(1);
  if (name.starts_with('^') || name.starts_with('%')) {
    sigil = name.substr(0, 1);
    name.remove_prefix(1);
  }
  const auto found = definitions_.find(name);
  const auto comes_later = [&](const Definition& used, const Definition& user) {
    const Place& at = used.first->place;
    return used.is_in_one_file && user.is_in_one_file && at.file == user.first->place.file &&
           at.span.begin >= user.first->place.span.begin;
  };
  const bool is_defined = found != definitions_.end();
  if (!is_defined || (!open_.empty() && comes_later(found->second, *open_.back()))) {
    if (std::ranges::count(bad_references_, &item, &BadReference::node) == 0)
      bad_references_.push_back({&item, name, is_defined});
    return {};
  }
  return expand_definition(found->second, sigil);
}

SpecLists::Roots SpecLists::expand_definition(Definition& definition, std::string_view sigil) {
  if (contains(open_, &definition)) return {};
  open_.push_back(&definition);
  Roots all;
  for (const auto& [list, condition] : definition.parts) {
    for (Root& root : expand(*list, sigil)) {
      if (!condition.empty()) root.conditions.push_back(condition);
      all.push_back(std::move(root));
    }
  }
  open_.pop_back();
  return all;
}

SpecLists::Roots SpecLists::expand_group(const Node& item) {
  Roots all = expand(item["specs"], "");
  extend(all, expand_matrix(item, ""));
  for (Root& root : all) {
    root.group = item["group"].text.value;
    // A group with an `override` has a configuration of its own, which is not modelled.
    root.is_doubtful = root.is_doubtful || item["override"];
  }
  return all;
}

SpecLists::Roots SpecLists::expand_matrix(const Node& item, std::string_view sigil) {
  const std::vector<const Node*>& rows = item["matrix"].items;
  Roots product(rows.empty() ? 0 : 1, Root{.is_doubtful = !sigil.empty() && rows.size() > 1});
  for (const Node* row : rows) {
    const Roots choices = expand(*row, row == rows.front() ? sigil : "");
    if (!spend(product.size() * choices.size())) return {};
    Roots longer;
    for (const Root& start : product) {
      for (const Root& choice : choices) {
        Root& root = longer.emplace_back(start);
        extend(root.pieces, choice.pieces);
        extend(root.conditions, choice.conditions);
        sort_unique(root.conditions);
        // A root with two conditions is doubtful, because the conditions may exclude each other.
        root.is_doubtful = root.is_doubtful || choice.is_doubtful || root.conditions.size() > 1;
      }
    }
    product = std::move(longer);
  }
  exclude(item["exclude"], product);
  return product;
}

void SpecLists::exclude(const Node& list, Roots& product) {
  if (list.items.empty()) return;
  std::vector<Spec> specs(product.size());
  std::ranges::transform(product, specs.begin(), &Root::merged);
  std::vector<bool> is_excluded(specs.size());
  for (const Node* item : list.items) {
    const auto matches = [&](std::string_view sigil, bool excludes) {
      const auto wanted = parse_spec(std::string(sigil).append(item->text.value), syntax_).spec;
      bool has_matched = false;
      for (std::size_t i = 0; wanted && i < specs.size(); ++i) {
        if (excludes && specs[i].intersects(*wanted)) product[i].overlaps_an_exclusion = true;
        if (!specs[i].satisfies(*wanted)) continue;
        has_matched = true;
        is_excluded[i] = is_excluded[i] || excludes;
      }
      return has_matched;
    };
    if (matches("", true)) {
      exclusions_[item] = 0;
    } else if (matches("^", false)) {
      exclusions_.try_emplace(item, matches("%", false) ? '%' : '^');
    }
  }
  std::erase_if(product, [&](const Root& root) { return is_excluded[&root - product.data()]; });
}

std::vector<SpecLists::IdleExclusion> SpecLists::idle_exclusions() const {
  std::vector<IdleExclusion> idle;
  for (const auto& [node, sigil] : exclusions_) {
    if (sigil != 0) idle.push_back({node, sigil});
  }
  return idle;
}

}  // namespace spacklint::config
