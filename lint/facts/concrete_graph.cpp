#include "lint/facts/concrete_graph.h"

#include <fmt/format.h>

#include <unordered_map>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/facts/spack_json.h"
#include "lint/spec/compilers.h"
#include "lint/spec/variant_text.h"

namespace spacklint {
namespace {

using Json = SpackJson;

/// The value under `key`. Throws Error if it is there and fails `has_its_form`, since Spack cannot
/// load such a file.
Json field(const Json& owner, std::string_view key, bool (Json::*has_its_form)() const) {
  const Json value = owner[key];
  if (value && !(value.*has_its_form)())
    throw Error(fmt::format("a field '{}' in it has the wrong form", key));
  return value;
}

std::uint8_t types_named(const Json& names) {
  constexpr std::array kNames = {"build", "link", "run", "test"};
  std::uint8_t types = 0;
  for (const std::string& name : names.texts())
    types |= 1U << static_cast<unsigned>(std::ranges::find(kNames, name) - kNames.begin());
  return types & kAnyType;
}

/// Builds a graph from JSON records. It collects all nodes first, and then resolves each edge's
/// hash to a node.
class GraphReader {
 public:
  /// Adds the node that a JSON record describes. In a lockfile, `key` is the hash that the record
  /// is stored under.
  void add(const Json& record, const std::string& key = "") {
    // Until Spack 0.17, a record was a map from the package's name to the rest.
    const bool is_old = !record["name"].is_string();
    const auto named = (is_old ? record : Json()).members();
    if (is_old && (named.size() != 1 || !named.front().second.is_map()))
      throw Error("one of its specs has no name");
    const Json& fields = is_old ? named.front().second : record;
    ConcreteNode& node = graph_.nodes.emplace_back();
    node.name = is_old ? std::string(named.front().first) : record["name"].text();
    node.name_space = fields["namespace"].text();
    node.version = fields["version"].text();
    if (node.version.empty()) throw Error(fmt::format("its spec of {} has no version", node.name));
    node.hash = fields["hash"].text();
    node.platform = field(fields, "arch", &Json::is_map)["platform"].text();
    node.compiler = package_of_compiler(fields["compiler"]["name"].text());
    node.compiler_version = fields["compiler"]["version"].text();
    const Json external = fields["external"];
    node.external_prefix = external["path"].text();
    node.is_external = !node.external_prefix.empty() || !external["module"].texts().empty();
    for (const auto& [name, value] : field(fields, "parameters", &Json::is_map).members()) {
      node.is_developed = node.is_developed || name == "dev_path";
      if (!is_reserved_variant_name(name) && !name.ends_with("flags") && name != "ldlibs")
        node.variants[std::string(name)] = value.texts();
    }
    fields_.push_back(fields);
    numbers_[key] = fields_.size() - 1;
    for (const char* kind : kHashes) numbers_.try_emplace(fields[kind].text(), fields_.size() - 1);
    numbers_.erase("");
  }

  void add_root(const std::string& hash, std::string request) {
    const auto found = numbers_.find(hash);
    if (found == numbers_.end())
      throw Error(fmt::format("it has no spec for its root {}", request));
    graph_.roots.push_back({found->second, std::move(request)});
  }

  ConcreteGraph finish() && {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      // Until Spack 0.17, the dependencies were a map from their names.
      const bool is_old = !fields_[i]["name"];
      for (const Json& edge :
           field(fields_[i], "dependencies", is_old ? &Json::is_map : &Json::is_list).items())
        add_edge(graph_.nodes[i], edge);
    }
    return std::move(graph_);
  }

 private:
  static constexpr std::array kHashes = {"build_hash", "full_hash", "hash"};

  /// Adds an edge to the node that has the edge's hash. An old file, whose edges have no
  /// `parameters`, may name a build dependency that it does not contain. Such an edge is left out.
  void add_edge(ConcreteNode& from, const Json& edge) const {
    if (!edge.is_map())
      throw Error(fmt::format("a dependency of {} has the wrong form", from.name));
    const Json parameters = field(edge, "parameters", &Json::is_map);
    for (const char* kind : kHashes) {
      const auto found = numbers_.find(edge[kind].text());
      if (found == numbers_.end()) continue;
      const Json types = parameters ? field(parameters, "deptypes", &Json::is_list) : edge["type"];
      from.edges.push_back({found->second, types_named(types),
                            field(parameters, "virtuals", &Json::is_list).texts()});
      return;
    }
    if (parameters) throw Error(fmt::format("it has no spec for a dependency of {}", from.name));
  }

  ConcreteGraph graph_;
  std::vector<Json> fields_;
  std::unordered_map<std::string, std::size_t> numbers_;
};

Truth is_version_in(std::string_view text, const VersionList& versions) {
  const std::optional<Version> version = Version::parse(text);
  if (!versions.is_constrained()) return Truth::Yes;
  if (!version || version->is_git() || versions.has_git_ref()) return Truth::Maybe;
  return truth_of(versions.contains(*version));
}

/// Whether the graph has a cycle, which means that the file is damaged. Spack cannot write one,
/// because a spec's hash is made from those of its dependencies.
bool has_cycle(const ConcreteGraph& graph) {
  std::vector<std::size_t> dependents(graph.nodes.size());
  for (const ConcreteNode& node : graph.nodes) {
    for (const ConcreteNode::Edge& edge : node.edges) ++dependents[edge.to];
  }
  std::vector<std::size_t> freed;
  for (std::size_t i = 0; i < dependents.size(); ++i) {
    if (dependents[i] == 0) freed.push_back(i);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): `freed` grows in the loop.
  for (std::size_t i = 0; i < freed.size(); ++i) {
    for (const ConcreteNode::Edge& edge : graph.nodes[freed[i]].edges) {
      if (--dependents[edge.to] == 0) freed.push_back(edge.to);
    }
  }
  return freed.size() < graph.nodes.size();
}

}  // namespace

