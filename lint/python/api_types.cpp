#include "lint/python/api_types.h"

#include <map>
#include <mutex>

#include "lint/api/table.h"
#include "lint/base/string_table.h"
#include "lint/base/strings.h"

namespace spacklint::python {
namespace {

using Family = ApiType::Family;

Family family_named(std::string_view name) {
  if (name == "NoneType") return Family::None;
  if (is_one_of(name, {"int", "float", "bool"})) return Family::Number;
  if (name == "str" || name == "Prefix") return Family::String;
  if (name == "list") return Family::List;
  if (name == "tuple") return Family::Tuple;
  if (name == "StandardVersion") return Family::Version;
  return is_one_of(name, {"FileList", "LibraryList", "HeaderList"}) ? Family::Files : Family::Other;
}

/// The one shared ApiType for the name `written`, which is created on first use.
const ApiType& intern(std::string_view written) {
  const std::size_t bracket = written.find('[');
  const std::size_t length = written.substr(0, bracket).find_last_not_of('?') + 1;
  ApiType type{.family = family_named(written.substr(0, length))};
  if (bracket != std::string_view::npos) {
    (type.family == Family::String ? type.source : type.element) =
        ApiType::named(written.substr(bracket + 1, written.rfind(']') - bracket - 1));
  } else if (type.family == Family::Files) {
    type.element = ApiType::named("str");
  }
  static std::mutex mutex;
  static std::map<std::string, ApiType> types;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = types.try_emplace(std::string(written), type);
  if (is_new) {
    const std::string_view name = std::string_view(entry->first).substr(0, length);
    entry->second.name = api::releases_with(name) != 0 ? name : "";
    // Specs, packages and stages are not closed types: recipes add members of their own to specs
    // and packages, and one class of stage may be used in place of another.
    entry->second.is_closed =
        type.family != Family::Other ||
        is_one_of(name, {"dict", "set", "Executable", "MakeExecutable", "EnvironmentModifications",
                         "ArchSpec", "Microarchitecture", "FileFilter", "tty"});
  }
  return entry->second;
}

}  // namespace

const ApiType* ApiType::named(std::string_view written) {
  if (written.empty()) return nullptr;
  static StringTable<const ApiType*> seen;
  if (const ApiType* const* found = seen.find(written)) return *found;
  const ApiType& type = intern(written);
  return seen.find_or_add(written, [&] { return type.name.empty() ? nullptr : &type; });
}

Value value_of_type(std::string_view written) {
  if (written == "None") return Value::none();
  const ApiType* type = ApiType::named(written);
  return type != nullptr ? Value(type) : Value();
}

Value some_string() {
  static const ApiType* const string = ApiType::named("str");
  return string;
}

const ApiType* type_of(const Value& value) {
  static const struct {
    const ApiType* none = ApiType::named("NoneType");
    const ApiType* boolean = ApiType::named("bool");
    const ApiType* integer = ApiType::named("int");
    const ApiType* real = ApiType::named("float");
    const ApiType* string = ApiType::named("str");
    const ApiType* list = ApiType::named("list");
    const ApiType* tuple = ApiType::named("tuple");
  } common;
  switch (value.type()) {
    case Value::Type::Typed:
      return value.typed();
    case Value::Type::Partial:
    case Value::Type::Str:
      return common.string;
    case Value::Type::None:
      return common.none;
    case Value::Type::Bool:
      return common.boolean;
    case Value::Type::Int:
      return common.integer;
    case Value::Type::Float:
      return common.real;
    case Value::Type::Object: {
      const std::string_view name = value.object()->type_name();
      if (name.empty()) return nullptr;
      return name == "tuple" ? common.tuple : name == "list" ? common.list : ApiType::named(name);
    }
    default:
      return nullptr;
  }
}

bool is_never_string(const Value& value) {
  const ApiType* type = type_of(value);
  return type != nullptr && type->family != Family::String;
}

std::string noun_for(const Value& value) {
  if (value.object() != nullptr) {
    if (std::string noun = value.object()->noun(); !noun.empty()) return noun;
  }
  const ApiType* type = type_of(value);
  if (type == nullptr) return "this value";
  static const std::map<std::string_view, std::string_view> kNouns = {
      {"NoneType", "None"},
      {"str", "a string"},
      {"StandardVersion", "a Version"},
      {"Spec", "a spec"},
      {"tty", "the tty of spack.package"},
      {"PackageBase", "a package"},
      {"EnvironmentModifications", "env"},
      {"CompilerAdaptor", "self.compiler"},
      {"CompilerSpec", "spec.compiler"},
      {"Microarchitecture", "a target"},
      {"VariantValue", "a variant object"}};
  if (const auto found = kNouns.find(type->name); found != kNouns.end())
    return std::string(found->second);
  return (contains("aeiouAEIOU", type->name.substr(0, 1)) ? "an " : "a ") + std::string(type->name);
}

Value join(const Value& a, const Value& b) {
  if (a.same(b) || a.is_copy_of(b)) return a;
  const ApiType* first = type_of(a);
  const ApiType* second = type_of(b);
  if (first == nullptr || second == nullptr || !first->is_closed) return {};
  if (first == second) return first;
  // The types must have the same name. A Prefix has every attribute and a plain string does not, so
  // neither can represent the other.
  return first->name == second->name ? value_of_type(first->name) : Value();
}

}  // namespace spacklint::python
