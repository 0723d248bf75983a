#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/methods/dispatch.h"
#include "rules/subject.h"

namespace spacklint {

/// The name of the detail by which a finding says that a method never runs.
constexpr std::string_view kIdleMethod = "never runs";

/// The classes of a recipe and their members, and which of these each targeted release of Spack
/// calls or reads. Rules get it through `Subject::shared`.
class Hooks {
 public:
  /// A member of one of the classes at the top level of the recipe's file.
  struct Definition : ClassMember {
    const python::Class* cls = nullptr;
  };

  /// A fault that a member has under one release of Spack.
  struct Fault {
    std::string message;
    std::string help;
  };
  using Judge = std::function<std::optional<Fault>(const Dispatch&)>;

  explicit Hooks(Subject& subject);

  const std::vector<python::Class*>& classes() const { return classes_; }
  const std::vector<Definition>& definitions() const { return definitions_; }

  /// Calls `judge` for each targeted release of Spack, and reports the newest release's fault. If
  /// the user stated the releases, a fault in any of them is reported, and otherwise only a fault
  /// in all. The message names the failing releases if some work. Returns null if nothing is
  /// reported.
  Finding* report(Place place, const Judge& judge);

  /// Whether code of this recipe, of its base classes or of its subclasses may use the member.
  bool is_used(const Definition& member) const;
  /// Whether no code uses the method, and it calls no method that others may reach. If Spack does
  /// not call such a method either, none of the code that it leads to runs.
  bool stands_alone(const Definition& method) const;
  /// Whether a recipe that imports this one has other build systems or phases.
  bool is_built_otherwise_below() const;

 private:
  const Dispatch& dispatch(api::Releases release);
  bool is_used_in(const python::SyntaxTree& tree, const Definition& member) const;

  Subject& subject_;
  std::vector<python::Class*> classes_;
  std::vector<Definition> definitions_;
  /// The releases of Spack that have all the standard base classes of the recipe's classes.
  api::Releases loadable_ = api::kEveryRelease;
  std::map<api::Releases, Dispatch> dispatches_;
};

/// The `@run_before` or `@run_after` of a method; null if it has none.
const python::Node* callback_decorator(const ClassMember& member);

/// The argument of a decorator's call that is at `position` or is named `keyword`. Null if there is
/// none.
const python::Node* decorator_argument(const python::SyntaxTree& tree,
                                       const python::Node& decorator, std::size_t position,
                                       std::string_view keyword);

/// The spec that `node` holds as a plain string literal. Null if `node` is null, is any other
/// expression, or is no valid spec.
const Spec* literal_spec(const Recipe& recipe, const python::Node* node);

}  // namespace spacklint
