#include "lint/repo/repository_files.h"

#include "lint/repo/marks.h"
#include "lint/source/path.h"

namespace spacklint {

std::string encode_listing(const std::vector<DirectoryEntry>& entries) {
  ByteWriter out;
  out.number(entries.size());
  for (const auto& [name, kind, is_link] : entries) {
    out.text(name);
    out.number(2 * static_cast<unsigned>(kind) + (is_link ? 1 : 0));
  }
  return std::move(out.bytes);
}

RepositoryFiles::RepositoryFiles(const FileTree& tree, std::string root, StoreAccess access)
    : tree_(tree),
      root_(std::move(root)),
      access_(std::move(access)),
      stored_(access_, "files " + root_) {}

std::string_view RepositoryFiles::key_of(std::string_view path) const {
  return is_within(path, root_) ? path.substr(root_.size()) : path;
}

RepositoryFiles::File& RepositoryFiles::file_at(const std::string& path) const {
  return files_.find_or_add(key_of(path), [] { return File(); });
}

bool RepositoryFiles::is_behind_link(const std::string& directory) const {
  if (directory.size() <= root_.size()) return directory != root_;
  const std::string above = parent_path(directory);
  const std::vector<DirectoryEntry>& entries = listing(above);
  const auto entry =
      std::ranges::lower_bound(entries, file_name(directory), {}, &DirectoryEntry::name);
  return entry == entries.end() || entry->is_link || is_behind_link(above);
}

std::uint64_t RepositoryFiles::stamp_of(File& file, const std::string& path) const {
  // A file below a symbolic link gets no stamp, because the link may be changed to lead out of the
  // repository while the file stays the same.
  return file.stamp.get(
      [&] { return stored_ && !is_behind_link(parent_path(path)) ? tree_.stamp(path) : 0; });
}

RepositoryFiles::Content RepositoryFiles::read_now(const std::string& path) const {
  try {
    Content content{tree_.read(path, root_)};
    content.digest = digest_of(content.text);
    return content;
  } catch (const ReadError& error) {
    return {"", error.what(), mixed(1, digest_of(error.what()))};
  }
}

const RepositoryFiles::Look& RepositoryFiles::look_at(File& file, const std::string& path,
                                                      bool keeps_text) const {
  return file.look.get([&] {
    // The stamp is taken before the file is read. An edit in between then leaves an outdated stamp,
    // and not a current stamp with an outdated digest.
    const std::uint64_t stamp = stamp_of(file, path);
    const auto known = stored_.read(key_of(path), [&](ByteReader& in) -> std::optional<Look> {
      if (stamp == 0 || in.digest() != stamp) return std::nullopt;
      return Look{in.digest(), static_cast<std::uint8_t>(in.number())};
    });
    if (known) return *known;

    Content content = read_now(path);
    const Look look{content.digest, marks_of(content.text)};
    file.was_read = content.error.empty();
    if (stamp != 0 && file.was_read) {
      ByteWriter out;
      out.digest(stamp);
      out.digest(look.digest);
      out.number(look.marks);
      stored_.put(key_of(path), std::move(out.bytes));
    }
    if (keeps_text) file.unclaimed = std::move(content);
    return look;
  });
}

const RepositoryFiles::Look& RepositoryFiles::look_at(const std::string& path) const {
  return look_at(file_at(path), path, keeps_texts_);
}

RepositoryFiles::Content RepositoryFiles::read(const std::string& path) const {
  File& file = file_at(path);
  const Look& look = look_at(file, path, true);
  if (const std::lock_guard lock(file.mutex); file.unclaimed)
    return std::exchange(file.unclaimed, std::nullopt).value_or(Content());
  Content content = read_now(path);
  if (content.digest != look.digest && access_.store != nullptr) access_.store->distrust();
  return content;
}

FileKind RepositoryFiles::kind(const std::string& path) const {
  File& file = file_at(path);
  return file.was_read || stamp_of(file, path) != 0 ? FileKind::File : tree_.kind(path);
}

std::vector<DirectoryEntry> RepositoryFiles::list(const std::string& directory) const {
  using Entries = std::vector<DirectoryEntry>;
  const std::uint64_t stamp = stored_ ? tree_.folder_stamp(directory) : 0;
  if (stamp == 0) return tree_.list(directory);
  const std::string key = std::string(key_of(directory)) + '/';
  auto known = stored_.read(key, [&](ByteReader& in) -> std::optional<Entries> {
    if (in.digest() != stamp) return std::nullopt;
    Entries entries(in.count());
    for (DirectoryEntry& entry : entries) {
      entry.name = in.text();
      entry.kind = static_cast<FileKind>(in.number() / 2);
    }
    return entries;
  });
  if (known) return std::move(*known);

  Entries entries = tree_.list(directory);
  // A listing with a symbolic link is not cached, as the link's target may change while the folder
  // does not. Nor is an empty one, which may come from a failure.
  if (!entries.empty() && std::ranges::none_of(entries, &DirectoryEntry::is_link)) {
    ByteWriter out;
    out.digest(stamp);
    stored_.put(key, out.bytes + encode_listing(entries));
  }
  return entries;
}

const std::vector<DirectoryEntry>& RepositoryFiles::listing(const std::string& directory) const {
  return listings_.get(key_of(directory), [&] { return list(directory); });
}

}  // namespace spacklint
