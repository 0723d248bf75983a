#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_set>

#include "lint/base/strings.h"
#include "upstream/cmake/computation.h"

namespace spacklint::upstream::cmake {
namespace {

using Items = std::vector<std::string>;

std::string list_of(const Items& items) { return fmt::to_string(fmt::join(items, ";")); }

/// Parses `text` as an index into `items`, or returns nothing if it is out of range. A negative
/// index counts from the end.
std::optional<std::size_t> index_in(const Items& items, std::string_view text) {
  const long index = integer_in(text).value_or(std::ssize(items));
  if (index < -std::ssize(items) || index >= std::ssize(items)) return std::nullopt;
  return index < 0 ? index + std::ssize(items) : index;
}

/// The result of a `list` subcommand that only reads the list, such as `LENGTH` or `GET`.
std::string read_list(std::string_view action, const Items& items, Words rest) {
  if (action == "LENGTH") return std::to_string(items.size());
  if (action == "FIND") {
    const auto found = std::ranges::find(items, word_at(rest, 0));
    return std::to_string(found != items.end() ? found - items.begin() : -1);
  }
  if (action == "JOIN" && word_at(rest, 0).size() < 16)
    return fmt::to_string(fmt::join(items, word_at(rest, 0)));
  if (action == "SUBLIST") {
    const auto first = index_in(items, word_at(rest, 0));
    const auto count = integer_in(word_at(rest, 1));
    if (!first || !count) return kUnknown;
    const auto begin = items.begin() + static_cast<std::ptrdiff_t>(*first);
    return list_of(
        {begin, *count < 0 ? items.end() : begin + std::min(*count, items.end() - begin)});
  }
  constexpr std::size_t kMostPicked = 16;
  if (action != "GET" || rest.size() > kMostPicked) return kUnknown;
  Items picked;
  for (const Word& word : rest) {
    const auto index = index_in(items, word.text);
    if (!index) return kUnknown;
    picked.push_back(items[*index]);
  }
  return list_of(picked);
}

bool transform_list(Items& items, Words rest) {
  const std::string& how = word_at(rest, 0);
  const bool adds = how == "APPEND" || how == "PREPEND";
  if (adds ? rest.size() != 2 || rest[1].text.size() > 255
           : rest.size() != 1 || !is_one_of(how, {"TOLOWER", "TOUPPER"}))
    return false;
  for (std::string& item : items) {
    if (adds) item.insert(how == "APPEND" ? item.size() : 0, rest[1].text);
    if (!adds) item = how == "TOLOWER" ? to_lower(item) : to_upper(item);
  }
  return true;
}

/// Applies a `list` subcommand that changes `items`. Returns false if the result is not known.
bool change_list(Variables& variables, std::string_view action, Items& items, Words rest) {
  if (action == "REMOVE_ITEM" || action == "REMOVE_DUPLICATES") {
    std::unordered_set<std::string> gone;
    for (const Word& word : rest) gone.insert(word.text);
    std::erase_if(items, [&](const std::string& item) {
      return action == "REMOVE_ITEM" ? gone.contains(item) : !gone.insert(item).second;
    });
  } else if (action == "REVERSE") {
    std::ranges::reverse(items);
  } else if (action == "SORT" && rest.empty()) {
    std::ranges::sort(items);
  } else if (action == "INSERT" || (action == "REMOVE_AT" && rest.size() == 1)) {
    const auto index = word_at(rest, 0) == "0" ? 0 : index_in(items, word_at(rest, 0));
    if (!index || (action == "INSERT" ? rest.size() < 2 : items.empty())) return false;
    const auto place = items.begin() + static_cast<std::ptrdiff_t>(*index);
    action == "INSERT" ? items.insert(place, joined(rest.subspan(1))) : items.erase(place);
  } else if (action == "FILTER" && rest.size() == 3) {
    const Regex* regex = variables.project.regex(rest[2].text);
    bool gave_up = regex == nullptr;
    std::erase_if(items, [&](const std::string& item) {
      gave_up = gave_up || !variables.budget.spend_on_match(item.size());
      return !gave_up && regex->search(item, 0, Regex::Anchor::None, &gave_up).has_value() ==
                             (rest[0].text == "EXCLUDE");
    });
    return !gave_up;
  } else {
    return action == "TRANSFORM" && transform_list(items, rest);
  }
  return true;
}

void pop_list(Variables& variables, bool is_front, const std::string& name, Words outputs) {
  const std::string list = variables.get(name).value();
  Items items = items_of(list);
  if (is_front) std::ranges::reverse(items);
  for (std::size_t i = 0; i < std::max<std::size_t>(outputs.size(), 1); ++i) {
    const Variable item = items.empty() ? Variable() : Variable::of(items.back());
    if (!items.empty()) items.pop_back();
    if (i < outputs.size())
      variables.set(outputs[i].text, is_known(list) ? item : Variable::unknown());
  }
  if (is_front) std::ranges::reverse(items);
  if (!list.empty()) variables.set(name, is_known(list) ? list_of(items) : kUnknown);
}

/// The arguments that `cmake_parse_arguments(PARSE_ARGV first ...)` reads.
std::vector<Word> function_arguments(const Variables& variables, std::string_view first) {
  const auto count = integer_in(variables.get("ARGC").value());
  const auto begin = integer_in(first);
  std::vector<Word> words;
  if (count && begin) {
    for (long i = *begin; i < *count && variables.budget.spend_on_word(0); ++i)
      words.push_back({variables.get(fmt::format("ARGV{}", i)).value(), true});
    return words;
  }
  for (std::string& item : items_of(variables.get("ARGV").value()))
    words.push_back({std::move(item)});
  const auto placed = std::ranges::find_if(words, &Word::is_spread) - words.begin();
  words.erase(words.begin(), words.begin() + std::clamp<long>(begin.value_or(0), 0, placed));
  return words;
}

}  // namespace

void run_list(Variables& variables, Words words) {
  if (words.size() < 2) return;
  const std::string& action = words[0].text;
  const std::string& name = words[1].text;
  Words rest = words.subspan(2);
  if (action.starts_with("POP_")) return pop_list(variables, action == "POP_FRONT", name, rest);
  const Variable variable = variables.get(name);
  const std::string list = variable.value();
  if (action == "APPEND" || action == "PREPEND") {
    if (rest.empty()) return;
    const std::string more = joined(rest);
    return variables.set(name, list.empty()         ? more
                               : action == "APPEND" ? list + ";" + more
                                                    : more + ";" + list);
  }
  Items items = items_of(list);
  variables.budget.spend_on_word(items.size() * sizeof(std::string));
  if (is_one_of(action, {"LENGTH", "GET", "JOIN", "SUBLIST", "FIND"})) {
    if (rest.empty()) return;
    const Words given = rest.first(rest.size() - 1);
    const bool is_sure = is_known(list) && is_known(joined(given));
    return variables.set(rest.back().text, is_sure ? read_list(action, items, given) : kUnknown);
  }
  const std::size_t output =
      action == "TRANSFORM" ? place_of(rest, "OUTPUT_VARIABLE") : rest.size();
  const std::string& target = output < rest.size() ? word_at(rest, output + 1) : name;
  rest = rest.first(output);
  if (variable.is_set == Truth::No && action != "INSERT" && action != "TRANSFORM") return;
  // `REMOVE_DUPLICATES` and an `INSERT` at the front keep the known items whatever the unknown
  // parts are, so they also work on a partly known list.
  const bool is_sure = (is_known(list) && is_known(joined(rest))) ||
                       action == "REMOVE_DUPLICATES" ||
                       (action == "INSERT" && word_at(rest, 0) == "0");
  variables.set(
      target,
      is_sure && change_list(variables, action, items, rest)
          ? Variable{either(variable.is_set, truth_of(action == "INSERT" || action == "TRANSFORM")),
                     list_of(items)}
          : Variable::unknown());
}

void run_parse_arguments(Variables& variables, Words words) {
  const bool reads_argv = word_at(words, 0) == "PARSE_ARGV";
  const std::size_t head = reads_argv ? 2 : 0;
  if (words.size() < head + 4) return;
  const std::string prefix = words[head].text + "_";
  if (!is_known(joined(words.subspan(head, 4))))
    return variables.set(prefix + kHole, Variable::unknown());
  std::vector<Word> given;
  if (reads_argv) given = function_arguments(variables, words[1].text);
  for (const Word& word : reads_argv ? Words() : words.subspan(4)) {
    for (std::string& item : items_of(word.text)) {
      if (!item.empty()) given.push_back({std::move(item)});
    }
  }
  enum Takes : std::uint8_t { Nothing, One, Many };
  struct Keyword {
    Takes takes = Many;
    bool is_there = false;
    std::vector<Word> values{};
  };
  std::map<std::string, Keyword> keywords;
  for (const Takes takes : {Nothing, One, Many}) {
    for (const std::string& name : items_of(words[head + 1 + takes].text))
      keywords.try_emplace(name, Keyword{takes});
  }
  Keyword unparsed;
  Keyword* current = &unparsed;
  for (const Word& word : given) {
    if (const auto found = keywords.find(word.text); found != keywords.end()) {
      found->second.is_there = true;
      current = found->second.takes == Nothing ? &unparsed : &found->second;
      continue;
    }
    if (current->takes == One) current->values.clear();
    current->values.push_back(word);
    if (current->takes == One) current = &unparsed;
  }
  // An unknown argument may be any of the keywords that were not seen.
  const bool is_open = std::ranges::any_of(given, [](const Word& word) {
    return word.text.find_first_not_of(kHole) == std::string::npos && !word.text.empty();
  });
  keywords["UNPARSED_ARGUMENTS"] = std::move(unparsed);
  for (const auto& [name, keyword] : keywords) {
    const bool is_absent = !keyword.is_there && keyword.values.empty();
    variables.set(prefix + name, is_absent && is_open ? Variable::unknown()
                                 : keyword.takes == Nothing
                                     ? Variable::of(is_absent ? "FALSE" : "TRUE")
                                     : variable_of(keyword.values));
  }
  const bool lacks_values = std::ranges::any_of(keywords, [](const auto& each) {
    return each.second.takes != Nothing && each.second.is_there && each.second.values.empty();
  });
  variables.set(prefix + "KEYWORDS_MISSING_VALUES",
                lacks_values || is_open ? Variable::unknown() : Variable());
}

}  // namespace spacklint::upstream::cmake
