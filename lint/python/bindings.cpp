#include <fmt/format.h>
#include <algorithm>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/builtins.h"
#include "lint/python/containers.h"
#include "lint/python/interpreter.h"
#include "lint/python/operand_checks.h"
#include "lint/python/operators.h"

namespace spacklint::python {
namespace {

/// The value that `import a.b.c` binds to `a`. Reading its attributes leads step by step to the
/// module.
class ImportPath final : public Object {
 public:
  ImportPath(std::string_view name, const SourceFile& importer)
      : name_(name), importer_(importer) {}

  std::optional<Value> attribute(Interpreter& interpreter, std::string_view part,
                                 Place place) override {
    const std::string longer = name_ + "." + std::string(part);
    // In a repository, only recipes and build systems are modules with members. A shorter path is a
    // Python package, whose attributes are longer paths.
    const auto parts = split(name_, '.');
    const bool is_package =
        parts[0] == "spack_repo" ? parts.size() < 4 || (parts.size() == 4 && parts[2] == "packages")
        : parts[0] == "spack"    ? name_ == "spack" || (parts[1] == "pkg" && parts.size() < 4)
                                 : false;
    if (is_package) return interpreter.heap().make<ImportPath>(longer, importer_);
    return interpreter.find_attribute(interpreter.world().import(interpreter, name_, importer_),
                                      part, place);
  }

