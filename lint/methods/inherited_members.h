#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lint/api/table.h"
#include "lint/python/objects.h"

namespace spacklint {

/// The members that a package or builder class inherits from Spack's classes, according to the API
/// table.
class InheritedMembers {
 public:
  explicit InheritedMembers(const python::Class& cls);

  /// The names of the class's ancestors that are in the API table, nearest first.
  const std::vector<std::string_view>& owners() const { return owners_; }
  /// For a package class, the names of the builders of its build systems.
  const std::vector<std::string_view>& builders() const { return builders_; }
  /// Whether the class inherits from some class of Spack's that the API table lacks.
  bool is_incomplete() const { return is_incomplete_; }

  /// The first class of `owners` that has the member `name` in one of the releases `among`, or ""
  /// if none has.
  static std::string_view owner_of(const std::vector<std::string_view>& owners,
                                   std::string_view name, api::Releases among);
  /// Whether `name` is defined by a builder in the file of one of the class's base classes.
  bool sibling_builder_defines(std::string_view name) const;

 private:
  const python::Class& cls_;
  std::vector<std::string_view> owners_;
  std::vector<std::string_view> builders_;
  bool is_incomplete_ = false;
};

}  // namespace spacklint
