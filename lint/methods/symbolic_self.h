#pragma once

#include "lint/methods/inherited_members.h"
#include "lint/methods/symbolic_spec.h"
#include "lint/python/attribute_writes.h"

namespace spacklint {

/// The `self` of a package's or a builder's method.
class SymbolicSelf final : public python::Instance {
 public:
  /// `package` is null for the package itself.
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
  /// The releases in which Spack's classes give it `name`.
  api::Releases releases_with(python::Interpreter& in, std::string_view name) const;
  std::optional<python::Value> from_table(python::Interpreter& in, std::string_view name,
                                          Place place);
  /// Whether code that is not followed may give it `name`.
  bool may_gain(std::string_view name) const;

  SymbolicSpec& spec_;
  SymbolicSelf* package_;
  const python::AttributeWrites& writes_;
};

}  // namespace spacklint
