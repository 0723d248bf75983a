#pragma once

#include <set>

#include "lint/report/finding.h"

namespace spacklint::installed {

/// What spacklint learns from the output of a successful build.
struct BuildLog {
  struct UnusedOption {
    /// The build tool that ignored the option: "CMake", "configure" or "Meson".
    std::string_view tool;
    /// The option's name. It lacks a leading `-D`, but keeps a prefix such as `--with-`.
    std::string name;
    Location location;
  };
  struct Download {
    /// The program that downloaded something.
    std::string_view tool;
    Location location;
    /// Whether a download certainly happened. It is false if the files may have come from a local
    /// folder.
    bool is_certain = true;
  };

  /// The options that the build tool ignored. Only options that Spack itself put on a command line
  /// are listed.
  std::vector<UnusedOption> unused_options;
  /// The first download that each tool made.
  std::vector<Download> downloads;
  struct Compiler {
    std::string language;
    /// Whether the build system said that the compiler works. If not, the log only shows a call of
    /// the compiler, which may have failed.
    bool is_confirmed;
    Location location;
  };
  /// The compilers that the log shows, with at most one for each language.
  std::vector<Compiler> compilers;
};

BuildLog read_build_log(const std::string& path, std::string_view text);

/// Finds a download by CMake's FetchContent in `cache`, the text of `CMakeCache.txt`. The build's
/// log does not show such a download, because FetchContent prints nothing by default.
std::optional<BuildLog::Download> find_fetched_content(const std::string& path,
                                                       std::string_view cache);

/// Returns the languages whose compilers ran. `calls` is the log that Spack's compiler wrapper
/// writes under SPACK_DEBUG. `environment` is the text of `spack-build-env.txt`, which names the
/// compiler of each language.
std::set<std::string> compiled_languages(std::string_view calls, std::string_view environment);

/// Spack's name for a language that a build system calls "C++", "CXX", "FC" and so on.
std::string language_named(std::string_view name);

}  // namespace spacklint::installed
