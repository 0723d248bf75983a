#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>
#include "lint/base/strings.h"
#include "upstream/python/script_run.h"

// A `setup.py` is evaluated for each host and each minor version of Python that it can tell apart,
// and the differences become environment markers. For a condition of unknown value, such as a test
// of an environment variable, the evaluator first follows both sides at once. If that leaves a
// field uncertain, the condition is split: the script is evaluated again for each side, and a need
// is certain if every side has it.
namespace spacklint::upstream::script {
namespace {

/// The number of minor versions of Python that are tried: 2.7, and 3.4 to 3.15.
constexpr std::size_t kSeries = 13;
Numbers series_at(std::size_t index) {
  return index == 0 ? Numbers{2, 7} : Numbers{3, static_cast<long>(index) + 3};
}

/// Once a script's evaluations have taken this many steps in all, the two sides of an unknown
/// condition are no longer evaluated separately.
constexpr std::size_t kStepsToSplit = 700'000;
/// Once a script's evaluations have taken this many steps in all, no more hosts are tried.
constexpr std::size_t kStepsForHosts = 800'000;
/// Once a script's evaluations have taken this many steps in all, the script is reported as unread.
constexpr std::size_t kMostSteps = 2'000'000;
/// The extra steps that are charged for each evaluation of a script.
constexpr std::size_t kStepsOfARun = 1'000;
/// The extra steps that are charged for each need that an evaluation finds.
constexpr std::size_t kStepsOfANeed = 32;
/// The most evaluations that are spent on trying each side of unknown conditions, for one host and
/// one Python version.
constexpr int kMostRuns = 128;
/// Up to this many unknown conditions are all split into one evaluation for each side. If there are
/// more, a condition is split only if that alone changes the result.
constexpr std::size_t kFewTests = 4;

constexpr std::array kFields = {&Declared::requirements, &Declared::extras, &Declared::python,
                                &Declared::others};

/// A key that identifies a need, regardless of the line where it was written.
std::string identity_of(const Need& need) {
  return fmt::format("{} {} {} {};{};{}", static_cast<int>(need.kind), need.types, need.name,
                     need.bounds.text, need.marker, need.extra);
}

std::set<std::string> certain_in(const Listing& listing) {
  std::set<std::string> certain;
  for (const Need& need : listing.needs) {
    if (need.is_certain) certain.insert(identity_of(need));
  }
  return certain;
}

/// What a script declares on some of the paths through it, or nothing if none of those paths calls
/// `setup()`.
using Reading = std::optional<Declared>;

/// Merges `other`, the result of further paths through the script, into `all`. A need stays certain
/// only if it is certain in both.
void join(Reading& all, Reading other) {
  if (!other) return;
  if (!all) all = other;
  for (const auto field : kFields) {
    Listing& mine = (*all).*field;
    Listing& theirs = (*other).*field;
    const std::set<std::string> here = certain_in(mine);
    const std::set<std::string> there = certain_in(theirs);
    const Truth is_stated = mine.is_stated == theirs.is_stated ? mine.is_stated : Truth::Maybe;
    mine.append(std::move(theirs));
    mine.is_stated = is_stated;
    std::set<std::string> seen;
    for (Need& need : std::exchange(mine.needs, {})) {
      const std::string identity = identity_of(need);
      need.is_certain = here.contains(identity) && there.contains(identity);
      if (seen.insert(identity).second) mine.needs.push_back(std::move(need));
    }
  }
  if (all->inner != other->inner) all->others.blur();
  std::erase_if(all->inner, [&](const InnerProject& each) { return !other->inner.contains(each); });
  if (all->license != other->license) all->license.clear();
}

/// A summary of a reading's needs, which is used to tell whether two readings differ.
std::string signature_of(const Reading& reading) {
  std::string signature;
  for (const auto field : kFields) {
    if (!reading) break;
    const Listing& listing = (*reading).*field;
    signature += fmt::format("\n{} {} {}", listing.is_whole, listing.needs.size(),
                             fmt::join(certain_in(listing), " "));
  }
  return signature;
}

/// The script's result for one minor version of Python on one host.
struct Cell {
  Reading reading;
  /// The line at which the script exits or raises, if it never calls `setup()` with this Python and
  /// host.
  std::optional<Line> refusal{};
  /// The certain needs of each of `kFields`.
  std::array<std::set<std::string>, kFields.size()> certain{};
};
/// One host's results for each minor version of Python. Versions that the script cannot tell apart
/// share a cell.
using Row = std::array<const Cell*, kSeries>;

/// The environment marker that selects the `chosen` Python versions, among those for which the
/// script calls `setup()`. It is empty if all are chosen, and nothing if none is.
std::optional<std::string> marker_for(const Row& row,
                                      const std::function<bool(std::size_t)>& chosen) {
  std::vector<std::size_t> building;
  for (std::size_t i = 0; i < kSeries; ++i) {
    if (row[i]->reading) building.push_back(i);
  }
  const auto test = [](std::string_view sign, std::size_t series) {
    return fmt::format("python_version {} '{}'", sign, fmt::join(series_at(series), "."));
  };
  std::vector<std::string> ranges;
  for (auto begin = building.begin();
       (begin = std::find_if(begin, building.end(), chosen)) != building.end();) {
    const auto end = std::find_if_not(begin, building.end(), chosen);
    std::vector<std::string> tests;
    if (begin != building.begin()) tests.push_back(test(">=", *begin));
    if (end != building.end()) tests.push_back(test("<", *end));
    ranges.push_back(fmt::format("{}", fmt::join(tests, " and ")));
    begin = end;
  }
  if (ranges.empty()) return std::nullopt;
  return fmt::format("{}", fmt::join(ranges, " or "));
}

class ScriptReader {
 public:
  ScriptReader(ScriptFiles& files, const python::SyntaxTree& script)
      : files_(files), script_(script) {}

