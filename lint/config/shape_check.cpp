#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/config/validation.h"
#include "lint/spec/spec_parser.h"

namespace spacklint::config {
namespace {

using Violations = std::vector<Violation>;
using yaml::Node;

std::string_view type_of(const Node& node) {
  constexpr std::string_view kNames[] = {"",     "null",   "boolean", "integer", "number",
                                         "date", "string", "array",   "object"};
  return kNames[static_cast<std::size_t>(node.kind)];
}

std::string_view type_in_words(std::string_view type) {
  static const std::map<std::string_view, std::string_view> kWords = {
      {"null", "nothing"},    {"boolean", "true or false"}, {"integer", "a whole number"},
      {"number", "a number"}, {"date", "a date"},           {"string", "a string"},
      {"array", "a list"},    {"object", "a map"}};
  return kWords.at(type);
}

/// The types that the shape or its alternatives allow. The list is empty if any type is allowed.
std::vector<std::string_view> types_taken(const Shape& shape) {
  std::vector<std::string_view> types(shape.types.begin(), shape.types.end());
  if (!types.empty()) return types;
  for (const Shape* branch : shape.any_of.empty() ? shape.one_of : shape.any_of) {
    const std::vector<std::string_view> more = types_taken(*branch);
    if (more.empty()) return {};
    std::ranges::copy_if(more, std::back_inserter(types),
                         [&](std::string_view type) { return !contains(types, type); });
  }
  return types;
}

bool takes_type(const Shape& shape, const Node& node) {
  const std::vector<std::string_view> types = types_taken(shape);
  return types.empty() || contains(types, type_of(node)) ||
         (node.is_number() && contains(types, "number"));
}

std::size_t refusals_in(const Violations& violations) {
  return std::ranges::count_if(violations, &Violation::is_refused);
}

/// Checks one YAML value against one shape. `owner_` is the key whose value it is, or null for the
/// file's root.
class ShapeCheck {
 public:
  ShapeCheck(const Node& node, const Node* owner, const Shape& shape)
      : node_(node), owner_(owner), shape_(shape) {}

  Violations run() && {
    if (!takes_type(shape_, node_)) return {wrong_type()};
    check_scalar();
    if (node_.kind == Node::Kind::List) check_list();
    if (node_.kind == Node::Kind::Map) check_map();
    for (const Shape* branch : shape_.all_of) descend(node_, owner_, *branch);
    check_branches(shape_.any_of, false);
    check_branches(shape_.one_of, true);
    return std::move(found_);
  }

 private:
  std::string subject() const {
    if (owner_ == nullptr) return "the file";
    return fmt::format("{}'{}'", is_item_ ? "an item of " : "", owner_->text.value);
  }

  /// The node at which a violation is reported: the key for a list, a map or an empty value, and
  /// otherwise the value itself.
  const Node* heading() const {
    const bool is_apart = node_.kind >= Node::Kind::List || node_.kind == Node::Kind::Null;
    return is_apart && owner_ != nullptr && !is_item_ ? owner_ : &node_;
  }

  void descend(const Node& node, const Node* owner, const Shape& shape) {
    std::ranges::move(check_of(node, owner, shape), std::back_inserter(found_));
  }

  Violations check_of(const Node& node, const Node* owner, const Shape& shape) const {
    ShapeCheck check(node, owner, shape);
    check.is_item_ = &node == &node_ ? is_item_ : node_.kind == Node::Kind::List;
    return std::move(check).run();
  }

  Violation wrong_type() const {
    const std::vector<std::string_view> types = types_taken(shape_);
    std::vector<std::string_view> words;
    std::ranges::transform(types, std::back_inserter(words), type_in_words);
    if (words.size() > 1) std::erase(words, "nothing");
    Violation wrong{Violation::Kind::WrongType, heading(),
                    fmt::format("{} must be {}, not {}", subject(), fmt::join(words, " or "),
                                type_in_words(type_of(node_)))};
    const std::string_view text = node_.text.value;
    if (node_.is_plain && node_.kind != Node::Kind::Null && contains(types, "string")) {
      wrong.help = "put it in quotes";
      wrong.replacement = fmt::format("\"{}\"", text);
    } else if (contains(types, "boolean") && node_.is_string()) {
      const std::string word = to_lower(text);
      if (is_one_of(word, {"yes", "on", "true"})) wrong.replacement = "true";
      if (is_one_of(word, {"no", "off", "false"})) wrong.replacement = "false";
    } else if (node_.is_string() && contains(types, "array")) {
      wrong.help = "put it in [ ]";
    } else if (owner_ != nullptr && shape_.keys.contains(owner_->text.value)) {
      wrong.help = "it belongs one level further down";
    }
    return wrong;
  }

