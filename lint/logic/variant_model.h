#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "lint/logic/cnf.h"

namespace spacklint::logic {

/// One variant of one package: whether it exists, and which values it has.
class VariantModel {
 public:
  /// `recipe` is null if it is not known.
  VariantModel(const PackageFacts* recipe, std::string_view name);

  /// A value that no definition allows is left free: other rules report it.
  Literal has_value(Cnf& cnf, std::string_view value);
  Literal exists(Cnf& cnf);

  /// Gives the literal for when a definition holds, or with `value` for when that is allowed.
  using ConditionOf = std::function<Literal(const VariantDirective&, const VariantValue* value)>;
  /// Encodes the conditions of the definitions, once.
  void open(Cnf& cnf, const ConditionOf& condition_of);
  bool is_open() const { return opened_; }
  /// Adds the clauses, when no more values will be asked about. They hold if `present` does.
  void finish(Cnf& cnf, Literal present, Layer layer);

 private:
  struct Definition {
    const VariantDirective* directive;
    Literal applies = kTrue;
    /// For each of its values.
    Conjunction allowed;
  };

  struct Value {
    std::string_view name;
    std::uint32_t hash;
    Literal literal;
  };
  using Values = SmallVector<Value, 2>;

  /// 0 if there is none.
  static Literal literal_in(const Values& values, std::string_view name, std::uint32_t hash);

  void add_definition(Cnf& cnf, const Definition& definition, Literal in_force, int cause) const;

  const PackageFacts* recipe_;
  std::string_view name_;
  /// Empty unless all are fully known.
  std::vector<Definition> definitions_;
  /// `finish` sorts them by name.
  Values values_;
  Values free_values_;
  Literal exists_ = 0;
  bool opened_ = false;
};

}  // namespace spacklint::logic
