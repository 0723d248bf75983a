#pragma once

#include <functional>
#include <string>
#include <string_view>

/// The one way to change a user's file. It is locked meanwhile, and keeps its owner, mode, ACL and
/// other extended attributes. A file that is read-only, stays locked, is a link, or has several
/// names is refused: both functions then throw an Error that names it, and leave it as it was.
namespace spacklint {

/// Changes a recipe from exactly the bytes `before` to `after`. It is also refused if it holds
/// anything else by now, or if any part of its path below `boundary` is a link.
void edit_user_file(const std::string& path, const std::string& boundary, std::string_view before,
                    std::string_view after);

/// Creates or replaces a file that the user named for output, such as a baseline. `renew` is given
/// the present bytes, which are empty for a new file, and returns the new ones. It throws Error to
/// leave a file of another kind alone. Runs that write one file take turns, so none loses another's
/// work.
void renew_user_file(const std::string& path,
                     const std::function<std::string(std::string_view present)>& renew);

/// The most that `renew_user_file` reads.
constexpr std::size_t kOutputFileBytes = std::size_t{1} << 30;

/// Why an edit is refused if its file no longer has the bytes that it was worked out from.
constexpr std::string_view kEditedMeanwhile = "it was edited meanwhile";

}  // namespace spacklint
