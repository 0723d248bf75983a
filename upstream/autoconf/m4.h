#pragma once

#include "upstream/metadata/need.h"

/// Expands a configure.ac into a shell script. M4 itself is not run, since it can run any program
/// and needs Autoconf's macros installed. The macros that matter are restated in
/// autoconf_macros.table.
namespace spacklint::upstream::autoconf {

/// In an expanded script, `kUnknownBegins` and `kUnknownEnds` enclose an index into
/// `Expansion::unknowns`.
constexpr char kUnknownBegins = '\x04';
constexpr char kUnknownEnds = '\x05';

struct Expansion {
  std::string script;
  /// The arguments that were passed to unknown macros. Each may be shell code that is run, or other
  /// text. An entry can refer only to earlier entries.
  std::vector<std::string> unknowns;
  /// The source lines of macro calls. Our own commands in the script, such as `spacklint_library`,
  /// refer to them by index.
  std::vector<Line> lines;
  /// The options that the script declares, each named after its shell variable, such as
  /// `with_zlib`.
  std::vector<Option> options;
  /// Why the expansion stopped early, or empty if the script is complete.
  std::string fault;
};

/// Expands the configure.ac at `path`, whose text must be known. A macro that the file does not
/// define is looked for in the .m4 files below its folder.
Expansion expand(const Files& files, const std::string& path);

}  // namespace spacklint::upstream::autoconf
