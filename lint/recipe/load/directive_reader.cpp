#include "lint/recipe/load/directive_reader.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/containers.h"
#include "lint/recipe/load/spack_objects.h"

namespace spacklint {
namespace {

using python::CallArgument;
using python::Items;
using python::Value;

/// What `patch()` returns, for the `patches=` of a dependency.
class PatchHandle final : public python::Object {
 public:
  explicit PatchHandle(PatchDirective& declared) : patch(declared) {}
  PatchDirective& patch;
};

/// The value that any directive but `patch()` returns. It is a function that only Spack calls.
class DirectiveResult final : public python::Object {
  std::string noun() const override { return "the result of a directive"; }
  bool is_function() const override { return true; }
};

}  // namespace

DirectiveReader::DirectiveReader(Declarer& declarer, python::Interpreter& interpreter,
                                 const Signature& signature, const python::Call& call)
    : declarer_(declarer),
      interpreter_(interpreter),
      signature_(signature),
      call_(call),
      bound_(bind(declarer, interpreter, signature, call)),
      incomplete_(bound_.is_incomplete()) {}

BoundCall DirectiveReader::bind(const Declarer& declarer, python::Interpreter& interpreter,
                                const Signature& signature, const python::Call& call) {
  SmallVector<const python::Call*, 4> defaults;
  for (const Declarer::Context& context : declarer.contexts_) {
    if (!context.is_when) defaults.push_back(&context.arguments);
  }
  return {interpreter, signature, call, defaults};
}

void DirectiveReader::give_up() {
  declarer_.doubt(
      signature_.facts, call_.place,
      fmt::format("an argument of this {}() is not known, or not valid", signature_.name));
}

/// Reports a directive that cannot take the `when=` keyword that an enclosing `with when(...)`
/// block passes to it.
void DirectiveReader::check_in_block() const {
  const CallArgument* own = bound_.given("when");
  if (is_one_of(signature_.name, {"version", "maintainers"})) {
    bound_.reject(call_.place, "it cannot stand in a `with when(...)` block");
  } else if (own != nullptr && !own->keyword) {
    bound_.reject(own->place, "in a `with when(...)` block, a condition needs its keyword", 0,
                  "write when= before it");
  } else if (own != nullptr && own->value.as_bool().value_or(false)) {
    bound_.reject(own->place, "in a `with when(...)` block, a condition must be a string");
  }
}

const Text* DirectiveReader::text_of(const Value& value) const {
  return value.text() != nullptr ? value.text() : interpreter_.to_str(value, call_.place).text();
}

const Text* DirectiveReader::text(std::string_view parameter) const {
  const CallArgument* given = argument(parameter);
  return given != nullptr ? interpreter_.to_str(given->value, given->place).text() : nullptr;
}

SpecText DirectiveReader::as_spec(const Text& text) const {
  // Interned specs outlive the heap, but must count against its limit.
  interpreter_.heap().charge(text.value.size());
  return {&text, &intern_spec(text.value, declarer_.spec_syntax())};
}

std::optional<SpecText> DirectiveReader::required_spec(const Value& value) {
  const Text* written = value.is_none() ? nullptr : text_of(value);
  const auto spec = written != nullptr ? std::optional(as_spec(*written)) : std::nullopt;
  if (!spec || spec->spec() == nullptr) give_up();
  return spec;
}

void DirectiveReader::add_condition(const Value& condition, ConditionParts& parts,
                                    When& when) const {
  if (condition.is_none() || condition.as_bool().value_or(false)) return;
  const Text* written = condition.as_number() ? nullptr : text_of(condition);
  when.partly_unknown = when.partly_unknown || written == nullptr;
  if (written != nullptr && !trim(written->value).empty()) parts.push_back(as_spec(*written));
}

bool DirectiveReader::read_condition() {
  ConditionParts parts;
  bool in_when_block = false;
  for (const Declarer::Context& context : declarer_.contexts_) {
    if (!context.is_when) continue;
    in_when_block = true;
    const std::size_t outer_parts = parts.size();
    add_condition(context.arguments.get(0, "condition"), parts, when_);
    if (parts.size() == outer_parts) continue;
    const Place origin = parts.back().text->origin;
    const Place heading = context.arguments.place;
    parts.back().heads_a_block = origin.file == heading.file && heading.span.contains(origin.span);
  }
  if (in_when_block) check_in_block();
  if (const CallArgument* own = argument("when")) {
    const bool switched_off = !own->value.as_bool().value_or(true);
    // Inside a `with when(...)` block, Spack ignores a `when=False`.
    if (switched_off && !in_when_block) return false;
    if (!switched_off) add_condition(own->value, parts, when_);
  }
  when_.partly_unknown = when_.partly_unknown || incomplete_;
  if (!parts.empty()) when_.parts = interpreter_.heap().copy<SpecText>(parts);
  return true;
}

std::string DirectiveReader::identity(std::string_view detail) const {
  const std::array<std::uintptr_t, 3> where = {reinterpret_cast<std::uintptr_t>(call_.place.file),
                                               call_.place.span.begin,
                                               interpreter_.site().span.begin};
  constexpr std::size_t kUsualBytes = 240;
  std::string key;
  key.reserve(kUsualBytes);
  key.append(reinterpret_cast<const char*>(where.data()), sizeof(where)).append(detail);
  for (const SpecText& part : when_.parts) key.append(" ").append(trim(part.text->value));
  const auto add_value = [&](const Value& value) {
    const Text* written = text_of(value);
    key.append("\n").append(written != nullptr ? written->value : "");
  };
  for (const CallArgument& given : call_.arguments) {
    if (given.value.object() == nullptr) {
      add_value(given.value);
      continue;
    }
    for (const Value& item : interpreter_.iterate(given.value).values) add_value(item);
    add_value(given.value);
  }
  for (const CallArgument& given : bound_.arguments()) add_value(given.value);
  return key;
}

template <typename T>
T& DirectiveReader::add(std::string_view detail) {
  T* directive = interpreter_.heap().make<T>();
  directive->call = call_.place;
  directive->site = interpreter_.site() ? interpreter_.site() : call_.place;
  directive->when = when_;
  directive->certain = interpreter_.guard() == nullptr && !is_built_in_file(*call_.place.file);
  declarer_.pending_.directives.emplace_back(directive);
  if (declarer_.merged_ != nullptr) declarer_.pending_.keys.push_back(identity(detail));
  return *directive;
}

Value DirectiveReader::read() {
  const std::string_view name = signature_.name;
  if (!read_condition()) return {};
  check_arguments(bound_);
  const bool needs_first = signature_.positional > 0 && name != "redistribute";
  if (needs_first && argument(signature_.parameters[0]) == nullptr) {
    give_up();
  } else if (name == "depends_on" || name == "extends") {
    read_dependency();
  } else if (name == "version") {
    read_version();
  } else if (name == "variant") {
    read_variant();
  } else if (name == "conflicts") {
    if (const auto spec = required_spec(argument("conflict_spec")->value)) {
      auto& conflict = add<ConflictDirective>();
      conflict.spec = *spec;
      conflict.message = text("msg");
    }
  } else if (name == "patch") {
    return read_patch();
  } else if (name == "provides") {
    if (incomplete_) give_up();
    read_provides();
  } else if (name == "requires") {
    read_requirement();
  } else if (name == "resource") {
    if (incomplete_) give_up();
    add<ResourceDirective>().arguments = source_arguments();
  } else if (name == "build_system") {
    read_build_system();
  } else if (name == "license" || (!when_.parts.empty() && name != "maintainers")) {
    if (name == "redistribute") check_source_condition();
    auto& other = add<OtherDirective>();
    other.name = name;
    if (name == "license") other.license = text(signature_.parameters[0]);
  }
  static DirectiveResult result;
  return name == "patch" ? Value() : &result;
}

std::span<const Argument> DirectiveReader::source_arguments() const {
  SmallVector<Argument, 4> arguments;
  for (const CallArgument& given : bound_.arguments()) {
    if (given.value.is_none() || is_one_of(given.name, {"ver", "url_or_filename", "when"}))
      continue;
    const Value truth =
        given.value.is_unknown() ? Value() : interpreter_.truth(given.value, given.place);
    const bool is_plain = given.value.text() != nullptr || given.value.as_bool() || !given.place;
    arguments.emplace_back(
        given.name, given.keyword, given.place, given.value.text(), truth.as_bool(),
        static_cast<std::uint32_t>(is_plain ? 0 : stable_hash(given.place.text())));
  }
  return interpreter_.heap().copy<Argument>(arguments);
}

void DirectiveReader::check_source_condition() const {
  const CallArgument* source = argument("source");
  if (source == nullptr || source->value.as_bool().value_or(true)) return;
  for (const SpecText& part : when_.parts) {
    const Spec* spec = part.spec();
    if (spec != nullptr &&
        !(spec->variants.empty() && spec->settings.empty() && spec->dependencies.empty()))
      bound_.reject(call_.place, "for the sources, its condition may only name versions");
  }
}

void DirectiveReader::read_version() {
  const Text* name = text("ver");
  auto version = name != nullptr ? Version::parse(name->value) : std::nullopt;
  if (!version || incomplete_) give_up();
  if (!version) return;
  auto& directive = add<VersionDirective>();
  directive.name = name;
  directive.version = std::move(*version);
  directive.arguments = source_arguments();
  directive.certain = directive.certain && !incomplete_;
}

std::uint8_t DirectiveReader::read_types() {
  const CallArgument* given = argument("type");
  if (given == nullptr && incomplete_) return kAnyType;
  if (given == nullptr) {
    // Until Spack 0.18, the default type of `extends` also included "link".
    const bool runs = signature_.name == "extends";
    const bool links = !runs || declarer_.module_.dialect() == Dialect::Early;
    return kBuild | (runs ? kRun : 0) | (links ? kLink : 0);
  }
  const Items names =
      given->value.text() != nullptr ? Items{{given->value}} : interpreter_.iterate(given->value);
  std::uint8_t types = names.open ? kAnyType : 0;
  for (const Value& value : names.values) {
    const std::string_view name = value.text() != nullptr ? value.text()->value : "all";
    const int type = name == "build"  ? kBuild
                     : name == "link" ? kLink
                     : name == "run"  ? kRun
                     : name == "test" ? kTest
                                      : kAnyType;
    types |= type;
  }
  return types;
}

void DirectiveReader::read_dependency() {
  const auto spec = required_spec(argument("spec")->value);
  if (!spec) return;
  auto& dependency = add<DependencyDirective>();
  dependency.spec = *spec;
  dependency.types = read_types();
  attach_patches(dependency);
  dependency.is_extension = signature_.name == "extends";
  if (dependency.is_extension && dependency.name() == "python" &&
      declarer_.module_.package() != "python-venv" &&
      declarer_.module_.dialect() != Dialect::Early) {
    auto& environment = add<DependencyDirective>("implied");
    environment.spec = as_spec(*interpreter_.heap().text("python-venv", spec->text->origin));
    environment.types = kBuild | kRun;
    environment.implied = true;
  }
}

void DirectiveReader::attach_patches(DependencyDirective& dependency) {
  const CallArgument* given = argument("patches");
  if (given == nullptr) return;
  dependency.has_patches = true;
  const auto* list = given->value.as<python::Sequence>();
  for (const Value& value : list != nullptr ? list->values : std::vector{given->value}) {
    PatchDirective* patch = nullptr;
    if (value.text() != nullptr) {
      patch = &add<PatchDirective>(value.text()->value);
      patch->location = value.text();
      patch->when = {};
    } else if (const auto* handle = value.as<PatchHandle>()) {
      // A `patch()` that was called in another module belongs to that module's class, and is
      // skipped.
      if (contains(declarer_.pending_.directives, AnyDirective(&handle->patch)))
        patch = &handle->patch;
    }
    if (patch != nullptr) patch->dependency = dependency.name().empty() ? "?" : dependency.name();
  }
}

Value DirectiveReader::read_patch() {
  const Text* location = text("url_or_filename");
  if (location == nullptr) {
    give_up();
    return {};
  }
  auto& patch = add<PatchDirective>();
  patch.location = location;
  patch.arguments = source_arguments();
  return interpreter_.heap().make<PatchHandle>(patch);
}

void DirectiveReader::read_requirement() {
  std::vector<SpecText> alternatives;
  for (std::size_t i = 0; i < call_.positional_count(); ++i) {
    if (const auto spec = required_spec(call_.get(i))) alternatives.push_back(*spec);
  }
  const Text* policy = text("policy");
  auto& requirement = add<RequirementDirective>();
  requirement.certain =
      requirement.certain && !incomplete_ && alternatives.size() == call_.positional_count();
  requirement.alternatives = std::move(alternatives);
  requirement.exactly_one =
      argument("policy") == nullptr || (policy != nullptr && policy->value == "one_of");
  requirement.message = text("msg");
}

void DirectiveReader::add_values(VariantDirective& variant, const Items& items, int group,
                                 const When& when) {
  const python::Interpreter::Nesting nesting(interpreter_);
  variant.open = variant.open || items.open;
  interpreter_.heap().charge(items.values.size() * sizeof(VariantValue));
  for (const Value& value : items.values) {
    if (const auto* conditional = value.as<ConditionalValues>()) {
      ConditionParts parts;
      When inner;
      add_condition(conditional->when, parts, inner);
      inner.parts = interpreter_.heap().copy<SpecText>(parts);
      add_values(variant, conditional->values, group, inner);
    } else if (const Text* written = text_of(value)) {
      variant.values.push_back({written, when, group});
    } else {
      variant.open = true;
    }
  }
}

void DirectiveReader::read_provides() {
  std::vector<std::string_view> earlier;
  for (std::size_t i = 0; i < call_.positional_count(); ++i) {
    const auto spec = required_spec(call_.get(i));
    if (!spec) continue;
    auto& provides = add<ProvidesDirective>(spec->text->value);
    provides.spec = *spec;
    provides.together = earlier;
    if (spec->spec() != nullptr) earlier.push_back(spec->spec()->name);
  }
}

void DirectiveReader::read_variant() {
  using Kind = VariantDirective::Kind;
  const Text* name = text("name");
  if (name == nullptr) return give_up();
  auto& variant = add<VariantDirective>();
  variant.name = name;
  const auto flag = [&](std::string_view parameter) {
    const CallArgument* given = argument(parameter);
    return given == nullptr ? std::optional(false)
                            : interpreter_.truth(given->value, given->place).as_bool();
  };
  variant.sticky = flag("sticky").value_or(false);
  variant.description_missing = !incomplete_ && !flag("description").value_or(true);

  const CallArgument* values = argument("values");
  const auto* sets = values != nullptr ? values->value.as<DisjointSets>() : nullptr;
  const CallArgument* given_default = argument("default");
  Value default_value = given_default != nullptr ? given_default->value : Value::none();
  if (sets != nullptr && given_default == nullptr) default_value = sets->default_value;
  if (default_value.as<python::Sequence>() != nullptr) {
    const Value join = *interpreter_.find_attribute(interpreter_.heap().text(",", call_.place),
                                                    "join", call_.place);
    // Spack 1.x joins a tuple default with commas, which raises for an item that is not a string.
    // For other sequences, and in older releases, a failure to join is not a fault.
    const bool may_raise = family_of(default_value) == python::ApiType::Family::Tuple &&
                           declarer_.module_.dialect() == Dialect::Current;
    interpreter_.under(may_raise ? Value::boolean(true) : Value(), [&] {
      default_value = interpreter_.call(join, {default_value}, given_default->place);
    });
  }
  const bool values_known = values == nullptr || !values->value.is_unknown();
  variant.default_missing = default_value.is_none() && values_known && !incomplete_;
  if (!default_value.is_none()) {
    variant.default_value =
        interpreter_
            .to_str(default_value, given_default != nullptr ? given_default->place : call_.place)
            .text();
  }

  const auto multi = flag("multi");
  if (multi && values_known && !incomplete_)
    variant.kind = *multi || sets != nullptr ? Kind::Multi : Kind::Single;
  if (sets != nullptr) {
    for (const Items& set : sets->sets)
      add_values(variant, set, static_cast<int>(&set - sets->sets.data()), {});
  } else if (values != nullptr) {
    add_values(
        variant,
        values->value.text() != nullptr ? Items{{}, true} : interpreter_.iterate(values->value), 0,
        {});
  } else if (variant.default_value != nullptr &&
             is_one_of(to_lower(variant.default_value->value), {"true", "false", "0", "1"}) &&
             (default_value.text() == nullptr || !is_digit(default_value.text()->value[0]))) {
    add_values(variant, {{Value::boolean(true), Value::boolean(false)}}, 0, {});
    if (variant.kind == Kind::Single) variant.kind = Kind::Boolean;
  } else {
    variant.open = true;
    if (variant.default_value == nullptr) variant.kind = Kind::Unknown;
  }
  variant.open = variant.open || incomplete_;
  if (variant.kind == Kind::Single && !variant.open && variant.values.size() == 2 &&
      variant.allows("True") && variant.allows("False")) {
    variant.kind = Kind::Boolean;
  }
}

void DirectiveReader::read_build_system() {
  auto& variant = add<VariantDirective>();
  variant.name = interpreter_.heap().text("build_system", call_.place);
  variant.kind = VariantDirective::Kind::Single;
  Items values{{}, incomplete_};
  for (std::size_t i = 0; i < call_.positional_count(); ++i) values.values.push_back(call_.get(i));
  add_values(variant, values, 0, {});
  variant.default_value = text("default");
  if (argument("default") == nullptr && !variant.values.empty())
    variant.default_value = variant.values[0].text;
}

}  // namespace spacklint
