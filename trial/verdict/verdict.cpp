#include "trial/verdict/verdict.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "trial/verdict/spack_log.h"

namespace spacklint::trial {
namespace {

std::vector<Frame> frames_of(std::string_view traceback) {
  static const Regex kFrame(R"re(^  File "(.*)", line (\d{1,9})(?:, in (.*))?$)re");
  std::vector<Frame> frames;
  for (const std::string_view line : split(traceback, '\n')) {
    if (const auto match = kFrame.search(line)) {
      frames.push_back({std::string((*match)[1]), std::stoi(std::string((*match)[2])),
                        std::string((*match)[3])});
    }
  }
  return frames;
}

/// Reads one line of the events file into `verdict`, and returns the event's name. Recipe code can
/// write to that file too, so the line may hold anything.
std::string read_event(std::string_view line, TrialVerdict& verdict) try {
  const nlohmann::json event = nlohmann::json::parse(line);
  std::string name = event.at("event");
  if (name == "step") {
    verdict.step = event.at("step");
    verdict.chain = event.value("chain", std::vector<std::string>());
    verdict.version = event.value("version", "");
  } else if (name == "solved") {
    verdict.solved = true;
    verdict.concrete = event.value("spec", "");
  } else if (name == "installed") {
    verdict.prefix = event.at("prefix");
    verdict.calls = event.at("calls");
  } else if (name == "stands") {
    verdict.standing.push_back(event.at("spec"));
  } else if (name == "stopped") {
    // Each of Spack's processes writes a "stopped" event. All their frames are kept, since only the
    // build process's traceback leads into a recipe.
    const std::vector<Frame> frames = frames_of(event.at("traceback").get<std::string>());
    verdict.frames.insert(verdict.frames.end(), frames.begin(), frames.end());
    return {};
  } else if (name == "failed") {
    verdict.error = event.at("error");
    verdict.message = trim(event.at("message").get<std::string>());
    verdict.frames = frames_of(event.at("traceback").get<std::string>());
    verdict.telling_lines = read_install_log(event.at("tests").get<std::string>()).telling_lines;
    verdict.in_tests = !verdict.telling_lines.empty();
  }
  return name;
} catch (const nlohmann::json::exception&) {
  return {};
}

Outcome kind_of_failure(const TrialVerdict& verdict, const std::vector<std::string>& roots) {
  const auto is_in_recipe = [&](const Frame& frame) {
    return std::ranges::any_of(roots,
                               [&](const auto& root) { return is_within(frame.path, root); });
  };
  if (verdict.step != "install") {
    const bool raised = std::ranges::any_of(verdict.frames, is_in_recipe) ||
                        contains(verdict.message, "cannot load package");
    return raised ? Outcome::RecipeError : Outcome::Unsatisfiable;
  }
  const auto passed_through = [&](std::string_view function) {
    return std::ranges::any_of(verdict.frames, [&](const Frame& frame) {
      return frame.function == function && file_name(frame.path) == "package_base.py";
    });
  };
  if (is_one_of(verdict.error, {"ChecksumError", "NoDigestError"})) return Outcome::ChecksumFailed;
  // Test for staging before patching, since Spack's `do_patch` first calls `do_stage`, which
  // fetches and unpacks.
  if (passed_through("do_stage") || verdict.error == "FetchError") return Outcome::FetchFailed;
  return passed_through("do_patch") ? Outcome::PatchFailed : Outcome::BuildFailed;
}

std::string own_failure(const TrialVerdict& verdict) {
  switch (verdict.outcome) {
    case Outcome::Passed:
      return "passed";
    case Outcome::Unsatisfiable:
      return "cannot be concretized";
    case Outcome::RecipeError:
      return "is stopped by an error in a recipe";
    case Outcome::FetchFailed:
      return "cannot be fetched";
    case Outcome::ChecksumFailed:
      return "fails its checksum";
    case Outcome::PatchFailed:
      return verdict.patch.empty()
                 ? "cannot be patched"
                 : fmt::format("cannot be patched with {}", file_name(verdict.patch));
    case Outcome::BuildFailed:
      if (verdict.in_tests) return "fails its tests";
      return verdict.phase.empty() ? "fails to build"
                                   : fmt::format("fails in its {} phase", verdict.phase);
    case Outcome::TimedOut:
      if (verdict.chain.empty()) return "timed out while concretizing";
      return verdict.phase.empty() ? "timed out before its build began"
                                   : fmt::format("timed out in its {} phase", verdict.phase);
    case Outcome::Lost:
      break;
  }
  return "was lost";
}

}  // namespace

std::string what_happened(const TrialVerdict& verdict) {
  if (!verdict.in_dependency() || verdict.outcome == Outcome::Lost) return own_failure(verdict);
  return fmt::format("needs {}@{}, which {}", verdict.chain.back(), verdict.version,
                     own_failure(verdict));
}

std::string TrialVerdict::reason() const {
  if (outcome == Outcome::Unsatisfiable) {
    const std::vector<std::string> reasons = numbered_reasons(message);
    if (!reasons.empty()) return reasons.front();
  }
  std::string_view text = message;
  if (text.starts_with(error + ": ")) text.remove_prefix(error.size() + 2);
  const std::vector<std::string_view> lines = split(text, '\n');
  if (outcome == Outcome::FetchFailed || outcome == Outcome::ChecksumFailed) {
    if (std::string cause = download_error(text); !cause.empty()) return cause;
  }
  if (error == "ProcessError" || in_tests) {
    if (std::string cause = first_error(telling_lines); !cause.empty()) return cause;
  }
  std::string first(trim(lines.front()));
  if (first.ends_with(':') && lines.size() > 1) first += " " + std::string(trim(lines[1]));
  const bool is_from_python = outcome == Outcome::RecipeError || outcome == Outcome::BuildFailed;
  return is_from_python && error != "ProcessError" ? error + ": " + first : first;
}

bool TrialVerdict::fails_like(const TrialVerdict& other) const {
  const auto cause = [](const TrialVerdict& verdict) {
    std::vector<std::string> parts = numbered_reasons(verdict.message);
    sort_unique(parts);
    if (parts.empty()) parts.push_back(without_paths(verdict.reason()));
    parts.insert(parts.end(), {verdict.error, verdict.version, verdict.phase,
                               verdict.chain.empty() ? "" : verdict.chain.back(),
                               std::string(file_name(verdict.patch))});
    return parts;
  };
  return outcome == other.outcome && outcome != Outcome::Lost && cause(*this) == cause(other);
}

TrialVerdict judge(std::string_view events, std::string_view log, const Ending& ending,
                   const std::vector<std::string>& roots) {
  TrialVerdict verdict;
  std::string last_event;
  for (const std::string_view line : split(events, '\n')) {
    if (std::string name = read_event(line, verdict); !name.empty()) last_event = std::move(name);
  }
  if (last_event == "passed") {
    verdict.outcome = Outcome::Passed;
    return verdict;
  }
  // After a timeout, ignore the error that Spack reported, since being stopped is what caused it.
  if (ending.timed_out) {
    verdict.outcome = Outcome::TimedOut;
    verdict.error = verdict.message = "";
  } else if (last_event == "failed" && !ending.cut_short) {
    verdict.outcome = kind_of_failure(verdict, roots);
  } else {
    verdict.error = "";
    verdict.message = ending.how;
  }
  const InstallLog install = read_install_log(log);
  verdict.phase = install.phase;
  verdict.output = install.output;
  verdict.patch = install.failed_patch;
  if (verdict.error.empty() || (verdict.error == "ProcessError" && !verdict.in_tests)) {
    verdict.telling_lines = install.telling_lines;
  }
  if (verdict.telling_lines.empty() && !verdict.error.empty()) {
    verdict.telling_lines = first_lines(verdict.message);
  }
  return verdict;
}

}  // namespace spacklint::trial