  bool uses_pbr = false;

  /// Evaluates the script for all hosts and Python versions, and merges the results. Throws
  /// `python::LimitReached`.
  Reading read() {
    Reading here;
    for (const Host& host : kHosts) {
      // A host is evaluated only if the script asks something that tells it from the one before.
      if (!rows_.empty() && !asks_machine_ &&
          (!asks_system_ || host.system == kHosts[rows_.size() - 1].system)) {
        if (asks_system_) rows_.push_back(Row(rows_.back()));
        continue;
      }
      Row& row = rows_.emplace_back();
      // The newest Python is evaluated first, while the budget of steps is not yet used up.
      for (std::size_t i = kSeries; i-- > 0;) {
        const bool is_same = i + 1 < kSeries && series_at(i) >= oldest_alike_;
        row[i] = is_same ? row[i + 1] : &read_cell({&host, series_at(i)});
      }
      if (rows_.size() > 1) continue;
      for (const Cell& cell : cells_) join(here, cell.reading);
      if (!here) return here;
    }
    Reading all;
    for (const Cell& cell : cells_) join(all, cell.reading);
    for (std::size_t i = 0; i < kFields.size(); ++i) {
      Listing& listing = (*all).*kFields[i];
      const Listing& first = (*here).*kFields[i];
      all->has_gaps_elsewhere = all->has_gaps_elsewhere || !listing.is_whole;
      std::tie(listing.is_stated, listing.is_whole) = std::tie(first.is_stated, first.is_whole);
      add_markers(listing, first, i);
    }
    std::tie(all->inner, all->license) = std::tie(here->inner, here->license);
    add_floor(*all);
    return all;
  }

 private:
  struct Result {
    Reading reading;
    std::size_t tests = 0;
    /// Whether the result is already as precise as it can be, so that deciding more conditions
    /// would add nothing.
    bool is_exact = false;
  };

