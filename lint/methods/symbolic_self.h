#pragma once

#include "lint/methods/inherited_members.h"
#include "lint/methods/symbolic_spec.h"
#include "lint/python/attribute_writes.h"

namespace spacklint {

/// The `self` of a package's or a builder's method.
class SymbolicSelf final : public python::Instance {
 public:
  /// For a builder's `self`, `package` is the `self` of its package. It is null for the package
  /// itself.
  SymbolicSelf(python::Class& cls, SymbolicSpec& spec, SymbolicSelf* package,
               const python::AttributeWrites& writes)
      : Instance(cls), inherited(cls), spec_(spec), package_(package), writes_(writes) {}

  const InheritedMembers inherited;

  bool is_package() const { return package_ == nullptr; }

  std::string noun() const override { return is_package() ? "the package" : "the builder"; }
  std::optional<python::Value> attribute(python::Interpreter& in, std::string_view name,
                                         Place place) override;
  void explain_missing(python::Interpreter& in, python::Raise& fault) override;
  python::Value item(python::Interpreter& in, const python::Value& key, Place place) override;

 private:
  /// Whether Spack has wrapped the package, so that it also has its builder's members.
  bool stands_in_for_builder(python::Interpreter& in) const;
  /// The releases of Spack in which this object inherits the member `name` from Spack's classes.
  api::Releases releases_with(python::Interpreter& in, std::string_view name) const;
  std::optional<python::Value> from_table(python::Interpreter& in, std::string_view name,
                                          Place place);
  /// Whether code that the evaluator does not follow may give this object the attribute `name`.
  bool may_gain(std::string_view name) const;

  SymbolicSpec& spec_;
  SymbolicSelf* package_;
  const python::AttributeWrites& writes_;
};

}  // namespace spacklint
