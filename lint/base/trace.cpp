#include "lint/base/trace.h"

#include <exception>
#include <unordered_set>
#include <utility>

#include "lint/base/strings.h"

namespace spacklint {

void Trace::drop_repeats() {
  sort_unique(parts);
  parts.shrink_to_fit();
}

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
    : outer_(std::exchange(current_, trace)), exceptions_(std::uncaught_exceptions()) {}

Tracing::~Tracing() {
  current_ = outer_;
  // A computation that throws leaves no trace to note, though its caller may go on.
  if (std::uncaught_exceptions() > exceptions_) note_unrepeatable();
}

void Tracing::add(const Trace& used) {
  if (used.observation == Trace::kNone && used.parts.empty()) return;
  std::vector<const Trace*>& parts = current_->parts;
  if (parts.empty() || parts.back() != &used) parts.push_back(&used);
}

void Tracing::note_unrepeatable() {
  static const Trace unrepeatable{Trace::kUnrepeatable};
  note(unrepeatable);
}

}  // namespace spacklint
