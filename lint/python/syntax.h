#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "lint/base/memo.h"
#include "lint/base/strings.h"
#include "lint/python/attribute_writes.h"
#include "lint/source/source_file.h"

namespace spacklint::python {

/// The kinds of node, each with its children. `?` marks one that may be absent, `*` any number.
/// Comments and type annotations are left out.
enum class Kind : std::uint8_t {
  Block,       ///< statement*
  Expression,  ///< value
  Assign,      ///< target, value?; in a chain the value is another Assign
  AugAssign,   ///< target, Operator, value
  If,          ///< test, Block, (Elif | Else)*
  Elif,        ///< test, Block
  Else,        ///< Block
  For,         ///< target, iterable, Block, Else?
  While,       ///< test, Block, Else?
  Try,         ///< Block, (Except | Else | Finally)*
  Except,      ///< (value | As)*, Block
  Finally,     ///< Block
  With,        ///< (value | As)*, Block
  Function,    ///< Name, Parameters, Block
  Class,       ///< Name, argument*, Block
  Decorated,   ///< Decorator*, Function | Class
  Decorator,   ///< value
  Parameters,  ///< (Name | Keyword | Star | DoubleStar)*
  Import,      ///< (Dotted | As)*
  ImportFrom,  ///< Dotted, (Dotted | As | Wildcard)*
  Return,      ///< value?
  Raise,       ///< value*
  Delete,      ///< target
  Global,      ///< Name*; also `nonlocal`
  Assert,      ///< value*
  Python2,     ///< value*: a `print` or `exec` statement
  Pass,
  Break,
  Continue,

  Name,
  Dotted,
  Wildcard,
  True,
  False,
  None,
  Integer,
  Float,
  String,
  FormatString,  ///< (Characters | Interpolation)*
  Characters,
  Interpolation,  ///< value, Conversion?, FormatSpec?
  Conversion,
  FormatSpec,         ///< Interpolation*
  Concatenation,      ///< (String | FormatString)*
  List,               ///< value*
  Tuple,              ///< value*
  Set,                ///< value*
  Dict,               ///< (Pair | DoubleStar)*
  Pair,               ///< key, value
  ListComprehension,  ///< value, (ForIn | IfClause)*; also a generator
  SetComprehension,   ///< value, (ForIn | IfClause)*
  DictComprehension,  ///< Pair, (ForIn | IfClause)*
  ForIn,              ///< target, iterable
  IfClause,           ///< test
  Parenthesized,      ///< value
  Attribute,          ///< object, Name
  Subscript,          ///< object, index*
  Slice,              ///< (value | Operator)*, where each Operator is a colon
  Call,               ///< callee, (value | Keyword | Star | DoubleStar)*
  Keyword,            ///< Name, value
  Star,               ///< value?
  DoubleStar,         ///< value
  Unary,              ///< Operator, value
  Not,                ///< value
  Binary,             ///< left, Operator, right
  Boolean,            ///< left, Operator, right
  Comparison,         ///< value, (Operator, value)*
  Operator,
  Conditional,  ///< value, test, value
  Lambda,       ///< Parameters?, value
  Walrus,       ///< Name, value
  As,           ///< value, target
  Yield,        ///< Operator?, value?; the Operator is `from`
  Other,        ///< anything*: what the evaluator does not follow, such as `match`
};

/// A node of a SyntaxTree. It finds its children by an offset from its own address, so it must
/// never be copied out of the tree.
struct Node {
  Span span;
  std::int32_t first_child = 0;
  Kind kind : 8 = Kind::Other;
  /// Whether this node, or a node below it, may bind a name from within an expression, as `:=`
  /// does.
  bool binds_inline : 1 = false;
  /// The number of children. 23 bits are enough for a child at every byte of the largest file that
  /// is read.
  std::uint32_t child_count : 23 = 0;

  std::span<const Node> children() const { return {this + first_child, child_count}; }
  std::size_t size() const { return child_count; }
  const Node& operator[](std::size_t index) const { return children()[index]; }
  const Node& back() const { return children().back(); }

  /// Calls `visit` on this node and all below it, parents first. If `visit` returns a bool,
  /// false skips what is below that node.
  template <typename Visit>
  void walk(Visit&& visit) const {
    if constexpr (std::is_void_v<decltype(visit(*this))>) {
      visit(*this);
    } else if (!visit(*this)) {
      return;
    }
    for (const Node& child : children()) child.walk(visit);
  }

