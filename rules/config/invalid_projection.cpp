#include "lint/api/table.h"
#include "lint/base/regex.h"
#include "lint/config/projections.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_projection {
namespace {

using config::Projection;

/// Reports `part`, which must be a view into the projection's text.
Finding& report(ConfigSubject& subject, const Projection& projection, std::string_view part,
                std::string message, std::string help = "") {
  const Text& text = projection.format->text;
  const std::size_t begin = part.data() - text.value.data();
  Finding& finding = subject.report(text.locate(Span::of(begin, begin + part.size())),
                                    std::move(message), std::move(help));
  if (!projection.is_enabled) finding.severity = Severity::Warning;
  return finding;
}

/// Whether Spack's check of the names of modules refuses `word` as the whole of a field.
bool is_refused_in_modules(std::string_view word) {
  return std::ranges::all_of(word, is_word_char) &&
         !is_one_of(to_lower(word), {"name", "version", "compiler", "architecture", "package",
                                     "compilername", "compilerver"});
}

/// Reports the first of the dotted `parts` that no release of Spack has. Only the attributes of a
/// spec, of its compiler and of its architecture are known.
bool report_unknown(ConfigSubject& subject, const Projection& projection,
                    const std::vector<std::string_view>& parts) {
  std::string_view owner = "Spec";
  for (const std::string_view part : parts) {
    const std::string name = to_lower(part);
    // `Spec.format` answers these itself.
    const bool is_alias = owner == "Spec" && is_one_of(name, {"arch", "hash", "spack_root",
                                                              "spack_install", "specfile_version"});
    if (!is_alias && api::releases_with_member(owner, name) == 0) {
      Suggester suggester(name);
      if (owner == "Spec") suggester.consider("hash");
      for (const api::Entry& entry : api::entries(owner)) {
        if (entry.kind != api::Kind::Method) suggester.consider(entry.name);
      }
      report(subject, projection, part, fmt::format("a projection has no field '{}'", part),
             did_you_mean(suggester.best()));
      return true;
    }
    if (owner != "Spec" || !is_one_of(name, {"arch", "architecture", "compiler"})) break;
    owner = name == "compiler" ? "CompilerSpec" : "ArchSpec";
  }
  return false;
}

void check_projection(ConfigSubject& subject, const Projection& projection) {
  static const Regex kToken(R"(\\.|\{([^}]*)(\})?|\})");
  // The groups are the dotted attribute, after a sigil or a label and after a `^dependency.`.
  static const Regex kField(R"((?: ?[%@/]|[\w ][\w -]*=)?(?:\^[^.]+\.)?([\w.-]+)(?::\d+)?)");
  const std::string_view format = projection.format->text.value;
  // Spack replaces variables first, and its early releases took `$` for another syntax. A doubled
  // brace belongs to a template.
  if (contains(format, "$") || contains(format, "{{")) return;
  for (const Regex::Groups& token : kToken.search_all(format)) {
    if (token[0].starts_with('\\')) continue;
    if (token[2].data() == nullptr || contains(token[1], "{")) {
      report(subject, projection, token[0].substr(0, 1), "this brace has no partner");
      continue;
    }
    if (contains(token[1], "/") && subject.contents.is_at_least("0.21")) {
      report(subject, projection, token[0], "a field of a path may not hold a slash",
             "write the slash before the brace");
      continue;
    }
    const auto field = kField.search(token[1], 0, Regex::Anchor::Both);
    if (!field || report_unknown(subject, projection, split((*field)[1], '.'))) continue;
    if (!projection.module_kind.empty() && is_refused_in_modules(token[1])) {
      report(subject, projection, token[0],
             fmt::format("Spack refuses {} in the name of a module", token[0]),
             to_lower(token[1]) == "hash" ? "give it a length, as in {hash:7}, or set hash_length"
                                          : "");
    }
  }
}

void check(ConfigSubject& subject) {
  for (const Projection& projection : config::Projections(subject.configuration).all)
    check_projection(subject, projection);
}

}  // namespace

extern const Rule rule = {.info = {.name = "invalid-projection",
                                   .topic = kConfigTopic,
                                   .summary = "A projection that Spack cannot fill in",
                                   .explanation = R"(
A projection makes the path of a prefix, of a module or of a package in a view. Spack fails on a
field that a spec does not have, on a brace without its partner, and since 0.21 on a slash inside
braces. For a module or a view, it does so only after the build. In a module's name, the only
fields that may be one bare word are `name`, `version`, `compiler` and `architecture`. The finding
is a warning for a kind of module that its set does not enable. A projection with a `$` is not
checked.)",
                                   .wrong = R"(
view:
  default:
    root: view
    projections: {all: "{name}/{verison}"})",
                                   .right = R"(
view:
  default:
    root: view
    projections: {all: "{name}/{version}"})"},
                          .check = check};

}  // namespace spacklint::rules::invalid_projection
