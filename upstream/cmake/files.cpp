#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/cmake/computation.h"

namespace spacklint::upstream::cmake {
namespace {

std::string path_part(const Variables& variables, Words words) {
  const std::string& path = words[1].text;
  const std::string& part = words[2].text;
  if (part == "ABSOLUTE" || part == "REALPATH")
    return absolute_path(has_word(words, "BASE_DIR")
                             ? word_after(words, "BASE_DIR")
                             : variables.get("CMAKE_CURRENT_SOURCE_DIR").value(),
                         path);
  std::string name = path.substr(path.rfind('/') + 1);
  // The real names of the source and build folders are not known.
  if (!is_known(name) || name.empty() || path == kSourceRoot || path == kBuildRoot) return kUnknown;
  if (part == "DIRECTORY" || part == "PATH")
    return path.rfind('/') == 0 ? "/" : std::string(folder_of(path));
  if (part == "NAME") return name;
  if (!is_one_of(part, {"NAME_WE", "EXT", "NAME_WLE", "LAST_EXT"})) return kUnknown;
  const std::size_t dot = part == "NAME_WE" || part == "EXT" ? name.find('.') : name.rfind('.');
  return part.starts_with("NAME") ? name.substr(0, dot) : name.substr(std::min(dot, name.size()));
}

/// The files and folders that match a glob pattern, or nothing if they are not known.
std::optional<Paths> glob(Variables& variables, const std::string& pattern) {
  const Files& files = variables.project.files;
  const auto inside = in_sources(pattern);
  const bool is_of_scripts = pattern.ends_with(".cmake") || pattern.ends_with("CMakeLists.txt");
  // A pattern with a file extension is expanded only if it matches CMake scripts. Other such
  // patterns list the program's source files, which decide no need.
  if (!inside || !is_known(pattern) || pattern.find_first_of("?[") != std::string::npos ||
      (!is_of_scripts && contains(file_name(pattern), ".")))
    return std::nullopt;
  const std::string outline = replace_all(*inside, "*", kUnknown);
  const auto depth = std::ranges::count(outline, '/');
  const auto below =
      files.below(folder_of(std::string_view(outline).substr(0, outline.find(kHole))));
  Paths found;
  for (const std::string& path : below) {
    if (!variables.budget.spend_on_word(0)) break;
    std::size_t end = path.find('/');
    for (auto level = depth; level > 0 && end != std::string::npos; --level)
      end = path.find('/', end + 1);
    const std::string_view start = std::string_view(path).substr(0, end);
    if (std::ranges::count(start, '/') == depth && may_be(outline, start))
      found.insert(fmt::format("{}/{}", kSourceRoot, start));
  }
  // The result is unknown if nothing matched, since the tree omits empty folders, or if resources
  // or submodules may add files.
  return found.empty() || files.has_additions() ? std::nullopt : std::optional(std::move(found));
}

void run_glob(Variables& variables, Words words) {
  if (words.empty()) return;
  const std::string folder = variables.get("CMAKE_CURRENT_SOURCE_DIR").value();
  std::string base;
  std::vector<std::string> all;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i].text == "RELATIVE") {
      base = absolute_path(folder, word_at(words, ++i)) + "/";
    } else if (words[i].text != "CONFIGURE_DEPENDS") {
      const auto found = glob(variables, absolute_path(folder, words[i].text));
      if (!found) return variables.set(words[0].text, kUnknown);
      for (const std::string& path : *found)
        all.push_back(path.starts_with(base) ? path.substr(base.size()) : kUnknown);
    }
  }
  variables.set(words[0].text, fmt::to_string(fmt::join(all, ";")));
}

/// The text of a short file of the sources, or of a script that the project has written.
std::string text_at(const Variables& variables, const std::string& name) {
  const std::string path = absolute_path(variables.get("CMAKE_CURRENT_SOURCE_DIR").value(), name);
  if (const Variable own = variables.in(Variables::kFacts, "file " + path); own.is_set != Truth::No)
    return own.value();
  const auto inside = in_sources(path);
  const std::string* text = inside ? variables.project.files.text(*inside) : nullptr;
  return text != nullptr && text->size() <= kLongestValue ? replace_all(*text, "\r\n", "\n")
                                                          : kUnknown;
}

