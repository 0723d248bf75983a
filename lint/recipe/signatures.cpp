#include "lint/recipe/signatures.h"

#include <algorithm>
#include <utility>

#include "lint/base/strings.h"
#include "lint/recipe/recipe.h"

namespace spacklint {
namespace {

using Passing = api::Parameter::Passing;

api::Releases& releases_taking(Signature& signature, std::string_view keyword) {
  const auto at = std::ranges::find(signature.parameters, keyword) - signature.parameters.begin();
  if (at == std::ssize(signature.parameters)) {
    signature.parameters.push_back(keyword);
    signature.taken_in.push_back(0);
  }
  return signature.taken_in[at];
}

void add_form(Signature& signature, const api::Entry& form, api::Releases releases) {
  const bool is_newest = std::exchange(signature.releases, signature.releases | releases) == 0;
  for (const api::Parameter& parameter : api::parameters_of(form.parameters)) {
    if (parameter.passing == Passing::Rest) {
      signature.variadic_in |= releases;
    } else if (parameter.passing == Passing::RestByKeyword) {
      signature.any_keyword_in |= releases;
    } else {
      releases_taking(signature, parameter.name) |= releases;
      if (is_newest && parameter.passing != Passing::ByKeyword) ++signature.positional;
      if (is_newest && !parameter.has_default) signature.required.push_back(parameter.name);
    }
  }
}

/// The keywords that `function` reads from its `**kwargs`.
std::vector<std::string_view> further_keywords(std::string_view function) {
  if (function == "build_system") return {"default"};
  if (function != "resource") return {};
  // A resource's keywords go to the fetcher, as a version's do.
  std::vector<std::string_view> keywords = Signature::of("version").parameters;
  std::erase_if(keywords, [](auto k) { return is_one_of(k, {"ver", "deprecated", "preferred"}); });
  keywords.insert(keywords.end(), {"go", "gs", "s3", "mirrors", "skip_checkout"});
  return keywords;
}

}  // namespace

Signature Signature::of(std::string_view function) {
  Signature signature{.name = function};
  // Before Spack 0.19, spack.package held the base classes, so the signatures for those releases
  // come from the implicit import, and before 0.12 from the module `spack`.
  for (const auto& [owner, among] : {std::pair(api::kPackageStar, api::since("0.19")),
                                     std::pair(api::kImplicitImport, api::before("0.19")),
                                     std::pair(api::kSpackStar, api::before("0.12"))}) {
    const auto forms = api::entries(owner, function);
    for (auto form = forms.rbegin(); form != forms.rend(); ++form) {
      if ((form->releases & among) != 0) add_form(signature, *form, form->releases & among);
    }
  }
  for (const std::string_view keyword : further_keywords(function))
    releases_taking(signature, keyword);
  for (api::Releases& releases : signature.taken_in) releases |= signature.any_keyword_in;
  return signature;
}

std::span<const Signature> directive_signatures() {
  static const std::vector<Signature> table = [] {
    constexpr std::pair<std::string_view, std::uint8_t> kFacts[] = {{"depends_on", kDependencies},
                                                                    {"extends", kDependencies},
                                                                    {"version", kVersions},
                                                                    {"variant", kVariants},
                                                                    {"build_system", kVariants},
                                                                    {"conflicts", kConflicts},
                                                                    {"requires", kConflicts},
                                                                    {"patch", kPatches},
                                                                    {"provides", kProvides},
                                                                    {"resource", kResources},
                                                                    {"license", 0},
                                                                    {"maintainers", 0},
                                                                    {"redistribute", 0},
                                                                    {"can_splice", 0}};
    std::vector<Signature> all;
    for (const auto& [name, facts] : kFacts) all.emplace_back(Signature::of(name)).facts = facts;
    return all;
  }();
  return table;
}

}  // namespace spacklint
