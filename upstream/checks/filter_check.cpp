#include <fmt/format.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "upstream/checks/checks.h"
#include "upstream/rules.h"

namespace spacklint::upstream {
namespace {

/// Whether the call runs in the root of the sources, before anything but filters has changed them.
bool sees_plain_sources(const Inspection& inspection, const FileFilter& filter) {
  static const Regex kChanges(
      R"(\b(working_dir|chdir|cd|copy\w*|move|rename|symlink|force_symlink|touch|open|install\w*|which|Executable|FileFilter|super|make|bash|sh)\()");
  const MethodEntry& entry = *filter.reach.entry;
  const python::SyntaxTree& tree = *inspection.recipe.syntax;
  const python::Node* method = python::function_around(tree, entry.place.span);
  if (!is_one_of(entry.name, {"patch", "edit"}) || filter.reach.caught || method == nullptr ||
      !method->span.contains(filter.call.span))
    return false;
  return std::ranges::none_of(tree.nodes(), [&](const python::Node& node) {
    return node.kind == python::Kind::Call && method->span.contains(node.span) &&
           node.span.begin < filter.call.span.begin &&
           kChanges.search(std::string(python::callee_name(tree, node)) + "(", 0,
                           Regex::Anchor::Start);
  });
}

/// Spack filters a file line by line. Where the search gives up, the pattern may match.
bool may_match(const FileFilter& filter, std::string_view text) {
  if (filter.is_literal) return contains(text, filter.pattern->value);
  const Regex pattern(filter.pattern->value);
  bool gave_up = !pattern.valid();
  const std::string plain = replace_all(text, "\r\n", "\n");
  return gave_up || std::ranges::any_of(lines_of(plain), [&](std::string_view line) {
           return pattern.search(line, 0, Regex::Anchor::None, &gave_up) || gave_up;
         });
}

void check_filter(Inspection& inspection, const Configuration& configuration,
                  const FileFilter& filter, std::span<const FileFilter> earlier) {
  const std::string spec = inspection.spec_of(configuration);
  const auto may_feed_it = [&](const FileFilter& other) {
    return other.replacement == nullptr || may_match(filter, other.replacement->value);
  };
  bool is_idle = filter.pattern != nullptr && !filter.files.empty() &&
                 std::ranges::none_of(earlier, may_feed_it);
  std::string path;
  for (const Text* name : filter.files) {
    path = name != nullptr && !name->value.starts_with('/') ? path_within("", name->value) : "..";
    const std::string* text = inspection.files.text(path);
    is_idle = is_idle && text != nullptr && !may_match(filter, *text);
    if (!inspection.files.lacks(path) || filter.ignores_absent) continue;
    if (Finding* finding =
            inspection.report(kIdleFilter, name->locate(), path,
                              fmt::format("{} has no file {} to filter", spec, path)))
      finding->severity = Severity::Error;
  }
  // A loop over files or patterns need not hit with each.
  const auto shares_call = [&](const FileFilter& other) {
    return other.call == filter.call && other.reach.entry == filter.reach.entry;
  };
  if (!is_idle || std::ranges::count_if(inspection.methods.steps->filters, shares_call) > 1) return;
  if (Finding* finding = inspection.report(
          kIdleFilter, filter.pattern->locate(), fmt::format("{} {}", path, filter.pattern->value),
          fmt::format("in {}, this matches no line of {}", spec, path)))
    inspection.relate(*finding, {path}, "the file");
}

}  // namespace

Paths filtered_paths(const BuildSteps& steps) {
  Paths paths;
  for (const FileFilter& filter : steps.filters) {
    for (const Text* name : filter.files) {
      if (name != nullptr) paths.insert(path_within("", name->value));
    }
  }
  return paths;
}

void check_filters(Inspection& inspection) {
  const BuildSteps& steps = *inspection.methods.steps;
  for (std::size_t i = 0; i < steps.filters.size(); ++i) {
    const FileFilter& filter = steps.filters[i];
    const auto reaching =
        std::ranges::find_if(inspection.configurations, [&](const Configuration& each) {
          return each.reaches(filter.reach, inspection.methods) == Truth::Yes &&
                 (filter.reach.entry->name == "patch" || each.build_system() == "makefile");
        });
    if (reaching != inspection.configurations.end() && sees_plain_sources(inspection, filter))
      check_filter(inspection, *reaching, filter, std::span(steps.filters).first(i));
  }
  for (const std::string& path : filtered_paths(steps)) {
    // An edit to a script is seldom about what is checked there, but one to metadata is.
    const bool is_script =
        contains(path, "CMakeLists") || path.ends_with(".cmake") || contains(path, "configure");
    if (inspection.files.has(path) && !is_script) inspection.files.blur(path);
  }
}

}  // namespace spacklint::upstream
