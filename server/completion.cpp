#include <fmt/format.h>

#include <set>

#include "driver/catalogue.h"
#include "lint/base/strings.h"
#include "lint/solve/variants.h"
#include "lint/source/path.h"
#include "lint/spec/architecture.h"
#include "lint/spec/compilers.h"
#include "server/focus.h"

namespace spacklint::server {
namespace {

class Completion {
 public:
  explicit Completion(const Request& request) : focus_(request), span_(focus_.token.span) {
    // In a version range, a completion replaces only the bound under the cursor.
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
    if (token.kind == Token::Kind::DependencyType) add_dependency_types();
    if (token.kind == Token::Kind::Patch) add_patch_files();
    if (token.kind == Token::Kind::Rule) {
      for (const RuleInfo* rule : all_rules()) add(rule->name, Icon::Value, rule->summary);
    }
    return {{"isIncomplete", !items_.empty() && token.kind == Token::Kind::Package},
            {"items", std::move(items_)}};
  }

 private:
  /// The protocol's CompletionItemKind.
  enum class Icon : std::uint8_t { Package = 9, Variant = 10, Value = 12, File = 17, Folder = 19 };

  void add(std::string_view label, Icon icon, std::string_view detail = "") {
    if (!seen_.emplace(label).second) return;
    items_.push_back({{"label", label},
                      {"kind", icon},
                      {"detail", detail},
                      {"sortText", fmt::format("{:05}", items_.size())},
                      {"textEdit", {{"range", range_}, {"newText", label}}}});
  }

  void add_packages() {
    const Index& index = *focus_.index;
    const Token& token = focus_.token;
    if (!token.owner.empty() && index.is_virtual(token.owner))
      return add_matching(index.providers(token.owner));
    if (token.among == Token::Among::All) return add_matching(index.names());
    if (token.among == Token::Among::Compilers) add_matching(compilers());
    // If nothing has matched, offer the recipe's dependencies. Since Spack 1.0, `%` may name any
    // direct dependency, though it seldom does.
    if (const Recipe* own = focus_.own(); own != nullptr && items_.empty())
      add_matching(own->dependency_names());
  }

  /// The names to offer after `%`: the providers of the language virtuals or, in a repository where
  /// compilers are not packages, the old compiler names.
  std::vector<std::string_view> compilers() const {
    std::vector<std::string_view> names;
    for (const std::string_view language : kLanguages) {
      if (focus_.index->is_virtual(language))
        std::ranges::copy(focus_.index->providers(language), std::back_inserter(names));
    }
    if (names.empty()) return compiler_names();
    for (const std::string_view name : compiler_names()) {
      if (contains(names, package_of_compiler(name))) names.push_back(name);
    }
    sort_unique(names);
    return names;
  }

  void add_dependency_types() {
    const bool is_quoted = focus_.request.text()[span_.begin - 1] != '=';
    for (const std::string_view type : {"build", "link", "run", "test"})
      add(is_quoted ? std::string(type) : fmt::format("\"{}\"", type), Icon::Value);
    if (!is_quoted) add(R"(("build", "run"))", Icon::Value);
  }

  /// Offers what lies beside the recipe, or in the folder that has been typed.
  void add_patch_files() {
    const std::string folder(typed_.substr(0, typed_.rfind('/') + 1));
    const std::string path = absolute_path(join_path(parent_path(focus_.request.path), folder));
    for (const DirectoryEntry& entry : DiskTree().list(path)) {
      const std::string& name = entry.name;
      if (name.starts_with('.') || name == "__pycache__" || name.ends_with(".py")) continue;
      const bool is_folder = entry.kind == FileKind::Directory;
      add(folder + name + (is_folder ? "/" : ""), is_folder ? Icon::Folder : Icon::File);
    }
  }

  /// Offers a limited number of the names that match the typed text. There may be thousands of
  /// packages, so the client asks again as the user types on.
  template <typename Names>
  void add_matching(const Names& names) {
    constexpr std::size_t kMostPackages = 100;
    for (const bool at_start : {true, false}) {
      for (const std::string_view name : names) {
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
