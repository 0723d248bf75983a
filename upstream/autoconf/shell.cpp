#include "upstream/autoconf/shell.h"

#include <fmt/format.h>

#include <utility>

#include "lint/base/limits.h"
#include "lint/base/strings.h"

namespace spacklint::upstream::autoconf {
namespace {

using Kind = Node::Kind;

/// The limit on syntax nodes, for the script and the arguments of its unknown macros together.
constexpr std::size_t kMostNodes = 1'000'000;

struct Fault {
  std::string reason;
};

/// Whether the character ends a word that is not in quotes.
bool is_special(char c) { return c == '\0' || contains(" \t\n;&|()<>", {&c, 1}); }

class Parser {
 public:
  Parser(std::string_view text, std::size_t& room) : text_(text), room_(room) {}

  /// Parses the whole text into `all`. If this throws `Fault`, `all` keeps the commands before the
  /// error.
  void script(Node& all) {
    read_list(all);
    if (at_ < text_.size()) fail();
  }

 private:
  [[noreturn]] void fail() const {
    constexpr std::size_t kShown = 30;
    std::string near(text_.substr(std::min(at_, text_.size()), kShown));
    near.resize(std::min(near.size(), near.find('\n')));
    std::erase_if(near, [](char c) { return c < ' ' || c > '~'; });
    throw Fault{near.empty() ? "its shell code does not parse"
                             : fmt::format("its shell code does not parse at '{}'", near)};
  }

  void deepen() {
    if (++depth_ > limits::kNesting) throw Fault{"it nests too deeply"};
  }

  Node& add(Node& parent, Kind kind, bool is_quoted = false, std::string_view text = "") {
    if (room_ == 0) throw Fault{"it is past a limit"};
    --room_;
    return parent.children.emplace_back(Node{kind, is_quoted, std::string(text)});
  }

  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool is_at(std::string_view text) const {
    return text_.substr(std::min(at_, text_.size())).starts_with(text);
  }
  bool is_at_keyword(std::string_view word) const {
    return is_at(word) && is_special(peek(word.size()));
  }
  bool accept(std::string_view text) {
    skip_blanks();
    const bool is_word = is_letter(text[0]) || contains("{}!", text);
    if (!(is_word ? is_at_keyword(text) : is_at(text))) return false;
    at_ += text.size();
    return true;
  }
  void expect(std::string_view text) {
    if (!accept(text)) fail();
  }
  std::string_view take_line() {
    const std::size_t begin = std::min(at_, text_.size());
    at_ = std::min(text_.find('\n', begin), text_.size());
    return text_.substr(begin, at_ - begin);
  }

  void skip_blanks() {
    while (peek() == ' ' || peek() == '\t' || is_at("\\\n")) at_ += peek() == '\\' ? 2 : 1;
    if (peek() == '#') take_line();
  }

  /// Skips blanks and line ends, and the bodies of the here-documents that start after a line's
  /// end.
  void skip_lines() {
    for (skip_blanks(); peek() == '\n'; skip_blanks()) {
      for (const std::string& end : std::exchange(document_ends_, {})) {
        do {
          if (++at_ > text_.size()) fail();
        } while (trim(take_line()) != end);
      }
      at_ += peek() == '\n' ? 1 : 0;
    }
  }

  bool is_at_end_of_list() const {
    return peek() == '\0' || peek() == ')' || is_at(";;") ||
           std::ranges::any_of(std::array{"then", "elif", "else", "fi", "do", "done", "esac", "}"},
                               [&](const char* word) { return is_at_keyword(word); });
  }

  /// Parses a list of commands. Extra separators are accepted, because a macro may expand to an
  /// empty command or add a line end.
  void read_list(Node& list) {
    for (skip_lines(); !is_at_end_of_list(); skip_lines()) {
      if (peek() == ';' || peek() == '&') {
        ++at_;
      } else {
        list.children.push_back(chain());
      }
    }
  }

  Node chain() {
    const std::size_t depth = depth_;
    deepen();
    Node node = pipeline();
    for (skip_lines(); is_at("&&") || is_at("||"); skip_lines()) {
      deepen();
      Node pair{peek() == '&' ? Kind::And : Kind::Or};
      at_ += 2;
      skip_lines();
      pair.children.push_back(std::move(node));
      pair.children.push_back(pipeline());
      node = std::move(pair);
    }
    depth_ = depth;
    return node;
  }

