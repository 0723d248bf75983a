#include "lint/python/syntax.h"

#include "lint/base/invariant.h"
#include "lint/base/strings.h"
#include "lint/python/parse/compile_errors.h"
#include "lint/python/parse/quick_parser.h"
#include "lint/python/parse/tree_sitter_parser.h"

namespace spacklint::python {
namespace {

void check_characters(std::string_view text) {
  const auto fail_at = [](std::size_t at, const char* message) {
    if (at != std::string_view::npos) throw ParseFailure{Span::of(at, at), message};
  };
  fail_at(find_invalid_utf8(text), "the file is not UTF-8; save it as UTF-8");
  fail_at(text.find('\0'), "the file has a NUL byte, so is not UTF-8 text; save it as UTF-8");
  for (std::size_t at = 0; (at = text.find('\r', at)) != std::string_view::npos; ++at) {
    if (!text.substr(at).starts_with("\r\n")) {
      fail_at(at, "a line ends in a lone carriage return; save the file with LF or CRLF line ends");
    }
  }
}

/// Whether `node` has the children that its kind requires. Code that reads a tree uses those
/// children without checking, but tree-sitter's grammar allows more than Python's does.
bool has_its_children(const Node& node) {
  const auto ends_in_block = [&](std::size_t least) {
    return node.size() >= least && node.back().kind == Kind::Block;
  };
  // clang-format off
  switch (node.kind) {
    case Kind::Else: case Kind::Except: case Kind::Finally:
      return ends_in_block(1);
    case Kind::Elif: case Kind::With: case Kind::Class:
      return ends_in_block(2);
    case Kind::Function:
      return ends_in_block(3);
    case Kind::Expression: case Kind::Assign: case Kind::Decorator: case Kind::Import:
    case Kind::Delete: case Kind::Interpolation: case Kind::IfClause: case Kind::Parenthesized:
    case Kind::Subscript: case Kind::Call: case Kind::DoubleStar: case Kind::Not: case Kind::Lambda:
      return node.size() >= 1;
    case Kind::If: case Kind::While: case Kind::Try: case Kind::Decorated: case Kind::ImportFrom:
    case Kind::Pair: case Kind::ListComprehension: case Kind::SetComprehension:
    case Kind::DictComprehension: case Kind::ForIn: case Kind::Attribute: case Kind::Keyword:
    case Kind::Unary: case Kind::Walrus: case Kind::As:
      return node.size() >= 2;
    case Kind::AugAssign: case Kind::For: case Kind::Binary: case Kind::Boolean:
    case Kind::Comparison: case Kind::Conditional:
      return node.size() >= 3;
    default:
      return true;
  }
  // clang-format on
}

}  // namespace

SyntaxTree::SyntaxTree(const SourceFile& file, std::vector<Node> nodes, std::vector<Span> comments)
    : file_(file), nodes_(std::move(nodes)), comments_(std::move(comments)) {
  kinds_.resize(nodes_.size());
  std::ranges::transform(nodes_, kinds_.begin(),
                         [](const Node& node) { return static_cast<char>(node.kind); });
}

const AttributeWrites& SyntaxTree::attribute_writes() const {
  return attribute_writes_.get([this] { return AttributeWrites(*this); });
}

void SyntaxTree::mark_broken(std::uint32_t offset) {
  // `nodes_of` gives inner blocks first, so the first block that matches is the innermost.
  const Node* innermost = nullptr;
  for (const Node& block : nodes_of(Kind::Block)) {
    for (const Node& statement : block.children()) {
      if (!statement.span.contains({offset, offset})) continue;
      if (innermost == nullptr) innermost = &block;
      if ((&block == innermost || statement.span.begin == offset) && !contains(broken_, &statement))
        broken_.push_back(&statement);
    }
  }
}

ParseResult parse(const SourceFile& file, OnError on_error) {
  try {
    check_characters(file.text());
    auto tree = QuickParser::parse(file);
    if (tree == nullptr) tree = parse_with_tree_sitter(file, on_error);
    if (!tree->broken().empty() && !std::ranges::all_of(tree->nodes(), has_its_children))
      return parse(file);
    for (ParseFailure& failure : compile_errors(*tree)) {
      if (on_error == OnError::Stop) return {nullptr, std::move(failure)};
      tree->mark_broken(failure.span.begin);
    }
    SPACKLINT_SLOW_ASSERT(std::ranges::all_of(tree->nodes(), has_its_children));
    return {std::move(tree)};
  } catch (ParseFailure& failure) {
    return on_error == OnError::Stop ? ParseResult{nullptr, std::move(failure)} : parse(file);
  }
}

}  // namespace spacklint::python
