#pragma once

#include <string>
#include <string_view>

#include "lint/base/deferred_signals.h"
#include "lint/base/descriptor.h"

namespace spacklint {

/// Whether to wait until the bytes are on the disk. If not, a power cut may damage the file.
enum class Flush : bool { No, Yes };

/// A temporary file beside `target`, which is removed unless it is renamed over the target. Ctrl-C
/// is deferred while the object lives. On failure, every member throws an Error that names the
/// target.
class Replacement {
 public:
  Replacement(std::string target, mode_t mode);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  int descriptor() const { return file_.get(); }
  void fill(std::string_view text, Flush flush);
  void take_place();

 private:
  DeferredSignals deferred_;
  std::string target_;
  std::string path_;
  Descriptor file_;
};

/// Creates or replaces a file of spacklint's own, such as a cache, in one step: a reader, a crash
/// or a full disk sees the old bytes or the new. For users' files, see user_file.h. Throws Error.
void write_atomically(const std::string& path, std::string_view text, Flush flush = Flush::Yes);

/// Removes the temporary files that processes killed while writing `path` have left beside it.
void remove_abandoned_writes(const std::string& path);

/// Writes `text` over the start of an open file. On failure it returns false, with `errno` set.
bool write_from_start(int file, std::string_view text);

/// Throws an Error that says that `path` cannot be written, and why. Without a `cause`, the reason
/// is taken from `errno`.
[[noreturn]] void fail_to_write(const std::string& path, std::string_view cause = {});

}  // namespace spacklint
