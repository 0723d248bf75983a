#include <memory>
#include <utility>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "upstream/cmake/command_needs.h"
#include "upstream/cmake/project.h"

namespace spacklint::upstream::cmake {
namespace {

/// Some commands of one file.
struct Block {
  const std::vector<Command>* script;
  std::string path;
  std::size_t begin;
  std::size_t end;
};

/// The words as one list; unknown if any is.
Value joined(std::span<const Word> words) {
  std::string list;
  for (const Word& word : words) {
    if (!word.value) return {};
    list.append(&word == words.data() ? "" : ";").append(*word.value);
  }
  return list;
}

/// Runs a project. Where a condition is not known, it runs every branch, and whatever those set
/// becomes unknown. Folders are written from "/", the root of the source tree.
class Runner {
 public:
  Runner(Project& project, const Settings& settings)
      : project_(project), has_others_(settings.has_others) {
    variables_.cache = settings.given;
    Bindings& own = variables_.scopes.emplace_back();
    own = {{"UNIX", "1"}, {"CMAKE_SYSTEM_NAME", "Linux"}, {"CMAKE_SOURCE_DIR", "/" + project.root}};
    // Spack builds with a recent CMake unless it is told otherwise.
    own["CMAKE_VERSION"] = "3.31";
    for (const char* name :
         {"WIN32", "MSVC", "APPLE", "MINGW", "CYGWIN", "ANDROID", "IOS", "EMSCRIPTEN"})
      own[name] = "";
  }

  Configured run() && {
    run_folder(project_.root, true);
    return {std::move(needs_), budget().ran_out()};
  }

 private:
  Budget& budget() { return variables_.budget; }

  /// A command may copy the names of its file and folder, however long those are.
  bool take_step(const Block& block, const Command& command) {
    return budget().spend_on_command() &&
           budget().spend_on_word(command.name.size() + block.path.size() + folder_.size());
  }

  void set(const std::string& name, Value value, bool is_certain) {
    budget().spend_on_word(name.size() + (value ? value->size() : 0));
    variables_.scopes.back()[name] = is_certain ? std::move(value) : Value();
  }

  void run_folder(const std::string& folder, bool is_certain) {
    variables_.scopes.push_back({{"CMAKE_CURRENT_SOURCE_DIR", "/" + folder}});
    const std::string outer = std::exchange(folder_, folder);
    run_file(path_within(folder, "CMakeLists.txt"), is_certain);
    folder_ = outer;
    variables_.scopes.pop_back();
  }

  void run_file(const std::string& path, bool is_certain) {
    const std::vector<Command>* script = project_.script(path);
    if (!budget().spend_on_word(path.size()) || script == nullptr ||
        !budget().require(!project_.is_cut_short()))
      return;
    const Value* bound = variables_.find("CMAKE_CURRENT_LIST_DIR");
    const Value outer = bound != nullptr ? *bound : Value();
    set("CMAKE_CURRENT_LIST_DIR", "/" + std::string(folder_of(path)), true);
    run_block({script, path, 0, script->size()}, is_certain);
    set("CMAKE_CURRENT_LIST_DIR", outer, true);
  }

  /// Returns whether a `return()` in the block is reached.
  Truth run_block(const Block& block, bool is_certain) {
    Truth returns = Truth::No;
    budget().require(++depth_ <= limits::kCMakeDepth);
    for (std::size_t i = block.begin; i < block.end && returns != Truth::Yes; ++i) {
      if (!take_step(block, (*block.script)[i])) break;
      returns = either(returns, run_command(block, i, is_certain && returns == Truth::No));
    }
    --depth_;
    return returns;
  }

  /// Moves `number` to the `endif`.
  Truth run_branches(const Block& block, std::size_t& number, bool is_certain) {
    Truth returns = Truth::No;
    for (Truth none_yet = Truth::Yes;
         number < block.end && (*block.script)[number].name != "endif";) {
      const Command& branch = (*block.script)[number];
      if (branch.name != "if" && !take_step(block, branch)) break;
      const Truth holds =
          branch.name == "else" ? Truth::Yes : variables_.test(variables_.expand(branch.arguments));
      if (const Truth taken = both(none_yet, holds); taken != Truth::No) {
        const Block body{block.script, block.path, number + 1, branch.end};
        returns = either(returns, both(taken, run_block(body, is_certain && taken == Truth::Yes)));
      }
      none_yet = both(none_yet, opposite(holds));
      number = branch.end;
    }
    return returns;
  }

