#include "upstream/cmake/vocabulary.h"

#include <bitset>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "upstream/cmake/standard.h"

namespace spacklint::upstream::cmake {
namespace {

bool is_name_char(char c) { return is_word_char(c) || c == '-' || c == '+'; }

constexpr std::size_t kLongestName = 255;
/// A set of positions in a variable's name.
using Cuts = std::bitset<kLongestName + 1>;

/// Whether `pattern` matches `name` when each `*` stands for a word that the project uses. For each
/// position in the name, `word_ends` has the ends of the words that start there. All ways to split
/// the name are tracked at once.
bool fits(std::string_view name, std::string_view pattern, const std::vector<Cuts>& word_ends) {
  Cuts reached = 1;
  for (bool is_first = true; const std::string_view part : split(pattern, '*')) {
    Cuts starts = is_first ? reached : Cuts();
    for (std::size_t at = 0; !is_first && at < name.size(); ++at) {
      if (reached[at]) starts |= word_ends[at];
    }
    reached.reset();
    for (std::size_t at = 0; at <= name.size(); ++at) {
      if (starts[at] && name.substr(at).starts_with(part)) reached.set(at + part.size());
    }
    if (reached.none()) return false;
    is_first = false;
  }
  return reached[name.size()];
}

}  // namespace

bool is_standard_variable(std::string_view name) {
  static const Regex kStandard(
      "^(CMAKE|CTEST|CPACK|FETCHCONTENT|BLA|PYTHON[23]?|CUDA|HIP|MPI|MPIEXEC|PKG_CONFIG|BOOST|"
      "THREADS)_"
      "|^(BUILD_SHARED_LIBS|BUILD_TESTING|(AMD)?GPU_TARGETS|(EXECUTABLE|LIBRARY)_OUTPUT_PATH)$"
      "|_(ROOT|DIRS?|PATH|HOME|PREFIX|LIBRARY|LIBRARIES|EXECUTABLE|FOUND)$");
  return kStandard.search(to_upper(name)).has_value();
}

Vocabulary::Vocabulary(Project& project) : has_foreign_code_(project.files.has_additions()) {
  // Many symbolic links may lead to one text. It is read again only in another role: as a script or
  // a template, and in the root folder or not.
  std::set<std::tuple<const std::string*, bool, bool>> read;
  for (const std::string& path : project.files.below("")) {
    const bool is_script = path.ends_with(".cmake") || path.ends_with("CMakeLists.txt");
    if (!is_script && !path.ends_with(".in")) continue;
    const std::string* text = project.files.text(path);
    if (text == nullptr) {
      has_foreign_code_ = has_foreign_code_ || is_script;
    } else if (!read.emplace(text, is_script, folder_of(path) == project.root).second) {
      continue;
    } else if (!is_script || contains(*text, "#cmakedefine")) {
      add_words(*text);
    } else {
      for (const Command& command : *project.script(path)) add_command(project, path, command);
    }
  }
  has_foreign_code_ = has_foreign_code_ || project.is_cut_short();
  // A project's examples may call `find_package` on the project itself. That must not make every
  // option with the project's prefix count as read.
  for (const std::string& name : projects_) packages_.erase(name);
}

void Vocabulary::add_words(std::string_view text) {
  // Each entry is the name so far at one depth of `${`.
  std::vector<std::string> names(1);
  const auto end_name = [&] {
    std::string& name = names.back();
    if (contains(name, "*") && name != "*") patterns_.insert(name);
    name.clear();
  };
  for (std::size_t i = 0; i < text.size();) {
    std::size_t end = i;
    while (end < text.size() && is_name_char(text[end])) ++end;
    if (end > i) {
      const std::string_view word = text.substr(i, end - i);
      if (words_.insert(word).second) upper_words_.insert(replace_all(to_upper(word), "-", "_"));
      names.back() += word;
      i = end;
    } else if (text.substr(i).starts_with("${")) {
      names.emplace_back();
      i += 2;
    } else {
      end_name();
      if (text[i++] != '}' || names.size() == 1) continue;
      names.pop_back();
      if (!names.back().ends_with('*')) names.back() += '*';
    }
  }
  end_name();
}

void Vocabulary::add_command(Project& project, const std::string& path, const Command& command) {
  const std::vector<Argument>& arguments = command.arguments;
  if (arguments.empty() || command.name == "message") return;
  for (const Argument& argument : arguments) add_words(argument.text);
  const std::string_view first = arguments[0].text;

  const bool is_literal = !contains(first, "$");
  if (command.name == "project") projects_.insert(to_upper(first));
  if (command.name == "find_package") packages_.insert(to_upper(first));

  const bool is_own = folder_of(path) == project.root;
  const bool lacks_module = command.name == "include" && is_literal && !contains(first, ".") &&
                            !is_standard_module(first) && !first.starts_with("Find") &&
                            project.files_named(std::string(first) + ".cmake").empty();
  const bool lacks_folder = command.name == "add_subdirectory" && is_own && is_literal &&
                            project.files.below(path_within(folder_of(path), first)).empty();
  // A command whose name starts with that of a package, such as `ecbuild_add_option`, is assumed to
  // come from that package.
  const bool is_borrowed =
      is_own && contains(command.name, "_") &&
      packages_.contains(to_upper(command.name.substr(0, command.name.find('_'))));
  has_foreign_code_ = has_foreign_code_ || lacks_module || lacks_folder || is_borrowed;
}

bool Vocabulary::may_read(std::string_view name) const {
  constexpr std::size_t kMostParts = 4;
  if (name.size() > kLongestName || words_.contains(name)) return true;
  const std::string upper = to_upper(name);
  // A framework outside the sources may build options such as ENABLE_FOO from a word such as FOO
  // that the project passes to it.
  if (has_foreign_code_ &&
      upper_words_.contains(std::string_view(upper).substr(upper.find('_') + 1)))
    return true;
  std::vector<Cuts> word_ends(name.size());
  for (std::size_t begin = 0; begin < name.size(); ++begin) {
    for (std::size_t end = begin + 1; end <= name.size(); ++end)
      word_ends[begin][end] =
          upper_words_.contains(std::string_view(upper).substr(begin, end - begin));
  }
  return std::ranges::any_of(packages_,
                             [&](const auto& each) { return upper.starts_with(each + "_"); }) ||
         std::ranges::any_of(patterns_, [&](const std::string& pattern) {
           return static_cast<std::size_t>(std::ranges::count(pattern, '*')) <= kMostParts &&
                  fits(name, pattern, word_ends);
         });
}

}  // namespace spacklint::upstream::cmake
