#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "lint/base/error.h"
#include "lint/base/limits.h"

struct archive;

namespace spacklint::fetch {

/// Thrown if an archive is damaged or exceeds a limit. The message names the cause.
class UnpackError : public Error {
 public:
  using Error::Error;
};

/// A reader of libarchive's, for the formats that Spack unpacks. It never starts a program.
class Unpacker {
 public:
  /// Opens the archive at `path`. With `or_plain`, a file that is no archive is read as an archive
  /// with one entry. Throws UnpackError.
  Unpacker(const std::string& path, bool or_plain);

  archive* get() const { return reader_.get(); }
  /// Throws UnpackError if `status`, which a function of libarchive returned, is an error.
  void check(long status) const;
  /// Reads the rest of the current entry. Throws UnpackError if that is more than `most_bytes`.
  std::string read_entry(std::size_t most_bytes) const;

 private:
  std::shared_ptr<archive> reader_;
};

/// Whether the file is an archive, or compressed, and can be read to its end.
bool is_whole_archive(const std::string& path);

/// The one file that a compressed patch or log holds. Throws UnpackError.
std::string unpack_file(const std::string& path, std::size_t most_bytes = limits::kSourceFileBytes);

}  // namespace spacklint::fetch
