#include "lint/python/parse/tree_sitter_parser.h"

#include <fmt/format.h>
#include <tree_sitter/api.h>

#include <ctime>
#include <unordered_map>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/python/parse/condense.h"
#include "lint/python/parse/tree_builder.h"

extern "C" const TSLanguage* tree_sitter_python();

namespace spacklint::python {
namespace {

/// How a kind of tree-sitter node is converted to spacklint's syntax tree.
struct Mapping {
  enum class Action : std::uint8_t { Drop, Leaf, Parent, Splice, Token };
  Action action = Action::Token;
  Kind kind = Kind::Other;
};

std::unordered_map<std::string_view, Mapping> mappings_by_name() {
  using Action = Mapping::Action;
  std::unordered_map<std::string_view, Mapping> table;
  const auto map = [&](Action action,
                       std::initializer_list<std::pair<Kind, std::string_view>> rows) {
    for (const auto& [kind, names] : rows) {
      for (const std::string_view name : split_words(names)) table[name] = {action, kind};
    }
  };
  map(Action::Drop, {{Kind::Other, "type type_parameter string_start positional_separator"}});
  map(Action::Splice, {{Kind::Other,
                        "argument_list with_clause with_item as_pattern_target "
                        "typed_parameter parenthesized_list_splat chevron await"}});
  map(Action::Leaf, {{Kind::Name, "identifier"},
                     {Kind::Dotted, "dotted_name relative_import"},
                     {Kind::Wildcard, "wildcard_import"},
                     {Kind::True, "true"},
                     {Kind::False, "false"},
                     {Kind::None, "none"},
                     {Kind::Integer, "integer"},
                     {Kind::Float, "float"},
                     {Kind::Characters, "string_content string_end"},
                     {Kind::Conversion, "type_conversion"},
                     {Kind::Star, "keyword_separator"},
                     {Kind::Pass, "pass_statement future_import_statement"},
                     {Kind::Break, "break_statement"},
                     {Kind::Continue, "continue_statement"}});
  map(Action::Parent,
      {{Kind::Block, "module block"},
       {Kind::Expression, "expression_statement"},
       {Kind::Assign, "assignment"},
       {Kind::AugAssign, "augmented_assignment"},
       {Kind::If, "if_statement"},
       {Kind::Elif, "elif_clause"},
       {Kind::Else, "else_clause"},
       {Kind::For, "for_statement"},
       {Kind::While, "while_statement"},
       {Kind::Try, "try_statement"},
       {Kind::Except, "except_clause"},
       {Kind::Finally, "finally_clause"},
       {Kind::With, "with_statement"},
       {Kind::Function, "function_definition"},
       {Kind::Class, "class_definition"},
       {Kind::Decorated, "decorated_definition"},
       {Kind::Decorator, "decorator"},
       {Kind::Parameters, "parameters lambda_parameters"},
       {Kind::Import, "import_statement"},
       {Kind::ImportFrom, "import_from_statement"},
       {Kind::Return, "return_statement"},
       {Kind::Raise, "raise_statement"},
       {Kind::Delete, "delete_statement"},
       {Kind::Global, "global_statement nonlocal_statement"},
       {Kind::Assert, "assert_statement"},
       {Kind::Python2, "print_statement exec_statement"},
       {Kind::FormatString, "string"},
       {Kind::Interpolation, "interpolation format_expression"},
       {Kind::FormatSpec, "format_specifier"},
       {Kind::Concatenation, "concatenated_string"},
       {Kind::List, "list list_pattern"},
       {Kind::Tuple, "tuple tuple_pattern expression_list pattern_list"},
       {Kind::Set, "set"},
       {Kind::Dict, "dictionary"},
       {Kind::Pair, "pair"},
       {Kind::ListComprehension, "list_comprehension generator_expression"},
       {Kind::SetComprehension, "set_comprehension"},
       {Kind::DictComprehension, "dictionary_comprehension"},
       {Kind::ForIn, "for_in_clause"},
       {Kind::IfClause, "if_clause"},
       {Kind::Parenthesized, "parenthesized_expression"},
       {Kind::Attribute, "attribute"},
       {Kind::Subscript, "subscript"},
       {Kind::Slice, "slice"},
       {Kind::Call, "call"},
       {Kind::Keyword, "keyword_argument default_parameter typed_default_parameter"},
       {Kind::Star, "list_splat list_splat_pattern"},
       {Kind::DoubleStar, "dictionary_splat dictionary_splat_pattern"},
       {Kind::Unary, "unary_operator"},
       {Kind::Not, "not_operator"},
       {Kind::Binary, "binary_operator"},
       {Kind::Boolean, "boolean_operator"},
       {Kind::Comparison, "comparison_operator"},
       {Kind::Conditional, "conditional_expression"},
       {Kind::Lambda, "lambda"},
       {Kind::Walrus, "named_expression"},
       {Kind::As, "as_pattern aliased_import"},
       {Kind::Yield, "yield"}});
  return table;
}

const std::vector<Mapping>& mappings_by_symbol() {
  static const std::vector<Mapping> table = [] {
    const TSLanguage* language = tree_sitter_python();
    const auto by_name = mappings_by_name();
    std::vector<Mapping> result(ts_language_symbol_count(language));
    for (std::size_t i = 0; i < result.size(); ++i) {
      const auto symbol = static_cast<TSSymbol>(i);
      if (ts_language_symbol_type(language, symbol) != TSSymbolTypeRegular) continue;
      const auto found = by_name.find(ts_language_symbol_name(language, symbol));
      result[i] = found != by_name.end() ? found->second : Mapping{Mapping::Action::Parent};
    }
    return result;
  }();
  return table;
}

bool keeps_token(Kind parent, std::string_view token) {
  return parent == Kind::Binary || parent == Kind::Boolean || parent == Kind::Comparison ||
         parent == Kind::Unary || parent == Kind::Slice || parent == Kind::AugAssign ||
         (parent == Kind::Yield && token == "from");
}

bool starts_with_operand(Kind kind) {
  return kind == Kind::Call || kind == Kind::Attribute || kind == Kind::Subscript ||
         kind == Kind::Binary;
}

Span span_of(TSNode node) { return {ts_node_start_byte(node), ts_node_end_byte(node)}; }

/// Copies tree-sitter's tree of the condensed text into spacklint's syntax tree, with offsets in
/// the original file. It adds the offsets of syntax errors to `Condensed::faults`.
class Converter {
 public:
  Converter(std::string_view file, Condensed& condensed, TreeBuilder& builder, TSNode root)
      : file_(file), condensed_(condensed), builder_(builder), cursor_(ts_tree_cursor_new(root)) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { ts_tree_cursor_delete(&cursor_); }

