#include "driver/fixing.h"

#include <fmt/format.h>

#include <algorithm>

#include <set>
#include "lint/base/strings.h"
#include "lint/python/syntax.h"
#include "lint/report/edits.h"
#include "lint/source/path.h"
#include "lint/source/user_file.h"
#include "lint/yaml/document.h"

namespace spacklint {
namespace {

/// The root of the repository or checkout that holds `path`. No fix is written through a symlink
/// below this folder.
std::string write_boundary(const FileTree& disk, const std::string& path) {
  for (std::string folder = parent_path(path); folder != "/"; folder = parent_path(folder)) {
    if (disk.kind(join_path(folder, "repo.yaml")) != FileKind::Missing ||
        disk.kind(join_path(folder, ".git")) != FileKind::Missing)
      return folder;
  }
  return parent_path(path);
}

bool were_made_from(std::string_view text, const std::vector<const Fix*>& fixes) {
  const std::uint64_t hash = stable_hash(text);
  return std::ranges::all_of(fixes, [&](const Fix* fix) {
    return std::ranges::all_of(fix->edits,
                               [&](const Edit& edit) { return edit.file_hash == hash; });
  });
}

/// A key that is equal for two findings if they ask for the same fix of the same code.
std::string fix_key(const Finding& finding) {
  std::string key = identity_key(finding) + finding.message + finding.location.source_line;
  for (const Edit& edit : finding.fix->edits) key += edit.location.source_line + edit.text;
  return key;
}

bool parses(const SourceFile& file) {
  if (file.path().ends_with(".py")) return python::parse(file).tree != nullptr;
  return !yaml::Document(file).problem();
}

}  // namespace

std::size_t Fixer::fixes_made() const {
  std::size_t count = 0;
  for (const auto& [path, file] : changed_) count += file.fixes;
  return count;
}

bool Fixer::has_failed() const {
  return std::ranges::any_of(refusals_, [](const auto& each) { return each.second.is_failure; });
}

bool Fixer::fix(const std::vector<Finding>& findings) {
  ++passes_;
  std::map<std::string, std::vector<const Finding*>> by_file;
  for (const Finding& finding : findings) {
    if (!finding.fix || (finding.fix->applicability == Applicability::Unsafe && !unsafe_too_))
      continue;
    by_file[finding.fix->edits.front().location.path].push_back(&finding);
  }
  bool changed = false;
  for (const auto& [path, fixable] : by_file) {
    if (!refusals_.contains(path) && fix_file(path, fixable)) changed = true;
  }
  return changed;
}

bool Fixer::refuse(const std::string& path, std::string_view cause, bool is_failure) {
  refusals_[path] = {fmt::format("{} is left as it is: {}", relative_path(path), cause),
                     is_failure};
  auto earlier = changed_.extract(path);
  if (!earlier.empty()) files_.write(path, std::move(earlier.mapped().original));
  return !earlier.empty();
}

bool Fixer::fix_file(const std::string& path, const std::vector<const Finding*>& findings) {
  constexpr int kMostPasses = 100;
  std::vector<const Fix*> fixes;
  std::map<std::string, std::size_t> calls;
  for (const Finding* finding : findings) {
    fixes.push_back(&*finding->fix);
    ++calls[fix_key(*finding)];
  }
  if (const auto earlier = changed_.find(path); earlier != changed_.end()) {
    for (const auto& [key, count] : earlier->second.made) {
      if (calls[key] >= count)
        return refuse(path, "a finding came back after its fix was made", false);
    }
  }
  if (passes_ > kMostPasses) return false;

  std::string before;
  try {
    before = files_.read(path, "/");
  } catch (const ReadError& error) {
    return refuse(path, error.what(), true);
  }
  if (!were_made_from(before, fixes)) return refuse(path, kEditedMeanwhile, true);
  EditedText after = apply_fixes(before, fixes);
  // Quotes are added to YAML one spec at a time, so it may not parse until the last pass.
  if (!parses(SourceFile(path, after.text)) &&
      (path.ends_with(".py") || parses(SourceFile(path, before))))
    return refuse(path, "it would no longer parse after its fixes", false);
  if (after.text == before) return false;
  Changed& changed = changed_.try_emplace(path, Changed{before}).first->second;
  changed.fixes += after.applied.size();
  const std::set<const Fix*> applied(after.applied.begin(), after.applied.end());
  for (const Finding* finding : findings) {
    if (applied.contains(&*finding->fix))
      changed.made[fix_key(*finding)] = calls[fix_key(*finding)];
  }
  files_.write(path, std::move(after.text));
  return true;
}

std::string Fixer::diff() const {
  std::string text;
  for (const auto& [path, file] : changed_)
    text += unified_diff(relative_path(path), file.original, files_.read(path, "/"));
  return text;
}

void Fixer::write() {
  std::erase_if(changed_, [&](const auto& entry) {
    const auto& [path, file] = entry;
    try {
      edit_user_file(path, write_boundary(disk_, path), file.original, files_.read(path, "/"));
      return false;
    } catch (const Error& error) {
      refusals_[path] = {error.what()};
      return true;
    }
  });
}

}  // namespace spacklint
