#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint::installed {

/// What the dynamic loader reads of a program or a shared library. Nothing here runs a file.
struct Binary {
  enum class Kind : std::uint8_t {
    /// It is no binary that a loader would take: a text, an archive or an object file.
    Other,
    Program,
    Library,
    /// It is an ELF file for another processor or system than this one.
    Foreign,
    MachO,
    Damaged,
  };

  std::string path;
  Kind kind = Kind::Other;
  /// Why it is `Damaged`.
  std::string damage{};
  std::string soname{};
  /// The loader that a program asks for.
  std::string interpreter{};
  std::vector<std::string> needed{};
  /// The folders of its RUNPATH or, if it has none, of its RPATH, as they are written.
  std::vector<std::string> search_path{};
  /// The folders are an RPATH, so the libraries that it loads search them too.
  bool lends_search_path = false;
  /// It was linked with `-z nodefaultlib`.
  bool shuns_system = false;

  bool is_loadable() const { return kind == Kind::Program || kind == Kind::Library; }
};

/// Reads the open regular file at `path`, which begins with `head`.
Binary read_binary(std::string path, int descriptor, std::string_view head);
/// The same for a file that is not open. It is `Other` if it is no regular file.
Binary read_binary(std::string path);

/// Whether the binary at `user` takes a symbol from the library at `library`. It does if the
/// symbols of either cannot be read.
bool uses_symbol_of(const std::string& user, const std::string& library);

}  // namespace spacklint::installed
