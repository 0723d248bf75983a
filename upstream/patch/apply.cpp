#include "upstream/patch/apply.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/limits.h"
#include "lint/base/strings.h"

namespace spacklint::upstream {
namespace {

using Kind = PatchOutcome::Kind;

/// GNU patch's default fuzz factor: it may ignore up to this many lines of context at each end of a
/// hunk.
constexpr long kMostFuzz = 2;

/// The path in the sources for a name in a diff's header, after stripping `options.level` folders.
/// Empty if the name has too few folders, or if GNU patch ignores it as dangerous.
std::string path_for(std::string_view name, const PatchOptions& options) {
  for (std::size_t level = 0; level < options.level; ++level) {
    const std::size_t next = name.find_first_not_of('/', name.find('/'));
    if (next == std::string_view::npos) return "";
    name.remove_prefix(next);
  }
  if (name.empty() || name.starts_with('/') || contains(split(name, '/'), "..")) return "";
  return path_within(options.working_dir, name);
}

/// Locates and applies the hunks of one file.
class FilePatcher {
 public:
  FilePatcher(std::string_view text, std::size_t& steps) : lines_(lines_of(text)), steps_(steps) {}

  /// The line at which the hunk fits with that much fuzz; 0 if there is none.
  long locate(const Hunk& hunk, long fuzz) const {
    const long size = std::ssize(hunk.old_lines);
    const long expected = hunk.old_start + drift_;
    if (size == 0) return expected;
    // A hunk with less context at one end was made at that end of the file, and fits only there.
    const long context = std::max(hunk.leading, hunk.trailing);
    const long skip_front = fuzz + hunk.leading - context;
    const long skip_back = fuzz + hunk.trailing - context;
    const long last = std::ssize(lines_) - size + 1 + std::max(skip_back, 0L);
    const auto fits = [&](long start) {
      return start >= 1 && start <= last &&
             matches(hunk, start, std::max(skip_front, 0L), std::max(skip_back, 0L));
    };
    if (skip_front < 0 && hunk.old_start <= 1)
      return done_ <= hunk.leading && (skip_back >= 0 || last == 1) && fits(1) ? 1 : 0;
    const long earliest = done_ + 1 - (hunk.leading - std::max(skip_front, 0L));
    if (skip_back < 0) return last >= earliest && fits(last) ? last : 0;
    // A hunk's header may name a line far outside the file, so the search skips ahead to the nearer
    // end of the file.
    for (long distance = std::max({0L, expected - last, 1 - expected});
         steps_ <= limits::kPatchSteps &&
         (expected + distance <= last || expected - distance >= std::max(earliest, 1L));
         ++distance) {
      if (fits(expected + distance)) return expected + distance;
      if (expected - distance >= earliest && fits(expected - distance)) return expected - distance;
    }
    return 0;
  }

  /// Applies the hunk at line `start`. Returns false if it would change lines that an earlier hunk
  /// has already passed.
  bool apply(const Hunk& hunk, long start) {
    if (start + hunk.leading - 1 < done_) return false;
    drift_ = start - hunk.old_start;
    copy_up_to(start + hunk.leading - 1);
    for (long i = hunk.leading; i < std::ssize(hunk.new_lines) - hunk.trailing; ++i)
      append(hunk.new_lines[i]);
    // In a context diff, a hunk without changes has the same lines as leading and trailing context,
    // so `done_` must not move back.
    done_ = std::max(done_, start + std::ssize(hunk.old_lines) - hunk.trailing - 1);
    return true;
  }

  std::string finish() {
    copy_up_to(std::ssize(lines_));
    return std::move(result_);
  }

  std::size_t offset_of(long line) const {
    if (lines_.empty()) return 0;
    return lines_[std::clamp(line + drift_, 1L, std::ssize(lines_)) - 1].data() - lines_[0].data();
  }

 private:
  bool matches(const Hunk& hunk, long start, long skip_front, long skip_back) const {
    for (long i = skip_front; i < std::ssize(hunk.old_lines) - skip_back; ++i) {
      constexpr std::size_t kBytesPerStep = 64;
      steps_ += 1 + hunk.old_lines[i].size() / kBytesPerStep;
      if (steps_ > limits::kPatchSteps || lines_[start - 1 + i] != hunk.old_lines[i]) return false;
    }
    return true;
  }

  void append(std::string_view line) {
    if (!result_.empty() && !result_.ends_with('\n')) result_ += '\n';
    result_ += line;
  }

  void copy_up_to(long line) {
    for (; done_ < std::min(line, std::ssize(lines_)); ++done_) append(lines_[done_]);
  }