  void convert(const Node& parent, std::size_t depth) {
    using Action = Mapping::Action;
    const TSNode node = ts_tree_cursor_current_node(&cursor_);
    if (ts_node_is_error(node) || ts_node_is_missing(node) ||
        (parent.kind == Kind::Block && is_misplaced(node)))
      note_fault(node);
    const auto [action, kind] = mapping_of(node, parent.kind);
    if (action == Action::Drop) return;
    if (action == Action::Splice) return convert_children({}, depth);
    if (action == Action::Token) {
      if (keeps_token(parent.kind, parent.kind == Kind::Yield ? ts_node_type(node) : "")) {
        builder_.add_leaf(Kind::Operator, place_of(node));
      }
      return;
    }
    Span span = place_of(node);
    if (kind == Kind::Characters && std::string_view(ts_node_type(node)) == "string_end") {
      // tree-sitter puts the backslashes at the end of a raw string into the node of its closing
      // quotes. Only those backslashes are kept as characters.
      span.end = static_cast<std::uint32_t>(file_.find_first_of("'\"", span.begin));
      if (span.size() == 0) return;
    }
    if (action == Action::Leaf) return builder_.add_leaf(kind, span);
    if (kind == Kind::FormatString && !Quoting::of(file_.substr(span.begin)).formatted) {
      return builder_.add_leaf(Kind::String, span);
    }
    // The factor allows for two nodes at each level of indentation, a statement and its Block, and
    // for chains of operators, which nest without brackets.
    if (depth > 3 * limits::kNesting) {
      throw ParseFailure{span, fmt::format("nested deeper than the limit of {}", limits::kNesting),
                         true};
    }
    const std::size_t mark = builder_.mark();
    blocks_ += kind == Kind::Block ? 1 : 0;
    convert_children({.span = span, .kind = kind}, depth + 1);
    blocks_ -= kind == Kind::Block ? 1 : 0;
    if (file_.substr(span.begin).starts_with('*') && add_starred(parent, kind, span, mark)) return;
    if (kind == Kind::Expression && builder_.mark() > mark + 1) {
      builder_.add_parent(Kind::Tuple, span, mark);
    }
    if (kind == Kind::Expression) {
      const Kind only = builder_.last().kind;
      if (only == Kind::Assign || only == Kind::AugAssign) return;
    }
    builder_.add_parent(kind, span, mark);
  }

