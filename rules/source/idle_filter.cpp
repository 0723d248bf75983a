#include "lint/base/regex.h"
#include "rules/source_subject.h"

namespace spacklint::rules::idle_filter {
namespace {

using namespace upstream;

/// Whether the filter's pattern may match some line of `text`, as Spack filters a file line by
/// line. True also if the pattern is not understood or the search gives up.
bool may_match(const FileFilter& filter, std::string_view text) {
  const std::optional<Regex> pattern = pattern_of(filter);
  bool gave_up = !pattern;
  const std::string plain = replace_all(text, "\r\n", "\n");
  return gave_up || std::ranges::any_of(lines_of(plain), [&](std::string_view line) {
           return pattern->search(line, 0, Regex::Anchor::None, &gave_up) || gave_up;
         });
}

void check_filter(SourceSubject& subject, const Configuration& configuration,
                  const FileFilter& filter, std::span<const FileFilter> earlier) {
  const Inspection& inspection = subject.inspection;
  const std::string spec = subject.spec_of(configuration);
  const auto may_feed_it = [&](const FileFilter& other) {
    return other.replacement == nullptr || may_match(filter, other.replacement->value);
  };
  bool is_idle = filter.pattern != nullptr && !filter.files.empty() &&
                 std::ranges::none_of(earlier, may_feed_it);
  std::string path;
  for (const Text* name : filter.files) {
    path = name != nullptr && !name->value.starts_with('/') ? path_within("", name->value) : "..";
    const std::string* text = inspection.patched.text(path);
    is_idle = is_idle && text != nullptr && !may_match(filter, *text);
    if (!inspection.patched.lacks(path) || filter.ignores_absent) continue;
    subject.report(name->locate(), path, fmt::format("{} has no file {} to filter", spec, path))
        .severity = Severity::Error;
  }
  // A `filter_file` in a loop over files or patterns is not reported, since it need not match in
  // every iteration.
  const auto shares_call = [&](const FileFilter& other) {
    return other.call == filter.call && other.reach.entry == filter.reach.entry;
  };
  if (!is_idle || std::ranges::count_if(inspection.methods.steps.filters, shares_call) > 1) return;
  subject.report(filter.pattern->locate(), fmt::format("{} {}", path, filter.pattern->value),
                 fmt::format("in {}, this matches no line of {}", spec, path), {path}, "the file");
}

void check(SourceSubject& subject) {
  const Inspection& inspection = subject.inspection;
  const BuildSteps& steps = inspection.methods.steps;
  for (std::size_t i = 0; i < steps.filters.size(); ++i) {
    const FileFilter& filter = steps.filters[i];
    const auto reaching =
        std::ranges::find_if(inspection.configurations, [&](const Configuration& each) {
          return each.reaches(filter.reach, inspection.methods) == Truth::Yes &&
                 (filter.reach.entry->name == "patch" || each.build_system() == "makefile");
        });
    if (reaching != inspection.configurations.end() && sees_plain_sources(subject.recipe, filter))
      check_filter(subject, *reaching, filter, std::span(steps.filters).first(i));
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "idle-filter",
             .topic = "source",
             .severity = Severity::Warning,
             .summary = "A `filter_file` whose file or pattern is not in the sources",
             .explanation = R"(
Reported by `spacklint source` for the methods `patch` and `edit`. A missing file stops the
install, and is an error. A pattern that matches no line changes nothing, in silence.)"},
    .check = check};

}  // namespace spacklint::rules::idle_filter
