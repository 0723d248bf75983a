#include "lint/edit/editor.h"
#include "lint/python/nodes.h"
#include "lint/recipe/sources.h"
#include "rules/rule.h"

namespace spacklint::rules::not_an_archive {
namespace {

/// The URL's file extension if it is one that Spack cannot unpack, and otherwise empty. Spack goes
/// by the content if it does not know an extension, so it does unpack a jar, a gem or a crate.
std::string_view plain_ending(std::string_view url) {
  constexpr std::size_t kLongest = 9;
  url.remove_prefix(url.size() - std::min(url.size(), kLongest));
  const std::size_t dot = url.rfind('.');
  const std::string_view ending = dot == std::string_view::npos ? "" : url.substr(dot + 1);
  return is_one_of(ending,
                   {"AppImage", "bash", "bin", "c",   "cmake", "cpp", "csv", "dat",  "deb", "diff",
                    "dmg",      "exe",  "f",   "f90", "h",     "h5",  "hpp", "json", "msi", "nc",
                    "patch",    "pdf",  "pem", "pl",  "py",    "rpm", "run", "sh",   "txt"})
             ? ending
             : "";
}

/// A quick test of whether some version's URL may name a file that Spack cannot unpack. For that,
/// some string outside a `patch` must end in such an extension. Deriving the URLs of every recipe
/// instead would make a check with no cache about 15% slower.
bool may_name_a_plain_file(const Recipe& recipe) {
  const auto may_name_one = [&](const python::Node& node) {
    const std::string_view content = content_of(*recipe.syntax, node);
    return !plain_ending(content).empty() && (contains(content, "://") || contains(content, "{")) &&
           std::ranges::none_of(recipe.patches, [&](const PatchDirective* patch) {
             return patch->call.file == recipe.file && patch->call.span.contains(node.span);
           });
  };
  return std::ranges::any_of(recipe.syntax->nodes_of(python::Kind::String), may_name_one) ||
         std::ranges::any_of(recipe.syntax->nodes_of(python::Kind::FormatString), may_name_one);
}

bool is_expanded(const SourceDirective& directive) {
  const Argument* expand = directive.argument("expand");
  return directive.certain && directive.argument("extension") == nullptr &&
         (expand == nullptr || expand->truth == true);
}

void offer_to_keep(const Subject& subject, const Directive& directive, Finding& finding) {
  subject.offer_edits(finding, Applicability::Unsafe, [&](RecipeEditor& editor) {
    editor.set_keyword(directive, "expand", "False");
  });
}

void check_url(Subject& subject, const SourceDirective& directive, std::string_view url) {
  // The extension of a URL with a query, such as `download.pl?file=a.py`, does not tell what the
  // server sends.
  if (!subject.recipe.owns(directive) || !is_expanded(directive) || contains(url, "?")) return;
  const std::string_view ending = plain_ending(url);
  if (ending.empty() || std::ranges::count(url, '/') < 3) return;
  Finding& finding = subject.report(
      directive.site, fmt::format("Spack cannot unpack the .{} file that it fetches here", ending),
      "add expand=False");
  finding.identity = url;
  offer_to_keep(subject, directive, finding);
}

/// Reports a version whose jar is unpacked while another version's jar has `expand=False`. Once it
/// is unpacked, the jar file that the recipe installs is not there.
void check_jars(Subject& subject, const RecipeSources& sources) {
  const auto is_jar = [](const VersionSource& source) {
    return !source.url_unknown && !source.urls.empty() &&
           std::string_view(source.urls[0].value).ends_with(".jar");
  };
  const auto kept = std::ranges::find_if(sources.versions, [&](const VersionSource& source) {
    return is_jar(source) && !is_expanded(*source.directive);
  });
  for (const VersionSource& source : sources.versions) {
    if (kept == sources.versions.end() || !is_jar(source) ||
        !subject.recipe.owns(*source.directive) || !is_expanded(*source.directive))
      continue;
    Finding& finding =
        subject.report(source.directive->site,
                       "Spack unpacks this jar, though the recipe keeps another version's whole",
                       "add expand=False");
    finding.severity = Severity::Warning;
    relate(finding, kept->directive->site, "this one is kept whole");
    offer_to_keep(subject, *source.directive, finding);
  }
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  for (const ResourceDirective* resource : recipe.resources) {
    if (const Text* url = resource->text("url")) check_url(subject, *resource, url->value);
  }
  const auto kept_whole = std::ranges::count_if(recipe.versions, [](const VersionDirective* each) {
    return each->argument("expand") != nullptr;
  });
  if ((kept_whole == 0 || kept_whole == std::ssize(recipe.versions)) &&
      !may_name_a_plain_file(recipe))
    return;
  const RecipeSources sources = find_sources(recipe);
  check_jars(subject, sources);
  for (const VersionSource& source : sources.versions) {
    if (source.fetcher == Fetcher::Archive && !source.url_unknown && !source.urls.empty())
      check_url(subject, *source.directive, source.urls[0].value);
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "not-an-archive",
     .topic = "declarations",
     .summary = "A script, an installer or another plain file that Spack is to unpack",
     .explanation = R"(
Staging fails unless the version or the resource has `expand=False`. A file is reported only if its
name has an ending that no archive has: Spack does unpack a `.jar`, and leaves a `.whl` alone. A
jar gets a warning if the jar of another version has `expand=False`. The unsafe fix adds
`expand=False`.)",
     .wrong = R"(
resource(
    name="installer",
    url="https://demo.test/install-1.0.sh",
    sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d",
))",
     .right = R"(
resource(
    name="installer",
    url="https://demo.test/install-1.0.sh",
    sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d",
    expand=False,
))"},
    check};

}  // namespace spacklint::rules::not_an_archive
