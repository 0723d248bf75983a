#include "lint/base/strings.h"
#include "lint/python/parse/quick_parser.h"

namespace spacklint::python {

void QuickParser::expressions() {
  const Start from = start();
  expression();
  if (!at(","_s)) return;
  while (accept(","_s) && !at(kLineEnd) && !at("="_s)) {
    if (const Start star = start(); accept("*"_s)) {
      name();
      finish(Kind::Star, star);
    } else {
      expression();
    }
  }
  finish(Kind::Tuple, from);
}

void QuickParser::expression() {
  // Most expressions are a lone name or string.
  if ((at(kName) || at(kString)) && scanner_.is_before_delimiter())
    return leaf(at(kName) ? Kind::Name : Kind::String);
  const Nested nested(*this);
  const Start from = start();
  if (accept("lambda"_s)) {
    if (const Start list = start(); !at(":"_s)) {
      parameters(":"_s);
      finish(Kind::Parameters, list);
    }
    expect(":"_s);
    expression();
    return finish(Kind::Lambda, from);
  }
  operation(Level::Or);
  if (!accept("if"_s)) return;
  operation(Level::Or);
  expect("else"_s);
  expression();
  finish(Kind::Conditional, from);
}

QuickParser::Level QuickParser::operator_level() const {
  // clang-format off
  switch (scanner_.symbol()) {
    case "or"_s: return Level::Or;
    case "and"_s: return Level::And;
    case "=="_s: case "!="_s: case "<"_s: case "<="_s: case ">"_s: case ">="_s: case "in"_s:
    case "not"_s: case "is"_s: return Level::Compare;
    case "|"_s: return Level::BitOr;
    case "&"_s: return Level::BitAnd;
    case "+"_s: case "-"_s: return Level::Sum;
    case "*"_s: case "/"_s: case "//"_s: case "%"_s: return Level::Product;
    default: return Level::None;
  }
  // clang-format on
}

void QuickParser::operation(Level loosest) {
  const Start from = start();
  if (loosest <= Level::Not && accept("not"_s)) {
    const Nested nested(*this);
    operation(Level::Not);
    finish(Kind::Not, from);
  } else if (at("-"_s) || at("+"_s) || at("~"_s)) {
    leaf(Kind::Operator);
    primary();
    finish(Kind::Unary, from);
  } else {
    primary();
  }
  for (Level level = operator_level(); level >= loosest; level = operator_level()) {
    if (level == Level::Compare) {
      comparisons();
      finish(Kind::Comparison, from);
    } else {
      leaf(Kind::Operator);
      operation(static_cast<Level>(static_cast<int>(level) + 1));
      finish(level < Level::Not ? Kind::Boolean : Kind::Binary, from);
    }
  }
}

void QuickParser::comparisons() {
  while (operator_level() == Level::Compare) {
    const Start from = start();
    const Symbol first = scanner_.symbol();
    scanner_.advance();
    if (first == "not"_s) expect("in"_s);
    if (first == "is"_s) accept("not"_s);
    finish(Kind::Operator, from);
    operation(Level::BitOr);
  }
}

void QuickParser::primary() {
  const Start from = start();
  for (atom();;) {
    if (at("("_s)) {
      arguments();
      finish(Kind::Call, from);
    } else if (accept("."_s)) {
      name();
      finish(Kind::Attribute, from);
    } else if (accept("["_s)) {
      do subscript();
      while (accept(","_s));
      expect("]"_s);
      finish(Kind::Subscript, from);
    } else {
      return;
    }
  }
}

void QuickParser::atom() {
  // clang-format off
  switch (scanner_.symbol()) {
    case kName: return leaf(Kind::Name);
    case kString: case kFormatString: return strings();
    case kInteger: return leaf(Kind::Integer);
    case kFloat: return leaf(Kind::Float);
    case "True"_s: return leaf(Kind::True);
    case "False"_s: return leaf(Kind::False);
    case "None"_s: return leaf(Kind::None);
    case "("_s: case "["_s: return sequence();
    case "{"_s: return braces();
    case "..."_s: return leaf(Kind::Other);
    default: throw Unusual();
  }
  // clang-format on
}

void QuickParser::element() {
  const Start from = start();
  if (!accept("*"_s)) return expression();
  operation(Level::BitOr);
  finish(Kind::Star, from);
}

void QuickParser::sequence() {
  const Start from = start();
  const bool is_list = at("["_s);
  const Symbol closing = is_list ? "]"_s : ")"_s;
  Kind kind = is_list ? Kind::List : Kind::Tuple;
  scanner_.advance();
  if (!at(closing)) {
    element();
    if (at("for"_s)) {
      comprehension_clauses();
      kind = Kind::ListComprehension;
    } else if (!is_list && at(closing)) {
      require(builder_.last().kind != Kind::Star);
      kind = Kind::Parenthesized;
    } else {
      while (accept(","_s) && !at(closing)) element();
    }
  }
  expect(closing);
  finish(kind, from);
}

void QuickParser::braces() {
  const Start from = start();
  Kind kind = Kind::Dict;
  for (scanner_.advance(); !at("}"_s);) {
    const Start item = start();
    const bool is_first = item.mark == from.mark;
    if (kind == Kind::Dict && accept("**"_s)) {
      operation(Level::BitOr);
      finish(Kind::DoubleStar, item);
    } else {
      element();
      if (is_first && !at(":"_s)) kind = Kind::Set;
      if (kind == Kind::Dict) {
        require(builder_.last().kind != Kind::Star);
        expect(":"_s);
        expression();
        finish(Kind::Pair, item);
      }
    }
    if (is_first && at("for"_s)) {
      comprehension_clauses();
      kind = kind == Kind::Set ? Kind::SetComprehension : Kind::DictComprehension;
      break;
    }
    if (!accept(","_s)) break;
  }
  expect("}"_s);
  finish(kind, from);
}

void QuickParser::comprehension_clauses() {
  const Kind value = builder_.last().kind;
  require(value != Kind::Star && value != Kind::DoubleStar && value != Kind::Keyword);
  const Nested nested(*this);
  while (at("for"_s) || at("if"_s)) {
    const Start from = start();
    const Kind kind = at("for"_s) ? Kind::ForIn : Kind::IfClause;
    scanner_.advance();
    if (kind == Kind::ForIn) loop_targets();
    operation(Level::Or);
    finish(kind, from);
  }
}

void QuickParser::arguments() {
  const Start list = start();
  for (scanner_.advance(); !at(")"_s);) {
    const Start from = start();
    if (accept("**"_s)) {
      operation(Level::BitOr);
      finish(Kind::DoubleStar, from);
    } else {
      element();
    }
    if (builder_.last().kind == Kind::Name && accept("="_s)) {
      expression();
      finish(Kind::Keyword, from);
    }
    if (from.mark == list.mark && at("for"_s)) {
      comprehension_clauses();
      expect(")"_s);
      return finish(Kind::ListComprehension, list);
    }
    if (!accept(","_s)) break;
  }
  expect(")"_s);
}

void QuickParser::subscript() {
  const Start from = start();
  if (!at(":"_s)) expression();
  if (!at(":"_s)) return;
  for (int colons = 0; colons < 2 && at(":"_s); ++colons) {
    leaf(Kind::Operator);
    if (!at(":"_s) && !at("]"_s)) expression();
  }
  finish(Kind::Slice, from);
}

void QuickParser::strings() {
  const Start from = start();
  do at(kString) ? leaf(Kind::String) : format_string();
  while (at(kString) || at(kFormatString));
  if (builder_.mark() > from.mark + 1) finish(Kind::Concatenation, from);
}

void QuickParser::format_string() {
  const Start from = start();
  const std::string_view text = file_.text();
  const Quoting quoting = Quoting::of(text.substr(from.offset));
  const std::string_view quotes = token().substr(quoting.opening - quoting.closing);
  const int brackets = scanner_.brackets();
  std::uint32_t characters = scanner_.span().end;
  std::uint32_t next = characters;
  const auto end_characters = [&] {
    if (next > characters) builder_.add_leaf(Kind::Characters, {characters, next});
  };
  while (!text.substr(next).starts_with(quotes)) {
    require(next + 2 < text.size());
    const char c = text[next];
    const char after = text[next + 1];
    if (c == '\\') {
      require(quoting.raw ? !contains("{}'\"\\\r\n", {&after, 1})
                          : contains("\\'\"nt\n", {&after, 1}));
      next += 2;
    } else if ((c == '{' || c == '}') && after == c) {
      next += 2;
    } else if (c == '{') {
      end_characters();
      characters = next = interpolation(next, brackets);
    } else {
      require(c != '}' && (c != '\n' || quotes.size() > 1));
      ++next;
    }
  }
  end_characters();
  scanner_.resume_at(next + quoting.closing, brackets);
  finish(Kind::FormatString, from);
}

std::uint32_t QuickParser::interpolation(std::uint32_t open, int brackets) {
  const std::string_view text = file_.text();
  const std::size_t mark = builder_.mark();
  scanner_.resume_at(open + 1, brackets + 1);
  require(!at("lambda"_s));
  expression();
  require(at("}"_s) || at("!"_s) || at(":"_s));
  std::size_t next = scanner_.span().begin;
  if (at("!"_s)) {
    require(next + 2 < text.size() && is_lower(text[next + 1]));
    builder_.add_leaf(Kind::Conversion, Span::of(next, next + 2));
    next += 2;
  }
  if (text[next] == ':') {
    const std::size_t end = std::min(text.find_first_of("{}'\"=", next), text.size() - 1);
    builder_.add_leaf(Kind::FormatSpec, Span::of(next, end));
    next = end;
  }
  const Span span = Span::of(open, next + 1);
  require(text[next] == '}' && file_.text(span).find_first_of("\n#\\") == std::string_view::npos);
  builder_.add_parent(Kind::Interpolation, span, mark);
  return span.end;
}

}  // namespace spacklint::python
