#include "upstream/tree/source_tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include "fetchcheck/sources/unpack.h"
#include "lint/base/bytes.h"
#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/tree/wanted.h"

namespace spacklint::upstream {
namespace {

using Texts = std::map<std::string, std::string, std::less<>>;

/// The limit on the total size of the kept files that are only `Wanted::Perhaps`.
constexpr std::size_t kSideBytes = std::size_t{16} << 20;

Texts without_prefix(Texts all, std::string_view prefix) {
  Texts inside;
  for (auto& [path, text] : all) {
    if (path.starts_with(prefix)) inside.emplace(path.substr(prefix.size()), std::move(text));
  }
  return inside;
}

}  // namespace

std::string path_within(std::string_view folder, std::string_view path) {
  std::vector<std::string_view> parts;
  for (const std::string_view half : {folder, path}) {
    for (const std::string_view part : split(half, '/')) {
      if (part == ".." && parts.empty()) return "..";
      if (part == "..") parts.pop_back();
      if (!is_one_of(part, {"", ".", ".."})) parts.push_back(part);
    }
  }
  return fmt::format("{}", fmt::join(parts, "/"));
}

std::string only_folder(const std::vector<std::string>& names) {
  std::string top;
  for (const std::string& name : names) {
    if (name.starts_with('.')) continue;
    if (top.empty()) top = name.substr(0, name.find('/') + 1);
    if (top.empty() || !name.starts_with(top)) return "";
  }
  return top;
}

std::string_view folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

void TreeBuilder::add_name(const std::string& path) {
  if (++entries_ > limits::kArchiveEntries)
    throw fetch::UnpackError(fmt::format("it has more than {} entries", limits::kArchiveEntries));
  if (static_cast<std::size_t>(std::ranges::count(path, '/')) > limits::kArchiveDepth)
    throw fetch::UnpackError(
        fmt::format("its folders nest more than {} deep", limits::kArchiveDepth));
  keep(path.size());
}

void TreeBuilder::keep(std::size_t bytes) {
  if ((kept_bytes_ += bytes) > limits::kKeptSourceBytes) {
    throw fetch::UnpackError(fmt::format("its names and build files have more than {} MiB",
                                         limits::kKeptSourceBytes >> 20));
  }
}

void TreeBuilder::add_folder(const std::string& path) {
  add_name(path);
  if (!path.empty() && !path.starts_with('.')) top_folders_.insert(path.substr(0, path.find('/')));
}

void TreeBuilder::add_file(const std::string& path, std::uint64_t size,
                           const std::function<std::optional<std::string>()>& read) {
  add_name(path);
  tree_.names.push_back(path);
  // A later entry of an archive replaces an earlier one.
  tree_.links.erase(path);
  tree_.texts.erase(path);
  tree_.too_large.erase(path);
  // Whether the top folder will be stripped is known only at the end, so the path is looked up both
  // with and without it.
  const bool is_asked = tree_.asked.contains(path) ||
                        tree_.asked.contains(std::string_view(path).substr(path.find('/') + 1));
  const Wanted wanted = is_asked ? Wanted::Yes : wanted_by_readers(path, size);
  if (wanted == Wanted::No) return;
  const Rank rank{std::ranges::count(path, '/'), size, path};
  if (wanted == Wanted::Perhaps && first_dropped_ && rank >= *first_dropped_) return;
  if (size > limits::kSourceFileBytes) {
    tree_.too_large.insert(path);
    return;
  }
  std::optional<std::string> text = read();
  if (!text) return;
  text->shrink_to_fit();
  keep(wanted == Wanted::Yes ? text->size() : path.size());
  if (wanted == Wanted::Perhaps) side_bytes_ += text->size() - side_files_[rank];
  if (wanted == Wanted::Perhaps) side_files_[rank] = text->size();
  tree_.texts[path] = std::move(*text);
  while (side_bytes_ > kSideBytes) {
    const auto last = side_files_.extract(std::prev(side_files_.end()));
    side_bytes_ -= last.mapped();
    tree_.texts.erase(std::get<std::string>(last.key()));
    first_dropped_ = last.key();
  }
}

void TreeBuilder::add_twin(const std::string& path, const std::string& twin) {
  const auto found = tree_.texts.find(twin);
  const bool is_known = found != tree_.texts.end() && twin != path;
  add_file(path, is_known ? found->second.size() : 0,
           [&] { return is_known ? std::optional(found->second) : std::nullopt; });
}

void TreeBuilder::add_link(const std::string& path, std::string_view target) {
  add_file(path, 0, [] { return std::nullopt; });
  keep(path.size() + target.size());
  const std::string resolved = path_within(folder_of(path), target);
  tree_.links[path] = target.starts_with('/') || resolved == ".." ? "" : resolved;
}

SourceTree TreeBuilder::finish(bool strips_top) && {
  sort_unique(tree_.names);
  std::string top = strips_top ? only_folder(tree_.names) : "";
  // Spack does not strip the top folder if another folder lies beside it, even an empty one.
  if (std::ranges::any_of(top_folders_, [&](const std::string& each) { return each + '/' != top; }))
    top.clear();
  std::erase_if(tree_.names, [&](const std::string& name) { return !name.starts_with(top); });
  for (std::string& name : tree_.names) name.erase(0, top.size());
  tree_.texts = without_prefix(std::move(tree_.texts), top);
  tree_.links = without_prefix(std::move(tree_.links), top);
  for (const std::string& path : std::exchange(tree_.too_large, {})) {
    if (path.starts_with(top)) tree_.too_large.insert(path.substr(top.size()));
  }
  for (auto& [path, target] : tree_.links)
    target = target.starts_with(top) ? target.substr(top.size()) : "";
  return std::move(tree_);
}

std::string SourceTree::encode() const {
  ByteWriter writer;
  const auto write_all = [&](const auto& paths) {
    writer.number(paths.size());
    for (const std::string& path : paths) writer.text(path);
  };
  write_all(names);
  write_all(asked);
  write_all(too_large);
  writer.number(nameless);
  for (const Texts* table : {&texts, &links}) {
    writer.number(table->size());
    for (const auto& [path, text] : *table) {
      writer.text(path);
      writer.text(text);
    }
  }
  return std::move(writer.bytes);
}

SourceTree SourceTree::decode(std::string_view bytes) {
  ByteReader reader{bytes};
  SourceTree tree;
  for (std::size_t left = reader.count(); left > 0; --left) tree.names.emplace_back(reader.text());
  for (Paths* paths : {&tree.asked, &tree.too_large}) {
    for (std::size_t left = reader.count(); left > 0; --left) paths->emplace(reader.text());
  }
  tree.nameless = reader.number();
  for (Texts* table : {&tree.texts, &tree.links}) {
    for (std::size_t left = reader.count(); left > 0; --left) {
      const std::string_view path = reader.text();
      table->emplace(path, reader.text());
    }
  }
  return tree;
}

}  // namespace spacklint::upstream
