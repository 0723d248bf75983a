#include "upstream/python/script_run.h"

#include <fmt/format.h>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint::upstream::script {
namespace {

/// Thrown to end the evaluation of a script early.
struct Ended {};

/// Splits each line of a table into words, skipping empty lines and comments.
std::vector<std::vector<std::string_view>> rows_of(std::string_view table) {
  std::vector<std::vector<std::string_view>> rows;
  for (const std::string_view line : split(table, '\n')) {
    if (!line.empty() && !line.starts_with('#')) rows.push_back(split_words(line));
  }
  return rows;
}

/// A module or a package among the sources.
class OwnModule final : public python::Object {
 public:
  OwnModule(std::string path, bool is_known) : path_(std::move(path)), is_known_(is_known) {}

  const python::Scope* scope = nullptr;

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    if (scope != nullptr) {
      if (const python::Binding* binding = scope->find(name)) return binding->value;
      if (const auto found = in.find_star_import(*scope, name, place)) return found;
    }
    if (const auto inner = Run::of(in).load(path_within(path_, name))) return inner;
    return is_known_ && scope != nullptr ? std::nullopt
                                         : std::optional(library_member(in, "", place));
  }

 private:
  std::string path_;
  bool is_known_;
};

/// An object of a class that the sources define.
class OwnObject final : public python::Instance {
 public:
  using Instance::Instance;

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    const auto own = attributes_.find(name);
    // `setattr` and `__getattr__` are not followed, so no attribute is certainly missing.
    return own != attributes_.end() ? own->second
                                    : Instance::attribute(in, name, place).value_or(Value());
  }
  void set_attribute(Interpreter& in, std::string_view name, const Value& value, Place) override {
    in.heap().charge(sizeof(Value));
    attributes_[name] = value;
  }
  Value truth(Interpreter&, Place) override { return {}; }

 private:
  std::map<std::string_view, Value> attributes_;
};

}  // namespace

bool is_standard_module(std::string_view name) {
  static const auto kNames = [] {
    constexpr std::string_view kTable =
#include "standard_modules.table.inc"
        ;
    std::set<std::string_view> names;
    for (const auto& row : rows_of(kTable)) names.insert(row.begin(), row.end());
    return names;
  }();
  return kNames.contains(name);
}

const SourceFile* ScriptFiles::file(const std::string& path) {
  const std::string* text = folder.files.text(path);
  if (text == nullptr || text->size() > limits::kFileBytes) return nullptr;
  std::unique_ptr<SourceFile>& kept = files_[path];
  if (kept == nullptr) {
    // Old scripts may be in Latin-1. Their non-ASCII bytes become `?`, which changes no requirement
    // and no offset.
    std::string plain = *text;
    if (find_invalid_utf8(plain) != std::string_view::npos)
      std::ranges::replace_if(
          plain, [](char c) { return static_cast<signed char>(c) < 0; }, '?');
    kept = std::make_unique<SourceFile>(path, std::move(plain));
  }
  return kept.get();
}

const python::SyntaxTree* ScriptFiles::tree(const std::string& path) {
  const auto [kept, is_new] = trees_.try_emplace(path);
  // The total size of parsed files is limited, since a script that imports its own package would
  // otherwise have all of it parsed.
  constexpr std::size_t kMostBytes = std::size_t{512} << 10;
  if (const SourceFile* source = is_new && parsed_bytes_ < kMostBytes ? file(path) : nullptr) {
    parsed_bytes_ += source->text().size();
    kept->second = python::parse(*source).tree;
  }
  return kept->second.get();
}

Run::Run(ScriptFiles& script_files, Environment chosen, const Decisions& decisions)
    : files(script_files), environment(std::move(chosen)), decisions_(decisions) {}

Outcome Run::evaluate(const python::SyntaxTree& script, std::size_t& steps) && {
  working_folder = "/" + path_within(kRoot, files.folder.path);
  search_path = python::Sequence::make(interpreter_, python::Sequence::Flavour::List,
                                       {{heap_.text(*working_folder, {})}});
  python::Items words;
  for (const char* word : {"setup.py", "bdist_wheel", "--dist-dir", "/wheels"})
    words.values.emplace_back(heap_.text(word, {}));
  command_line =
      files.folder.has_options
          ? library_member(interpreter_, "", {})
          : python::Sequence::make(interpreter_, python::Sequence::Flavour::List, std::move(words));
  // `exec` and the `builtins` module can define names without the evaluator seeing it, so no name
  // is certainly undefined.
  interpreter_.let_names_escape();
  try {
    interpreter_.run_module(*new_module(script, "__main__"));
  } catch (const Ended&) {
    // The script ended early, and `outcome` records why.
  } catch (const python::LimitReached&) {
    steps += interpreter_.steps();
    throw;
  }
  steps += interpreter_.steps();
  return std::move(outcome);
}

