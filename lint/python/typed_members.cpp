#include "lint/python/typed_members.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/python/call_check.h"
#include "lint/python/interpreter.h"
#include "lint/python/operand_checks.h"
#include "lint/python/regex_check.h"

namespace spacklint::python {
namespace {

using Family = ApiType::Family;

class TableFunction final : public Object {
 public:
  TableFunction(std::string_view owner, std::string_view name, Value self)
      : owner_(owner), name_(name), self_(self) {}

  Value call(Interpreter& in, const Call& call) override {
    return call_table_member(in, owner_, name_, call, self_).value_or(Value());
  }
  std::string noun() const override { return fmt::format("the function {}()", name_); }
  bool is_function() const override { return true; }

 private:
  std::string_view owner_;
  std::string_view name_;
  Value self_;
};

/// Whether the API table's `type` lacks the member `name`, but a real object that the evaluator
/// models as that type may have it.
bool is_of_a_stand_in(const ApiType& type, std::string_view name, const api::Target& target) {
  if (name.starts_with("__")) return true;
  const bool may_be_python2 = target.failing(api::before("0.20")) == 0;
  if (type.family == Family::Version)
    return api::releases_with_member("GitVersion", name) != 0 &&
           api::releases_with_member(type.name, name) == 0;
  // The evaluator models every iterator and dict view as a list, so lists are allowed their
  // methods.
  if (type.family == Family::List) return name == "isdisjoint" || name == "next";
  if (type.family == Family::String) return name == "decode" && may_be_python2;
  if (type.family == Family::Number) return api::releases_with_member("float", name) != 0;
  return type.name == "dict" &&
         (name == "move_to_end" ||
          (may_be_python2 && (name.starts_with("iter") || name == "has_key")));
}

/// Whether a function of Python's standard library takes only a string, or a path, for this
/// parameter.
bool takes_only_text(std::string_view owner, std::string_view parameter) {
  if (owner == "str") return is_one_of(parameter, {"old", "new", "sub", "suffix"});
  if (owner == "re") return parameter == "string";
  return is_one_of(owner, {"os", "os.path", "shutil", "glob"}) &&
         is_one_of(parameter,
                   {"a", "p", "s", "path", "pathname", "src", "dst", "name", "filename"});
}

bool check_standard_arguments(Interpreter& in, const api::Entry& form,
                              std::span<const api::Parameter> parameters, const Call& call) {
  if (call.incomplete) return true;
  if (form.owner == "list" && form.name == "extend") {
    check_extension(in, call.get(0), call.place);
    return check_protocol(in, call.get(0), Protocol::Iterate, call.arguments[0].place);
  }
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const api::Parameter* parameter = parameter_for(parameters, call, i);
    const CallArgument& argument = call.arguments[i];
    if (parameter == nullptr) continue;
    // Many functions of `os` take a file descriptor for a path.
    const bool may_be_descriptor =
        form.owner == "os" && family_of(argument.value) == Family::Number;
    if (takes_only_text(form.owner, parameter->name) && !parameter->has_default &&
        !may_be_descriptor && !require_string(in, form.name, argument)) {
      return false;
    }
    if (form.owner == "re" && parameter->name == "pattern" && form.name != "escape" &&
        !check_pattern(
            in, argument,
            call.find("flags") != nullptr || call.arguments.size() >= parameters.size())) {
      return false;
    }
  }
  return true;
}

/// Whether the function has no side effect, so that it is called for its result alone.
bool is_pure(const api::Entry& form) {
  if (is_one_of(form.owner, {"str", "Prefix", "StandardVersion"})) return form.type != "int";
  if (form.owner == "os.path") return !form.name.starts_with("get");
  return form.owner == "re" && form.name == "sub";
}

/// The member's newest row in the API table for the targeted releases of Spack. Returns nothing if
/// a release that must be supported lacks the member.
std::optional<api::Entry> form_in(api::Target target, std::string_view owner,
                                  std::string_view name) {
  const auto form = api::find_member(owner, name, target.releases);
  const bool is_lacking = form && target.failing(form->releases) != 0 &&
                          target.failing(api::releases_with_member(owner, name)) != 0;
  return is_lacking ? std::nullopt : form;
}

}  // namespace

std::optional<Value> table_member(Interpreter& in, std::string_view owner, std::string_view name,
                                  const Value& self) {
  const api::Target target = in.world().target();
  const auto form = form_in(target, owner, name);
  if (!form) return std::nullopt;
  if (form->kind == api::Kind::Module) return Value();
  if (form->kind != api::Kind::Property && form->kind != api::Kind::Attribute)
    return in.heap().make<TableFunction>(owner, form->name, self);
  // A member that is an attribute or property now may have been a method in an older targeted
  // release. Its value is then unknown.
  const api::Releases others = target.releases & ~form->releases;
  const auto older = others != 0 ? api::find_member(owner, name, others) : std::nullopt;
  if (older && older->kind == api::Kind::Method) return Value();
  return form->type == "None" ? Value() : value_of_type(form->type);
}

