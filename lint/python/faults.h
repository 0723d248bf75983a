#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lint/api/releases.h"
#include "lint/base/suggest.h"
#include "lint/python/value.h"

/// What the evaluator finds wrong with the code that it follows.
namespace spacklint::python {

/// An exception that Python would raise.
struct Raise {
  enum class Cause : std::uint8_t {
    Name,       ///< No scope has the name.
    Unbound,    ///< A local is read before it is set.
    Member,     ///< `subject` has no attribute `name`.
    Arguments,  ///< A call does not fit its function's parameters.
    Type,       ///< An operand or an argument is of the wrong type.
    Format,     ///< A format string does not fit its values.
    Pattern,    ///< A regular expression is malformed.
    Data,       ///< A key, an index or a number is not what the code needs.
    Statement,  ///< `raise`, or a false `assert`.
    Recursion,
    Bases,  ///< The class `subject` cannot be made from its bases.
  };

  Cause cause = Cause::Data;
  /// The exception's class, such as "KeyError". Empty for a bare `raise`.
  std::string_view type;
  Place place;
  std::string message;
  std::string help{};
  /// If only some releases of Spack would raise this, the targeted releases that would. Otherwise
  /// 0.
  api::Releases releases = 0;
  Value subject{};
  std::string_view name{};
  /// For a missing attribute, the similar name that may have been meant.
  std::optional<Suggestion> meant{};
};

/// Code that runs, but cannot do what its author meant.
struct Mistake {
  enum class Cause : std::uint8_t {
    Discarded,       ///< The only effect of a call is a result that nothing takes.
    NeverEqual,      ///< Values of unrelated types are compared.
    SplitString,     ///< A list is extended with the characters of a string.
    UnusedArgument,  ///< A format string has no field for a value.
    Argument,        ///< A function of Spack's accepts an argument that is of no use to it.
    Result,          ///< A hook returns what Spack cannot use.
    NoResult,        ///< A hook that must return something reaches its end.
    Option,          ///< A build tool would not read an argument as it is meant.
    SpecChanged,
    IdleCondition,  ///< `with when(...)` stands in a method.
    CompilerName,   ///< A compiler's name is compared with one that no compiler has.
  };

  Cause cause = Cause::Discarded;
  Place place;
  std::string message;
  std::string help{};
  /// Another place that explains the mistake.
  Place related{};
  /// The note to show at the place `related`.
  std::string relation{};
  /// The place that the suggested fix rewrites.
  Place mended{};
  /// The text that the suggested fix writes at the place `mended`.
  std::string replacement{};
};

}  // namespace spacklint::python
