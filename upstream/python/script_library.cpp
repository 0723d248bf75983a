#include <fmt/format.h>
#include <fnmatch.h>

#include "lint/base/strings.h"
#include "lint/python/builtins.h"
#include "lint/python/operators.h"
#include "lint/source/path.h"
#include "upstream/patch/diff.h"
#include "upstream/python/script_run.h"

namespace spacklint::upstream::script {
namespace {

using python::Items;
using python::Sequence;

Value unknown(Interpreter& in) { return library_member(in, "", {}); }

Value list_of(Interpreter& in, Items items) {
  return Sequence::make(in, Sequence::Flavour::List, std::move(items));
}

Value tuple_of(Interpreter& in, std::vector<Value> values) {
  return Sequence::make(in, Sequence::Flavour::Tuple, {std::move(values)});
}

Call call_with(std::initializer_list<Value> values, Place place) {
  Call call{place};
  for (const Value& value : values) call.arguments.push_back({.value = value, .place = place});
  return call;
}

/// A file that is open for reading.
class OpenFile final : public python::Object {
 public:
  explicit OpenFile(const Text* text) : rest_(text) {}

  Value text() const { return rest_; }

  Items items(Interpreter& in) override {
    Items lines;
    for (const std::string_view line : lines_of(rest_->value)) {
      in.step();
      lines.values.emplace_back(in.heap().slice(*rest_, line));
    }
    return lines;
  }
  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    return in.method(this, name, call_method);
  }
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }

 private:
  static Value call_method(Interpreter& in, const Value& self, std::string_view name,
                           const Call& call) {
    OpenFile& file = *self.as<OpenFile>();
    const Text& text = *file.rest_;
    if (!call.arguments.empty()) return {};
    if (name == "readlines") return list_of(in, file.items(in));
    if (name == "read") return &text;
    if (name != "readline") return {};
    const std::size_t end = std::min(text.value.find('\n'), text.value.size() - 1) + 1;
    file.rest_ = in.heap().slice(text, text.value.substr(end));
    return in.heap().slice(text, text.value.substr(0, end));
  }

  const Text* rest_;
};

/// The text of a file, with Python's universal newlines.
const Text* text_of(Interpreter& in, const SourceFile& file) {
  const std::string_view bytes = file.text();
  in.step(bytes.size() / 64);
  const Place whole{
      &file, Span::of(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0, bytes.size())};
  if (!contains(bytes, "\r")) return in.heap().literal(whole, whole);
  python::TextBuilder builder;
  for (const std::string_view part : split(whole.text(), '\r')) {
    const auto begin = static_cast<std::size_t>(part.data() - bytes.data());
    builder.append(Place{&file, Span::of(begin, begin + part.size())});
  }
  return builder.build(in.heap(), whole);
}

Value open_file(Interpreter& in, const Value& name, const Value& mode, Place place) {
  Run& run = Run::of(in);
  const auto path = run.path_of(name);
  const bool reads =
      mode.is_none() ||
      (mode.text() != nullptr && mode.text()->value.find_first_of("wax+") == std::string::npos);
  if (path && !reads) run.written.insert(*path);
  if (path && !run.written.contains(*path)) {
    if (const SourceFile* file = run.files.file(*path))
      return in.heap().make<OpenFile>(text_of(in, *file));
    if (run.files.folder.files.has(*path)) return unknown(in);
    if (run.files.folder.files.lacks(*path) && in.is_catching()) {
      // The exception has an empty type, which matches any handler, since the script may catch
      // OSError, IOError or FileNotFoundError.
      in.raise({.type = "", .place = place});
    }
  }
  run.may_raise(place);
  return unknown(in);
}

Value exists(Interpreter& in, const Value& name, bool as_file, bool as_folder) {
  Run& run = Run::of(in);
  const auto path = run.path_of(name);
  // Whether `.git` exists is unknown, since a checkout has it but the source tree does not list it.
  if (!path || run.written.contains(*path) || contains(*path, ".git")) return {};
  const Files& files = run.files.folder.files;
  if (path->empty() || !files.below(*path).empty()) return Value::boolean(as_folder);
  if (files.has(*path)) return as_file ? Value::boolean(true) : Value();
  // The source tree does not list empty folders, so a name that may be a folder is not certainly
  // absent.
  const bool may_be_folder =
      as_folder && !contains(file_name(*path), ".") && file_name(*path) != "PKG-INFO";
  return files.lacks(*path) && !may_be_folder ? Value::boolean(false) : Value();
}

Value absolute(Interpreter& in, const Value& name, Place place) {
  const auto path = Run::of(in).path_of(name);
  return path ? in.heap().text("/" + path_within(Run::kRoot, *path), place) : Value();
}

