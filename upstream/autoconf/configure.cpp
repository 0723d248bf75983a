#include <utility>

#include "lint/base/regex.h"
#include "upstream/autoconf/conditions.h"
#include "upstream/autoconf/project.h"
#include "upstream/metadata/course.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream::autoconf {

/// Interprets a configure script once, for one set of options. Running a command returns whether it
/// succeeds, as a `Chance`, since that may be unknown.
class Shell {
 public:
  Shell(const Project& project, const Settings& settings) : project_(project), settings_(settings) {
    for (const Option& option : project.expansion_.options) declared_.insert(option.name);
  }

  Metadata run() && {
    course_.metadata = project_.fixed_;
    // `AC_REQUIRE` becomes a shell function that is defined at its first use, which may be in a
    // branch that is not taken. So all functions are collected before the script runs.
    find_functions(project_.script_.commands);
    for (const Node& each : project_.script_.unknowns) find_functions(each);
    try {
      course_.within(Course::Block::Script, [&] { execute(project_.script_.commands); });
    } catch (const PastLimit&) {
      course_.pass_over("a part of " + project_.path_, "it is past a limit");
    }
    for (Option& option : course_.metadata.options) {
      const Text value = variable(option.name).value;
      if (value != kUnset && !settings_.given.contains(option.name)) option.default_value = value;
    }
    return std::move(course_.metadata);
  }

 private:
  using Kind = Node::Kind;
  using Value = Outlook<std::string>;

  /// The value of a variable that is not set.
  static constexpr const char* kUnset = "\x07";
  /// A placeholder character for an unknown part of a text whose other parts are still useful.
  static constexpr char kHole = '\x08';
  /// A value longer than this becomes unknown. Such values are lists of flags, which decide no
  /// need.
  static constexpr std::size_t kLongestValue = 1000;

  void find_functions(const Node& node) {
    if (node.kind == Kind::Function) functions_.try_emplace(node.text, node.children.data());
    for (const Node& child : node.children) {
      if (child.kind != Kind::Simple) find_functions(child);
    }
  }

  /// What the variable holds before the script sets it.
  Value initial(std::string_view name) const {
    if (const auto given = settings_.given.find(name); given != settings_.given.end())
      return {given->second};
    if (declared_.contains(name)) return settings_.has_others ? Value() : Value{kUnset};
    if (name == "cross_compiling") return {"no"};
    if (is_one_of(name, {"host_os", "build_os", "target_os"})) return {"linux-gnu"};
    if (is_one_of(name, {"host_cpu", "build_cpu", "target_cpu"})) return {std::string{kProcessor}};
    if (is_one_of(name, {"host", "build", "target"}))
      return {kProcessor + std::string("-pc-linux-gnu")};
    return {};
  }

  Value variable(std::string_view name) const {
    const Value* value = variables_.find(name);
    return value != nullptr ? *value : has_unseen_code_ ? Value() : initial(name);
  }

  void assign(std::string_view name, const Value& value) {
    // A name that looks like the script's own flag is assumed to have been unset until now, and not
    // set by the environment or by an unknown macro.
    static const Regex kOwnFlag("^(?!ac_|ax_|am_|lt_|gl_|with_|enable_)[a-z]|HAVE|FOUND");
    Value before = variable(name);
    if (variables_.find(name) == nullptr && !before.value && !has_unseen_code_ &&
        !settings_.given.contains(name) && kOwnFlag.search(name))
      before = {kUnset};
    course_.charge(1 + name.size() / 16 + value.cases.size() +
                   value.value.value_or("").size() / 64);
    variables_.set(name, value, before);
  }

  /// Makes unknown the variables whose names start with `prefix`. This models a write to a variable
  /// whose name is only partly known.
  void lose_variables(std::string_view prefix) {
    variables_.forget(prefix);
    for (const std::string& name : declared_) {
      course_.charge(1);
      if (name.starts_with(prefix)) variables_.set(name, {}, {});
    }
    has_unseen_code_ = has_unseen_code_ || prefix.empty();
  }

