#pragma once

#include <array>
#include <functional>
#include <utility>

#include "upstream/cmake/words.h"

namespace spacklint::upstream::cmake {

/// A range of consecutive commands in one file.
struct Block {
  const std::vector<Command>* script;
  const std::string* path;
  std::size_t begin;
  std::size_t end;
  /// The macro call whose body these commands are in, or null outside a macro.
  std::shared_ptr<const MacroCall> macro{};

  Block part(std::size_t from, std::size_t to) const { return {script, path, from, to, macro}; }
};

/// A bit set of the ways in which some commands may end. If no bit is set, CMake stops with an
/// error.
using Flow = unsigned;
constexpr Flow kStops = 0, kGoesOn = 1, kBreaks = 2, kContinues = 4, kReturns = 8;

/// The CMake policies that affect the values of a project's variables and conditions.
enum Policy : std::uint8_t {
  kConstantsInIf,
  kQuotedIsText,
  kOptionHeedsPlain,
  kLoopVariableIsLocal,
  kCacheKeepsPlain,
  kFullDependentSyntax,
  kPolicyCount
};
/// For each `Policy`, whether it is set to NEW.
using Policies = std::array<Truth, kPolicyCount>;

/// Interprets a CMake project without knowing what is installed. If a condition cannot be decided,
/// each branch is run in turn, and such a trial run is called an arm. Inside an arm, everything
/// proceeds as if that branch were certain. When the arms are joined, whatever differs between them
/// becomes uncertain. An arm that ends in an error is ignored, since only the needs of a successful
/// run count.
class Runner {
 public:
  /// What the runs of a superbuild and of its inner projects share.
  struct Shared {
    Project& project;
    const std::string_view version;
    Budget budget{};
    int depth = 0;
    int inner_projects = 0;
    std::set<std::string> paths{};
    /// The names of the parts that were not read, grouped by the reason.
    std::map<std::string_view, std::set<std::string>> unread{};
    /// The projects that the build makes or fetches itself, in lower case.
    std::set<std::string> made{};
    std::map<std::string, std::set<std::string>> parts{};
  };

  Runner(Shared& shared, const Settings& settings, std::string root);
  Configured run() &&;

 private:
  friend class Condition;

  /// A need that the project has asked for. Its `is_certain` assumes that the innermost undecided
  /// branch is taken.
  struct Asked {
    Need need;
    /// If this names a package, the need is certain only where that package has no CMake config
    /// file.
    std::string fallback_of{};
    /// The inner project of a superbuild that has this need, if any. Another inner project may
    /// satisfy it.
    std::string inner_project{};
  };
  /// A search for something installed, such as a call of `find_package`. The need's name is empty
  /// if it is not known.
  struct Search {
    Need need;
    bool is_by_config_file = false;
    /// For a search that `search_for` made, the package's name in lower case.
    std::string alias{};
  };
  struct Arm {
    Flow flow;
    Variables::Changes changes;
    Policies policies;
    std::size_t first_need;
    std::size_t end_need;
  };
  /// One branch of an `if`: its condition, which is absent for `else`, and the index of its `Arm`.
  struct Branch {
    std::optional<std::vector<Word>> condition;
    std::size_t arm;
  };
  struct Definition {
    Block body;
    std::vector<std::string> parameters;
    bool is_macro;
    Policies policies;
    std::optional<bool> is_self_contained{};
  };
  using Body = std::function<Flow()>;
  using Handler = Flow (Runner::*)(Words);

  // flow.cpp: blocks, branches, loops and calls.
  Flow run_block(const Block& block);
  Flow run_command(const Block& block, std::size_t& number);
  Flow run_named(const std::string& name, const std::function<std::vector<Word>()>& words);
  Arm try_arm(const Body& body);
  Flow join(std::span<const Arm> arms, bool* has_changed = nullptr);
  Flow run_if(Truth holds, const Body& body, const Body& otherwise);
  Flow run_branches(const Block& block, std::size_t& number);
  Flow run_some_rounds(const Body& round);
  Flow run_foreach(const Block& body, Words words);
  Flow run_while(const Block& body, const Command& command);
  Flow run_scope(const Block& body, Words words);
  void define(const Block& body, Words words, bool is_macro);
  Flow call(const Definition& definition, Words words);
  /// Runs a file, or the body of a function or macro. The block is skipped if it is recursing under
  /// undecided conditions, which would never end.
  Flow enter(const Block& block);
  Flow run_return(Words words);
  Flow run_language(Words words);
  Flow run_code(std::string code);

  // skipping.cpp.
  /// Whether the commands can be skipped: they ask for nothing, and change nothing outside their
  /// folder except by adding targets. `folder` is null for the body of a function or a macro.
  bool is_self_contained(const Block& block, const std::string* folder, bool is_function,
                         int depth);
  bool is_self_contained(const Command& command, const std::string* folder, bool is_function,
                         int depth);

  // condition.cpp.
  /// Evaluates the condition of an `if`, assuming that the search numbered `failed` found nothing.
  /// The searches that the condition depends on are added to `searches`, unless that is null.
  Truth test(Words words, std::set<int>* searches = nullptr, int failed = kNoSearch);