/// Records that the project writes the file at `path`. A `.cmake` file is recorded with its text.
/// Any other file is recorded only if it lies in the sources, where `if(EXISTS)` may ask for it.
void note_written(Variables& variables, const std::string& path,
                  const std::function<std::string()>& text) {
  if (is_known(path) && (path.ends_with(".cmake") || in_sources(path)))
    variables.put(Variables::kFacts, "file " + path,
                  Variable::of(path.ends_with(".cmake") ? text() : kUnknown));
}

std::string strings_of(std::string_view text) {
  if (!is_ascii(text) || text.find_first_of(";[\\") != std::string_view::npos) return kUnknown;
  std::vector<std::string_view> lines = split(text, '\n');
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  return contains(lines, "") ? kUnknown : fmt::to_string(fmt::join(lines, ";"));
}

}  // namespace

void run_get_filename_component(Variables& variables, Words words) {
  if (words.size() < 3) return;
  if (has_word(words, "PROGRAM_ARGS")) variables.set(word_after(words, "PROGRAM_ARGS"), kUnknown);
  if (words.back().text == "CACHE") return variables.forget(words[0].text);
  variables.set(words[0].text, path_part(variables, words));
}

std::string configured_text(const Variables& variables, std::string_view text, Words options) {
  if (contains(text, "#cmakedefine") || has_word(options, "ESCAPE_QUOTES")) return kUnknown;
  if (has_word(options, "COPYONLY")) return std::string(text);
  const bool takes_braces = !has_word(options, "@ONLY");
  std::string result;
  while (!text.empty() && result.size() <= limits::kCMakeCommandBytes) {
    const bool is_braced = takes_braces && text.starts_with('$');
    if (is_braced && text.starts_with("$ENV{")) return kUnknown;
    const std::size_t begin = is_braced && text.starts_with("${") ? 2 : text[0] == '@' ? 1 : 0;
    std::size_t end = begin;
    while (begin > 0 && end < text.size() && (is_word_char(text[end]) || text[end] == '-')) ++end;
    const bool is_reference = end > begin && text.substr(end).starts_with(begin == 1 ? '@' : '}');
    if (begin == 2 && !is_reference) return kUnknown;
    result += is_reference ? variables.get(std::string(text.substr(begin, end - begin))).value()
                           : text.substr(0, 1);
    text.remove_prefix(is_reference ? end + 1 : 1);
  }
  return text.empty() ? result : kUnknown;
}

void run_configure_file(Variables& variables, Words words) {
  note_written(variables,
               absolute_path(variables.get("CMAKE_CURRENT_BINARY_DIR").value(), word_at(words, 1)),
               [&] {
                 const std::string text = text_at(variables, word_at(words, 0));
                 variables.budget.spend_on_word(text.size() * 8);
                 return configured_text(variables, text, words);
               });
}

bool run_file_command(Variables& variables, Words words) {
  if (words.size() < 2) return true;
  const std::string& action = words[0].text;
  if (action == "GLOB") {
    run_glob(variables, words.subspan(1));
  } else if (action == "READ" || action == "STRINGS") {
    const std::string text = words.size() == 3 ? text_at(variables, words[1].text) : kUnknown;
    variables.set(word_at(words, 2), action == "READ" ? text : strings_of(text));
  } else if (action == "WRITE" || action == "APPEND") {
    const std::string path =
        absolute_path(variables.get("CMAKE_CURRENT_SOURCE_DIR").value(), words[1].text);
    note_written(variables, path, [&] {
      return (action == "APPEND" ? text_at(variables, path) : "") + joined(words.subspan(2), "");
    });
  } else {
    return false;
  }
  return true;
}

}  // namespace spacklint::upstream::cmake
