#include "trial/run/local.h"

#include <list>
#include <optional>
#include <thread>

#include "trial/run/interrupt.h"
#include "trial/run/process_group.h"

namespace spacklint::trial {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// How long a task may take to tidy up, once asked to stop.
constexpr auto kGrace = 3s;

struct Running {
  Running(std::size_t position, const Task& task) : position(position), group(task.script()) {}

  std::size_t position;
  ProcessGroup group;
  Clock::time_point started = Clock::now();
  std::optional<Clock::time_point> stopped;
  bool timed_out = false;
};

}  // namespace

void run_locally(std::span<const Task> tasks, unsigned jobs, std::chrono::milliseconds limit,
                 Progress& progress, const OnEnding& on_ending) {
  std::list<Running> running;
  std::size_t next = 0;
  while (true) {
    for (; next < tasks.size() && running.size() < jobs && !interrupted(); ++next) {
      running.emplace_back(next, tasks[next]);
    }
    if (running.empty()) return;
    std::this_thread::sleep_for(20ms);
    progress.show();
    for (auto task = running.begin(); task != running.end();) {
      const Clock::time_point now = Clock::now();
      const std::optional<std::string> how = task->group.ending();
      if (!how && !task->stopped && (interrupted() || now - task->started > limit)) {
        task->timed_out = !interrupted();
        task->stopped = now;
        task->group.terminate();
      }
      if (!how && (!task->stopped || now - *task->stopped < kGrace)) {
        ++task;
        continue;
      }
      const std::size_t position = task->position;
      const bool has_result = task->timed_out || !task->stopped;
      const Ending ending{task->timed_out, how.value_or("killed")};
      task = running.erase(task);
      if (has_result) on_ending(position, ending);
    }
  }
}

}  // namespace spacklint::trial
