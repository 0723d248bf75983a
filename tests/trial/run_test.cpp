#include <arpa/inet.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "lint/base/descriptor.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "tests/trial/toy_site.h"
#include "trial/run/interrupt.h"
#include "trial/run/local.h"
#include "trial/run/process_group.h"
#include "trial/run/slurm.h"

namespace spacklint::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using trial::Ending;
using trial::shell_line;

/// Shell scripts to run as tasks, and how they ended.
class Scripts {
 public:
  explicit Scripts(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const std::string name = "task " + std::to_string(tasks.size());
      folder.write(name + "/run.sh", "cd " + shell_line({folder.path()}) + "\n" + text);
      tasks.push_back({folder.path(name), ""});
    }
  }

  Progress silent;

  trial::OnEnding recorder() {
    return [this](std::size_t i, const Ending& ending) { endings[i] = ending; };
  }
  void run_on_slurm(const trial::SlurmOptions& options, std::chrono::seconds limit) {
    trial::run_on_slurm(tasks, options, limit, folder.path(), silent, recorder());
  }
  bool child_ends() const {
    const std::string child(trim(folder.read("child")));
    return !child.empty() && eventually([&] { return has_ended(child); });
  }

  Scratch folder;
  std::vector<trial::Task> tasks;
  std::map<std::size_t, Ending> endings;
};

constexpr const char* kStubborn = "trap '' TERM; sleep 600 & echo $! >child; wait";

TEST(ShellLine, GivesTheShellTheSameWords) {
  const std::vector<std::string> words = {"a b", "", "it's", "$(x) `y` \\", "~a", "k=v", "*", "\n"};
  std::string expected;
  for (const std::string& word : words) expected += "[" + word + "]";
  EXPECT_EQ(Scratch().run({"sh", "-c", "printf '[%s]' " + shell_line(words)}).out, expected);
}

TEST(LocalRun, RunsSeveralAtOnce) {
  Scripts scripts({"touch a; until [ -e b ]; do sleep 0.05; done",
                   "touch b; until [ -e a ]; do sleep 0.05; done; exit 3", "kill -KILL $$"});
  trial::run_locally(scripts.tasks, 2, 60s, scripts.silent, scripts.recorder());
  EXPECT_EQ(scripts.endings[0].how, "exit status 0");
  EXPECT_EQ(scripts.endings[1].how, "exit status 3");
  EXPECT_EQ(scripts.endings[2].how, "killed by signal 9");
}

TEST(LocalRun, KillsAGroupThatIgnoresTheLimit) {
  Scripts scripts({kStubborn});
  trial::run_locally(scripts.tasks, 1, 1s, scripts.silent, scripts.recorder());
  EXPECT_TRUE(scripts.endings[0].timed_out);
  EXPECT_TRUE(scripts.child_ends());
}

TEST(LocalRun, ReportsOnlyWhatFinishedBeforeAnInterrupt) {
  Scripts scripts({"true", "sleep 600 & echo $! >child; kill -INT $PPID; wait", "touch late"});
  const trial::InterruptGuard guard;
  trial::run_locally(scripts.tasks, 1, 60s, scripts.silent, scripts.recorder());
  EXPECT_TRUE(trial::interrupted());
  EXPECT_THAT(scripts.endings, testing::ElementsAre(testing::Key(0)));
  EXPECT_TRUE(scripts.child_ends());
}

/// A real Slurm of one node on loopback, which `sbatch` finds while this exists.
class OneNodeSlurm {
 public:
  OneNodeSlurm() {
    const std::string start = shell_line({SPACKLINT_SOURCE_DIR "/tests/trial/one_node_slurm.sh",
                                          folder_.path(), free_port(), free_port()});
    folder_.write("start.sh", start + " >" + shell_line({folder_.path("state.txt")}) + " 2>&1");
    daemons_.emplace(folder_.path("start.sh"));
    eventually([&] { return folder_.read("state.txt").ends_with('\n'); });
    ::setenv("SLURM_CONF", folder_.path("slurm.conf").c_str(), 1);
  }
  ~OneNodeSlurm() { ::unsetenv("SLURM_CONF"); }

  /// The state of the cluster: "ready", "unavailable: " and a reason, or else the daemons' logs.
  std::string state() const {
    const std::string said(trim(folder_.read("state.txt")));
    return said.empty() ? folder_.read("slurmctld.log") + folder_.read("slurmd.log") : said;
  }

