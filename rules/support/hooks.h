#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/methods/dispatch.h"
#include "rules/subject.h"

namespace spacklint {

/// The recipe's classes, and what the target's releases do with them. For `Subject::shared`.
class Hooks {
 public:
  /// A member of one of the classes at the top level of the recipe's file.
  struct Definition : ClassMember {
    const python::Class* cls = nullptr;
  };

  /// What is wrong in one release.
  struct Fault {
    std::string message;
    std::string help;
  };
  using Judge = std::function<std::optional<Fault>(const Dispatch&)>;

  explicit Hooks(Subject& subject);

  const std::vector<python::Class*>& classes() const { return classes_; }
  const std::vector<Definition>& definitions() const { return definitions_; }

  /// Reports the fault that `judge` finds, if the target makes it one, and names the releases if
  /// it is not so in all. Null if there is nothing to report.
  Finding* report(Place place, const Judge& judge);

  /// Whether code of this recipe, of its base classes or of its subclasses may use the member.
  bool is_used(const Definition& member) const;
  /// Whether a recipe that imports this one has other build systems or phases.
  bool is_built_otherwise_below() const;

 private:
  const Dispatch& dispatch(api::Releases release);
  bool is_used_in(const python::SyntaxTree& tree, const Definition& member) const;

  Subject& subject_;
  std::vector<python::Class*> classes_;
  std::vector<Definition> definitions_;
  /// The releases that have all the standard classes from which the recipe's derive.
  api::Releases loadable_ = api::kEveryRelease;
  std::map<api::Releases, Dispatch> dispatches_;
};

/// The `@run_before` or `@run_after` of a method; null if it has none.
const python::Node* callback_decorator(const ClassMember& member);

/// The argument of a Decorator's call at `position` or called `keyword`; null if there is none.
const python::Node* decorator_argument(const python::SyntaxTree& tree,
                                       const python::Node& decorator, std::size_t position,
                                       std::string_view keyword);

/// The spec that a node spells out as a plain string; null for anything else.
const Spec* literal_spec(const Recipe& recipe, const python::Node* node);

}  // namespace spacklint
