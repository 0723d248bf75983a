#include "lint/base/strings.h"
#include "lint/python/parse/quick_parser.h"

namespace spacklint::python {
namespace {

bool is_single_target(const Node& node) {
  return node.kind == Kind::Name || node.kind == Kind::Attribute || node.kind == Kind::Subscript;
}

}  // namespace

std::unique_ptr<SyntaxTree> QuickParser::parse(const SourceFile& file) {
  try {
    return QuickParser(file).module();
  } catch (const Unusual&) {
    return nullptr;
  }
}

std::unique_ptr<SyntaxTree> QuickParser::module() {
  require(scanner_.next_indent() == 0);
  statements(0);
  require(scanner_.next_indent() == Scanner::kEndOfFile);
  return std::make_unique<SyntaxTree>(file_, builder_.finish(), scanner_.take_comments());
}

void QuickParser::statements(int indent) {
  const Nested nested(*this);
  scanner_.advance();
  const Start from = start();
  for (;; scanner_.advance()) {
    statement(indent);
    require(at(kLineEnd) && scanner_.next_indent() <= indent);
    if (scanner_.next_indent() < indent) break;
  }
  finish(Kind::Block, from);
}

void QuickParser::suite(int indent) {
  expect(":"_s);
  require(at(kLineEnd) && scanner_.next_indent() > indent);
  statements(scanner_.next_indent());
}

bool QuickParser::clause(int indent, std::string_view keyword, Kind kind) {
  if (scanner_.next_indent() != indent || scanner_.next_word() != keyword) return false;
  scanner_.advance();
  const Start from = start();
  scanner_.advance();
  if (kind == Kind::Elif) expression();
  if (kind == Kind::Except && !at(":"_s)) aliased_expression();
  suite(indent);
  finish(kind, from);
  return true;
}

void QuickParser::statement(int indent) {
  const Start from = start();
  if (at(kName)) return expression_statement();
  if (at("def"_s) || at("class"_s)) return definition(indent);
  if (at("@"_s)) {
    for (Start decorator = start(); accept("@"_s); decorator = start()) {
      expression();
      finish(Kind::Decorator, decorator);
      require(scanner_.next_indent() == indent);
      expect(kLineEnd);
    }
    definition(indent);
    finish(Kind::Decorated, from);
  } else if (accept("if"_s)) {
    expression();
    suite(indent);
    while (clause(indent, "elif", Kind::Elif)) continue;
    clause(indent, "else", Kind::Else);
    finish(Kind::If, from);
  } else if (accept("for"_s)) {
    loop_targets();
    expressions();
    suite(indent);
    clause(indent, "else", Kind::Else);
    finish(Kind::For, from);
  } else if (accept("while"_s)) {
    expression();
    suite(indent);
    clause(indent, "else", Kind::Else);
    finish(Kind::While, from);
  } else if (accept("with"_s)) {
    require(!at("("_s));
    do aliased_expression();
    while (accept(","_s));
    suite(indent);
    finish(Kind::With, from);
  } else if (accept("try"_s)) {
    suite(indent);
    while (clause(indent, "except", Kind::Except)) continue;
    if (builder_.last().kind == Kind::Except) clause(indent, "else", Kind::Else);
    clause(indent, "finally", Kind::Finally);
    require(builder_.last().kind != Kind::Block);
    finish(Kind::Try, from);
  } else {
    simple_statement();
  }
}

void QuickParser::definition(int indent) {
  const Start from = start();
  const bool is_class = accept("class"_s);
  if (!is_class) expect("def"_s);
  name();
  if (!is_class) {
    const Start list = start();
    expect("("_s);
    parameters(")"_s);
    expect(")"_s);
    finish(Kind::Parameters, list);
    if (accept("->"_s)) annotation();
  } else if (at("("_s)) {
    arguments();
    require(builder_.last().kind != Kind::ListComprehension);
  }
  suite(indent);
  finish(is_class ? Kind::Class : Kind::Function, from);
}

void QuickParser::parameters(Symbol closing) {
  while (!at(closing)) {
    const Start from = start();
    const Kind kind = accept("*"_s) ? Kind::Star : accept("**"_s) ? Kind::DoubleStar : Kind::Name;
    if (kind != Kind::Star || !at(","_s)) name();
    if (kind != Kind::Name) finish(kind, from);
    if (closing != ":"_s && accept(":"_s)) annotation();
    if (kind == Kind::Name && accept("="_s)) {
      expression();
      finish(Kind::Keyword, from);
    }
    if (!accept(","_s)) break;
  }
}

void QuickParser::annotation() {
  const Nested nested(*this);
  if (accept(kString) || accept("None"_s) || accept("..."_s)) return;
  do expect(kName);
  while (accept("."_s));
  if (!accept("["_s)) return;
  do annotation();
  while (accept(","_s));
  expect("]"_s);
}

void QuickParser::simple_statement() {
  const Start from = start();
  if (at("pass"_s)) return leaf(Kind::Pass);
  if (at("break"_s)) return leaf(Kind::Break);
  if (at("continue"_s)) return leaf(Kind::Continue);
  if (at("from"_s)) return import_from();
  if (accept("import"_s)) {
    imported_names();
    finish(Kind::Import, from);
  } else if (accept("return"_s)) {
    if (!at(kLineEnd)) expressions();
    finish(Kind::Return, from);
  } else if (accept("raise"_s)) {
    if (!at(kLineEnd)) expression();
    if (accept("from"_s)) expression();
    finish(Kind::Raise, from);
  } else if (accept("assert"_s)) {
    expression();
    if (accept(","_s)) expression();
    finish(Kind::Assert, from);
  } else if (accept("del"_s)) {
    expressions();
    finish(Kind::Delete, from);
  } else if (accept("global"_s) || accept("nonlocal"_s)) {
    do name();
    while (accept(","_s));
    finish(Kind::Global, from);
  } else if (accept("yield"_s)) {
    if (at("from"_s)) {
      leaf(Kind::Operator);
      expression();
    } else if (!at(kLineEnd)) {
      expressions();
    }
    finish(Kind::Yield, from);
    finish(Kind::Expression, from);
  } else {
    expression_statement();
  }
}

void QuickParser::expression_statement() {
  const Start from = start();
  // tree-sitter may parse these words as keywords that start a statement. So that both parsers give
  // the same tree, this one gives up unless the word is plainly a name.
  const bool is_soft_keyword = is_one_of(token(), {"print", "exec", "type", "match"});
  const std::string_view after = file_.text().substr(scanner_.span().end);
  require(!is_soft_keyword || after.starts_with(" = ") ||
          (token() == "print" && after.starts_with('(')));
  expressions();
  if (!at(kLineEnd)) return assignment(from);
  require(builder_.last().kind != Kind::Tuple);
  finish(Kind::Expression, from);
}

void QuickParser::assignment(Start from) {
  const Nested nested(*this);
  check_target(builder_.last());
  require(at("="_s) || is_single_target(builder_.last()));
  const bool annotated = accept(":"_s);
  if (annotated) annotation();
  if (annotated && at(kLineEnd)) return finish(Kind::Assign, from);
  const bool plain = accept("="_s);
  if (!plain) {
    require(!annotated && is_one_of(token(), {"+=", "-=", "*=", "/=", "%=", "|=", "&="}));
    leaf(Kind::Operator);
  }
  const Start value = start();
  expressions();
  if (at("="_s)) assignment(value);
  finish(plain ? Kind::Assign : Kind::AugAssign, from);
}

void QuickParser::check_target(const Node& target) const {
  if (is_single_target(target)) return;
  require((target.kind == Kind::Tuple || target.kind == Kind::List) && target.size() > 0);
  for (const Node& part : builder_.children_of(target)) {
    if (part.kind != Kind::Star || builder_.children_of(part)[0].kind != Kind::Name)
      check_target(part);
  }
}

void QuickParser::loop_targets() {
  const Start from = start();
  primary();
  if (at(","_s)) {
    while (accept(","_s) && !at("in"_s)) primary();
    finish(Kind::Tuple, from);
  }
  check_target(builder_.last());
  expect("in"_s);
}

void QuickParser::aliased_expression() {
  const Start from = start();
  primary();
  if (!accept("as"_s)) return;
  name();
  finish(Kind::As, from);
}

void QuickParser::dotted(bool relative) {
  const Start from = start();
  while (relative && accept("."_s)) {
    if (at("import"_s)) return finish(Kind::Dotted, from);
  }
  do expect(kName);
  while (accept("."_s));
  finish(Kind::Dotted, from);
}

void QuickParser::imported_names() {
  do {
    const Start from = start();
    dotted();
    if (accept("as"_s)) {
      name();
      finish(Kind::As, from);
    }
  } while (accept(","_s) && !at(")"_s));
}

void QuickParser::import_from() {
  const Start from = start();
  scanner_.advance();
  require(token() != "__future__");
  dotted(true);
  expect("import"_s);
  if (at("*"_s)) {
    leaf(Kind::Wildcard);
  } else {
    const bool bracketed = accept("("_s);
    imported_names();
    if (bracketed) expect(")"_s);
  }
  finish(Kind::ImportFrom, from);
}

}  // namespace spacklint::python
