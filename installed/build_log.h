#pragma once

#include <set>

#include "lint/report/finding.h"

namespace spacklint::installed {

/// What the output of a build that succeeded gives away.
struct BuildLog {
  struct UnusedOption {
    /// "CMake", "configure" or "Meson".
    std::string_view tool;
    /// Without `-D`, but with `--with-`.
    std::string name;
    Location location;
  };
  struct Download {
    /// The program that made it.
    std::string_view tool;
    Location location;
    /// False if the files may as well have come from a local folder.
    bool is_certain = true;
  };

  /// Only those that Spack itself put on a command line.
  std::vector<UnusedOption> unused_options;
  /// The first of each tool.
  std::vector<Download> downloads;
  struct Compiler {
    std::string language;
    /// The build system said that it works. Otherwise the log only shows a call, which may have
    /// failed.
    bool is_confirmed;
    Location location;
  };
  /// At most one for each language.
  std::vector<Compiler> compilers;
};

BuildLog read_build_log(const std::string& path, std::string_view text);

/// CMake's FetchContent prints nothing by default, but leaves a trace in the text of
/// `CMakeCache.txt`.
std::optional<BuildLog::Download> find_fetched_content(const std::string& path,
                                                       std::string_view cache);

/// The languages whose compilers ran, from what Spack's compiler wrapper writes under SPACK_DEBUG.
/// `environment` is the text of `spack-build-env.txt`, which says which compiler is whose.
std::set<std::string> compiled_languages(std::string_view calls, std::string_view environment);

/// Spack's name for a language that a build system calls "C++", "CXX", "FC" and so on.
std::string language_named(std::string_view name);

}  // namespace spacklint::installed
