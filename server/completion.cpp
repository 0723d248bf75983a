#include <fmt/format.h>

#include <set>

#include "driver/catalogue.h"
#include "lint/base/strings.h"
#include "lint/solve/variants.h"
#include "lint/spec/architecture.h"
#include "server/focus.h"

namespace spacklint::server {
namespace {

class Completion {
 public:
  explicit Completion(const Request& request) : focus_(request), span_(focus_.token.span) {
    // Of a range, only the bound under the cursor is replaced.
    if (focus_.token.kind == Token::Kind::Version)
      span_ = word_at(request.text(), focus_.cursor, ".-");
    if (focus_.token.kind == Token::Kind::None) return;
    typed_ = std::string_view(request.text()).substr(span_.begin, focus_.cursor - span_.begin);
    range_ = range_of(request.text(), span_);
  }

  Json list() && {
    const Token& token = focus_.token;
    if (token.kind == Token::Kind::Package) add_packages();
    if (token.kind == Token::Kind::Version) add_versions();
    if (token.kind == Token::Kind::Value) add_values();
    if (token.is_variant()) add_variants();
    if (token.kind == Token::Kind::Rule) {
      for (const RuleInfo* rule : all_rules()) add(rule->name, Icon::Value, rule->summary);
    }
    return {{"isIncomplete", !items_.empty() && token.kind == Token::Kind::Package},
            {"items", std::move(items_)}};
  }

 private:
  /// The protocol's CompletionItemKind.
  enum class Icon : std::uint8_t { Package = 9, Variant = 10, Value = 12 };

  void add(std::string_view label, Icon icon, std::string_view detail = "") {
    if (!seen_.emplace(label).second) return;
    items_.push_back({{"label", label},
                      {"kind", icon},
                      {"detail", detail},
                      {"sortText", fmt::format("{:05}", items_.size())},
                      {"textEdit", {{"range", range_}, {"newText", label}}}});
  }

  /// There are thousands, so the client asks again as the name grows.
  void add_packages() {
    constexpr std::size_t kMostPackages = 100;
    const Index& index = *focus_.index;
    const std::string& provided = focus_.token.owner;
    const auto& names =
        !provided.empty() && index.is_virtual(provided) ? index.providers(provided) : index.names();
    for (const bool at_start : {true, false}) {
      for (const std::string& name : names) {
        if (items_.size() < kMostPackages &&
            (at_start ? name.starts_with(typed_) : contains(name, typed_)))
          add(name, Icon::Package);
      }
    }
  }

  void add_versions() {
    for (const VersionDirective* each : focus_.versions())
      add(each->version.text(), Icon::Value, each->is_set("deprecated") ? "deprecated" : "");
  }

  void add_variants() {
    const Token::Kind kind = focus_.token.kind;
    const bool has_equals =
        std::string_view(focus_.request.text()).substr(span_.end).starts_with('=');
    for (const PackageFacts* recipe : focus_.owners()) {
      for (const VariantDirective* variant : recipe->variants) {
        const bool is_switch = variant->kind == VariantDirective::Kind::Boolean;
        std::string label(variant->name->value);
        if (kind == Token::Kind::Switch && !is_switch) continue;
        if (kind == Token::Kind::Setting && !has_equals)
          label.insert(is_switch ? 0 : label.size(), is_switch ? "+" : "=");
        add(label, Icon::Variant,
            variant->default_value != nullptr
                ? fmt::format("default: {}", variant->default_value->value)
                : "");
      }
    }
  }

  void add_values() {
    for (const VariantDirective* variant : focus_.variants()) {
      for (const std::string_view value : variant->listed_values()) add(value, Icon::Value);
    }
    const std::string& key = focus_.token.variant;
    if (!is_one_of(key, {"platform", "target"})) return;
    for (const std::string_view name : key == "target" ? target_names() : platform_names())
      add(name, Icon::Value);
  }

  Focus focus_;
  Span span_;
  std::string_view typed_;
  Json range_;
  std::set<std::string, std::less<>> seen_;
  Json items_ = Json::array();
};

}  // namespace

Json complete(const Request& request) { return Completion(request).list(); }

}  // namespace spacklint::server
