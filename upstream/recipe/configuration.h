#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lint/facts/condition.h"
#include "lint/methods/method_uses.h"

namespace spacklint::upstream {

/// One version of a package on Linux, with each variant at its default unless it is set. A
/// condition that depends on dependencies, the compiler or the processor is `Maybe`.
class Configuration final : public Circumstances {
 public:
  /// The most configurations that are tried for one version. Each takes time in proportion to the
  /// recipe's size.
  static constexpr std::size_t kMostTried = 400;

  Configuration(const Recipe& recipe, const Version& version);

  /// The default configuration, and one for each other value of each variant, except those that the
  /// recipe rules out. Sets `*is_cut_short`, if given, when there are more than `kMostTried`.
  static std::vector<Configuration> all_of(const Recipe& recipe, const Version& version,
                                           bool* is_cut_short = nullptr);

  /// The version of Python that the package is built with, or null to leave it unknown.
  const Version* python = nullptr;
  /// The name and version of one more dependency whose version is taken as known.
  std::pair<std::string_view, const Version*> dependency{};
  /// The index in `kHosts` of the Linux host to assume, or nothing to leave the processor unknown.
  std::optional<std::size_t> host{};

  /// Changes this configuration so that `when` holds, except for any constraint on the package's
  /// version.
  void assume(const When& when);
  /// False if the recipe's conflicts or requirements rule this configuration out, or if a variant
  /// cannot have the value that was set.
  bool is_valid() const;
  /// How this configuration differs from the default one, such as `+gui`.
  const std::string& label() const { return label_; }

  /// The variant's values in this configuration. The list is empty if the variant is absent, and
  /// there is no list if the values are unknown.
  std::optional<std::vector<std::string_view>> values_of(std::string_view variant) const;
  std::string_view build_system() const;
  HostSet hosts() const override { return 1U << host.value_or(0); }
  using Circumstances::meets;
  Truth meets(const Spec& spec) const override;
  Truth reaches(const Reach& reach, const MethodUses& methods) const;

 private:
  using Definitions = std::map<std::string_view, std::vector<const VariantDirective*>, std::less<>>;

  std::span<const VariantDirective* const> definitions_of(std::string_view variant) const;
  void assume(const Spec& spec);
  void follow_requirements();
  /// If a conflict holds and involves exactly one variant that was not set, flips that boolean
  /// variant, as Spack would. Returns whether it flipped one.
  bool avoid_a_conflict();

  Truth has_version_in(const VersionList& versions) const override {
    return truth_of(versions.contains(*version_));
  }
  Truth has_variant(const VariantConstraint& variant) const override;
  Truth has_setting(const Setting& setting) const override;
  Truth has_dependency(const Spec& below) const override;
  const Version* version_;
  /// The `variant` directives for each name. Copies of this configuration share the map.
  std::shared_ptr<Definitions> definitions_ = std::make_shared<Definitions>();
  std::map<std::string_view, std::vector<std::string_view>> settings_;
  std::vector<const Spec*> assumed_;
  std::string label_;
  /// The variants whose `when=` conditions are being evaluated. This stops the recursion if a
  /// condition leads back to its own variant.
  mutable std::vector<std::string_view> under_way_;
  /// Whether the `when=` conditions of some dependency are being evaluated. This stops
  /// `has_dependency` from recursing.
  mutable bool reads_a_dependency_ = false;
};

}  // namespace spacklint::upstream
