#pragma once

#include <set>

#include "upstream/metadata/need.h"

/// Each reads the files of one kind of build in `folder`. What those compute is left out.
namespace spacklint::upstream {

/// From `DESCRIPTION`, `configure`, and `src` with its `Makevars`.
Metadata read_r_metadata(const Files& files);
/// From `META.json` or `META.yml`, and the XS modules.
Metadata read_perl_metadata(const Files& files);
/// The Rust that `Cargo.toml` needs, with its workspace and the crates that it takes by a path.
Metadata read_cargo_metadata(const Files& files, std::string_view folder);
/// The Go that `go.mod` needs. That file may lie above `folder`.
Metadata read_go_metadata(const Files& files, std::string_view folder);
/// These two take no option to be known. See autoconf/project.h and meson/project.h for the rest.
Metadata read_autoconf_metadata(const Files& files, std::string_view folder);
Metadata read_meson_metadata(const Files& files, std::string_view folder);

/// The options of a package's configure scripts, as `with_zlib` and `enable_shared`.
struct ConfigureOptions {
  std::set<std::string> names;
  /// There is no script, so these are from its sources, and macros of other packages may add more.
  bool is_partial = false;
  Line line;
};
/// Nothing if the script is not Autoconf's.
std::optional<ConfigureOptions> read_configure_options(const Files& files, std::string_view folder);

/// The text of a file that lists needs; null if there is no such file. It is also null, and
/// `metadata` then says why, if the text is not known or is above the limit for a recipe: two bytes
/// can state a need, which takes a hundred times that memory.
const std::string* metadata_text(const Files& files, std::string_view path, Metadata& metadata);

/// `c`, `cxx` or `fortran`; empty for a file that is in none of these.
std::string_view language_of_file(std::string_view path);

/// A `Name: value` of a file like `PKG-INFO`, with the lines that continue it.
struct Field {
  std::string_view name;
  std::string_view value;
};
/// Up to the first blank line.
std::vector<Field> read_fields(std::string_view text);

}  // namespace spacklint::upstream