  Truth run_command(const Block& block, std::size_t& number, bool is_certain) {
    const Command& command = (*block.script)[number];
    const std::string& name = command.name;
    if (name == "if") return run_branches(block, number, is_certain);
    if (name == "return") return Truth::Yes;
    const std::vector<Word> words = variables_.expand(command.arguments);
    if (budget().ran_out()) return Truth::No;
    const std::string first = words.empty() ? "" : words[0].value.value_or("");
    if (is_one_of(name, {"foreach", "while", "function", "macro"})) {
      const Block body{block.script, block.path, number + 1, command.end};
      number = command.end;
      if (name == "function" || name == "macro") {
        if (!first.empty())
          defined_.insert_or_assign(to_lower(first), std::make_shared<Definition>(
                                                         Definition{body, words, name == "macro"}));
        return Truth::No;
      }
      set(first, {}, false);
      return both(Truth::Maybe, run_block(body, false));
    }
    if (const auto own = defined_.find(name); own != defined_.end()) {
      // The pointer is copied, since a body may define its own name anew.
      return call(*std::shared_ptr(own->second), words, is_certain);
    }
    if (is_certain) add_needs(needs_of(name, words), {block.path, command.offset});
    if (!first.empty()) run_plain(name, first, std::span(words).subspan(1), is_certain);
    return Truth::No;
  }

  void add_needs(std::vector<Need> needs, const Line& line) {
    // A need takes about this much memory. It is no `sizeof`, so that all machines give one result.
    constexpr std::size_t kNeedBytes = 512;
    for (Need& need : needs) {
      if (!budget().spend_on_word(kNeedBytes + line.path.size())) return;
      need.line = line;
      needs_.push_back(std::move(need));
    }
  }

  void run_plain(std::string_view name, const std::string& first, std::span<const Word> rest,
                 bool is_certain) {
    if (name == "set" || name == "unset") return run_set(first, rest, is_certain);
    if (name == "option")
      return set_default(first, rest.size() > 1 ? rest[1].value : "OFF", is_certain);
    if (name == "add_subdirectory")
      return run_folder(path_within(first.starts_with('/') ? "" : folder_, first), is_certain);
    if (name == "include") {
      const auto& modules = project_.files_named(first + ".cmake");
      const bool is_module = modules.size() == 1;
      return run_file(
          is_module ? modules[0] : path_within(first.starts_with('/') ? "" : folder_, first),
          is_certain);
    }
    if (name == "project") {
      set("PROJECT_NAME", first, is_certain);
      for (const std::string& prefix : {std::string("PROJECT"), first})
        set(prefix + "_SOURCE_DIR", "/" + folder_, is_certain);
      set("PROJECT_IS_TOP_LEVEL", folder_ == project_.root ? "ON" : "OFF", is_certain);
      variables_.cache.try_emplace("CMAKE_PROJECT_NAME", first);
      return;
    }
    if (is_one_of(name, {"message", "mark_as_advanced", "add_feature_info", "set_property"}) ||
        name.starts_with("target_"))
      return;
    // Any other command may write to a variable that it is given.
    if (variables_.find(first) != nullptr) set(first, {}, false);
    for (const Word& word : rest) {
      if (word.value && variables_.find(*word.value) != nullptr) set(*word.value, {}, false);
    }
  }

  void set_default(const std::string& name, Value value, bool is_certain) {
    variables_.cache.try_emplace(name, is_certain && !has_others_ ? std::move(value) : Value());
  }

  void run_set(const std::string& name, std::span<const Word> words, bool is_certain) {
    const auto keyword = std::ranges::find_if(words, [](const Word& word) {
      return word.value == "CACHE" || word.value == "PARENT_SCOPE";
    });
    Value value = is_certain ? joined({words.begin(), keyword}) : Value();
    if (keyword == words.end()) {
      set(name, std::move(value), true);
    } else if (keyword->value == "PARENT_SCOPE") {
      variables_.scopes[variables_.scopes.size() - 2][name] = std::move(value);
    } else if (words.back().value == "FORCE" ||
               (keyword + 1 != words.end() && keyword[1].value == "INTERNAL")) {
      variables_.cache[name] = std::move(value);
    } else {
      set_default(name, std::move(value), true);
    }
  }

  struct Definition {
    Block body;
    /// Its name, then its parameters.
    std::vector<Word> heading;
    bool is_macro;
  };

  Truth call(const Definition& definition, std::span<const Word> words, bool is_certain) {
    if (!definition.is_macro) variables_.scopes.emplace_back();
    const std::size_t named = std::min(definition.heading.size() - 1, words.size());
    // After an unknown word, which may be a list, no later one has a known place.
    const std::size_t placed = std::ranges::find(words, Value(), &Word::value) - words.begin();
    for (std::size_t i = 0; i + 1 < definition.heading.size(); ++i)
      set(definition.heading[i + 1].value.value_or(""), i < placed ? words[i].value : Value(),
          true);
    set("ARGV", joined(words), true);
    set("ARGN", placed == words.size() ? joined(words.subspan(named)) : Value(), true);
    const Truth returns = run_block(definition.body, is_certain);
    if (definition.is_macro) return returns;
    variables_.scopes.pop_back();
    return Truth::No;
  }

  Project& project_;
  const bool has_others_;
  Variables variables_;
  std::map<std::string, std::shared_ptr<const Definition>> defined_;
  std::string folder_;
  int depth_ = 0;
  std::vector<Need> needs_;
};

}  // namespace

Configured configure(Project& project, const Settings& settings) {
  return Runner(project, settings).run();
}

}  // namespace spacklint::upstream::cmake
