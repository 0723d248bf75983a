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

/// What a new version's line says. An empty member is left out, or made from the line beside it.
struct VersionLine {
  std::string sha256{};
  std::string url{};
  std::string tag{};
  std::string commit{};
};

/// Adds and changes the directives of one recipe, as its maintainer would.
///
/// It changes only a directive that is a statement of its own in the package's class, at the top or
/// inside `with` blocks, and the rows of tables. A member that returns false has changed nothing.
/// The editor goes by how a line is written, so its caller should evaluate the result.
class RecipeEditor {
 public:
  explicit RecipeEditor(const Recipe& recipe);

  /// The edits so far, and a few words on each, such as `add depends_on("zlib")`.
  std::vector<Edit> edits;
  std::vector<std::string> deeds;

  /// Puts the line beside its kin, in a `with` block if that fits. `types` are `DependencyType`s.
  bool add_dependency(std::string_view spec, std::string_view condition, std::uint8_t types);
  bool add_conflict(std::string_view spec, std::string_view condition);
  bool set_types(const DependencyDirective& line, std::uint8_t types);
  /// Gives a keyword some Python code as its value, or takes the keyword out if `code` is empty.
  bool set_keyword(const Directive& directive, std::string_view keyword, std::string_view code);
  /// Takes the versions out of the directive's own `when=`.
  bool drop_versions(const Directive& directive);
  bool remove(const Directive& directive);
  /// Removes a statement that has its lines to itself, with the comment above it if that is about
  /// nothing else.
  bool remove(const python::Node& statement);
  /// Moves a directive above another of the same block.
  bool move_above(const Directive& directive, const Directive& other);
  /// Takes the era out of the directive's condition, and the line out of the recipe if nothing is
  /// left.
  bool close(const Directive& directive, const Era& era);
  /// Closes the line, and repeats it for the era with other `versions` and a `further` condition.
  bool split(const DependencyDirective& line, const Era& era, std::string_view versions,
             std::string_view further = "");
  /// Repeats a line that pins a dependency to the package's own version, for the version `pin`.
  bool repeat_pin(const DependencyDirective& line, std::string_view pin);
  /// Adds the version beside `model`, and in its form.
  bool add_version(const Version& version, const VersionDirective& model, const VersionLine& line);

 private:
  struct Statement {
    const python::Node* node;
    /// The statement of the class that it is, or lies in.
    const python::Node* outermost;
    /// The statements of its own block.
    std::span<const python::Node> siblings;
    CallText call;
    /// Whether a `with default_args(...)` block lies around it.
    bool has_default_args = false;
  };
  using Substitutions = std::vector<std::pair<Place, std::string>>;

  std::optional<Statement> statement_of(const Directive& directive) const;
  /// The part of the condition that the call itself spells out. It is null if the blocks around the
  /// call give the whole condition, and nothing if any other part is not written in one of these
  /// ways.
  std::optional<const SpecText*> own_condition(const Directive& directive,
                                               Statement& statement) const;
  /// Closes the directive, and puts `successor` above it.
  bool replace(const Directive& directive, const Era& era, std::optional<CallText> successor);
  /// Copies the row of a table that has all the places, with other texts in them.
  bool add_row(const Substitutions& substitutions, bool goes_before);
  /// Adds a paragraph after the last statement of the class that declares what `Lists` hold.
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
  /// The lines that were added, so that two which are split alike give one.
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
