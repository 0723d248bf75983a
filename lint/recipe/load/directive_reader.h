#pragma once

#include "lint/recipe/load/bound_call.h"
#include "lint/recipe/load/declarer.h"

namespace spacklint {

/// Turns one call of a directive into the records that the Declarer keeps.
class DirectiveReader {
 public:
  DirectiveReader(Declarer& declarer, python::Interpreter& interpreter, const Signature& signature,
                  const python::Call& call);

  /// Returns what the call gives to Python.
  python::Value read();

 private:
  using ConditionParts = SmallVector<SpecText, 4>;

  /// Null if it is absent or None.
  const python::CallArgument* argument(std::string_view parameter) const {
    return bound_.argument(parameter);
  }
  const Text* text_of(const python::Value& value) const;
  const Text* text(std::string_view parameter) const;
  SpecText as_spec(const Text& text) const;
  /// The spec that a value stands for; if it is unknown, nothing, and the facts are incomplete.
  std::optional<SpecText> required_spec(const python::Value& value);
  void give_up();

  static BoundCall bind(const Declarer& declarer, python::Interpreter& interpreter,
                        const Signature& signature, const python::Call& call);
  void check_in_block() const;
  void add_condition(const python::Value& condition, ConditionParts& parts, When& when) const;
  /// False if the directive is switched off.
  bool read_condition();
  std::span<const Argument> source_arguments() const;

  /// A new record with the common fields set, which the next package class will get.
  template <typename T>
  T& add(std::string_view detail = {});
  std::string identity(std::string_view detail) const;

  void check_source_condition() const;
  void read_version();
  void read_dependency();
  std::uint8_t read_types();
  void attach_patches(DependencyDirective& dependency);
  python::Value read_patch();
  void read_requirement();
  void read_provides();
  void read_variant();
  void read_build_system();
  void add_values(VariantDirective& variant, const python::Items& items, int group,
                  const When& when);

  Declarer& declarer_;
  python::Interpreter& interpreter_;
  const Signature& signature_;
  const python::Call& call_;
  BoundCall bound_;
  /// An unknown `*` or `**` may add arguments.
  bool incomplete_;
  When when_;
};

}  // namespace spacklint
