#pragma once

#include <memory>

#include "lint/base/limits.h"
#include "lint/python/parse/scanner.h"
#include "lint/python/parse/tree_builder.h"

namespace spacklint::python {

/// Parses the everyday Python that nearly all recipes are written in, many times faster than
/// tree-sitter and into the same tree. It reports no errors: it gives up at whatever is rare,
/// deeply nested or wrong, and tree-sitter then parses the file.
///
/// Each member function parses the construct that it is named after, and adds its node to the
/// TreeBuilder.
class QuickParser {
 public:
  /// The file's syntax tree, or null if this parser gives up and tree-sitter must parse the file.
  static std::unique_ptr<SyntaxTree> parse(const SourceFile& file);

 private:
  explicit QuickParser(const SourceFile& file) : file_(file), scanner_(file) {}

  /// Where a node begins, in the file and in the builder.
  struct Start {
    std::uint32_t offset;
    std::size_t mark;
  };

  /// How tightly an operator binds, loosest first.
  enum class Level : std::uint8_t {
    None,
    Or,
    And,
    Not,
    Compare,
    BitOr,
    BitAnd,
    Sum,
    Product,
    Sign
  };

  /// Counts one level of recursion while it lives, and makes the parser give up if there are too
  /// many.
  class Nested {
   public:
    explicit Nested(QuickParser& parser) : depth_(parser.depth_) {
      require(++depth_ < limits::kNesting);
    }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --depth_; }

   private:
    std::size_t& depth_;
  };

  static void require(bool usual) {
    if (!usual) throw Unusual();
  }
  bool at(Symbol symbol) const { return scanner_.symbol() == symbol; }
  bool accept(Symbol symbol) {
    if (!at(symbol)) return false;
    scanner_.advance();
    return true;
  }
  void expect(Symbol symbol) { require(accept(symbol)); }
  std::string_view token() const { return file_.text(scanner_.span()); }

  Start start() const { return {scanner_.span().begin, builder_.mark()}; }
  /// Makes a node of all that was read since `from`.
  void finish(Kind kind, Start from) {
    require(builder_.add_parent(kind, {from.offset, scanner_.previous_end()}, from.mark) <
            limits::kNesting);
  }
  void leaf(Kind kind) {
    builder_.add_leaf(kind, scanner_.span());
    scanner_.advance();
  }
  void name() {
    require(at(kName));
    leaf(Kind::Name);
  }

  // quick_statements.cpp
  std::unique_ptr<SyntaxTree> module();
  void statements(int indent);
  void statement(int indent);
  void suite(int indent);
  /// Parses a clause such as `else:` if the next line starts one, and returns whether it did.
  bool clause(int indent, std::string_view keyword, Kind kind);
  void definition(int indent);
  void simple_statement();
  void expression_statement();
  void assignment(Start from);
  void aliased_expression();
  void dotted(bool relative = false);
  void imported_names();
  void import_from();
  /// Skips a type annotation, for which the tree has no node.
  void annotation();
  void parameters(Symbol closing);
  void check_target(const Node& target) const;
  void loop_targets();

  // quick_expressions.cpp
  void expressions();
  void expression();
  Level operator_level() const;
  void operation(Level loosest);
  void comparisons();
  void primary();
  void atom();
  void element();
  void sequence();
  void braces();
  void comprehension_clauses();
  void arguments();
  void subscript();
  void strings();
  void format_string();
  /// Parses the f-string field whose `{` is at `open`, and returns the offset after its `}`.
  std::uint32_t interpolation(std::uint32_t open, int brackets);

  const SourceFile& file_;
  Scanner scanner_;
  TreeBuilder builder_;
  std::size_t depth_ = 0;
};

}  // namespace spacklint::python