  /// This node without any parentheses around it.
  const Node& bare() const { return kind == Kind::Parenthesized ? back().bare() : *this; }
};

/// The nodes of one kind in a tree.
class NodesOfKind {
 public:
  class Iterator {
   public:
    using value_type = Node;
    using difference_type = std::ptrdiff_t;

    const Node& operator*() const { return range->nodes_[at]; }
    Iterator& operator++() { return *this = range->from(at + 1); }
    Iterator operator++(int) { return std::exchange(*this, range->from(at + 1)); }
    bool operator==(const Iterator& other) const { return at == other.at; }

    const NodesOfKind* range = nullptr;
    std::size_t at = std::string_view::npos;
  };

  /// `kinds` has a byte for each of `nodes`.
  NodesOfKind(const Node* nodes, std::string_view kinds, Kind kind)
      : nodes_(nodes), kinds_(kinds), kind_(kind) {}

  Iterator begin() const { return from(0); }
  Iterator end() const { return {}; }
  bool empty() const { return begin() == end(); }

 private:
  Iterator from(std::size_t at) const { return {this, kinds_.find(static_cast<char>(kind_), at)}; }

  const Node* nodes_;
  std::string_view kinds_;
  Kind kind_;
};

/// A parsed Python file. The SourceFile must outlive it.
class SyntaxTree {
 public:
  SyntaxTree(const SourceFile& file, std::vector<Node> nodes, std::vector<Span> comments);

  const SourceFile& file() const { return file_; }
  /// The Block of the file's top-level statements.
  const Node& root() const { return nodes_.back(); }
  /// Every node, children before their parents.
  std::span<const Node> nodes() const { return nodes_; }
  /// The nodes of one kind, children before their parents.
  NodesOfKind nodes_of(Kind kind) const { return {nodes_.data(), kinds_, kind}; }
  const std::vector<Span>& comments() const { return comments_; }
  /// The statements that have a syntax error outside their blocks. Their nodes are only a guess,
  /// and must not be evaluated. There are none unless the file was parsed with `OnError::Recover`.
  const std::vector<const Node*>& broken() const { return broken_; }
  /// Adds to `broken()` the innermost statement that contains `offset`, and any statement that
  /// starts there.
  void mark_broken(std::uint32_t offset);

  std::string_view text(const Node& node) const { return file_.text(node.span); }
  Place place(const Node& node) const { return {&file_, node.span}; }
  /// The attributes that the file assigns. They are computed on first use and kept, since every
  /// recipe that derives from this file or depends on it asks for them.
  const AttributeWrites& attribute_writes() const;

 private:
  const SourceFile& file_;
  std::vector<Node> nodes_;
  std::vector<Span> comments_;
  std::vector<const Node*> broken_;
  /// The kind of each node as one byte, in a string so that it is quick to search.
  std::string kinds_;
  mutable Once<AttributeWrites> attribute_writes_;
};

/// Why a file was not parsed.
struct ParseFailure {
  Span span;
  std::string message;
  /// Whether the parse failed because of one of spacklint's limits, so that the file may be valid
  /// Python.
  bool past_limit = false;
};

struct ParseResult {
  /// The syntax tree, or null if the parse failed.
  std::unique_ptr<SyntaxTree> tree;
  ParseFailure failure;
};

/// Whether a parse stops at a syntax error, or recovers from it. An editor needs the tree of a file
/// that is half typed.
enum class OnError : std::uint8_t { Stop, Recover };

ParseResult parse(const SourceFile& file, OnError on_error = OnError::Stop);

/// How a string literal is quoted: the lengths of its delimiters, and what its prefix says.
struct Quoting {
  /// The length in bytes of the prefix and the opening quotes.
  std::uint32_t opening = 0;
  std::uint32_t closing = 0;
  bool raw = false;
  bool formatted = false;

  static Quoting of(std::string_view literal) {
    Quoting quoting;
    std::size_t at = 0;
    for (; is_letter(literal[at]); ++at) {
      quoting.raw = quoting.raw || literal[at] == 'r' || literal[at] == 'R';
      quoting.formatted = quoting.formatted || literal[at] == 'f' || literal[at] == 'F';
    }
    const bool triple =
        literal.size() > at + 2 && literal[at + 1] == literal[at] && literal[at + 2] == literal[at];
    quoting.closing = triple ? 3 : 1;
    quoting.opening = static_cast<std::uint32_t>(at) + quoting.closing;
    return quoting;
  }

  Span content(Span literal) const { return {literal.begin + opening, literal.end - closing}; }
};

}  // namespace spacklint::python
