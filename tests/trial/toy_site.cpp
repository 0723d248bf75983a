#include "tests/trial/toy_site.h"

#include <fstream>
#include <thread>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "trial/spack/sandbox.h"

namespace spacklint::test {

const std::vector<ExpectedFailure>& expected_failures() {
  static const std::vector<ExpectedFailure> failures = {
      {"greet+loud+quiet", "trial-unsatisfiable", kGreet, R"(conflicts("+loud")", "conflicts with"},
      {"wave+future", "trial-unsatisfiable", kWave, R"(depends_on("greet@3:")", "greet@3:"},
      {"wave+both", "trial-unsatisfiable", kWave, R"(depends_on("greet+loud+quiet")", "conflicts"},
      {"greet@1.9", "trial-fetch-failed", kGreet, R"(version("1.9")", "404"},
      {"greet+data", "trial-fetch-failed", kGreet, "resource(", "data.tar.gz"},
      {"greet@1.8", "trial-checksum-failed", kGreet, R"("0123456789abcdef)", "expected 0123"},
      {"greet+stale", "trial-patch-failed", kGreet, R"(patch("stale.patch")", "hunk FAILED"},
      {"greet+typo", "trial-build-failed", kGreet, "Greet(MakefilePackage)", "undeclared"},
      {"greet+raises", "trial-build-failed", kGreet, R"(copy("no-such-file")", "no-such-file"},
      {"wave+old", "trial-dependency-failed", kWave, R"(depends_on("greet@1.9")", "404"}};
  return failures;
}

void RealSpack::SetUp() {
  try {
    spack = trial::find_spack("");
  } catch (const Error&) {
    GTEST_SKIP() << "needs a real Spack: set SPACK_ROOT";
  }
  const Outcome version =
      site.run({"env", "HOME=" + site.path("../home"), "PYTHONDONTWRITEBYTECODE=1", spack, "-V"});
  ASSERT_EQ(version.status, 0) << version.err;
  classic = version.out.starts_with("0.");
  Invocation serve{{"python3", SPACKLINT_SOURCE_DIR "/tests/trial/serve_site.py", site.path()}};
  if (classic) serve.arguments.emplace_back("--classic");
  server_.emplace(serve).read_line();
}

std::vector<std::string> RealSpack::trial_command(const std::vector<std::string>& arguments) {
  std::vector<std::string> words = {SPACKLINT_BINARY, "trial"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), {"--repo=spack_repo/builtin", "--spack-config=config",
                             "--log-dir=../the logs", "--output-format=json"});
  return words;
}

RealSpack::Report RealSpack::report_of(const Outcome& outcome) {
  Report report{outcome};
  if (outcome.out.empty()) return report;
  for (const nlohmann::json& finding : nlohmann::json::parse(outcome.out)) {
    report.findings[finding["details"]["spec"]] = finding;
  }
  return report;
}

RealSpack::Report RealSpack::trial(const std::vector<std::string>& arguments) const {
  return report_of(site.run(trial_command(arguments)));
}

void RealSpack::edit(const std::string& path, std::string_view from, std::string_view to) const {
  const std::string text = site.read(path);
  ASSERT_TRUE(contains(text, from)) << from;
  site.write(path, replace_all(text, from, to));
}

std::string RealSpack::pointed_at(const nlohmann::json& finding) const {
  const std::string text = site.read(finding.at("path").get<std::string>());
  const std::string_view line = split(text, '\n').at(finding.at("line").get<std::size_t>() - 1);
  return std::string(line.substr(finding.at("column").get<std::size_t>() - 1));
}

bool eventually(const std::function<bool()>& holds, int seconds) {
  for (int waits = 0; waits < seconds * 20; ++waits) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

bool has_ended(const std::string& process_id) {
  std::string status;
  std::getline(std::ifstream("/proc/" + process_id + "/stat"), status);
  return status.empty() || contains(status, ") Z ");
}

}  // namespace spacklint::test
