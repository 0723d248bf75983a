#include "lint/cache/stamps.h"

namespace spacklint {
namespace {

constexpr std::string_view kRecipeEnding = "/package.py";

}  // namespace

template <typename Take>
std::uint64_t Stamps::once(std::string_view directory, std::atomic<std::uint64_t> Folder::*stamp,
                           Take take) const {
  std::atomic<std::uint64_t>& kept =
      folders_[directory.size() % folders_.size()].find_or_add(directory, [] { return Folder(); }).*
      stamp;
  if (std::uint64_t seen = kept; seen == kNotTaken) kept.compare_exchange_strong(seen, take());
  return kept;
}

std::uint64_t Stamps::of_folder(std::string_view directory) const {
  return once(directory, &Folder::own, [&] { return files_.folder_stamp(std::string(directory)); });
}

std::uint64_t Stamps::of_file(const std::string& path) const {
  if (!path.ends_with(kRecipeEnding)) return files_.stamp(path);
  return once(std::string_view(path).substr(0, path.size() - kRecipeEnding.size()), &Folder::recipe,
              [&] { return files_.stamp(path); });
}

}  // namespace spacklint
