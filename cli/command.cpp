#include "cli/command.h"

#include <CLI/CLI.hpp>
#include <limits>
#include <sstream>

#include "cli/console.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

/// Breaks `text` at spaces into lines of at most `width` bytes.
std::string wrapped(std::string_view text, std::size_t width) {
  std::string lines;
  std::size_t line_start = 0;
  for (const std::string_view word : split_words(text)) {
    if (!lines.empty()) {
      const bool fits = lines.size() - line_start + 1 + word.size() <= width;
      lines += fits ? ' ' : '\n';
      if (!fits) line_start = lines.size();
    }
    lines += word;
  }
  return lines;
}

/// Formats the help. CLI11's own formatter writes "Excludes:" between an option and its
/// description, and wraps no line.
class HelpFormatter : public CLI::Formatter {
 public:
  static constexpr std::size_t kWidth = 100;

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_option_text().empty() ? "" : " " + option->get_option_text();
  }
  std::string make_option_desc(const CLI::Option* option) const override {
    return wrapped(option->get_description(), kWidth - get_column_width());
  }
};

}  // namespace

struct Command::Program {
  CLI::App app;
  std::function<int()> chosen;
};

Command::Command(const std::string& name, const std::string& description,
                 const std::string& version)
    : program_(std::make_shared<Program>()), app_(&program_->app) {
  app_->name(name);
  app_->description(description);
  app_->formatter(std::make_shared<HelpFormatter>());
  app_->set_version_flag("--version", name + " " + version);
}

Command Command::add_command(const std::string& name, const std::string& description) {
  app_->require_subcommand(1);
  CLI::App* added = app_->add_subcommand(name, description);
  added->require_subcommand(0, 1);
  added->footer("");
  return {program_, added};
}

void Command::footer(const std::string& text) {
  app_->footer(wrapped(text, HelpFormatter::kWidth));
}

void Command::hide() { app_->group(""); }

void Command::on_run(std::function<int()> action) {
  app_->callback(
      [program = program_.get(), action = std::move(action)] { program->chosen = action; });
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Command::option(const std::string& name, const std::string& placeholder, std::string& value,
                     const std::string& help) {
  // Refuse an empty value, so that an unset shell variable is not taken for an omitted option.
  app_->add_option(name, value, help)
      ->option_text(placeholder)
      ->take_last()
      ->check([](const std::string& given) { return given.empty() ? "its value is empty" : ""; });
}

void Command::option(const std::string& name, const std::string& placeholder, unsigned& value,
                     const std::string& help, unsigned least) {
  app_->add_option(name, value, help)
      ->option_text(placeholder)
      ->take_last()
      ->check(CLI::Range(static_cast<int>(least), std::numeric_limits<int>::max()));
}

void Command::option(const std::string& name, const std::string& placeholder,
                     std::vector<std::string>& values, const std::string& help) {
  app_->add_option(name, values, help)->option_text(placeholder)->allow_extra_args(false);
}

void Command::choice(const std::string& name, const std::vector<std::string>& choices,
                     std::string& value, const std::string& help) {
  app_->add_option(name, value, help)
      ->option_text(CLI::detail::join(choices, "|"))
      ->take_last()
      ->check(CLI::IsMember(choices));
}

void Command::positionals(const std::string& placeholder, std::vector<std::string>& values,
                          const std::string& help) {
  app_->add_option(placeholder, values, help)->option_text("...");
}

void Command::check(const std::string& name, std::function<void(const std::string&)> test) {
  app_->get_option(name)->each(std::move(test));
}

void Command::refuse(const std::string& name, const std::string& reason) {
  app_->add_flag_callback(name, [reason] { throw Error(reason); })->group("");
}

void Command::exclusive(const std::string& one, const std::string& other) {
  app_->get_option(one)->excludes(other);
}

Usage Command::usage() const {
  Usage usage{app_->get_name(), app_->get_description(), app_->get_footer()};
  for (const CLI::Option* option : app_->get_options()) {
    if (option->get_group().empty()) continue;
    Usage::Option& added = usage.options.emplace_back();
    for (const std::string& name : option->get_snames()) added.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) added.names.push_back("--" + name);
    added.value = option->get_positional() ? option->get_name() : option->get_option_text();
    added.help = option->get_description();
  }
  for (CLI::App* below : app_->get_subcommands({})) {
    if (!below->get_group().empty()) usage.commands.push_back(Command(program_, below).usage());
  }
  return usage;
}

int Command::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::ParseError& stop) {
    std::ostringstream out;
    std::ostringstream err;
    const bool asked_for = app_->exit(stop, out, err) == 0;
    write_output(out.str());
    write_message(argc > 1 ? err.str() : app_->help());
    return asked_for ? kNothingToReport : kCouldNotRun;
  }
  return program_->chosen();
}

}  // namespace spacklint
