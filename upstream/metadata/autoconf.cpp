#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream {
namespace {

struct MacroCall {
  std::string_view name;
  /// Without their outer quotes.
  std::vector<std::string_view> arguments;
};

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  return text.starts_with('[') && text.ends_with(']') ? trim(text.substr(1, text.size() - 2))
                                                      : text;
}

/// Moves `at` from the opening parenthesis to after the closing one.
std::vector<std::string_view> read_macro_arguments(std::string_view text, std::size_t& at) {
  std::vector<std::string_view> arguments;
  std::size_t begin = ++at;
  for (int quotes = 0, depth = 1; at < text.size() && depth > 0; ++at) {
    const char c = text[at];
    quotes += c == '[' ? 1 : c == ']' ? -1 : 0;
    if (quotes > 0) continue;
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (depth == 0 || (depth == 1 && c == ',')) {
      arguments.push_back(unquoted(text.substr(begin, at - begin)));
      begin = at + 1;
    }
  }
  return arguments;
}

/// The macros that stand in no other macro, and in no `if` or `case` of the shell.
std::vector<MacroCall> plain_calls(std::string_view text) {
  std::vector<MacroCall> calls;
  int blocks = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    while (at < text.size() && is_word_char(text[at])) ++at;
    const std::string_view word = text.substr(begin, at - begin);
    if (word == "dnl" || (word.empty() && text[at] == '#')) {
      at = text.find('\n', at);
    } else if (word.empty()) {
      ++at;
    } else if (at < text.size() && text[at] == '(') {
      MacroCall call{word, read_macro_arguments(text, at)};
      if (blocks == 0) calls.push_back(std::move(call));
    } else {
      blocks += is_one_of(word, {"if", "case", "do"})     ? 1
                : is_one_of(word, {"fi", "esac", "done"}) ? -1
                                                          : 0;
      if (blocks == 0) calls.push_back({word});
    }
  }
  return calls;
}

std::string_view language_of_macro(std::string_view name) {
  if (is_one_of(name,
                {"AC_PROG_CC", "AC_PROG_CC_C99", "AC_PROG_CC_STDC", "LT_INIT", "AC_PROG_LIBTOOL"}))
    return "c";
  return name == "AC_PROG_CXX"                            ? "cxx"
         : is_one_of(name, {"AC_PROG_FC", "AC_PROG_F77"}) ? "fortran"
                                                          : "";
}

/// A configure script stops only if its first compiler fails, so a later one matters only with
/// sources for it. Those of tests and examples may never be built.
bool has_sources_in(const Files& files, std::string_view folder, std::string_view language) {
  static const Regex kAside("(?i)test|example|demo|doc|contrib|sample|bench|win");
  return std::ranges::any_of(files.below(folder), [&](const std::string& path) {
    return language_of_file(path) == language && !kAside.search(path);
  });
}

void add_modules(std::string_view list, const Line& line, std::vector<Need>& needs) {
  static const Regex kModule(R"(([^\s\[\]<>=]+)\s*([<>=]+\s*\S+)?)");
  for (const Regex::Groups& match : kModule.search_all(list)) {
    needs.push_back({Need::Kind::Library, std::string(match[1]), line, Bounds::parse(match[2])});
  }
}

}  // namespace

Metadata read_autoconf_metadata(const Files& files, std::string_view folder) {
  std::string path = path_within(folder, "configure.ac");
  if (!files.has(path)) path = path_within(folder, "configure.in");
  Metadata metadata;
  const std::string* text = metadata_text(files, path, metadata);
  if (!files.has(path) && files.has(path_within(folder, "configure")))
    metadata.unread.emplace_back("what `configure` asks for", "the sources have no configure.ac");
  if (text == nullptr) return metadata;
  bool has_compiler = false;
  std::map<std::string_view, bool> languages_with_sources;
  const auto has_sources = [&](std::string_view language) {
    const auto [entry, is_new] = languages_with_sources.try_emplace(language);
    if (is_new) entry->second = has_sources_in(files, folder, language);
    return entry->second;
  };
  for (const auto& [name, arguments] : plain_calls(*text)) {
    const Line line{path, static_cast<std::size_t>(name.data() - text->data())};
    if (const std::string_view language = language_of_macro(name); !language.empty()) {
      if (!has_compiler || language == "c" || has_sources(language))
        metadata.needs.push_back({Need::Kind::Language, std::string(language), line});
      has_compiler = true;
    }

    if (name == "AC_CHECK_LIB" && arguments.size() > 3 && arguments[3].starts_with("AC_MSG_ERROR"))
      metadata.needs.push_back({Need::Kind::Library, std::string(arguments[0]), line});
    // A fourth argument says what to do without the modules.
    if (name == "PKG_CHECK_MODULES" && arguments.size() > 1 &&
        (arguments.size() < 4 || arguments[3].empty() ||
         arguments[3].starts_with("AC_MSG_ERROR"))) {
      metadata.needs.push_back({Need::Kind::Tool, "pkgconfig", line, {}, kBuild});
      add_modules(arguments[1], line, metadata.needs);
    }
  }
  return metadata;
}

std::optional<ConfigureOptions> read_configure_options(const Files& files,
                                                       std::string_view folder) {
  static const Regex kList(R"(\nac_user_opts='([^']*)')");
  static const Regex kUse(R"((?:AC_ARG_(WITH|ENABLE)\(\s*\[*|\b(with|enable)[-_])([\w.+-]+))");
  ConfigureOptions options{.line = {path_within(folder, "configure")}};
  options.is_partial = !files.has(options.line.path);
  if (options.is_partial) options.line.path += ".ac";
  const std::string* own = files.text(options.line.path);
  if (own == nullptr || (!options.is_partial && !kList.search(*own))) return std::nullopt;
  // Any number of links may lead to one text.
  std::set<const std::string*> read;
  // The scripts of other folders are handed the options too, and a script may read one unlisted.
  for (const std::string& path : files.below("")) {
    const std::string_view name = file_name(path);
    const std::string* text = files.text(path);
    if (text == nullptr ||
        !(name.starts_with("configure") || (options.is_partial && name.ends_with(".m4"))) ||
        !read.insert(text).second)
      continue;
    for (const Regex::Groups& match : kUse.search_all(*text)) {
      std::string option =
          to_lower(match[1].empty() ? match[2] : match[1]) + "_" + std::string(match[3]);
      std::ranges::replace_if(
          option, [](char c) { return !is_word_char(c); }, '_');
      options.names.insert(std::move(option));
    }
  }
  if (const auto list = kList.search(*own)) options.line.offset = (*list)[1].data() - own->data();
  return options;
}

}  // namespace spacklint::upstream
