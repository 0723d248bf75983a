#pragma once

#include <string>
#include <string_view>

namespace spacklint {

/// Whether to wait until the bytes are on the disk. If not, a power cut may damage the file.
enum class Flush : bool { No, Yes };

/// Creates or replaces `path` in one step: a reader, a crash or a full disk sees the old bytes or
/// the new. An existing file's mode is kept; a link is refused. Throws Error.
void write_atomically(const std::string& path, std::string_view text, Flush flush = Flush::Yes);

/// Replaces a recipe that was read as `before`. Throws Error, with the file untouched, if it has
/// been edited since or if any part of its path below `boundary` is a link.
void rewrite_file(const std::string& path, const std::string& boundary, std::string_view before,
                  std::string_view after);

/// Removes the temporary files that processes killed while writing `path` have left beside it.
void remove_abandoned_writes(const std::string& path);

}  // namespace spacklint
