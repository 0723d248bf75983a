#include "upstream/cmake/script.h"

#include "lint/base/strings.h"

namespace spacklint::upstream::cmake {
namespace {

class ScriptReader {
 public:
  ScriptReader(std::string_view text, std::size_t& room) : text_(text), room_(room) {}

  std::vector<Command> read() {
    std::vector<Command> commands;
    while (room_ > 0 && skip_blanks()) {
      const std::size_t begin = at_;
      while (is_word_char(peek())) ++at_;
      const std::string_view name = text_.substr(begin, at_ - begin);
      if (name.empty()) ++at_;
      if (name.empty() || !skip_blanks() || peek() != '(') continue;
      --room_;
      commands.push_back({to_lower(name), read_arguments(), begin});
    }
    return commands;
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  /// If a bracket argument `[=[...]=]` comes next, this consumes it, sets `inside` to its content
  /// and returns true.
  bool read_brackets(std::string_view& inside) {
    std::size_t signs = 0;
    while (peek(1 + signs) == '=') ++signs;
    if (peek() != '[' || peek(1 + signs) != '[') return false;
    const std::size_t begin = at_ + signs + 2;
    const std::size_t end =
        std::min(text_.find("]" + std::string(signs, '=') + "]", begin), text_.size());
    inside = text_.substr(begin, end - begin);
    at_ = end + signs + 2;
    return true;
  }

  /// Skips white space and comments. Returns false at the end of the text.
  bool skip_blanks() {
    for (std::string_view comment; at_ < text_.size();) {
      if (!is_space(peek()) && peek() != '#') return true;
      if (text_[at_++] == '#' && !read_brackets(comment))
        at_ = std::min(text_.find('\n', at_), text_.size());
    }
    return false;
  }

  void skip_quoted() {
    for (++at_; at_ < text_.size() && peek() != '"';) at_ += peek() == '\\' ? 2 : 1;
    ++at_;
  }

  std::vector<Argument> read_arguments() {
    std::vector<Argument> arguments;
    ++at_;
    for (int depth = 1; room_ > 0 && skip_blanks(); --room_) {
      const std::size_t begin = at_;
      if (peek() == '(' || peek() == ')') {
        if ((depth += text_[at_++] == '(' ? 1 : -1) == 0) break;
        arguments.push_back({text_.substr(begin, 1)});
      } else if (peek() == '"') {
        skip_quoted();
        arguments.push_back({text_.substr(begin + 1, at_ - begin - 2), true});
      } else if (std::string_view inside; read_brackets(inside)) {
        // A line break right after the opening bracket is not part of the argument.
        inside.remove_prefix(inside.starts_with("\r\n") ? 2 : inside.starts_with('\n') ? 1 : 0);
        arguments.push_back({inside, true, true});
      } else {
        while (at_ < text_.size() && !is_space(peek()) && peek() != '(' && peek() != ')' &&
               peek() != '#') {
          if (peek() == '"') {
            skip_quoted();
          } else {
            at_ += peek() == '\\' ? 2 : 1;
          }
        }
        arguments.push_back({text_.substr(begin, at_ - begin)});
      }
    }
    return arguments;
  }

  std::string_view text_;
  std::size_t& room_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Command> parse_script(std::string_view text, std::size_t& room) {
  std::vector<Command> commands = ScriptReader(text, room).read();
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const std::string& name = commands[i].name;
    const bool is_branch = name == "else" || name == "elseif";
    commands[i].end = commands.size();
    if (!open.empty() && (is_branch || is_one_of(name, {"endif", "endforeach", "endwhile",
                                                        "endfunction", "endmacro", "endblock"}))) {
      commands[open.back()].end = i;
      open.pop_back();
    }
    if (is_branch || is_one_of(name, {"if", "foreach", "while", "function", "macro", "block"}))
      open.push_back(i);
  }
  return commands;
}

}  // namespace spacklint::upstream::cmake
