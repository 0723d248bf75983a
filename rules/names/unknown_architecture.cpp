#include "lint/spec/architecture.h"
#include "rules/rule.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::unknown_architecture {
namespace {

void check_platform(Subject& subject, const Mention& mention, const Setting& setting) {
  const std::string& name = setting.value;
  const bool was_dropped = is_one_of(name, {"cray", "bgq"});
  if (contains(platform_names(), name) || is_one_of(name, {"*", "test"}) ||
      (!subject.is_current() && was_dropped)) {
    return;
  }
  // The usual mistake is another name for the same platform, such as `win32` or `macos`.
  auto suggestion = name.starts_with("win")                    ? Suggestion{"windows", true}
                    : is_one_of(name, {"macos", "osx", "mac"}) ? Suggestion{"darwin", true}
                                                               : suggest(name, platform_names());
  Finding& finding = subject.report(
      *mention.text, setting.value_span, mention.site,
      fmt::format("Spack has no platform '{}'", name),
      suggestion ? did_you_mean(suggestion) : "it has linux, darwin, windows and freebsd");
  finding.cause = fmt::format("{} {}", subject.recipe.name, name);
  if (was_dropped && !subject.repository.is_builtin() &&
      contains(subject.recipe.conflicts, mention.directive))
    finding.severity = Severity::Note;
  if (suggestion && suggestion->confident) {
    subject.offer_fix(finding, Applicability::Unsafe, *mention.text, setting.value_span,
                      mention.site, suggestion->text);
  }
}

void check_target(Subject& subject, const Mention& mention, const Setting& setting) {
  if (targets_in(setting.value)) return;
  const std::string_view list = mention.part(setting.value_span);
  for (const std::string_view range : split(list, ',')) {
    for (const std::string_view name : split(range, ':')) {
      if (targets_in(name)) continue;
      const auto suggestion = suggest(name, target_names());
      // Before Spack had a table of targets, each platform named its own.
      if (subject.recipe.dialect == Dialect::Early && !(suggestion && suggestion->confident))
        continue;
      const std::size_t begin = name.data() - mention.text->value.data();
      const std::size_t sigil = name.find_first_of("%^+~");
      subject.report(*mention.text, Span::of(begin, begin + name.size()), mention.site,
                     fmt::format("Spack has no target '{}'", name),
                     sigil != std::string_view::npos
                         ? fmt::format("put a space before the '{}'", name[sigil])
                         : did_you_mean(suggestion));
    }
  }
}

void check(Subject& subject) {
  for (const MentionedNode* each : subject.shared<Mentions>().with_settings) {
    const MentionedNode& at = *each;
    for (const Setting& setting : at.node.settings) {
      if (setting.kind == Setting::Kind::Platform) check_platform(subject, at.mention, setting);
      if (setting.kind == Setting::Kind::Target) check_target(subject, at.mention, setting);
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "unknown-architecture",
                           .topic = "names",
                           .severity = Severity::Warning,
                           .summary = "A platform or a target that Spack does not have",
                           .explanation = R"(
A condition on such a platform or target never holds. `cray` and `bgq` are accepted in recipes from
before Spack 1.0. In a site's later recipes, a conflict with one of them is only left over, and gets
a note. Operating systems are not checked, since their names come from the machine.)",
                           .wrong = R"(depends_on("zlib", when="platform=win32"))",
                           .right = R"(depends_on("zlib", when="platform=windows"))"},
                          check};

}  // namespace spacklint::rules::unknown_architecture
