#include "upstream/make/makefile.h"

#include <utility>

#include "lint/base/limits.h"
#include "lint/base/regex.h"
#include "lint/source/source_file.h"
#include "upstream/patch/diff.h"

namespace spacklint::upstream::make {
namespace {

constexpr std::string_view kBuiltinRules = R"(
%: %.o
	$(CC) $(LDFLAGS) $^ $(LOADLIBES) $(LDLIBS) -o $@
%: %.c
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LOADLIBES) $(LDLIBS) -o $@
%: %.cc
	$(CXX) $(CXXFLAGS) $(LDFLAGS) $^ $(LOADLIBES) $(LDLIBS) -o $@
%: %.cpp
	$(CXX) $(CXXFLAGS) $(LDFLAGS) $^ $(LOADLIBES) $(LDLIBS) -o $@
%.o: %.c
	$(CC) -c -o $@ $<
%.o: %.cc
	$(CXX) -c -o $@ $<
%.o: %.C
	$(CXX) -c -o $@ $<
%.o: %.cpp
	$(CXX) -c -o $@ $<
%.o: %.f
	$(FC) -c -o $@ $<
%.o: %.F
	$(FC) -c -o $@ $<
)";

/// The value to use when the variable `name` is unknown. For a compiler's variable, the compiler's
/// name follows the `kHole`, so that a command with a source in that language still shows the need.
std::string unknown_value_of(std::string_view name) {
  return kHole + std::string(name == "CC"                            ? "cc"
                             : name == "CXX"                         ? "c++"
                             : is_one_of(name, {"FC", "F77", "F90"}) ? "f95"
                                                                     : "");
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t("));
}

/// Parses a statement as a variable assignment. Returns nothing if it is not one.
std::optional<Assignment> assignment_in(std::string_view statement) {
  while (is_one_of(first_word(statement), {"override", "export", "private"}))
    statement = trim(statement.substr(first_word(statement).size()));
  const std::size_t equals = find_outside(statement, "=");
  if (equals == std::string_view::npos || equals == 0) return std::nullopt;
  const std::size_t end = statement.find_last_not_of(":+?!", equals - 1) + 1;
  if (find_outside(statement, ":") < end) return std::nullopt;
  return Assignment{std::string(trim(statement.substr(0, end))),
                    std::string(statement.substr(end, equals + 1 - end)),
                    std::string(trim(statement.substr(equals + 1)))};
}

/// Removes any leading `./`, since Make treats `./a` and `a` as the same target.
std::string plain_name(std::string_view name) {
  while (name.size() > 2 && name.starts_with("./")) name.remove_prefix(2);
  return std::string(name);
}

std::string_view without_comment(std::string_view line) {
  std::size_t hash = line.find('#');
  while (hash != std::string_view::npos && hash > 0 && line[hash - 1] == '\\')
    hash = line.find('#', hash + 1);
  return trim(line.substr(0, hash));
}

}  // namespace

Makefile::Makefile(const Files& files, std::string own_folder, Paths fixed_names, bool is_inner,
                   Course& course)
    : folder(std::move(own_folder)),
      fixed(std::move(fixed_names)),
      files_(files),
      course_(course),
      is_inner_(is_inner) {
  for (const auto& [name, text] :
       {std::pair("CC", "cc"), std::pair("CXX", "c++"), std::pair("FC", "f95"),
        std::pair("F77", "f95"), std::pair("LD", "ld"), std::pair("MAKE", "make"),
        std::pair("PKG_CONFIG", "pkg-config"), std::pair("CURDIR", "."),
        std::pair("LINK.c", "$(CC) $(LDFLAGS)"), std::pair("LINK.o", "$(CC) $(LDFLAGS)"),
        std::pair("LINK.cc", "$(CXX) $(LDFLAGS)"), std::pair("LINK.cpp", "$(CXX) $(LDFLAGS)"),
        std::pair("COMPILE.c", "$(CC) -c"), std::pair("COMPILE.cc", "$(CXX) -c"),
        std::pair("COMPILE.cpp", "$(CXX) -c")})
    variables[name] = {text};
  for (const std::string& name : fixed) {
    if (name != "MAKE") variables[name] = {unknown_value_of(name)};
  }
  course.charge(fixed.size());
}

bool Makefile::read_file(const std::string& path) {
  const std::string* text = files_.text(path);
  if (text == nullptr || text->size() > limits::kFileBytes) return false;
  paths.push_back(path);
  read_text(*text, {path}, true);
  return true;
}

void Makefile::add_builtin_rules() { read_text(kBuiltinRules, {}, false); }

