#include "upstream/autoconf/m4.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/source/source_file.h"

namespace spacklint::upstream::autoconf {
namespace {

/// The limit on the total text that is scanned. A macro's result counts again each time it is
/// rescanned.
constexpr std::size_t kMostScannedBytes = std::size_t{32} << 20;
constexpr std::size_t kBytesKeptOfAFailure = std::size_t{64} << 10;
/// What each macro call is charged against `kMostScannedBytes`, in addition to its text.
constexpr std::size_t kBytesPerCall = 64;
/// M4 passes text from macro to macro, which loses its source position. So the name of a macro that
/// needs its position is followed by an index into `Expansion::lines`, between `kPlaceBegins` and
/// `kPlaceEnds`.
constexpr char kPlaceBegins = '\x01';
constexpr char kPlaceEnds = '\x02';

using Words = std::vector<std::string>;
using Macros = std::map<std::string, std::string, std::less<>>;

struct Stopped {
  std::string reason;
};

/// The macros of autoconf_macros.table. An entry there is a line of names, followed by the indented
/// lines of their definition.
const Macros& known_macros() {
  static const Macros kMacros = [] {
    constexpr std::string_view kTable =
#include "autoconf_macros.table.inc"
        ;
    Macros macros;
    std::vector<std::string_view> names;
    for (const std::string_view line : split(kTable, '\n')) {
      if (line.empty() || line[0] == '#') continue;
      if (line[0] != ' ') names = split_words(line);
      for (const std::string_view name : names) {
        std::string& body = macros[std::string(name)];
        if (line[0] == ' ') (body += body.empty() ? "" : "\n") += trim(line);
      }
    }
    // A macro named in capitals expands to shell commands, so it ends with a newline, as Autoconf's
    // own do. M4's lower-case helpers expand to plain text.
    for (auto& [name, body] : macros) {
      if (is_upper(name[0])) body = (body.empty() ? ":" : body) + "\n";
    }
    return macros;
  }();
  return kMacros;
}

/// Whether the name follows Autoconf's convention for macros, as `AX_MPI`, `_MY_CHECK`, `m4_map`
/// and `gl_INIT` do.
bool looks_like_macro(std::string_view name) {
  if (name.starts_with('_')) name.remove_prefix(1);
  return contains(name, "_") &&
         (is_upper(name[0]) || is_one_of(name.substr(0, 3), {"m4_", "gl_", "gt_"}));
}

/// Whether the macro belongs to gnulib, gettext, Libtool, Automake or pkg-config. Their definitions
/// in the sources are ignored, since they are long and look for nothing that a recipe would have to
/// provide.
bool is_of_a_tool(std::string_view name) {
  if (name.starts_with('_')) name.remove_prefix(1);
  return is_one_of(name.substr(0, 3), {"gl_", "gt_", "GL_", "LT_", "AM_"}) ||
         name.starts_with("PKG_") || name.starts_with("AC_LIB_") || name.starts_with("AC_LIBTOOL");
}

std::string without_places(std::string_view text) {
  std::string plain;
  bool is_in_place = false;
  for (const char c : text) {
    is_in_place = is_in_place || c == kPlaceBegins;
    if (!is_in_place) plain += c;
    is_in_place = is_in_place && c != kPlaceEnds;
  }
  return plain;
}

/// Removes the position markers, and replaces Autoconf's quadrigraphs, such as `@<:@`, by the
/// characters that they stand for.
std::string finished(std::string_view text) {
  std::string plain = without_places(text);
  if (!contains(plain, "@")) return plain;
  for (const auto& [spelling, character] :
       {std::pair("@<:@", "["), std::pair("@:>@", "]"), std::pair("@S|@", "$"),
        std::pair("@%:@", "#"), std::pair("@{:@", "("), std::pair("@:}@", ")"),
        std::pair("@&t@", "")})
    plain = replace_all(plain, spelling, character);
  return plain;
}

class Expander {
 public:
  Expander(const Files& files, const std::string& path) : files_(files), path_(path) {}

