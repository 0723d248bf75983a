#include "upstream/inspection/edits.h"

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/inspection/inspection.h"

namespace spacklint::upstream {
namespace {

/// Appends a `filter_file` replacement to `text`. Spack expands only `\\` and the groups `\1` to
/// `\9` in it. Returns false for a group that does not exist, or if `text` grows too large.
bool append_replacement(std::string_view replacement, const Regex::Groups& groups,
                        std::string& text) {
  const std::string plain = replace_all(replacement, R"(\\)", R"(\)");
  for (std::size_t i = 0; i < plain.size(); ++i) {
    if (plain[i] != '\\' || i + 1 == plain.size() || plain[i + 1] < '1' || plain[i + 1] > '9') {
      text += plain[i];
    } else if (const std::size_t group = plain[++i] - '0'; group < groups.size()) {
      text += groups[group];
    } else {
      return false;
    }
  }
  return text.size() <= limits::kSourceFileBytes;
}

/// Whether the filter may apply to the file at `path`. Only base names are compared, since the
/// filter's paths may be relative to any folder.
bool may_name(const FileFilter& filter, std::string_view path) {
  return std::ranges::any_of(filter.files, [&](const Text* name) {
    return name == nullptr || file_name(name->value) == file_name(path);
  });
}

}  // namespace

Paths paths_edited_by(const Recipe& recipe, const std::vector<Patch>& patches) {
  Paths paths = filtered_paths(find_method_uses(recipe).steps);
  for (const Patch& patch : patches) {
    if (patch.diff) paths.merge(paths_of(*patch.diff, patch.options));
  }
  return paths;
}

std::optional<Regex> pattern_of(const FileFilter& filter) {
  if (filter.pattern == nullptr) return std::nullopt;
  std::string text;
  for (const char c : filter.pattern->value) {
    if (filter.is_literal && !is_word_char(c) && c > 0) text += '\\';
    text += c;
  }
  const Regex pattern(text);
  return pattern.valid() ? std::optional(pattern) : std::nullopt;
}

std::optional<std::string> filtered(const FileFilter& filter, std::string_view text) {
  const std::optional<Regex> pattern = pattern_of(filter);
  if (!pattern || filter.replacement == nullptr) return std::nullopt;
  std::string result;
  for (const std::string_view line : lines_of(text)) {
    std::size_t copied = 0;
    for (std::size_t from = 0; from <= line.size();) {
      bool gave_up = false;
      const auto match = pattern->search(line, from, Regex::Anchor::None, &gave_up);
      if (gave_up) return std::nullopt;
      if (!match) break;
      const std::size_t begin = (*match)[0].data() - line.data();
      result += line.substr(copied, begin - copied);
      if (!append_replacement(filter.replacement->value, *match, result)) return std::nullopt;
      copied = begin + (*match)[0].size();
      from = copied + (copied == begin ? 1 : 0);
    }
    result += line.substr(copied);
  }
  return result;
}

void DoubtfulLines::add(const FileFilter& filter) {
  std::optional<Regex> pattern = pattern_of(filter);
  // Outside `patch` and `edit`, ignore a filter whose pattern and files are both unknown, since it
  // nearly always edits installed scripts.
  if (pattern || is_one_of(filter.reach.entry->name, {"patch", "edit"}) ||
      !contains(filter.files, nullptr))
    filters_.emplace_back(&filter, std::move(pattern));
}

void DoubtfulLines::add(const Patch& patch) {
  for (const FileDiff& written : patch.diff->files) {
    const FileDiff file = patch.options.reverse ? written.reversed() : written;
    for (const std::string& path : paths_of({{file}}, patch.options)) {
      for (const Hunk& hunk : file.hunks) {
        const Paths kept(hunk.new_lines.begin(), hunk.new_lines.end());
        for (const std::string& line : hunk.old_lines) {
          if (!kept.contains(line)) removed_[path].emplace(trim(line));
        }
      }
    }
  }
}

bool DoubtfulLines::has(const Files& files, const Line& line) const {
  const std::string* whole = files.text(line.path);
  const auto removed = removed_.find(line.path);
  if (whole == nullptr || line.offset >= whole->size() ||
      (filters_.empty() && removed == removed_.end()))
    return false;
  const std::size_t begin = line.offset == 0 ? 0 : whole->rfind('\n', line.offset - 1) + 1;
  const std::size_t end = std::min(whole->find('\n', line.offset), whole->size() - 1) + 1;
  const std::string_view text = std::string_view(*whole).substr(begin, end - begin);
  return (removed != removed_.end() && removed->second.contains(trim(text))) ||
         std::ranges::any_of(filters_, [&](const auto& each) {
           bool gave_up = false;
           return may_name(*each.first, line.path) &&
                  (!each.second || each.second->search(text, 0, Regex::Anchor::None, &gave_up) ||
                   gave_up);
         });
}

Metadata DoubtfulLines::applied_to(Metadata metadata, const Files& files) const {
  for (Need& need : metadata.needs) {
    if (!need.is_certain || !has(files, need.line)) continue;
    need.is_certain = metadata.is_complete = false;
    metadata.unread.emplace_back("a line of " + need.line.path,
                                 "the recipe may change it in a way that is not followed");
  }
  return metadata;
}

void Inspection::apply_edits(const std::vector<Patch>& patches) {
  const auto in_all = [&](const auto& truth_in) {
    Truth least = Truth::Yes;
    Truth most = Truth::No;
    for (const Configuration& each : configurations) {
      least = both(least, truth_in(each));
      most = either(most, truth_in(each));
    }
    return least == most ? least : Truth::Maybe;
  };
  for (const Patch& patch : patches) {
    const auto applies = [&](const Configuration& each) { return each.applies(*patch.directive); };
    if (patch.diff && in_all(applies) == Truth::Maybe) doubtful.add(patch);
  }
  files = patched;
  for (const FileFilter& filter : methods.steps.filters) {
    const Truth is_run = in_all([&](const Configuration& each) {
      const bool is_skipped =
          filter.reach.entry->name == "edit" && each.build_system() != "makefile";
      return both(each.reaches(filter.reach, methods), is_skipped ? Truth::Maybe : Truth::Yes);
    });
    if (is_run == Truth::No) continue;
    const bool is_plain = is_run == Truth::Yes && sees_plain_sources(recipe, filter);
    bool is_followed = is_plain;
    for (const Text* name : filter.files) {
      const std::string path = name != nullptr ? path_within("", name->value) : "..";
      const std::string* text = is_plain ? files.text(path) : nullptr;
      std::optional<std::string> result = text != nullptr ? filtered(filter, *text) : std::nullopt;
      is_followed = is_followed && result;
      if (result) files.write(path, std::move(*result));
    }
    if (!is_followed) doubtful.add(filter);
  }
}

}  // namespace spacklint::upstream
