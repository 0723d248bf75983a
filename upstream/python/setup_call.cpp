#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "upstream/patch/diff.h"
#include "upstream/python/script_run.h"

namespace spacklint::upstream::script {
namespace {

using python::Dict;
using python::Sequence;

/// An extension module, of setuptools or of setuptools-rust.
class Extension final : public python::Object {
 public:
  Extension(bool in_rust, Place written) : is_rust(in_rust), place(written) {}

  const bool is_rust;
  const Place place;
  /// The extension's attributes that affect its needs, such as `sources` and `language`.
  std::map<std::string_view, Value> members;

  std::optional<Value> attribute(Interpreter&, std::string_view name, Place) override {
    const auto found = members.find(name);
    return found != members.end() ? found->second : Value();
  }
  void set_attribute(Interpreter&, std::string_view name, const Value& value, Place) override {
    members[name] = value;
  }
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }
};

Extension* make_extension(Interpreter& in, bool is_rust, const Call& call) {
  auto* extension = in.heap().make<Extension>(is_rust, call.place);
  extension->members["name"] = call.get(0, "name");
  extension->members["sources"] = call.get(1, is_rust ? "path" : "sources", Value::none());
  for (const char* name : {"language", "optional", "libraries"})
    extension->members[name] = call.get(call.arguments.size(), name, Value::none());
  // A `**` argument is assumed not to set `optional`, since scripts mostly use it for compiler
  // flags.
  if (call.find("optional") == nullptr) extension->members["optional"] = Value::none();
  return extension;
}

/// Models Cython's `cythonize`, which takes extension modules and glob patterns, and returns a list
/// of extension modules.
Value cythonize(Interpreter& in, const Call& call) {
  const Value given = call.get(0, "module_list");
  const bool is_single = given.outline() != nullptr || given.as<Extension>() != nullptr;
  python::Items modules = is_single ? python::Items{{given}} : in.iterate(given);
  const Value language = call.get(call.arguments.size(), "language", Value::none());
  for (Value& module : modules.values) {
    if (module.text() != nullptr) {
      const Value sources = glob_files(in, module, true, call.place);
      module = make_extension(in, false, {call.place, {{module}, {sources}}});
    }
    auto* extension = module.as<Extension>();
    if (extension != nullptr && extension->members["language"].is_none())
      extension->members["language"] = language;
    // With `exclude_failures`, a module that does not compile is left out, so it may be optional.
    if (extension != nullptr && call.find("exclude_failures") != nullptr)
      extension->members["optional"] = {};
  }
  Sequence* result = Sequence::make(in, Sequence::Flavour::List, std::move(modules));
  if (const auto* list = given.as<Sequence>()) result->sure = list->sure;
  return result;
}

/// Whether a class in `cmdclass` catches a failed build of an extension and carries on, which makes
/// the compiler optional.
bool has_fallback(const Value& commands) {
  const auto* table = commands.as<Dict>();
  bool found = false;
  for (std::size_t i = 0; table != nullptr && i < table->entries.size(); ++i) {
    const auto* command = table->entries[i].second.as<python::Class>();
    if (command == nullptr) continue;
    command->node.walk([&](const python::Node& node) {
      if (node.kind != python::Kind::Try) return true;
      const auto goes_on = [](const python::Node& clause) {
        return clause.kind == python::Kind::Except &&
               (clause.back().size() == 0 || clause.back().back().kind != python::Kind::Raise);
      };
      if (std::ranges::none_of(node.children(), goes_on)) return true;
      node[0].walk([&](const python::Node& inner) {
        found = found || is_one_of(python::callee_name(*command->scope.tree, inner),
                                   {"run", "build_extension", "build_extensions"});
      });
      return false;
    });
  }
  return found;
}

/// Reads the arguments of one call of `setup()`.
class SetupCall {
 public:
  SetupCall(Interpreter& in, const Call& call)
      : in_(in), call_(call), folder_(Run::of(in).files.folder) {}

