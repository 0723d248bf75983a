#pragma once

#include <string_view>
#include <vector>

#include "lint/methods/method_entry.h"
#include "lint/python/objects.h"

namespace spacklint {

/// An option that a method makes for CMake or for a configure script.
struct BuildOption {
  /// `-DNAME=...`, or `--with-name` and the like.
  enum class Tool : std::uint8_t { CMake, Configure };

  Tool tool = Tool::CMake;
  /// The option's name: without `-D` for CMake, but with `--with-` or the like for configure. It is
  /// empty if it is not known.
  std::string name;
  Place place;
  Reach reach;
  /// The option's value: a string, a boolean, the outcome of a test, or unknown.
  python::Value value{};
  /// The variant that gives the value; empty if there is none.
  std::string variant{};
  /// If the option's name is known only in part, that name, with `kHole` for each unknown part.
  std::string outline{};
  /// The string in which the recipe writes the option; null if one of Spack's helpers makes it.
  const Text* item = nullptr;
  /// Whether the option is in the list that its method returns, and so is not just a word in a list
  /// of compiler flags.
  bool is_returned = true;
  bool is_joined = false;
};

/// A call of `filter_file`.
struct FileFilter {
  /// The call's pattern, or null if it is not known.
  const Text* pattern = nullptr;
  /// The call's replacement, or null if it is not known.
  const Text* replacement = nullptr;
  /// The call's files, with null for each that is not known.
  std::vector<const Text*> files;
  /// Whether the pattern is plain text and not a regular expression, as with `string=True`.
  bool is_literal = false;
  bool ignores_absent = false;
  Place call;
  Reach reach;
};

/// What a property such as `root_cmakelists_dir` returns.
struct ReturnedFolder {
  /// The folder's path, or null if it is not known.
  const Text* path = nullptr;
  Reach reach;
};

/// What the methods of a recipe do to its sources, and which options they pass to its build system.
struct BuildSteps {
  std::vector<BuildOption> options;
  std::vector<FileFilter> filters;
  std::vector<ReturnedFolder> folders;

  /// Records the option or file filter that a call of the Spack function named `function` makes.
  void note_call(std::string_view function, const python::Call& call, const Reach& reach);
  /// Records an item that is put in a list, if it looks like an option of CMake or configure.
  void note_item(python::Heap& heap, const python::Value& item, Place place, const Reach& reach);
  /// Records the folder or the options that a method returns to Spack.
  void note_result(python::Heap& heap, const python::Value& result, Place place,
                   const Reach& reach);
};

}  // namespace spacklint
