#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "driver/catalogue.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

std::string_view default_state(const RuleInfo& rule) { return rule.on_by_default ? "on" : "off"; }

/// The explanation of a rule as Markdown, which reads well in a terminal too.
std::string explain(const RuleInfo& rule) {
  std::string text = fmt::format("## {}\n\n{}. Topic `{}`; {}; {} by default.\n\n{}\n", rule.name,
                                 rule.summary, rule.topic, to_string(rule.severity),
                                 default_state(rule), trim(rule.explanation));
  if (!rule.wrong.empty()) {
    text += fmt::format("\n```{}\n# Wrong\n{}\n\n# Right\n{}\n```\n", rule.language(),
                        trim(rule.wrong), trim(rule.right));
  }
  return text;
}

std::string rule_list() {
  std::string text;
  for (const RuleInfo* rule : all_rules()) {
    text += fmt::format("{:<28} {:<13} {:<8} {:<4} {}\n", rule->name, rule->topic,
                        to_string(rule->severity), default_state(*rule), rule->summary);
  }
  return text;
}

std::string manual_page() {
  std::string text =
      "# Rules\n\nThis page is the output of `spacklint rule --manual`. An error means that Spack "
      "fails or does\n"
      "the wrong thing. A warning marks code that is dead or doubtful. A note is advice, and does "
      "not fail a run.\n"
      "The severity listed for a rule is its usual one, and the rule's text says when a finding "
      "gets a higher\n"
      "or a lower one.\n"
      "A topic is a group of rules, which `--select` and `--ignore` take in place of a rule's "
      "name.\n\n"
      "Read each Python example as lines in the body of a package's class, and each YAML example "
      "as lines under\n"
      "`spack:` in a `spack.yaml`.\n\n"
      "| Rule | Topic | Severity | Default | Reports |\n|---|---|---|---|---|\n";
  for (const RuleInfo* rule : all_rules()) {
    text += fmt::format("| [{0}](#{0}) | {1} | {2} | {3} | {4} |\n", rule->name, rule->topic,
                        to_string(rule->severity), default_state(*rule), rule->summary);
  }
  for (const RuleInfo* rule : all_rules()) text += "\n" + explain(*rule);
  return text;
}

struct RuleOptions {
  std::vector<std::string> names;
  bool manual = false;
};

int run_rule(const RuleOptions& options) {
  std::string text;
  for (const std::string& name : options.names) {
    for (const RuleInfo* rule : rules_named(name, "rule"))
      text += (text.empty() ? "" : "\n") + explain(*rule);
  }
  write_output(!text.empty() ? text : options.manual ? manual_page() : rule_list());
  return kNothingToReport;
}

}  // namespace

void add_rule_command(Command& program) {
  const auto options = std::make_shared<RuleOptions>();
  Command command = program.add_command("rule", "List the rules, or explain some");
  command.positionals("NAME", options->names,
                      "The rules, or topics of rules, to explain (default: list all rules)");
  command.flag("--manual", options->manual, "Print the explanations of all rules, as Markdown");
  command.on_run([options] { return run_rule(*options); });
}

}  // namespace spacklint
