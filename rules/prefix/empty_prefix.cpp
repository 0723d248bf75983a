#include "lint/recipe/aliases.h"
#include "rules/prefix_subject.h"

namespace spacklint::rules::empty_prefix {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  if (!installation.contents.names.empty() || !installation.contents.unread.empty() ||
      installation.has_build_system("bundle") || installation.package().is_external ||
      is_of_toolchain(installation, 0) ||
      (installation.recipe != nullptr && !has_code(*installation.recipe)))
    return;
  Finding& finding =
      subject.report(subject.method_named({"install"}), "files", "installed no file");
  finding.help =
      "have the build install into `prefix`; a package that only gathers dependencies should be a "
      "BundlePackage";
  finding.related.push_back(
      {Location::of_path(installation.prefix), "this prefix holds only folders"});
}

}  // namespace

extern const Rule rule = {.info = {.name = "empty-prefix",
                                   .topic = "prefix",
                                   .summary = "A package that installed no file",
                                   .explanation = R"x(
Spack accepts a prefix that holds any folder. The build has usually installed somewhere else, or
its `install` has done nothing. A bundle, and a package with `has_code = False`, may be empty.)x"},
                          .check = check};

}  // namespace spacklint::rules::empty_prefix
