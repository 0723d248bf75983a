#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_config_spec {
namespace {

using config::SpecString;
using Role = config::SpecUse::Role;

Place whole(const SpecString& string) { return string.locate(Span::of(0, string.text.size())); }

void check_syntax(ConfigSubject& subject, const config::SpecUse& use) {
  const SpecString& string = *use.string;
  const api::Target& target = subject.contents.target;
  const api::Releases taking =
      (parse_spec(string.text, SpecSyntax::Legacy).spec ? api::kBefore1 : 0) |
      (parse_spec(string.text, SpecSyntax::Current).spec ? api::kSince1 : 0);
  if (target.failing(taking) == 0) return;
  Finding& finding =
      subject.report(string.locate(string.parsed.error_span),
                     fmt::format("'{}' is not a valid spec: {}", string.text, string.parsed.error));
  if (use.role == Role::Spare) finding.severity = Severity::Warning;
}

void check_root(ConfigSubject& subject, const config::Root& root) {
  const auto is_unclear = [](const SpecString* piece) {
    return piece->spec() == nullptr || contains(piece->text, "/");
  };
  if (root.is_doubtful || std::ranges::any_of(root.pieces, is_unclear)) return;
  const SpecString* named = root.named();
  if (named == nullptr) {
    subject.report(whole(*root.pieces.front()),
                   fmt::format("the root '{}' names no package", root.to_string()));
    return;
  }
  for (const SpecString* piece : root.pieces) {
    const std::string& name = piece->spec()->name;
    const bool may_provide = subject.catalog != nullptr && !name.empty() &&
                             (subject.catalog->index.is_virtual(name) ||
                              subject.catalog->index.is_virtual(named->spec()->name));
    if (name.empty() || name == named->spec()->name || may_provide) continue;
    Finding& finding =
        subject.report(whole(*piece),
                       fmt::format("the matrix makes one spec of two packages, {} and {}",
                                   named->spec()->name, name),
                       "a dependency needs a '^', and a compiler a '%'");
    relate(finding, whole(*named), "this is the root");
  }
}

void check(ConfigSubject& subject) {
  for (const config::SpecUse& use : subject.contents.uses()) {
    const Spec* spec = use.string->spec();
    if (spec == nullptr) {
      check_syntax(subject, use);
    } else if (use.role == Role::Requirement && spec->name.empty() && subject.catalog != nullptr &&
               subject.contents.target.failing(api::kBefore1) != 0 &&
               subject.catalog->index.is_virtual(use.receiver)) {
      subject.report(
          whole(*use.string),
          fmt::format("a requirement of the virtual {} has to name a provider", use.receiver));
    }
  }
  for (const config::Root& root : subject.contents.lists.roots()) check_root(subject, root);
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "invalid-config-spec",
             .topic = kConfigTopic,
             .summary = "A string in configuration that Spack cannot use as a spec",
             .explanation = R"(
It does not parse, it is a root with no package or a matrix's root with two, or it is a virtual's
requirement that names no provider.)",
             .wrong = R"(
specs:
- cmake>=3.16)",
             .right = R"(
specs:
- "cmake@3.16:")"},
    .check_config = check};

}  // namespace spacklint::rules::invalid_config_spec
