#include "lint/spec/spec_parser.h"

#include <fmt/format.h>

#include <array>

#include "lint/base/limits.h"
#include "lint/base/string_table.h"
#include "lint/base/strings.h"
#include "lint/spec/compilers.h"

namespace spacklint {
namespace {

constexpr auto is_identifier_char = WordCharactersAnd("-");
constexpr auto is_name_char = WordCharactersAnd("-.");
constexpr auto is_value_char = WordCharactersAnd("-.+*,:=%^~/\\");

/// Parses the text of one spec. Each `scan_` function takes an offset and returns the end of what
/// it found there, or the same offset if it found nothing. Each `read_` function advances `at_`,
/// and returns false once it has recorded an error with `fail`.
class SpecParser {
 public:
  SpecParser(std::string_view text, SpecSyntax syntax, ParsedSpec& result)
      : text_(text), legacy_(syntax == SpecSyntax::Legacy), result_(result) {}

  void parse() {
    Spec& root = result_.spec.emplace();
    const bool is_valid =
        text_.size() > limits::kSpecBytes
            ? fail(0, text_.size(),
                   fmt::format("longer than the limit of {} bytes", limits::kSpecBytes))
            : read_node(root) && read_dependencies(root);
    if (!is_valid) result_.spec.reset();
  }

 private:
  struct KeyValue {
    Span key;
    Span value;
    std::size_t end = 0;
    bool exactly = false;
    bool propagates = false;
  };

