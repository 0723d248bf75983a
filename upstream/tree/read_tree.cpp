#include "upstream/tree/read_tree.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <filesystem>

#include <clocale>
#include "fetchcheck/sources/unpack.h"
#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/source/file_tree.h"

namespace spacklint::upstream {
namespace {

using fetch::UnpackError;

/// Sets this thread's locale to UTF-8 while it lives. libarchive converts a name that is marked as
/// UTF-8 to the locale's encoding, and in the "C" locale gives no name at all if it is not ASCII.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t kUtf8 = [] {
      locale_t found{};
      // An older system may lack the locale C.UTF-8.
      for (const char* name : {"C.UTF-8", "en_US.UTF-8"}) {
        if (found == locale_t{}) found = ::newlocale(LC_CTYPE_MASK, name, locale_t{});
      }
      return found;
    }();
    former_ = ::uselocale(kUtf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(former_); }

 private:
  locale_t former_;
};

/// Normalises the name of an archive's entry. As tar does, this drops a leading slash and refuses
/// `..`.
std::string checked_name(const char* name) {
  if (contains(split(name, '/'), ".."))
    throw UnpackError(fmt::format("the name {} in it leads out of its folder", name));
  return path_within("", name);
}

}  // namespace

SourceTree read_archive(const std::string& path, Paths asked) {
  const std::uint64_t most_bytes =
      std::max(limits::kUnpackedBytes, limits::kUnpackedRatio * std::filesystem::file_size(path));
  const Utf8Locale locale;
  const fetch::Unpacker unpacker(path, false);
  TreeBuilder builder(std::move(asked));

  std::uint64_t unpacked = 0;
  archive_entry* entry = nullptr;
  for (int status = 0;
       (status = archive_read_next_header(unpacker.get(), &entry)) != ARCHIVE_EOF;) {
    unpacker.check(status);

    // The entry's header gives its size, so a decompression bomb is refused before it is unpacked.
    const auto size = static_cast<std::uint64_t>(archive_entry_size(entry));
    if (size > most_bytes || (unpacked += size) > most_bytes)
      throw UnpackError(fmt::format("it unpacks to more than {} GiB", most_bytes >> 30));
    const char* written = archive_entry_pathname(entry);
    const std::string name = written != nullptr ? checked_name(written) : "";
    const bool is_folder = name.empty() || archive_entry_filetype(entry) == AE_IFDIR;
    if (written == nullptr) {
      builder.add_nameless();
    } else if (const char* twin = archive_entry_hardlink(entry); twin != nullptr && !is_folder) {
      builder.add_twin(name, checked_name(twin));
    } else if (const char* target = archive_entry_symlink(entry); target != nullptr && !is_folder) {
      builder.add_link(name, target);
    } else if (archive_entry_filetype(entry) == AE_IFREG && !is_folder) {
      builder.add_file(name, size, [&] { return unpacker.read_entry(limits::kSourceFileBytes); });
    } else {
      builder.add_folder(name);
    }
  }
  return std::move(builder).finish(true);
}

SourceTree read_folder(const std::string& path, Paths asked) try {
  namespace fs = std::filesystem;
  TreeBuilder builder(std::move(asked));

  for (fs::recursive_directory_iterator entry(path); entry != end(entry); ++entry) {
    const std::string name = entry->path().lexically_relative(path);
    if (entry->path().filename() == ".git") {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink()) {
      builder.add_link(name, fs::read_symlink(*entry).native());
    } else if (entry->is_regular_file()) {
      builder.add_file(name, entry->file_size(),
                       [&] { return read_regular_file(entry->path(), limits::kSourceFileBytes); });
    } else {
      builder.add_folder(name);
    }
  }
  return std::move(builder).finish(false);
} catch (const std::filesystem::filesystem_error& error) {
  throw UnpackError(fmt::format("{}: {}", error.path1().native(), error.code().message()));
} catch (const ReadError& error) {
  throw UnpackError(error.what());
}

}  // namespace spacklint::upstream