  void wrong_value(std::string_view why, std::string help = "") {
    found_.push_back({Violation::Kind::WrongValue, heading(), fmt::format("{} {}", subject(), why),
                      std::move(help)});
  }

  void check_scalar() {
    const std::string_view text = node_.text.value;
    if (!shape_.choices.empty() && !(node_.is_string() && contains(shape_.choices, text))) {
      wrong_value(fmt::format("cannot be '{}'", text),
                  fmt::format("as a string it takes {}", fmt::join(shape_.choices, ", ")));
    }
    if (shape_.minimum && node_.is_number() &&
        std::strtod(std::string(text).c_str(), nullptr) < *shape_.minimum)
      wrong_value(fmt::format("must be at least {}", *shape_.minimum));
    if (shape_.pattern && node_.is_string() && !shape_.pattern->search(text))
      wrong_value(fmt::format("cannot be '{}'", text));
  }

  void check_list() {
    if (node_.items.size() < shape_.fewest_items || node_.items.size() > shape_.most_items)
      wrong_value(fmt::format("cannot have {}", count_of(node_.items.size(), "item")));
    if (shape_.first_item != nullptr && !node_.items.empty())
      descend(*node_.items.front(), owner_, *shape_.first_item);
    for (const Node* item : node_.items) {
      if (shape_.items != nullptr) descend(*item, owner_, *shape_.items);
    }
  }

  void check_map() {
    for (const Node::Entry& entry : node_.entries) check_entry(entry);
    for (const std::string& key : shape_.required) {
      if (node_.entry(key) != nullptr) continue;
      // If the required key is present but misspelt, report only the misspelling, and not a missing
      // key as well.
      const auto misspelt = std::ranges::find(found_, key, &Violation::replacement);
      if (misspelt != found_.end()) {
        misspelt->kind = Violation::Kind::UnknownKey;
      } else {
        found_.push_back({Violation::Kind::MissingKey, heading(),
                          fmt::format("{} lacks the key '{}'", subject(), key)});
      }
    }
  }

  void check_entry(const Node::Entry& entry) {
    const std::string_view name = entry.name();
    std::vector<const Shape*> shapes;
    if (const auto named = shape_.keys.find(name); named != shape_.keys.end())
      shapes.push_back(named->second);
    if (shape_.has_specs_as_keys && shapes.empty() && !parse_spec(name).spec &&
        !parse_spec(name, SpecSyntax::Legacy).spec) {
      found_.push_back({Violation::Kind::WrongValue, entry.key,
                        fmt::format("the key '{}' is not a valid spec", name)});
    }
    for (const auto& [pattern, shape] : shape_.key_patterns) {
      if (pattern.search(name)) shapes.push_back(shape);
    }
    if (shapes.empty() && shape_.others != nullptr) shapes.push_back(shape_.others);
    Violations below;
    for (const Shape* shape : shapes)
      std::ranges::move(check_of(*entry.value, entry.key, *shape), std::back_inserter(below));
    if (refusals_in(below) == 0 || shape_.keys.contains(name) || !report_misnamed(entry))
      std::ranges::move(below, std::back_inserter(found_));
    if (const auto retired = shape_.retired.find(name); retired != shape_.retired.end()) {
      found_.push_back({retired->second ? Violation::Kind::UnknownKey : Violation::Kind::RetiredKey,
                        entry.key,
                        fmt::format("the key '{}' of {} is deprecated", name, subject())});
    } else if (shapes.empty() && (shape_.is_closed || !shape_.keys.empty())) {
      further_key(entry);
    }
  }

  bool suits(const Node::Entry& entry, const Shape& shape) const {
    const Violations found = check_of(*entry.value, entry.key, shape);
    return shape.has_specs_as_keys ? refusals_in(found) == 0 : found.empty();
  }

  /// Reports the entry's key as a wrong name if its value would suit a known key that is absent. In
  /// a map that allows any key, this is the only sign of a misspelling. Returns whether it
  /// reported.
  bool report_misnamed(const Node::Entry& entry) {
    for (const auto& [key, shape] : shape_.keys) {
      const bool is_near = edit_distance(key, entry.name()) <= 2;
      if (node_.entry(key) != nullptr || !suits(entry, *shape)) continue;
      if (entry.value->entries.empty()) {
        // Almost any key takes a scalar or a list, so only a plain misspelling counts.
        const auto meant = suggest(entry.name(), std::array{key});
        if (!meant || !meant->confident) continue;
        found_.push_back({Violation::Kind::UnknownKey, entry.key,
                          fmt::format("{} has no key '{}'", subject(), entry.name()),
                          did_you_mean(meant), key});
        return true;
      }
      if (key == "all" && !is_near) continue;
      found_.push_back({Violation::Kind::UnknownKey, entry.key,
                        fmt::format("what stands under '{}' belongs under '{}'", entry.name(), key),
                        "", is_near ? key : ""});
      return true;
    }
    return false;
  }

