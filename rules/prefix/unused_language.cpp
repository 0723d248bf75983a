#include "rules/prefix_subject.h"

namespace spacklint::rules::unused_language {
namespace {

using namespace installed;

/// Whether the language may be needed although Spack's compiler wrappers recorded no call for it.
/// The compiler may have run without the wrappers, or the recipe may only ask which compiler it is.
bool shows_other_use(PrefixSubject& subject, std::string_view language) {
  const Installation& installation = subject.installation;
  const auto is_its_runtime = [&](const Link& link) {
    return language == "cxx" ? contains(link.name, "c++")
                             : language == "fortran" && contains(link.name, "fortran");
  };
  const auto needs_it = [&](const BuildNeed& need) {
    return need.kind == BuildNeed::Kind::Language && (need.name.empty() || need.name == language);
  };
  const auto is_archive = [](const std::string& name) { return name.ends_with(".a"); };
  const bool has_code = !installation.contents.binaries.empty() ||
                        std::ranges::any_of(installation.contents.names, is_archive);
  return (has_code && installation.compiled->empty()) ||
         std::ranges::any_of(installation.links, is_its_runtime) ||
         std::ranges::count(installation.log.compilers, language, &BuildLog::Compiler::language) >
             0 ||
         std::ranges::any_of(subject.methods().needs, needs_it);
}

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  if (!installation.compiled) return;
  for (const std::string language : {"c", "cxx", "fortran"}) {
    if (installation.compiled->contains(language)) continue;
    for (const DependencyDirective* line : installation.lines_on({language})) {
      if (!installation.recipe->owns(*line) || installation.applies(*line) != Truth::Yes ||
          line->types != kBuild || shows_other_use(subject, language))
        continue;
      Finding& finding = subject.report(
          line->site, language,
          fmt::format("depends on {}, but its build never ran that compiler", language));
      finding.help = "remove the line, unless another version or the package's tests need it";
      if (installation.may_lack_parts()) {
        finding.severity = Severity::Note;
        finding.help =
            "give the line the condition of the variant that needs it, or remove it if none does";
      }
    }
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unused-language",
             .topic = "prefix",
             .severity = Severity::Warning,
             .summary = "A declared language whose compiler the build never ran",
             .explanation = R"x(
Only `spacklint trial build` reports this, as it has Spack's compiler wrappers record their calls. It
settles a line that is marked `# generated`, which a tool guessed from the names of the source files.
A language counts as used even if the build system only tests its compiler, since the build would fail
without that. The finding is a note if the build has a variant that may leave parts out.)x"},
    .check = check};

}  // namespace spacklint::rules::unused_language
