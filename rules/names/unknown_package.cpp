#include "rules/rule.h"
#include "rules/support/method_faults.h"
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

bool must_be_met(const Mention& mention) {
  return mention.role == Mention::Role::Dependency || mention.role == Mention::Role::Requirement;
}

void check_old_compiler(LinkSubject& subject, const MentionedNode& at) {
  const std::string& name = at.node.name;
  if (contains(compiler_names(), name) || subject.view.is_known_package(name)) return;
  const auto suggestion = suggest_compiler(name);
  // Spack 1.x may also read this recipe, and allows any package after `%`. So if some repositories
  // are missing, only a near miss of a compiler's name is reported.
  if (!subject.index.is_complete() && !(suggestion && suggestion->confident)) return;
  Finding& finding =
      subject.report(*at.mention.text, at.node.name_span, at.mention.site,
                     fmt::format("there is no compiler '{}'", name), did_you_mean(suggestion));
  finding.cause = name;
  if (!(suggestion && suggestion->confident) && !must_be_met(at.mention))
    finding.severity = suggestion || at.mention.role == Mention::Role::Condition ? Severity::Warning
                                                                                 : Severity::Note;
}

/// Whether the directive may be meant for another release of Spack: it is in a branch that could
/// not be decided, and the recipe tests Spack's version.
bool may_be_for_other_spack(LinkSubject& subject, const Mention& mention) {
  return mention.directive != nullptr && !mention.directive->certain &&
         heeds_spack_version(subject);
}

/// Whether this is a `depends_on` in a site's recipe whose condition asks for a version that
/// another package no longer has, as `^python@:2` does.
bool is_for_dropped_release(const LinkSubject& subject, const Mention& mention) {
  const auto is_gone = [&](const Spec& node) {
    const Outline* other = subject.view.outline_of(node.name);
    return !node.direct && node.versions.is_constrained() && other != nullptr &&
           !other->is_virtual && !may_have_any_version(*other) &&
           !subject.view.declares_version_in(node.name, node.versions);
  };
  return mention.role == Mention::Role::Dependency && !subject.repository.is_builtin() &&
         std::ranges::any_of(mention.directive->when.parts, [&](const SpecText& part) {
           return part.spec() != nullptr && std::ranges::any_of(part.spec()->dependencies, is_gone);
         });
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
  finding.cause = name;
  if (!is_typo && !must_be_met(mention))
    finding.severity = was_compiler && mention.role != Mention::Role::Condition ? Severity::Note
                                                                                : Severity::Warning;
  if (!is_typo && may_be_for_other_spack(subject, mention)) {
    finding.severity = Severity::Note;
    finding.help = "the line may be for another release of Spack";
  } else if (!suggestion && !subject.repository.is_builtin() && mention.directive != nullptr &&
             !mention.directive->certain) {
    finding.severity = Severity::Note;
    finding.help = "the line is under a test that may keep it from running without that package";
  } else if (!is_typo && is_for_dropped_release(subject, mention)) {
    finding.severity = Severity::Note;
    finding.help = "no declared version meets the line's condition, so it can go";
  } else if (finding.help.empty() && mention.role == Mention::Role::Dependency &&
             !subject.repository.is_builtin()) {
    finding.help = at.node.has_namespace
                       ? "Spack reads what stands before the last dot as a repository's namespace"
                       : "if another repository has it, add that with --repo DIR";
  }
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
A dependency on such a package cannot be met, which is an error. A condition on it is never true,
which is a warning unless it is a plain misspelling. It is a note in a branch for some releases
of Spack, in a site's line that is under a test which cannot be decided or whose `^` asks for a
version that is not declared, and where a
conflict or a method names a compiler that Spack does not have. The rule needs Spack's builtin
repository, so for a site repository give that with `--repo`, with any others that it relies on.)",
                           .wrong = R"(depends_on("pyhton@3"))",
                           .right = R"(depends_on("python@3"))"},
                          check};

}  // namespace spacklint::rules::unknown_package
