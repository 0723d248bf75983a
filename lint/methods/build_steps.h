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
  /// Without `-D`, but with `--with-`. Empty if it is not known.
  std::string name;
  Place place;
  Reach reach;
  /// A string, a boolean, the outcome of a test, or unknown.
  python::Value value{};
  /// The variant that gives the value; empty if there is none.
  std::string variant{};
  /// A name that is known in part, with its holes.
  std::string outline{};
  /// The string that spells it; null if one of Spack's helpers makes it.
  const Text* item = nullptr;
  /// It is among what its method returns, and so no mere word in a list of compiler flags.
  bool is_returned = true;
  bool is_joined = false;
};

/// A call of `filter_file`.
struct FileFilter {
  /// These are null where they are not known.
  const Text* pattern = nullptr;
  const Text* replacement = nullptr;
  std::vector<const Text*> files;
  /// The pattern is plain text.
  bool is_literal = false;
  bool ignores_absent = false;
  Place call;
  Reach reach;
};

/// What a property such as `root_cmakelists_dir` returns.
struct ReturnedFolder {
  /// Null if it is not known.
  const Text* path = nullptr;
  Reach reach;
};

/// What the methods of a recipe do to its sources, and tell their build system.
struct BuildSteps {
  std::vector<BuildOption> options;
  std::vector<FileFilter> filters;
  std::vector<ReturnedFolder> folders;

  /// For a call of the Spack function of that name.
  void note_call(std::string_view function, const python::Call& call, const Reach& reach);
  /// For an item that is put in a list.
  void note_item(python::Heap& heap, const python::Value& item, Place place, const Reach& reach);
  /// For what a method returns to Spack.
  void note_result(python::Heap& heap, const python::Value& result, Place place,
                   const Reach& reach);
};

}  // namespace spacklint