 private:
  Span place_of(TSNode node) const {
    const Span span = condensed_.in_file(span_of(node));
    const auto size = static_cast<std::uint32_t>(file_.size());
    return {std::min(span.begin, size), std::min(span.end, size)};
  }

  /// How `node` is converted. A node with a syntax error becomes `Other` if its parent may hold
  /// such a node, and an ERROR node in any other parent is dropped.
  Mapping mapping_of(TSNode node, Kind parent) const {
    const bool holds_any = parent == Kind::Block || parent == Kind::Other || parent == Kind::List;
    if (ts_node_is_error(node))
      return {holds_any ? Mapping::Action::Parent : Mapping::Action::Drop};
    const Mapping usual = mappings_[ts_node_symbol(node)];
    const bool is_damaged = usual.kind == Kind::FormatString || usual.kind == Kind::Concatenation
                                ? ts_node_has_error(node)
                                : ts_node_is_missing(node) && ts_node_is_named(node);
    return is_damaged ? Mapping{Mapping::Action::Parent} : usual;
  }

  /// What stands before the node on its line of the condensed text.
  std::string_view line_before(TSNode node) const {
    const std::uint32_t column = ts_node_start_point(node).column;
    return std::string_view(condensed_.text).substr(ts_node_start_byte(node) - column, column);
  }

  /// Whether tree-sitter's error recovery has moved a statement out of its block, or has made it
  /// start in the middle of a line.
  bool is_misplaced(TSNode statement) const {
    const std::string_view code = trim(line_before(statement));
    if (code.empty()) return line_before(statement).size() + 1 != blocks_;
    return ts_node_is_named(statement) && !code.ends_with(';') && !code.ends_with(':');
  }

  void note_fault(TSNode node) {
    const std::string_view before = line_before(node);
    const std::size_t line = ts_node_start_byte(node) - before.size() +
                             std::min(before.find_first_not_of(' '), before.size());
    condensed_.faults.push_back(condensed_.in_file(Span::of(line, line)).begin);
    condensed_.faults.push_back(place_of(node).begin);
  }

  /// tree-sitter sometimes reads `*a.b` as `(*a).b`. This moves the star to the outside.
  bool add_starred(const Node& parent, Kind kind, Span span, std::size_t mark) {
    const bool is_operand = starts_with_operand(parent.kind) && parent.span.begin == span.begin;
    if (!starts_with_operand(kind)) return kind == Kind::Star && is_operand;
    builder_.add_parent(kind, {builder_.added_at(mark).span.begin, span.end}, mark);
    if (!is_operand) builder_.add_parent(Kind::Star, span, mark);
    return true;
  }

  void convert_children(const Node& parent, std::size_t depth) {
    if (!ts_tree_cursor_goto_first_child(&cursor_)) return;
    do {
      convert(parent, depth);
    } while (ts_tree_cursor_goto_next_sibling(&cursor_));
    ts_tree_cursor_goto_parent(&cursor_);
  }

