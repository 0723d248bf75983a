#include "installed/library_search.h"

#include <fnmatch.h>

#include <cstring>
#include <filesystem>

#include "installed/install_tree.h"
#include "lint/base/strings.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint::installed {
namespace {

/// Reads /etc/ld.so.cache, and returns the libraries' paths by name. glibc's
/// sysdeps/generic/dl-cache.h gives the layout. Before glibc 2.32, the file begins with a table in
/// an older layout, which is skipped.
std::multimap<std::string, std::string> read_loader_cache() try {
  constexpr std::size_t kCountAt = 20;
  constexpr std::size_t kEntriesAt = 48;
  struct Entry {
    std::int32_t flags;
    std::uint32_t name;
    std::uint32_t path;
    std::uint32_t unused;
    std::uint64_t capabilities;
  };
  const std::string file = read_regular_file("/etc/ld.so.cache", limits::kSourceFileBytes);
  const std::string_view table =
      std::string_view(file).substr(std::min(file.find("glibc-ld.so.cache1.1"), file.size()));
  std::multimap<std::string, std::string> libraries;
  if (table.size() < kEntriesAt) return libraries;
  std::uint32_t count = 0;
  std::memcpy(&count, &table[kCountAt], sizeof count);
  for (std::size_t i = 0; i < count && kEntriesAt + (i + 1) * sizeof(Entry) <= table.size(); ++i) {
    Entry entry{};
    std::memcpy(&entry, &table[kEntriesAt + i * sizeof entry], sizeof entry);
    // Skip an entry that needs special processor capabilities, as the library also has a plain
    // entry.
    if (entry.capabilities == 0 && std::max(entry.name, entry.path) < table.size())
      libraries.emplace(&table[entry.name], &table[entry.path]);
  }
  return libraries;
} catch (const ReadError&) {
  return {};
}

/// The folders that `$LIB` may stand for. Each distribution builds one of them into its loader,
/// which also searches that folder below `/` and `/usr` as a last resort.
constexpr std::array kLibraryFolders = {"lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "lib64",
                                        "lib"};

std::string with_token(std::string_view text, const std::string& token, std::string_view value) {
  return replace_all(replace_all(text, "${" + token + "}", value), "$" + token, value);
}

/// Expands `$ORIGIN` and `$LIB` in an entry of the binary's RPATH. A relative entry gives no
/// folders, because it depends on the user's working directory.
std::vector<std::string> expanded(const std::string& entry, const Binary& binary) {
  const std::string folder = with_token(entry, "ORIGIN", parent_path(binary.path));
  if (!folder.starts_with('/')) return {};
  if (!contains(folder, "$")) return {folder};
  std::vector<std::string> folders;
  folders.reserve(kLibraryFolders.size());
  for (const char* each : kLibraryFolders) folders.push_back(with_token(folder, "LIB", each));
  return folders;
}

}  // namespace

LibrarySearch::LibrarySearch() : cached_(read_loader_cache()) {}

bool LibrarySearch::is_library(const std::string& path) const {
  return libraries_.get(path, [&] { return read_binary(path).is_loadable(); });
}

std::string LibrarySearch::find(const Binary& binary, const std::string& name) const {
  if (name == binary.soname) return binary.path;
  if (contains(name, "/")) {
    for (const std::string& path : expanded(name, binary)) {
      if (is_library(path)) return path;
    }
    return {};
  }
  for (const std::string& entry : binary.search_path) {
    for (const std::string& folder : expanded(entry, binary)) {
      if (std::string path = join_path(folder, name); is_library(path)) return path;
    }
  }
  // The glibc-hwcaps subfolders are searched only after all plain folders, because the processor
  // decides which of them the loader tries.
  for (const std::string& entry : binary.search_path) {
    for (const std::string& folder : expanded(entry, binary)) {
      const std::string levels = join_path(folder, "glibc-hwcaps");
      for (const DirectoryEntry& level :
           levels_.get(levels, [&] { return DiskTree().list(levels); })) {
        if (std::string path = join_path(join_path(levels, level.name), name); is_library(path))
          return path;
      }
    }
  }
  if (binary.shuns_system) return {};
  for (auto [entry, end] = cached_.equal_range(name); entry != end; ++entry) {
    if (is_library(entry->second)) return entry->second;
  }
  for (const char* folder : kLibraryFolders) {
    for (const char* root : {"/", "/usr"}) {
      if (std::string path = join_path(join_path(root, folder), name); is_library(path))
        return path;
    }
  }
  return {};
}

const Owner& LibrarySearch::owner_of(const std::string& path) const {
  // Symbolic links are resolved in the folder's path, but not in the file's name. A package that
  // installs a link to another package's library counts as the owner of that link.
  const std::string folder = parent_path(path);
  return owners_.get(folder, [&]() -> Owner {
    std::error_code error;
    const std::string real = std::filesystem::canonical(folder, error);
    if (error || real == "/") return {};
    if (!is_prefix(real)) return owner_of(real);
    try {
      const ConcreteNode node = read_installed_spec(real).nodes.front();
      return {node.hash, node.label()};
    } catch (const Error&) {
      return {};
    }
  });
}

bool is_runtime_library(const std::string& name) {
  static const std::vector<std::string> kPatterns = [] {
    constexpr std::string_view kTable =
#include "runtime_libraries.table.inc"
        ;
    std::vector<std::string> patterns;
    for (const std::string_view line : split(kTable, '\n')) {
      for (const std::string_view word : split_words(line.starts_with('#') ? "" : line))
        patterns.emplace_back(word);
    }
    return patterns;
  }();
  static const Memo<bool> kAnswers;
  return kAnswers.get(name, [&] {
    return std::ranges::any_of(kPatterns, [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    });
  });
}

}  // namespace spacklint::installed
