#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lint/facts/condition.h"
#include "lint/methods/method_uses.h"

namespace spacklint::upstream {

/// One version of a package on Linux, with each variant at its default unless it is set. What
/// hangs on dependencies, the compiler or the processor is `Maybe`.
class Configuration final : public Circumstances {
 public:
  /// Trying a configuration takes as long as the recipe is, so only this many are tried.
  static constexpr std::size_t kMostTried = 400;

  Configuration(const Recipe& recipe, const Version& version);

  /// The default, and then one for each other value of each variant, if the recipe allows those.
  /// Sets `is_cut_short`, unless that is null, if there are more than `kMostTried`.
  static std::vector<Configuration> all_of(const Recipe& recipe, const Version& version,
                                           bool* is_cut_short = nullptr);

  /// The version of Python that it is built with, if that is to be known.
  const Version* python = nullptr;
  /// Another dependency whose version is to be known, and that version.
  std::pair<std::string_view, const Version*> dependency{};
  /// The Linux host among `kHosts`, if the processor is to be known.
  std::optional<std::size_t> host{};

  /// Makes the condition hold, but for what it says of the version.
  void assume(const When& when);
  /// False if the recipe rules it out, or it lacks a variant that was set.
  bool is_valid() const;
  /// What tells it from the default, such as `+gui`.
  const std::string& label() const { return label_; }

  /// Empty if the variant is absent; nothing if that is not known.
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
  /// Flips the one variant that can lift a conflict, as Spack would. Returns whether it did.
  bool avoid_a_conflict();

  Truth has_version_in(const VersionList& versions) const override {
    return truth_of(versions.contains(*version_));
  }
  Truth has_variant(const VariantConstraint& variant) const override;
  Truth has_setting(const Setting& setting) const override;
  Truth has_dependency(const Spec& below) const override;
  const Version* version_;
  /// The definitions of each variant, which all copies share.
  std::shared_ptr<Definitions> definitions_ = std::make_shared<Definitions>();
  std::map<std::string_view, std::vector<std::string_view>> settings_;
  std::vector<const Spec*> assumed_;
  std::string label_;
  /// The variants whose conditions are being read, which may lead back to them.
  mutable std::vector<std::string_view> under_way_;
  /// The conditions of the lines on some dependency are being read.
  mutable bool reads_a_dependency_ = false;
};

}  // namespace spacklint::upstream
