#include "installed/contents.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <climits>
#include <cstring>

#include "installed/excerpt.h"
#include "lint/base/descriptor.h"
#include "lint/base/platform.h"
#include "lint/report/not_checked.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"
#include "upstream/python/requirement.h"

namespace spacklint::installed {
namespace {

using Holder = BuildPath::Holder;

std::string_view suffix_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : name.substr(dot + 1);
}

/// Whether files with this suffix are data that need not be opened. Most files of a prefix are, and
/// opening them would take most of the time.
bool is_plain_data(std::string_view suffix) {
  return is_one_of(suffix, {"h",   "hpp", "hh",   "hxx", "ipp", "tcc",  "inc", "mod", "c",   "cpp",
                            "pyc", "pyi", "pxd",  "pm",  "pod", "html", "css", "png", "svg", "jpg",
                            "pdf", "txt", "json", "xml", "rst", "md",   "mo",  "gz",  "a"});
}

/// Whether the folder holds only data, such as manual pages. Such files are many, and their
/// suffixes do not show that they are data.
bool holds_plain_data(std::string_view folder) {
  return file_name(parent_path(folder)) == "share" &&
         is_one_of(file_name(folder), {"man", "info", "locale", "terminfo", "zoneinfo"});
}

std::optional<BuildPath::Target> target_of(std::string_view path) {
  if (contains(path, "/spack-stage-")) return BuildPath::Target::Stage;
  if (contains(path, "/lib/spack/env/") ||
      (contains(path, "/compiler-wrapper") && contains(path, "/libexec/spack/")))
    return BuildPath::Target::CompilerWrapper;
  return std::nullopt;
}

class Reader {
 public:
  explicit Reader(const std::string& prefix) : prefix_(prefix) {}

  Contents read() && {
    read_folder(AT_FDCWD, prefix_, prefix_, 0, false);
    return std::move(contents_);
  }

 private:
  void fail(const std::string& path) {
    contents_.unread.push_back({path, fmt::format("it cannot be read: {}", strerror(errno)), true});
  }

