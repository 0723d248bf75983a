#include "upstream/tree/wanted.h"

#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint::upstream {
namespace {

constexpr std::uint64_t kTemplateBytes = std::uint64_t{64} << 10;
constexpr std::uint64_t kSideFileBytes = std::uint64_t{256} << 10;
/// The most folders above a file that a build may read, as in
/// `demo-1.0/python/src/demo/_build/version.py`.
constexpr std::ptrdiff_t kSideFileDepth = 5;

bool is_makefile(std::string_view lower_name, std::string_view ending) {
  return is_one_of(ending, {".mk", ".mak", ".make", ".am"}) ||
         (ending != ".in" &&
          (contains(lower_name, "makefile") || lower_name.starts_with("make.") ||
           lower_name.starts_with("makedef") || lower_name.starts_with("makerule")));
}

}  // namespace

Wanted wanted_by_readers(std::string_view path, std::uint64_t size) {
  const std::string_view name = file_name(path);
  const std::string_view ending = name.substr(std::min(name.rfind('.'), name.size()));
  if (is_one_of(ending, {".c", ".h", ".cpp", ".hpp", ".cc"})) return Wanted::No;
  if (is_one_of(ending, {".cmake", ".m4", ".wrap"}) ||
      (ending == ".in" && size <= kTemplateBytes && name != "Makefile.in") ||
      is_one_of(name, {"CMakeLists.txt", "configure",     "configure.ac",      "configure.in",
                       "meson.build",    "meson.options", "meson_options.txt", "pyproject.toml",
                       "setup.cfg",      "setup.py",      "PKG-INFO",          "METADATA",
                       "WHEEL",          "DESCRIPTION",   "Makevars",          "META.json",
                       "META.yml",       "Makefile.PL",   "Build.PL",          "go.mod"}))
    return Wanted::Yes;
  const std::string lower_name = to_lower(name);
  if (name == "Cargo.toml" || is_makefile(lower_name, ending))
    return size <= 4 * kSideFileBytes ? Wanted::Perhaps : Wanted::No;
  if (size > kSideFileBytes || std::ranges::count(path, '/') > kSideFileDepth) return Wanted::No;
  const bool is_side_file =
      is_one_of(ending, {".py", ".pyx", ".txt", ".toml", ".cfg", ".ini", ".pip", ".inc", ".conf",
                         ".config", ".def", ".defs", ".ac", ".sh", ".json"}) ||
      contains(lower_name, "version") || contains(lower_name, "require") ||
      is_one_of(name, {"NAMESPACE", "cpanfile", "rust-toolchain", "go.work", ".gitmodules"});
  return is_side_file ? Wanted::Perhaps : Wanted::No;
}

}  // namespace spacklint::upstream
