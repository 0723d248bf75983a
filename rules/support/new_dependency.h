#pragma once

#include "installed/built_recipe.h"
#include "lint/report/finding.h"

namespace spacklint {

/// A `depends_on` that a build has shown to be missing.
struct NewDependency {
  /// The name to write, and then any others by which a line may already ask for the package.
  std::vector<std::string_view> names;
  std::uint8_t types = kBuild | kLink;
  /// The dependency's version range, such as `@1.2:`, or empty. A line with a range gets a
  /// condition that limits it to the version that was built and later ones.
  std::string range{};
  std::string condition{};
};

/// The `depends_on` that a finding about these packages should point at. It is one of the recipe's
/// own lines, preferably one that applies to the build. The place is empty if the recipe has none.
Place line_about(const installed::BuiltRecipe& built, const std::vector<std::string_view>& names);

/// Gives the finding the help and the fix that declare the dependencies.
void offer_dependencies(Finding& finding, const installed::BuiltRecipe& built,
                        const std::vector<NewDependency>& wanted);

}  // namespace spacklint
