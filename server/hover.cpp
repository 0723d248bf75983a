#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/catalogue.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/solve/variants.h"
#include "server/focus.h"

namespace spacklint::server {
namespace {

std::string listed(const std::vector<const VersionDirective*>& versions) {
  constexpr std::size_t kMostVersions = 30;
  std::vector<std::string_view> texts;
  for (const VersionDirective* each : versions) {
    if (!contains(texts, each->version.text())) texts.emplace_back(each->version.text());
  }
  const std::size_t more = texts.size() - std::min(texts.size(), kMostVersions);
  texts.resize(texts.size() - more);
  return fmt::format("{}{}", fmt::join(texts, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

/// Joins the adjacent string literals that follow the first match of `opening` in `code`, with
/// single spaces between their words.
std::string strings_after(const Regex& opening, std::string_view code) {
  static const Regex kString(R"((?s)\s*[rf]?("""|'''|"|')(.*?)(?<!\\)\1)");
  const auto start = opening.search(code);
  std::string text;
  std::size_t at = start ? (*start)[0].data() + (*start)[0].size() - code.data() : code.size();
  while (const auto found = kString.search(code, at, Regex::Anchor::Start)) {
    text += (*found)[2];
    at += (*found)[0].size();
  }
  return fmt::format("{}", fmt::join(split_words(text), " "));
}

std::string about_package(Focus& focus) {
  static const Regex kClassBody(R"(:(?:\s*#.*)*)");
  const std::string_view name = focus.word();
  if (name.empty()) return "";
  if (focus.index->is_virtual(name))
    return fmt::format("{} is a virtual\n\nProviders: {}", name,
                       fmt::join(focus.index->providers(name), ", "));
  const PackageFacts* recipe = focus.recipe_of(name);
  if (recipe == nullptr || !recipe->class_name) return "";
  const Place place = recipe->class_name;
  return fmt::format("{}\n\n{}\n\nVersions: {}", name,
                     strings_after(kClassBody, place.file->text().substr(place.span.end)),
                     listed(recipe->versions));
}

std::string about_variant(const VariantDirective& variant) {
  static const Regex kDescription(R"(\bdescription\s*=\s*\(?)");
  std::string text =
      fmt::format("{}: {}", variant.name->value, strings_after(kDescription, variant.call.text()));
  if (variant.default_value != nullptr) (text += "\nDefault: ") += variant.default_value->value;
  std::vector<std::string_view> values = variant.listed_values();
  sort_unique(values);
  text +=
      fmt::format("\nValues: {}{}", fmt::join(values, ", "), variant.open ? ", and others" : "");
  if (!variant.when.always()) text += "\nOnly when: " + variant.when.to_string();
  return text;
}

std::string about_rule(std::string_view name) {
  for (const RuleInfo* rule : all_rules()) {
    if (rule->name == name)
      return fmt::format("{}: {}\n\n{}", name, rule->summary, trim(rule->explanation));
  }
  return "";
}

}  // namespace

Json hover(const Request& request) {
  Focus focus(request);
  const Token& token = focus.token;
  std::vector<std::string> parts;
  if (token.kind == Token::Kind::Package) parts = {about_package(focus)};
  if (token.kind == Token::Kind::Rule) parts = {about_rule(focus.word())};
  if (token.kind == Token::Kind::Version && !focus.owners().empty() && !focus.word().empty()) {
    const auto versions = focus.matching_versions();
    parts = {fmt::format("{}@{} matches {}", focus.owners()[0]->name, focus.word(),
                         versions.empty() ? "no declared version" : listed(versions))};
  }
  if (token.is_variant() || token.kind == Token::Kind::Value)
    std::ranges::transform(focus.variants(), std::back_inserter(parts),
                           [](const auto* each) { return about_variant(*each); });
  for (const Finding& finding : request.shown) {
    if (finding.location.bytes.contains({focus.cursor, focus.cursor}))
      parts.push_back(about_rule(finding.rule));
  }
  std::erase(parts, "");
  if (parts.empty()) return nullptr;
  // Send plain text or a code block, and never Markdown, so that a recipe cannot put links or
  // pictures into the editor.
  const Json formats = request.client.capability("/hover/contentFormat");
  const bool is_plain = std::count(formats.begin(), formats.end(), "plaintext") > 0;
  return {{"contents",
           {{is_plain ? "kind" : "language", "plaintext"},
            {"value", fmt::format("{}", fmt::join(parts, "\n\n"))}}}};
}

}  // namespace spacklint::server
