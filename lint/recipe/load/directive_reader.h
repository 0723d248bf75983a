#pragma once

#include "lint/recipe/load/bound_call.h"
#include "lint/recipe/load/declarer.h"

namespace spacklint {

/// Turns one call of a directive into the records that the Declarer keeps.
class DirectiveReader {
 public:
  DirectiveReader(Declarer& declarer, python::Interpreter& interpreter, const Signature& signature,
                  const python::Call& call);

  /// Records the directive, and returns the value that the call has in Python.
  python::Value read();

 private:
  using ConditionParts = SmallVector<SpecText, 4>;

  /// The argument for `parameter`, or null if the call does not give it or gives `None`.
  const python::CallArgument* argument(std::string_view parameter) const {
    return bound_.argument(parameter);
  }
  const Text* text_of(const python::Value& value) const;
  const Text* text(std::string_view parameter) const;
  SpecText as_spec(const Text& text) const;
  /// Returns the spec that `value` stands for, or nothing if the value is unknown. If the spec is
  /// unknown or invalid, the directive's facts are marked as incomplete.
  std::optional<SpecText> required_spec(const python::Value& value);
  void give_up();

  static BoundCall bind(const Declarer& declarer, python::Interpreter& interpreter,
                        const Signature& signature, const python::Call& call);
  void check_in_block() const;
  void add_condition(const python::Value& condition, ConditionParts& parts, When& when) const;
  /// Sets `when_` from the call and the blocks around it. Returns false if `when=False` switches
  /// the directive off.
  bool read_condition();
  std::span<const Argument> source_arguments() const;

  /// Creates a directive with its common fields set, and queues it for the next package class.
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
  /// Whether the call may have more arguments, from a `*` or `**` whose value is unknown.
  bool incomplete_;
  When when_;
};

}  // namespace spacklint
