#include "lint/methods/symbolic_self.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/api/table.h"
#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/methods/method_world.h"
#include "lint/methods/symbolic_variants.h"
#include "lint/python/typed_members.h"

namespace spacklint {
namespace {

using python::Call;
using python::Interpreter;
using python::Value;

bool names_a_variant(std::string_view method) {
  return is_one_of(method, {"define_from_variant", "define_cmake_cache_from_variant",
                            "enable_or_disable", "with_or_without", "has_variant"});
}

/// Whether a package forwards calls of `method` to its builder, so that the builder's signature
/// applies and not the package's.
bool is_passed_to_builder(std::string_view method) {
  return method == "define" || (names_a_variant(method) && method != "has_variant");
}

/// One of Spack's methods that take the name of a variant.
class VariantHelper final : public python::Object {
 public:
  VariantHelper(std::string_view name, Value listed) : name_(name), listed_(listed) {}

  Value call(Interpreter& in, const Call& call) override {
    const Value outcome = record_variant_helper(in, name_, call);
    const Value result = in.call(listed_, call);
    return name_ == "has_variant" ? outcome : result;
  }

 private:
  std::string_view name_;
  Value listed_;
};

/// Models a package's `variants` attribute, which holds the variants' definitions and not the
/// values of a spec.
class DefinedVariants final : public python::Object {
  Value contains(Interpreter& in, const Value& key, Place) override {
    const Recipe& recipe = MethodWorld::of(in).recipe();
    // Since Spack 0.23, the keys of a package's `variants` are conditions, and no longer the
    // variants' names.
    const bool is_by_name = (recipe.target.releases & api::before("0.23")) != 0;
    const bool is_defined = key.text() != nullptr && recipe.has_variant(key.text()->value);
    return is_by_name && is_defined ? Value::boolean(true) : Value();
  }
};

}  // namespace

bool SymbolicSelf::stands_in_for_builder(Interpreter& in) const {
  const MethodEntry& entry = MethodWorld::of(in).entry();
  return is_package() && !entry.is_of_builder_class && entry.caller != MethodEntry::Caller::Package;
}

api::Releases SymbolicSelf::releases_with(Interpreter& in, std::string_view name) const {
  api::Releases releases = 0;
  for (const std::string_view owner : inherited.owners())
    releases |= api::releases_with_member(owner, name);
  // A package that acts as its own builder gets the members of the builder's class, but not `pkg`,
  // which the builder's constructor sets.
  if (!stands_in_for_builder(in) || name == "pkg") return releases;
  for (const std::string_view owner : inherited.builders())
    releases |= api::releases_with_member(owner, name);
  return releases;
}

std::optional<Value> SymbolicSelf::from_table(Interpreter& in, std::string_view name, Place place) {
  const api::Target target = in.world().target();
  if (target.failing(releases_with(in, name)) != 0) return std::nullopt;
  if (name == "compiler") return make_compiler(in, "CompilerAdaptor", place);
  std::string_view owner = InheritedMembers::owner_of(inherited.owners(), name, target.releases);
  if (owner.empty() || is_passed_to_builder(name)) {
    const std::string_view builder =
        InheritedMembers::owner_of(inherited.builders(), name, target.releases);
    if (!builder.empty()) owner = builder;
  }
  // A phase takes `pkg` as its first argument on a builder, but not on a package that acts as its
  // own builder. The API table's signature does not apply there.
  const auto form = api::find_member(owner, name, target.releases);
  if (is_package() && form && form->parameters.starts_with("pkg")) return Value();
  return python::table_member(in, owner, name, this).value_or(Value());
}

bool SymbolicSelf::may_gain(std::string_view name) const {
  if (of.has_unknown_base || inherited.is_incomplete() || name.starts_with('_')) return true;
  const auto sets_it = [&](const python::Class* above) {
    const python::SyntaxTree& tree = *above->scope.tree;
    return !is_built_in_file(tree.file()) &&
           (tree.attribute_writes().assigns(name) || tree.attribute_writes().bypasses_names());
  };
  return writes_.names_setattr() || std::ranges::any_of(of.order, sets_it);
}

std::optional<Value> SymbolicSelf::attribute(Interpreter& in, std::string_view name, Place place) {
  // In the recipe of a virtual package, `self` is some provider when the tests run, so it may have
  // any member. In a base class it is some subclass.
  const Recipe& recipe = MethodWorld::of(in).recipe();
  const bool may_have_any = recipe.is_virtual || recipe.is_base_class;
  if (name == "spec") return &spec_;
  if (name == "pkg" && !is_package()) return package_;
  if (name == "name" && is_package()) return spec_.attribute(in, name, place);
  // If the file assigns to this attribute anywhere, the value in the class body may no longer hold.
  if (writes_.assigns(name)) return Value();
  if (name == "variants" && is_package()) return in.heap().make<DefinedVariants>();

  const python::Class* definer = of.find(name).definer;
  const SourceFile* file = definer != nullptr ? &definer->scope.tree->file() : nullptr;
  const bool is_spacks = file != nullptr ? is_standard_file(*file) : !of.has_unknown_base;
  const std::optional<Value> listed = is_spacks ? from_table(in, name, place) : std::nullopt;
  const bool is_written = file != nullptr && !is_built_in_file(*file);
  if (is_spacks && names_a_variant(name) && (listed || is_written))
    return in.heap().make<VariantHelper>(name, listed.value_or(Value()));
  if (listed && listed->type() != Value::Type::Unknown) return listed;
  if (!listed && !is_written && !may_have_any &&
      !(is_package() && api::is_set_by_directives(name)) &&
      !(stands_in_for_builder(in) && inherited.sibling_builder_defines(name)) && !may_gain(name)) {
    return std::nullopt;
  }
  // A base class often has only a default for its subclasses to replace.
  if (recipe.is_base_class && !is_spacks) return Value();
  const Value member = Instance::attribute(in, name, place).value_or(Value());
  // A subclass may override a flag or a number, so those count as unknown. Only objects such as
  // lists and dicts, strings and types are kept.
  return member.object() != nullptr || member.outline() != nullptr || member.typed() != nullptr ||
                 !member.alternatives().empty()
             ? member
             : Value();
}

void SymbolicSelf::explain_missing(Interpreter& in, python::Raise& fault) {
  const api::Target target = in.world().target();
  const std::string_view name = fault.name;
  if (const api::Releases working = releases_with(in, name); working != 0)
    fault.releases = target.failing(working);
  const auto has_it = [&](const SymbolicSelf& self, const std::vector<std::string_view>& owners) {
    return self.of.find(name).binding != nullptr ||
           !InheritedMembers::owner_of(owners, name, target.releases).empty();
  };
  if (is_package() && name == "pkg") {
    fault.help = "self is the package here";
  } else if (!is_package() && has_it(*package_, package_->inherited.owners())) {
    fault.help = fmt::format("did you mean 'self.pkg.{}'?", name);
  } else if (is_package() && has_it(*this, inherited.builders())) {
    fault.help = fmt::format("that is the builder's, which is not at hand in {}",
                             MethodWorld::of(in).entry().name);
  } else {
    Suggester suggester(name);
    for (const python::Class* above : of.order) {
      for (const python::Binding& member : above->scope.bindings) suggester.consider(member.name);
    }
    for (const auto* owners : {&inherited.owners(), &inherited.builders()}) {
      for (const std::string_view owner : *owners) {
        for (const api::Entry& entry : api::entries(owner)) {
          if ((entry.releases & target.releases) != 0 && entry.name != name)
            suggester.consider(entry.name);
        }
      }
    }
    fault.meant = suggester.best();
  }
}

Value SymbolicSelf::item(Interpreter& in, const Value& key, Place place) {
  spec_.item(in, key, place);
  return {};
}

}  // namespace spacklint
