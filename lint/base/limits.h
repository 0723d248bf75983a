#pragma once

#include <cstddef>
#include <cstdint>

/// The limits on the size of spacklint's input and on its work, as docs/limits.md states them.
namespace spacklint::limits {

constexpr std::size_t kFileBytes = std::size_t{1} << 20;
/// How deeply brackets, blocks and chains of operators may nest.
constexpr std::size_t kNesting = 200;
constexpr std::size_t kParseSeconds = 5;
constexpr std::size_t kSteps = 2'000'000;
constexpr std::size_t kCallDepth = 32;
constexpr std::size_t kImportDepth = 32;
constexpr std::size_t kStringBytes = std::size_t{1} << 20;
constexpr std::size_t kHeapBytes = std::size_t{64} << 20;
constexpr std::size_t kSpecBytes = 4096;
/// The most packages that are visited to find out whether one package depends on another
/// indirectly.
constexpr std::size_t kGraphVisits = 20'000;
/// The most steps that the SAT solver may take for all questions about one recipe.
constexpr std::size_t kSolverWork = 200'000'000;
/// The most steps that the SAT solver may take for one question about a recipe. A long search costs
/// more for each step, as it learns clauses.
constexpr std::size_t kQuestionSteps = 10'000'000;
/// The most steps that the SAT solver may take in one search of a whole dependency graph.
constexpr std::size_t kGraphSteps = 100'000'000;
/// The most steps that the SAT solver may take in each of the many searches of `--select graph`.
constexpr std::size_t kAuditSteps = 20'000'000;

/// The most values that one YAML file may have, with its aliases expanded.
constexpr std::size_t kYamlValues = 1'000'000;
/// The most files that one environment or configuration scope may have, with all that it includes.
constexpr std::size_t kConfigurationFiles = 1'000;
/// The most specs that an environment's definitions and matrices may expand to.
constexpr std::size_t kListedSpecs = 100'000;
/// The most roots of one environment that are solved.
constexpr std::size_t kSolvedRoots = 5'000;
/// The most roots of one environment that are also solved alone, to check that each package that
/// they name with `^` really is a dependency.
constexpr std::size_t kSingleRoots = 100;
/// The most nodes of one package that the solver allows in a graph, even if `max_dupes` is higher.
constexpr int kNodesOfPackage = 4;
/// The size limit of a lockfile, or of another file of concrete specs.
constexpr std::size_t kConcreteSpecBytes = std::size_t{128} << 20;

/// The size to which any archive may unpack. `kUnpackedRatio` may allow a large archive more.
constexpr std::uint64_t kUnpackedBytes = std::uint64_t{4} << 30;
/// An archive may unpack to this many times its own size, if that is more than `kUnpackedBytes`.
constexpr std::uint64_t kUnpackedRatio = 20;
constexpr std::size_t kArchiveEntries = 500'000;
/// The most layers of compression around an archive.
constexpr int kArchiveLayers = 2;
/// The deepest nesting of folders in an archive.
constexpr std::size_t kArchiveDepth = 100;
/// The size limit of one file that is read from a package's sources.
constexpr std::size_t kSourceFileBytes = std::size_t{16} << 20;
/// The limit on the total size of the files that are read from a package's sources, together with
/// the files' names.
constexpr std::size_t kKeptSourceBytes = std::size_t{96} << 20;
/// The most commands that are interpreted in a CMake project, for one configuration.
constexpr std::size_t kCMakeSteps = 200'000;
/// The most text that all CMake commands together may handle, with their variables expanded. A word
/// or a variable reference counts for 64 bytes more than its length.
constexpr std::size_t kCMakeBytes = std::size_t{256} << 20;
/// The most text that one CMake command may handle, counted as for `kCMakeBytes`.
constexpr std::size_t kCMakeCommandBytes = std::size_t{8} << 20;
/// How deeply CMake's blocks, calls and included files may nest in total. The parentheses of a
/// condition have the same limit.
constexpr int kCMakeDepth = 100;
/// The most commands and arguments that all the CMake files of a project may contain.
constexpr std::size_t kCMakeWords = 4'000'000;
/// The most steps to apply one patch. Comparing a line costs one step, and one more for each 64 of
/// its bytes. Whenever the patch comes to a file, each byte of that file costs a step.
constexpr std::size_t kPatchSteps = 200'000'000;

/// The most files and folders that are read in one installed package.
constexpr std::size_t kPrefixEntries = 2'000'000;
/// The deepest nesting of folders that is read in one installed package.
constexpr std::size_t kPrefixDepth = 200;
/// The most entries in a binary's dynamic section.
constexpr std::size_t kDynamicEntries = 10'000;
/// The size limit of one name or RPATH in a binary's dynamic section.
constexpr std::size_t kDynamicStringBytes = std::size_t{256} << 10;
/// The size limit of all the names that a binary's dynamic section refers to, symbols included.
constexpr std::size_t kDynamicTableBytes = std::size_t{256} << 20;
/// The limit on the number of libraries that one binary needs, times the folders of its RPATH.
constexpr std::size_t kLibrarySearches = 200'000;
/// The size limit of a build's log after decompression, and of the log of its calls to compilers.
constexpr std::size_t kBuildLogBytes = std::size_t{256} << 20;
/// The requirements that are read of one installed Python distribution.
constexpr std::size_t kPythonRequirements = 1'000;

}  // namespace spacklint::limits
