#pragma once

#include <map>

#include "upstream/metadata/course.h"

/// A reader of GNU Make's language. What a line means depends on how its variables expand, which no
/// maintained grammar can follow.
namespace spacklint::upstream::make {

/// A placeholder character for unknown text, such as the value of an environment variable, a
/// command's output, or a variable that is set under a condition.
constexpr char kHole = '\x1a';

struct Variable {
  std::string text;
  /// Whether the variable was set with `:=`, so that its text is not expanded again when it is
  /// used.
  bool is_simple = false;
};
using Definitions = std::map<std::string, Variable, std::less<>>;

struct Rule {
  Line line;
  std::vector<std::string> prerequisites{};
  std::vector<std::pair<std::string, Line>> commands{};
  /// Whether some of the rule's commands are inside a conditional, such as `ifeq`.
  bool is_doubtful = false;
};

/// An assignment to a variable, such as `CFLAGS += -g`, which may be global or specific to a
/// target.
struct Assignment {
  std::string name;
  std::string sign;
  std::string text;
};

/// One Makefile with those that it includes, read as Make reads them. No condition is decided.
class Makefile {
 public:
  /// `fixed` names the variables that the command line may set. With `is_inner`, this is a
  /// recursive Make, whose parent may have exported any variable. The constructor and the methods
  /// throw `PastLimit` when the budget runs out.
  Makefile(const Files& files, std::string folder, Paths fixed, bool is_inner, Course& course);

  const std::string folder;
  const Paths fixed;
  std::map<std::string, Rule, std::less<>> rules;
  /// The pattern rules, in the order in which Make tries them. Each target has a `%`.
  std::vector<std::pair<std::string, Rule>> patterns;
  std::multimap<std::string, Assignment, std::less<>> target_variables;
  Definitions variables;
  /// The files that were read.
  std::vector<std::string> paths;
  /// For each library named by a `-l` flag, the first line outside any conditional that names it.
  std::map<std::string, Line, std::less<>> libraries;
  /// The target that Make builds if it is given none. It is unset before the first rule, and an
  /// empty string if it is not known.
  std::optional<std::string> default_goal;

  /// Reads the makefile at `path`. Returns false if its text is not known or is too large.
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
  /// Records as an option a variable that `?=` or `ifdef` lets the user set.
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
  /// The line that is being read. Text from `$(eval ...)` is attributed to this line.
  Line line_;
  /// The rules that the next command line belongs to. Each is given by its target's name, or else
  /// by an index into `patterns`.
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
/// The position of the first of `characters` in `text` that is outside any `$(...)`, or `npos`.
std::size_t find_outside(std::string_view text, std::string_view characters);

}  // namespace spacklint::upstream::make
