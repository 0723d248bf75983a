#include "driver/accepting.h"

#include <fmt/format.h>

#include <set>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/source/atomic_write.h"
#include "lint/source/file_tree.h"
#include "lint/source/git.h"
#include "lint/source/path.h"
#include "lint/source/user_file.h"

namespace spacklint {
namespace {

constexpr std::size_t kBaselineBytes = std::size_t{64} << 20;

/// Parses `present`, the current text of the baseline that is about to be rewritten. Throws Error
/// if that file must not be replaced.
Baseline entries_to_renew(std::string_view present, const std::string& path, bool covers_all) try {
  return trim(present).empty() ? Baseline() : parse_baseline(present);
} catch (const Error&) {
  if (!begins_as_baseline(present))
    fail_to_write(absolute_path(path),
                  "it exists, and is no baseline of this release; --write-baseline takes the name "
                  "of the file to write, such as spacklint-baseline.json");
  // Only a run that checks everything may replace a damaged baseline.
  if (!covers_all)
    throw Error(fmt::format("{} is no baseline that this run could add to; remove it first", path));
  return {};
}

}  // namespace

Baseline read_baseline(const BaselineSource& source) {
  try {
    if (source.revision.empty())
      return parse_baseline(read_regular_file(source.path, kBaselineBytes));
    const Git git(source.path);
    const std::string name = source.path.substr(join_path(git.root(), "").size());
    return parse_baseline(
        git.output({"cat-file", "blob", git.commit(source.revision) + ":" + name}));
  } catch (const Error& error) {
    throw Error(fmt::format("cannot use the baseline {}: {}; --write-baseline makes one",
                            relative_path(absolute_path(source.path)), error.what()));
  }
}

std::size_t renew_baseline(const std::string& path, const Baseline& found,
                           const EntryTest& is_judged, bool covers_all) {
  std::size_t kept = 0;
  renew_user_file(absolute_path(path), [&](std::string_view present) {
    const std::set<BaselineEntry> fresh(found.begin(), found.end());
    Baseline entries = entries_to_renew(present, path, covers_all);
    std::erase_if(entries,
                  [&](const auto& each) { return is_judged(each) || fresh.contains(each); });
    kept = entries.size();
    entries.insert(entries.end(), found.begin(), found.end());
    return render_baseline(entries);
  });
  return kept;
}

}  // namespace spacklint
