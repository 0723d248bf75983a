#include "installed/build_log.h"

#include <map>

#include "installed/excerpt.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::installed {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// A pattern for one kind of line in the log. `mark` is a fixed part of such a line, which is
/// quicker to search for than the regular expression.
struct Sign {
  std::string_view meaning;
  std::string_view mark;
  Regex line;
};

class LogReader {
 public:
  LogReader(const std::string& path, std::string_view text) : path_(path), text_(text) {}

  BuildLog read() && {
    read_unused_options();
    read_downloads();
    read_compilers();
    return std::move(log_);
  }

 private:
  Location excerpt(std::string_view part) const {
    return excerpt_at(path_, text_, part.data() - text_.data());
  }

  /// Calls `visit` with the regex groups of each line that matches `sign`, until `visit` returns
  /// false.
  template <typename Visit>
  void for_each(const Sign& sign, Visit visit) const {
    for (const std::string_view line : lines_with(sign.mark)) {
      if (const auto groups = sign.line.search(line); groups && !visit(*groups)) return;
    }
  }

  /// The lines are kept, because several signs share a mark and finding it is most of the work.
  const std::vector<std::string_view>& lines_with(std::string_view mark) const {
    const auto [known, is_new] = lines_by_mark_.try_emplace(mark);
    for (std::size_t at = 0; is_new && (at = search_file(text_, mark, at)) != kNowhere;) {
      const std::string_view line = known->second.emplace_back(line_around(text_, at));
      at = line.data() + line.size() - text_.data();
    }
    return known->second;
  }

  /// Returns the log's line for the last command that Spack ran before `part`. Spack quotes each
  /// argument in such a line.
  std::string_view command_before(std::string_view part) const {
    const std::size_t at = text_.rfind("] '", part.data() - text_.data());
    const std::string_view line = at != kNowhere ? line_around(text_, at) : "";
    return line.starts_with("==> ") ? line : "";
  }

  /// Records an unused option only if Spack's `command` passed it. A project's sub-builds also warn
  /// of options that the project passes to them, and no recipe can change those.
  void add_unused(std::string_view tool, std::string_view name, std::string_view command) {
    const std::string start = (name.starts_with('-') ? "'" : "'-D") + std::string(name);
    const bool is_passed = contains(command, start + "'") || contains(command, start + "=") ||
                           contains(command, start + ":");
    if (is_passed &&
        std::ranges::count(log_.unused_options, name, &BuildLog::UnusedOption::name) == 0)
      log_.unused_options.push_back({tool, std::string(name), excerpt(name)});
  }

  void read_unused_options() {
    static const Sign kCMake{"CMake", "Manually-specified variables were not used", Regex(".+")};
    for_each(kCMake, [&](const Regex::Groups& groups) {
      const std::string_view command = command_before(groups[0]);
      std::size_t at = groups[0].data() + groups[0].size() - text_.data();
      while ((at = text_.find('\n', at)) != kNowhere && ++at < text_.size()) {
        const std::string_view line = line_around(text_, at);
        if (!line.empty() && !line.starts_with("    ")) break;
        if (!trim(line).empty()) add_unused(kCMake.meaning, trim(line), command);
      }
      return true;
    });
    static const std::array kLists = {
        Sign{"configure", "options:", Regex("^configure: WARNING: unrecognized options: (.+)")},
        Sign{"Meson", "options:", Regex(R"re(^WARNING: Unknown options: "(.+)")re")}};
    for (const Sign& sign : kLists) {
      for_each(sign, [&](const Regex::Groups& groups) {
        for (const std::string_view name : split(groups[1], ','))
          add_unused(sign.meaning, trim(name), command_before(groups[0]));
        return true;
      });
    }
  }

  void read_downloads() {
    static const std::array kSigns = {
        Sign{"CMake", "ownload",
             Regex(R"(Performing download step \((?:download|git clone|svn checkout|hg clone))")},
        Sign{"CMake", "ownload", Regex(R"(^-- \[download 100% complete\])")},
        Sign{"git", "Cloning into '", Regex("^Cloning into '")},
        Sign{"Meson", "ownload", Regex(R"(^Downloading \S+ (?:source|patch) from (?!file:))")},
        Sign{"pip", "ownload", Regex(R"(^ +Downloading \S+\.(?:whl|tar\.gz|zip) \()")},
        Sign{"a script", "ownload",
             Regex(R"(^\W{0,8}Downloading (?:\S+ )?(?:from )?\W?(?:https?|ftp)://)")},
        Sign{"wget", "HTTP request sent",
             Regex(R"(^HTTP request sent, awaiting response\.\.\. 200)")},
        Sign{"curl", "Xferd", Regex("^ +% Total")},
        Sign{"curl", "curl' '", Regex(R"(^==> .*/curl' .*'(?:https?|ftp)://)")},
        Sign{"wget", "wget' '", Regex(R"(^==> .*/wget' .*'(?:https?|ftp)://)")},
        Sign{"Go", "ownload", Regex("^go: downloading ")},
        Sign{"Cargo", "ownload", Regex(R"(^ +Downloaded \S+ v\d)")},
        Sign{"Maven", "ownload", Regex(R"(Downloaded from \S+ https?://)")},
        Sign{"npm", "GET 200", Regex("npm http fetch GET 200 https?://")}};
    std::set<int> lines;
    for (const Sign& sign : kSigns) {
      const auto has_tool = [&](std::string_view tool) {
        return std::ranges::count(log_.downloads, tool, &BuildLog::Download::tool) > 0;
      };
      // Each tool is listed once. A git clone is skipped after a download by CMake, which runs git.
      if (has_tool(sign.meaning) || (sign.meaning == "git" && has_tool("CMake"))) continue;
      for_each(sign, [&](const Regex::Groups& groups) {
        // Skip the clone of a local folder, after which git prints only "done.".
        const std::string_view line = line_around(text_, groups[0].data() - text_.data());
        if (text_.substr(line.data() + line.size() - text_.data()).starts_with("\ndone."))
          return true;
        Location location = excerpt(groups[0]);
        if (lines.insert(location.begin.line).second)
          log_.downloads.push_back({sign.meaning, std::move(location)});
        return false;
      });
    }
  }

