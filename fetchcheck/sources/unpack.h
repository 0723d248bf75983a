#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "lint/base/error.h"
#include "lint/base/limits.h"

struct archive;

namespace spacklint::fetch {

/// An archive is damaged, or past a limit. The message names the cause.
class UnpackError : public Error {
 public:
  using Error::Error;
};

/// A reader of libarchive's, for the formats that Spack unpacks. It never starts a program.
class Unpacker {
 public:
  /// With `or_plain`, what is no archive counts as one with a single file. Throws UnpackError, as
  /// does `check`.
  Unpacker(const std::string& path, bool or_plain);

  archive* get() const { return reader_.get(); }
  /// For what a function of libarchive returned.
  void check(long status) const;
  /// The rest of the present entry, unless that is more than `most_bytes`.
  std::string read_entry(std::size_t most_bytes) const;

 private:
  std::shared_ptr<archive> reader_;
};

/// Whether the file is an archive, or compressed, and can be read to its end.
bool is_whole_archive(const std::string& path);

/// The one file that a compressed patch or log holds. Throws UnpackError.
std::string unpack_file(const std::string& path, std::size_t most_bytes = limits::kSourceFileBytes);

}  // namespace spacklint::fetch
