#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lint/api/table.h"
#include "lint/python/objects.h"

namespace spacklint {

/// What a package or a builder class gets from Spack's classes, by the API table.
class InheritedMembers {
 public:
  explicit InheritedMembers(const python::Class& cls);

  /// The classes of the table above it, nearest first.
  const std::vector<std::string_view>& owners() const { return owners_; }
  /// For a package, the builders of its build systems.
  const std::vector<std::string_view>& builders() const { return builders_; }
  /// Whether the table lacks some class of Spack's above it.
  bool is_incomplete() const { return is_incomplete_; }

  /// The first of `owners` that has `name` in one of `among`; empty if none has.
  static std::string_view owner_of(const std::vector<std::string_view>& owners,
                                   std::string_view name, api::Releases among);
  /// Whether a builder that is written beside one of its base classes defines `name`.
  bool sibling_builder_defines(std::string_view name) const;

 private:
  const python::Class& cls_;
  std::vector<std::string_view> owners_;
  std::vector<std::string_view> builders_;
  bool is_incomplete_ = false;
};

}  // namespace spacklint
