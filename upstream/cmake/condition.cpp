#include <charconv>
#include <cstdlib>

#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/cmake/computation.h"
#include "upstream/cmake/runner.h"
#include "upstream/cmake/standard.h"

namespace spacklint::upstream::cmake {
namespace {

/// Parses the number at the start of `text`, and sets `is_whole` to whether the number is all of
/// the text.
std::optional<double> number_in(std::string_view text, bool& is_whole) {
  double number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  is_whole = rest == text.end();
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

/// The dot-separated numbers at the start of `text`, which are what CMake's version comparisons
/// use.
Numbers version_in(std::string_view text) {
  return numbers_of(text.substr(0, text.find_first_not_of("0123456789.")));
}

}  // namespace

/// Parses and evaluates the arguments of an `if`.
class Condition {
 public:
  Condition(Runner& runner, Words words, std::set<int>* searches, int failed)
      : runner_(runner),
        variables_(runner.variables_),
        rest_(words),
        searches_(searches),
        failed_(failed) {}

  Truth whole() {
    if (rest_.empty()) return Truth::No;
    const Truth truth = chain();
    return rest_.empty() && is_sound_ ? truth : Truth::Maybe;
  }

 private:
  bool is_keyword(std::size_t place, std::initializer_list<std::string_view> keywords) const {
    return place < rest_.size() && is_one_of(rest_[place].text, keywords) &&
           (!rest_[place].is_quoted || runner_.policies_[kQuotedIsText] == Truth::No);
  }

  const Word& next() {
    static const Word kMissing{kUnknown};
    is_sound_ = is_sound_ && !rest_.empty();
    return rest_.empty() ? kMissing : std::exchange(rest_, rest_.subspan(1))[0];
  }

  /// Evaluates terms joined by AND and OR, which have equal precedence in CMake. CMake combines the
  /// terms in pairs, then those results in pairs, and so on.
  Truth chain() {
    std::vector<std::pair<bool, Truth>> terms = {{false, single()}};
    while (is_keyword(0, {"AND", "OR"})) {
      const bool is_and = next().text == "AND";
      terms.emplace_back(is_and, single());
    }
    for (std::size_t step = 1; step < terms.size(); step *= 2) {
      for (std::size_t i = 0; i + step < terms.size(); i += 2 * step) {
        const auto [is_and, right] = terms[i + step];
        terms[i].second = is_and ? both(terms[i].second, right) : either(terms[i].second, right);
      }
    }
    return terms[0].second;
  }

  Truth single() {
    if (!variables_.budget.require(depth_ < limits::kCMakeDepth)) return Truth::Maybe;
    ++depth_;
    const Truth truth = term();
    --depth_;
    return truth;
  }

  Truth term() {
    const bool is_last = rest_.size() == 1 || is_keyword(1, {")"});
    if (is_keyword(0, {"("})) {
      next();
      const Truth inner = is_keyword(0, {")"}) ? Truth::No : chain();
      is_sound_ = next().text == ")" && is_sound_;
      return inner;
    }
    if (!is_last && is_keyword(0, {"NOT"})) {
      next();
      return opposite(single());
    }
    if (!is_last && is_keyword(0, {"DEFINED", "EXISTS", "IS_DIRECTORY", "IS_ABSOLUTE", "IS_SYMLINK",
                                   "IS_READABLE", "IS_WRITABLE", "IS_EXECUTABLE", "COMMAND",
                                   "POLICY", "TARGET", "TEST"})) {
      const std::string& question = next().text;
      return answer(question, next().text);
    }
    if (!is_last && is_keyword(0, {"MATCHES"})) {
      rest_ = rest_.subspan(2);
      return Truth::No;
    }
    if (is_last || rest_.empty() || is_keyword(1, {"AND", "OR"})) return truth_of_word(next());
    const Word& left = next();
    const std::string& relation = next().text;
    return relate(left, relation, next());
  }

  Truth outcome_of(int search) {
    if (search == failed_) return Truth::No;
    if (searches_ != nullptr) searches_->insert(search);
    return runner_.has_found(search);
  }