  Node pipeline() {
    Node negation{Kind::Not};
    const bool is_negated = accept("!");
    Node node = command();
    for (skip_blanks(); peek() == '|' && peek(1) != '|'; skip_blanks()) {
      ++at_;
      skip_lines();
      command();
      node = {Kind::Apart};
    }
    if (!is_negated) return node;
    negation.children.push_back(std::move(node));
    return negation;
  }

  Node command() {
    Node node;
    if (accept("{")) {
      read_list(node);
      expect("}");
    } else if (accept("(")) {
      read_list(node);
      expect(")");
      node = {Kind::Apart};
    } else if (accept("if")) {
      read_if(node);
    } else if (accept("case")) {
      read_case(node);
    } else if (accept("for")) {
      read_for(node);
    } else if (accept("while") || accept("until")) {
      node.kind = Kind::While;
      read_list(add(node, Kind::List));
      read_body(node);
    } else {
      return simple_command();
    }
    while (skip_redirection()) continue;
    return node;
  }

  void read_if(Node& node) {
    node.kind = Kind::If;
    do {
      read_list(add(node, Kind::List));
      expect("then");
      read_list(add(node, Kind::List));
    } while (accept("elif"));
    if (accept("else")) read_list(add(node, Kind::List));
    expect("fi");
  }

  void read_case(Node& node) {
    node.kind = Kind::Case;
    if (!read_word(node)) fail();
    skip_lines();
    expect("in");
    for (skip_lines(); !accept("esac"); skip_lines()) {
      Node& patterns = add(node, Kind::Simple);
      accept("(");
      do {
        skip_lines();
        if (!read_word(patterns)) fail();
        skip_lines();
      } while (accept("|"));
      expect(")");
      read_list(add(node, Kind::List));
      accept(";;");
    }
  }

  void read_for(Node& node) {
    node.kind = Kind::For;
    Node name;
    if (!read_word(name) || name.children[0].children.empty()) fail();
    node.text = name.children[0].children[0].text;
    Node& words = add(node, Kind::Simple);
    skip_lines();
    if (accept("in")) {
      while (read_word(words)) continue;
    } else {
      add(add(words, Kind::Word), Kind::Output);
    }
    accept(";");
    skip_lines();
    read_body(node);
  }

  void read_body(Node& loop) {
    expect("do");
    read_list(add(loop, Kind::List));
    expect("done");
  }

  bool skip_redirection() {
    skip_blanks();
    if (is_digit(peek()) && (peek(1) == '<' || peek(1) == '>')) ++at_;
    if (is_at("&>")) ++at_;
    if (peek() != '<' && peek() != '>') return false;
    const bool is_document = is_at("<<") && !is_at("<<<");
    while (peek() == '<' || peek() == '>') ++at_;
    if (is_document ? peek() == '-' : peek() == '&' || peek() == '|') ++at_;
    Node target;
    if (!read_word(target)) fail();
    if (!is_document) return true;
    std::string& end = document_ends_.emplace_back();
    for (const Node& part : target.children[0].children) end += part.text;
    return true;
  }

  Node simple_command() {
    const std::size_t begin = at_;
    Node node{Kind::Simple};
    // An unknown macro counts as a whole command, so the next command may follow it without a
    // separator.
    if (peek() == kUnknownBegins) {
      Node& word = add(node, Kind::Word);
      while (peek() == kUnknownBegins) read_plain(word, false);
      return node;
    }
    while (skip_redirection() || read_word(node)) continue;
    if (at_ == begin) fail();
    if (node.children.size() != 1 || node.children[0].children.size() != 1 || !accept("("))
      return node;
    expect(")");
    skip_lines();
    deepen();
    Node function{Kind::Function, false, node.children[0].children[0].text};
    function.children.push_back(command());
    --depth_;
    return function;
  }

  /// Parses a word and adds it to `parent`. Returns false if no word comes next.
  bool read_word(Node& parent) {
    skip_blanks();
    if (is_special(peek())) return false;
    Node& word = add(parent, Kind::Word);
    while (!is_special(peek())) read_part(word, false);
    return true;
  }

  void add_text(Node& word, std::string_view text, bool is_quoted) {
    std::vector<Node>& parts = word.children;
    if (parts.empty() || parts.back().kind != Kind::Text || parts.back().is_quoted != is_quoted)
      add(word, Kind::Text, is_quoted);
    parts.back().text += text;
  }

  void read_plain(Node& word, bool is_quoted) {
    if (at_ >= text_.size()) fail();
    if (text_[at_++] != kUnknownBegins) return add_text(word, text_.substr(at_ - 1, 1), is_quoted);
    std::string& index = add(word, Kind::Unknown).text;
    while (is_digit(peek())) index += text_[at_++];
    at_ += peek() == kUnknownEnds ? 1 : 0;
  }

