#include "lint/recipe/digest_algorithm.h"
#include "rules/rule.h"
#include "rules/support/own_directives.h"
#include "rules/support/own_download.h"

namespace spacklint::rules::malformed_checksum {
namespace {

void check_digest(Subject& subject, const SourceDirective& directive, const Text& digest,
                  bool is_patch) {
  const std::string_view value = digest.value;
  const auto report = [&](std::string_view why) -> Finding& {
    Finding& finding = subject.report(digest, directive.site,
                                      fmt::format("this checksum can never match: {}", why));
    finding.identity = value;
    return finding;
  };
  const std::string cleaned = to_lower(trim(value));
  if (cleaned != value && !algorithm_of_digest(cleaned).empty()) {
    subject.offer_fix(report(trim(value) == value ? "Spack compares with lower-case digits"
                                                  : "it holds white space"),
                      Applicability::Unsafe, digest, Span::of(0, value.size()), directive.site,
                      cleaned);
  } else if (!is_hexadecimal(value)) {
    report("it is not hexadecimal");
  } else if (algorithm_of_digest(value).empty() ||
             (is_patch && algorithm_of_digest(value) != "sha256")) {
    report(fmt::format("it has {} digits, and a sha256 has 64", value.size()));
  }
}

/// Whether a version's checksum is only a placeholder, in a recipe whose code fetches the file or
/// supplies the real checksum. A text that looks nearly like a digest is no placeholder.
bool is_placeholder(const Recipe& recipe, std::string_view value) {
  constexpr std::ptrdiff_t kFewestDigits = 24;
  const auto digits = std::ranges::count_if(value, [](char c) { return is_hexadecimal({&c, 1}); });
  const bool is_varied = !value.empty() && value.find_first_not_of(value[0]) != value.npos;
  return (digits < kFewestDigits || !is_varied) &&
         (fetches_by_itself(recipe) || replaces_digest(recipe));
}

void check(Subject& subject) {
  for_each_own_source(subject.recipe, [&](const SourceDirective& directive) {
    for (const Argument& argument : directive.arguments) {
      const bool is_digest = argument.name.starts_with("sha") ||
                             is_one_of(argument.name, {"md5", "checksum", "archive_sha256"});
      if (!is_digest || argument.text == nullptr) continue;
      const bool has_usual_length = argument.text->value.size() == 64;
      if (has_usual_length && is_hexadecimal(argument.text->value, false)) continue;
      if (contains(subject.recipe.versions, &directive) &&
          is_placeholder(subject.recipe, argument.text->value))
        continue;
      const auto patch = std::ranges::find(subject.recipe.patches, &directive);
      const bool is_patch = patch != subject.recipe.patches.end();
      if (is_patch && !(*patch)->is_remote()) continue;
      check_digest(subject, directive, *argument.text, is_patch && !has_usual_length);
    }
  });
}

}  // namespace

extern const Rule rule = {{.name = "malformed-checksum",
                           .topic = "checksums",
                           .summary = "A checksum that no file can have",
                           .explanation = R"(
The checksum has the wrong length, a character that is no hexadecimal digit, or capitals, so every
download fails. A patch's checksum must be a sha256. The unsafe fix lowers capitals and drops white
space. A placeholder is passed over in a recipe that fetches by itself, or whose code sets the
digest. So is the checksum of a patch beside the recipe, which Spack ignores.)",
                           .wrong = R"(
version("1.1", sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1"))",
                           .right = R"(
version("1.1", sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d"))"},
                          check};

}  // namespace spacklint::rules::malformed_checksum