  Declared read(bool is_scikit_build) && {
    add_requirements(declared_.requirements, argument("install_requires"), kRun);
    add_requirements(declared_.others, argument("setup_requires"), kBuild);
    read_extras();
    if (const Text* range = argument("python_requires").text()) {
      declared_.python.add_python(range->value, line_in(*range, range->value));
    } else if (!argument("python_requires").is_none()) {
      declared_.python.blur();
    }
    if (const Text* license = argument("license").text())
      declared_.add_license(license->value, line_in(*license, license->value));

    const std::size_t first = declared_.others.needs.size();
    for_each(declared_.others, argument("ext_modules"),
             [&](const Value& each) { add_module(each); });
    for_each(declared_.others, argument("rust_extensions"),
             [&](const Value& each) { add_module(each); });
    if (has_fallback(argument("cmdclass"))) declared_.others.doubt(first);
    // These arguments of `setup()` build code in ways that are not modelled, so the build's needs
    // are incomplete.
    for (const char* name : {"cffi_modules", "configuration", "libraries"}) {
      if (in_.truth(argument(name), {}).as_bool() != false) declared_.others.blur();
    }
    const Value source = argument("cmake_source_dir");
    if (is_scikit_build && (source.is_none() || source.text() != nullptr)) {
      declared_.inner.insert(
          {InnerProject::System::CMake,
           path_within(folder_.path, source.is_none() ? "" : source.text()->value)});
    }
    return std::move(declared_);
  }

 private:
  Value argument(std::string_view name) const {
    return call_.get(call_.arguments.size(), name, Value::none());
  }

  Line line_in(const Text& text, std::string_view part) const {
    const auto begin = static_cast<std::size_t>(part.data() - text.value.data());
    const Place place = text.locate(Span::of(begin, begin + (part.empty() ? 0 : 1)));
    return line_of(place ? place : call_.place);
  }

  /// Visits the elements of a collection. The needs from an element that may be absent are marked
  /// as uncertain.
  void for_each(Listing& listing, const Value& collection,
                const std::function<void(const Value&)>& visit) {
    if (collection.is_none()) return;
    const Interpreter::Nesting nesting(in_);
    const python::Items items = in_.iterate(collection);
    const auto* sequence = collection.as<Sequence>();
    const std::size_t sure = !items.open ? items.values.size() : sequence ? sequence->sure : 0;
    for (std::size_t i = 0; i < items.values.size(); ++i) {
      in_.step(32);
      const std::size_t first = listing.needs.size();
      const Truth was_stated = listing.is_stated;
      visit(items.values[i]);
      if (i < sure) continue;
      listing.doubt(first);
      listing.is_stated = was_stated;
    }
    if (items.open) listing.blur();
  }

  void add_requirements(Listing& listing, const Value& value, std::uint8_t types,
                        std::string_view extra = "") {
    const Text* text = value.outline();
    if (text == nullptr) {
      for_each(listing, value,
               [&](const Value& each) { add_requirements(listing, each, types, extra); });
      return;
    }
    in_.step(text->value.size());
    const auto locate = [&](std::string_view part) { return line_in(*text, part); };
    if (value.text() != nullptr) return listing.add_lines(text->value, locate, types, extra);
    // For a partly known string such as `"name==" + version`, the name is recorded without bounds.
    const std::string_view start = text->value.substr(0, text->value.find(python::kHole));
    const std::size_t first = listing.needs.size();
    if (const std::size_t sign = start.find_first_of("<>=~!"); sign != std::string_view::npos)
      listing.add_lines(start.substr(0, sign), locate, types, extra);
    if (contains(text->value, ";")) listing.doubt(first);
    listing.blur();
  }

  void read_extras() {
    const Value extras = argument("extras_require");
    const auto* table = extras.as<Dict>();
    if (table == nullptr) {
      if (!extras.is_none()) declared_.extras.blur();
      return;
    }
    for (const auto& [name, list] : table->entries) {
      if (name.text() != nullptr)
        add_requirements(declared_.extras, list, kRun, name.text()->value);
    }
    if (!table->entries.empty()) declared_.extras.is_stated = Truth::Yes;
    if (!table->open) return;
    declared_.extras.doubt();
    declared_.extras.is_stated = Truth::Maybe;
    declared_.extras.blur();
  }

