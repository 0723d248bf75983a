#include "lint/api/table.h"
#include "lint/base/regex.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_projection {
namespace {

using config::Projection;

/// Reports `part`, which must be a view into the projection's text.
void report(ConfigSubject& subject, const Projection& projection, std::string_view part,
            std::string message, std::string help = "") {
  const Text& text = projection.format->text;
  const std::size_t begin = part.data() - text.value.data();
  Finding& finding = subject.report(text.locate(Span::of(begin, begin + part.size())),
                                    std::move(message), std::move(help));
  if (!projection.is_enabled) finding.severity = Severity::Warning;
}

/// Whether Spack's check of the names of modules refuses `word` as the whole of a field.
bool is_refused_in_modules(std::string_view word) {
  return std::ranges::all_of(word, is_word_char) &&
         !is_one_of(to_lower(word), {"name", "version", "compiler", "architecture", "package",
                                     "compilername", "compilerver"});
}

/// The class of an attribute of `owner`, or "" if its attributes are not known.
std::string_view class_of(std::string_view owner, std::string_view attribute) {
  if (owner == "Spec" && attribute == "compiler") return "CompilerSpec";
  return owner == "Spec" && is_one_of(attribute, {"arch", "architecture"}) ? "ArchSpec" : "";
}

/// Reports the first of the dotted `parts` that no release of Spack has.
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
    owner = class_of(owner, name);
    if (owner.empty()) break;
  }
  return false;
}

/// Checks `field`, which includes its braces.
void check_field(ConfigSubject& subject, const Projection& projection, std::string_view field) {
  // The groups are a sigil or a label, and what follows it and any `^dependency.`.
  static const Regex kField(
      R"((?i)\{( ?[%@/]|[\w ][\w -]*=)?(?:\^[^.]+\.)?(?:hash:\d+|([\w-]+(?:\.[\w-]+)*))\})");
  const std::string_view inside = field.substr(1, field.size() - 2);
  const auto groups = kField.search(field, 0, Regex::Anchor::Both);
  if (contains(inside, "/") && subject.contents.is_at_least("0.21")) {
    report(subject, projection, field, "a field of a path may not hold a slash",
           "write the slash before the brace");
  } else if (!groups) {
    report(subject, projection, field, fmt::format("{} names no attribute of a spec", field));
  } else if ((*groups)[2].empty() ||
             report_unknown(subject, projection, split((*groups)[2], '.'))) {
    return;
  } else if ((*groups)[1] == "@" && !contains(to_lower(inside), "version")) {
    report(subject, projection, field, "only a version may follow the @ of a field");
  } else if (projection.names_module && is_refused_in_modules(inside)) {
    report(
        subject, projection, field, fmt::format("Spack refuses {} in the name of a module", field),
        to_lower(inside) == "hash" ? "give it a length, as in {hash:7}, or set hash_length" : "");
  }
}

void check_projection(ConfigSubject& subject, const Projection& projection) {
  static const Regex kToken(R"(\\.|\$\{[^{}]*\}|\{([^}]*)(\})?|\})");
  const std::string_view format = projection.format->text.value;
  // Before Spack 0.20, a dollar sign chose an older syntax for the whole projection.
  if (contains(format, "$") && !subject.contents.is_at_least("0.20")) return;
  // A doubled brace belongs to a template.
  if (contains(format, "{{")) return;
  for (const Regex::Groups& token : kToken.search_all(format)) {
    if (token[0].starts_with('\\') || token[0].starts_with('$')) continue;
    if (token[2].data() == nullptr || contains(token[1], "{")) {
      report(subject, projection, token[0].substr(0, 1), "this brace has no partner");
    } else {
      check_field(subject, projection, token[0]);
    }
  }
}

void check(ConfigSubject& subject) {
  for (const Projection& projection : subject.projections().all)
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
is a warning for a kind of module that its set does not enable. A variable such as `${HOME}` is
not checked, nor before Spack 0.20 is any projection with a dollar sign.)",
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