  // commands.cpp: variables, policies, projects and files.
  static Handler handler_for(std::string_view name);
  static bool is_built_in(std::string_view name);
  Flow run_other(const std::string& name, Words words);
  Flow run_unread(Words words);
  Flow run_set(Words words);
  Flow run_unset(Words words);
  Flow run_option(Words words);
  Flow run_dependent_option(Words words);
  void declare(const std::string& name, Variable value, bool is_forced, Truth drops_plain);
  Flow run_set_property(Words words);
  Flow run_get_property(Words words);
  Flow run_minimum_required(Words words);
  Flow run_policy(Words words);
  void set_policy_version(const std::string& range);
  Flow run_project(Words words);
  Flow run_enable_language(Words words);
  Flow run_message(Words words);
  Flow run_add_target(Words words);
  Flow run_add_subdirectory(Words words);
  Flow run_subdirs(Words words);
  Flow run_folder(const std::string& folder);
  Flow run_include(Words words);
  Flow run_include_guard(Words words);
  Flow run_file(const std::string& path);
  Flow run_one_of(std::span<const std::string> paths);
  std::vector<std::string> module_files(const std::string& name, bool has_standard);
  void pass_over(std::string_view reason, std::string_view what);

  // searches.cpp: what is looked for, and what the build brings itself.
  void ask(Need need);
  int begin_search(Need need, bool is_by_config_file = false);
  /// Returns the number of a search that stands for all searches for `package` so far, including
  /// those by other packages' code.
  int search_for(std::string_view package);
  void require(int search);
  Truth has_found(int search) const;
  std::vector<Asked> needs_behind(std::span<const Branch> branches, std::span<const Arm> arms,
                                  const std::set<int>& searches, std::vector<int>& found);
  bool comes_with_the_sources(const std::string& package, Words words);
  Flow run_find_package(Words words);
  Flow run_find_module(std::span<const std::string> paths, Words words, Need need);
  Flow run_find_dependency(Words words);
  Flow run_handle_standard_args(Words words);
  Flow run_find(Words words, std::optional<Need::Kind> kind);
  Flow run_pkg_config(Words words, bool needs_all);
  Flow run_fetch_declare(Words words);
  Flow run_fetch(Words words);
  Flow run_external_project(Words words);

  Line line() const { return {*path_, offset_}; }
  std::string folder() const { return variables_.get("CMAKE_CURRENT_SOURCE_DIR").value(); }
  Variable fact(const std::string& key) const { return variables_.in(Variables::kFacts, key); }
  void set_fact(const std::string& key, std::string text = "1") {
    variables_.put(Variables::kFacts, key, Variable::of(std::move(text)));
  }

  Shared& shared_;
  Project& project_;
  Budget& budget_;
  const std::string root_;
  Variables variables_;
  /// The file of the command that is running.
  const std::string* path_;
  /// The offset in its file of the command that is running.
  std::size_t offset_ = 0;
  /// The variable scope of the innermost function or folder.
  std::size_t frame_ = Variables::kTopScope;
  /// The variable scope of the innermost folder.
  std::size_t folder_scope_ = Variables::kTopScope;
  Policies policies_{};
  std::vector<Policies> pushed_policies_;
  std::deque<Definition> definitions_;
  bool has_own_idle_command_ = false;
  /// A folder was skipped because `is_self_contained` held for it, so its targets are not known.
  bool has_skipped_targets_ = false;
  /// A folder or a fetched project was added whose text is not known. It has its own scope, so it
  /// is assumed to leave this project's variables alone.
  bool has_unread_projects_ = false;
  /// For each command name, the indices in `definitions_` of all the definitions that it has had.
  std::map<std::string, std::vector<std::size_t>> defined_as_;
  /// For each file or body that is running, its first command and the number of undecided branches
  /// that were open when it began.
  std::vector<std::pair<const Command*, std::size_t>> entered_;
  /// The code that the project has computed, and then run.
  std::deque<std::pair<std::string, std::vector<Command>>> evaluated_;

  std::vector<Asked> needs_;
  std::vector<Search> searches_;
  /// The index in `searches_` of the project's latest search for each package, by the package's
  /// name in lower case.
  std::map<std::string, int> latest_search_;
  /// The index in `searches_` of the search that `search_for` made for each package, by the
  /// package's name in lower case.
  std::map<std::string, int> any_search_;
  /// How often the code has looked for something installed. With `demands_` and `offers_`, this
  /// tells whether a project's own find module requires an installed package.
  std::size_t looks_ = 0;
  /// How often the code has insisted on finding something installed.
  std::size_t demands_ = 0;
  /// How often the code has supplied something of its own in place of an installed package.
  std::size_t offers_ = 0;
  /// The packages for which one of the project's own find modules is running.
  std::vector<std::string> finding_;
  /// The size of `needs_` when CMake first stopped with a certain error. Later needs are not
  /// certain.
  std::optional<std::size_t> needs_at_stop_;
  std::map<std::string, Option> options_;
};

}  // namespace spacklint::upstream::cmake
