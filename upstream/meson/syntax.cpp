#include "upstream/meson/syntax.h"

#include <fmt/format.h>

#include <utility>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/source/source_file.h"

namespace spacklint::upstream::meson {
namespace {

using Kind = Node::Kind;

struct Fault {
  std::string reason;
};

class Parser {
 public:
  Parser(std::string_view text, std::size_t& room) : text_(text), room_(room) {
    if (text.starts_with(kByteOrderMark)) end_ = kByteOrderMark.size();
  }

  Node file() {
    advance();
    Node all = block();
    if (!token_.empty()) fail();
    return all;
  }

 private:
  [[noreturn]] void fail() const {
    throw Fault{fmt::format("it does not parse at line {}",
                            std::ranges::count(text_.substr(0, begin_), '\n') + 1)};
  }

  /// Counts one level of nesting against the limit. Each operator in a chain counts too, since a
  /// chain deepens the syntax tree as brackets do.
  void deepen() {
    if (++depth_ > limits::kNesting) throw Fault{"it nests too deeply"};
  }

  void skip_blanks() {
    for (; end_ < text_.size(); ++end_) {
      const char c = text_[end_];
      if (c == '#') {
        end_ = std::min(text_.find('\n', end_), text_.size()) - 1;
      } else if (c == '\\') {
        end_ = std::min(text_.find('\n', end_), text_.size() - 1);
      } else if (!is_space(c) || (c == '\n' && brackets_ == 0)) {
        return;
      }
    }
  }

  std::size_t end_of_string(std::size_t at) const {
    if (text_.substr(at).starts_with("'''")) {
      const std::size_t end = text_.find("'''", at + 3);
      if (end == std::string_view::npos) fail();
      return end + 3;
    }
    for (++at; at < text_.size() && text_[at] != '\''; ++at) at += text_[at] == '\\' ? 1 : 0;
    if (at >= text_.size()) fail();
    return at + 1;
  }

  void advance() {
    if (room_ == 0) throw Fault{"the project's files are past a limit"};
    --room_;
    skip_blanks();
    const std::string_view rest = text_.substr(begin_ = end_);
    if (rest.starts_with('\'') || rest.starts_with("f'")) {
      end_ = end_of_string(text_.find('\'', begin_));
    } else if (!rest.empty() && is_word_char(rest[0])) {
      while (end_ < text_.size() && is_word_char(text_[end_])) ++end_;
    } else if (!rest.empty()) {
      end_ += is_one_of(rest.substr(0, 2), {"+=", "==", "!=", "<=", ">="}) ? 2 : 1;
      brackets_ += contains("([{", rest.substr(0, 1))   ? 1
                   : contains(")]}", rest.substr(0, 1)) ? -1
                                                        : 0;
    }
    token_ = text_.substr(begin_, end_ - begin_);
  }

  bool accept(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail();
  }

  /// Makes a node of the present token.
  Node take(Kind kind) {
    Node node{kind, static_cast<std::uint32_t>(begin_), std::string(token_)};
    advance();
    return node;
  }

  Node name() {
    if (token_.empty() || !std::ranges::all_of(token_, is_word_char)) fail();
    return take(is_digit(token_[0]) ? Kind::Number : Kind::Name);
  }

  Node block() {
    const std::size_t depth = depth_;
    deepen();
    Node all;
    while (!is_one_of(token_, {"", "elif", "else", "endif", "endforeach"})) {
      if (!accept("\n")) all.children.push_back(statement());
    }
    depth_ = depth;
    return all;
  }

  Node statement() {
    if (token_ != "if" && token_ != "foreach") return expression();
    Node node = take(token_ == "if" ? Kind::If : Kind::Foreach);
    if (node.kind == Kind::Foreach) {
      node.children.push_back(name());
      if (accept(",")) node.children.push_back(name());
      expect(":");
    }
    do {
      node.children.push_back(expression());
      node.children.push_back(block());
    } while (node.kind == Kind::If && accept("elif"));
    if (node.kind == Kind::If && accept("else")) {
      node.children.push_back({Kind::Name, 0, "true"});
      node.children.push_back(block());
    }
    expect(node.kind == Kind::If ? "endif" : "endforeach");
    return node;
  }

