#include "trial/run/slurm.h"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <set>
#include <thread>

#include "lint/base/error.h"
#include "lint/base/process.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "lint/source/atomic_write.h"
#include "trial/run/interrupt.h"

namespace spacklint::trial {
namespace {

using namespace std::chrono_literals;

/// How often the tasks' status files are polled.
constexpr auto kFilePeriod = 250ms;
/// The first interval between queries to Slurm's controller. A whole site shares the controller, so
/// it is asked much less often than the status files are polled.
constexpr auto kFirstQueuePeriod = 2s;
/// The interval between queries to Slurm's controller grows up to this limit.
constexpr auto kLongestQueuePeriod = 30s;
/// How many queries in a row may fail before the tasks count as lost. They take about a quarter of
/// an hour, which outlasts a restart of Slurm's controller.
constexpr int kMostFailedQueries = 30;
constexpr auto kCommandLimit = 120s;

std::string status_file(const Task& task) { return task.folder + "/status"; }

/// The batch script of the job array. It runs each task under `timeout`, which gives the task a
/// process group, and ends the whole group at the limit.
std::string array_script(std::span<const Task> tasks, std::chrono::seconds limit) {
  std::string script = "#!/bin/sh\ncase $SLURM_ARRAY_TASK_ID in\n";
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    script += fmt::format("  {}) script={} status={} ;;\n", i, shell_line({tasks[i].script()}),
                          shell_line({status_file(tasks[i])}));
  }
  return script + fmt::format(R"(esac
start=$(date +%s)
timeout -k 3 {0} /bin/sh "$script"
code=$?
case $code in
  124 | 137) [ $(($(date +%s) - start)) -lt {0} ] || code=timeout ;;
esac
# Slurm says why it sent a signal; the exit status would not.
case $code in
  137 | 143) exit "$code" ;;
esac
echo "$code" >"$status"
)",
                              limit.count());
}

/// A submitted Slurm job array. The destructor cancels the job if it has not ended.
class ArrayJob {
 public:
  explicit ArrayJob(std::vector<std::string> sbatch) {
    const ProcessResult result = run_process({std::move(sbatch)}, kCommandLimit);
    const std::vector<std::string_view> words = split_words(result.out);
    if (result.status != 0 || words.empty()) {
      throw Error(fmt::format("Slurm did not take the job: {}", trim(result.err)));
    }
    const std::vector<std::string_view> id_and_cluster = split(words.back(), ';');
    id_ = id_and_cluster.front();
    if (id_and_cluster.size() > 1) cluster_ = id_and_cluster[1];
  }
  ArrayJob(const ArrayJob&) = delete;
  ArrayJob& operator=(const ArrayJob&) = delete;
  ~ArrayJob() {
    if (ended_) return;
    try {
      ask({"scancel", id_});
    } catch (const Error&) {
      // If scancel cannot be run, the time limit still ends each task.
    }
  }

  const std::string& id() const { return id_; }
  void mark_ended() { ended_ = true; }

  /// The state of each task that Slurm remembers, by array index; nothing if `squeue` fails.
  std::optional<std::map<std::string, std::string>> states() const {
    const ProcessResult result =
        ask({"squeue", "--noheader", "--array", "--states=all", "--format=%K %T", "--jobs=" + id_});
    if (result.status != 0 && !contains(result.err, "Invalid job id")) return std::nullopt;
    std::map<std::string, std::string> states;
    for (const std::string_view line : split(result.out, '\n')) {
      const std::vector<std::string_view> words = split_words(line);
      if (words.size() == 2) states.emplace(words[0], words[1]);
    }
    return states;
  }

 private:
  ProcessResult ask(std::vector<std::string> command) const {
    if (!cluster_.empty()) command.push_back("--clusters=" + cluster_);
    // Unset the variables that filter squeue's output, since a task that is not listed would seem
    // lost.
    Invocation invocation{std::move(command)};
    for (const char* filter : {"ACCOUNT", "LICENSES", "NAMES", "PARTITION", "QOS", "USERS"}) {
      invocation.environment[fmt::format("SQUEUE_{}", filter)] = std::nullopt;
    }
    return run_process(invocation, kCommandLimit);
  }