  Value expand_parameter(const Node& node) {
    const Value value = variable(node.text);
    Value plain = combine<std::string>(
        [](const Text& text) { return text == kUnset ? Text("") : text; }, value);
    if (node.children.empty()) return plain;
    const std::string& sign = node.children[0].text;
    if (!is_one_of(sign, {"-", ":-", "=", ":=", "+", ":+"})) return {};
    const Chance is_set = combine<bool>(
        [&](const Text& text) {
          return text ? std::optional(text != kUnset && (sign[0] != ':' || !text->empty()))
                      : std::nullopt;
        },
        value);
    const Value other = expand(node.children[1]);
    if (sign.back() == '=') course_.when(!is_set, [&] { assign(node.text, other); });
    return sign.back() == '+' ? choose(is_set, other, {""}) : choose(is_set, plain, other);
  }

  Value expand_part(const Node& part, bool is_pattern) {
    if (part.kind == Kind::Parameter) return expand_parameter(part);
    if (part.kind == Kind::Output)
      return is_one_of(part.text, {"uname", "uname -s"}) ? Value{"Linux"} : Value();
    if (part.kind == Kind::Text) {
      const bool is_misread =
          is_pattern && part.is_quoted && part.text.find_first_of("*?[\\") != std::string::npos;
      return is_misread || part.text.size() > kLongestValue ? Value() : Value{part.text};
    }
    const Numbers index = numbers_of(part.text);
    if (index.empty() || std::cmp_greater_equal(index[0], project_.script_.unknowns.size()))
      return {};
    ++unknowns_;
    course_.when({}, [&] { execute(project_.script_.unknowns[index[0]]); });
    --unknowns_;
    return {};
  }

  /// Expands a shell word. With `has_holes`, an unknown part becomes `kHole`, and does not make the
  /// whole value unknown.
  Value expand(const Node& word, bool is_pattern = false, bool has_holes = false) {
    const Course::Nested nested(course_);
    Value whole{""};
    for (const Node& part : word.children) {
      course_.charge(1);
      Value value = expand_part(part, is_pattern);
      if (has_holes && !value.value) value = {std::string{kHole}};
      whole = combine<std::string>(
          [](const Text& one, const Text& other) {
            return one && other && one->size() + other->size() <= kLongestValue
                       ? Text(*one + *other)
                       : std::nullopt;
          },
          whole, value);
      course_.charge(whole.value.value_or("").size() / 16);
      for (const auto& [absence, text] : whole.cases) course_.charge(1 + text.size() / 16);
    }
    return whole;
  }

  /// Adds the expanded `value` of `word` to `fields`, split at white space unless the word has
  /// quotes.
  static void add_fields(const Node& word, const Text& value, std::vector<Text>& fields) {
    if (!value || std::ranges::any_of(word.children, &Node::is_quoted))
      return fields.push_back(value);
    for (const std::string_view field : split_words(*value)) fields.emplace_back(field);
  }

  std::vector<Text> fields_of(std::span<const Node> words) {
    std::vector<Text> fields;
    for (const Node& word : words) add_fields(word, expand(word).value, fields);
    course_.charge(fields.size());
    return fields;
  }

  Chance execute(const Node& node) {
    const Course::Nested nested(course_);
    const std::vector<Node>& parts = node.children;
    Chance status{true};
    switch (node.kind) {
      case Kind::List:
        for (const Node& command : parts) {
          if (course_.may_be_reached()) status = execute(command);
        }
        return status;
      case Kind::Simple:
        return run_simple(parts);
      case Kind::And:
      case Kind::Or: {
        const Chance first = execute(parts[0]);
        course_.when(node.kind == Kind::And ? first : !first, [&] { status = execute(parts[1]); });
        return node.kind == Kind::And ? first & status : first | status;
      }
      case Kind::Not:
        return !execute(parts[0]);
      case Kind::If:
        run_arms(parts, [&](const Node& test) { return execute(test); });
        break;
      case Kind::Case:
        run_case(parts);
        break;
      case Kind::For:
      case Kind::While:
        ++loops_;
        course_.within(Course::Block::Loop, [&] { run_loop(node); });
        --loops_;
        break;
      case Kind::Function:
        functions_[node.text] = parts.data();
        break;
      default:
        break;
    }
    return {};
  }

