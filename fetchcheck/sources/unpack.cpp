#include "fetchcheck/sources/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <array>

#include "lint/base/limits.h"

namespace spacklint::fetch {

Unpacker::Unpacker(const std::string& path, bool or_plain)
    : reader_(archive_read_new(), archive_read_free) {
  // If libarchive was built without one of these filters, it returns a warning and would run an
  // external program instead, which must not happen.
  for (const auto support :
       {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
        archive_read_support_filter_xz, archive_read_support_filter_compress}) {
    if (support(get()) != ARCHIVE_OK) throw Error("libarchive lacks gzip, bzip2 or xz");
  }
  archive_read_support_format_tar(get());
  archive_read_support_format_zip(get());
  if (or_plain) archive_read_support_format_raw(get());
  constexpr std::size_t kBlockBytes = std::size_t{256} << 10;
  check(archive_read_open_filename(get(), path.c_str(), kBlockBytes));
  if (archive_filter_count(get()) - 1 > limits::kArchiveLayers)
    throw UnpackError(
        fmt::format("it is compressed more than {} times over", limits::kArchiveLayers));
}

void Unpacker::check(long status) const {
  if (status >= 0 || status == ARCHIVE_WARN) return;
  const char* cause = archive_error_string(get());
  throw UnpackError(fmt::format("it is cut off, damaged or no archive ({})",
                                cause != nullptr ? cause : "no reason given"));
}

std::string Unpacker::read_entry(std::size_t most_bytes) const {
  std::string bytes;
  std::array<char, 16384> block{};
  while (const la_ssize_t count = archive_read_data(get(), block.data(), block.size())) {
    check(count < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
    bytes.append(block.data(), count);
    if (bytes.size() > most_bytes)
      throw UnpackError(fmt::format("a file in it has more than {} MiB", most_bytes >> 20));
  }
  return bytes;
}

bool is_whole_archive(const std::string& path) try {
  const Unpacker unpacker(path, true);
  archive_entry* entry = nullptr;
  std::uint64_t unpacked = 0;
  for (int status = 0;
       (status = archive_read_next_header(unpacker.get(), &entry)) != ARCHIVE_EOF;) {
    unpacker.check(status);
    if (archive_format(unpacker.get()) == ARCHIVE_FORMAT_RAW &&
        archive_filter_count(unpacker.get()) == 1)
      return false;
    const void* block = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    while ((status = archive_read_data_block(unpacker.get(), &block, &size, &offset)) !=
           ARCHIVE_EOF) {
      unpacker.check(status);
      if ((unpacked += size) > limits::kUnpackedBytes) return false;
    }
  }
  return true;
} catch (const UnpackError&) {
  return false;
}

std::string unpack_file(const std::string& path, std::size_t most_bytes) {
  const Unpacker unpacker(path, true);
  archive_entry* entry = nullptr;
  for (std::size_t count = 0; count < limits::kArchiveDepth; ++count) {
    const int status = archive_read_next_header(unpacker.get(), &entry);
    if (status == ARCHIVE_EOF) break;
    unpacker.check(status);
    if (archive_entry_filetype(entry) == AE_IFREG) return unpacker.read_entry(most_bytes);
  }
  throw UnpackError("it holds no file");
}

}  // namespace spacklint::fetch