  char char_at(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::string_view slice(std::size_t begin, std::size_t end) const {
    return text_.substr(begin, end - begin);
  }
  std::string_view slice(Span span) const { return slice(span.begin, span.end); }

  bool fail(std::size_t begin, std::size_t end, std::string message) {
    result_.error = std::make_shared<SpecError>(
        SpecError{std::move(message), Span::of(begin, std::min(end, text_.size()))});
    return false;
  }

  template <typename Belongs>
  std::size_t scan(std::size_t at, const Belongs& belongs) const {
    while (at < text_.size() && belongs(text_[at])) ++at;
    return at;
  }

  template <typename Belongs>
  std::size_t scan_word(std::size_t at, const Belongs& belongs) const {
    return is_word_char(char_at(at)) ? scan(at, belongs) : at;
  }

  std::size_t scan_package_name(std::size_t at) const {
    std::size_t end = scan_word(at, is_identifier_char);
    while (end > at && char_at(end) == '.' && is_word_char(char_at(end + 1))) {
      end = scan(end + 1, is_identifier_char);
    }
    return end;
  }

  /// The end of the version that starts at `at`, which is at a word boundary. With `upper_bound`, a
  /// word before `=` is left out, since it is the key of a following `key=value`.
  std::size_t scan_version(std::size_t at, bool upper_bound = false) const {
    const std::size_t begin = at + (char_at(at) == '=' ? 1 : 0);
    for (std::size_t end = scan_word(begin, is_name_char); end > begin; --end) {
      const bool word_edge = is_word_char(char_at(end - 1)) != is_word_char(char_at(end));
      if (word_edge && !(upper_bound && char_at(scan(end, is_space)) == '=')) return end;
    }
    return at;
  }

  std::size_t scan_version_item(std::size_t at) const {
    const std::size_t end = scan_version(at);
    return char_at(end) == ':' ? scan_version(end + 1, true) : end;
  }

  std::size_t scan_git_version(std::size_t at) const {
    std::size_t end = at;
    if (text_.substr(at).starts_with("git.") && is_word_char(char_at(at + 4))) {
      end = scan(at + 4, [](char c) { return is_name_char(c) || c == '/'; });
    } else if (scan(at, is_hex_digit) - at >= 40) {
      end = at + 40;
    }
    if (end > at && char_at(end) == '=' && scan_version(end + 1) > end + 1) {
      return scan_version(end + 1);
    }
    return end;
  }

  std::size_t scan_version_list(std::size_t at) const {
    std::size_t end = scan_version_item(at);
    while (end > at && char_at(scan(end, is_space)) == ',') {
      const std::size_t next = scan(scan(end, is_space) + 1, is_space);
      if (scan_version_item(next) == next) break;
      end = scan_version_item(next);
    }
    return end;
  }

  std::optional<KeyValue> scan_key_value(std::size_t at) const {
    KeyValue pair{.key = Span::of(at, scan_word(at, is_name_char))};
    std::size_t next = legacy_ ? scan(pair.key.end, is_space) : pair.key.end;
    pair.exactly = char_at(next) == ':';
    if (pair.exactly) ++next;
    if (pair.key.size() == 0 || char_at(next++) != '=') return std::nullopt;
    pair.propagates = char_at(next) == '=';
    if (pair.propagates) ++next;
    if (legacy_) next = scan(next, is_space);
    if (const char quote = char_at(next); quote == '"' || quote == '\'') {
      std::size_t close = next + 1;
      while (close < text_.size() && (text_[close] != quote || text_[close - 1] == '\\')) ++close;
      if (close == text_.size()) return std::nullopt;
      pair.value = Span::of(next + 1, close);
      pair.end = close + 1;
      return pair;
    }
    pair.end =
        legacy_ ? scan(next, [](char c) { return !is_space(c); }) : scan(next, is_value_char);
    pair.value = Span::of(next, pair.end);
    return pair.end > next ? std::optional(pair) : std::nullopt;
  }

  void read_name(Spec& node) {
    const std::size_t end = char_at(at_) == '*' ? at_ + 1 : scan_package_name(at_);
    const std::string_view name = slice(at_, end);
    node.name_span = Span::of(at_, end);
    node.has_namespace = contains(name, ".");
    if (name != "*") node.name = name.substr(name.rfind('.') + 1);
    at_ = end;
  }

  bool read_version(Spec& node) {
    const std::size_t sigil = at_;
    std::size_t begin = sigil + 1;
    std::size_t end = scan_git_version(begin);
    if (end == begin) end = scan_version_list(begin = scan(begin, is_space));
    if (end == begin) return fail(sigil, sigil + 1, "'@' is not followed by a version");
    if (node.versions.is_constrained()) return fail(sigil, end, "a package can have only one '@'");
    auto versions = VersionList::parse(slice(begin, end));
    if (!versions) return fail(begin, end, version_list_error(slice(begin, end)));
    node.versions = std::move(*versions);
    node.version_span = Span::of(begin, end);
    at_ = end;
    return true;
  }

  static std::string version_list_error(std::string_view list) {
    for (const std::string_view item : split(list, ',')) {
      const auto range = VersionRange::parse(item);
      if (range && range->is_reversed()) {
        return fmt::format("the range {} ends before it starts", trim(item));
      }
    }
    return contains(list, "=") ? "'=' cannot be part of a range" : "not a valid version";
  }

  bool add_variant(Spec& node, VariantConstraint&& variant) {
    if (node.variant(variant.name) != nullptr) {
      return fail(variant.span.begin, variant.span.end,
                  fmt::format("the variant '{}' is named twice", variant.name));
    }
    node.variants.push_back(std::move(variant));
    return true;
  }

  bool read_boolean_variant(Spec& node) {
    const std::size_t sigil = at_;
    const bool doubled = char_at(sigil + 1) == text_[sigil];
    const std::size_t begin = scan(sigil + (doubled ? 2 : 1), is_space);
    at_ = scan_word(begin, is_name_char);
    if (at_ == begin) {
      return fail(sigil, sigil + 1, fmt::format("'{}' is not followed by a name", text_[sigil]));
    }
    using Form = VariantConstraint::Form;
    return add_variant(node, {.name = std::string(slice(begin, at_)),
                              .form = text_[sigil] == '+' ? Form::Enabled : Form::Disabled,
                              .propagates = doubled,
                              .span = Span::of(sigil, at_),
                              .name_span = Span::of(begin, at_)});
  }

  bool add_setting(Spec& node, Setting::Kind kind, std::string_view key, Span value) {
    if (kind < Setting::Kind::Flags) {
      if (value.size() == 0 || slice(value) == "None") return true;
      if (node.setting(kind) != nullptr) {
        return fail(value.begin, value.end, fmt::format("'{}' is set twice", key));
      }
    }
    node.settings.push_back({kind, std::string(key), std::string(slice(value)), value});
    return true;
  }

  bool add_architecture(Spec& node, Span value) {
    using Kind = Setting::Kind;
    const auto parts = split(slice(value), '-');
    if (parts.size() != 3) return add_setting(node, Kind::Target, "target", value);
    const std::size_t os = value.begin + parts[0].size() + 1;
    const std::size_t target = os + parts[1].size() + 1;
    return add_setting(node, Kind::Platform, "platform", Span::of(value.begin, os - 1)) &&
           add_setting(node, Kind::Os, "os", Span::of(os, target - 1)) &&
           add_setting(node, Kind::Target, "target", Span::of(target, value.end));
  }

  bool read_key_value(Spec& node, const KeyValue& pair) {
    using Kind = Setting::Kind;
    using Form = VariantConstraint::Form;
    at_ = pair.end;
    const std::string_view key = slice(pair.key);
    const std::string_view value = slice(pair.value);
    if (key == "arch" || key == "architecture") return add_architecture(node, pair.value);
    if (key == "platform") return add_setting(node, Kind::Platform, key, pair.value);
    if (key == "target") return add_setting(node, Kind::Target, key, pair.value);
    if (key == "os" || key == "operating_system")
      return add_setting(node, Kind::Os, "os", pair.value);
    if (is_one_of(key, {"cflags", "cxxflags", "fflags", "cppflags", "ldflags", "ldlibs"})) {
      return add_setting(node, Kind::Flags, key, pair.value);
    }
    if (is_reserved_variant_name(key)) return add_setting(node, Kind::Reserved, key, pair.value);

    VariantConstraint variant{.name = std::string(key),
                              .form = pair.exactly ? Form::Exactly : Form::Contains,
                              .propagates = pair.propagates,
                              .span = Span::of(pair.key.begin, pair.end),
                              .name_span = pair.key,
                              .value_span = pair.value};
    if (const std::string lower = to_lower(value); lower == "true" || lower == "false") {
      variant.form = lower == "true" ? Form::Enabled : Form::Disabled;
    } else if (value == "*") {
      variant.form = Form::Present;
    } else {
      for (const std::string_view item : split(value, ',')) variant.values.emplace_back(item);
    }
    return add_variant(node, std::move(variant));
  }

  /// Reads a `/hash`, or an architecture in the `=x86_64` syntax of Spack's earliest recipes.
  bool read_opaque_setting(Spec& node) {
    const std::size_t sigil = at_;
    at_ = scan_word(sigil + 1, is_name_char);
    if (at_ == sigil + 1) return unexpected(sigil);
    return add_setting(node, Setting::Kind::Reserved, slice(sigil, sigil + 1),
                       Span::of(sigil + 1, at_));
  }

  bool read_legacy_compiler(Spec& node) {
    const std::size_t sigil = at_;
    Spec compiler{.direct = true};
    at_ = scan(sigil + 1, is_space);
    // Spack 1.x also reads recipes in the legacy syntax, so its edge attributes after `%` are
    // accepted here too.
    if (!read_edge(compiler)) return false;
    read_name(compiler);
    if (compiler.name.empty()) return fail(sigil, sigil + 1, "'%' is not followed by a compiler");
    if (char_at(scan(at_, is_space)) == '@') {
      at_ = scan(at_, is_space);
      if (!read_version(compiler)) return false;
    }
    node.dependencies.push_back(std::move(compiler));
    return true;
  }

  bool read_node(Spec& node) {
    at_ = scan(at_, is_space);
    if (!scan_key_value(at_)) read_name(node);
    for (bool good = true; good;) {
      at_ = scan(at_, is_space);
      const char c = char_at(at_);
      if (at_ == text_.size()) return true;
      if (c == '@') {
        good = read_version(node);
      } else if (c == '+' || c == '~' || c == '-') {
        good = read_boolean_variant(node);
      } else if (const auto pair = scan_key_value(at_)) {
        good = read_key_value(node, *pair);
      } else if (c == '/' || (c == '=' && legacy_)) {
        good = read_opaque_setting(node);
      } else if (c == '%' && legacy_) {
        good = read_legacy_compiler(node);
      } else {
        return true;
      }
    }
    return false;
  }

  bool read_edge_attributes(Spec& node) {
    for (at_ = scan(at_ + 1, is_space); char_at(at_) != ']'; at_ = scan(at_, is_space)) {
      auto pair = scan_key_value(at_);
      if (!pair) return unexpected(at_);
      if (const std::size_t close = slice(pair->value).find(']');
          close != std::string_view::npos && pair->end == pair->value.end) {
        pair->end = pair->value.end = pair->value.begin + close;
      }
      const std::string_view key = slice(pair->key);
      if (key == "virtuals") {
        for (const auto name : split(slice(pair->value), ','))
          node.virtuals.push_back(std::string(name));
      } else if (key == "when") {
        node.conditional_edge = true;
      } else if (key == "deptypes") {
        node.typed_edge = true;
      } else {
        return fail(pair->key.begin, pair->key.end,
                    "an edge takes only 'virtuals', 'deptypes' and 'when'");
      }
      at_ = pair->end;
    }
    ++at_;
    return true;
  }

  /// Reads what may stand between `^` or `%` and a name: edge attributes in `[...]`, and then
  /// virtuals, as in `c,cxx=`.
  bool read_edge(Spec& node) {
    if (char_at(at_) == '[' && !read_edge_attributes(node)) return false;
    at_ = scan(at_, is_space);
    const std::size_t end =
        scan_word(at_, [](char c) { return is_identifier_char(c) || c == ','; });
    if (end > at_ && char_at(end) == '=' && is_word_char(char_at(end + 1))) {
      for (const auto name : split(slice(at_, end), ','))
        node.virtuals.push_back(std::string(name));
      at_ = end + 1;
    }
    return true;
  }

  bool read_dependencies(Spec& root) {
    Spec* current = &root;
    while (at_ < text_.size()) {
      const char sigil = text_[at_];
      if (sigil != '^' && sigil != '%') return unexpected(at_);
      at_ += sigil == '%' && char_at(at_ + 1) == '%' ? 2 : 1;
      Spec node{.direct = sigil == '%'};
      if (!read_edge(node) || !read_node(node)) return false;
      if (node.direct) {
        node.name = std::string(package_of_compiler(node.name));
        current->dependencies.push_back(std::move(node));
      } else {
        current = &root.dependencies.emplace_back(std::move(node));
      }
    }
    return true;
  }

  bool unexpected(std::size_t at) {
    if (at >= text_.size()) return fail(0, text_.size(), "it ends too early");
    if (const std::size_t end = scan_package_name(at); end > at) {
      if (char_at(end) == '=') return fail(at, end + 1, "'=' is not followed by a value");
      return fail(at, end, fmt::format("'{}' starts a second spec", slice(at, end)));
    }
    const std::size_t end = scan(at + 1, [](char c) { return (c & 0xC0) == 0x80; });
    return fail(at, end, fmt::format("unexpected '{}'", slice(at, end)));
  }

  std::string_view text_;
  bool legacy_;
  ParsedSpec& result_;
  std::size_t at_ = 0;
};

StringTable<ParsedSpec>& interned(SpecSyntax syntax) {
  // The tables are never destroyed, since freeing every spec would only slow the program's exit.
  static auto& tables = *new std::array<StringTable<ParsedSpec>, 2>;
  return tables[static_cast<std::size_t>(syntax)];
}

}  // namespace

ParsedSpec parse_spec(std::string_view text, SpecSyntax syntax) {
  ParsedSpec parsed;
  SpecParser(text, syntax, parsed).parse();
  return parsed;
}

const ParsedSpec& intern_spec(std::string_view text, SpecSyntax syntax) {
  StringTable<ParsedSpec>& table = interned(syntax);
  if (const ParsedSpec* known = table.find(text)) return *known;
  ParsedSpec parsed = parse_spec(text, syntax);
  return table.find_or_add(text, [&] { return std::move(parsed); });
}

}  // namespace spacklint
