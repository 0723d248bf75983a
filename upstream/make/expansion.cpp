#include <fmt/format.h>
#include <fnmatch.h>

#include <utility>

#include "upstream/make/makefile.h"

namespace spacklint::upstream::make {
namespace {

constexpr std::size_t kLongestText = std::size_t{1} << 20;

bool has_hole(std::string_view text) { return contains(text, {&kHole, 1}); }

/// The position of the bracket that closes the one at `at`, or the end of the text if there is
/// none.
std::size_t end_of_bracket(std::string_view text, std::size_t at) {
  const char opener = text[at];
  const char closer = opener == '(' ? ')' : '}';
  for (long depth = 0; at < text.size(); ++at) {
    depth += text[at] == opener ? 1 : text[at] == closer ? -1 : 0;
    if (depth == 0) break;
  }
  return at;
}

std::string for_each_word(std::string_view list, const auto& change) {
  std::string text;
  for (const std::string_view word : split_words(list)) {
    (text += text.empty() ? "" : " ") += change(word);
    if (text.size() > kLongestText) throw PastLimit();
  }
  return text;
}

std::string substitute(std::string_view from, std::string_view to, std::string_view list) {
  return for_each_word(list, [&](std::string_view word) {
    const std::optional<std::string_view> stem = stem_of(word, from);
    return stem ? with_stem(to, *stem) : std::string(word);
  });
}

/// Evaluates the Make functions that work on each word of their last argument, such as `addprefix`.
/// Returns nothing for any other function.
std::optional<std::string> map_words(std::string_view name, const std::vector<std::string>& parts) {
  const std::string& first = parts[0];
  const std::vector<std::string_view> patterns = split_words(first);
  if (!is_one_of(name, {"addprefix", "addsuffix", "notdir", "dir", "basename", "filter",
                        "filter-out", "strip", "sort"}))
    return std::nullopt;
  if (name.starts_with("filter") && has_hole(first)) return std::string{kHole};
  return for_each_word(parts.back(), [&](std::string_view word) -> std::string {
    if (name == "addprefix") return std::string(trim(first)) += word;
    if (name == "addsuffix") return std::string(word) += trim(first);
    if (name == "notdir") return std::string(word.substr(word.rfind('/') + 1));
    if (name == "dir") return contains(word, "/") ? std::string(folder_of(word)) + '/' : "./";
    if (name == "basename")
      return std::string(word.substr(
          0, contains(word.substr(word.rfind('/') + 1), ".") ? word.rfind('.') : word.size()));
    const auto matches = [&](std::string_view pattern) {
      return stem_of(word, pattern).has_value();
    };
    const bool is_kept =
        !name.starts_with("filter") || std::ranges::any_of(patterns, matches) == (name == "filter");
    return std::string(is_kept ? word : "");
  });
}

}  // namespace

std::optional<std::string_view> stem_of(std::string_view name, std::string_view pattern) {
  const std::size_t percent = pattern.find('%');
  if (percent == std::string_view::npos)
    return name == pattern ? std::optional<std::string_view>("") : std::nullopt;
  if (name.size() + 1 < pattern.size() || !name.starts_with(pattern.substr(0, percent)) ||
      !name.ends_with(pattern.substr(percent + 1)))
    return std::nullopt;
  return name.substr(percent, name.size() + 1 - pattern.size());
}

std::string with_stem(std::string_view pattern, std::string_view stem) {
  std::string name(pattern);
  const std::size_t percent = name.find('%');
  return percent == std::string::npos ? name : name.replace(percent, 1, stem);
}

std::size_t find_outside(std::string_view text, std::string_view characters) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (contains(characters, text.substr(at, 1))) return at;
    if (is_one_of(text.substr(at, 2), {"$(", "${"})) at = end_of_bracket(text, at + 1);
  }
  return std::string_view::npos;
}