  const std::vector<std::string_view> lines_;
  std::size_t& steps_;
  std::string result_;
  /// How many input lines have been consumed.
  long done_ = 0;
  /// How far the last hunk was from the line that its header gave.
  long drift_ = 0;
};

PatchOutcome out_of_budget() {
  return {Kind::Unknown, "the search for its hunks ran out of its budget"};
}

/// Applies the hunks to `text`, the content of the file at `path`. The text changes only if all of
/// them fit.
PatchOutcome apply_hunks(const FileDiff& diff, const std::string& path, std::string& text,
                         std::size_t& steps) {
  FilePatcher patcher(text, steps);
  const FileDiff undoing = diff.reversed();
  for (std::size_t i = 0; i < diff.hunks.size(); ++i) {
    const Hunk& hunk = diff.hunks[i];
    const Line line{path, patcher.offset_of(hunk.old_start + hunk.leading)};
    long start = 0;
    const long most_fuzz = std::min(kMostFuzz, std::max(hunk.leading, hunk.trailing));
    for (long fuzz = 0; fuzz <= most_fuzz && start == 0; ++fuzz) {
      start = patcher.locate(hunk, fuzz);
      // If the first hunk fits in reverse, GNU patch asks whether to reverse the patch. Without a
      // terminal, the answer is no.
      const long undone = start == 0 && i == 0 ? patcher.locate(undoing.hunks[0], fuzz) : 0;
      if (undone != 0) {
        return {Kind::AlreadyApplied,
                fmt::format("{} has the change", path),
                {path, patcher.offset_of(undone + hunk.leading)}};
      }
    }
    if (steps > limits::kPatchSteps) return out_of_budget();
    if (start == 0 || !patcher.apply(hunk, start)) {
      const bool differs_in_ends =
          !hunk.old_lines.empty() && hunk.old_lines[0].ends_with("\r\n") != contains(text, "\r\n");
      return {Kind::Fails,
              fmt::format("hunk {} does not fit {}{}", i + 1, path,
                          differs_in_ends ? ", which has other line ends" : ""),
              line};
    }
  }
  text = patcher.finish();
  return {};
}

/// The paths that the diff may refer to, in GNU patch's order of preference.
std::vector<std::string> candidates_for(const FileDiff& diff, const PatchOptions& options) {
  std::vector<std::string> paths = {path_for(diff.old_name, options),
                                    path_for(diff.new_name, options)};
  std::erase(paths, "");
  if (paths.empty()) paths = {path_for(diff.index_name, options)};
  std::erase(paths, "");
  if (diff.is_renamed || diff.is_copied) return paths;
  std::ranges::stable_sort(paths, {}, [](const std::string& path) {
    return std::tuple(std::ranges::count(path, '/'), path.size() - folder_of(path).size(),
                      path.size());
  });
  return paths;
}

/// The earlier texts of the files that a git diff has changed, by path. GNU patch delays those
/// writes until a file is to be written twice, so a copy or a rename starts from the earlier text.
using HeldBack = std::map<std::string, std::string>;

PatchOutcome apply_to_file(const FileDiff& diff, const PatchOptions& options, Files& files,
                           HeldBack& held_back, std::size_t& steps) {
  const std::vector<std::string> paths = candidates_for(diff, options);
  if (paths.empty())
    return {Kind::Fails, fmt::format("at level {} it names no file", options.level)};
  const auto found = std::ranges::find_if(paths, [&](const auto& path) { return files.has(path); });
  const std::string& path = found != paths.end() ? *found : paths[0];
  const bool has_only_additions =
      !diff.hunks.empty() && diff.hunks[0].old_lines.empty() && diff.hunks[0].old_start == 1;
  const bool creates = has_only_additions || (diff.is_created && diff.hunks.empty());
  if (found == paths.end() && !creates) {
    if (!files.lacks(path)) return {Kind::Unknown};
    if (diff.is_deleted) return {Kind::AlreadyApplied, fmt::format("{} is gone", path)};
    return {Kind::Fails, fmt::format("there is no file {}", path)};
  }
  if (files.is_link(path) && diff.is_link) return {Kind::Unknown, "it changes a symbolic link"};
  if (files.is_link(path))
    return {Kind::Fails, fmt::format("{} is a symbolic link, which GNU patch refuses", path)};
  const std::string& target = diff.is_renamed || diff.is_copied ? paths.back() : path;
  if (!diff.is_git || held_back.contains(target)) held_back.clear();
  const auto held = held_back.find(path);
  const std::string* before = held != held_back.end() ? &held->second : files.text(path);
  if (found != paths.end() && before == nullptr) return {Kind::Unknown};
  // The file's size is charged to the budget, because a short patch can name one large file many
  // times, and each time makes a copy.
  if (before != nullptr && (steps += before->size()) > limits::kPatchSteps) return out_of_budget();
  std::string text = before != nullptr ? *before : "";
  if (creates && diff.is_created && !text.empty())
    return {Kind::AlreadyApplied, fmt::format("{} is there", path), {path}};
  if (PatchOutcome outcome = apply_hunks(diff, path, text, steps); outcome.kind != Kind::Applies)
    return outcome;
  if (diff.is_deleted && !text.empty())
    return {Kind::Fails, fmt::format("{} has more than it deletes", path), {path}};
  if (diff.is_git && before != nullptr && target == path) held_back.emplace(path, *before);
  if (diff.is_deleted || diff.is_renamed) files.remove(path);
  if (!diff.is_deleted) files.write(target, std::move(text));
  return {};
}

}  // namespace

Paths paths_of(const Diff& diff, const PatchOptions& options) {
  Paths paths;
  for (const FileDiff& file : diff.files) {
    for (std::string& path : candidates_for(file, options)) paths.insert(std::move(path));
  }
  return paths;
}

PatchOutcome apply_patch(const Diff& diff, const PatchOptions& options, Files& files) {
  PatchOutcome worst{diff.fault.empty() ? Kind::Applies : Kind::Fails, diff.fault};
  std::size_t steps = 0;
  HeldBack held_back;
  for (const FileDiff& file : diff.files) {
    PatchOutcome outcome =
        apply_to_file(options.reverse ? file.reversed() : file, options, files, held_back, steps);
    if (outcome.kind > worst.kind) worst = std::move(outcome);
  }
  if (worst.kind == Kind::Applies && diff.lost_hunk_line != 0) {
    return {
        Kind::LosesHunks,
        fmt::format("a stray line parts the hunk at line {} from its file, so GNU patch skips it",
                    diff.lost_hunk_line)};
  }
  if (worst.kind == Kind::Applies) return worst;
  for (const std::string& path : paths_of(diff, options)) files.blur(path);
  return worst;
}

}  // namespace spacklint::upstream
