#pragma once

#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "lint/base/process.h"
#include "tests/support/git_scratch.h"

namespace spacklint::test {

constexpr const char* kGreet = "spack_repo/toys/packages/greet/package.py";
constexpr const char* kWave = "spack_repo/toys/packages/wave/package.py";

/// Where a trial of the toy site must fail, and how.
struct ExpectedFailure {
  std::string spec;
  std::string rule;
  std::string path;
  /// The start of the text that the finding points at.
  std::string points_at;
  /// A part of the finding's message.
  std::string says;
};

/// One expected failure for each way in which a trial can fail, apart from time-outs and failed
/// tests.
const std::vector<ExpectedFailure>& expected_failures();

/// A fixture with a copy of site/, served on loopback, and the Spack from `SPACK_ROOT` or `PATH`.
/// Its tests are skipped if there is no Spack.
class RealSpack : public testing::Test {
 protected:
  struct Report : Outcome {
    /// The findings, keyed by the spec that was tried.
    std::map<std::string, nlohmann::json> findings;
  };

  void SetUp() override;

  /// The words of `spacklint trial <arguments>` for the site, with JSON output.
  static std::vector<std::string> trial_command(const std::vector<std::string>& arguments);
  static Report report_of(const Outcome& outcome);
  Report trial(const std::vector<std::string>& arguments) const;

  void edit(const std::string& path, std::string_view from, std::string_view to) const;
  /// The rest of the line from where `finding` points.
  std::string pointed_at(const nlohmann::json& finding) const;

  GitScratch site;
  std::string spack;
  /// Whether that Spack is older than 1.0.
  bool classic = false;

 private:
  std::optional<Coprocess> server_;
};

/// Whether `holds` comes true within `seconds`.
bool eventually(const std::function<bool()>& holds, int seconds = 60);
/// Whether a process has ended, reaped or not.
bool has_ended(const std::string& process_id);

}  // namespace spacklint::test
