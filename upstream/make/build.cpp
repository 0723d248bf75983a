#include "upstream/make/build.h"

#include <utility>

#include "upstream/make/makefile.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream::make {
namespace {

using Words = std::vector<std::string_view>;

bool is_whole(std::string_view word) { return !contains(word, {&kHole, 1}); }

std::string_view language_of_compiler(std::string_view name) {
  if (is_one_of(name, {"cc", "gcc", "clang", "c99", "mpicc"})) return "c";
  if (is_one_of(name, {"c++", "g++", "clang++", "mpicxx", "mpic++", "mpiCC"})) return "cxx";
  return is_one_of(name, {"f77", "f90", "f95", "gfortran", "mpif77", "mpif90", "mpifort"})
             ? "fortran"
             : "";
}

/// One run of Make, in one folder.
class Run {
 public:
  Run(const Files& files, std::string folder, Paths fixed, bool is_inner, Course& course)
      : files_(files),
        course_(course),
        makefile_(files, std::move(folder), std::move(fixed), is_inner, course) {}

  /// Reads the Makefile and follows the rules for `goals`. `name` is the file given with `-f`, or
  /// empty for Make's default names.
  void make(std::string_view name, const Words& goals) {
    for (const std::string_view each :
         name.empty() ? Words{"GNUmakefile", "makefile", "Makefile"} : Words{name}) {
      const std::string path = path_within(makefile_.folder, each);
      if (!files_.has(path)) continue;
      if (!makefile_.read_file(path))
        return course_.pass_over(path, "its text is not known, or it has more than 1 MiB");
      makefile_.add_builtin_rules();
      search_path_ = replace_all(makefile_.expand(". $(VPATH)"), ":", " ");
      if (goals.empty() && makefile_.default_goal.value_or("").empty())
        course_.pass_over(path, "its first target is not known");
      if (goals.empty()) build(makefile_.default_goal.value_or(""));
      for (const std::string_view goal : goals) build(std::string(goal));
      return;
    }
  }

 private:
  bool has_file(std::string_view name) {
    course_.charge(1 + search_path_.size() / 16);
    return !name.starts_with('/') &&
           std::ranges::any_of(split_words(search_path_), [&](std::string_view each) {
             return files_.has(
                 path_within(makefile_.folder, std::string(each) + '/' + std::string(name)));
           });
  }

  /// The pattern rule that Make would choose, with its prerequisites filled in.
  std::optional<Rule> implicit_rule(const std::string& target, const Rule* own) {
    for (const auto& [pattern, rule] : makefile_.patterns) {
      course_.charge(1);
      const std::optional<std::string_view> stem = stem_of(target, pattern);
      if (!stem || (rule.commands.empty() && !rule.is_doubtful)) continue;
      std::vector<std::string> names;
      names.reserve(rule.prerequisites.size());
      for (const std::string& each : rule.prerequisites) names.push_back(with_stem(each, *stem));
      const auto is_at_hand = [&](const std::string& name) {
        return has_file(name) || makefile_.rules.contains(name) || !is_whole(name) ||
               (own != nullptr && contains(own->prerequisites, name));
      };
      if (!std::ranges::all_of(names, is_at_hand)) continue;
      Rule chosen = rule;
      chosen.prerequisites = std::move(names);
      return chosen;
    }
    return std::nullopt;
  }

  void build(const std::string& target) {
    const Course::Nested nested(course_);
    if (target.find_first_not_of(kHole) == std::string::npos || !visited_.insert(target).second)
      return;
    const auto found = makefile_.rules.find(target);
    const Rule* own = found != makefile_.rules.end() ? &found->second : nullptr;
    const auto phony = makefile_.rules.find(".PHONY");
    const bool is_phony =
        phony != makefile_.rules.end() && contains(phony->second.prerequisites, target);
    // A target that already exists in the sources may be up to date, so its commands may not run.
    if (!is_phony && has_file(target)) return;
    Rule rule = own != nullptr ? *own : Rule();
    if (rule.commands.empty() && !rule.is_doubtful && !is_phony) {
      if (std::optional<Rule> implicit = implicit_rule(target, own)) {
        rule.commands = std::move(implicit->commands);
        rule.prerequisites.insert(rule.prerequisites.begin(), implicit->prerequisites.begin(),
                                  implicit->prerequisites.end());
      }
    }
    course_.charge(rule.prerequisites.size() + rule.commands.size());
    const Line outer_line = std::exchange(rule_line_, own != nullptr ? own->line : rule_line_);
    // A target's own variables hold for its prerequisites too.
    std::optional<Definitions> outer;
    for (const auto& [pattern, assignment] : makefile_.target_variables) {
      course_.charge(outer || pattern != target ? 0 : makefile_.variables.size());
      if (!stem_of(target, pattern)) continue;
      if (!outer) outer = makefile_.variables;
      makefile_.assign(assignment);
    }
    course_.charge(makefile_.target_variables.size() / 16);
    for (const std::string& each : rule.prerequisites) build(each);
    run_commands(target, rule);
    if (outer) makefile_.variables = std::move(*outer);
    rule_line_ = outer_line;
  }

