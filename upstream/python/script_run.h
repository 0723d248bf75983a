#pragma once

#include <memory>

#include "lint/python/containers.h"
#include "lint/python/interpreter.h"
#include "upstream/python/declared.h"

/// One evaluation of a `setup.py`. script_run.cpp has its control flow and its imports.
/// script_library.cpp models Python's library and the source files, and setup_call.cpp reads the
/// arguments of `setup()`.
namespace spacklint::upstream::script {

using python::Call;
using python::Interpreter;
using python::Value;

struct Environment {
  const Host* host;
  /// The major and minor version of Python, such as 3.12.
  Numbers python;
};

/// Which side an evaluation takes at each condition whose value is unknown, in the order in which
/// it meets them. It follows both sides if the entry is `Maybe` or missing.
using Decisions = std::vector<Truth>;

/// What one evaluation of `setup.py` has found.
struct Outcome {
  /// The declarations of each call of `setup()` that may be the one that takes effect.
  std::vector<Declared> calls;
  /// The build requirements that the script's imports reveal.
  std::vector<Need> imports;
  /// The line at which the script exits or raises before it calls `setup()`, if it does.
  std::optional<Line> refusal;
  /// Whether some code could not be evaluated, so that the script may call `setup()` even if no
  /// call was seen.
  bool is_lost = false;
  /// Whether an import that reveals a need is under a condition that was not decided.
  bool doubts_an_import = false;
  bool uses_pbr = false;
  bool asks_system = false;
  bool asks_machine = false;
  /// The oldest Python version, such as 3.8, from which on the evaluation would be the same as with
  /// the version that it used.
  Numbers oldest_alike;
  /// How many unknown conditions the evaluation met that `Decisions` can settle.
  std::size_t tests = 0;
};

/// The source files that the evaluations of a script have read, each parsed at most once.
class ScriptFiles {
 public:
  explicit ScriptFiles(const ProjectFolder& project) : folder(project) {}

  const ProjectFolder& folder;

  /// `file` and `tree` take a path from the root of the sources, and return null if the file's text
  /// is not known.
  const SourceFile* file(const std::string& path);
  const python::SyntaxTree* tree(const std::string& path);

 private:
  std::map<std::string, std::unique_ptr<SourceFile>> files_;
  std::map<std::string, std::unique_ptr<python::SyntaxTree>> trees_;
  std::size_t parsed_bytes_ = 0;
};

class Run final : public python::World {
 public:
  Run(ScriptFiles& script_files, Environment chosen, const Decisions& decisions);

  static Run& of(Interpreter& interpreter) { return static_cast<Run&>(interpreter.world()); }

  /// Evaluates the script, and adds the steps that it took to `steps`, even if it throws
  /// `python::LimitReached`.
  Outcome evaluate(const python::SyntaxTree& script, std::size_t& steps) &&;

  ScriptFiles& files;
  const Environment environment;
  Outcome outcome;
  /// The script's working directory, as an absolute path with the sources at `kRoot`. Nothing if it
  /// is not known.
  std::optional<std::string> working_folder;
  /// The files that the script writes, whose text is then not known.
  std::set<std::string> written;
  /// The script's `sys.path`.
  python::Sequence* search_path = nullptr;
  /// The script's `sys.argv`.
  Value command_line;

  static constexpr std::string_view kRoot = "/sources";
  /// The path that `value` names, relative to the root of the sources. Nothing if it is unknown or
  /// lies outside them.
  std::optional<std::string> path_of(const Value& value);
  /// Records that the script can tell whether its Python is older than `series`, so that the two
  /// cases need separate evaluations.
  void tell_apart(const Numbers& series);
  /// Marks a point where code that is not followed may raise. If an enclosing `try` was decided to
  /// fail, the exception is raised here.
  void may_raise(Place place);
  /// Records that the script exits here without building a package, unless the current code may not
  /// run at all.
  void refuse(Place place);
  /// Ends the evaluation, unless the current code is under an undecided condition.
  void finish();
  /// Evaluates a file of the sources as a module called `name`; null if it cannot be read.
  python::Scope* run_file(const std::string& path, std::string_view name);

  Value import(Interpreter&, std::string_view name, const SourceFile& importer) override;
  std::optional<bool> decide(Interpreter&) override;
  bool decide_try(Interpreter&) override;
  bool follows(Interpreter&, const python::Function& function) override;
  void lost_track(Place place) override;
  void raised(Interpreter&, const python::Raise& fault) override;
  Value entered(const Value& manager) override;
  Value construct(Interpreter&, python::Class& of, const Call& call) override;
  Value operate(Interpreter&, std::string_view symbol, const Value& left, const Value& right,
                Place place) override;

  /// Imports the module or package of the sources at `path`, which is given without `.py`. Returns
  /// nothing if there is none.
  std::optional<Value> load(const std::string& path);

 private:
  std::optional<bool> next_decision();
  python::Scope* new_module(const python::SyntaxTree& tree, std::string_view name);
  void note_import(std::string_view module);

  python::Heap heap_;
  Interpreter interpreter_{heap_, *this};
  const Decisions& decisions_;
  /// How many `try` statements have been decided to fail, and have not yet reached code that may
  /// raise.
  int pending_failures_ = 0;
  std::size_t import_depth_ = 0;
  std::map<std::string, Value> modules_;
};

/// The value of a dotted name from a module outside the sources, such as `os.path.join`. A name
/// that is not modelled gives an unknown value.
Value library_member(Interpreter& interpreter, std::string name, Place place);
bool is_standard_module(std::string_view name);

/// Calls a function of setuptools or a similar build tool, recognised by the last part of its
/// dotted name. Returns nothing for any other function.
std::optional<Value> call_build_function(Interpreter& interpreter, std::string_view name,
                                         const Call& call);
/// The sources' files that match a pattern of `glob`.
Value glob_files(Interpreter& interpreter, const Value& pattern, bool is_recursive, Place place);

inline Line line_of(Place place) { return {place.file->path(), place.span.begin}; }

}  // namespace spacklint::upstream::script
