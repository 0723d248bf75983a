#include "rules/rule.h"
#include "rules/support/names.h"

namespace spacklint::rules::unknown_package {
namespace {

std::optional<Suggestion> suggest_compiler(std::string_view name) {
  // Short names of compilers are often one letter apart on purpose, as flang and clang are.
  constexpr std::size_t kLongestAmbiguousName = 5;
  auto found = suggest(name, compiler_names());
  if (found && name.size() <= kLongestAmbiguousName) found->confident = false;
  return found;
}

void check_old_compiler(LinkSubject& subject, const MentionedNode& at) {
  const std::string& name = at.node.name;
  if (contains(compiler_names(), name) || subject.view.is_known_package(name)) return;
  const auto suggestion = suggest_compiler(name);
  // Spack 1.x also reads such a recipe, and lets any package follow the sigil.
  if (!subject.index.is_complete() && !(suggestion && suggestion->confident)) return;
  subject.report(*at.mention.text, at.node.name_span, at.mention.site,
                 fmt::format("there is no compiler '{}'", name), did_you_mean(suggestion));
}

void report(LinkSubject& subject, const MentionedNode& at, std::string_view name, Span span) {
  auto suggestion = at.node.direct ? suggest_compiler(name) : std::nullopt;
  const bool was_compiler = at.node.direct && contains(compiler_names(), name);
  if (!suggestion) suggestion = suggest_package(subject, name);
  const Mention& mention = at.mention;
  Finding& finding = subject.report(
      *mention.text, span, mention.site, fmt::format("there is no package '{}'", name),
      was_compiler ? "it named a compiler before Spack 1.0" : did_you_mean(suggestion));
  const bool is_typo = !was_compiler && suggestion && suggestion->confident;
  if (!is_typo && mention.role != Mention::Role::Dependency &&
      mention.role != Mention::Role::Requirement)
    finding.severity = Severity::Warning;
  if (is_typo && !contains(mention.text->value, suggestion->text)) {
    subject.offer_fix(finding, Applicability::Unsafe, *mention.text, span, mention.site,
                      suggestion->text);
  }
}

void check(LinkSubject& subject) {
  for (const MentionedNode& at : subject.shared<Mentions>().nodes) {
    const Spec& node = at.node;
    if (node.name.empty() || at.mention.role == Mention::Role::Provided) continue;
    if (node.direct && !subject.is_current()) {
      check_old_compiler(subject, at);
    } else if (subject.index.is_complete() && !subject.view.is_known_package(node.name) &&
               (at.parent != nullptr || !lost_sigil(subject, at.mention))) {
      report(subject, at, node.name, node.name_span);
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "unknown-package",
                           .topic = "names",
                           .summary = "A package, virtual or compiler that does not exist",
                           .explanation = R"(
A dependency on it cannot be met, which is an error. A condition on it is never true, which is a
warning unless it is a plain misspelling. The rule needs Spack's builtin repository, so for a site
repository give that with `--repo`, with any others that it relies on.)",
                           .wrong = R"(depends_on("pyhton@3"))",
                           .right = R"(depends_on("python@3"))"},
                          check};

}  // namespace spacklint::rules::unknown_package