  std::string id_;
  std::string cluster_;
  bool ended_ = false;
};

bool is_final_state(std::string_view state) {
  return is_one_of(state, {"BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL",
                           "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"});
}

/// Watches the tasks of a job array, and reports each one when it ends.
class ArrayWatch {
 public:
  ArrayWatch(std::span<const Task> tasks, const ArrayJob& job, const OnEnding& on_ending)
      : tasks_(tasks), job_(job), on_ending_(on_ending) {
    for (std::size_t i = 0; i < tasks.size(); ++i) open_.insert(i);
  }

  bool done() const { return open_.empty(); }

  void read_files() {
    std::erase_if(open_, [&](std::size_t i) {
      const std::string status = read_tail(status_file(tasks_[i]));
      if (!status.ends_with('\n')) return false;
      on_ending_(i, {status == "timeout\n", fmt::format("exit status {}", trim(status))});
      return true;
    });
  }

  /// Asks Slurm for the tasks' states. A task without a status file counts as lost only at the
  /// second query that finds it ended, since a shared file system may be slow to show the file, and
  /// Slurm may queue the task again.
  void ask_queue() {
    const auto states = job_.states();
    failed_queries_ = states ? 0 : failed_queries_ + 1;
    if (!states && failed_queries_ < kMostFailedQueries) return;
    read_files();
    std::erase_if(open_, [&](std::size_t i) {
      const std::string index = std::to_string(i);
      const std::string state = states && states->contains(index) ? states->at(index) : "";
      if (!state.empty() && !is_final_state(state)) {
        seen_over_.erase(i);
        return false;
      }
      if (seen_over_.insert(i).second) return false;
      on_ending_(i, {.how = fmt::format("Slurm task {}_{}: {}", job_.id(), i,
                                        state.empty() ? "no longer in the queue" : state),
                     .cut_short = true});
      return true;
    });
  }

  bool lost_contact() const { return failed_queries_ > 0; }

 private:
  std::span<const Task> tasks_;
  const ArrayJob& job_;
  const OnEnding& on_ending_;
  std::set<std::size_t> open_;
  std::set<std::size_t> seen_over_;
  int failed_queries_ = 0;
};

}  // namespace

void run_on_slurm(std::span<const Task> tasks, const SlurmOptions& options,
                  std::chrono::seconds limit, const std::string& folder, Progress& progress,
                  const OnEnding& on_ending) {
  if (tasks.empty() || interrupted()) return;
  const std::string script = tasks.front().folder + "/array.sh";
  write_atomically(script, array_script(tasks, limit));
  std::vector<std::string> sbatch = {"sbatch", "--job-name=spacklint", "--chdir=" + folder};
  sbatch.insert(sbatch.end(), options.sbatch.begin(), options.sbatch.end());
  const std::string throttle = options.throttle > 0 ? fmt::format("%{}", options.throttle) : "";
  sbatch.insert(sbatch.end(),
                {"--parsable", fmt::format("--array=0-{}{}", tasks.size() - 1, throttle), script});
  ArrayJob job(std::move(sbatch));
  progress.say(printable(
      fmt::format("Submitted {} as Slurm job {}.", count_of(tasks.size(), "task"), job.id())));

  ArrayWatch watch(tasks, job, on_ending);
  std::chrono::milliseconds period = kFirstQueuePeriod;
  std::chrono::milliseconds waited{0};
  while (!watch.done() && !interrupted()) {
    std::this_thread::sleep_for(kFilePeriod);
    watch.read_files();
    progress.show();
    if ((waited += kFilePeriod) < period || watch.done()) continue;
    watch.ask_queue();
    waited = 0ms;
    period = std::min<std::chrono::milliseconds>(period * 5 / 4, kLongestQueuePeriod);
  }
  if (watch.done() && !watch.lost_contact()) job.mark_ended();
}

}  // namespace spacklint::trial
