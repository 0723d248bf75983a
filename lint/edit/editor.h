#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lint/edit/call_text.h"
#include "lint/edit/era.h"
#include "lint/recipe/recipe.h"
#include "lint/report/finding.h"

namespace spacklint {

/// The arguments of a new `version()` line. An empty member is left out of the line, or is derived
/// as for the neighbouring version.
struct VersionLine {
  std::string sha256{};
  std::string url{};
  std::string tag{};
  std::string commit{};
};

/// Adds and changes the directives of one recipe, as its maintainer would.
///
/// The editor changes only the rows of tables, and directives that are whole statements in the
/// package's class, at its top level or inside `with` blocks. A member function that returns false
/// has changed nothing. The editor looks only at how a line is written, so its caller should
/// evaluate the result.
class RecipeEditor {
 public:
  explicit RecipeEditor(const Recipe& recipe);

  /// The edits so far.
  std::vector<Edit> edits;
  /// Short descriptions of the edits so far, such as `add depends_on("zlib")`.
  std::vector<std::string> deeds;

  /// Adds a `depends_on` beside the most similar one, inside its `with` block if the condition
  /// fits. `types` is a set of `DependencyType` bits.
  bool add_dependency(std::string_view spec, std::string_view condition, std::uint8_t types);
  bool add_conflict(std::string_view spec, std::string_view condition);
  bool set_types(const DependencyDirective& line, std::uint8_t types);
  /// Sets a keyword argument to the Python code `code`, or removes the argument if `code` is empty.
  bool set_keyword(const Directive& directive, std::string_view keyword, std::string_view code);
  /// Takes the versions out of the directive's own `when=`.
  bool drop_versions(const Directive& directive);
  bool remove(const Directive& directive);
  /// Removes a statement that shares its lines with no other. A comment directly above it goes too,
  /// unless it may also describe the next statement.
  bool remove(const python::Node& statement);
  /// Moves a directive above another of the same block.
  bool move_above(const Directive& directive, const Directive& other);
  /// Removes the era's versions from the directive's condition. If no versions are left, it removes
  /// the directive.
  bool close(const Directive& directive, const Era& era);
  /// Removes the era's versions from the line's condition, and adds a copy of the line for the era.
  /// The copy asks for `versions` of the dependency, and its condition also has `further`.
  bool split(const DependencyDirective& line, const Era& era, std::string_view versions,
             std::string_view further = "");
  /// Repeats a line that pins a dependency to the package's own version, for the version `pin`.
  bool repeat_pin(const DependencyDirective& line, std::string_view pin);
  /// Adds a version next to the directive `model`, written in the same form as `model`.
  bool add_version(const Version& version, const VersionDirective& model, const VersionLine& line);

 private:
  struct Statement {
    const python::Node* node;
    /// The top-level statement of the class body that is, or contains, `node`.
    const python::Node* outermost;
    /// The statements of the block that holds `node`, including `node` itself.
    std::span<const python::Node> siblings;
    CallText call;
    /// Whether the statement lies inside a `with default_args(...)` block.
    bool has_default_args = false;
  };
  using Substitutions = std::vector<std::pair<Place, std::string>>;

  std::optional<Statement> statement_of(const Directive& directive) const;
  /// Returns the part of the directive's condition that is written in the call itself. The pointer
  /// is null if enclosing `with when` blocks give the whole condition. Returns nothing if some part
  /// comes from anywhere else, so that it cannot be edited.
  std::optional<const SpecText*> own_condition(const Directive& directive,
                                               Statement& statement) const;
  /// Removes the era's versions from the directive's condition, and adds `successor`, if there is
  /// one, next to the directive.
  bool replace(const Directive& directive, const Era& era, std::optional<CallText> successor);
  /// Finds the row of a list, tuple or dict that contains all the places in `substitutions`, and
  /// adds a copy of the row with the new texts in those places.
  bool add_row(const Substitutions& substitutions, bool goes_before);
  /// Adds `call` as a new paragraph, after the last statement of the class that declares a
  /// directive in `lists`.
  template <typename... Lists>
  bool add_paragraph(const CallText& call, const Lists&... lists);
  void insert(const CallText& call, const python::Node& beside, bool goes_before,
              bool is_apart = false);
  std::string_view indent_of(const python::Node& statement) const;
  bool has_comment_above(const python::Node& statement) const;
  bool has_comment_in(const python::Node& statement) const;
  /// The lines of a statement, with the line end before them.
  Span lines_of(const python::Node& statement) const;
  void rewrite(const python::Node& statement, const CallText& call);

  const Recipe& recipe_;
  const SourceFile& file_;
  std::string_view line_end_;
  /// The lines that `replace` has added, so that splitting two lines does not add the same line
  /// twice.
  std::set<std::string> added_;
};

/// Whether the recipe lists its versions from the oldest to the newest.
bool lists_oldest_first(const Recipe& recipe);
/// The versions of a spec as they are written, without the `@`.
std::string_view versions_text(const SpecText& spec);
/// The spec's text with other versions, or with none if `versions` is empty.
std::string with_versions(const SpecText& spec, std::string_view versions);
/// The words of the parts, with one space between each two.
std::string join_condition(std::initializer_list<std::string_view> parts);

}  // namespace spacklint