  /// Runs the branches of an `if` or a `case`. In `rest`, tests and bodies alternate, and a last
  /// body may have no test.
  void run_arms(std::span<const Node> rest, const std::function<Chance(const Node&)>& decide) {
    Chance is_open{true};
    for (; rest.size() >= 2 && is_open.value != false; rest = rest.subspan(2)) {
      Chance holds;
      course_.when(is_open, [&] { holds = decide(rest[0]); });
      course_.when(is_open & holds, [&] { execute(rest[1]); });
      is_open = is_open & !holds;
    }
    if (rest.size() == 1) course_.when(is_open, [&] { execute(rest[0]); });
  }

  void run_case(std::span<const Node> parts) {
    const Value word = expand(parts[0]);
    run_arms(parts.subspan(1), [&](const Node& patterns) {
      Chance any{false};
      for (const Node& pattern : patterns.children)
        any = any | combine<bool>(matches, word, expand(pattern, true));
      return any;
    });
  }

  void run_loop(const Node& loop) {
    const auto iterate = [&](const Text& field) {
      course_.within(Course::Block::Iteration, [&] {
        if (loop.kind == Kind::For) assign(loop.text, {field});
        if (loop.kind == Kind::While) execute(loop.children[0]);
        execute(loop.children[1]);
      });
    };
    for (const Text& field :
         loop.kind == Kind::For ? fields_of(loop.children[0].children) : std::vector<Text>(1)) {
      if (field && field->find_first_of("*?") == std::string::npos) {
        course_.when({true}, [&] { iterate(field); });
        continue;
      }
      // The number of iterations is unknown, so the body runs twice. The second run sees what the
      // first changed, and stands for all later ones.
      for (int round = 0; round < 2; ++round) course_.when({}, [&] { iterate(std::nullopt); });
    }
  }

  /// Performs the assignment in `word`. Returns false if the word is not an assignment.
  bool run_assignment(const Node& word) {
    if (word.children.empty() || word.children[0].kind != Kind::Text) return false;
    const std::string& start = word.children[0].text;
    const std::size_t size = std::ranges::find_if_not(start, is_word_char) - start.begin();
    if (size == 0 || (size < start.size() && start[size] != '=' && start[size] != '+'))
      return false;
    if (size == start.size() || start[size] == '+') {
      const auto has_equals = [](const Node& part) {
        return part.kind == Kind::Text && contains(part.text, "=");
      };
      const bool assigns = std::ranges::any_of(word.children, has_equals);
      if (assigns) lose_variables(start.substr(0, size));
      return assigns;
    }
    const auto rest = [&](const Text& text) { return text ? Text(text->substr(size + 1)) : text; };
    assign(start.substr(0, size), combine<std::string>(rest, expand(word)));
    return true;
  }