  /// Whether an unknown key may come from a newer Spack, because nothing around it suggests a typo
  /// or a wrong indentation.
  bool looks_new(const Node::Entry& entry) const {
    static const Regex kLikeSpacksKeys("^[a-z]+([_-][a-z]+)*$");
    const std::string_view name = entry.name();
    const auto is_known = [&](const Node::Entry& each) {
      return shape_.keys.contains(each.name());
    };
    if (owner_ == nullptr || !kLikeSpacksKeys.search(name) ||
        (is_item_ && std::ranges::none_of(node_.entries, is_known)))
      return false;
    // If the entry's value has the shape of the enclosing map, the entry is probably that map's
    // sibling, indented too far.
    if (std::ranges::any_of(entry.value->entries, is_known) && suits(entry, shape_)) return false;
    return std::ranges::none_of(shape_.keys, [&](const auto& known) {
      const auto& [key, shape] = known;
      const bool is_longer_form = name.starts_with(key) && is_letter(name[key.size()]);
      // The entry may belong one level down, under a known key whose own keys the user chooses.
      const bool belongs_below =
          shape_.is_closed && shape->others != nullptr && suits(entry, *shape->others);
      return is_longer_form || belongs_below || suggest(name, std::array{key});
    });
  }

  void further_key(const Node::Entry& entry) {
    const std::string_view name = entry.name();
    if (shape_.also_read && contains(*shape_.also_read, name)) return;
    // A known key with a trailing `+` or `-` is valid: it adds its value before or after that of a
    // lower scope.
    if (!shape_.is_closed && (name.ends_with('+') || name.ends_with('-')) &&
        shape_.keys.contains(name.substr(0, name.size() - 1)))
      return;
    Suggester suggester(name);
    std::string help;
    for (const auto& [key, shape] : shape_.keys) {
      if (node_.entry(key) == nullptr) suggester.consider(key);
      if (shape->keys.contains(name)) help = fmt::format("it belongs under '{}'", key);
    }
    const auto meant = help.empty() ? suggester.best() : std::nullopt;
    const bool is_typo = meant && meant->confident;
    found_.push_back({shape_.is_closed              ? Violation::Kind::UnknownKey
                      : is_typo || shape_.also_read ? Violation::Kind::UnreadKey
                                                    : Violation::Kind::FurtherKey,
                      entry.key, fmt::format("{} has no key '{}'", subject(), name),
                      meant ? did_you_mean(meant) : help, is_typo ? meant->text : ""});
    found_.back().may_be_new = help.empty() && looks_new(entry);
  }

  /// Checks the value against the alternatives of an `anyOf` or a `oneOf`. If none fits, the
  /// violations of the closest alternative are reported.
  void check_branches(const std::vector<const Shape*>& branches, bool only_one) {
    std::vector<Violations> outcomes;
    for (const Shape* branch : branches) {
      if (takes_type(*branch, node_)) outcomes.push_back(check_of(node_, owner_, *branch));
    }
    if (outcomes.empty()) {
      if (!branches.empty()) wrong_value("has none of the forms that it may have");
      return;
    }
    std::ranges::stable_sort(outcomes, {}, [](const Violations& each) {
      const auto unknown = std::ranges::count_if(each, [](const Violation& violation) {
        return violation.is_refused() && violation.kind <= Violation::Kind::MissingKey;
      });
      return std::tuple(refusals_in(each), unknown, each.size());
    });
    if (only_one && outcomes.size() > 1 && refusals_in(outcomes[1]) == 0)
      wrong_value("mixes forms that exclude each other");
    std::ranges::move(outcomes.front(), std::back_inserter(found_));
  }

  const Node& node_;
  const Node* owner_;
  const Shape& shape_;
  /// Whether the value is an item of the list under `owner_`.
  bool is_item_ = false;
  Violations found_;
};

}  // namespace

std::vector<Violation> violations_of(const yaml::Node& root, const Shape& shape) {
  return ShapeCheck(root, nullptr, shape).run();
}

}  // namespace spacklint::config
