#include "upstream/cmake/project.h"

#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/cmake/standard.h"

namespace spacklint::upstream::cmake {
namespace {

/// Translates one of CMake's regular expressions into Perl's syntax. In CMake, a backslash only
/// escapes the next character, and is literal inside brackets. Braces are literal too.
std::string in_perl_dialect(std::string_view pattern) {
  std::string result = "(*LIMIT_MATCH=1000)(?s)";
  const auto add_plain = [&](char c) { (result += is_word_char(c) ? "" : "\\") += c; };
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '\\' && i + 1 < pattern.size()) {
      add_plain(pattern[++i]);
    } else if (c == '[') {
      const std::size_t first = i + (pattern.substr(i).starts_with("[^") ? 2 : 1);
      const std::size_t end = pattern.find(']', first + 1);
      if (end == std::string_view::npos) return "[";
      result += pattern.substr(i, first - i);
      for (const char member : pattern.substr(first, end - first)) {
        if (member == '-') result += member;
        if (member != '-') add_plain(member);
      }
      result += pattern[i = end];
    } else if (c == '{' || c == '}') {
      add_plain(c);
    } else if (c == '(' && i + 1 < pattern.size() && contains("?*", pattern.substr(i + 1, 1))) {
      return "[";
    } else {
      result += c == '$' ? "\\z" : pattern.substr(i, 1);
    }
  }
  return result;
}

void mark_idle(std::vector<Command>& script) {
  // The commands are visited backwards, and `next_effect` is the index of the nearest following one
  // that has an effect.
  std::size_t next_effect = script.size();
  std::vector<std::size_t> ends(script.size());
  for (std::size_t i = script.size(); i-- > 0;) {
    Command& command = script[i];
    const std::string& name = command.name;
    const std::string_view first = command.arguments.empty() ? "" : command.arguments[0].text;
    const bool is_branch = is_one_of(name, {"if", "elseif", "else"});
    ends[i] = !is_branch ? i : command.end < script.size() ? ends[command.end] : script.size();
    bool has_effect = !is_branch && name != "endif";
    if (is_branch) {
      has_effect = std::ranges::count(command.arguments, "MATCHES", &Argument::text) > 0;
    } else if (name == "message") {
      has_effect = first.ends_with("_ERROR") || first.starts_with('$');
    } else if (const auto* outputs = outputs_of(name)) {
      has_effect = !outputs->empty();
    }
    if (has_effect) next_effect = i;
    command.is_idle = next_effect > ends[i];
  }
}

}  // namespace

const std::vector<Command>* Project::script(const std::string& path) {
  const std::string* text = files.text(path);
  if (text == nullptr) return nullptr;
  const auto [entry, is_new] = scripts_.try_emplace(text);
  if (is_new) mark_idle(entry->second = parse_script(*text, room_));
  return &entry->second;
}

bool Project::is_in_doubt(const std::string& path, const Command& command) const {
  if (!may_change || command.is_in_doubt) return command.is_in_doubt.value_or(false);
  const std::string& text = *files.text(path);
  const std::size_t end = command.arguments.empty()
                              ? command.offset
                              : command.arguments.back().text.data() - text.data();
  command.is_in_doubt = may_change({path, command.offset});
  for (std::size_t at = command.offset;
       !*command.is_in_doubt &&
       (at = std::string_view(text).substr(0, end).find('\n', at)) != std::string_view::npos;)
    command.is_in_doubt = may_change({path, ++at});
  return *command.is_in_doubt;
}

const std::vector<std::string>& Project::files_named(std::string_view name) {
  static const std::vector<std::string> kNone;
  if (!std::exchange(has_names_, true)) {
    for (const std::string& path : files.below("")) {
      if (path.ends_with(".cmake")) by_name_[file_name(path)].push_back(path);
    }
  }
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : kNone;
}

void Project::survey() {
  if (std::exchange(is_surveyed_, true)) return;
  std::unordered_set<const void*> seen;
  for (const std::string& path : files.below("")) {
    const bool is_script = path.ends_with(".cmake") || path.ends_with("CMakeLists.txt");
    const std::vector<Command>* commands = is_script ? script(path) : nullptr;
    if (commands == nullptr || !seen.insert(commands).second) continue;
    for (const Command& command : *commands) {
      const std::string& name = command.name;
      const std::vector<Argument>& arguments = command.arguments;
      if (is_one_of(name, {"add_library", "add_executable", "add_custom_target"}) &&
          !arguments.empty())
        targets_.insert(arguments[0].text);
      const bool is_option = name.ends_with("option");
      const std::size_t place = name == "list" || name == "string" ? 1 : 0;
      if (arguments.size() <= place || (!is_option && place == 0 && name != "set")) continue;
      set_names_.insert(arguments[place].text);
      const bool is_cached = name == "set" &&
                             std::ranges::count(arguments, "CACHE", &Argument::text) > 0 &&
                             std::ranges::count(arguments, "INTERNAL", &Argument::text) == 0;
      if ((is_option || is_cached) && !contains(arguments[0].text, "$"))
        options_.try_emplace(arguments[0].text, Line{path, command.offset});
    }
  }
}

const std::map<std::string_view, Line>& Project::options() {
  survey();
  return options_;
}

bool Project::sets(std::string_view name) {
  survey();
  return set_names_.contains(name);
}

bool Project::makes(std::string_view target) {
  survey();
  return targets_.contains(target);
}

const Regex* Project::regex(const std::string& pattern) {
  constexpr std::size_t kLongest = 1024;
  constexpr std::size_t kMostKept = 4096;
  if (pattern.size() > kLongest) return nullptr;
  auto found = regexes_.find(pattern);
  if (found == regexes_.end()) {
    if (regexes_.size() == kMostKept) regexes_.clear();
    found = regexes_.emplace(pattern, Regex(in_perl_dialect(pattern))).first;
  }
  return found->second.valid() ? &found->second : nullptr;
}

}  // namespace spacklint::upstream::cmake