  Expansion run() && {
    std::string script;
    try {
      include(path_);
      scan(script, false);
    } catch (const Stopped& stopped) {
      result_.fault = stopped.reason;
      // A macro that recurses without end may have produced much text, so only the start of the
      // script is kept.
      script.resize(script.rfind('\n', kBytesKeptOfAFailure) + 1);
    }
    result_.script = finished(script);
    return std::move(result_);
  }

 private:
  /// Where the definition of a macro stands in a file.
  struct Definition {
    const std::string* path;
    std::size_t begin;
  };

  void charge(std::size_t bytes) {
    if ((scanned_ += bytes) > kMostScannedBytes) throw Stopped{"it is past a limit"};
  }

  /// The input is kept backwards, so that a macro's result is put in front of it cheaply.
  void push(std::string_view text) {
    charge(text.size() + kBytesPerCall);
    input_.append(text.rbegin(), text.rend());
  }
  char peek() const { return input_.empty() ? '\0' : input_.back(); }
  char take() {
    const char c = peek();
    if (!input_.empty()) input_.pop_back();
    return c;
  }
  bool accept(std::string_view text) {
    if (text.empty() || peek() != text[0] || input_.size() < text.size() ||
        !std::equal(text.begin(), text.end(), input_.rbegin()))
      return false;
    input_.resize(input_.size() - text.size());
    return true;
  }
  std::string quoted(std::string_view text) const { return open_ + std::string(text) + close_; }

  /// Returns a range of a file's text, with a position marker after the name of each macro that
  /// needs its source position.
  std::string load(const std::string& path, std::size_t begin, std::size_t end) {
    const std::string& text = *files_.text(path);
    std::string loaded;
    for (std::size_t at = begin; at < end;) {
      const std::size_t word = at;
      while (at < end && is_word_char(text[at])) ++at;
      if (at == word) {
        const auto c = static_cast<unsigned char>(text[at++]);
        if (c >= '\t' && c != '\r') loaded += static_cast<char>(c);
        continue;
      }
      const std::string_view name = std::string_view(text).substr(word, at - word);
      loaded += name;
      const auto known = is_upper(name[0]) ? known_macros().find(name) : known_macros().end();
      if (known == known_macros().end() || !contains(known->second, "$^")) continue;
      charge(path.size() + kBytesPerCall);
      loaded += fmt::format("{}{}{}", kPlaceBegins, result_.lines.size(), kPlaceEnds);
      result_.lines.push_back({path, word});
    }
    return loaded;
  }

  bool include(const std::string& path) {
    const std::string* text = files_.text(path);
    if (text == nullptr || text->size() > limits::kFileBytes) return false;
    push(load(path, text->starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0, text->size()));
    return true;
  }

  /// Indexes the macro definitions in the tree's .m4 files. If several files define a macro, the
  /// one in the shallowest folder wins.
  void index_files() {
    in_files_.emplace();
    std::set<const std::string*> seen;
    for (const std::string& path : files_.below(folder_of(path_))) {
      const std::string* text = path.ends_with(".m4") ? files_.text(path) : nullptr;
      if (text == nullptr || !seen.insert(text).second) continue;
      for (const std::string_view opening :
           {"AC_DEFUN(", "AC_DEFUN_ONCE(", "m4_define(", "m4_defun("}) {
        for (std::size_t at = search_file(*text, opening); at != std::string::npos;
             at = search_file(*text, opening, at + 1)) {
          const std::size_t begin =
              std::min(text->find_first_not_of("[ ", at + opening.size()), text->size());
          std::size_t end = begin;
          while (end < text->size() && is_word_char((*text)[end])) ++end;
          const std::string_view name = std::string_view(*text).substr(begin, end - begin);
          if ((at > 0 && (*text)[at - 1] != '\n') || !looks_like_macro(name) || is_of_a_tool(name))
            continue;
          Definition& known = in_files_->try_emplace(name, Definition{&path, end}).first->second;
          if (std::ranges::count(path, '/') < std::ranges::count(*known.path, '/'))
            known = {&path, end};
        }
      }
    }
  }