  const Cell& read_cell(Environment environment) {
    environment_ = std::move(environment);
    runs_left_ = kMostRuns;
    refusal_.reset();
    oldest_alike_.clear();
    Cell& cell = cells_.emplace_back();
    if (rows_.size() > 1 && steps_ > kStepsForHosts) {
      cell.reading.emplace().blur();
      return cell;
    }
    if (steps_ > kMostSteps)
      throw python::LimitReached{
          fmt::format("it takes more than the limit of {} steps", kMostSteps)};
    cell.reading = refine({}, run({}));
    cell.refusal = refusal_;
    for (std::size_t i = 0; cell.reading && i < kFields.size(); ++i)
      cell.certain[i] = certain_in((*cell.reading).*kFields[i]);
    return cell;
  }

  Result run(const Decisions& decisions) {
    steps_ += kStepsOfARun;
    Outcome outcome = Run(files_, environment_, decisions).evaluate(script_, steps_);
    asks_system_ = asks_system_ || outcome.asks_system;
    asks_machine_ = asks_machine_ || outcome.asks_machine;
    oldest_alike_ = std::max(oldest_alike_, outcome.oldest_alike);
    uses_pbr = uses_pbr || outcome.uses_pbr;
    if (!refusal_) refusal_ = outcome.refusal;
    if (outcome.calls.empty() && !outcome.refusal && outcome.is_lost)
      outcome.calls.emplace_back().blur();
    Result result{.tests = outcome.tests, .is_exact = true};
    for (Declared& call : outcome.calls) join(result.reading, std::move(call));
    if (!result.reading) return result;
    result.is_exact = outcome.calls.size() == 1 && !outcome.doubts_an_import;
    for (const auto field : kFields) {
      const Listing& listing = (*result.reading).*field;
      steps_ += kStepsOfANeed * listing.needs.size();
      result.is_exact = result.is_exact && listing.is_whole &&
                        std::ranges::all_of(listing.needs, [](const Need& need) {
                          return need.is_certain || need.kind == Need::Kind::Library;
                        });
    }
    result.reading->others.append({std::move(outcome.imports)});
    return result;
  }

  /// Improves `coarse`, the result for `decisions`, by evaluating each side of the later unknown
  /// conditions separately.
  Reading refine(Decisions decisions, Result coarse) {
    for (; !coarse.is_exact && decisions.size() < coarse.tests; decisions.back() = Truth::Maybe) {
      if (runs_left_ <= 0 || steps_ > kStepsToSplit) break;
      runs_left_ -= 2;
      Decisions other = decisions;
      decisions.push_back(Truth::Yes);
      other.push_back(Truth::No);
      Result yes;
      Result no;
      try {
        yes = run(decisions);
        no = run(other);
      } catch (const python::LimitReached&) {
        continue;
      }
      const std::string before = signature_of(coarse.reading);
      if (coarse.tests - decisions.size() >= kFewTests && signature_of(yes.reading) == before &&
          signature_of(no.reading) == before)
        continue;
      Reading all = refine(std::move(decisions), std::move(yes));
      join(all, refine(std::move(other), std::move(no)));
      return all;
    }
    return std::move(coarse.reading);
  }

  /// Gives an environment marker to each need in `all` that is certain only for some hosts or
  /// Python versions, and makes it certain. Only a Python module can have a marker, so any other
  /// need is certain if it is so in `here`, the first host's listing.
  void add_markers(Listing& all, const Listing& here, std::size_t field) const {
    const std::set<std::string> certain_here = certain_in(here);
    for (Need& need : all.needs) {
      const std::string identity = identity_of(need);
      if (need.kind != Need::Kind::PythonModule) need.is_certain = certain_here.contains(identity);
      if (need.is_certain || need.kind != Need::Kind::PythonModule) continue;
      std::vector<std::optional<std::string>> markers;
      markers.reserve(rows_.size());
      for (const Row& row : rows_) {
        markers.push_back(marker_for(
            row, [&](std::size_t i) { return row[i]->certain[field].contains(identity); }));
      }
      const auto marker = marker_over_hosts(markers);
      need.is_certain = marker.has_value();
      if (marker) add_marker(need, *marker);
    }
  }