  void run_commands(const std::string& target, const Rule& rule) {
    std::string all;
    for (const std::string& each : rule.prerequisites) all += each + ' ';
    Definitions& variables = makefile_.variables;
    variables["@"] = {target, true};
    variables["*"] = {target.substr(0, target.rfind('.')), true};
    variables["<"] = {all.substr(0, all.find(' ')), true};
    variables["^"] = variables["+"] = variables["?"] = {all, true};
    for (const auto& [command, line] : rule.commands) {
      const std::string text = makefile_.expand(command);
      for (const std::string_view each : split(text, '\n'))
        run_line(each, line.path.empty() ? rule_line_ : line);
    }
  }

  void run_line(std::string_view written, const Line& line) {
    course_.charge(written.size() / 32);
    const std::size_t start = std::min(written.find_first_not_of("@+- \t"), written.size());
    std::string text;
    for (const char c : written.substr(start)) {
      text += c == ';' || c == '&' || c == '`' ? std::string{' ', c, ' '}
              : contains("\"'()", {&c, 1})     ? ""
                                               : std::string{c};
    }
    const Words words = split_words(text);
    // A line shows no certain need if it has a shell conditional or loop, or if Make ignores its
    // failure.
    const auto is_condition = [](std::string_view word) {
      return is_one_of(word, {"if", "case", "for", "while", "test", "["}) || contains(word, "||");
    };
    if (line.path.empty() || contains(written.substr(0, start), "-") ||
        std::ranges::any_of(words, is_condition))
      return;
    std::string folder = makefile_.folder;
    Words command;
    for (std::size_t i = 0; i <= words.size(); ++i) {
      if (i < words.size() && words[i].starts_with('#')) i = words.size();
      if (i < words.size() && words[i] != ";" && words[i] != "&") {
        command.push_back(words[i]);
      } else if (command.size() == 2 && command[0] == "cd") {
        folder = path_within(folder, std::exchange(command, {})[1]);
      } else {
        run_command(std::exchange(command, {}), folder, line);
      }
    }
  }

  void run_command(const Words& words, const std::string& folder, const Line& line) {
    const auto program = std::ranges::find_if(words, [](std::string_view word) {
      return word.find_first_not_of(kHole) != std::string_view::npos && !contains(word, "=");
    });
    if (program == words.end()) return;
    const bool is_sure = std::all_of(words.begin(), program + 1, is_whole);
    const std::string_view name = program->substr(program->find_first_not_of(kHole));
    if (name == "make") return run_inner({program + 1, words.end()}, folder);
    if (name == "ld" && is_sure) require({Need::Kind::Tool, "ld", line});
    const std::string_view language = language_of_compiler(name);
    const auto is_source = [&](std::string_view word) {
      return language_of_file(word) == language;
    };
    if (!language.empty() && (is_sure || std::ranges::any_of(words, is_source)))
      require({Need::Kind::Language, std::string(language), line});
    if (!language.empty() && name.starts_with("mpi")) require({Need::Kind::Library, "mpi", line});
    if ((language.empty() && (is_sure || !contains(words, "-o"))) || contains(words, "-c") ||
        contains(words, "-E") || contains(words, "-MM"))
      return;
    link(words, line);
  }

