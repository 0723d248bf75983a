#pragma once

#include <set>

#include "upstream/meson/project.h"
#include "upstream/meson/value.h"
#include "upstream/metadata/course.h"

namespace spacklint::upstream::meson {

/// One run of `meson setup`. The language is in interpreter.cpp, the functions that make and read
/// options are in options.cpp, and those that look for something are in lookups.cpp.
class Interpreter {
 public:
  Interpreter(Project& project, const Settings& settings)
      : project_(project), files_(project.files), settings_(settings) {}

  Metadata run() &&;

 private:
  using Values = std::map<std::string, Value, std::less<>>;

  /// The main project, or a subproject.
  struct Scope {
    std::string folder;
    /// The prefix of this project's variables and settings: empty for the main project, and the
    /// name and a colon for a subproject.
    std::string prefix{};
    /// The defaults that `project()` and `subproject()` give to options.
    Values defaults{};
    bool has_other_defaults = false;
    Values options{};
    Value name{};
    Value version{};
    std::string subprojects = "subprojects";
  };

  /// What a `required:` argument says: whether the search must succeed, and whether a disabled
  /// feature skips it.
  struct Demand {
    Chance is_required;
    Chance is_skipped;
  };

  /// A subproject that may supply a dependency or a program. It comes from a wrap file or a folder
  /// in `subprojects`.
  struct Wrap {
    /// The folder of the subproject's sources, which the archive may lack.
    std::string folder;
    /// Whether Meson may be able to get the subproject's sources, because they are in the archive
    /// or downloads are allowed.
    bool is_at_hand = false;
    /// The dependencies and programs that the subproject provides, in lower case.
    std::set<std::string, std::less<>> provides{};
  };

  void run_file(const std::string& path);
  void run_if(const Node& node);
  void run_foreach(const Node& node);
  Value evaluate(const Node& node);
  Value evaluate_name(const Node& node);
  Value evaluate_collection(const Node& node);
  Value evaluate_operator(const Node& node);
  Value evaluate_call(const Node& node);
  Value call_function(std::string_view name, const Arguments& arguments);
  Value call_on_variables(std::string_view name, const Arguments& arguments);
  Value call_method(const Value& object, std::string_view name, const Arguments& arguments);
  Value call_on_meson(std::string_view name, const Arguments& arguments);
  Value call_on_data(const std::string& data, std::string_view name, const Arguments& arguments);
  Value ask_file_system(std::string_view name, const Arguments& arguments) const;
  const Value& variable(std::string_view name) const;
  void assign(std::string_view name, const Value& value);
  void lose_variables();

  void start_project(const Arguments& arguments);
  void add_defaults(const Value& list, Scope& scope);
  void declare_option(const Arguments& arguments);
  Value setting_of(std::string_view name, const Value& fallback) const;
  Value option(std::string_view name) const;
  Value call_on_feature(const Value& feature, std::string_view name, const Arguments& arguments);

  static Demand demand_of(const Arguments& arguments, bool is_required);
  Value search(const Arguments& arguments, bool is_required, const std::function<Chance()>& look);
  Chance find_languages(const std::vector<Value>& names, const Line& line);
  Chance find_dependency(const Arguments& arguments);
  Chance find_program(const std::vector<Value>& names, const Arguments& arguments);
  Value call_on_compiler(std::string_view name, const Arguments& arguments);
  Value run_subproject(const Arguments& arguments);
  const std::map<std::string, Wrap>& wraps_of(const Scope& scope);
  const Wrap* find_wrap(const std::function<bool(const std::string&, const Wrap&)>& is_it);
  bool may_come_with_the_sources(const std::string& name, bool may_fall_back);
  void pass_over_name(const Line& line);

  Project& project_;
  const Files& files_;
  const Settings& settings_;
  Course course_;
  Variables<Value> variables_{course_};
  Scope main_{project_.root};
  Scope* scope_ = &main_;
  /// The file that is being run.
  std::string path_;
  /// Code that was not followed may have set any variable.
  bool has_unseen_variables_ = false;
  std::size_t data_count_ = 0;
  /// The `configuration_data` objects that may have entries which were not seen being set.
  std::set<std::string> open_data_;
  /// The lowest version of Meson that the project accepts, or an Unknown if it states none.
  Value least_version_;
  std::map<std::string, std::map<std::string, Wrap>> wraps_;
  std::set<std::string> started_subprojects_;
  /// The subprojects that may have run as fallbacks for a dependency. Their code is not
  /// interpreted.
  std::set<const Wrap*> fallbacks_;
  /// The names of dependencies and programs that the build may supply itself, as with
  /// `meson.override_dependency`.
  std::set<std::string> overridden_;
  bool has_unseen_overrides_ = false;
};

}  // namespace spacklint::upstream::meson
