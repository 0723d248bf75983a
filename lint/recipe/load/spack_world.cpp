#include "lint/recipe/load/spack_world.h"

#include <fmt/format.h>

#include <deque>

#include "lint/api/table.h"
#include "lint/base/string_map.h"
#include "lint/base/strings.h"
#include "lint/python/builtins.h"
#include "lint/python/containers.h"
#include "lint/recipe/load/bound_call.h"
#include "lint/recipe/load/spack_objects.h"
#include "lint/spec/url_version.h"

namespace spacklint {
namespace {

using python::Call;
using python::Interpreter;
using python::Value;

/// The Python function for a directive, such as `version` or `depends_on`.
class DirectiveFunction final : public python::Object {
 public:
  explicit DirectiveFunction(const Signature& signature) : signature_(signature) {}

  std::string noun() const override { return fmt::format("the directive {}()", signature_.name); }
  bool is_function() const override { return true; }
  Value call(Interpreter& in, const Call& call) override {
    return SpackWorld::of(in).declare(in, signature_, call);
  }
  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    // One object stands for all of Spack, so a module such as `spack.variant` resolves to the
    // directive of that name. The module's members are therefore looked up here.
    if (api::releases_with(fmt::format("spack.{}", signature_.name), name) != 0)
      return spack_api()->attribute(in, name, place);
    return name.starts_with("__") ? std::optional(Value()) : std::nullopt;
  }
  Value str(Interpreter& in) override {
    if (!SpackWorld::of(in).is_loading()) return {};
    return in.heap().text(fmt::format("<function {}>", signature_.name), in.current_place());
  }

 private:
  const Signature& signature_;
};

/// A function for class bodies that is not a directive, such as `when`. Its arguments are checked
/// while a file loads.
class CheckedFunction final : public python::Object {
 public:
  CheckedFunction(std::string_view name, python::Native::Body body)
      : signature_(Signature::of(name)), body_(body) {}

  Value call(Interpreter& in, const Call& call) override {
    if (SpackWorld::of(in).is_loading()) check_arguments(BoundCall(in, signature_, call));
    return body_(in, call);
  }
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }

 private:
  Signature signature_;
  python::Native::Body body_;
};

void add_checked_functions(NameTable<python::Object*>& table) {
  const std::pair<std::string_view, python::Native::Body> bodies[] = {
      {"when", make_when},
      {"default_args", make_default_args},
      {"conditional", make_conditional},
      {"any_combination_of",
       [](Interpreter& in, const Call& call) { return make_combinations(in, call, "none"); }},
      {"auto_or_any_combination_of",
       [](Interpreter& in, const Call& call) { return make_combinations(in, call, "auto"); }},
      {"disjoint_sets", make_disjoint_sets},
      {"Version", make_version},
      {"Spec", make_spec},
      {"run_after", make_plain_decorator},
      {"run_before", make_plain_decorator},
      {"on_package_attributes", make_plain_decorator},
  };
  static std::deque<CheckedFunction> functions;
  for (const auto& [name, body] : bodies) table[name] = &functions.emplace_back(name, body);
}

class HostPlatform final : public python::Object {
  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    if (name == "name") return in.ask_host("platform", place);
    return name == "default_os" ? in.ask_host("os", place) : Value();
  }
  Value str(Interpreter& in) override { return in.ask_host("platform", in.current_place()); }
};

/// Resolves a relative link, as `join_url(base, link, resolve_href=True)` does.
Value join_url(Interpreter& in, const Call& call) {
  const Text* base = call.get(0).text();
  const Text* link = call.get(1).text();
  if (base == nullptr || link == nullptr || call.positional_count() != 2 ||
      !base->value.ends_with('/') || contains(link->value, "../")) {
    return {};
  }
  if (contains(link->value, "://")) return link;
  const std::size_t path = base->value.find('/', base->value.find("://") + 3);
  python::TextBuilder builder;
  builder.append(*base, link->value.starts_with('/') ? base->value.substr(0, path) : base->value);
  builder.append(*link, link->value.substr(link->value.starts_with("./") ? 2 : 0));
  return builder.build(in.heap(), link->origin);
}

Value substitute_version_in_url(Interpreter& in, const Call& call) {
  const Text* url = call.get(0).text();
  const Text* version = in.to_str(call.get(1), call.place).text();
  if (url == nullptr || version == nullptr) return {};
  return in.heap().text(substitute_version(url->value, version->value), url->origin);
}

/// Models `which` and `Executable`. The output of such a program is unknown, but running it
/// declares nothing.
Value find_program(Interpreter& in, std::string_view function, const Call& call) {
  if (SpackWorld::of(in).is_loading()) return python::external_object();
  const auto listed = in.world().global(in, function, call.place);
  return listed ? in.call(*listed, call) : python::external_object();
}

/// Implements `members(...)` in the built-in table of base classes. It binds names whose values do
/// not matter.
Value declare_members(Interpreter& in, const Call& call) {
  const Text* names = call.get(0).text();
  if (names == nullptr || !is_built_in_file(*call.place.file)) return {};
  for (const std::string_view name : split_words(names->value)) in.assign(name, {});
  return {};
}