  /// Reads the folder `own_name` of the open folder `parent`. Its whole path is `folder`.
  void read_folder(int parent, const std::string& own_name, const std::string& folder,
                   std::size_t depth, bool is_data) {
    if (depth > limits::kPrefixDepth)
      throw Error(fmt::format("its folders are nested more than {} deep", limits::kPrefixDepth));
    const Descriptor listing(
        ::openat(parent, own_name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!listing) return fail(folder);
    const int at = listing.get();
    std::vector<std::pair<std::string, unsigned char>> entries;
    platform::list_folder(at, [&](std::string_view name, unsigned char type) {
      // Python keeps only compiled modules in `__pycache__`, and those are many.
      if (is_one_of(name, {".", "..", "__pycache__"}) || (depth == 0 && name == ".spack")) return;
      if (++entries_ > limits::kPrefixEntries)
        throw Error(fmt::format("it has more than {} files", limits::kPrefixEntries));
      entries.emplace_back(name, type);
    });
    std::ranges::sort(entries);
    for (auto& [name, type] : entries) {
      struct stat status {};
      if (type == DT_UNKNOWN && ::fstatat(at, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0)
        type = IFTODT(status.st_mode);
      if (type == DT_DIR) {
        const std::string inner = join_path(folder, name);
        read_folder(at, name, inner, depth + 1, is_data || holds_plain_data(inner));
        continue;
      }
      if (type == DT_LNK) read_link(at, folder, name);
      if (type == DT_REG && !is_data) read_file(at, folder, name);
      contents_.names.push_back(std::move(name));
    }
  }

  void read_link(int at, const std::string& folder, const std::string& name) {
    std::array<char, PATH_MAX> buffer;
    const ssize_t size = ::readlinkat(at, name.c_str(), buffer.data(), buffer.size());
    if (size < 0) return fail(join_path(folder, name));
    const std::string_view target(buffer.data(), size);
    struct stat status {};
    if (target_of(target) == BuildPath::Target::Stage) {
      note_path(target, Holder::Link, Location::of_path(join_path(folder, name)));
    } else if (::fstatat(at, name.c_str(), &status, 0) != 0 && errno != EACCES) {
      contents_.broken_links.emplace_back(join_path(folder, name), target);
    }
  }

  void read_file(int at, const std::string& folder, const std::string& name) {
    const std::string_view suffix = suffix_of(name);
    if (is_one_of(suffix, {"pc", "cmake", "la"}))
      return read_text(folder, name, &Reader::scan_paths);
    if ((name == "METADATA" && is_distribution(folder, ".dist-info")) ||
        (name == "requires.txt" && is_distribution(folder, ".egg-info")))
      return read_text(folder, name, &Reader::read_distribution);
    // Skip a file without execute permission, unless its name is that of a shared library, which
    // can be loaded without that permission.
    struct stat status {};
    if (is_plain_data(suffix) ||
        (!contains(name, ".so") && !is_one_of(suffix, {"dylib", "node", "oct", "mex"}) &&
         ::fstatat(at, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
         (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) == 0))
      return;
    std::string path = join_path(folder, name);
    const Descriptor file(
        ::openat(at, name.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    std::array<char, PATH_MAX> buffer;
    const ssize_t size = file ? ::read(file.get(), buffer.data(), buffer.size()) : -1;
    if (size < 0) return fail(path);
    const std::string_view head(buffer.data(), size);
    if (head.starts_with("#!")) return read_script(path, head);
    add_binary(read_binary(std::move(path), file.get(), head));
  }

  void add_binary(Binary binary) {
    if (binary.is_loadable()) {
      for (const std::string& folder : binary.search_path)
        note_path(folder, Holder::Rpath, Location::of_path(binary.path));
      contents_.binaries.push_back(std::move(binary));
    } else if (binary.kind == Binary::Kind::Damaged) {
      contents_.unread.push_back({binary.path, "it is a damaged binary: " + binary.damage});
    } else if (binary.kind == Binary::Kind::Foreign) {
      contents_.unread.push_back({binary.path, "it is a binary for another kind of machine"});
    } else if (binary.kind == Binary::Kind::MachO) {
      contents_.unread.push_back({binary.path, "spacklint does not read the binaries of macOS"});
    }
  }

  void read_script(const std::string& path, std::string_view head) {
    std::string_view line = line_around(head, 0);
    // If a `#!` line is too long for the kernel, Spack moves it to the second line, and puts its
    // `sbang` script in the first.
    if (line.ends_with("/sbang") && line.size() + 1 < head.size())
      line = line_around(head, line.size() + 1);
    for (const std::string_view word : split_words(line)) {
      const std::size_t slash = word.find('/');
      if (slash != std::string_view::npos && target_of(word))
        note_path(word.substr(slash), Holder::Script,
                  excerpt_at(path, head, word.data() - head.data()));
    }
  }

  void read_text(const std::string& folder, const std::string& name,
                 void (Reader::*take)(const std::string& path, std::string_view text)) {
    const std::string path = join_path(folder, name);
    try {
      (this->*take)(path, read_regular_file(path, limits::kSourceFileBytes));
    } catch (const ReadError& error) {
      if (::access(path.c_str(), R_OK) != 0) return fail(path);
      contents_.unread.push_back({path, error.what()});
    }
  }

  /// Searches a text file for paths into the stage or to the compiler wrappers, and records the
  /// first path of each kind.
  void scan_paths(const std::string& path, std::string_view text) {
    constexpr std::string_view kEnds = " \t\r\n\"';=,:()<>";
    for (const std::string_view mark : {"/spack-stage-", "/lib/spack/env/", "/libexec/spack/"}) {
      for (std::size_t at = 0; (at = search_file(text, mark, at)) != std::string_view::npos;) {
        const std::size_t begin = text.find_last_of(kEnds, at) + 1;
        const std::size_t end = std::min(text.find_first_of(kEnds, at), text.size());
        const std::string_view word = text.substr(begin, end - begin);
        const std::string_view line = line_around(text, at);
        const bool is_comment = trim(line).starts_with('#');
        // A path in a `-prefix-map=` option is harmless, as the option only keeps that path out of
        // the debugging information.
        if (!is_comment && !text.substr(0, begin).ends_with("-prefix-map=") && target_of(word)) {
          note_path(word.substr(word.find('/')), Holder::BuildFile, excerpt_at(path, text, begin));
          break;
        }
        at = is_comment ? line.data() + line.size() - text.data() : end;
      }
    }
  }

  void note_path(std::string_view path, Holder holder, Location location) {
    // Paths inside the prefix are allowed, because the install tree may itself lie below a stage.
    const auto target = is_within(path, prefix_) ? std::nullopt : target_of(path);
    if (target)
      contents_.build_paths.push_back({*target, holder, std::string(path), std::move(location)});
  }

  /// Whether the folder is the metadata of a distribution directly in `site-packages` or
  /// `dist-packages`. Deeper metadata belongs to a copy that some package vendors.
  static bool is_distribution(const std::string& folder, std::string_view suffix) {
    return folder.ends_with(suffix) &&
           is_one_of(file_name(parent_path(folder)), {"site-packages", "dist-packages"});
  }

  void read_distribution(const std::string& path, std::string_view text) {
    constexpr std::string_view kField = "Requires-Dist:";
    const std::string folder = parent_path(path);
    Distribution& distribution = contents_.distributions.emplace_back(
        Distribution{upstream::normal_name(split(file_name(folder), '-').front())});
    const bool is_egg = folder.ends_with(".egg-info");
    std::string_view section;
    for (const std::string_view whole : split(text, '\n')) {
      std::string_view line = trim(whole);
      // The header fields end at the first empty line. A blank line inside a folded field still has
      // spaces, so it does not end them.
      if (!is_egg && is_one_of(whole, {"", "\r"})) break;
      if (is_egg && line.starts_with('[')) section = line.substr(1, line.size() - 2);
      if (is_egg ? line.empty() || line.starts_with('[') : !whole.starts_with(kField)) continue;
      // Skip the requirements of extras. An egg's section is `[extra]`, `[:marker]` or
      // `[extra:marker]`.
      if (!section.empty() && !section.starts_with(':')) continue;
      if (!is_egg) line = trim(line.substr(kField.size()));
      std::optional<upstream::Need> need = upstream::parse_requirement(line, {});
      if (!need) {
        contents_.unread.push_back({path, "one of its requirements is not valid"});
        continue;
      }
      if (!section.empty()) upstream::add_marker(*need, section.substr(1));
      if (distribution.needs.size() == limits::kPythonRequirements)
        throw ReadError(
            fmt::format("it has more than {} requirements", limits::kPythonRequirements));
      if (need->extra.empty())
        distribution.needs.emplace_back(*need, excerpt_at(path, text, line.data() - text.data()));
    }
  }

  const std::string& prefix_;
  Contents contents_;
  std::size_t entries_ = 0;
};

}  // namespace

Contents read_contents(const std::string& prefix) { return Reader(prefix).read(); }

std::vector<Finding> notes_on_unread(const Contents& contents, const std::string& prefix,
                                     const std::string& package, std::string_view label) {
  std::map<std::string_view, std::vector<const Contents::Unread*>> by_reason;
  for (const Contents::Unread& file : contents.unread) by_reason[file.reason].push_back(&file);
  std::vector<Finding> notes;
  for (const auto& [reason, files] : by_reason) {
    const Contents::Unread& first = *files.front();
    const std::string others =
        files.size() > 1 ? fmt::format(" (likewise {})", count_of(files.size() - 1, "more file"))
                         : "";
    notes.push_back((first.is_failure ? failed_to_check : not_checked)(
        package, Location::of_path(first.path),
        fmt::format("{} of {} was not checked, because {}{}", relative_path(first.path, prefix),
                    label, reason, others),
        ""));
  }
  return notes;
}

}  // namespace spacklint::installed