 private:
  std::string name_;
  const SourceFile& importer_;
};

}  // namespace

void Interpreter::assign(std::string_view name, const Value& value) {
  std::vector<Binding>& bindings = frame_->scope->bindings;
  step(bindings.size() / 64);
  if (const Binding* old = frame_->scope->find(name)) {
    bindings[old - bindings.data()] = {name, value, host_dependent_};
    return;
  }
  if (frame_->tracks_locals && frame_->scope->outer == &frame_->function->closure)
    frame_->locals.push_back(name);
  if (bindings.empty()) bindings.reserve(4);
  bindings.push_back({name, value, host_dependent_});
}

Value Interpreter::read(const Binding& binding) {
  // Reading a class or a function does not make the evaluation depend on the host. Its code is the
  // same on every host, even where what it declares is not.
  const Value& value = binding.value;
  if (binding.host_dependent && value.as<Class>() == nullptr && value.as<Function>() == nullptr &&
      value.as<Descriptor>() == nullptr) {
    depend_on_host();
  }
  return value;
}

std::optional<Value> Interpreter::find_star_import(const Scope& scope, std::string_view name,
                                                   Place place) {
  const Nesting nesting(*this);
  std::optional<Value> possible;
  for (auto module = scope.star_imports.rbegin(); module != scope.star_imports.rend(); ++module) {
    step();
    const auto found = (*module)->attribute(*this, name, place);
    if (found && (found->object() == nullptr || !found->object()->is_vague())) return found;
    if (found && (!possible || found->object() == missing_object())) possible = found;
  }
  return possible;
}

void Interpreter::raise_unbound(std::string_view name, Place place) {
  raise({.cause = Raise::Cause::Unbound,
         .type = "UnboundLocalError",
         .place = place,
         .message = fmt::format("'{}' is read before it is set", name),
         .name = name});
}

void Interpreter::report_misses() {
  if (!frame_->tracks_locals) return;
  for (const Miss& miss : frame_->misses) {
    step(frame_->locals.size() / 64);
    if (!contains(frame_->locals, miss.name)) continue;
    const Setting guarded(guard_, miss.guard);
    raise_unbound(miss.name, miss.place);
  }
}

Value Interpreter::look_up(const Node& node) {
  const std::string_view name = text(node);
  const Scope* scope = frame_->scope;
  bool is_local = frame_->tracks_locals && !is_catching();
  for (;; scope = scope->outer) {
    step(scope->bindings.size() / 64);
    if (is_local && scope == &frame_->function->closure) {
      frame_->misses.push_back({name, place(node), guard_});
      is_local = false;
    }
    if (const Binding* binding = scope->find(name)) {
      if (is_local && binding->unset != nullptr)
        under(binding->unset, [&] { raise_unbound(name, place(node)); });
      // A global that starts as None counts as unknown in methods, since another method may have
      // set it.
      if (scope->outer == nullptr && binding->value.is_none() && world_.explores()) return {};
      return read(*binding);
    }
    if (scope->outer == nullptr) return look_up_global(*scope, node);
  }
}

Value Interpreter::look_up_global(const Scope& globals, const Node& node) {
  const std::string_view name = text(node);
  if (Object* builtin = find_builtin(name)) return builtin;
  if (name == "__file__") return heap_.text(globals.tree->file().path(), place(node));
  const auto imported = find_star_import(globals, name, place(node));
  if (!imported || imported->is_unknown() ||
      (imported->object() != nullptr && imported->object()->is_vague())) {
    if (const auto known = world_.global(*this, name, place(node))) return *known;
  }
  if (imported || names_escaped_) return imported.value_or(Value());
  return raise({.cause = Raise::Cause::Name,
                .type = "NameError",
                .place = place(node),
                .message = fmt::format("'{}' is not defined at this point", name),
                .name = name});
}

Value Interpreter::execute_assignment(const Node& statement) {
  if (statement.size() < 2) return {};
  const Nesting nesting(*this);
  const Node& source = statement[1];
  const Value value = source.kind == Kind::Assign ? execute_assignment(source) : evaluate(source);
  assign(statement[0], value);
  return value;
}

void Interpreter::execute_augmented(const Node& statement) {
  const Value left = evaluate(statement[0]);
  const Value right = evaluate(statement[2]);
  std::string_view symbol = text(statement[1]);
  symbol.remove_suffix(1);
  if (symbol == "+" && family_of(left) == ApiType::Family::List) {
    check_extension(*this, right, place(statement));
    const Items more = iterate(right, place(statement[2]));
    auto* list = left.as<Sequence>();
    // For a list that is not a Sequence, such as a spec's flags, looking up `extend` tells the
    // object that it is being changed.
    if (list == nullptr) find_attribute(left, "extend", place(statement));
    if (list != nullptr && !list->begin_growth(*this))
      list = copy_value(*this, left, false).as<Sequence>();
    if (list != nullptr) list->extend(*this, more);
    assign(statement[0], list != nullptr ? Value(list) : value_of_type("list"));
    return;
  }
  if (symbol == "+") world_.joined(*this, left, right, place(statement[2]));
  assign(statement[0], binary_operation(*this, symbol, left, right, place(statement)));
}

void Interpreter::assign(const Node& target, const Value& value) {
  switch (target.kind) {
    case Kind::Name:
      return assign(text(target), value);
    case Kind::Parenthesized:
    case Kind::Star:
      return assign(target[0], value);
    case Kind::Tuple:
    case Kind::List: {
      const Items items = iterate(value, place(target));
      const auto parts = target.children();
      const auto star = std::find_if(parts.begin(), parts.end(),
                                     [](const Node& n) { return n.kind == Kind::Star; });
      const std::ptrdiff_t spare = std::ssize(items.values) - std::ssize(parts);
      const bool fits = !items.open && (star == parts.end() ? spare == 0 : spare >= -1);
      if (!fits && !items.open) {
        raise({Raise::Cause::Type, "ValueError", place(target),
               fmt::format("{} cannot be unpacked into {}", count_of(items.values.size(), "value"),
                           count_of(parts.size(), "name"))});
      }
      auto next = items.values.begin();
      for (auto part = parts.begin(); part != parts.end(); ++part) {
        if (!fits) {
          assign(*part, {});
        } else if (part == star) {
          assign(*part, Sequence::make(*this, Sequence::Flavour::List, {{next, next + spare + 1}}));
          next += spare + 1;
        } else {
          assign(*part, *next++);
        }
      }
      return;
    }
    case Kind::Subscript: {
      const Value holder = evaluate(target[0]);
      const Value key = evaluate(target[1]);
      if (check_protocol(*this, holder, Protocol::WriteItem, place(target)) &&
          holder.object() != nullptr) {
        holder.object()->set_item(*this, key, value, place(target));
      }
      return;
    }
    case Kind::Attribute:
      if (Object* holder = evaluate(target[0]).object())
        holder->set_attribute(*this, text(target[1]), guard_ == nullptr ? value : Value(),
                              place(target));
      return;
    default:
      return;
  }
}

void Interpreter::execute_delete(const Node& target) {
  if (target.kind == Kind::Tuple) {
    for (const Node& part : target.children()) execute_delete(part);
  } else if (target.kind != Kind::Subscript) {
    assign(target, {});
  } else if (auto* holder = dynamic_cast<Container*>(evaluate(target[0]).object())) {
    holder->call_method(*this, "pop", {place(target), {{evaluate(target[1])}}});
  }
}

void Interpreter::forget_assigned(const Node& code) {
  const auto forget = [&](const Node& target) {
    target.walk([&](const Node& part) {
      const Binding* old = part.kind == Kind::Name ? frame_->scope->find(text(part)) : nullptr;
      if (old != nullptr) assign(old->name, {});
      return part.kind != Kind::Subscript && part.kind != Kind::Attribute;
    });
  };
  code.walk([&](const Node& node) {
    step();
    const Kind kind = node.kind;
    if (kind == Kind::Assign || kind == Kind::AugAssign || kind == Kind::For ||
        kind == Kind::Walrus) {
      forget(node[0]);
    }
    return kind != Kind::Function && kind != Kind::Class && kind != Kind::Expression;
  });
}

void Interpreter::execute_import(const Node& statement) {
  const SourceFile& importer = frame_->scope->tree->file();
  for (const Node& item : statement.children()) {
    if (item.kind == Kind::As) {
      assign(text(item[1]), world_.import(*this, text(item[0]), importer));
      continue;
    }
    const std::string_view top = text(item).substr(0, text(item).find('.'));
    assign(top, top.starts_with("spack") ? heap_.make<ImportPath>(top, importer)
                                         : world_.import(*this, top, importer));
  }
}

void Interpreter::execute_import_from(const Node& statement) {
  const SourceFile& importer = frame_->scope->tree->file();
  const std::string_view from = text(statement[0]);
  const Value module = world_.import(*this, from, importer);
  for (const Node& item : statement.children().subspan(1)) {
    if (item.kind == Kind::Wildcard) {
      if (module.object() != nullptr) frame_->scope->star_imports.push_back(module.object());
      continue;
    }
    const std::string_view name = text(item.kind == Kind::As ? item[0] : item);
    std::optional<Value> value = find_attribute(module, name, place(item));
    if (!value || value->object() == missing_object()) {
      const std::string_view dot = from.ends_with('.') ? "" : ".";
      value = world_.import(*this, std::string(from).append(dot).append(name), importer);
    }
    assign(item.kind == Kind::As ? text(item[1]) : name, copy_value(*this, *value, false));
  }
}

}  // namespace spacklint::python