std::optional<Value> typed_attribute(Interpreter& in, const Value& self, std::string_view name) {
  const ApiType& type = *type_of(self);
  if (auto member = table_member(in, type.name, name, self)) return member;
  if (type.name == "Prefix") return &type;
  if (!type.is_closed || is_of_a_stand_in(type, name, in.world().target())) return Value();
  return std::nullopt;
}

bool may_have_attribute(Interpreter& in, const Value& self, std::string_view name) {
  return form_in(in.world().target(), type_of(self)->name, name) || typed_attribute(in, self, name);
}

std::optional<Value> call_table_member(Interpreter& in, std::string_view owner,
                                       std::string_view name, const Call& call, const Value& self) {
  const api::Target target = in.world().target();
  std::optional<api::Entry> fitting;
  std::span<const api::Parameter> parameters;
  api::Releases working = 0;
  std::string misfit;
  // The signatures of the targeted releases are tried first. Those of other releases only tell
  // whether the call fails in every release, or just in some.
  for (api::Releases left : {target.releases, api::kEveryRelease & ~target.releases}) {
    while (const auto form = api::find_member(owner, name, left)) {
      const std::span<const api::Parameter> listed = api::parameters_of(
          form->parameters.empty() && form->kind == api::Kind::Class ? "..." : form->parameters);
      std::string why = find_misfit(listed, call);
      if (why.empty()) working |= form->releases & left;
      if (why.empty() && !fitting) std::tie(fitting, parameters) = std::pair(form, listed);
      if (misfit.empty()) misfit = std::move(why);
      left &= ~form->releases;
      if (fitting && !target.is_stated) break;
    }
    if (misfit.empty() || target.failing(working) == 0) break;
  }
  if (const api::Releases failing = target.failing(working); failing != 0 && !misfit.empty()) {
    const std::string called = name == "__call__" ? noun_for(self) : fmt::format("{}()", name);
    in.raise({.cause = Raise::Cause::Arguments,
              .type = "TypeError",
              .place = call.place,
              .message = fmt::format("{} {}", called, misfit),
              .releases = working != 0 ? failing : 0});
    return std::nullopt;
  }
  if (!fitting) return Value();
  if (!check_standard_arguments(in, *fitting, parameters, call)) return std::nullopt;
  if (is_pure(*fitting)) in.mark_pure(call.place);
  if (auto result = in.world().called(in, *fitting, self, call)) return result;
  return value_of_type(fitting->type);
}

Value raise_missing_member(Interpreter& in, const Value& object, std::string_view name,
                           Place place) {
  if (place.text().ends_with(name))
    place.span = Span::of(place.span.end - name.size(), place.span.end);
  Raise fault{.cause = Raise::Cause::Member,
              .type = "AttributeError",
              .place = place,
              .message = fmt::format("{} has no '{}'", noun_for(object), name),
              .subject = object,
              .name = name};
  if (const ApiType* type = type_of(object)) {
    const api::Target target = in.world().target();
    const api::Releases working = api::releases_with_member(type->name, name);
    fault.releases = working != 0 ? target.failing(working) : 0;
    Suggester suggester(name);
    for (const api::Entry& entry : api::entries(type->name)) {
      if ((entry.releases & target.releases) != 0 && entry.name != name)
        suggester.consider(entry.name);
    }
    fault.meant = suggester.best();
  }
  if (object.object() != nullptr) object.object()->explain_missing(in, fault);
  return in.raise(std::move(fault));
}

bool require_string(Interpreter& in, std::string_view function, const CallArgument& argument) {
  const Object* object = argument.value.object();
  if (!is_never_string(argument.value) && (object == nullptr || !object->is_function()))
    return true;
  const Family family = family_of(argument.value);
  in.raise(
      {.cause = Raise::Cause::Type,
       .type = "TypeError",
       .place = argument.place,
       .message = fmt::format("{} needs a string here, but is given {}",
                              contains(function, " ") ? function : fmt::format("{}()", function),
                              noun_for(argument.value)),
       .help = family == Family::List || family == Family::Tuple ? "unpack it with *, or join it"
               : family == Family::Version || family == Family::Number ? "wrap it in str()"
                                                                       : ""});
  return false;
}

}  // namespace spacklint::python
