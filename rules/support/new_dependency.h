#pragma once

#include "installed/built_recipe.h"
#include "lint/report/finding.h"

namespace spacklint {

/// A `depends_on` that a build has shown to be missing.
struct NewDependency {
  /// The name to write, and then any others by which a line may already ask for the package.
  std::vector<std::string_view> names;
  std::uint8_t types = kBuild | kLink;
  /// Such as `@1.2:`. A line with a range holds from the version that was built on.
  std::string range{};
  std::string condition{};
};

/// The line of the recipe that a finding about these packages should point at: its own one that
/// applies to the build, else any of its own. There is no place if it has none.
Place line_about(const installed::BuiltRecipe& built, const std::vector<std::string_view>& names);

/// Gives the finding the help and the fix that declare the dependencies.
void offer_dependencies(Finding& finding, const installed::BuiltRecipe& built,
                        const std::vector<NewDependency>& wanted);

}  // namespace spacklint