  void read_part(Node& word, bool is_quoted) {
    const char c = peek();
    if (c == '"' || (c == '\'' && !is_quoted)) {
      add_text(word, "", true);
      for (++at_; peek() != c;) c == '"' ? read_part(word, true) : read_plain(word, true);
      ++at_;
    } else if (is_at("\\\n")) {
      at_ += 2;
    } else if (c == '\\' && (!is_quoted || contains("$`\"\\", text_.substr(at_ + 1, 1)))) {
      ++at_;
      read_plain(word, true);
    } else if (c == '`') {
      const std::size_t begin = ++at_;
      for (; peek() != '`'; at_ += peek() == '\\' ? 2 : 1) {
        if (at_ >= text_.size()) fail();
      }
      add(word, Kind::Output, is_quoted, trim(text_.substr(begin, at_++ - begin)));
    } else if (c == '$') {
      deepen();
      read_dollar(word, is_quoted);
      --depth_;
    } else {
      read_plain(word, is_quoted);
    }
  }

  void read_dollar(Node& word, bool is_quoted) {
    constexpr std::size_t kLongestKept = 20;
    const std::size_t begin = ++at_;
    if (is_at("((")) {
      long open = 0;
      do {
        if (at_ >= text_.size()) fail();
        open += peek() == '(' ? 1 : peek() == ')' ? -1 : 0;
        ++at_;
      } while (open > 0);
      add(word, Kind::Output, is_quoted);
    } else if (peek() == '(') {
      Node commands;
      ++at_;
      read_list(commands);
      expect(")");
      add(word, Kind::Output, is_quoted,
          text_.substr(begin + 1, std::min(at_ - begin - 2, kLongestKept)));
    } else if (peek() == '{') {
      ++at_;
      Node& parameter = add(word, Kind::Parameter, is_quoted, take_name());
      if (peek() != '}') {
        const std::size_t size = peek() == ':' ? 2 : 1;
        const bool is_plain = peek() != kUnknownBegins && peek(size - 1) != '}';
        add(parameter, Kind::Text, false,
            is_plain ? text_.substr(std::min(at_, text_.size()), size) : "");
        at_ += is_plain ? size : 0;
        Node& operand = add(parameter, Kind::Word);
        while (peek() != '}') read_part(operand, is_quoted);
      }
      ++at_;
    } else if (const std::string_view name = take_name();
               !name.empty() || peek() == kUnknownBegins) {
      // An unknown macro may supply the rest of the variable's name, and the value is then unknown.
      add(word, peek() == kUnknownBegins ? Kind::Output : Kind::Parameter, is_quoted, name);
    } else {
      add_text(word, "$", is_quoted);
    }
  }

  std::string_view take_name() {
    const std::size_t begin = at_;
    if (is_digit(peek()) || (peek() != '\0' && contains("@*#?-$!", text_.substr(at_, 1)))) {
      ++at_;
    } else {
      while (is_word_char(peek())) ++at_;
    }
    return text_.substr(begin, at_ - begin);
  }

  const std::string_view text_;
  std::size_t& room_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::vector<std::string> document_ends_;
};

/// A script that sets each name before a `=` in the text to something unknown.
std::string seeming_assignments(std::string_view text) {
  std::string script;
  for (std::size_t end = text.find('='); end != std::string_view::npos;
       end = text.find('=', end + 1)) {
    std::size_t begin = end;
    while (begin > 0 && is_word_char(text[begin - 1])) --begin;
    if (begin < end) script += fmt::format("{}=``\n", text.substr(begin, end - begin));
  }
  return script;
}

}  // namespace

Script parse(const Expansion& expansion) {
  Script script{.fault = expansion.fault};
  std::size_t room = kMostNodes;
  const auto parse_into = [&](std::string_view text, Node& commands) -> std::string {
    try {
      Parser(text, room).script(commands);
      return "";
    } catch (const Fault& fault) {
      return fault.reason;
    }
  };
  for (const std::string& text : expansion.unknowns) {
    Node& commands = script.unknowns.emplace_back();
    // An argument that is a single name may be the variable in which the unknown macro stores its
    // result.
    const bool is_name =
        !text.empty() && std::ranges::all_of(text, is_word_char) && text != "break";
    if (!is_name && parse_into(text, commands).empty()) continue;
    parse_into(seeming_assignments(is_name ? text + '=' : text), commands = {});
  }
  const std::string fault = parse_into(expansion.script, script.commands);
  if (script.fault.empty()) script.fault = fault;
  return script;
}

}  // namespace spacklint::upstream::autoconf
