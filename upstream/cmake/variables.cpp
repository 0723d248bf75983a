#include "upstream/cmake/variables.h"

#include <utility>

#include "lint/base/strings.h"
#include "upstream/metadata/need.h"

namespace spacklint::upstream::cmake {
namespace {

bool is_false_constant(std::string_view text) {
  return is_one_of(to_upper(text), {"", "0", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND"}) ||
         text.ends_with("-NOTFOUND");
}

/// Puts the variables into the arguments of one command.
class Expansion {
 public:
  explicit Expansion(Variables& variables)
      : variables_(variables), spent_before_(variables.budget.bytes_spent()) {}

  std::vector<Word> words_of(std::span<const Argument> arguments) {
    std::vector<Word> words;
    for (const Argument& argument : arguments) {
      if (!spend_on_word(argument.text.size())) return {};
      Value value = value_of(argument.text);
      if (argument.is_quoted || !value) {
        words.push_back({std::move(value), argument.is_quoted});
        continue;
      }
      for (std::size_t begin = 0, end = 0; begin < value->size(); begin = end + 1) {
        end = std::min(value->find(';', begin), value->size());
        if (begin > 0 && !spend_on_word(0)) return {};
        if (end > begin) words.push_back({value->substr(begin, end - begin)});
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

  Value value_of(std::string_view text) {
    std::string result;
    // Where the names of the references that are still open start in the result.
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\\' || text.substr(i).starts_with("$ENV{")) return {};
      if (text.substr(i).starts_with("${")) {
        open.push_back(result.size());
        ++i;
      } else if (text[i] == '}' && !open.empty()) {
        const Value* bound = variables_.find(std::string_view(result).substr(open.back()));
        if (bound == nullptr || !*bound || !spend_on_word((*bound)->size())) return {};
        result.replace(open.back(), std::string::npos, **bound);
        open.pop_back();
      } else {
        result += text[i];
      }
    }
    return result;
  }

  Variables& variables_;
  const std::size_t spent_before_;
};

/// Reads the arguments of an `if`, in which AND and OR bind alike, from the left.
class Condition {
 public:
  Condition(Variables& variables, std::span<const Word> words)
      : variables_(variables), rest_(words) {}

  Truth whole() {
    const Truth truth = chain();
    return rest_.empty() ? truth : Truth::Maybe;
  }

 private:
  bool take(std::string_view keyword) {
    if (rest_.empty() || rest_[0].is_quoted || rest_[0].value != keyword) return false;
    rest_ = rest_.subspan(1);
    return true;
  }

  Word next() {
    if (rest_.empty()) return {};
    return std::exchange(rest_, rest_.subspan(1))[0];
  }

  Truth chain() {
    Truth truth = single();
    for (bool is_and = false; (is_and = take("AND")) || take("OR");) {
      const Truth other = single();
      truth = is_and ? both(truth, other) : either(truth, other);
    }
    return truth;
  }

  /// An unquoted word that nothing has set may be a variable of CMake's, or plain text.
  Value operand(const Word& word) const {
    if (word.is_quoted || !word.value || contains(*word.value, "/")) return word.value;
    const Value* bound = variables_.find(*word.value);
    const bool is_known = bound != nullptr && bound->has_value();
    return is_known && variables_.budget.spend_on_word((*bound)->size()) ? *bound : Value();
  }

  Numbers version_in(const Word& word) const {
    return numbers_of(operand(word).value_or(word.value.value_or("")));
  }

  Truth single() {
    if (!variables_.budget.require(depth_ < limits::kCMakeDepth)) return Truth::Maybe;
    ++depth_;
    const Truth truth = term();
    --depth_;
    return truth;
  }

  Truth term() {
    if (take("NOT")) return opposite(single());
    if (take("(")) {
      const Truth inner = chain();
      return take(")") ? inner : Truth::Maybe;
    }
    if (take("DEFINED")) return operand(next()).value_or("").empty() ? Truth::Maybe : Truth::Yes;
    const Word word = next();
    if (take("STREQUAL")) {
      const Value one = operand(word);
      const Value other = operand(next());
      return one && other ? truth_of(*one == *other) : Truth::Maybe;
    }
    for (const auto& [test, least, most] :
         {std::tuple("VERSION_LESS", -1, -1), std::tuple("VERSION_LESS_EQUAL", -1, 0),
          std::tuple("VERSION_GREATER_EQUAL", 0, 1), std::tuple("VERSION_GREATER", 1, 1)}) {
      if (!take(test)) continue;
      const Numbers one = version_in(word);
      const Numbers other = version_in(next());
      const int order = compare(one, other);
      return one.empty() || other.empty() ? Truth::Maybe
                                          : truth_of(least <= order && order <= most);
    }
    bool is_other_test = false;
    for (; !rest_.empty() && !is_one_of(rest_[0].value.value_or(""), {"AND", "OR", ")"}); next())
      is_other_test = true;
    if (is_other_test || !word.value) return Truth::Maybe;
    if (is_one_of(to_upper(*word.value), {"1", "ON", "YES", "TRUE", "Y"})) return Truth::Yes;
    if (is_false_constant(*word.value)) return Truth::No;
    const Value value = word.is_quoted ? Value() : operand(word);
    return value ? truth_of(!is_false_constant(*value)) : Truth::Maybe;
  }

  Variables& variables_;
  std::span<const Word> rest_;
  int depth_ = 0;
};

}  // namespace

const Value* Variables::find(std::string_view name) const {
  for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
    if (const auto found = scope->find(name); found != scope->end()) return &found->second;
  }
  const auto found = cache.find(name);
  return found != cache.end() ? &found->second : nullptr;
}

std::vector<Word> Variables::expand(std::span<const Argument> arguments) {
  return Expansion(*this).words_of(arguments);
}

Truth Variables::test(std::span<const Word> words) { return Condition(*this, words).whole(); }

}  // namespace spacklint::upstream::cmake
