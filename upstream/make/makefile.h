#pragma once

#include <map>

#include "upstream/metadata/course.h"

/// GNU Make's language. Lines mean what their variables expand to, which no kept grammar follows.
namespace spacklint::upstream::make {

/// Stands for text that is not known: that of the environment, of a command, or of a variable that
/// is set under a condition.
constexpr char kHole = '\x1a';

struct Variable {
  std::string text;
  /// It was set with `:=`, and is not expanded again.
  bool is_simple = false;
};
using Definitions = std::map<std::string, Variable, std::less<>>;

struct Rule {
  Line line;
  std::vector<std::string> prerequisites{};
  std::vector<std::pair<std::string, Line>> commands{};
  /// Its commands stand under a condition.
  bool is_doubtful = false;
};

/// What a target's own line says of a variable.
struct Assignment {
  std::string name;
  std::string sign;
  std::string text;
};

/// One Makefile with those that it includes, read as Make reads them. No condition is decided.
class Makefile {
 public:
  /// `fixed` names the variables that the command line may set. With `is_inner`, another Make has
  /// called this one, and may have exported any variable. Throws PastLimit, as do the members.
  Makefile(const Files& files, std::string folder, Paths fixed, bool is_inner, Course& course);

  const std::string folder;
  const Paths fixed;
  std::map<std::string, Rule, std::less<>> rules;
  /// In the order in which Make tries them. Each target has a `%`.
  std::vector<std::pair<std::string, Rule>> patterns;
  std::multimap<std::string, Assignment, std::less<>> target_variables;
  Definitions variables;
  /// The files that were read.
  std::vector<std::string> paths;
  /// Where each `-l` was first written outside any condition.
  std::map<std::string, Line, std::less<>> libraries;
  /// Nothing before the first rule, and empty if it is not known.
  std::optional<std::string> default_goal;

  /// Returns false if the file's text is not known.
  bool read_file(const std::string& path);
  /// Adds Make's own rules for C, C++ and Fortran, which come after all others.
  void add_builtin_rules();
  void assign(const Assignment& assignment, bool is_sure = true);
  std::string expand(std::string_view text);

 private:
  void read_text(std::string_view text, const Line& place, bool has_offsets);
  void read_statement(std::string_view statement, const Line& line);
  void read_include(std::string_view names, bool is_optional);
  void read_rule(std::string_view statement, std::size_t colon, const Line& line);
  void add_command(std::string_view command, const Line& line);
  void note_libraries(std::string_view statement, const Line& line);
  /// For a variable that `?=` or `ifdef` leaves to the user.
  void note_option(std::string_view name, std::optional<std::string> default_value);
  std::string expand_reference(std::string_view inside);
  std::optional<std::string> call_function(std::string_view name, std::string_view arguments);
  std::string value_of(std::string_view name);
  std::string list_files(std::string_view globs);

  const Files& files_;
  Course& course_;
  const bool is_inner_;
  /// How many conditions enclose the present line.
  std::size_t conditions_ = 0;
  /// The line that is being read, for an `eval`.
  Line line_;
  /// The rules to which a command would now belong: a target, or else the index of a pattern.
  std::vector<std::pair<std::string, std::size_t>> open_rules_;
  bool has_commands_ = false;
  bool has_sure_goal_ = false;
  /// The variables that are being expanded.
  Paths expanding_;
  Paths options_;
};

/// The part of `name` that the pattern's `%` stands for; nothing if it does not match.
std::optional<std::string_view> stem_of(std::string_view name, std::string_view pattern);
/// The pattern with its first `%` replaced.
std::string with_stem(std::string_view pattern, std::string_view stem);
/// The first of `characters` outside any `$(...)`.
std::size_t find_outside(std::string_view text, std::string_view characters);

}  // namespace spacklint::upstream::make