  Truth truth_of_variable(const std::string& name) {
    const Variable variable = variables_.get(name);
    if (variable.search != kNoSearch) return outcome_of(variable.search);
    const Truth truth = both(variable.is_set, is_on(variable.text));
    if (truth != Truth::Maybe || !name.ends_with("_FOUND") || variables_.is_bound(name) ||
        variables_.has_unread_code || runner_.has_unread_projects_)
      return truth;
    // This `_FOUND` variable refers to a component of a package, or to a package that another
    // package has looked for.
    const std::string first = to_lower(name.substr(0, name.find('_')));
    const bool is_component = runner_.latest_search_.contains(first);
    if (!is_component && variables_.get_own(name).is_set != Truth::No) return truth;
    return both(
        truth,
        outcome_of(runner_.search_for(is_component ? first : name.substr(0, name.rfind('_')))));
  }

  Truth truth_of_word(const Word& word) {
    const std::string& text = word.text;
    if (word.search != kNoSearch) return outcome_of(word.search);
    if (!is_known(text)) return Truth::Maybe;
    if (text == "0" || text == "1" || text.empty()) return truth_of(text == "1");
    bool is_number = false;
    const auto number = is_letter(text[0]) ? std::nullopt : number_in(text, is_number);
    if (is_on(text) == Truth::No || (is_number && number == 0.0)) return Truth::No;
    // Under the old behaviour of CMP0012, which CMake 4 has removed, constants such as `ON` and `2`
    // are read as names of variables.
    if ((is_number && number) || is_one_of(to_upper(text), {"ON", "YES", "TRUE", "Y"}))
      return either(runner_.policies_[kConstantsInIf], Truth::Maybe);
    const Truth is_name = word.is_quoted ? opposite(runner_.policies_[kQuotedIsText]) : Truth::Yes;
    return is_name == Truth::No || !may_be_name(text) ? Truth::No
                                                      : both(is_name, truth_of_variable(text));
  }

  bool may_be_name(const std::string& text) const {
    static constexpr WordCharactersAnd kIsOfName("-+.");
    return (!text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, kIsOfName)) ||
           variables_.plain(text).is_set == Truth::Yes;
  }

  /// The value of the variable that the word names, or else the word.
  std::string operand(const Word& word) const {
    const Truth is_name = word.is_quoted ? opposite(runner_.policies_[kQuotedIsText]) : Truth::Yes;
    if (is_name == Truth::No || !is_known(word.text) || !may_be_name(word.text)) return word.text;
    const Variable variable = variables_.get(word.text);
    const Truth is_set = both(is_name, variable.is_set);
    return is_set == Truth::Yes  ? variable.text
           : is_set == Truth::No ? word.text
                                 : either_text(variable.text, word.text);
  }

  Truth relate(const Word& left, std::string_view relation, const Word& right) {
    const std::string one = operand(left);
    if (relation == "MATCHES") return matches(variables_, one, right.text);
    if (relation == "IN_LIST") {
      Truth truth = Truth::No;
      for (const std::string& item : items_of(variables_.get(right.text).value()))
        truth = either(truth, is_known(item) ? are_equal(one, item) : Truth::Maybe);
      return truth;
    }
    // Code that was not read is assumed not to define a variable named by a plain word such as
    // AUTO, so the word is compared as text.
    const bool is_plain = !contains(right.text, "_") && !variables_.is_bound(right.text) &&
                          !variables_.project.sets(right.text);
    const std::string other = is_plain ? right.text : operand(right);
    if (relation == "STREQUAL") return are_equal(one, other);
    const std::size_t kind = relation.starts_with("VERSION_") ? 8
                             : relation.starts_with("STR")    ? 3
                                                              : 0;
    relation.remove_prefix(kind);
    if (!is_one_of(relation, {"LESS", "LESS_EQUAL", "EQUAL", "GREATER_EQUAL", "GREATER"})) {
      is_sound_ = is_sound_ && (relation == "PATH_EQUAL" || relation == "IS_NEWER_THAN");
      return Truth::Maybe;
    }
    if (!is_known(one) || !is_known(other)) return Truth::Maybe;
    int order = kind == 8 ? compare(version_in(one), version_in(other)) : one.compare(other);
    if (kind == 0) {
      bool is_whole = false;
      const auto first = number_in(trim(one), is_whole);
      const auto second = number_in(trim(other), is_whole);
      if (!first || !second) return Truth::No;
      order = *first < *second ? -1 : *first > *second ? 1 : 0;
    }
    return truth_of(order == 0 ? relation.ends_with("EQUAL")
                               : relation.starts_with(order < 0 ? "LESS" : "GREATER"));
  }

