#include <charconv>

#include "lint/base/strings.h"
#include "lint/python/containers.h"
#include "lint/python/typed_members.h"
#include "lint/recipe/load/spack_objects.h"
#include "lint/spec/version_list.h"

namespace spacklint {
namespace {

using python::Call;
using python::Comparison;
using python::Interpreter;
using python::Value;

Value version_from(Interpreter& in, const Text* text) {
  auto version = text != nullptr ? Version::parse(text->value) : std::nullopt;
  return version ? Value(in.heap().make<VersionObject>(*text, std::move(*version))) : Value();
}

/// The value of a call such as `ver("1.2:1.4")`. A comparison with a version uses its lower bound.
class VersionRangeObject final : public python::Object {
 public:
  explicit VersionRangeObject(VersionList versions) : list(std::move(versions)) {}

  VersionList list;

  Value contains(Interpreter&, const Value& element, Place) override {
    const auto* version = element.as<VersionObject>();
    return version != nullptr ? Value::boolean(list.contains(version->version)) : Value();
  }
  Value compare(Interpreter&, Comparison comparison, const Value& other, Place) override {
    const auto* version = other.as<VersionObject>();
    if (version == nullptr || list.ranges().size() != 1) return {};
    return Value::boolean(
        order_matches(comparison, list.ranges()[0].low >= version->version.key() ? 1 : -1));
  }
};

/// The result of the member `name` of a version, given the version that it makes. Spack 0.10 gave
/// that as a string.
Value result_of(Interpreter& in, std::string_view name, const Value& made) {
  auto* version = made.as<VersionObject>();
  if (version == nullptr) return made;
  const auto form = api::find_member(version->type_name(), name, in.world().target().releases);
  return form && form->type == "str" ? version->str(in) : made;
}

Value call_version_method(Interpreter& in, const Value& self, std::string_view name,
                          const Call& call) {
  auto& object = *self.as<VersionObject>();
  const Value argument = call.get(0);
  if (!python::call_table_member(in, object.type_name(), name, call, self)) return {};
  if (name == "up_to" && argument.as_int())
    return result_of(in, name, object.slice(in, {}, argument.as_int(), call.place));
  if (name == "isdevelop") return Value::boolean(object.version.is_branch_like());
  if (name == "is_prerelease") return Value::boolean(object.version.is_prerelease());
  if (name != "satisfies" || argument.object() == nullptr) return {};
  return argument.object()->contains(in, self, call.place);
}

}  // namespace

std::optional<Value> VersionObject::attribute(Interpreter& in, std::string_view name, Place place) {
  if (name == "string") return &text;
  for (const auto& [form, separator] :
       {std::pair("dotted", "."), {"dashed", "-"}, {"underscored", "_"}, {"joined", ""}}) {
    if (name != form) continue;
    const std::string dotted = replace_all(replace_all(text.value, "-", "."), "_", ".");
    const Text* written = in.heap().text(replace_all(dotted, ".", separator), text.origin);
    return result_of(in, name, version_from(in, written));
  }
  if (name.starts_with("up_to_") && is_digit(name.back()))
    return slice(in, {}, name.back() - '0', place);
  const auto listed = python::typed_attribute(in, this, name);
  if (!listed || listed->object() == nullptr) return listed;
  return in.method(this, name, call_version_method);
}

Value VersionObject::item(Interpreter& in, const Value& key, Place place) {
  if (!key.as_int()) return {};
  const python::Items components = items(in);
  const auto at = python::resolve_index(*key.as_int(), components.values.size());
  return at ? components.values[*at]
            : python::raise_index_error(in, *key.as_int(), components.values.size(), place);
}

Value VersionObject::slice(Interpreter& in, std::optional<std::int64_t> from,
                           std::optional<std::int64_t> to, Place) {
  const auto release = version.release();
  const Span part = python::resolve_slice(from, to, release.size());
  std::string joined;
  for (std::size_t i = part.begin; i < part.end; ++i) {
    // Spack rebuilds the text from numbers, so leading zeros are lost.
    std::string_view component = release[i].text;
    while (component.size() > 1 && component[0] == '0') component.remove_prefix(1);
    joined.append(component).append(i + 1 < part.end ? release[i].separator : "");
  }
  return version_from(in, in.heap().text(joined, text.origin));
}

Value VersionObject::contains(Interpreter& in, const Value& element, Place place) {
  return element.as<VersionObject>() != nullptr ? compare(in, Comparison::Equal, element, place)
                                                : Value();
}

python::Items VersionObject::items(Interpreter& in) {
  python::Items components;
  for (const Version::Component& component : version.release()) {
    std::int64_t number = 0;
    const bool fits =
        std::from_chars(component.text.begin(), component.text.end(), number).ec == std::errc();
    components.values.push_back(fits ? Value::integer(number)
                                     : in.heap().text(component.text, text.origin));
  }
  return components;
}

Value VersionObject::compare(Interpreter& in, Comparison comparison, const Value& other,
                             Place place) {
  if (const auto* theirs = other.as<VersionObject>()) {
    return Value::boolean(order_matches(comparison, version < theirs->version    ? -1
                                                    : version == theirs->version ? 0
                                                                                 : 1));
  }
  if (auto* range = other.as<VersionRangeObject>()) {
    const auto below = range->compare(in, Comparison::Greater, this, place).as_bool();
    return below ? Value::boolean(order_matches(comparison, *below ? -1 : 1)) : Value();
  }
  const bool equality = comparison == Comparison::Equal || comparison == Comparison::NotEqual;
  return equality && other.object() == nullptr ? Value::boolean(comparison == Comparison::NotEqual)
                                               : Value();
}

Value make_version(Interpreter& in, const Call& call) {
  const Text* text = in.to_str(call.get(0), call.place).text();
  return text != nullptr ? version_from(in, text) : python::value_of_type("StandardVersion");
}

Value make_version_range(Interpreter& in, const Call& call) {
  if (call.get(0).as<VersionObject>() != nullptr) return call.get(0);
  const Text* text = in.to_str(call.get(0), call.place).text();
  if (text == nullptr) return {};
  if (text->value.starts_with('='))
    return version_from(in, in.heap().slice(*text, text->value.substr(1)));
  auto list = VersionList::parse(text->value);
  return list ? Value(in.heap().make<VersionRangeObject>(std::move(*list))) : Value();
}

}  // namespace spacklint