  /// Combines the markers of all hosts into one marker. Returns nothing if no host has one.
  static std::optional<std::string> marker_over_hosts(
      const std::vector<std::optional<std::string>>& markers) {
    const auto is_like_first = [&](const auto& marker) { return marker == markers[0]; };
    if (std::ranges::all_of(markers, is_like_first)) return markers[0];
    bool asks_machine = false;
    const auto repeats_system = [](std::size_t i) {
      return i > 0 && kHosts[i].system == kHosts[i - 1].system;
    };
    for (std::size_t i = 0; i < markers.size(); ++i)
      asks_machine = asks_machine || (repeats_system(i) && markers[i] != markers[i - 1]);
    std::vector<std::string> alternatives;
    for (std::size_t i = 0; i < markers.size(); ++i) {
      if (!markers[i] || (!asks_machine && repeats_system(i))) continue;
      std::string& test =
          alternatives.emplace_back(fmt::format("sys_platform == '{}'", kHosts[i].sys_platform));
      if (asks_machine) test += fmt::format(" and platform_machine == '{}'", kHosts[i].machine);
      if (!markers[i]->empty()) test += fmt::format(" and ({})", *markers[i]);
    }
    return fmt::format("{}", fmt::join(alternatives, " or "));
  }

  /// Adds a minimum Python version if the script exits on older ones, whatever it passes to
  /// `setup()`.
  void add_floor(Declared& all) const {
    std::size_t first = 0;
    while (!rows_[0][first]->reading) ++first;
    // Python 3.0 to 3.3 are not tried, so a script that refuses only 2.7 gives no exact minimum.
    if (first < 2 || !rows_[0][first - 1]->refusal) return;
    const auto says_as_much = [&](const Need& need) {
      return need.is_certain && !need.bounds.allows(series_at(first - 1));
    };
    if (std::ranges::any_of(all.python.needs, says_as_much)) return;
    all.others.add_python(fmt::format(">={}", fmt::join(series_at(first), ".")),
                          *rows_[0][first - 1]->refusal);
  }

  ScriptFiles& files_;
  const python::SyntaxTree& script_;
  std::deque<Cell> cells_;
  std::vector<Row> rows_;
  Environment environment_{};
  std::optional<Line> refusal_;
  std::size_t steps_ = 0;
  int runs_left_ = 0;
  bool asks_system_ = false;
  bool asks_machine_ = false;
  Numbers oldest_alike_;
};

}  // namespace
}  // namespace spacklint::upstream::script

namespace spacklint::upstream {

SetupScript read_setup_script(const ProjectFolder& folder) {
  SetupScript result;
  if (!folder.has("setup.py")) return result;
  result.declared.blur();
  const auto file = folder.open("setup.py");
  if (!file) return result;
  script::ScriptFiles files(folder);
  std::string reason = "it does not parse as Python";
  if (const python::SyntaxTree* tree = files.tree(file->path)) {
    try {
      script::ScriptReader reader(files, *tree);
      script::Reading reading = reader.read();
      reason = reading ? "" : "spacklint could not follow it to its call of setup()";
      if (reading) result = {std::move(*reading), reader.uses_pbr};
    } catch (const python::LimitReached& limit) {
      reason = limit.message;
    }
  }
  if (!reason.empty()) folder.account.unread.emplace_back(file->path, reason);
  // pip runs the script with setuptools, whatever the script imports.
  result.declared.others.needs.push_back(
      {Need::Kind::PythonModule, "setuptools", {file->path}, {}, kBuild});
  return result;
}

}  // namespace spacklint::upstream