void Makefile::read_text(std::string_view text, const Line& place, bool has_offsets) {
  const Course::Nested nested(course_);
  course_.charge(text.size() / 16);
  const std::size_t outer_conditions = conditions_;
  const std::vector<std::string_view> lines = lines_of(without_byte_order_mark(text));
  std::optional<Assignment> definition;
  std::size_t definitions = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    course_.charge(1 + place.path.size() / 16);
    const auto place_of = [&](std::size_t index) {
      return has_offsets
                 ? Line{place.path, static_cast<std::size_t>(lines[index].data() - text.data())}
                 : place;
    };
    const Line line = line_ = place_of(i);
    const bool has_tab = lines[i].starts_with('\t');
    std::string whole;
    for (;; ++i) {
      const std::string_view part = trim(lines[i]);
      if (!contains(whole, "#")) note_libraries(without_comment(part), place_of(i));
      whole += part;
      if (!part.ends_with('\\') || i + 1 == lines.size()) break;
      whole.back() = ' ';
      course_.charge(whole.size() / 256);
    }
    const std::string_view statement = without_comment(whole);
    const std::string_view word = first_word(statement);
    const std::string_view rest = trim(statement.substr(word.size()));
    if (definition) {
      definitions += word == "define" ? 1 : word == "endef" ? -1 : 0;
      if (definitions > 0) (definition->text += has_tab ? "\t" : "") += whole + '\n';
      if (definitions == 0) assign(*std::exchange(definition, std::nullopt), conditions_ == 0);
    } else if (has_tab && !open_rules_.empty()) {
      add_command(whole, line);
    } else if (word == "define") {
      definition = assignment_in(rest).value_or(Assignment{std::string(rest), "="});
      definitions = 1;
    } else if (is_one_of(word, {"ifdef", "ifndef", "ifeq", "ifneq"})) {
      ++conditions_;
      if (word.ends_with("def")) note_option(rest, std::nullopt);
    } else if (word == "endif") {
      conditions_ -= conditions_ > outer_conditions ? 1 : 0;
    } else if (word != "else" && !statement.empty()) {
      read_statement(statement, line);
    }
  }
  conditions_ = outer_conditions;
  open_rules_.clear();
}

void Makefile::note_libraries(std::string_view statement, const Line& line) {
  if (!contains(statement, "-l")) return;
  const std::string words = replace_all(statement, "=", " ");
  for (const std::string_view word : split_words(words)) {
    if (!word.starts_with("-l") || line.path.empty()) continue;
    course_.look_for_library(contains(word, "$") || contains(word, ")") ? "" : word.substr(2),
                             line);
    if (conditions_ == 0) libraries.try_emplace(std::string(word.substr(2)), line);
  }
}

void Makefile::note_option(std::string_view name, std::optional<std::string> default_value) {
  if (is_inner_ || line_.path.empty() || !std::ranges::all_of(name, is_word_char) ||
      !options_.emplace(name).second)
    return;
  if (conditions_ > 0 || contains(default_value.value_or(""), "$")) default_value.reset();
  course_.metadata.options.push_back({std::string(name), line_, {}, std::move(default_value)});
}

void Makefile::read_statement(std::string_view statement, const Line& line) {
  open_rules_.clear();
  const std::string_view word = first_word(statement);
  if (const std::optional<Assignment> assignment = assignment_in(statement)) {
    assign(*assignment, conditions_ == 0);
  } else if (is_one_of(word, {"include", "-include", "sinclude"})) {
    read_include(statement.substr(word.size()), word != "include");
  } else if (const std::size_t colon = find_outside(statement, ":");
             colon != std::string_view::npos && word != "vpath") {
    read_rule(statement, colon, line);
  } else if (word == "vpath") {
    const std::string_view rest = trim(statement.substr(word.size()));
    assign({"VPATH", "+=", std::string(rest.substr(first_word(rest).size()))});
  } else {
    expand(statement);
  }
}

void Makefile::read_include(std::string_view names, bool is_optional) {
  const std::string list = expand(names);
  for (const std::string_view name : split_words(list)) {
    // Dependency files such as `main.d` are skipped. The compiler writes them, and they list only
    // the headers of each source.
    static const Regex kDependencyFile(
        R"((?i)(?:\.d|(?<![a-z])dep(?:s|ends?|endencies|_?files?|dir)?)(?![a-z]|\.mk))");
    if (name.ends_with(".d") || read_file(path_within(folder, name)) ||
        kDependencyFile.search(name) || kDependencyFile.search(names))
      continue;
    if (!is_optional && conditions_ == 0)
      course_.pass_over("a file that " + line_.path + " includes", "its text is not known");
    // The included file is not known. The recipe or the build may write it, with a new value for
    // any variable.
    course_.charge(variables.size());
    for (auto& [each, variable] : variables) {
      if (each != "MAKE" &&
          (!is_optional || contains(variable.text, "-l") || unknown_value_of(each).size() > 1))
        variable = {unknown_value_of(each)};
    }
  }
}

