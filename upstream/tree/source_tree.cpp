#include "upstream/tree/source_tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include "fetchcheck/sources/unpack.h"
#include "lint/base/bytes.h"
#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint::upstream {
namespace {

using Texts = std::map<std::string, std::string, std::less<>>;

bool describes_a_build(std::string_view path, std::uint64_t size) {
  constexpr std::uint64_t kTemplateBytes = 65536;
  const std::string_view name = file_name(path);
  if (name.ends_with(".in") && size <= kTemplateBytes && name != "Makefile.in") return true;
  return name.ends_with(".cmake") || name.ends_with(".m4") ||
         is_one_of(name,
                   {"CMakeLists.txt", "configure", "configure.ac", "configure.in", "meson.build",
                    "pyproject.toml", "setup.cfg", "setup.py", "PKG-INFO", "DESCRIPTION"});
}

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

bool TreeBuilder::add_file(const std::string& path, std::uint64_t size) {
  if (static_cast<std::size_t>(std::ranges::count(path, '/')) > limits::kArchiveDepth)
    throw fetch::UnpackError(
        fmt::format("its folders nest more than {} deep", limits::kArchiveDepth));
  if ((kept_bytes_ += path.size()) > limits::kKeptSourceBytes) {
    throw fetch::UnpackError(fmt::format("its names and build files have more than {} MiB",
                                         limits::kKeptSourceBytes >> 20));
  }
  tree_.names.push_back(path);
  // Whether the first folder is the root is known only at the end.
  const bool is_wanted = describes_a_build(path, size) || tree_.asked.contains(path) ||
                         tree_.asked.contains(std::string_view(path).substr(path.find('/') + 1));
  if (is_wanted && size > limits::kSourceFileBytes) tree_.too_large.insert(path);
  return is_wanted && size <= limits::kSourceFileBytes;
}

void TreeBuilder::add_text(const std::string& path, std::string text) {
  kept_bytes_ += text.size();
  text.shrink_to_fit();
  tree_.texts[path] = std::move(text);
}

void TreeBuilder::add_link(const std::string& path, std::string_view target) {
  add_file(path, 0);
  kept_bytes_ += path.size() + target.size();
  const std::string resolved = path_within(folder_of(path), target);
  tree_.texts.erase(path);
  tree_.links[path] = target.starts_with('/') || resolved == ".." ? "" : resolved;
}

SourceTree TreeBuilder::finish(bool strips_top) && {
  sort_unique(tree_.names);
  const std::string top = strips_top ? only_folder(tree_.names) : "";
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