/// Calls a standard function that the evaluator of recipes already models, such as
/// `os.path.dirname`.
Value call_shared(Interpreter& in, std::string_view name, const Call& call) {
  const std::size_t dot = name.rfind('.');
  const auto function =
      python::find_standard_module(name.substr(0, dot))
          ->attribute(in, in.heap().text(name.substr(dot + 1), {})->value, call.place);
  return in.call(function.value_or(Value()), call);
}

/// Models a `pathlib.Path`.
class Path final : public python::Object {
 public:
  explicit Path(Value text) : text_(text) {}

  static Value make(Interpreter& in, const Value& text) { return in.heap().make<Path>(text); }

  Value str(Interpreter&) override { return text_; }
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }
  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    if (name == "name") return call_shared(in, "os.path.basename", call_with({text_}, place));
    if (name == "parent") return parent(in, place);
    if (name == "parents") {
      Items all;
      for (Value up = this; all.values.size() < 3;)
        all.values.push_back(up = up.as<Path>()->parent(in, place));
      return list_of(in, std::move(all));
    }
    if (is_one_of(name, {"stem", "suffix", "parts"})) return Value();
    return in.method(this, name, call_method);
  }

 private:
  Value parent(Interpreter& in, Place place) const {
    return make(in, call_shared(in, "os.path.dirname", call_with({text_}, place)));
  }

  static Value call_method(Interpreter& in, const Value& self, std::string_view name,
                           const Call& call) {
    const Place place = call.place;
    const auto joined = [&](const Value& left, const Value& right) {
      return python::join_paths(in, call_with({left, right}, place));
    };
    if (name == "resolve" || name == "absolute") return make(in, absolute(in, self, place));
    if (name == "as_posix") return in.to_str(self, place);
    if (name == "open") return open_file(in, self, call.get(0, "mode", Value::none()), place);
    if (name == "read_text" || name == "read_bytes") {
      const Value file = open_file(in, self, Value::none(), place);
      return in.call(in.get_attribute(file, "read", place), {}, place);
    }
    if (name.starts_with("write_")) return open_file(in, self, {}, place);
    if (is_one_of(name, {"exists", "is_file", "is_dir"}))
      return exists(in, self, name != "is_dir", name != "is_file");
    if (name == "with_name")
      return make(in, joined(self.as<Path>()->parent(in, place), call.get(0)));
    if (name == "joinpath") {
      Value path = self;
      for (const python::CallArgument& part : call.arguments) path = joined(path, part.value);
      return make(in, call.incomplete ? Value() : path);
    }
    if (name == "glob" || name == "rglob") {
      const Value base = name == "glob" ? self : joined(self, in.heap().text("**", place));
      Items found = in.iterate(glob_files(in, joined(base, call.get(0)), true, place));
      for (Value& each : found.values) each = make(in, each);
      return list_of(in, std::move(found));
    }
    Run::of(in).may_raise(place);
    return unknown(in);
  }

  Value text_;
};

/// Models `sys.version_info`, with a micro version higher than that of any real release.
class VersionInfo final : public python::Object {
 public:
  static constexpr long kMicro = 99;

  explicit VersionInfo(Value tuple) : tuple_(tuple.object()) {}

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    if (name != "major" && name != "minor") return Value();
    return item(in, Value::integer(name == "major" ? 0 : 1), place);
  }
  Value item(Interpreter& in, const Value& key, Place place) override {
    Run& run = Run::of(in);
    run.tell_apart(key.as_int() == 0 ? Numbers{3, 0} : run.environment.python);
    return tuple_->item(in, key, place);
  }
  Value slice(Interpreter& in, std::optional<std::int64_t> from, std::optional<std::int64_t> to,
              Place place) override {
    Run::of(in).tell_apart(Run::of(in).environment.python);
    return tuple_->slice(in, from, to, place);
  }
  Items items(Interpreter& in) override {
    Run::of(in).tell_apart(Run::of(in).environment.python);
    return tuple_->items(in);
  }
  Value compare(Interpreter& in, python::Comparison comparison, const Value& other,
                Place place) override {
    Numbers series;
    if (const auto* tuple = other.as<Sequence>()) {
      for (std::size_t i = 0; i < 2; ++i)
        series.push_back(i < tuple->values.size() ? tuple->values[i].as_int().value_or(0) : 0);
      Run::of(in).tell_apart(series);
      if (series[1] < kMicro) Run::of(in).tell_apart({series[0], series[1] + 1});
    }
    return tuple_->compare(in, comparison, other, place);
  }

 private:
  python::Object* tuple_;
};

