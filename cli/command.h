#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace spacklint {

/// The exit statuses.
constexpr int kNothingToReport = 0;
constexpr int kFindings = 1;
constexpr int kCouldNotRun = 2;

/// What the help says of a command.
struct Usage {
  struct Option {
    /// The option's names, such as `-j` and `--jobs`. Positional arguments have none.
    std::vector<std::string> names;
    /// The placeholder for the option's value, or its choices with `|` between them. Empty for a
    /// flag.
    std::string value;
    std::string help;
  };

  std::string name;
  std::string description;
  std::string footer;
  std::vector<Option> options;
  std::vector<Usage> commands;
};

/// A command of the program, and the options it takes. A thin layer over CLI11, which is slow to
/// compile and so is included only by command.cpp. The variables given must outlive the parsing.
class Command {
 public:
  /// Makes the top-level command, which stands for the program itself.
  Command(const std::string& name, const std::string& description, const std::string& version);

  Command add_command(const std::string& name, const std::string& description);
  /// Sets the text at the end of the command's help.
  void footer(const std::string& text);
  /// Leaves the command out of the help.
  void hide();
  /// Sets what the command does; it returns the exit status, or throws Error.
  void on_run(std::function<int()> action);

  void flag(const std::string& name, bool& value, const std::string& help);
  void option(const std::string& name, const std::string& placeholder, std::string& value,
              const std::string& help);
  /// Adds an option whose value is a whole number of at least `least`.
  void option(const std::string& name, const std::string& placeholder, unsigned& value,
              const std::string& help, unsigned least = 0);
  /// Adds an option that may be repeated.
  void option(const std::string& name, const std::string& placeholder,
              std::vector<std::string>& values, const std::string& help);
  void choice(const std::string& name, const std::vector<std::string>& choices, std::string& value,
              const std::string& help);
  void positionals(const std::string& placeholder, std::vector<std::string>& values,
                   const std::string& help);
  /// Validates each value of the existing option `name` with `test`, which throws Error for a bad
  /// one.
  void check(const std::string& name, std::function<void(const std::string&)> test);
  /// Adds a hidden flag that only throws Error with `reason`. It is for a flag that users know from
  /// other commands, and that this command lacks.
  void refuse(const std::string& name, const std::string& reason);
  /// Makes it an error to give two existing options together.
  void exclusive(const std::string& one, const std::string& other);

  /// Parses the arguments, and runs the command that they name.
  int run(int argc, char** argv);

  /// The help of this command and of its subcommands, apart from the hidden ones.
  Usage usage() const;

 private:
  struct Program;
  Command(std::shared_ptr<Program> program, CLI::App* app)
      : program_(std::move(program)), app_(app) {}

  std::shared_ptr<Program> program_;
  CLI::App* app_;
};

}  // namespace spacklint
