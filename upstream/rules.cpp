#include "upstream/rules.h"

namespace spacklint::upstream {

const RuleInfo kMissingLanguage = {
    .name = "missing-language",
    .topic = "source",
    .summary = "The build enables C, C++ or Fortran, and the recipe does not depend on it",
    .explanation =
        R"(Reported by `spacklint source`. Since Spack 1.0, a package gets a compiler only
for the languages that it depends on, and the build stops at its first use of another. CMake's
`project()` enables C and C++ if it names no language. The fix adds the `depends_on`.)",
};

const RuleInfo kMissingDependency = {
    .name = "missing-dependency",
    .topic = "source",
    .severity = Severity::Warning,
    .summary = "The sources require a package that the recipe does not provide",
    .explanation =
        R"(Reported by `spacklint source`, for a Python or R requirement that is no direct
dependency, and for a library or a tool that the build requires and nothing in the default graph
provides. Only what Spack has a package for is reported. The fix adds the `depends_on`.)",
};

const RuleInfo kDependencyRange = {
    .name = "dependency-range",
    .topic = "source",
    .severity = Severity::Warning,
    .summary = "A dependency's versions are not those that the sources ask for",
    .explanation = R"(Reported by `spacklint source` if the recipe allows a declared version that
upstream refuses, or pins a version that upstream gives as its lower bound, which is a lost colon. It
is an error if upstream refuses all that the recipe allows. For `python`, `cmake` and `meson`, which
are often externals, a lower bound that is too low counts even if no such version is declared.)",
};

const RuleInfo kPatchDoesNotApply = {
    .name = "patch-does-not-apply",
    .topic = "source",
    .summary = "A patch fails on a version that its `when` covers",
    .explanation =
        R"(Reported by `spacklint source`, with the verdict that GNU patch would give after
the patches before it. The finding says where the patch is already applied, and on which versions it
does apply. If those are a range, the fix makes that the `when`.)",
};

const RuleInfo kIdleFilter = {
    .name = "idle-filter",
    .topic = "source",
    .severity = Severity::Warning,
    .summary = "A `filter_file` whose file or pattern is not in the sources",
    .explanation =
        R"(Reported by `spacklint source` for the methods `patch` and `edit`. A missing file
stops the install, and is an error. A pattern that matches no line changes nothing, in silence.)",
};

const RuleInfo kUnknownBuildOption = {
    .name = "unknown-build-option",
    .topic = "source",
    .severity = Severity::Warning,
    .summary = "An option that this version's CMake files or configure script do not have",
    .explanation =
        R"(Reported by `spacklint source`. Both tools only warn of it, so the variant behind
the option does nothing. A value that is not among an option's listed choices is reported too. Where
the build runs code that is not in the archive, only a near miss of a known option counts.)",
};

const RuleInfo kMissingConfigure = {
    .name = "missing-configure",
    .topic = "source",
    .summary = "The sources have no `configure`, and the recipe lacks the tools to make one",
    .explanation =
        R"(Reported by `spacklint source`. Spack then runs `autoreconf`, and refuses to unless
`autoconf`, `automake` and `libtool` are build dependencies. The fix adds those that are missing.)",
};

const RuleInfo kLicenseMismatch = {
    .name = "license-mismatch",
    .topic = "source",
    .severity = Severity::Warning,
    .summary = "The sources' own metadata names another licence",
    .explanation = R"(Reported by `spacklint source` if the recipe's `license()` and the metadata of
Python, R or Meson have no licence in common. A name that is not clear, such as "BSD", fits all of its
family.)",
};

const RuleInfo kUnreadSource = {
    .name = "unread-source",
    .topic = "source",
    .severity = Severity::Warning,
    .withholds_a_pass = true,
    .summary = "An archive is damaged or past a limit, so it was not checked",
    .explanation =
        R"(Reported by `spacklint source`, with the cause. If only a part was left out, such as
a link that leads out of the archive, the finding is a `not-checked` note instead.)",
};

std::span<const RuleInfo* const> all_rules() {
  static const RuleInfo* const kRules[] = {
      &kMissingLanguage,   &kMissingDependency, &kDependencyRange,
      &kPatchDoesNotApply, &kIdleFilter,        &kUnknownBuildOption,
      &kMissingConfigure,  &kLicenseMismatch,   &kUnreadSource};
  return kRules;
}

}  // namespace spacklint::upstream