/// The value of a constant or a call without arguments that describes the host or Python, such as
/// `sys.platform`. Returns nothing for any other name.
std::optional<Value> environment_fact(Interpreter& in, std::string_view name, Place place) {
  Run& run = Run::of(in);
  const auto text = [&](std::string_view value) { return Value(in.heap().text(value, place)); };
  const Host& host = *run.environment.host;
  for (const auto& [asked, answer] : {std::pair("sys.platform", host.sys_platform),
                                      {"os.name", os_name_on(host)},
                                      {"platform.system()", host.system},
                                      {"platform.machine()", host.machine}}) {
    if (name != asked) continue;
    (name == "platform.machine()" ? run.outcome.asks_machine : run.outcome.asks_system) = true;
    return text(answer);
  }
  if (is_one_of(name, {"sys.version_info", "sys.version", "sys.hexversion", "six.PY2", "six.PY3",
                       "platform.python_version()"})) {
    if (name != "sys.version_info")
      run.tell_apart(name.starts_with("six") ? Numbers{3, 0} : run.environment.python);
    const long major = run.environment.python[0];
    const long minor = run.environment.python[1];
    if (name.starts_with("six")) return Value::boolean(name.back() == '0' + major);
    if (name == "sys.hexversion")
      return Value::integer(major << 24 | minor << 16 | VersionInfo::kMicro << 8 | 0xF0);
    if (name != "sys.version_info")
      return text(fmt::format("{}.{}.{}", major, minor, VersionInfo::kMicro));
    return in.heap().make<VersionInfo>(
        tuple_of(in, {Value::integer(major), Value::integer(minor),
                      Value::integer(VersionInfo::kMicro), text("final"), Value::integer(0)}));
  }
  if (name == "sys.path") return run.search_path;
  if (name == "sys.argv") return run.command_line;
  if (name == "os.getcwd()") return absolute(in, text("."), place);
  if (name == "pathlib.Path.cwd()") return Path::make(in, absolute(in, text("."), place));
  static const std::map<std::string_view, std::string_view> kConstants = {
      {"os.curdir", "."},
      {"os.linesep", "\n"},
      {"os.pardir", ".."},
      {"os.path.pardir", ".."},
      {"os.path.sep", "/"},
      {"os.sep", "/"},
      {"sys.implementation.name", "cpython"},
      {"platform.python_implementation()", "CPython"}};
  const auto constant = kConstants.find(name);
  return constant != kConstants.end() ? std::optional(text(constant->second)) : std::nullopt;
}

std::optional<Value> call_file_function(Interpreter& in, std::string_view name, const Call& call) {
  Run& run = Run::of(in);
  const Value first = call.get(0, "file");
  const Place place = call.place;
  const Call as_text = call_with({in.to_str(first, place)}, place);
  if (is_one_of(name, {"builtins.open", "io.open", "codecs.open"}))
    return open_file(in, first, call.get(1, "mode", Value::none()), place);
  if (is_one_of(name, {"os.path.exists", "os.path.isfile", "os.path.isdir"}))
    return exists(in, first, name != "os.path.isdir", name != "os.path.isfile");
  if (is_one_of(name, {"os.path.abspath", "os.path.realpath"})) return absolute(in, first, place);
  if (is_one_of(name, {"os.path.normpath", "os.fspath"})) return as_text.get(0);
  if (name == "os.path.join") return python::join_paths(in, call);
  if (is_one_of(name, {"os.path.dirname", "os.path.basename"}))
    return call_shared(in, name, as_text);
  if (name == "os.path.split") {
    return tuple_of(in, {call_shared(in, "os.path.dirname", as_text),
                         call_shared(in, "os.path.basename", as_text)});
  }
  if (const Text* path = as_text.get(0).text(); path != nullptr && name == "os.path.splitext") {
    const std::size_t dot = path->value.rfind('.');
    const bool has_ending = dot != std::string::npos && dot > path->value.rfind('/') + 1;
    const std::size_t end = has_ending ? dot : path->value.size();
    return tuple_of(in, {in.heap().slice(*path, path->value.substr(0, end)),
                         in.heap().slice(*path, path->value.substr(end))});
  }
  if (name == "pathlib.Path") return Path::make(in, python::join_paths(in, call));
  if (is_one_of(name, {"glob.glob", "glob.iglob"}) && call.find("root_dir") == nullptr) {
    const python::CallArgument* recursive = call.find("recursive");
    return glob_files(in, first, recursive != nullptr && recursive->value.as_bool() == true, place);
  }
  if (name == "os.chdir") {
    const Text* folder = absolute(in, first, place).text();
    if (folder != nullptr && (in.guard() == nullptr || run.working_folder == folder->value)) {
      run.working_folder = folder->value;
    } else {
      run.working_folder.reset();
    }
    return Value::none();
  }
  if (const auto folder = name == "os.listdir" ? run.path_of(first) : std::nullopt) {
    std::set<std::string_view> names;
    for (const std::string_view path : run.files.folder.files.below(*folder)) {
      in.step();
      const std::string_view rest = path.substr(folder->empty() ? 0 : folder->size() + 1);
      names.insert(rest.substr(0, rest.find('/')));
    }
    Items items{{}, names.empty()};
    for (const std::string_view each : names)
      items.values.emplace_back(in.heap().text(each, place));
    return list_of(in, std::move(items));
  }
  if (name.starts_with("shutil.") || is_one_of(name, {"os.rename", "os.replace", "os.remove"})) {
    for (const python::CallArgument& argument : call.arguments) {
      if (const auto path = run.path_of(argument.value)) run.written.insert(*path);
    }
  }
  return std::nullopt;
}

