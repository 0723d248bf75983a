#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_yaml {
namespace {

/// If the value at `at` starts with `%` or `@`, which YAML reserves, returns its place up to a
/// comment or the end of its item. Otherwise the place is empty.
Place unquoted_spec(const SourceFile& file, Span at) {
  const Span line = file.line_at(at.begin);
  const std::string_view before = trim(file.text({line.begin, at.begin}));
  std::string_view value = file.text({at.begin, std::max(line.end, at.begin)});
  if (before.empty() || !(value.starts_with('%') || value.starts_with('@'))) return {};
  value = value.substr(0, value.find(" #"));
  if (contains(before, "[") || contains(before, "{"))
    value = value.substr(0, std::min(value.find_first_of("]}"), value.find(", ")));
  return {&file, Span::of(at.begin, at.begin + trim(value).size())};
}

void check(ConfigSubject& subject) {
  for (const config::Configuration::Layer& layer : subject.configuration.layers()) {
    const config::ConfigFile& file = *layer.file;
    if (!file.read_error.empty())
      subject.report({&file.source, {}}, "this file cannot be read: " + file.read_error);
    const std::optional<yaml::Problem>& problem = file.document.problem();
    if (!problem) continue;
    if (!problem->stops_spack) {
      subject.report({&file.source, problem->span}, "this file is not checked: " + problem->message)
          .severity = Severity::Warning;
    } else if (const Place spec = unquoted_spec(file.source, problem->span)) {
      Finding& finding = subject.report(
          spec, fmt::format("a value that starts with '{}' needs quotes", spec.text().front()));
      subject.offer_fix(finding, Applicability::Safe, spec,
                        fmt::format("'{}'", replace_all(spec.text(), "'", "''")));
    } else {
      subject.report({&file.source, problem->span}, "this is not YAML: " + problem->message);
    }
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "invalid-yaml",
                                   .topic = kConfigTopic,
                                   .refuses_the_file = true,
                                   .summary = "A file of configuration that cannot be read as YAML",
                                   .explanation = R"(
Spack stops with an error when it reads the file. Most often a spec starts with `%` or `@`, which
the safe fix puts in quotes. A file past a [limit](limits.md) gets a warning, and a template is
passed over with a note. A template has `{{` or `{%`, or fails to parse at a word in capitals such
as `%ROOT%` or `@ROOT@`.)",
                                   .wrong = R"(
packages:
  zlib:
    require: @1.3)",
                                   .right = R"(
packages:
  zlib:
    require: "@1.3")"},
                          .check = check};

}  // namespace spacklint::rules::invalid_yaml