  void read_compilers() {
    static const std::array kSigns = {
        Sign{"", " compiler ",
             Regex("^-- The (C|CXX|Fortran) compiler identification is (?!unknown)")},
        Sign{"", " compiler ", Regex(R"(^(C|C\+\+|Fortran) compiler for the host machine: )")},
        Sign{"", " compiler ",
             Regex(R"(^checking whether the (C|C\+\+|Fortran)(?: 77)? compiler works\.\.\. yes)")}};
    static const Sign kCall{"", " -o ", Regex(R"(^ *(?:\S*[/-])?(cc|gcc|c\+\+|g\+\+|gfortran) -)")};
    const auto add = [&](const Regex::Groups& groups, bool is_confirmed) {
      const std::string language = language_named(groups[1]);
      if (std::ranges::count(log_.compilers, language, &BuildLog::Compiler::language) == 0)
        log_.compilers.push_back({language, is_confirmed, excerpt(groups[0])});
      // Stop after the first unconfirmed compiler call, because a log has thousands of them.
      return is_confirmed;
    };
    for (const Sign& sign : kSigns)
      for_each(sign, [&](const auto& groups) { return add(groups, true); });
    if (log_.compilers.empty())
      for_each(kCall, [&](const auto& groups) { return add(groups, false); });
  }

  const std::string& path_;
  std::string_view text_;
  BuildLog log_;
  mutable std::map<std::string_view, std::vector<std::string_view>> lines_by_mark_;
};

}  // namespace

BuildLog read_build_log(const std::string& path, std::string_view text) {
  return LogReader(path, text).read();
}

std::optional<BuildLog::Download> find_fetched_content(const std::string& path,
                                                       std::string_view cache) {
  // CMake makes this variable for each project that it fetches. The value is empty unless a local
  // folder replaces the download.
  static const Regex kFetched(R"((?m)^FETCHCONTENT_SOURCE_DIR_\S+:PATH=$)");
  static const Regex kOffline(R"((?mi)^FETCHCONTENT_FULLY_DISCONNECTED:\w+=(?:on|true|yes|1)$)");
  const auto fetched = search_file(cache, "FETCHCONTENT_SOURCE_DIR_") != kNowhere
                           ? kFetched.search(cache)
                           : std::nullopt;
  if (!fetched || kOffline.search(cache)) return std::nullopt;
  return BuildLog::Download{"CMake's FetchContent",
                            excerpt_at(path, cache, (*fetched)[0].data() - cache.data()), false};
}

std::set<std::string> compiled_languages(std::string_view calls, std::string_view environment) {
  static const Regex kCompiler(R"((?m)^(?:export )?SPACK_(CC|CXX|FC|F77)='?([^';\n]+))");
  std::vector<std::pair<std::string, std::string>> compilers;
  for (const Regex::Groups& setting : kCompiler.search_all(environment))
    compilers.emplace_back(language_named(setting[1]), setting[2]);
  // A compiler driver accepts sources of every language, so the files' suffixes are checked too.
  static const Regex kSource(
      R"((?:\.(c)|\.(cc|cpp|cxx|C|c\+\+)|\.(?i)(f|for|f77|f90|f95|f03|f08))$)");
  std::set<std::string> languages;
  for (const std::string_view call : split(calls, '\n')) {
    const std::vector<std::string_view> words = split_words(call);
    if (words.size() < 2 || words[0] == "[vcheck]") continue;
    // The wrappers of the linker and the preprocessor use the C compiler's settings, so they need
    // C.
    if (words[0] == "[ld]" || words[1] == "cpp") languages.insert("c");
    for (const auto& [language, compiler] : compilers) {
      if (call.substr(words[1].data() - call.data()).starts_with(compiler + " "))
        languages.insert(language);
    }
    for (const std::string_view word : words) {
      const auto source = word.starts_with('-') ? std::nullopt : kSource.search(word);
      if (source)
        languages.insert(!(*source)[1].empty() ? "c" : !(*source)[2].empty() ? "cxx" : "fortran");
    }
  }
  return languages;
}

std::string language_named(std::string_view name) {
  const std::string lower = to_lower(name);
  if (is_one_of(lower, {"c", "cc", "gcc"})) return "c";
  return is_one_of(lower, {"cxx", "c++", "g++"}) ? "cxx" : "fortran";
}

}  // namespace spacklint::installed