/// Builds the table of Spack's functions that the evaluator models. It must be called only once.
NameTable<python::Object*> make_modelled_functions() {
  static HostPlatform host_platform;
  static python::NativeTable functions = {
      {"ver", make_version_range},
      {"join_path", python::join_paths},
      {"join_url", join_url},
      {"substitute_version_in_url", substitute_version_in_url},
      {"substitute_version", substitute_version_in_url},
      {"classproperty", python::make_descriptor<python::Descriptor::Flavour::ClassProperty>},
      {"host_platform", [](Interpreter&, const Call&) { return Value(&host_platform); }},
      {"which", [](Interpreter& in, const Call& call) { return find_program(in, "which", call); }},
      {"Executable",
       [](Interpreter& in, const Call& call) { return find_program(in, "Executable", call); }},
      {"members", declare_members},
  };
  NameTable<python::Object*> table;
  functions.add_to(table);
  add_checked_functions(table);
  static std::deque<DirectiveFunction> directives;
  for (const Signature& signature : directive_signatures())
    table[signature.name] = &directives.emplace_back(signature);
  return table;
}

class SpackApi final : public python::Object {
  bool is_vague() const override { return true; }

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    static const auto modelled = make_modelled_functions();
    if (python::Object* const* function = modelled.find(name)) return *function;
    const python::Binding* cls = SpackWorld::of(in).find_base_class(name);
    return cls != nullptr ? cls->value : this;
  }
};

bool is_library(std::string_view top) {
  return api::releases_with(api::kStandardModules, top) != 0 ||
         is_one_of(top, {"archspec", "_vendoring", "six", "yaml"});
}

/// What `Class.versions` holds: for each version, its keyword arguments.
Value versions_table(Interpreter& in, const EvaluatedClass& cls, HostSet host) {
  auto* table = in.heap().make<python::Dict>(in);
  std::vector<VersionKey> listed;
  for (const EvaluatedClass* part : cls.lineage()) {
    table->open = table->open || (part->unknown & kVersions) != 0;
    for (const AnyDirective& any : part->directives) {
      const auto* const* directive = std::get_if<VersionDirective*>(&any);
      if (directive == nullptr) continue;
      if ((*directive)->hosts != kEveryHost) in.depend_on_host();
      if (((*directive)->hosts & host) == 0) continue;
      auto* keywords = in.heap().make<python::Dict>(in);
      for (const Argument& argument : (*directive)->arguments) {
        keywords->entries.emplace_back(
            in.keyword_text(
                {.name = argument.name, .keyword = argument.keyword, .place = argument.value}),
            argument.text != nullptr ? Value(argument.text)
            : argument.truth         ? Value::boolean(*argument.truth)
                                     : Value());
      }
      table->open = table->open || !(*directive)->certain;
      const Value key = in.heap().make<VersionObject>(*(*directive)->name, (*directive)->version);
      // A new version is appended directly, because Dict::set slowly compares the key with every
      // earlier one.
      if (contains(listed, (*directive)->version.key())) {
        table->set(in, key, keywords);
      } else {
        listed.push_back((*directive)->version.key());
        table->entries.emplace_back(key, keywords);
      }
    }
  }
  return table;
}

}  // namespace

python::Object* spack_api() {
  static SpackApi api;
  return &api;
}

Value SpackWorld::import(Interpreter& interpreter, std::string_view name,
                         const SourceFile& importer) {
  if (is_repository_module(name)) return import_from_repository(interpreter, name, importer);
  const std::string_view top = name.substr(0, name.find('.'));
  if (top == "spack" || top == "llnl") return spack_api();
  if (is_library(top)) return python::find_standard_module(name);
  // Look for any other module in the recipe's own folder, which a recipe puts on `sys.path` to
  // import a file beside it.
  return import_from_repository(interpreter, std::string(".").append(name), importer);
}

std::optional<std::string_view> SpackWorld::host_fact(const python::HostQuestion& question) {
  return host_ ? std::optional(kHosts[*host_].fact(question.fact)) : std::nullopt;
}

std::optional<Value> SpackWorld::class_attribute(Interpreter& interpreter, python::Class& cls,
                                                 std::string_view name) {
  const EvaluatedClass* package = EvaluatedClass::of(cls);
  if (package != nullptr && name == "versions" && !cls.has_unknown_base) {
    return versions_table(interpreter, *package, 1U << host());
  }
  if (package != nullptr && name == "name" && !package->module->package().empty()) {
    return interpreter.heap().text(package->module->package(), cls.scope.tree->place(cls.node[0]));
  }
  // The stand-ins for Spack's own builders lack most members of the real ones.
  const auto has_it = [&](const python::Class* above) {
    return is_built_in_file(above->scope.tree->file()) && above->name().ends_with("Builder") &&
           api::releases_with_member(above->name(), name) != 0;
  };
  const bool is_given = name.starts_with("__") || api::package_members().contains(name) ||
                        std::ranges::any_of(cls.order, has_it);
  return is_given ? std::optional(Value()) : std::nullopt;
}

}  // namespace spacklint
