#include "lint/methods/method_world.h"

#include <algorithm>

#include "lint/api/table.h"
#include "lint/base/strings.h"
#include "lint/methods/hook_results.h"
#include "lint/methods/inherited_members.h"
#include "lint/methods/spack_calls.h"
#include "lint/python/builtins.h"
#include "lint/python/nodes.h"
#include "lint/python/typed_members.h"

namespace spacklint {

using python::Call;
using python::Interpreter;
using python::Value;

void MethodWorld::begin(const MethodEntry& entry) {
  entry_ = &entry;
  listed_.clear();
}

Reach MethodWorld::reach(Interpreter& interpreter) const {
  return {entry_, interpreter.guard(), interpreter.is_catching(), interpreter.is_specialised()};
}

Value MethodWorld::record(Interpreter& interpreter, SpecUse use) {
  use.entry = entry_;
  use.guard = interpreter.guard();
  use.caught = interpreter.is_catching();
  use.is_implied = use.is_implied || interpreter.tries_an_alternative();
  interpreter.heap().charge(sizeof(SpecUse));
  result_.uses.push_back(use);
  return interpreter.heap().make<python::Guard>(
      python::Guard::Kind::Test, static_cast<std::uint32_t>(result_.uses.size() - 1));
}

Value MethodWorld::test_spec(Interpreter& interpreter, SpecUse::Kind kind, Receiver receiver,
                             const Value& text, Place site) {
  const Text* written = text.text() != nullptr || text.object() != nullptr
                            ? interpreter.to_str(text, site).text()
                            : nullptr;
  if (written == nullptr) return {};
  interpreter.heap().charge(written->value.size());
  return record(interpreter, {.kind = kind,
                              .receiver = receiver,
                              .text = written,
                              .parsed = &intern_spec(written->value, recipe_.spec_syntax()),
                              .site = site});
}

void MethodWorld::need(Interpreter& interpreter, BuildNeed::Kind kind, std::string_view name,
                       Place place) {
  interpreter.heap().charge(sizeof(BuildNeed));
  result_.needs.push_back({kind, name, place, reach(interpreter)});
}

bool MethodWorld::follows(Interpreter& interpreter, const python::Function& function) {
  constexpr std::size_t kDeepestCall = 5;
  return function.closure.tree == recipe_.syntax && interpreter.call_depth() < kDeepestCall &&
         !interpreter.is_running(function);
}

Value MethodWorld::declare(Interpreter&, const Signature& directive, const Call& call) {
  result_.directives.push_back({directive.name, call.place});
  return {};
}

void MethodWorld::raised(Interpreter& interpreter, const python::Raise& fault) {
  using Cause = python::Raise::Cause;
  // Some exceptions are not reported, because a method may raise on purpose, read globals that
  // other code sets, and fill containers in ways that the evaluator does not see.
  const bool is_missing_key = fault.type == "KeyError" && interpreter.tries_an_alternative();
  if (fault.cause == Cause::Statement || fault.cause == Cause::Name ||
      (fault.cause == Cause::Data && !is_missing_key) || fault.cause == Cause::Bases ||
      fault.place.file != recipe_.file) {
    return;
  }
  interpreter.heap().charge(sizeof(MethodFault) + fault.message.size());
  const bool is_of_self = dynamic_cast<python::Instance*>(fault.subject.object()) != nullptr;
  result_.faults.emplace_back(MethodFault{fault, reach(interpreter), is_of_self})
      .raise.subject = {};
}

void MethodWorld::noticed(Interpreter& interpreter, const python::Mistake& mistake) {
  if (mistake.place.file != recipe_.file) return;
  interpreter.heap().charge(sizeof(MethodMistake) + mistake.message.size());
  result_.mistakes.push_back({mistake, reach(interpreter)});
}

std::optional<Value> MethodWorld::called(Interpreter& interpreter, const api::Entry& function,
                                         const Value& self, const Call& call) {
  result_.steps.note_call(function.name, call, reach(interpreter));
  return check_spack_call(interpreter, function, self, call);
}

std::optional<Value> MethodWorld::global(Interpreter& interpreter, std::string_view name,
                                         Place place) {
  if (name == "env" || name == "environ") return python::environment_object();
  const api::Target target = recipe_.target;
  api::Releases given = 0;
  for (const std::string_view scope :
       {api::kPackageStar, api::kSpackStar, api::kImplicitImport, api::kBuildGlobals})
    given |= api::releases_with(scope, name);
  // In Spack 1.x, `make`, `gmake` and `ninja` are placeholders that raise unless a dependency
  // replaces them.
  const bool is_tool =
      is_one_of(name, {"make", "gmake", "ninja"}) && target.failing(api::kBefore1) != 0;
  if (is_tool || target.failing(given) != 0)
    need(interpreter, BuildNeed::Kind::Global, name, place);
  if (name.starts_with("spack_") && api::releases_with(api::kBuildGlobals, name) != 0)
    return python::some_string();
  for (const std::string_view scope :
       {api::kBuildGlobals, api::kPackageStar, api::kDependencyGlobals}) {
    const auto form = api::find(scope, name, target.releases);
    if (!form || (form->kind == api::Kind::Attribute && form->type.empty())) continue;
    if (name == "tty" && form->kind == api::Kind::Class) return python::value_of_type(name);
    // Most classes stay unknown, since code also reads their members, derives from them or catches
    // them. Only the classes listed here are modelled as functions.
    const bool is_only_called = is_one_of(name, {"Executable", "MakeExecutable", "FileFilter",
                                                 "LibraryList", "HeaderList", "Prefix"});
    if (form->kind == api::Kind::Module || (form->kind == api::Kind::Class && !is_only_called))
      break;
    return python::table_member(interpreter, scope, name);
  }
  return std::nullopt;
}

void MethodWorld::returned(Interpreter& interpreter, const Value& result, Place place) {
  if (entry_ != nullptr)
    result_.steps.note_result(interpreter.heap(), result, place, reach(interpreter));
  if (entry_ != nullptr && entry_->caller != MethodEntry::Caller::Recipe)
    check_hook_result(interpreter, result, place);
}

void MethodWorld::listed(Interpreter& interpreter, const Value& item, Place place) {
  result_.steps.note_item(interpreter.heap(), item, place, reach(interpreter));
  if (python::is_never_string(item) || (item.object() != nullptr && item.object()->is_function()))
    listed_.emplace_back(item, place);
}

void MethodWorld::joined(Interpreter& interpreter, const Value& left, const Value& right,
                         Place place) {
  const auto may_begin_flag = [](const Value& string) {
    const Text* text = string.outline();
    return text != nullptr &&
           (text->value.starts_with('-') || text->value.starts_with(python::kFlagsHole));
  };
  if (place.file != recipe_.file ||
      !(may_begin_flag(right) ||
        std::ranges::any_of(right.alternatives(), may_begin_flag, &python::Alternative::value)))
    return;
  interpreter.heap().charge(sizeof(Seam));
  result_.seams.push_back({left, right, place, reach(interpreter)});
}

Place MethodWorld::where_listed(const Value& item) const {
  const auto last = std::find_if(listed_.rbegin(), listed_.rend(), [&](const auto& each) {
    return each.first.same(item) || each.first.is_copy_of(item);
  });
  return last != listed_.rend() ? last->second : Place();
}

std::optional<Value> MethodWorld::class_attribute(Interpreter& interpreter, python::Class& cls,
                                                  std::string_view name) {
  if (name == "versions" || name == "name")
    return SpackWorld::class_attribute(interpreter, cls, name);
  const InheritedMembers inherited(cls);
  const bool may_exist =
      name.starts_with('_') || api::is_set_by_directives(name) || inherited.is_incomplete() ||
      !InheritedMembers::owner_of(inherited.owners(), name, recipe_.target.releases).empty();
  return may_exist ? std::optional(Value()) : std::nullopt;
}

void MethodWorld::enter_context(const Call& arguments, bool is_when) {
  if (!is_when || arguments.place.file != recipe_.file) return;
  // A function that the class body calls by its bare name runs while the directives are declared.
  const python::SyntaxTree& tree = *recipe_.syntax;
  const auto calls_entry = [&](const python::Node& call) {
    return call[0].kind == python::Kind::Name && tree.text(call[0]) == entry_->name &&
           python::function_around(tree, call.span) == nullptr;
  };
  if (std::ranges::any_of(tree.nodes_of(python::Kind::Call), calls_entry)) return;
  result_.mistakes.push_back({{python::Mistake::Cause::IdleCondition, arguments.place,
                               "`with when` has no effect in a method, so its block always runs",
                               "use `if self.spec.satisfies(...)`"},
                              {entry_}});
}

}  // namespace spacklint