python::Scope* Run::new_module(const python::SyntaxTree& tree, std::string_view name) {
  python::Scope* scope = heap_.make<python::Scope>(nullptr, &tree);
  const auto bind = [&](std::string_view key, const Value& value) {
    scope->bindings.push_back({key, value});
  };
  bind("__name__", heap_.text(name, {}));
  bind("__file__", heap_.text(fmt::format("{}/{}", kRoot, tree.file().path()), {}));
  for (const char* builtin : {"open", "exec", "compile", "sum", "exit", "quit", "__import__"})
    bind(builtin, library_member(interpreter_, std::string("builtins.") + builtin, {}));
  return scope;
}

python::Scope* Run::run_file(const std::string& path, std::string_view name) {
  const python::SyntaxTree* tree =
      import_depth_ < limits::kImportDepth && !written.contains(path) ? files.tree(path) : nullptr;
  if (tree == nullptr) return nullptr;
  python::Scope* scope = new_module(*tree, name);
  const struct Deeper {
    std::size_t& depth;
    ~Deeper() { --depth; }
  } deeper{++import_depth_};
  interpreter_.run_module(*scope);
  return scope;
}

std::optional<Value> Run::load(const std::string& path) {
  interpreter_.step(1 + path.size() / 8);
  if (const auto known = modules_.find(path); known != modules_.end()) return known->second;
  const Files& sources = files.folder.files;
  const std::string head = path_within(path, "__init__.py");
  const std::string file = sources.has(head) ? head : path + ".py";
  if (!sources.has(file) && sources.below(path).empty()) return std::nullopt;
  // These tools are copied into many projects. They are not evaluated, since they are long and do
  // not affect the needs.
  const bool is_skipped =
      is_one_of(file_name(path), {"versioneer", "ez_setup", "distribute_setup", "ah_bootstrap"});
  auto* module = heap_.make<OwnModule>(path, !is_skipped);
  modules_[path] = module;
  if (!is_skipped) module->scope = run_file(file, file_name(path));
  return module;
}

Value Run::import(Interpreter& /*interpreter*/, std::string_view name, const SourceFile& importer) {
  const Place place = interpreter_.current_place();
  const std::size_t dots = std::min(name.find_first_not_of('.'), name.size());
  const std::vector<std::string_view> parts = split(name.substr(dots), '.');
  std::optional<std::string> folder;
  if (dots > 0) {
    folder = importer.path();
    for (std::size_t i = 0; i < dots; ++i) folder = std::string(folder_of(*folder));
  } else if (!is_standard_module(parts[0])) {
    interpreter_.step(search_path->values.size());
    for (const Value& entry : std::vector(search_path->values)) {
      const auto each = folder ? std::nullopt : path_of(entry);
      const std::string top = path_within(each.value_or(""), parts[0]);
      // A folder without `__init__.py` does not hide an installed package of its name.
      if (each &&
          (files.folder.files.has(top + ".py") || files.folder.files.has(top + "/__init__.py") ||
           (parts.size() > 1 && files.folder.files.has(path_within(top, parts[1]) + ".py"))))
        folder = each;
    }
  }
  if (!folder) {
    if (!is_one_of(parts[0], {"os", "sys", "re", "io", "codecs", "glob", "platform", "setuptools"}))
      may_raise(place);
    if (!is_standard_module(parts[0])) note_import(parts[0]);
    return library_member(interpreter_, std::string(name), place);
  }
  std::optional<Value> module;
  for (const std::string_view part : parts) {
    module = load(*(folder = path_within(*folder, part)));
    if (!module) break;
  }
  // The module is missing from the sources, but the build may generate it first, so the import only
  // possibly fails.
  if (!module) may_raise(place);
  return module ? *module : library_member(interpreter_, "", place);
}

void Run::note_import(std::string_view module) {
  static const auto kRows = rows_of(
#include "setup_imports.table.inc"
  );
  const auto row = std::ranges::find(kRows, module, [](const auto& each) { return each[0]; });
  interpreter_.step(16);
  if (row != kRows.end() && row->back() != "setuptools" && interpreter_.guard() != nullptr)
    outcome.doubts_an_import = true;
  outcome.imports.push_back({.kind = Need::Kind::PythonModule,
                             .name = std::string(row != kRows.end() ? row->back() : module),
                             .line = line_of(interpreter_.current_place()),
                             .types = kBuild,
                             .is_certain = row != kRows.end() && interpreter_.guard() == nullptr});
}

