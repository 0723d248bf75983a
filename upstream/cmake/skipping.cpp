#include "lint/base/strings.h"
#include "upstream/cmake/runner.h"
#include "upstream/cmake/standard.h"

// Finds the folders that can be skipped. Most folders of a large project only list sources and
// tests, and checking that with one look at each command is much cheaper than running them.
namespace spacklint::upstream::cmake {

bool Runner::is_self_contained(const Block& block, const std::string* folder, bool is_function,
                               int depth) {
  constexpr int kDeepest = 20;
  const auto commands =
      std::span(*block.script).subspan(block.begin, std::max(block.begin, block.end) - block.begin);
  return depth < kDeepest && std::ranges::all_of(commands, [&](const Command& command) {
           return budget_.spend_on_word(command.name.size() + command.arguments.size()) &&
                  is_self_contained(command, folder, is_function, depth);
         });
}

bool Runner::is_self_contained(const Command& command, const std::string* folder, bool is_function,
                               int depth) {
  if (command.is_idle && !has_own_idle_command_) return true;
  const std::string& name = command.name;
  if (const Variable own = variables_.in(Variables::kCommands, name); own.is_set != Truth::No) {
    const auto number = integer_in(own.text);
    if (!number) return false;
    Definition& called = definitions_[*number];
    if (!called.is_self_contained) {
      called.is_self_contained = false;
      called.is_self_contained =
          is_self_contained(called.body, nullptr, !called.is_macro, depth + 1);
    }
    return *called.is_self_contained;
  }
  const auto has = [&](std::string_view word) {
    return std::ranges::count(command.arguments, word, &Argument::text) > 0;
  };
  const std::string_view first = command.arguments.empty() ? "" : command.arguments[0].text;
  if (name == "set" || name == "unset")
    return !has("CACHE") && !first.starts_with("ENV{") && (is_function || !has("PARENT_SCOPE"));
  if (name == "return") return is_function || command.arguments.empty();
  if (name == "add_library") return !has("ALIAS") && !has("IMPORTED");
  if (name == "set_property") return is_one_of(first, {"TARGET", "TEST", "SOURCE", "DIRECTORY"});
  // An error message in the folder's own file may make a package required. One in a function or
  // macro is assumed only to report a wrong call.
  if (name == "message") return folder == nullptr;
  if (name == "include")
    return is_standard_module(first) && !first.starts_with("Find") &&
           !is_one_of(first, {"CTest", "Dart"});
  if (name == "add_subdirectory") {
    if (folder == nullptr || contains(first, "$") || first.starts_with('/')) return false;
    const std::string inner = path_within(*folder, first);
    const auto* script = project_.script(path_within(inner, "CMakeLists.txt"));
    return script != nullptr &&
           is_self_contained(Block{script, nullptr, 0, script->size()}, &inner, false, depth + 1);
  }
  if (const auto* outputs = outputs_of(name))
    return outputs->empty() || outputs->front() != "cached";
  return is_one_of(name, {"add_custom_target",
                          "add_executable",
                          "block",
                          "break",
                          "cmake_parse_arguments",
                          "configure_file",
                          "continue",
                          "else",
                          "elseif",
                          "endblock",
                          "endforeach",
                          "endif",
                          "endwhile",
                          "foreach",
                          "get_filename_component",
                          "get_property",
                          "if",
                          "list",
                          "mark_as_advanced",
                          "math",
                          "string",
                          "while"});
}

}  // namespace spacklint::upstream::cmake