void Makefile::assign(const Assignment& assignment, bool is_sure) {
  const std::string name = expand(assignment.name);
  // Under a condition, `LIBS := $(MORE) $(LIBS)` keeps what is there, as `+=` does.
  const bool adds = !is_sure && contains(split_words(assignment.text), "$(" + name + ")");
  const std::string sign = adds ? "+=" : assignment.sign;
  if (sign == "?=") note_option(name, assignment.text);
  // Some Makefiles keep their C++ compiler in CC, and a recipe that sets it will do the same.
  if (name == "CC" && (!is_sure || fixed.contains(name)) &&
      (contains(assignment.text, "++") || contains(to_lower(assignment.text), "cxx"))) {
    variables[name] = {{kHole}};
    return;
  }
  if (fixed.contains(name)) return;
  if (name == ".DEFAULT_GOAL") {
    default_goal = std::string(trim(is_sure ? expand(assignment.text) : ""));
    has_sure_goal_ = true;
  }
  const auto old = variables.find(name);
  const bool is_new = old == variables.end();
  if (sign == "?=" && !is_new) return;
  const bool is_simple =
      sign.starts_with(':') || (sign == "+=" && !is_new && old->second.is_simple);
  const bool is_known = is_sure && sign != "!=" && !(sign == "?=" && is_inner_);
  std::string text = !is_known   ? unknown_value_of(name)
                     : is_simple ? expand(assignment.text)
                                 : assignment.text;
  course_.charge(1 + text.size() / 64);
  Variable& variable = variables[name];
  variable = {sign == "+=" ? std::move(variable.text) + ' ' + text : std::move(text), is_simple};
}

void Makefile::read_rule(std::string_view statement, std::size_t colon, const Line& line) {
  const std::string targets = expand(statement.substr(0, colon));
  std::string_view rest =
      statement.substr(std::min(statement.find_first_not_of(':', colon), statement.size()));
  const std::size_t semicolon = find_outside(rest, ";");
  const std::string_view command = rest.substr(std::min(semicolon, rest.size()));
  if (std::optional<Assignment> assignment = assignment_in(trim(rest.substr(0, semicolon)))) {
    if (conditions_ > 0) assignment->text = kHole;
    for (const std::string_view target : split_words(targets)) {
      course_.charge(1 + assignment->text.size() / 64);
      target_variables.emplace(target, *assignment);
    }
    return;
  }
  std::string needed = replace_all(expand(rest.substr(0, semicolon)), "|", " ");
  // A static pattern rule has a second colon, after its pattern.
  const std::size_t second = needed.find(':');
  const std::string pattern(trim(needed.substr(0, second == std::string::npos ? 0 : second)));
  needed.erase(0, second + 1);
  has_commands_ = statement.substr(colon).starts_with("::");
  for (const std::string_view word : split_words(targets)) {
    std::string target = plain_name(word);
    std::vector<std::string> prerequisites;
    for (const std::string_view each : split_words(needed))
      prerequisites.push_back(pattern.empty()
                                  ? plain_name(each)
                                  : with_stem(each, stem_of(word, pattern).value_or("")));
    course_.charge(1 + prerequisites.size() + needed.size() / 64);
    // An old-fashioned `.c.o:` means `%.o: %.c`.
    if (const std::size_t dot = target.rfind('.');
        target.starts_with('.') && dot > 0 && prerequisites.empty() && !contains(target, "/")) {
      prerequisites = {"%" + target.substr(0, dot)};
      target = "%" + target.substr(dot);
    }
    if (contains(target, "%")) {
      open_rules_.emplace_back("", patterns.size());
      patterns.emplace_back(target, Rule{line, std::move(prerequisites)});
      continue;
    }
    if (!has_sure_goal_ && (!target.starts_with('.') || contains(target, "/"))) {
      // A first rule inside a conditional makes the default goal unknown, unless the first
      // unconditional rule has the same target.
      default_goal = default_goal.value_or(target) == target ? target : "";
      has_sure_goal_ = conditions_ == 0;
    }
    std::vector<std::string>& all =
        rules.try_emplace(target, Rule{line}).first->second.prerequisites;
    if (conditions_ == 0) all.insert(all.end(), prerequisites.begin(), prerequisites.end());
    open_rules_.emplace_back(target, SIZE_MAX);
  }
  // Commands may follow even if no target is known.
  if (open_rules_.empty()) open_rules_.emplace_back("", SIZE_MAX);
  if (!command.empty()) add_command(command.substr(1), line);
}

void Makefile::add_command(std::string_view command, const Line& line) {
  for (const auto& [target, index] : open_rules_) {
    Rule& rule = index != SIZE_MAX ? patterns[index].second : rules[target];
    course_.charge(1 + (command.size() + line.path.size()) / 64);
    // If several rules for a target have commands, Make uses only those of the last rule.
    if (!has_commands_) rule.commands.clear();
    if (conditions_ == 0) rule.commands.emplace_back(command, line);
    rule.is_doubtful = rule.is_doubtful || conditions_ > 0;
  }
  has_commands_ = true;
}

}  // namespace spacklint::upstream::make