  void add_module(const Value& value) {
    Listing& listing = declared_.others;
    auto* module = value.as<Extension>();
    if (module == nullptr) return listing.blur();
    const Value sources = module->members["sources"];
    const Value language = module->members["language"];
    const bool is_required = in_.truth(module->members["optional"], {}).as_bool() == false;
    if (module->is_rust) {
      const Text* manifest = sources.text();
      if (!is_required || (manifest == nullptr && !sources.is_none())) return listing.blur();
      declared_.inner.insert(
          {InnerProject::System::Cargo,
           path_within(folder_.path, manifest ? folder_of(manifest->value) : "")});
      return;
    }
    std::optional<std::string_view> stated;
    if (language.is_none() || language.text() != nullptr)
      stated = language.is_none() ? "" : language.text()->value;
    const std::size_t first = listing.needs.size();
    for_each(listing, sources, [&](const Value& source) {
      // The file's extension, which gives its language, may be known even if its folder is not.
      const Text* name = in_.to_str(source, module->place).outline();
      if (name == nullptr || name->value.ends_with(python::kHole)) return listing.blur();
      const auto path = Run::of(in_).path_of(source);
      add_compiler(listing, {folder_.files, "", folder_.account}, path ? *path : name->value,
                   stated, line_in(*name, name->value));
    });
    if (!is_required) listing.doubt(first);
    // A linked library is never a certain need, since it may be the system's or one that the script
    // builds.
    const std::size_t first_library = listing.needs.size();
    for (const Value& library : in_.iterate(module->members["libraries"]).values) {
      in_.step(32);
      if (const Text* name = library.text()) {
        listing.needs.push_back({Need::Kind::Library,
                                 std::string(name->value),
                                 line_in(*name, name->value),
                                 {},
                                 kLink});
      }
    }
    listing.doubt(first_library);
  }

  Interpreter& in_;
  const Call& call_;
  const ProjectFolder& folder_;
  Declared declared_;
};

}  // namespace

std::optional<Value> call_build_function(Interpreter& interpreter, std::string_view name,
                                         const Call& call) {
  Run& run = Run::of(interpreter);
  const std::string_view function = name.substr(name.rfind('.') + 1);
  if (function == "cythonize") return cythonize(interpreter, call);
  if (is_one_of(function, {"Extension", "Pybind11Extension", "CppExtension", "CUDAExtension",
                           "RustExtension", "RustBin"}))
    return make_extension(interpreter, function.starts_with("Rust"), call);
  if (name == "pkg_resources.parse_requirements") {
    const Value given = call.get(0);
    python::Items lines =
        given.text() != nullptr ? python::Items{{given}} : interpreter.iterate(given);
    python::Items found{{}, lines.open};
    for (const Value& each : lines.values) {
      found.open = found.open || each.text() == nullptr;
      for (const std::string_view line :
           lines_of(each.text() != nullptr ? each.text()->value : "")) {
        interpreter.step();
        if (!trim(line).empty() && !trim(line).starts_with('#'))
          found.values.emplace_back(interpreter.heap().slice(*each.text(), trim(line)));
      }
    }
    return Sequence::make(interpreter, Sequence::Flavour::List, std::move(found));
  }
  if (function != "setup") return std::nullopt;
  // `setup()` may raise: a script may catch a failed build, and call `setup()` again without its
  // extension modules.
  run.may_raise(call.place);
  run.outcome.calls.push_back(SetupCall(interpreter, call).read(name.starts_with("skbuild")));
  run.outcome.uses_pbr = run.outcome.uses_pbr || call.find("pbr") != nullptr;
  run.finish();
  return Value();
}

}  // namespace spacklint::upstream::script
