#pragma once

#include <vector>

#include "lint/methods/method_uses.h"
#include "lint/recipe/load/spack_world.h"

namespace spacklint {

/// The evaluator's World for a recipe's methods. Specs are unknown there, and each query of one is
/// recorded.
class MethodWorld final : public SpackWorld {
 public:
  MethodWorld(const Recipe& recipe, MethodUses& result)
      : SpackWorld(std::nullopt), recipe_(recipe), result_(result) {}

  static MethodWorld& of(python::Interpreter& interpreter) {
    return static_cast<MethodWorld&>(interpreter.world());
  }
  const Recipe& recipe() const { return recipe_; }

  /// Attributes all that is recorded from now on to the method `entry`, which must outlive the
  /// results.
  void begin(const MethodEntry& entry);
  const MethodEntry& entry() const { return *entry_; }

  /// Records a query of a spec, and returns a Guard that stands for its unknown outcome.
  python::Value record(python::Interpreter& interpreter, SpecUse use);
  /// Records a test of a spec against the string `text`, and returns a Guard for its outcome.
  /// `kind` is `Contains`, `Satisfies` or `Decorator`.
  python::Value test_spec(python::Interpreter& interpreter, SpecUse::Kind kind, Receiver receiver,
                          const python::Value& text, Place site);
  void need(python::Interpreter& interpreter, BuildNeed::Kind kind, std::string_view name,
            Place place);
  /// Where `item`, which is not a string, was last put in a list. The Place is empty if that was
  /// not seen.
  Place where_listed(const python::Value& item) const;

  bool explores() const override { return true; }
  api::Target target() const override { return recipe_.target; }
  bool follows(python::Interpreter& interpreter, const python::Function& function) override;
  python::Value declare(python::Interpreter& interpreter, const Signature& directive,
                        const python::Call& call) override;
  void raised(python::Interpreter& interpreter, const python::Raise& fault) override;
  void noticed(python::Interpreter& interpreter, const python::Mistake& mistake) override;
  std::optional<python::Value> called(python::Interpreter& interpreter, const api::Entry& function,
                                      const python::Value& self, const python::Call& call) override;
  std::optional<python::Value> global(python::Interpreter& interpreter, std::string_view name,
                                      Place place) override;
  void returned(python::Interpreter& interpreter, const python::Value& result,
                Place place) override;
  void listed(python::Interpreter& interpreter, const python::Value& item, Place place) override;
  void joined(python::Interpreter& interpreter, const python::Value& left,
              const python::Value& right, Place place) override;
  std::optional<python::Value> class_attribute(python::Interpreter& interpreter, python::Class& cls,
                                               std::string_view name) override;
  void enter_context(const python::Call& arguments, bool is_when) override;

 private:
  Reach reach(python::Interpreter& interpreter) const;

  const Recipe& recipe_;
  MethodUses& result_;
  const MethodEntry* entry_ = nullptr;
  std::vector<std::pair<python::Value, Place>> listed_;
};

}  // namespace spacklint