  std::string_view file_;
  Condensed& condensed_;
  TreeBuilder& builder_;
  TSTreeCursor cursor_;
  /// How many Blocks enclose the cursor, counting the file's top-level Block.
  std::size_t blocks_ = 0;
  const std::vector<Mapping>& mappings_ = mappings_by_symbol();
};

/// Describes the first syntax error below `node`, at the innermost node that has it.
ParseFailure describe_error(TSNode node, const Condensed& condensed, const SourceFile& file) {
  for (std::uint32_t i = 0; i < ts_node_child_count(node);) {
    const TSNode child = ts_node_child(node, i++);
    if (ts_node_has_error(child)) {
      node = child;
      i = 0;
    }
  }
  const auto size = static_cast<std::uint32_t>(file.text().size());
  Span span = condensed.in_file(span_of(node));
  span.begin = std::min(span.begin, size);
  span.end = std::clamp(file.line_at(span.begin).end, span.begin, std::max(span.begin, span.end));
  if (ts_node_is_missing(node) && !ts_node_is_named(node)) {
    return {span, fmt::format("'{}' is missing", ts_node_type(node))};
  }
  return {span, "this is not valid Python"};
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

using TreeHandle = std::unique_ptr<TSTree, void (*)(TSTree*)>;

TreeHandle run_tree_sitter(std::string_view text) {
  thread_local const auto parser = [] {
    std::unique_ptr<TSParser, void (*)(TSParser*)> made(ts_parser_new(), ts_parser_delete);
    ts_parser_set_language(made.get(), tree_sitter_python());
    return made;
  }();
  const auto read = [](void* payload, std::uint32_t at, TSPoint, std::uint32_t* length) {
    const auto& all = *static_cast<std::string_view*>(payload);
    const std::string_view rest = all.substr(std::min<std::size_t>(at, all.size()));
    *length = static_cast<std::uint32_t>(rest.size());
    return rest.data();
  };
  // Reading the clock is a system call, so it is done only in parses that have already run for
  // long.
  struct Timer {
    unsigned calls = 0;
    double start = 0;
  } timer;
  const auto out_of_time = [](TSParseState* state) {
    constexpr unsigned kCallsPerReading = 256;
    auto& [calls, start] = *static_cast<Timer*>(state->payload);
    if (++calls == kCallsPerReading) start = thread_seconds();
    return calls % kCallsPerReading == 0 && thread_seconds() - start > limits::kParseSeconds;
  };
  TreeHandle tree(ts_parser_parse_with_options(parser.get(), nullptr,
                                               {&text, read, TSInputEncodingUTF8, nullptr},
                                               {&timer, out_of_time}),
                  ts_tree_delete);
  if (tree) return tree;
  ts_parser_reset(parser.get());
  throw ParseFailure{
      {},
      fmt::format("parsing took longer than the limit of {} seconds", limits::kParseSeconds),
      true};
}

}  // namespace

std::unique_ptr<SyntaxTree> parse_with_tree_sitter(const SourceFile& file, OnError on_error) {
  Condensed condensed = condense(file.text(), on_error);
  const TreeHandle parsed = run_tree_sitter(condensed.text);
  const TSNode root = ts_tree_root_node(parsed.get());
  const bool has_error = ts_node_has_error(root);
  if (has_error && on_error == OnError::Stop) throw describe_error(root, condensed, file);
  TreeBuilder builder;
  Converter(file.text(), condensed, builder, root).convert({}, 0);
  if (ts_node_is_error(root)) builder.add_parent(Kind::Block, builder.last().span, 0);
  auto tree = std::make_unique<SyntaxTree>(file, builder.finish(), std::move(condensed.comments));
  if (on_error == OnError::Stop) return tree;
  for (const std::uint32_t fault : condensed.faults) tree->mark_broken(fault);
  if (tree->broken().empty() && (has_error || !condensed.faults.empty()))
    throw describe_error(root, condensed, file);
  return tree;
}

}  // namespace spacklint::python