std::optional<std::string> Run::path_of(const Value& value) {
  const Text* text = interpreter_.to_str(value, {}).text();
  if (text == nullptr) return std::nullopt;
  interpreter_.step(text->value.size() / 8);
  const bool is_absolute = text->value.starts_with('/');
  if (!is_absolute && !working_folder) return std::nullopt;
  const std::string full = "/" + path_within(is_absolute ? "" : *working_folder, text->value) + "/";
  if (!full.starts_with(std::string(kRoot) + "/")) return std::nullopt;
  return path_within("", std::string_view(full).substr(kRoot.size()));
}

std::optional<bool> Run::next_decision() {
  // Nothing is decided inside code that only may run. Such code may stand for many iterations of a
  // loop, which need not all take the same side.
  if (interpreter_.guard() != nullptr) return std::nullopt;
  const std::size_t test = outcome.tests++;
  if (test >= decisions_.size() || decisions_[test] == Truth::Maybe) return std::nullopt;
  return decisions_[test] == Truth::Yes;
}

std::optional<bool> Run::decide(Interpreter& /*interpreter*/) {
  const std::optional<bool> side = next_decision();
  // When the evaluator follows both sides of an undecided condition, it ignores a `raise` in
  // either, so the condition counts as code that may raise.
  if (!side) may_raise(interpreter_.current_place());
  return side;
}

bool Run::decide_try(Interpreter& /*interpreter*/) {
  const std::optional<bool> succeeds = next_decision();
  if (succeeds && !*succeeds) ++pending_failures_;
  return succeeds.has_value();
}

void Run::tell_apart(const Numbers& series) {
  if (series <= environment.python) outcome.oldest_alike = std::max(outcome.oldest_alike, series);
}

void Run::may_raise(Place place) {
  if (pending_failures_ == 0 || !interpreter_.is_catching() || interpreter_.guard() != nullptr)
    return;
  --pending_failures_;
  interpreter_.raise({.cause = python::Raise::Cause::Statement, .place = place});
}

void Run::refuse(Place place) {
  if (interpreter_.guard() != nullptr) return;
  outcome.refusal = line_of(place);
  finish();
}

void Run::finish() {
  if (interpreter_.guard() == nullptr) throw Ended();
}

Value Run::entered(const Value& manager) {
  // `with` binds a file to itself. The value is unknown for the script's own objects, and for a
  // list, which is how the evaluator models a `contextmanager` generator.
  return manager.as<OwnObject>() != nullptr || manager.as<python::Sequence>() != nullptr ? Value()
                                                                                         : manager;
}

Value Run::construct(Interpreter& /*interpreter*/, python::Class& of, const Call& call) {
  auto* object = heap_.make<OwnObject>(of);
  if (const auto start = of.get(interpreter_, "__init__", object, call.place))
    interpreter_.call(*start, call);
  return object;
}

bool Run::follows(Interpreter& /*interpreter*/, const python::Function& function) {
  return interpreter_.guard() == nullptr || !interpreter_.is_running(function);
}

void Run::raised(Interpreter& /*interpreter*/, const python::Raise& fault) {
  if (fault.cause == python::Raise::Cause::Statement) refuse(fault.place);
  if (fault.cause == python::Raise::Cause::Recursion) throw python::LimitReached{fault.message};
  // A released script is assumed to work, so any other exception comes from a gap in the evaluator
  // or from a file that the build generates.
  outcome.is_lost = true;
}

void Run::lost_track(Place place) {
  const std::string statement = replace_all(place.text(), ",", " ");
  interpreter_.step(statement.size() / 8);
  const std::vector<std::string_view> words = split_words(statement);
  if (words.empty() || !is_one_of(words[0], {"global", "nonlocal", "match"})) {
    outcome.is_lost = true;
    return;
  }
  // The evaluator treats a `global` or `nonlocal` name as local, and skips the cases of a `match`.
  // So each name in the statement becomes unknown in the enclosing scopes.
  for (const python::Scope* scope = &interpreter_.scope(); scope != nullptr; scope = scope->outer) {
    for (python::Binding& binding : const_cast<python::Scope*>(scope)->bindings) {
      interpreter_.step(1 + statement.size() / 64);
      if (count_word(statement, binding.name) == 0) continue;
      interpreter_.open_arguments({place, {{binding.value}}});
      binding.value = {};
    }
  }
}

}  // namespace spacklint::upstream::script
