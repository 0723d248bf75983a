#pragma once

#include <set>

#include "upstream/metadata/need.h"

/// The readers for several build systems. Each takes the needs from the build files of a source
/// tree, and leaves out what those files compute in ways that it cannot follow.
namespace spacklint::upstream {

/// Reads an R package's needs from `DESCRIPTION`, `configure`, and `src` with its `Makevars`.
Metadata read_r_metadata(const Files& files);
/// Reads a Perl distribution's needs from `META.json` or `META.yml`, and from its XS modules.
Metadata read_perl_metadata(const Files& files);
/// Reads the minimum Rust version from `Cargo.toml`, its workspace and its path dependencies.
Metadata read_cargo_metadata(const Files& files, std::string_view folder);
/// Reads the minimum Go version from `go.mod`, which may be in `folder` or in a parent folder.
Metadata read_go_metadata(const Files& files, std::string_view folder);
/// Reads an Autoconf project with every option's value unknown. To pass known options, use
/// autoconf/project.h.
Metadata read_autoconf_metadata(const Files& files, std::string_view folder);
/// Reads a Meson project with every option's value unknown. To pass known options, use
/// meson/project.h.
Metadata read_meson_metadata(const Files& files, std::string_view folder);

/// The options of a package's configure scripts, as `with_zlib` and `enable_shared`.
struct ConfigureOptions {
  std::set<std::string> names;
  /// True if the sources have no generated `configure`. The names then come from configure.ac and
  /// the .m4 files, and other packages' macros may add more.
  bool is_partial = false;
  Line line;
};
/// Lists the options of the configure script in `folder`. Returns nothing if there is no script, or
/// Autoconf did not generate it.
std::optional<ConfigureOptions> read_configure_options(const Files& files, std::string_view folder);

/// The text of a file that lists needs, or null if there is no such file. It is also null if the
/// text is unknown or exceeds `limits::kFileBytes`, and `metadata.unread` then says why. The size
/// is limited because two bytes can state a need that takes a hundred times as much memory.
const std::string* metadata_text(const Files& files, std::string_view path, Metadata& metadata);

/// The language of a source file by its extension: `c`, `cxx` or `fortran`. Empty for any other
/// file.
std::string_view language_of_file(std::string_view path);

/// A `Name: value` of a file like `PKG-INFO`, with the lines that continue it.
struct Field {
  std::string_view name;
  std::string_view value;
};
/// Parses the `Name: value` fields of `text`, up to its first blank line.
std::vector<Field> read_fields(std::string_view text);

}  // namespace spacklint::upstream