  Truth answer(std::string_view question, const std::string& subject) {
    if (question == "IS_ABSOLUTE")
      return subject.starts_with(kHole) ? Truth::Maybe : truth_of(subject.starts_with('/'));
    if (!is_known(subject)) return Truth::Maybe;
    if (question == "DEFINED") {
      if (subject.starts_with("ENV{")) return either(runner_.fact(subject).is_set, Truth::Maybe);
      if (!subject.starts_with("CACHE{")) return variables_.get(subject).is_set;
      const std::string name = subject.substr(6, subject.size() - 7);
      return either(variables_.in(Variables::kCache, name).is_set,
                    both(Truth::Maybe, either(truth_of(may_be_set_by_cmake(name)),
                                              runner_.fact("advanced " + name).is_set)));
    }

    if (question == "COMMAND") {
      const std::string name = to_lower(subject);
      if (variables_.in(Variables::kCommands, name).is_set != Truth::No)
        return variables_.in(Variables::kCommands, name).is_set;
      // Some of the commands that come with CMake exist only after their module has been included.
      if (Runner::is_built_in(name))
        return is_one_of(name, {"cmake_policy", "cmake_parse_arguments"}) ? Truth::Yes
                                                                          : Truth::Maybe;
      return both(Truth::Maybe, truth_of(variables_.has_packages || variables_.has_unread_code));
    }
    if (question == "POLICY") {
      constexpr std::string_view kLastOfPreferred = "CMP0180";
      return subject.size() == kLastOfPreferred.size() && subject <= kLastOfPreferred
                 ? Truth::Yes
                 : Truth::Maybe;
    }
    if (question == "TARGET") return has_target(subject);
    return question == "EXISTS" || question == "IS_DIRECTORY"
               ? exists(subject, question == "EXISTS")
               : Truth::Maybe;
  }

  Truth has_target(const std::string& name) {
    if (const Truth own = runner_.fact("target " + name).is_set; own != Truth::No) return own;
    if (variables_.has_unread_code || runner_.has_unread_projects_) return Truth::Maybe;
    const std::size_t colons = name.find("::");
    if (colons == std::string::npos && runner_.has_skipped_targets_) return Truth::Maybe;
    if (!variables_.has_packages) return Truth::No;
    // A package that was found may still lack this target, and a failed search leaves none.
    if (colons != std::string::npos)
      return both(Truth::Maybe, outcome_of(runner_.search_for(name.substr(0, colons))));
    // A target that the project itself can create is assumed to come from a package only if the
    // project has looked for a package of a similar name.
    const std::string lower = to_lower(name);
    const auto is_alike = [&](const auto& search) {
      return contains(lower, search.first) || contains(search.first, lower);
    };
    variables_.budget.spend_on_word(runner_.latest_search_.size() * 16);
    return variables_.project.makes(name) && std::ranges::none_of(runner_.latest_search_, is_alike)
               ? Truth::No
               : Truth::Maybe;
  }

  Truth exists(const std::string& path, bool may_be_file) const {
    if (path.empty()) return Truth::No;
    const Files& files = variables_.project.files;
    const auto inside = path.starts_with('/') ? in_sources(absolute_path("/", path)) : std::nullopt;
    if (!inside) return either(Truth::Maybe, truth_of(path == kBuildRoot));
    if (!files.below(*inside).empty()) return Truth::Yes;
    if (files.is_link(*inside)) return Truth::Maybe;
    if (files.has(*inside)) return truth_of(may_be_file);
    // The source tree does not list empty folders or git's files, and the project may have written
    // the file itself. In those cases the path may exist.
    const std::string_view name = file_name(*inside);
    const bool is_file = name.find('.', 1) != std::string::npos ||
                         (!name.empty() && std::ranges::none_of(name, is_lower));
    const bool is_absent = is_file && !contains(*inside, ".git") && files.lacks(*inside) &&
                           runner_.fact("file " + path).is_set == Truth::No;
    return is_absent ? Truth::No : Truth::Maybe;
  }

  Runner& runner_;
  Variables& variables_;
  Words rest_;
  std::set<int>* searches_;
  const int failed_;
  int depth_ = 0;
  /// Whether the words read so far are valid syntax for a CMake condition.
  bool is_sound_ = true;
};

Truth Runner::test(Words words, std::set<int>* searches, int failed) {
  return Condition(*this, words, searches, failed).whole();
}

}  // namespace spacklint::upstream::cmake
