#include "lint/python/value.h"

#include <algorithm>

namespace spacklint::python {

bool Value::same(const Value& other) const {
  if (type_ != other.type_) return false;
  switch (type_) {
    case Type::Unknown:
    case Type::Typed:
    case Type::Partial:
      return false;
    case Type::Guard:
      return formula_ == other.formula_;
    case Type::Float:
      return real_ == other.real_;
    case Type::Str:
      return text_->value == other.text_->value;
    case Type::Object:
      return object_ == other.object_;
    default:
      return integer_ == other.integer_;
  }
}

bool Value::is_copy_of(const Value& other) const {
  return type_ == other.type_ && typed() == other.typed() && is_unknown() &&
         formula() == other.formula() && outline() == other.outline() &&
         alternatives().data() == other.alternatives().data();
}

std::size_t Call::positional_count() const {
  return std::count_if(arguments.begin(), arguments.end(),
                       [](const CallArgument& argument) { return argument.name.empty(); });
}

const CallArgument* Call::find(std::size_t index, std::string_view name) const {
  if (index < arguments.size() && arguments[index].name.empty()) return &arguments[index];
  for (const CallArgument& argument : arguments) {
    if (!name.empty() && argument.name == name) return &argument;
  }
  return nullptr;
}

Value Call::get(std::size_t index, std::string_view name, Value fallback) const {
  const CallArgument* argument = find(index, name);
  if (argument != nullptr) return argument->value;
  return incomplete ? Value() : fallback;
}

bool order_matches(Comparison comparison, int order) {
  switch (comparison) {
    case Comparison::Equal:
      return order == 0;
    case Comparison::NotEqual:
      return order != 0;
    case Comparison::Less:
      return order < 0;
    case Comparison::LessEqual:
      return order <= 0;
    case Comparison::Greater:
      return order > 0;
    default:
      return order >= 0;
  }
}

}  // namespace spacklint::python