  Chance run_simple(std::span<const Node> words) {
    const std::size_t count = words.size();
    while (!words.empty() && run_assignment(words[0])) words = words.subspan(1);
    if (words.empty()) return {};
    const std::string name = expand(words[0]).value.value_or("");
    // An assignment before a command normally holds only for that command, so the variable's value
    // is unknown afterwards.
    for (const Node& word :
         std::span(words.data() - (count - words.size()), count - words.size())) {
      const std::string& start = word.children[0].text;
      if (name != ":") assign(start.substr(0, start.find('=')), {});
    }
    words = words.subspan(1);
    if (name == "test") return run_test_on(words);
    if (name == "[" && !words.empty()) return run_test_on(words.first(words.size() - 1));
    if (name.starts_with("spacklint_")) return run_own(name, words);
    if (name == "export" || name == "readonly" || name == "local") {
      for (const Node& word : words) run_assignment(word);
      return {};
    }
    if (name == "eval") return run_eval(words);
    const std::vector<Text> fields = fields_of(words);
    if (is_one_of(name, {":", "true", "false"})) return {name != "false"};
    if (name == "exit" || name == "as_fn_error") {
      const bool fails = name != "exit" || (!fields.empty() && fields[0] && fields[0] != "0");
      if (fails) course_.fail_if({true});
      // An `exit` in the argument of an unknown macro is most likely part of a C test program, so
      // it does not end the script.
      if (!fails && unknowns_ == 0) course_.leave(Course::Block::Script);
    } else if (name == "return" && calls_ > 0) {
      course_.leave(Course::Block::Body);
    } else if ((name == "break" || name == "continue") && loops_ > 0) {
      course_.leave(name == "break" ? Course::Block::Loop : Course::Block::Iteration);
    } else if (name == "unset" || name == "read") {
      for (const Text& field : fields) {
        if (field) assign(*field, name == "unset" ? Value{kUnset} : Value());
      }
    } else if (name == "." || name == "source") {
      lose_variables("");
    } else if (const auto function = functions_.find(name); function != functions_.end()) {
      const Node& body = *function->second;
      ++calls_;
      course_.within(Course::Block::Body, [&] { execute(body); });
      --calls_;
    }
    return {};
  }

  Chance run_test_on(std::span<const Node> words) {
    std::vector<Value> values;
    std::vector<Absence> cases;
    for (const Node& word : words) values.emplace_back(expand(word)).list_cases(cases);
    course_.charge(words.size() * cases.size());
    return across<bool>(cases, [&](Absence absence) {
      std::vector<Text> fields;
      for (std::size_t i = 0; i < words.size(); ++i)
        add_fields(words[i], values[i].in(absence), fields);
      return run_test(fields);
    });
  }

  /// What `eval` runs is not followed, but the variables that it may set become unknown.
  Chance run_eval(std::span<const Node> words) {
    for (const Node& word : words) {
      const std::string text = expand(word, false, true).value.value_or("=");
      const std::size_t equals = text.find('=');
      const std::size_t size = std::ranges::find_if_not(text, is_word_char) - text.begin();
      if (equals == std::string::npos || text.find_first_of(" -") < equals) continue;
      size == equals&& size > 0 ? assign(text.substr(0, size), {})
                                : lose_variables(text.substr(0, size));
    }
    return {};
  }

  /// Runs one of the `spacklint_` commands that autoconf_macros.table emits. For most of them, the
  /// first word is an index into `Expansion::lines`.
  Chance run_own(std::string_view name, std::span<const Node> words) {
    if (name == "spacklint_unseen") {
      course_.pass_over("a file that " + project_.path_ + " includes", "its text is not known");
      lose_variables("");
    }
    if (words.empty()) return {};
    const std::string first = expand(words[0]).value.value_or("");
    if (name == "spacklint_given") return is_given(first);
    if (name == "spacklint_once") return run_once(first);
    const Numbers index = numbers_of(first);
    const std::vector<Line>& lines = project_.expansion_.lines;
    const Line line = !index.empty() && std::cmp_less(index[0], lines.size())
                          ? lines[index[0]]
                          : Line{project_.path_};
    if (name == "spacklint_modules")
      return words.size() == 2
                 ? find_modules(expand(words[1], false, true).value.value_or(""), line)
                 : Chance();
    // The search succeeds if any one of the names is found.
    Chance is_found{false};
    for (const Text& field : fields_of(words.subspan(1))) {
      const std::string wanted(trim(field.value_or("")));
      is_found = is_found | (name == "spacklint_language"  ? find_compiler(wanted, line)
                             : name == "spacklint_library" ? course_.look_for_library(wanted, line)
                             : name == "spacklint_header"  ? find_header(wanted, line)
                                                          : course_.look_for_program(wanted, line));
    }
    return words.size() > 1 ? is_found : Chance();
  }

  /// Whether the variable already has a value, in which case Autoconf's macros skip their search.
  Chance is_given(const std::string& name) const {
    const Value* value = variables_.find(name);
    if (value == nullptr) return settings_.given.contains(name) ? Chance() : Chance{false};
    return combine<bool>(
        [](const Text& text) {
          return text ? std::optional(text != kUnset && !text->empty()) : std::nullopt;
        },
        *value);
  }