  Node expression() {
    const std::size_t depth = depth_;
    deepen();
    Node node = binary(1);
    if (node.kind == Kind::Name && accept("=")) {
      node.kind = Kind::Assign;
      node.children.push_back(expression());
    } else if (node.kind == Kind::Name && accept("+=")) {
      Node sum{Kind::Operator, node.offset, "+", {node}};
      sum.children.push_back(expression());
      node.kind = Kind::Assign;
      node.children.push_back(std::move(sum));
    } else if (token_ == "?") {
      apply(node, take(Kind::Operator));
      node.children.push_back(expression());
      expect(":");
      node.children.push_back(expression());
    }
    depth_ = depth;
    return node;
  }

  /// Makes `node` the first child of `outer`, which takes its place.
  void apply(Node& node, Node outer) {
    deepen();
    outer.children.push_back(std::move(node));
    node = std::move(outer);
  }

  int precedence() const {
    return token_ == "or"                                                       ? 1
           : token_ == "and"                                                    ? 2
           : is_one_of(token_, {"==", "!=", "<", "<=", ">", ">=", "in", "not"}) ? 3
           : is_one_of(token_, {"+", "-"})                                      ? 4
           : is_one_of(token_, {"*", "/", "%"})                                 ? 5
                                                                                : 0;
  }

  Node binary(int least) {
    Node node = unary();
    for (int own = precedence(); own >= least; own = precedence()) {
      apply(node, take(Kind::Operator));
      if (node.text == "not") {
        expect("in");
        node.text = "not in";
      }
      const std::size_t depth = depth_;
      node.children.push_back(binary(own + 1));
      depth_ = depth;
    }
    return node;
  }

  Node unary() {
    if (token_ != "not" && token_ != "-") return postfix();
    Node node = take(Kind::Operator);
    if (node.text == "-") node.children.push_back({Kind::Number, node.offset, "0"});
    node.children.push_back(postfix());
    return node;
  }

  Node postfix() {
    Node node = primary();
    if (node.kind == Kind::Name && accept("(")) {
      node.kind = Kind::Call;
      read_list(node, ")");
    }
    while (token_ == "." || token_ == "[") {
      if (accept(".")) {
        apply(node, name());
        node.kind = Kind::Method;
        expect("(");
        read_list(node, ")");
      } else {
        apply(node, take(Kind::Operator));
        node.children.push_back(expression());
        expect("]");
      }
    }
    return node;
  }

  Node primary() {
    if (accept("(")) {
      Node node = expression();
      expect(")");
      return node;
    }
    if (token_.ends_with('\'')) return string();
    if (token_ != "[" && token_ != "{") return name();
    Node node = take(token_ == "[" ? Kind::Array : Kind::Dict);
    read_list(node, node.kind == Kind::Array ? "]" : "}");
    return node;
  }

  void read_list(Node& list, std::string_view closer) {
    while (token_ != closer) {
      Node item = expression();
      if (list.kind == Kind::Dict || (list.kind != Kind::Array && token_ == ":")) {
        expect(":");
        Node pair{Kind::Pair, item.offset};
        pair.children.push_back(std::move(item));
        pair.children.push_back(expression());
        item = std::move(pair);
      }
      list.children.push_back(std::move(item));
      if (!accept(",")) break;
    }
    expect(closer);
  }

  Node string() {
    const bool is_format = token_[0] == 'f';
    std::string_view inside = token_.substr(is_format ? 1 : 0);
    const std::size_t quotes = inside.starts_with("'''") ? 3 : 1;
    inside = inside.substr(quotes, inside.size() - 2 * quotes);
    Node node = take(is_format ? Kind::Format : Kind::String);
    node.text.clear();
    for (std::size_t i = 0; i < inside.size(); ++i) {
      const std::size_t escape = inside[i] == '\\' && quotes == 1
                                     ? std::string_view(R"(\'ntr)").find(inside[i + 1])
                                     : std::string_view::npos;
      if (escape != std::string_view::npos) {
        node.text += "\\'\n\t\r"[escape];
        ++i;
      } else if (inside[i] != '\r') {
        node.text += inside[i];
      }
    }
    return node;
  }

  const std::string_view text_;
  std::size_t& room_;
  /// The present token, which is empty at the end of the file.
  std::string_view token_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  long brackets_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Script parse(std::string_view text, std::size_t& room) try {
  return {Parser(text, room).file(), ""};
} catch (const Fault& fault) {
  return {{}, fault.reason};
}

}  // namespace spacklint::upstream::meson
