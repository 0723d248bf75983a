#pragma once

#include <memory>

#include "lint/python/containers.h"
#include "lint/python/interpreter.h"
#include "upstream/python/declared.h"

/// One evaluation of a `setup.py`. script_run.cpp has its course and its imports,
/// script_library.cpp what it sees of Python's library and of the sources, and setup_call.cpp reads
/// the arguments of `setup()`.
namespace spacklint::upstream::script {

using python::Call;
using python::Interpreter;
using python::Value;

struct Environment {
  const Host* host;
  /// A series, such as 3.12.
  Numbers python;
};

/// How a run takes each test whose truth is not known, in the order in which it meets them. It
/// follows both sides of one that is `Maybe` or lies past the end.
using Decisions = std::vector<Truth>;

/// What a run has found.
struct Outcome {
  /// One for each call of `setup()` that may be the one that counts.
  std::vector<Declared> calls;
  /// The build's needs that imports show.
  std::vector<Need> imports;
  /// Where the script gives up before it calls `setup()`.
  std::optional<Line> refusal;
  /// The evaluator lost its way, so the script may call `setup()` after all.
  bool is_lost = false;
  /// An import that shows a need stands under an open test.
  bool doubts_an_import = false;
  bool uses_pbr = false;
  bool asks_system = false;
  bool asks_machine = false;
  /// The run would go the same way with each Python from this series up to its own.
  Numbers oldest_alike;
  /// How many tests it met that `Decisions` can settle.
  std::size_t tests = 0;
};

/// The files of the sources that runs have read, each parsed at most once.
class ScriptFiles {
 public:
  explicit ScriptFiles(const ProjectFolder& project) : folder(project) {}

  const ProjectFolder& folder;

  /// These take a path from the root of the sources, and are null if the text is not known.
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

  /// Throws python::LimitReached. Either way, it adds what it has spent to `steps`.
  Outcome evaluate(const python::SyntaxTree& script, std::size_t& steps) &&;

  ScriptFiles& files;
  const Environment environment;
  Outcome outcome;
  /// Absolute, as if the sources lay at `kRoot`; nothing if it is not known.
  std::optional<std::string> working_folder;
  /// The files that the script writes, whose text is then not known.
  std::set<std::string> written;
  /// `sys.path`.
  python::Sequence* search_path = nullptr;
  /// `sys.argv`.
  Value command_line;

  static constexpr std::string_view kRoot = "/sources";
  /// The path from the root of the sources that a value names; nothing if it names none there.
  std::optional<std::string> path_of(const Value& value);
  /// The script has learnt whether its Python is older than `series`.
  void tell_apart(const Numbers& series);
  /// Code that is not followed runs here, and so may raise.
  void may_raise(Place place);
  /// The script ends here without a package.
  void refuse(Place place);
  /// Ends the run, unless the code under way may not run at all.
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

  /// The module or package at `path`, which lacks the ending `.py`; nothing if there is none.
  std::optional<Value> load(const std::string& path);

 private:
  std::optional<bool> next_decision();
  python::Scope* new_module(const python::SyntaxTree& tree, std::string_view name);
  void note_import(std::string_view module);

  python::Heap heap_;
  Interpreter interpreter_{heap_, *this};
  const Decisions& decisions_;
  /// So many `try` statements have been decided to fail, and wait for code that may raise.
  int pending_failures_ = 0;
  std::size_t import_depth_ = 0;
  std::map<std::string, Value> modules_;
};

/// The member of a library with this dotted name. One that is not modelled may be anything.
Value library_member(Interpreter& interpreter, std::string name, Place place);
bool is_standard_module(std::string_view name);

/// The functions of setuptools and its kin, by the last part of their name; nothing for another.
std::optional<Value> call_build_function(Interpreter& interpreter, std::string_view name,
                                         const Call& call);
/// The sources' files that match a pattern of `glob`.
Value glob_files(Interpreter& interpreter, const Value& pattern, bool is_recursive, Place place);

inline Line line_of(Place place) { return {place.file->path(), place.span.begin}; }

}  // namespace spacklint::upstream::script