std::string Makefile::expand(std::string_view text) {
  const Course::Nested nested(course_);
  course_.charge(text.size() / 64);
  std::string result;
  for (std::size_t at = text.find('$'); at != std::string_view::npos && at + 1 < text.size();
       at = text.find('$')) {
    const bool has_brackets = text[at + 1] == '(' || text[at + 1] == '{';
    const std::size_t end = has_brackets ? end_of_bracket(text, at + 1) : at + 1;
    result += text.substr(0, at);
    const std::string part = text[at + 1] == '$' ? "$"
                             : has_brackets ? expand_reference(text.substr(at + 2, end - at - 2))
                                            : value_of(text.substr(end, 1));
    course_.charge(1 + part.size() / 64);
    if ((result += part).size() > kLongestText) throw PastLimit();
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return result += text;
}

std::string Makefile::value_of(std::string_view name) {
  const auto found = variables.find(name);
  if (found == variables.end() || expanding_.contains(name)) return {kHole};
  if (found->second.is_simple) return found->second.text;
  const std::string own_name(name);
  expanding_.insert(own_name);
  // The text is copied, because an `eval` in it may change the variable during the expansion.
  std::string text = expand(std::string(found->second.text));
  expanding_.erase(own_name);
  return text;
}

std::string Makefile::expand_reference(std::string_view inside) {
  if (const std::size_t gap = find_outside(inside, " \t:");
      gap != std::string_view::npos && inside[gap] != ':')
    return call_function(inside.substr(0, gap), trim(inside.substr(gap)))
        .value_or(std::string{kHole});
  const std::string name = expand(inside);
  const std::size_t colon = name.find(':');
  const std::size_t equals = name.find('=', colon);
  if (equals == std::string::npos) return value_of(name);
  const std::string from = name.substr(colon + 1, equals - colon - 1);
  const std::string stem = contains(from, "%") ? "" : "%";
  return substitute(stem + from, stem + name.substr(equals + 1), value_of(name.substr(0, colon)));
}

std::string Makefile::list_files(std::string_view globs) {
  return for_each_word(globs, [&](std::string_view glob) {
    constexpr std::ptrdiff_t kMostStars = 4;
    if (has_hole(glob) || glob.starts_with('/') || std::ranges::count(glob, '*') > kMostStars)
      return std::string{kHole};
    const std::string_view start = folder_of(glob.substr(0, glob.find_first_of("*?[")));
    const std::string root = path_within(folder, start);
    const std::string rest(glob.substr(start.size() + (start.empty() ? 0 : 1)));
    std::string names;
    course_.charge(files_.below(root).size() / 8);
    for (const std::string& path : files_.below(root)) {
      const char* inner = path.c_str() + root.size() + (root.empty() ? 0 : 1);
      if (::fnmatch(rest.c_str(), inner, FNM_PATHNAME | FNM_PERIOD) == 0)
        names += fmt::format("{}{} ", glob.substr(0, glob.size() - rest.size()), inner);
    }
    return names;
  });
}

std::optional<std::string> Makefile::call_function(std::string_view name,
                                                   std::string_view arguments) {
  if (is_one_of(name, {"info", "warning", "error"})) return "";
  if (name == "shell") {
    // The modules that pkg-config is asked for are needs, so a plain call of it is kept in
    // backticks, to be found in the link command.
    const std::string command = expand(arguments);
    const bool is_plain =
        contains(command, "pkg-config") && command.find_first_of("|>;&") == std::string::npos;
    return is_plain ? std::optional('`' + command + '`') : std::nullopt;
  }
  if (name == "eval") {
    read_text(expand(arguments), Line(line_), false);
    return "";
  }
  std::vector<std::string_view> written;
  for (std::size_t comma = 0; comma != std::string_view::npos; arguments.remove_prefix(comma + 1)) {
    comma = find_outside(arguments, ",");
    written.push_back(arguments.substr(0, comma));
  }
  if (is_one_of(name, {"if", "or", "and"})) return std::nullopt;
  std::vector<std::string> parts;
  for (const std::string_view each : std::span(written).first(
           name == "foreach" ? std::min<std::size_t>(2, written.size()) : written.size()))
    parts.push_back(expand(each));
  const auto with_variable = [&](const std::string& local, std::string_view value,
                                 const auto& compute) {
    auto outer = variables.extract(local);
    variables[local] = {std::string(value), true};
    std::string result = compute();
    variables.erase(local);
    variables.insert(std::move(outer));
    return result;
  };
  if (name == "foreach" && written.size() == 3) {
    return for_each_word(parts[1], [&](std::string_view word) {
      return with_variable(std::string(trim(parts[0])), word, [&] { return expand(written[2]); });
    });
  }
  if (name == "call") {
    const std::function<std::string(std::size_t)> bind = [&](std::size_t index) {
      const Course::Nested nested(course_);
      if (index == parts.size()) return value_of(trim(parts[0]));
      return with_variable(std::to_string(index), parts[index], [&] { return bind(index + 1); });
    };
    return bind(1);
  }
  course_.charge(parts[0].size() / 8 * (parts.back().size() / 8) / 256);
  if (name == "wildcard") return list_files(parts[0]);
  if (name == "patsubst" && parts.size() == 3)
    return substitute(trim(parts[0]), trim(parts[1]), parts[2]);
  if (name == "subst" && parts.size() == 3 && !parts[0].empty() &&
      parts[1].size() * parts[2].size() < 16 * kLongestText)
    return replace_all(parts[2], parts[0], parts[1]);
  return map_words(name, parts);
}

}  // namespace spacklint::upstream::make