 private:
  std::string free_port() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const Descriptor probe(::socket(AF_INET, SOCK_STREAM, 0));
    EXPECT_EQ(::bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ::getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size);
    return std::to_string(ntohs(address.sin_port));
  }

  Scratch folder_;
  std::optional<trial::ProcessGroup> daemons_;
};

#define REQUIRE_SLURM(slurm)                                                       \
  if ((slurm).state().starts_with("unavailable")) GTEST_SKIP() << (slurm).state(); \
  ASSERT_EQ((slurm).state(), "ready")

TEST(RealSlurm, CollectsEndingsAndNoticesALostTask) {
  const OneNodeSlurm slurm;
  REQUIRE_SLURM(slurm);
  Scripts scripts({kStubborn, "echo $SLURM_JOB_NAME >name; exit 3",
                   "scancel ${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID; sleep 600"});
  scripts.run_on_slurm({.sbatch = {"--job-name=passed on"}}, 4s);
  EXPECT_TRUE(scripts.endings[0].timed_out);
  EXPECT_TRUE(scripts.child_ends());
  EXPECT_EQ(scripts.endings[1].how, "exit status 3");
  EXPECT_EQ(scripts.folder.read("name"), "passed on\n");
  EXPECT_FALSE(scripts.endings[2].timed_out);
  EXPECT_THAT(scripts.endings[2].how, HasSubstr("_2: CANCELLED"));
}

TEST(RealSlurm, CancelsTheJobWhenInterrupted) {
  const OneNodeSlurm slurm;
  REQUIRE_SLURM(slurm);
  Scripts scripts(
      {"sleep 600 & echo $! >child; kill -INT " + std::to_string(::getpid()) + "; wait"});
  const trial::InterruptGuard guard;
  scripts.run_on_slurm({}, 600s);
  EXPECT_TRUE(scripts.endings.empty());
  EXPECT_TRUE(scripts.child_ends());
}

TEST(RealSlurm, PassesOnARefusal) {
  const OneNodeSlurm slurm;
  REQUIRE_SLURM(slurm);
  Scripts scripts({"true"});
  EXPECT_THAT([&] { scripts.run_on_slurm({.sbatch = {"--partition=absent"}}, 60s); },
              testing::ThrowsMessage<Error>(HasSubstr("invalid partition")));
}

TEST_F(RealSpack, GivesTheSameVerdictsOnSlurm) {
  const OneNodeSlurm slurm;
  REQUIRE_SLURM(slurm);
  std::vector<std::string> arguments = {"build", "greet", "wave"};
  for (const ExpectedFailure& expected : expected_failures()) arguments.push_back(expected.spec);
  const auto verdicts = [&] {
    Report report = trial(arguments);
    EXPECT_THAT(report.err, HasSubstr("of which 2 passed"));
    // Spack's output is left out of the comparison, because it has the names of temporary folders.
    for (auto& [spec, finding] : report.findings) finding["details"].erase("output");
    return report.findings;
  };
  const auto local = verdicts();
  arguments.insert(arguments.end(), {"--slurm", "--sbatch=--partition=trials", "--no-cache"});
  EXPECT_EQ(verdicts(), local);
  EXPECT_EQ(site.run({"squeue", "-h", "--array", "--states=all", "--format=x"}).out.size(),
            2 * (expected_failures().size() + 2));
}

TEST_F(RealSpack, ReportsATaskThatSlurmLoses) {
  const OneNodeSlurm slurm;
  REQUIRE_SLURM(slurm);
  const std::string command =
      shell_line(trial_command({"build", "greet+slow", "greet", "--slurm"}));
  Report report = report_of(site.run({"sh", "-c", command + R"( &
      until grep -qs 'sleeping as' '../the logs/1-greet.log' || ! kill -0 $!; do sleep 0.1; done
      scancel 1_0; wait $!)"}));
  ASSERT_EQ(report.findings.size(), 1U) << report.err;
  EXPECT_EQ(report.findings["greet+slow"]["rule"], "trial-lost");
  EXPECT_THAT(report.findings["greet+slow"]["message"], HasSubstr("CANCELLED"));
}

}  // namespace
}  // namespace spacklint::test