  Chance run_once(const std::string& function) {
    const auto found = functions_.find(function);
    if (found == functions_.end()) return {};
    const Node& body = *found->second;
    const Value* mark = variables_.find(function);
    course_.when(mark == nullptr         ? Chance{true}
                 : mark->value == "done" ? Chance{false}
                                         : Chance(),
                 [&] {
                   variables_.set(function, {"done"}, {kUnset});
                   execute(body);
                 });
    return {};
  }

  /// Notes a need for a compiler. A script stops only if its first compiler is missing, so a later
  /// C++ or Fortran compiler is required only if the tree has sources in that language.
  Chance find_compiler(const std::string& language, const Line& line) {
    if (!is_one_of(language, {"c", "cxx", "fortran"})) return {};
    const Chance is_found = course_.look_for({Need::Kind::Language, language, line});
    if (!has_compiler_ || language == "c" || project_.languages_.contains(language))
      course_.fail_if(!is_found);
    has_compiler_ = true;
    return {};
  }

  Chance find_header(const std::string& name, const Line& line) {
    Chance is_found = course_.look_for_header(name, line);
    std::string cached = "ac_cv_header_" + name;
    std::ranges::replace_if(cached, std::not_fn(is_word_char), '_');
    if (settings_.given.contains(cached)) return {};
    assign(cached, choose<std::string>(is_found, {"yes"}, {"no"}));
    return is_found;
  }

  Chance find_modules(const std::string& list, const Line& line) {
    static const Regex kModule(R"(([^\s,<>=!"']+)\s*([<>=!]+\s*[^\s,"']+)?)");
    Chance has_all = course_.look_for_program("pkg-config", line);
    for (const Regex::Groups& match : kModule.search_all(list)) {
      const auto is_known = [](std::string_view text) { return !contains(text, {&kHole, 1}); };
      if (is_known(match[1])) {
        has_all =
            has_all & course_.look_for_library(match[1], line, is_known(match[2]) ? match[2] : "");
      } else {
        course_.pass_over("a module that " + line.path + " asks for",
                          "the build computes its name");
      }
    }
    return has_all;
  }

  const Project& project_;
  const Settings& settings_;
  Course course_;
  Variables<Value> variables_{course_};
  Paths declared_;
  std::map<std::string, const Node*> functions_;
  /// How many loops enclose the current command.
  int loops_ = 0;
  /// How many function calls enclose the current command.
  int calls_ = 0;
  /// How many arguments of unknown macros enclose the current command.
  int unknowns_ = 0;
  /// Code that was not followed may have set any variable.
  bool has_unseen_code_ = false;
  bool has_compiler_ = false;
};

Project::Project(const Files& files, std::string_view folder)
    : path_(path_within(folder, "configure.ac")) {
  if (!files.has(path_)) path_ = path_within(folder, "configure.in");
  if (!files.has(path_) && files.has(path_within(folder, "configure")))
    fixed_.unread.emplace_back("what `configure` asks for", "the sources have no configure.ac");
  if (metadata_text(files, path_, fixed_) == nullptr) return;
  expansion_ = expand(files, path_);
  script_ = parse(expansion_);
  fixed_.options = expansion_.options;
  if (!script_.fault.empty()) fixed_.unread.emplace_back("a part of " + path_, script_.fault);
  static const Regex kAside("(?i)test|example|demo|doc|contrib|sample|bench|win");
  for (const std::string& path : files.below(folder)) {
    const std::string_view language = language_of_file(path);
    if (!language.empty() && !languages_.contains(language) && !kAside.search(path))
      languages_.emplace(language);
  }
}

Metadata Project::configure(const Settings& settings) const { return Shell(*this, settings).run(); }

}  // namespace spacklint::upstream::autoconf

namespace spacklint::upstream {

Metadata read_autoconf_metadata(const Files& files, std::string_view folder) {
  return autoconf::Project(files, folder).configure({.has_others = true});
}

}  // namespace spacklint::upstream