  /// The body of the macro `name`, which is loaded from an .m4 file if necessary. Null if no
  /// definition is known.
  const std::string* definition_of(const std::string& name) {
    if (const auto own = defined_.find(name); own != defined_.end() && !own->second.empty())
      return &own->second.back();
    if (const auto known = known_macros().find(name); known != known_macros().end())
      return &known->second;
    if (!looks_like_macro(name)) return nullptr;
    if (!in_files_) index_files();
    const auto found = in_files_->find(name);
    if (found == in_files_->end()) return nullptr;
    const auto [path, after_name] = found->second;
    in_files_->erase(found);
    const std::string& text = *files_.text(*path);
    const std::size_t begin = text.find_first_not_of("], \t\r\n", after_name);
    if (begin == std::string::npos || text[begin] != '[') return nullptr;
    std::size_t end = begin + 1;
    for (long depth = 1; end < text.size(); ++end) {
      depth += text[end] == '[' ? 1 : text[end] == ']' ? -1 : 0;
      if (depth == 0) break;
    }
    charge(end - begin);
    return &defined_[name].emplace_back(load(*path, begin + 1, end));
  }

  /// Expands the input into `out`. With `is_argument`, it stops at the comma or closing parenthesis
  /// that ends a macro's argument, and returns that character.
  char scan(std::string& out, bool is_argument) {
    if (++depth_ > limits::kNesting) throw Stopped{"its macros nest too deeply"};
    long parentheses = 0;
    char c = '\0';
    while (!input_.empty()) {
      if (peek() == '#') {
        while (!input_.empty() && peek() != '\n') out += take();
      } else if (is_letter(peek()) || peek() == '_') {
        scan_name(out);
      } else if (accept(open_)) {
        for (long quotes = 1; !input_.empty();) {
          if (accept(close_)) {
            if (--quotes == 0) break;
            out += close_;
          } else if (accept(open_)) {
            ++quotes;
            out += open_;
          } else {
            out += take();
          }
        }
      } else if (c = take(); is_argument && parentheses == 0 && (c == ',' || c == ')')) {
        break;
      } else {
        parentheses += c == '(' ? 1 : c == ')' ? -1 : 0;
        out += std::exchange(c, '\0');
      }
    }
    --depth_;
    return c;
  }

  void scan_name(std::string& out) {
    Words call(1);
    while (is_word_char(peek())) call[0] += take();
    const std::string name = call[0];
    std::string place;
    if (accept({&kPlaceBegins, 1})) {
      while (is_digit(peek())) place += take();
      accept({&kPlaceEnds, 1});
    }
    if (name == "dnl" || name == "m4_dnl") {
      while (!input_.empty() && take() != '\n') continue;
      return;
    }
    const std::string* found = definition_of(name);
    const bool has_arguments = peek() == '(';
    const std::string_view builtin = std::string_view(name).substr(name.starts_with("m4_") ? 3 : 0);
    const bool is_builtin =
        builtin == "changequote" ||
        (has_arguments && is_one_of(builtin, {"define", "pushdef", "popdef", "undefine", "ifdef",
                                              "ifelse", "sinclude"}));
    // `NAME()` with empty parentheses defines a shell function, and is not a call of an unknown
    // macro.
    const bool is_unknown = has_arguments && looks_like_macro(name) && !input_.ends_with(")(");
    if (found == nullptr && !is_builtin && !is_unknown) {
      out += name;
      return;
    }
    const std::optional<std::string> body = found != nullptr ? std::optional(*found) : std::nullopt;
    for (char end = has_arguments ? take() : ')'; end == '(' || end == ',';) {
      while (is_space(peek())) take();
      charge(kBytesPerCall);
      end = scan(call.emplace_back(), true);
      if (end == '\0') throw Stopped{fmt::format("the arguments of {} have no end", name)};
    }
    called_.insert(name);
    push(body ? substituted(*body, call, place) : call_builtin(builtin, call));
  }

