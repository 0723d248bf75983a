#pragma once

#include "upstream/metadata/need.h"

/// From configure.ac to a shell script. M4 itself is not run, since it can run any program and
/// needs Autoconf's macros installed. Those that matter are restated in autoconf_macros.table.
namespace spacklint::upstream::autoconf {

/// An index into `Expansion::unknowns` stands between these two in a script.
constexpr char kUnknownBegins = '\x04';
constexpr char kUnknownEnds = '\x05';

struct Expansion {
  std::string script;
  /// The arguments of macros that are not known. Each may be shell code that is run, or other text.
  /// One refers only to those before it.
  std::vector<std::string> unknowns;
  /// The places that the script's own commands, such as `spacklint_library`, give by index.
  std::vector<Line> lines;
  /// Named as their shell variables are, such as `with_zlib`.
  std::vector<Option> options;
  /// Why the script ends early; empty if it does not.
  std::string fault;
};

/// `path` is that of a configure.ac whose text is known. A macro that it does not define is looked
/// for in the .m4 files below its folder.
Expansion expand(const Files& files, const std::string& path);

}  // namespace spacklint::upstream::autoconf
