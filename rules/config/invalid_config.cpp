#include <map>

#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_config {
namespace {

/// Reports a spec with an open range and no quotes, and returns whether `node` is one. YAML reads
/// `- boost@1.85:` as a map with one key and no value.
bool report_open_range(ConfigSubject& subject, const yaml::Node& node) {
  const yaml::Node& key = node.entries.size() == 1 ? *node.entries.front().key : node;
  if (!key.is_plain || !contains(key.text.value, "@")) return false;
  const SourceFile& file = *key.place.file;
  const std::string_view line =
      file.text({key.place.span.begin, file.line_at(key.place.span.begin).end});
  const std::string_view spec = trim(line.substr(0, line.find(" #")));
  if (!spec.starts_with(std::string(key.place.text()) + ':') || !parse_spec(spec).spec)
    return false;
  const Place place{&file, Span::of(key.place.span.begin, key.place.span.begin + spec.size())};
  Finding& finding = subject.report(place, "this spec needs quotes, or YAML takes it for a key");
  subject.offer_fix(finding, Applicability::Safe, place,
                    fmt::format("'{}'", replace_all(spec, "'", "''")));
  return true;
}

void report_new_key(ConfigSubject& subject, const config::Violation& violation) {
  const std::string_view newest = api::kReleaseNames.back();
  Finding& finding = subject.report(
      violation.node->place,
      fmt::format("{} up to Spack {}, but a newer Spack may know it", violation.message, newest),
      subject.contents.target.is_newer
          ? ""
          : fmt::format("if your Spack is no newer, say so with --spack-version {}", newest));
  finding.severity = Severity::Note;
}

bool suits_another_release(const ConfigSubject& subject, const SourceFile& source) {
  return std::ranges::any_of(subject.configuration.layers(), [&](const auto& layer) {
    return &layer.file->source == &source && layer.file->suits_spack();
  });
}

void check(ConfigSubject& subject) {
  const api::Target& target = subject.contents.target;
  // Each answer takes a validation of the whole file, so it is kept.
  std::map<const SourceFile*, bool> suits_another;
  for (const config::Violation& violation : subject.violations()) {
    if (violation.may_be_new) {
      report_new_key(subject, violation);
      continue;
    }
    if (!violation.is_refused() || report_open_range(subject, *violation.node)) continue;
    const bool is_of_some = (target.releases & ~violation.releases) != 0 && target.is_stated;
    Finding& finding = subject.report(
        violation.node->place,
        violation.message + (is_of_some ? " in " + api::describe(violation.releases) : ""),
        violation.help);
    const bool is_key = violation.kind == config::Violation::Kind::UnknownKey;
    // If another release of Spack accepts the file as it is, the cause is the release that it was
    // written for.
    const SourceFile& file = *violation.node->place.file;
    const auto [suits, is_new] = suits_another.try_emplace(&file);
    if (is_new) suits->second = suits_another_release(subject, file);
    finding.cause = suits->second ? file.path()
                    : is_key      ? std::string(violation.node->text.value)
                                  : violation.message;
    if (violation.replacement.empty()) continue;
    subject.offer_fix(finding, Applicability::Unsafe,
                      is_key ? violation.node->text.literal() : violation.node->place,
                      violation.replacement);
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "invalid-config",
                                   .topic = kConfigTopic,
                                   .refuses_the_file = true,
                                   .summary = "A key or a value that Spack's schema refuses",
                                   .explanation = R"(
Spack stops with an error when it reads the file. Each release from 0.13 on has its own schema, and
unless the [target](spack-versions.md) is stated, a file is judged by the one that it suits best.
The safe fix quotes a spec that YAML takes for a key. The unsafe one corrects a near miss, or the
type of a value.

A key that only a Spack newer than the known ones [could know](spack-versions.md#a-newer-spack) is
a note.)",
                                   .wrong = R"(
packages:
  zlib:
    buildible: true)",
                                   .right = R"(
packages:
  zlib:
    buildable: true)"},
                          .check = check};

}  // namespace spacklint::rules::invalid_config
