#include "rules/rule.h"
#include "rules/support/compiler_order.h"

namespace spacklint::rules::invalid_spec {
namespace {

bool stops_loading(const Mention& mention) {
  const Directive* directive = mention.directive;
  // Spack loads a recipe whose `provides` names no virtual, and only the solver fails on it.
  return directive != nullptr && directive->certain && (directive->hosts & kDefaultHost) != 0 &&
         (mention.spec() == nullptr || mention.role != Mention::Role::Provided);
}

void check(LinkSubject& subject) {
  for (const Mention& mention : subject.shared<Mentions>().all) {
    const Spec* spec = mention.spec();
    const auto report = [&](Span span, std::string_view why, std::string help = "") -> Finding& {
      Finding& finding = subject.report(
          *mention.text, span, mention.site,
          fmt::format("'{}' is not a valid spec: {}", mention.text->value, why), std::move(help));
      if (stops_loading(mention)) finding.details.emplace_back("fails", "loading");
      return finding;
    };
    if (spec == nullptr) {
      Finding& finding = report(mention.parsed->error->span, mention.parsed->error->message);
      for (const AfterCompiler& after : find_after_compilers(mention)) {
        if (!has_old_order(subject, mention, after)) continue;
        finding.help = "since Spack 1.0, what follows '%' is about the compiler";
        offer_new_order(subject, finding, Applicability::Safe, mention, after);
      }
      continue;
    }
    if (mention.role != Mention::Role::Dependency && mention.role != Mention::Role::Provided)
      continue;
    if (spec->name.empty()) report(Span::of(0, mention.text->value.size()), "it names no package");
    for (const Spec& below : spec->dependencies) {
      if (subject.is_current() && !below.direct)
        report(below.name_span, "a dependency cannot have a '^'",
               "give it a depends_on of its own");
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "invalid-spec",
                           .topic = "specs",
                           .summary = "A string that Spack cannot read as a spec",
                           .explanation = R"(
In a directive, such a string stops the recipe from loading. In a method, Spack raises an exception
when the line is reached, which may be deep into a build.)",
                           .wrong = R"(conflicts("%gcc", when=":@1.4"))",
                           .right = R"(conflicts("%gcc", when="@:1.4"))"},
                          check};

}  // namespace spacklint::rules::invalid_spec
