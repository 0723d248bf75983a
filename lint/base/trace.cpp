#include "lint/base/trace.h"

#include <exception>
#include <unordered_set>
#include <utility>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

thread_local Trace* current_trace = nullptr;

}  // namespace

std::vector<std::uint32_t> Trace::observations() const {
  std::vector<std::uint32_t> found;
  std::unordered_set<const Trace*> seen;
  for (std::vector<const Trace*> waiting = {this}; !waiting.empty();) {
    const Trace* trace = waiting.back();
    waiting.pop_back();
    if (trace->observation != kNone) found.push_back(trace->observation);
    if (!trace->parts.empty() && seen.insert(trace).second)
      waiting.insert(waiting.end(), trace->parts.begin(), trace->parts.end());
  }
  sort_unique(found);
  return found;
}

Tracing::Tracing(Trace* trace)
    : outer_(std::exchange(current_trace, trace)), exceptions_(std::uncaught_exceptions()) {}

Tracing::~Tracing() {
  if (Trace* finished = std::exchange(current_trace, outer_)) {
    sort_unique(finished->parts);
    finished->parts.shrink_to_fit();
  }
  // A computation that throws leaves no trace to note, though its caller may go on.
  if (std::uncaught_exceptions() > exceptions_) note_unrepeatable();
}

void Tracing::note(const Trace& used) {
  if (current_trace == nullptr || (used.observation == Trace::kNone && used.parts.empty())) return;
  std::vector<const Trace*>& parts = current_trace->parts;
  if (parts.empty() || parts.back() != &used) parts.push_back(&used);
}

void Tracing::note_unrepeatable() {
  static const Trace unrepeatable{Trace::kUnrepeatable};
  note(unrepeatable);
}

}  // namespace spacklint