bool ConcreteNode::has_build_system(std::string_view system) const {
  const auto values = variants.find("build_system");
  return values != variants.end() && contains(values->second, system);
}

Truth ConcreteNode::has_version_in(const VersionList& versions) const {
  return is_version_in(version, versions);
}

Truth ConcreteNode::has_variant(const VariantConstraint& variant) const {
  const auto own = variants.find(variant.name);
  if (own == variants.end()) return variant.propagates ? Truth::Maybe : Truth::No;
  if (variant.form == VariantConstraint::Form::Present) return Truth::Yes;
  const std::vector<std::string_view> wanted = values_of(variant);
  const bool has_all = std::ranges::all_of(wanted, [&](std::string_view value) {
    return std::ranges::count(own->second, canonical_value(value), canonical_value) > 0;
  });
  return truth_of(has_all && (variant.form != VariantConstraint::Form::Exactly ||
                              own->second.size() <= wanted.size()));
}

ConcreteGraph ConcreteGraph::of_lockfile(std::string_view text) {
  simdjson::dom::parser parser;
  const Json file(parser, text);
  const std::optional<std::uint64_t> format = file["_meta"]["lockfile-version"].count();
  if (!format) throw Error("it has no `_meta` with a `lockfile-version`");
  if (*format > kNewestLockfile) {
    ConcreteGraph unread;
    unread.format = kNewestLockfile + 1;
    return unread;
  }
  GraphReader reader;
  for (const auto& [key, record] : file["concrete_specs"].members())
    reader.add(record, std::string(key));
  if (!file["roots"].is_list()) throw Error("it has no list of `roots`");
  for (const Json& root : file["roots"].items())
    reader.add_root(root["hash"].text(), root["spec"].text());
  ConcreteGraph graph = std::move(reader).finish();
  if (has_cycle(graph)) throw Error("some of its specs depend on each other in a cycle");
  graph.format = static_cast<int>(*format);
  graph.writer = file["spack"]["version"].text();
  return graph;
}

ConcreteGraph ConcreteGraph::of_spec_file(std::string_view text) {
  simdjson::dom::parser parser;
  const Json file(parser, text);
  const Json spec = file["spec"];
  GraphReader reader;
  for (const Json& record : (spec.is_list() ? spec : spec["nodes"]).items()) reader.add(record);
  ConcreteGraph graph = std::move(reader).finish();
  if (graph.nodes.empty()) throw Error("it has no spec");
  graph.roots = {{}};
  return graph;
}

std::vector<std::size_t> ConcreteGraph::below(std::size_t start, std::uint8_t types) const {
  std::vector<std::size_t> found = {start};
  std::vector<bool> is_found(nodes.size());
  is_found[start] = true;
  // NOLINTNEXTLINE(modernize-loop-convert): `found` grows in the loop.
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const ConcreteNode::Edge& edge : nodes[found[i]].edges) {
      if ((edge.types & types) == 0 || is_found[edge.to]) continue;
      is_found[edge.to] = true;
      found.push_back(edge.to);
    }
  }
  return found;
}

Truth ConcreteGraph::meets(std::size_t node, const Spec& spec) const {
  const ConcreteNode& own = nodes[node];
  Truth all = own.has_version_in(spec.versions);
  for (const VariantConstraint& variant : spec.variants) all = both(all, own.has_variant(variant));
  for (const Setting& setting : spec.settings) {
    const bool is_known = setting.kind == Setting::Kind::Platform && !own.platform.empty();
    all = both(all,
               is_known ? truth_of(is_one_of(setting.value, {own.platform, "*"})) : Truth::Maybe);
  }
  for (const Spec& wanted : spec.dependencies) all = both(all, has_dependency(node, wanted));
  return all;
}

Truth ConcreteGraph::has_dependency(std::size_t node, const Spec& wanted) const {
  const ConcreteNode& own = nodes[node];
  if (wanted.conditional_edge || wanted.name.empty()) return Truth::Maybe;
  if (wanted.direct && !own.compiler.empty()) {
    return both(truth_of(own.compiler == wanted.name),
                is_version_in(own.compiler_version, wanted.versions));
  }
  Truth any = Truth::No;
  for (const std::size_t above : wanted.direct ? std::vector{node} : below(node)) {
    for (const ConcreteNode::Edge& edge : nodes[above].edges) {
      if (nodes[edge.to].name == wanted.name) {
        any = either(any, meets(edge.to, wanted));
      } else if (contains(edge.virtuals, wanted.name)) {
        // The file does not record which versions of a virtual are provided, so a version
        // constraint gives `Maybe`.
        any = either(any, wanted.versions.is_constrained() ? Truth::Maybe : meets(edge.to, wanted));
      }
    }
  }
  // Files from before Spack 1.0 may not say which virtual an edge stands for, so a name that no
  // node has may still be a provided virtual.
  const bool is_unknown = std::ranges::count(nodes, wanted.name, &ConcreteNode::name) == 0;
  return any == Truth::No && is_unknown && !own.compiler.empty() ? Truth::Maybe : any;
}

}  // namespace spacklint
