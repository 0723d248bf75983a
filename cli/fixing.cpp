#include "cli/fixing.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.h"
#include "lint/python/syntax.h"
#include "lint/report/edits.h"
#include "lint/report/output.h"
#include "lint/source/atomic_write.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// The root of the repository: below it, a recipe may not be reached through a link.
std::string write_boundary(const FileTree& disk, const std::string& path) {
  for (std::string folder = parent_path(path); folder != "/"; folder = parent_path(folder)) {
    if (disk.kind(join_path(folder, "repo.yaml")) != FileKind::Missing) return folder;
  }
  return parent_path(path);
}

}  // namespace

bool Fixer::fix(const std::vector<Finding>& findings) {
  std::map<std::string, std::vector<const Fix*>> by_file;
  for (const Finding& finding : findings) {
    if (!finding.fix || (finding.fix->applicability == Applicability::Unsafe && !unsafe_too_))
      continue;
    by_file[finding.fix->edits.front().location.path].push_back(&*finding.fix);
  }
  bool changed = false;
  for (const auto& [path, fixes] : by_file) {
    if (refused_.contains(path)) continue;
    const std::string before = files_.read(path, "/");
    // The findings' offsets hold only for the text that they were made from.
    const SourceFile old_file(path, before);
    const bool unchanged = std::all_of(fixes.begin(), fixes.end(), [&](const Fix* fix) {
      return std::all_of(fix->edits.begin(), fix->edits.end(), [&](const Edit& edit) {
        return edit.location.bytes.end <= before.size() &&
               old_file.text(old_file.line_at(edit.location.bytes.begin))
                   .starts_with(edit.location.source_line) &&
               old_file.position(edit.location.bytes.begin).column == edit.location.begin.column;
      });
    });
    EditedText after = apply_fixes(before, fixes);
    if (!unchanged || python::parse(SourceFile(path, after.text)).tree == nullptr) {
      write_message(fmt::format(
          "{} is left as it is: {}\n", printable(relative_path(path)),
          unchanged ? "it would no longer parse after its fixes" : "it was edited meanwhile"));
      refused_.insert(path);
    } else if (after.text != before) {
      originals_.try_emplace(path, before);
      files_.write(path, std::move(after.text));
      fixes_made_ += after.applied.size();
      changed = true;
    }
  }
  return changed;
}

std::string Fixer::diff() const {
  std::string text;
  for (const auto& [path, before] : originals_)
    text += unified_diff(relative_path(path), before, files_.read(path, "/"));
  return text;
}

bool Fixer::write() const {
  bool all_written = true;
  for (const auto& [path, before] : originals_) {
    try {
      rewrite_file(path, write_boundary(disk_, path), before, files_.read(path, "/"));
    } catch (const Error& error) {
      write_message(fmt::format("spacklint: {}\n", printable(error.what())));
      all_written = false;
    }
  }
  return all_written;
}

}  // namespace spacklint