  void link(const Words& words, const Line& line) {
    bool is_in_backticks = false;
    bool asks_for_modules = false;
    for (const std::string_view word : words) {
      if (word == "`") {
        is_in_backticks = !is_in_backticks;
        asks_for_modules = false;
      } else if (!is_whole(word)) {
        continue;
      } else if (is_in_backticks && word == "pkg-config") {
        asks_for_modules = true;
        require({Need::Kind::Tool, "pkgconfig", line, {}, kBuild});
      } else if (asks_for_modules && is_letter(word[0])) {
        require_library(word, line);
      } else if (!is_in_backticks && word.starts_with("-l") && word.size() > 2 && word[2] != ':') {
        const auto written = makefile_.libraries.find(word.substr(2));
        require_library(word.substr(2),
                        written != makefile_.libraries.end() ? written->second : line);
      }
    }
  }

  void require(Need need) { course_.fail_if(!course_.look_for(std::move(need))); }

  /// Records a linked library as a certain need, unless the build may make it itself. A file,
  /// folder or target with the library's name is taken as a sign of that.
  void require_library(std::string_view name, const Line& line) {
    if (is_system_library(name) || !linked_.emplace(name).second) return;
    const std::string file = "lib" + to_lower(name);
    course_.charge((files_.below("").size() + makefile_.rules.size()) / 16);
    const auto is_named = [&](std::string_view path) {
      return std::ranges::any_of(split(path, '/'), [&](std::string_view written) {
        const std::string part = to_lower(written);
        const std::string_view stem = std::string_view(part).substr(0, part.find_first_of(".-_"));
        const bool is_folder = written.end() != path.end();
        return stem == file || part.starts_with(file + '.') ||
               (is_folder && name.size() > 2 && part.starts_with(file.substr(3)));
      });
    };
    const bool may_be_own =
        files_.has_additions() || std::ranges::any_of(files_.below(""), is_named) ||
        std::ranges::any_of(makefile_.rules, is_named,
                            [](const auto& each) -> std::string_view { return each.first; }) ||
        std::ranges::any_of(makefile_.paths, [&](const std::string& path) {
          return contains(*files_.text(path), file + ".a") ||
                 contains(*files_.text(path), file + ".so");
        });
    if (!may_be_own) course_.fail_if(!course_.look_for_library(name, line));
  }

  void run_inner(const Words& words, std::string folder) {
    Paths fixed = makefile_.fixed;
    Words goals;
    std::string_view name;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string_view word = words[i];
      if (const std::size_t equals = word.find('=');
          equals != std::string_view::npos && word[0] != '-') {
        fixed.emplace(word.substr(0, equals));
      } else if (!is_whole(word) || word == "-e" || word.starts_with("--directory") ||
                 word.starts_with("--file")) {
        return;
      } else if (word.starts_with("-C") || word.starts_with("-f")) {
        const std::string_view value =
            word.size() == 2 && i + 1 < words.size() ? words[++i] : word.substr(2);
        if (word[1] == 'C') folder = path_within(folder, value);
        if (word[1] == 'f') name = value;
      } else if (word[0] != '-') {
        goals.push_back(word);
      }
    }
    Run(files_, std::move(folder), std::move(fixed), true, course_).make(name, goals);
  }

  const Files& files_;
  Course& course_;
  Makefile makefile_;
  std::string search_path_;
  Paths visited_;
  Paths linked_;
  /// The line of the nearest rule that the Makefile spells out. Needs from Make's built-in rules
  /// are reported there.
  Line rule_line_;
};

}  // namespace

Metadata read_build(const Files& files, const std::string& folder, const Settings& settings) {
  Course course;
  Paths fixed;
  for (const auto& [name, value] : settings.given) fixed.insert(name);
  const auto given = settings.given.find(kGoals);
  const std::string goals = given != settings.given.end() ? given->second.value_or("") : "";
  if (settings.has_others)
    course.pass_over("the Makefile",
                     "the recipe runs Make, or replaces its files, in a way of its own");
  try {
    course.when(settings.has_others ? Chance() : Chance{true},
                [&] { Run(files, folder, fixed, false, course).make("", split_words(goals)); });
  } catch (const PastLimit&) {
    course.pass_over("a part of the Makefile", "it is past a limit");
  }
  return std::move(course.metadata);
}

}  // namespace spacklint::upstream::make
