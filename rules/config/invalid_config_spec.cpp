#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_config_spec {
namespace {

using config::SpecString;
using Role = config::SpecUse::Role;

Place whole(const SpecString& string) { return string.locate(Span::of(0, string.text.size())); }

void check_syntax(LinkedConfigSubject& subject, const SpecString& string, Severity severity) {
  const api::Target& target = subject.contents.target;
  const api::Releases taking =
      (parse_spec(string.text, SpecSyntax::Legacy).spec ? api::kBefore1 : 0) |
      (parse_spec(string.text, SpecSyntax::Current).spec ? api::kSince1 : 0);
  if (target.failing(taking) == 0) return;
  Finding& finding = subject.report(
      string.locate(string.parsed.error->span),
      fmt::format("'{}' is not a valid spec: {}", string.text, string.parsed.error->message));
  finding.severity = severity;
}

void check_root(LinkedConfigSubject& subject, const config::Root& root) {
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

/// Reports a version without its `@`, or a variant without its `+`, in a package's entry under
/// `packages`. Spack reads such a word as the name of another package.
void check_sigil(LinkedConfigSubject& subject, const config::SpecUse& use) {
  const Spec& spec = *use.string->spec();
  const bool is_setting = use.role >= Role::Requirement && use.role <= Role::Default;
  if (!is_setting || spec.name.empty() || spec.name == use.receiver || subject.catalog == nullptr)
    return;
  const solve::Package& owner = subject.catalog->package(use.receiver);
  if (owner.kind != solve::Package::Kind::Ordinary) return;
  const std::string_view word = use.string->part(spec.name_span);
  const bool is_version = is_digit(word.front()) && !subject.catalog->index.has_recipe(word);
  if (!is_version && !owner.recipe->has_variant(word)) return;
  subject.report(use.string->locate(spec.name_span),
                 fmt::format("Spack takes '{}' for a package", word),
                 fmt::format("did you mean '{}{}'?", is_version ? '@' : '+', word));
}

void check(LinkedConfigSubject& subject) {
  for (const config::SpecUse& use : subject.contents.uses()) {
    const Spec* spec = use.string->spec();
    if (spec == nullptr) {
      check_syntax(subject, *use.string,
                   use.role == Role::Spare ? Severity::Warning : Severity::Error);
      continue;
    }
    check_sigil(subject, use);
    if (use.role == Role::Requirement && spec->name.empty() && subject.catalog != nullptr &&
        subject.contents.target.failing(api::kBefore1) != 0 &&
        subject.catalog->index.is_virtual(use.receiver)) {
      subject.report(
          whole(*use.string),
          fmt::format("a requirement of the virtual {} has to name a provider", use.receiver));
    }
  }
  for (const config::Root& root : subject.contents.lists.roots()) check_root(subject, root);
  for (const SpecString& selector : subject.projections().selectors) {
    if (selector.spec() == nullptr) check_syntax(subject, selector, Severity::Warning);
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "invalid-config-spec",
             .topic = kConfigTopic,
             .summary = "A string in configuration that Spack cannot use as a spec",
             .explanation = R"(
The string does not parse, or a root names no package, or a matrix joins two packages into one
root, or a virtual's requirement names no provider. In a package's entry, the rule also reports a
version without its `@` and a variant without its `+`. A string that does not parse gets only a
warning if it is in a list of `definitions` that no root uses, or in the settings of modules, views
or projections, where Spack fails only once it compares an installed package with it.)",
             .wrong = R"(
specs:
- cmake>=3.16)",
             .right = R"(
specs:
- "cmake@3.16:")"},
    .check = check};

}  // namespace spacklint::rules::invalid_config_spec
