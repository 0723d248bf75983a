#pragma once

#include <functional>
#include <string>
#include <string_view>

/// The one way to change a user's file. The file is locked during the change, and keeps its owner,
/// mode, ACL and other extended attributes. A file that is read-only, stays locked, is a symbolic
/// link, or has several hard links is refused: both functions then throw an Error that names it,
/// and leave it as it was.
namespace spacklint {

/// Changes a recipe from exactly the bytes `before` to `after`. Throws Error if the file no longer
/// holds `before`, or if any part of its path below `boundary` is a symbolic link.
void edit_user_file(const std::string& path, const std::string& boundary, std::string_view before,
                    std::string_view after);

/// Creates or replaces a file that the user named for output, such as a baseline. `renew` is given
/// the present bytes, which are empty for a new file, and returns the new ones. `renew` may throw
/// Error to leave a file of another kind unchanged. Runs that write the same file take turns, so
/// none loses another's work.
void renew_user_file(const std::string& path,
                     const std::function<std::string(std::string_view present)>& renew);

/// The size of the largest file that `renew_user_file` reads.
constexpr std::size_t kOutputFileBytes = std::size_t{1} << 30;

/// The reason that is given for refusing an edit, if the file has changed since the edit was
/// computed.
constexpr std::string_view kEditedMeanwhile = "it was edited meanwhile";

}  // namespace spacklint
