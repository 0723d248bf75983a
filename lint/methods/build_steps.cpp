#include "lint/methods/build_steps.h"

#include <set>
#include "lint/base/strings.h"
#include "lint/python/containers.h"
#include "lint/python/heap.h"

namespace spacklint {
namespace {

using python::Value;

std::set<const Text*> strings_in(const Value& value) {
  std::set<const Text*> strings;
  if (const auto* list = value.as<python::Sequence>()) {
    for (const Value& item : list->values) strings.insert(item.outline());
  }
  return strings;
}

/// Describes a call of `filter_file`. With `is_method`, the call is of Spack's `FileFilter.filter`,
/// whose files are not known.
FileFilter filter_of(const python::Call& call, const Reach& reach, bool is_method) {
  const auto is_set = [&](std::string_view keyword) {
    return call.get(call.arguments.size(), keyword, Value::boolean(false)).as_bool();
  };
  FileFilter filter{.pattern = is_set("string") ? call.get(0, "regex").text() : nullptr,
                    .replacement = call.get(1, "repl").text(),
                    .is_literal = is_set("string").value_or(false),
                    .ignores_absent = is_set("ignore_absent").value_or(true),
                    .call = call.place,
                    .reach = reach};
  // A filter that is limited to a part of a file is not modelled, so its replacement counts as
  // unknown.
  if (call.find("start_at") != nullptr || call.find("stop_at") != nullptr)
    filter.replacement = nullptr;
  for (std::size_t i = 2; i < call.positional_count() && !is_method; ++i)
    filter.files.push_back(call.arguments[i].value.text());
  if (call.incomplete || is_method) filter.files.push_back(nullptr);
  return filter;
}

}  // namespace

void BuildSteps::note_call(std::string_view function, const python::Call& call,
                           const Reach& reach) {
  if (function == "join") {
    const std::set<const Text*> parts = strings_in(call.get(0));
    for (BuildOption& option : options) option.is_joined |= parts.contains(option.item);
  }
  if (function == "filter_file" || function == "filter")
    return filters.push_back(filter_of(call, reach, function == "filter"));
  const bool is_switch = function == "with_or_without" || function == "enable_or_disable";
  if (!is_switch && function != "define" && function != "define_from_variant") return;
  const Text* name = call.get(0, is_switch ? "name" : "cmake_var").text();
  BuildOption& option = options.emplace_back(
      BuildOption{is_switch ? BuildOption::Tool::Configure : BuildOption::Tool::CMake, "",
                  name != nullptr ? name->locate() : call.place, reach});
  if (const Text* known = call.get(0, "cmake_var").outline(); name == nullptr && known != nullptr)
    option.outline = known->value;
  if (name == nullptr) return;
  const char* prefix = !is_switch ? "" : function.starts_with("with") ? "--with-" : "--enable-";
  // In CMake's `NAME:BOOL`, only the part before the colon is the variable's name.
  option.name = prefix + std::string(name->value.substr(0, name->value.find(':')));
  if (is_switch && call.get(1, "activation_value", Value::none()).is_none())
    option.value = Value::boolean(true);
  if (function == "define") {
    option.value = call.get(1, "value");
  } else if (const Value given = call.get(is_switch ? 2 : 1, "variant", Value::none());
             given.is_none()) {
    option.variant = is_switch ? std::string(name->value) : to_lower(name->value);
  } else {
    option.variant = given.text() != nullptr ? given.text()->value : "?";
  }
}

void BuildSteps::note_item(python::Heap& heap, const Value& item, Place place, const Reach& reach) {
  const Text* text = item.outline();
  if (text == nullptr) return;
  const std::string_view word = text->value;
  const bool is_cmake = word.starts_with("-D");
  if (!is_cmake && !word.starts_with("--")) return;
  const std::size_t begin = is_cmake ? 2 : 0;
  // For Meson, a colon follows the name of a subproject, and for CMake it comes before a type.
  const bool has_type = is_cmake && reach.entry->name != "meson_args";
  const std::size_t end = std::min(word.find_first_of(has_type ? ":=" : "="), word.size());
  const std::string_view name = word.substr(begin, end - begin);
  const bool is_known = name.find(python::kHole) == std::string_view::npos;
  const std::size_t equals = word.find('=');
  // A `-DNAME` with no value is for the preprocessor.
  if (is_cmake && is_known && equals == std::string_view::npos) return;
  BuildOption& option = options.emplace_back(BuildOption{
      is_cmake ? BuildOption::Tool::CMake : BuildOption::Tool::Configure,
      std::string(is_known ? trim(name) : ""), text->literal(Span::of(begin, end)), reach});
  if (!option.place) option.place = place;
  if (!is_known) option.outline = name;
  option.item = text;
  option.is_returned = false;

  if (item.text() != nullptr)
    option.value = equals != std::string_view::npos ? heap.text(word.substr(equals + 1), place)
                                                    : Value::boolean(true);
}

void BuildSteps::note_result(python::Heap& heap, const Value& result, Place place,
                             const Reach& reach) {
  if (reach.entry->name.ends_with("_dir") || reach.entry->name.ends_with("_directory"))
    folders.push_back({result.text(), reach});
  if (!reach.entry->name.ends_with("_args")) return;
  const auto* list = result.as<python::Sequence>();
  std::set<const Text*> unseen = strings_in(result);
  const std::set<const Text*> returned = unseen;
  for (BuildOption& option : options) {
    if (option.reach.entry != reach.entry || option.item == nullptr) continue;
    // If two branches make different lists, the returned list is unknown. Every option then counts
    // as returned, unless it was joined into a string.
    option.is_returned |= list != nullptr ? returned.contains(option.item) : !option.is_joined;
    unseen.erase(option.item);
  }
  // A returned item from a comprehension or a tuple was never seen in a list literal, so the
  // condition under which it is added is not known.
  static constexpr python::Guard kOpaque;
  bool has_others = list == nullptr;
  for (const Value& item : list != nullptr ? list->values : std::vector<Value>()) {
    const Text* text = item.outline();
    if (text == nullptr) has_others = has_others || item.type() == Value::Type::Unknown;
    if (text == nullptr || unseen.erase(text) == 0) continue;
    has_others = has_others || text->value == "-D" || text->value.starts_with("-C") ||
                 text->value.starts_with(python::kHole);
    const std::size_t count = options.size();
    note_item(heap, item, place, {reach.entry, &kOpaque});
    if (options.size() > count) options.back().is_returned = true;
  }
  if (has_others && reach.entry->name == "cmake_args")
    options.push_back({BuildOption::Tool::CMake, "", place, reach});
}

}  // namespace spacklint