/// Runs a file, as `exec` does. The names that it defines go into the dictionary `table`, or else
/// into the current scope.
void run_into(Interpreter& in, const std::optional<std::string>& path, const Value& table,
              Place place) {
  const python::Scope* scope = path ? Run::of(in).run_file(*path, "builtins") : nullptr;
  if (scope == nullptr) {
    Run::of(in).may_raise(place);
    return in.open_arguments(call_with({table}, place));
  }
  for (const python::Binding& binding : scope->bindings) {
    if (is_one_of(binding.name, {"__name__", "__file__"})) continue;
    if (auto* dict = table.as<python::Dict>()) {
      dict->set_item(in, in.heap().text(binding.name, place), binding.value, place);
    } else {
      in.assign(binding.name, binding.value);
    }
  }
}

/// The path of the source file whose whole text equals `code`, if there is one.
std::optional<std::string> path_of_code(Interpreter& in, const Value& code) {
  const SourceFile* file = code.text() != nullptr ? code.text()->origin.file : nullptr;
  if (file == nullptr || trim(text_of(in, *file)->value) != trim(code.text()->value))
    return std::nullopt;
  return file->path();
}

/// Evaluates a file that holds one Python expression. This also reads JSON, since `true`, `false`
/// and `null` are defined for it.
std::optional<Value> evaluate_data(Interpreter& in, const std::string& path) {
  const python::SyntaxTree* tree = Run::of(in).files.tree(path);
  if (tree == nullptr || tree->root().size() != 1 ||
      tree->root()[0].kind != python::Kind::Expression)
    return std::nullopt;
  auto* scope = in.heap().make<python::Scope>(nullptr, tree);
  scope->bindings = {
      {"true", Value::boolean(true)}, {"false", Value::boolean(false)}, {"null", Value::none()}};
  return in.evaluate_in(*scope, tree->root()[0][0]);
}

std::optional<Value> call_language_function(Interpreter& in, std::string_view name,
                                            const Call& call) {
  Run& run = Run::of(in);
  const Value first = call.get(0);
  if (is_one_of(name, {"sys.exit", "builtins.exit", "builtins.quit", "os._exit"})) {
    run.refuse(call.place);
    return Value();
  }
  if (is_one_of(name, {"builtins.compile", "textwrap.dedent"})) return first;
  if (name == "builtins.exec") {
    run_into(in, path_of_code(in, first), call.get(call.positional_count() - 1), call.place);
    return Value::none();
  }
  if (name == "runpy.run_path") {
    const Value table = in.heap().make<python::Dict>(in);
    run_into(in, run.path_of(first), table, call.place);
    return table;
  }
  if (is_one_of(name, {"builtins.__import__", "importlib.import_module"}) &&
      first.text() != nullptr) {
    const Value module = run.import(in, first.text()->value, *call.place.file);
    return name.starts_with("importlib") || !contains(first.text()->value, ".") ? module : Value();
  }
  if (is_one_of(name, {"json.load", "json.loads", "ast.literal_eval"})) {
    const auto* file = first.as<OpenFile>();
    const auto path = path_of_code(in, file != nullptr ? file->text() : first);
    if (const auto value = path ? evaluate_data(in, *path) : std::nullopt) return value;
  }
  if (name == "builtins.sum" || name == "itertools.chain.from_iterable") {
    const Items parts = in.iterate(first);
    Value total =
        name == "builtins.sum" ? call.get(1, "start", Value::integer(0)) : list_of(in, {});
    for (const Value& part : parts.values) {
      const Value more = name == "builtins.sum" ? part : list_of(in, in.iterate(part));
      total = python::binary_operation(in, "+", total, more, call.place);
    }
    return parts.open ? Value() : total;
  }
  const std::string_view module = name.substr(0, name.rfind('.'));
  if (is_one_of(module, {"re", "itertools", "copy"}) || name == "collections.OrderedDict")
    return call_shared(in, name, call);
  return std::nullopt;
}

