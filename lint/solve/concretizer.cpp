#include "lint/solve/concretizer.h"

#include <charconv>

#include "lint/base/limits.h"
#include "lint/base/strings.h"

namespace spacklint::solve {
namespace {

using config::Value;

bool is_settled(const std::vector<Value>& values) {
  return std::ranges::any_of(values, &Value::is_certain);
}

bool surely_is(const std::vector<Value>& values, std::string_view text) {
  return is_settled(values) && std::ranges::all_of(values, [&](const Value& each) {
           return to_lower(each.node->text.value) == text;
         });
}

/// Returns the first key, in the maps among `values`, that is not one of the words in `known`.
/// Returns null if there is none.
const yaml::Node* other_key(const std::vector<Value>& values, std::string_view known) {
  for (const Value& value : values) {
    for (const yaml::Node::Entry& entry : value.node->entries) {
      if (!contains(split_words(known), entry.name())) return entry.key;
    }
  }
  return nullptr;
}

const yaml::Node* first_unknown_key(const config::Configuration& configuration) {
  // These keys cannot invalidate a proof: the formula either models the key, or the key only
  // narrows or orders Spack's choices.
  constexpr std::string_view kHarmless =
      "compiler_mixing concretization_cache duplicates enable_node_namespace error_on_timeout "
      "externals force os_compatible reuse splice static_analysis targets timeout unify";
  for (const yaml::Node* key :
       {other_key(configuration.values({"concretizer"}), kHarmless),
        other_key(configuration.values({"concretizer", "duplicates"}), "strategy max_dupes"),
        other_key(configuration.values({"concretizer", "externals"}), "completion")}) {
    if (key != nullptr) return key;
  }
  // The specs of another environment's lockfile need not obey today's recipes.
  for (const Value& value : configuration.items({"include_concrete"})) return value.key;
  for (const Value& value : configuration.values({"config", "concretizer"})) {
    if (value.node->text.value == "original") return value.key;
  }
  return nullptr;
}

}  // namespace

Concretizer::Concretizer(const Catalog& catalog, const config::Configuration& configuration)
    : catalog_(catalog),
      configuration_(configuration),
      unknown_key_(first_unknown_key(configuration)) {
  const auto stated = configuration.values({"concretizer", "duplicates", "strategy"});
  for (const Value& value : stated) strategies_.push_back(value.node->text.value);
  if (!is_settled(stated)) strategies_.emplace_back("minimal");
}

int Concretizer::max_dupes(std::string_view name) const {
  const auto stated = configuration_.values({"concretizer", "duplicates", "max_dupes", name});
  int most = 1;
  for (const Value& value : stated) {
    const std::string_view text = value.node->text.value;
    int count = 1;
    std::from_chars(text.data(), text.data() + text.size(), count);
    most = std::max(most, count);
  }
  if (is_settled(stated)) return most;
  // If a `::` overrides Spack's default configuration, the fallback in Spack's code applies, which
  // allows two nodes.
  const bool is_sealed = configuration_.is_sealed({"concretizer", "duplicates", "max_dupes"});
  if (name == "default") return std::max(most, is_sealed ? 2 : 1);
  const bool is_listed = catalog_.rules.allows_two_nodes(name);
  return std::max({most, is_listed ? 2 : 1, is_listed && !is_sealed ? 1 : max_dupes("default")});
}

int Concretizer::most_nodes(const Package& package, std::string_view strategy) const {
  if (strategy == "none") return 1;
  if (strategy == "full") return 2;
  if (package.kind == Package::Kind::Virtual && !catalog_.rules.compilers_are_packages) return 1;
  const bool is_counted = package.is_build_tool || package.kind == Package::Kind::Virtual ||
                          package.kind == Package::Kind::Language;
  return is_counted ? max_dupes(package.name) : 1;
}

int Concretizer::most_nodes(const Package& package) const {
  int most = 1;
  for (const std::string_view strategy : strategies_)
    most = std::max(most, most_nodes(package, strategy));
  return most;
}

bool Concretizer::builds_apart(const Package& package) const {
  return package.is_build_tool && most_nodes(package) > 1;
}

bool Concretizer::mixes_compilers() const {
  return !surely_is(configuration_.values({"concretizer", "compiler_mixing"}), "false");
}

bool Concretizer::completes_variants() const {
  return std::ranges::all_of(
      configuration_.values({"concretizer", "externals", "completion"}),
      [](const Value& each) { return each.node->text.value == "default_variants"; });
}

const yaml::Node* Concretizer::key_that_may_undo(const std::vector<Cause>& causes) const {
  if (unknown_key_ != nullptr) return unknown_key_;
  const auto duplicates = configuration_.values({"concretizer", "duplicates"});
  if (duplicates.empty()) return nullptr;
  // The formula has one node of each virtual, and only a few of any package. A proof about a name
  // of which Spack allows more nodes may therefore be wrong.
  const auto has_more_nodes = [&](const Package& package) {
    return most_nodes(package) >
           (package.kind == Package::Kind::Virtual ? 1 : limits::kNodesOfPackage);
  };
  const bool is_affected = std::ranges::any_of(causes, [&](const Cause& cause) {
    return (cause.package != nullptr && has_more_nodes(*cause.package)) ||
           ((cause.kind == Cause::Kind::Dependency || cause.kind == Cause::Kind::RootProvides) &&
            has_more_nodes(catalog_.package(cause.name)));
  });
  return is_affected ? duplicates.front().key : nullptr;
}

}  // namespace spacklint::solve
