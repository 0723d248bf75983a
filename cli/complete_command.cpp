#include "cli/commands.h"
#include "cli/console.h"
#include "driver/catalogue.h"
#include "lint/base/strings.h"

// The shell scripts in packaging/completion get their words from the `complete` command, so they
// never fall behind the options.
namespace spacklint {
namespace {

using Words = std::vector<std::string>;

Words rule_words() {
  Words words = {"all", "default"};
  for (const RuleInfo* rule : all_rules()) {
    words.emplace_back(rule->name);
    words.emplace_back(rule->topic);
  }
  return words;
}

/// The values that may follow `option`. With an empty result, the shell offers file names.
Words values_of(const Usage::Option& option) {
  if (option.value == "RULES") return rule_words();
  if (!contains(option.value, "|")) return {};
  const std::vector<std::string_view> choices = split(option.value, '|');
  return {choices.begin(), choices.end()};
}

const Usage::Option* option_with_value(const Usage& command, std::string_view name) {
  for (const Usage::Option& option : command.options) {
    if (contains(option.names, name) && !option.value.empty()) return &option;
  }
  return nullptr;
}

/// The completions of a command line. `words` are the arguments after the program's name, and the
/// last of them is the one being typed.
Words completions(const Usage& program, Words words) {
  std::string typed = words.empty() || words.back() == "=" ? "" : words.back();
  if (!words.empty()) words.pop_back();
  // Bash passes the `=` in `--option=value` as a word of its own.
  std::erase(words, "=");
  const Usage* command = &program;
  for (const std::string& word : words) {
    const auto below = std::ranges::find(command->commands, word, &Usage::name);
    if (below != command->commands.end()) command = &*below;
  }
  const std::size_t equals = typed.find('=');
  const std::string before = equals != std::string::npos ? typed.substr(0, equals)
                             : words.empty()             ? ""
                                                         : words.back();
  Words choices;
  if (const Usage::Option* option = option_with_value(*command, before)) {
    choices = values_of(*option);
  } else if (typed.starts_with('-')) {
    for (const Usage::Option& each : command->options)
      choices.insert(choices.end(), each.names.begin(), each.names.end());
  } else if (command->name == "rule") {
    choices = rule_words();
  } else {
    for (const Usage& below : command->commands) choices.push_back(below.name);
  }
  for (std::string& choice : choices) choice.insert(0, typed, 0, typed.find_last_of(",=") + 1);
  std::erase_if(choices, [&](const std::string& choice) { return !choice.starts_with(typed); });
  sort_unique(choices);
  return choices;
}

}  // namespace

void add_complete_command(Command& program) {
  const auto words = std::make_shared<Words>();
  Command command = program.add_command("complete", "Print the completions of a command line");
  command.hide();
  command.positionals("WORD", *words, "The arguments so far");
  command.on_run([words, &program] {
    for (const std::string& word : completions(program.usage(), *words)) write_output(word + "\n");
    return kNothingToReport;
  });
}

}  // namespace spacklint