  /// Returns a macro's body with the call's arguments in place of `$1`, `$@` and the like. Our own
  /// `$^` becomes `place`, the index of the call's source line.
  std::string substituted(std::string_view body, const Words& call, const std::string& place) {
    std::string text;
    for (std::size_t at = 0; at < body.size(); ++at) {
      const char next = body[at] == '$' && at + 1 < body.size() ? body[at + 1] : '\0';
      const std::size_t before = text.size();
      if (is_digit(next)) {
        std::size_t index = 0;
        for (; at + 1 < body.size() && is_digit(body[at + 1]); ++at)
          index = std::min(index * 10 + (body[at + 1] - '0'), call.size());
        if (index < call.size()) text += call[index];
      } else if (next == '@' || next == '*') {
        for (std::size_t i = 1; i < call.size(); ++i)
          (text += i > 1 ? "," : "") += next == '@' ? quoted(call[i]) : call[i];
        ++at;
      } else if (next == '#' || next == '^') {
        text += next == '#' ? std::to_string(call.size() - 1) : place.empty() ? "none" : place;
        ++at;
      } else {
        text += body[at];
      }
      charge(1 + (text.size() - before) / 4);
    }
    return text;
  }

  /// Expands each text separately into a new entry of `Expansion::unknowns`, and returns the
  /// placeholders that stand for those entries in the script.
  std::string unknown(std::span<const std::string> texts) {
    std::string marks;
    for (const std::string& text : texts) {
      std::string outer = std::exchange(input_, "");
      std::string expanded;
      push(text);
      scan(expanded, false);
      input_ = std::move(outer);
      marks += fmt::format("{}{}{}", kUnknownBegins, result_.unknowns.size(), kUnknownEnds);
      result_.unknowns.push_back(finished(expanded));
    }
    return marks;
  }

  static bool is_known(std::string_view text) { return !contains(text, {&kUnknownBegins, 1}); }

  std::string compare(std::span<const std::string> rest) {
    for (; rest.size() >= 3; rest = rest.subspan(3)) {
      if (!is_known(rest[0]) || !is_known(rest[1])) return unknown(rest.subspan(2));
      if (without_places(rest[0]) == without_places(rest[1])) return rest[2];
    }
    return rest.empty() ? "" : rest[0];
  }

  static std::string shell_if(std::span<const std::string> rest) {
    std::string text = "if false; then :";
    for (; rest.size() >= 2; rest = rest.subspan(2))
      text += fmt::format("\nelif {}\nthen :\n{}", rest[0], rest[1]);
    return fmt::format("{}\nelse :\n{}\nfi\n", text, rest.empty() ? "" : rest[0]);
  }

  static std::string shell_case(std::string_view word, std::span<const std::string> rest) {
    std::string text = fmt::format("case {} in\n", word);
    for (; rest.size() >= 2; rest = rest.subspan(2))
      text += fmt::format("({}) :\n{}\n;;\n", rest[0], rest[1]);
    return fmt::format("{}(*) :\n{}\n;;\nesac\n", text, rest.empty() ? "" : rest[0]);
  }

  /// Expands `AC_REQUIRE`. Autoconf emits a required macro once, before the outermost macro that
  /// needs it. Here the macro becomes a shell function, which runs when it is first required.
  std::string require(const std::string& written) {
    const std::string name = without_places(written);
    const std::string function = quoted("required" + name);
    if (required_.contains(name)) return fmt::format("spacklint_once {}\n", function);
    if (called_.contains(name) || !is_known(name)) return ":\n";
    required_.insert(name);
    return fmt::format("{0}() {{ :\n{1}\n}}\nspacklint_once {0}\n", function, written);
  }

  std::string converted(std::string_view builtin, const std::string& text) {
    if (!is_known(text)) return unknown(Words(1));
    std::string plain = without_places(text);
    if (builtin == "normalize")
      return quoted(fmt::format("{}", fmt::join(split_words(replace_all(plain, "\\\n", "")), " ")));
    if (builtin.starts_with("AS_TR_")) {
      if (contains(plain, "$")) return unknown(Words(1));
      std::ranges::replace(plain, '+', 'p');
      std::ranges::replace_if(plain, std::not_fn(is_word_char), '_');
    }
    return quoted(builtin == "tolower"    ? to_lower(plain)
                  : builtin == "AS_TR_SH" ? plain
                                          : to_upper(plain));
  }

