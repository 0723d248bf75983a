#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint::installed {

/// The parts of a program or a shared library that the dynamic loader reads. spacklint gets them
/// without running the file.
struct Binary {
  enum class Kind : std::uint8_t {
    /// A file that the dynamic loader cannot load, such as a text, an archive or an object file.
    Other,
    Program,
    Library,
    /// An ELF file for another processor or system than the one that spacklint runs on.
    Foreign,
    MachO,
    Damaged,
  };

  std::string path;
  Kind kind = Kind::Other;
  /// What is wrong with the file, if its kind is `Damaged`.
  std::string damage{};
  std::string soname{};
  /// The path of the dynamic loader that a program asks for.
  std::string interpreter{};
  std::vector<std::string> needed{};
  /// The folders of the binary's RUNPATH, as they are written. If it has no RUNPATH, they come from
  /// its RPATH.
  std::vector<std::string> search_path{};
  /// Whether `search_path` is an RPATH, which the libraries that this binary loads also search.
  bool lends_search_path = false;
  /// Whether the binary was linked with `-z nodefaultlib`, so that the loader does not search the
  /// system's folders for its libraries.
  bool shuns_system = false;

  bool is_loadable() const { return kind == Kind::Program || kind == Kind::Library; }
};

/// Reads a binary from a regular file that is already open as `descriptor`. `head` holds the first
/// bytes of the file.
Binary read_binary(std::string path, int descriptor, std::string_view head);
/// Opens and reads the binary at `path`. Its kind is `Other` if the path is not a regular file.
Binary read_binary(std::string path);

/// Whether the binary at `user` takes a symbol from the library at `library`. Also returns true if
/// the symbols of either file cannot be read.
bool uses_symbol_of(const std::string& user, const std::string& library);

}  // namespace spacklint::installed
