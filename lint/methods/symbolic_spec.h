#pragma once

#include "lint/methods/method_uses.h"
#include "lint/recipe/load/spack_world.h"

namespace spacklint {

/// The world of a recipe's methods, where specs are unknown and what is asked of them is recorded.
class MethodWorld final : public SpackWorld {
 public:
  MethodWorld(const Recipe& recipe, MethodUses& result)
      : SpackWorld(std::nullopt), recipe_(recipe), result_(result) {}

  static MethodWorld& of(python::Interpreter& interpreter) {
    return static_cast<MethodWorld&>(interpreter.world());
  }
  const Recipe& recipe() const { return recipe_; }

  /// Records a use, and returns the unknown outcome of its test.
  python::Value record(python::Interpreter& interpreter, SpecUse use);
  /// The same for one of the three kinds that test a spec string.
  python::Value test_spec(python::Interpreter& interpreter, SpecUse::Kind kind, Receiver receiver,
                          const python::Value& text, Place site);

  bool explores() const override { return true; }
  bool follows(python::Interpreter& interpreter, const python::Function& function) override;
  python::Value declare(python::Interpreter& interpreter, std::string_view directive,
                        const python::Call& call) override;

 private:
  const Recipe& recipe_;
  MethodUses& result_;
};

/// A spec of which only its owner is known.
class SymbolicSpec final : public python::Object {
 public:
  explicit SymbolicSpec(Receiver whose) : receiver(whose) {}

  Receiver receiver;

  std::optional<python::Value> attribute(python::Interpreter& in, std::string_view name,
                                         Place place) override;
  python::Value item(python::Interpreter& in, const python::Value& key, Place place) override;
  python::Value contains(python::Interpreter& in, const python::Value& element,
                         Place place) override;
};

}  // namespace spacklint