/// A module from outside the sources, or any value that is derived from one.
class LibraryMember final : public python::Object {
 public:
  /// `name` is the dotted name, such as `os.path`, or empty for an unknown value such as the result
  /// of a call.
  explicit LibraryMember(std::string name) : name_(std::move(name)) {}

  /// A module itself and `cythonize` are known not to be None. Scripts set them to None when their
  /// import fails, and then test for that.
  bool is_vague() const override {
    return name_.empty() || (spacklint::contains(name_, ".") && !name_.ends_with(".cythonize"));
  }
  Value truth(Interpreter&, Place) override { return is_vague() ? Value() : Value::boolean(true); }

  std::optional<Value> attribute(Interpreter& in, std::string_view member, Place place) override {
    constexpr std::size_t kLongestName = 200;
    if (name_.empty() || name_.size() + member.size() > kLongestName) return unknown(in);
    return library_member(in, fmt::format("{}.{}", name_, member), place);
  }
  Value item(Interpreter& in, const Value& /*key*/, Place place) override {
    Run::of(in).may_raise(place);
    return unknown(in);
  }
  Value call(Interpreter& in, const Call& call) override {
    const bool is_standard = is_standard_module(name_.substr(0, name_.find('.')));
    auto result = environment_fact(in, name_ + "()", call.place);
    if (!result) result = call_file_function(in, name_, call);
    if (!result) result = call_language_function(in, name_, call);
    if (!result) result = call_build_function(in, name_, call);
    if (result) return *result;
    Run::of(in).may_raise(call.place);
    if (!is_standard) in.open_arguments(call);
    // This call may be a decorator. It returns a plain unknown value, for which the evaluator keeps
    // the undecorated function.
    return call.get(0).as<python::Function>() != nullptr ? Value() : unknown(in);
  }

 private:
  std::string name_;
};

}  // namespace

Value library_member(Interpreter& interpreter, std::string name, Place place) {
  if (const auto fact = name.empty() ? std::nullopt : environment_fact(interpreter, name, place))
    return *fact;
  interpreter.heap().charge(name.size());
  return interpreter.heap().make<LibraryMember>(std::move(name));
}

Value Run::operate(Interpreter& interpreter, std::string_view symbol, const Value& left,
                   const Value& right, Place place) {
  if (symbol != "/" || left.as<Path>() == nullptr) return {};
  return Path::make(interpreter, python::join_paths(interpreter, call_with({left, right}, place)));
}

Value glob_files(Interpreter& interpreter, const Value& pattern, bool is_recursive, Place place) {
  constexpr std::size_t kLongestPattern = 500;
  Run& run = Run::of(interpreter);
  const Text* text = interpreter.to_str(pattern, place).text();
  if (text == nullptr || text->value.size() > kLongestPattern) return {};
  const std::string_view written = text->value;
  const std::string_view head =
      written.substr(0, written.rfind('/', written.find_first_of("*?[")) + 1);
  const auto folder = run.path_of(interpreter.heap().text(head, place));
  std::string tail(written.substr(head.size()));
  // `**` is supported only as the first wildcard of the pattern, where it stands for any folders.
  const bool any_folder = is_recursive && tail.starts_with("**/");
  if (any_folder) tail.erase(0, 3);
  if (!folder || contains(tail, "**") || (any_folder && contains(tail, "/")) ||
      std::ranges::count(tail, '*') > 4)
    return {};
  Items found;
  const Files& files = run.files.folder.files;
  for (const std::string& path : files.below(*folder)) {
    interpreter.step();
    const std::string rest = path.substr(folder->empty() ? 0 : folder->size() + 1);
    const std::string compared = any_folder ? std::string(file_name(rest)) : rest;
    if (::fnmatch(tail.c_str(), compared.c_str(), FNM_PATHNAME | FNM_PERIOD) == 0)
      found.values.emplace_back(interpreter.heap().text(std::string(head) + rest, place));
  }
  // An empty result may be incomplete, since the pattern may match folders, and a resource or a
  // submodule may add files.
  found.open = found.values.empty() && (files.has_additions() || !contains(tail, "."));
  return list_of(interpreter, std::move(found));
}

}  // namespace spacklint::upstream::script
