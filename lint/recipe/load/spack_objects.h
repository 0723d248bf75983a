#pragma once

#include <vector>

#include "lint/python/interpreter.h"
#include "lint/spec/version.h"

/// The Python objects of Spack's that recipes compute with.
namespace spacklint {

class VersionObject final : public python::Object {
 public:
  VersionObject(const Text& written, Version parsed) : text(written), version(std::move(parsed)) {}

  const Text& text;
  Version version;

  std::string_view type_name() const override { return "StandardVersion"; }
  std::optional<python::Value> attribute(python::Interpreter& in, std::string_view name,
                                         Place) override;
  python::Value item(python::Interpreter& in, const python::Value& key, Place) override;
  python::Value slice(python::Interpreter& in, std::optional<std::int64_t> from,
                      std::optional<std::int64_t> to, Place) override;
  python::Value contains(python::Interpreter& in, const python::Value& element,
                         Place place) override;
  python::Items items(python::Interpreter& in) override;
  python::Value str(python::Interpreter&) override { return &text; }
  python::Value truth(python::Interpreter&, Place) override { return python::Value::boolean(true); }
  python::Value compare(python::Interpreter&, python::Comparison comparison,
                        const python::Value& other, Place) override;
};

/// A `Spec` object in a recipe. Only its name and its text are modelled.
class SpecObject final : public python::Object {
 public:
  explicit SpecObject(const Text& text) : text_(text) {}

  std::string noun() const override { return "a Spec"; }
  std::optional<python::Value> attribute(python::Interpreter& in, std::string_view name,
                                         Place) override;
  python::Value str(python::Interpreter&) override { return &text_; }
  python::Value truth(python::Interpreter&, Place) override { return python::Value::boolean(true); }

 private:
  const Text& text_;
};

/// The result of `conditional(...)`, or one value of it.
class ConditionalValues final : public python::Object {
 public:
  ConditionalValues(python::Items given, python::Value condition)
      : values(std::move(given)), when(condition) {}

  python::Items values;
  python::Value when;

  std::string_view type_name() const override { return "conditional"; }
  std::string noun() const override { return "a conditional value"; }
  std::optional<python::Value> attribute(python::Interpreter& in, std::string_view name,
                                         Place place) override;
  python::Items items(python::Interpreter& in) override;
  python::Value str(python::Interpreter& in) override;
};

/// The result of `disjoint_sets(...)` or `any_combination_of(...)`.
class DisjointSets final : public python::Object {
 public:
  std::vector<python::Items> sets;
  python::Value default_value;

  std::string noun() const override { return "sets of values"; }
  std::optional<python::Value> attribute(python::Interpreter& in, std::string_view name,
                                         Place) override;
  python::Items items(python::Interpreter&) override;
};

/// A method under `@when(...)`, with the definitions of the same name before it.
class ConditionalMethod final : public python::Object {
 public:
  ConditionalMethod(python::Value condition, python::Value method, python::Value earlier)
      : when_(condition), method_(method), earlier_(earlier) {}

  bool binds() const override { return true; }
  python::Value call(python::Interpreter& in, const python::Call& call) override;

 private:
  python::Value when_;
  python::Value method_;
  python::Value earlier_;
};

python::Value make_version(python::Interpreter& in, const python::Call& call);
python::Value make_version_range(python::Interpreter& in, const python::Call& call);
python::Value make_spec(python::Interpreter& in, const python::Call& call);
python::Value make_when(python::Interpreter& in, const python::Call& call);
python::Value make_plain_decorator(python::Interpreter& in, const python::Call& call);
python::Value make_default_args(python::Interpreter& in, const python::Call& call);
python::Value make_conditional(python::Interpreter& in, const python::Call& call);
python::Value make_disjoint_sets(python::Interpreter& in, const python::Call& call);
/// Models `any_combination_of(...)`, which allows any combination of the call's values, or else the
/// single value `alone`.
python::Value make_combinations(python::Interpreter& in, const python::Call& call,
                                std::string_view alone);

}  // namespace spacklint
