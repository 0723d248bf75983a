#include "upstream/cmake/words.h"

#include "lint/base/strings.h"

namespace spacklint::upstream::cmake {
namespace {

/// Expands the variable references in the arguments of one command.
class Expansion {
 public:
  explicit Expansion(Variables& variables)
      : variables_(variables), spent_before_(variables.budget.bytes_spent()) {}

  std::vector<Word> words_of(std::span<const Argument> arguments, const MacroCall* macro) {
    std::vector<Word> words;
    words.reserve(arguments.size());
    for (const auto& [text, is_quoted, is_raw] : arguments) {
      if (!spend_on_word(text.size())) return {};
      Word word{std::string(text), is_quoted};
      if (!is_raw && text.find_first_of("$\\") != std::string_view::npos) {
        if (macro != nullptr) substitute(word.text, *macro, 0);
        evaluate(word);
      }
      if (is_quoted || !contains(word.text, ";")) {
        if (is_quoted || !word.text.empty()) words.push_back(std::move(word));
        continue;
      }
      for (std::string& item : items_of(word.text)) {
        if (!spend_on_word(0)) return {};
        if (!item.empty()) words.push_back({std::move(item)});
      }
    }
    return words;
  }

 private:
  bool spend_on_word(std::size_t size) {
    Budget& budget = variables_.budget;
    return budget.spend_on_word(size) &&
           budget.require(budget.bytes_spent() - spent_before_ <= limits::kCMakeCommandBytes);
  }

  void substitute(std::string& text, const MacroCall& macro, int depth) {
    if (!variables_.budget.require(depth < limits::kCMakeDepth)) return;
    if (macro.outer != nullptr) substitute(text, *macro.outer, depth + 1);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = 0; (at = text.find("${", at)) != std::string::npos;) {
      const std::size_t end = text.find_first_of("$}", at += 2);
      if (end == std::string::npos || text[end] != '}') continue;
      const std::string_view name = std::string_view(text).substr(at, end - at);
      const auto found = macro.values.find(name);
      if (found == macro.values.end() && !(macro.is_open && name.starts_with("ARGV"))) continue;
      const std::string& value = found != macro.values.end() ? found->second : kUnknown;
      if (!spend_on_word(value.size())) return;
      result.append(text, copied, at - 2 - copied).append(value);
      copied = end + 1;
    }
    if (copied > 0) text = result.append(text, copied);
  }

  Variable look_up(char kind, const std::string& name) const {
    if (kind == '{') return variables_.get(name);
    if (kind == 'C') return variables_.in(Variables::kCache, name);
    const Variable own = variables_.in(Variables::kFacts, "ENV{" + name + "}");
    return own.is_set == Truth::Yes ? own : Variable::unknown();
  }

  void evaluate(Word& word) {
    const std::string text = std::exchange(word.text, {});
    std::string& result = word.text;
    // For each reference that is still open, its kind and where its name starts in the result.
    std::vector<std::pair<char, std::size_t>> open;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const std::string_view rest = std::string_view(text).substr(i);
      if (rest[0] == '\\' && rest.size() > 1) {
        i += rest.starts_with("\\\r\n") ? 2 : 1;
        const char c = text[i];
        if (c == ';') result += '\\';
        if (c != '\n') result += c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
      } else if (rest[0] == '$' && (rest.starts_with("${") || rest.starts_with("$ENV{") ||
                                    rest.starts_with("$CACHE{"))) {
        open.emplace_back(rest[1], result.size());
        i += rest.find('{');
      } else if (rest[0] == '}' && !open.empty()) {
        const auto [kind, begin] = open.back();
        open.pop_back();
        const Variable variable = look_up(kind, result.substr(begin));
        if (!spend_on_word(variable.text.size())) return;
        result.replace(begin, std::string::npos, variable.value());
        if (begin == 0 && rest.size() == 1) word.search = variable.search;
      } else {
        result += rest[0];
      }
    }
  }

  Variables& variables_;
  const std::size_t spent_before_;
};

}  // namespace

std::vector<Word> expand(Variables& variables, std::span<const Argument> arguments,
                         const MacroCall* macro) {
  return Expansion(variables).words_of(arguments, macro);
}

std::string joined(Words words, std::string_view glue) {
  std::string list;
  for (const Word& word : words) {
    if (list.size() > limits::kCMakeCommandBytes) return list + kHole;
    list.append(&word == words.data() ? "" : glue).append(word.text);
  }
  return list;
}

Variable variable_of(Words words) {
  if (words.size() == 1 && words[0].search != kNoSearch)
    return {Truth::Yes, words[0].text, words[0].search};
  if (std::ranges::all_of(words, &Word::is_spread))
    return words.empty() ? Variable() : Variable::unknown();
  return Variable::of(joined(words));
}

std::size_t place_of(Words words, std::string_view keyword) {
  return std::ranges::find(words, keyword, &Word::text) - words.begin();
}

const std::string& word_at(Words words, std::size_t place) {
  static const std::string kNone;
  return place < words.size() ? words[place].text : kNone;
}

Words words_after(Words words, std::string_view keyword) {
  words = words.subspan(std::min(place_of(words, keyword) + 1, words.size()));
  return {words.begin(), std::ranges::find_if(words, [](const Word& word) {
            return word.text.size() > 2 &&
                   std::ranges::all_of(word.text, [](char c) { return is_upper(c) || c == '_'; });
          })};
}

}  // namespace spacklint::upstream::cmake