  /// Expands `SPACKLINT_DECLARE(place, with, name)`, which records an option and gives the name of
  /// its shell variable.
  std::string declare(const Words& call) {
    if (call.size() < 4 || !is_known(call[3])) return "unknown_option";
    std::string name = call[2] + '_' + std::string(trim(without_places(call[3])));
    std::ranges::replace_if(name, std::not_fn(is_word_char), '_');
    const Numbers place = numbers_of(call[1]);
    if (place.size() == 1 && std::cmp_less(place[0], result_.lines.size()))
      result_.options.push_back({name, result_.lines[place[0]]});
    return quoted(name);
  }

  std::string call_builtin(std::string_view builtin, Words& call) {
    const std::size_t count = call.size() - 1;
    call.resize(std::max<std::size_t>(call.size(), 4));
    const std::span<const std::string> arguments = std::span(call).subspan(1, count);
    const std::string first = without_places(call[1]);
    if (is_one_of(builtin,
                  {"define", "pushdef", "defun", "AC_DEFUN", "AC_DEFUN_ONCE", "AU_DEFUN"})) {
      Words& stack = defined_[first];
      if (builtin != "pushdef" && !stack.empty()) stack.pop_back();
      if (!known_macros().contains(first) && !is_of_a_tool(first)) stack.push_back(call[2]);
    } else if (builtin == "popdef" || builtin == "undefine") {
      if (Words& stack = defined_[first]; !stack.empty()) stack.pop_back();
    } else if (builtin == "changequote") {
      constexpr std::size_t kLongestQuote = 8;
      open_ = count == 0 ? "`" : call[1].substr(0, kLongestQuote);
      close_ = open_.empty() ? "" : call[2].empty() ? "'" : call[2].substr(0, kLongestQuote);
    } else if (builtin == "include" || builtin == "sinclude") {
      if (!include(path_within(folder_of(path_), first)) && builtin == "include")
        return "spacklint_unseen\n";
    } else if (builtin == "if" || builtin == "ifelse") {
      return count < 3 ? "" : compare(arguments);
    } else if (builtin == "ifdef" || builtin == "ifndef") {
      // A macro that the sources do not define may still be installed on the system, so either
      // branch may be taken.
      const bool is_defined = definition_of(first) != nullptr;
      if (!is_defined && (looks_like_macro(first) || !is_known(first)))
        return unknown(std::span(call).subspan(2, 2));
      return call[is_defined == (builtin == "ifdef") ? 2 : 3];
    } else if (is_one_of(builtin, {"toupper", "tolower", "normalize", "AS_TR_SH", "AS_TR_CPP"})) {
      return converted(builtin, call[1]);
    } else if (builtin == "AS_IF") {
      return shell_if(arguments);
    } else if (builtin == "AS_CASE") {
      return shell_case(call[1], arguments.subspan(std::min<std::size_t>(count, 1)));
    } else if (builtin == "AC_REQUIRE") {
      return require(call[1]);
    } else if (builtin == "SPACKLINT_DECLARE") {
      return declare(call);
    } else {
      return unknown(arguments);
    }
    return "";
  }

  const Files& files_;
  const std::string& path_;
  Expansion result_;
  std::string input_;
  std::string open_ = "[";
  std::string close_ = "]";
  /// For each macro, its stack of definitions. The last one is in force.
  std::map<std::string, Words, std::less<>> defined_;
  std::optional<std::map<std::string_view, Definition>> in_files_;
  Paths called_;
  Paths required_;
  std::size_t scanned_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Expansion expand(const Files& files, const std::string& path) {
  return Expander(files, path).run();
}

}  // namespace spacklint::upstream::autoconf
