#pragma once

#include <cstddef>
#include <cstdint>

/// The limits on one recipe, as docs/limits.md states them.
namespace spacklint::limits {

constexpr std::size_t kFileBytes = std::size_t{1} << 20;
/// Brackets, blocks and operator chains.
constexpr std::size_t kNesting = 200;
constexpr std::size_t kParseSeconds = 5;
constexpr std::size_t kSteps = 2'000'000;
constexpr std::size_t kCallDepth = 32;
constexpr std::size_t kImportDepth = 32;
constexpr std::size_t kStringBytes = std::size_t{1} << 20;
constexpr std::size_t kHeapBytes = std::size_t{64} << 20;
constexpr std::size_t kSpecBytes = 4096;
/// The packages that are visited to find out whether a dependency brings another along.
constexpr std::size_t kGraphVisits = 20'000;
/// The steps of the SAT solver for all questions about one recipe.
constexpr std::size_t kSolverWork = 200'000'000;
/// The steps for one such question. A long search costs more for each step, as it learns clauses.
constexpr std::size_t kQuestionSteps = 10'000'000;
/// The steps of one search of the whole graph.
constexpr std::size_t kGraphSteps = 100'000'000;
/// The same, for one of the many searches of the topic `graph`.
constexpr std::size_t kAuditSteps = 20'000'000;

/// The values of one YAML file, with its aliases written out.
constexpr std::size_t kYamlValues = 1'000'000;
/// The files of one environment or scope, with all that it includes.
constexpr std::size_t kConfigurationFiles = 1'000;
/// The specs that an environment's definitions and matrices may stand for.
constexpr std::size_t kListedSpecs = 100'000;
/// The roots of one environment that are solved, and those among them that get a search of their
/// own, to see whether what they name with `^` is below them.
constexpr std::size_t kSolvedRoots = 5'000;
constexpr std::size_t kSingleRoots = 100;
/// The nodes of one package that the solver follows, whatever `max_dupes` allows.
constexpr int kNodesOfPackage = 4;
/// A lockfile, or another file of concrete specs.
constexpr std::size_t kConcreteSpecBytes = std::size_t{128} << 20;

/// What an archive may unpack to: this many bytes, or so many times its own size if that is more.
constexpr std::uint64_t kUnpackedBytes = std::uint64_t{4} << 30;
constexpr std::uint64_t kUnpackedRatio = 20;
constexpr std::size_t kArchiveEntries = 500'000;
/// Layers of compression around an archive, and folders within it.
constexpr int kArchiveLayers = 2;
constexpr std::size_t kArchiveDepth = 100;
/// One file of a package's sources that is read, and all of those together with the names.
constexpr std::size_t kSourceFileBytes = std::size_t{16} << 20;
constexpr std::size_t kKeptSourceBytes = std::size_t{96} << 20;
/// The commands that are followed in a CMake project, for one configuration.
constexpr std::size_t kCMakeSteps = 200'000;
/// The text that those commands handle, with their variables put in, and that of one of them. A
/// word or a reference counts for 64 bytes more than its length.
constexpr std::size_t kCMakeBytes = std::size_t{256} << 20;
constexpr std::size_t kCMakeCommandBytes = std::size_t{8} << 20;
/// Blocks, calls and included files together, and the parentheses of a condition.
constexpr int kCMakeDepth = 100;
/// The commands and arguments that are written in all the CMake files of a project.
constexpr std::size_t kCMakeWords = 4'000'000;
/// The steps to apply one patch: one for each line that is compared and for each 64 of its bytes,
/// and one for each byte of a file whenever the patch comes to that file.
constexpr std::size_t kPatchSteps = 200'000'000;

/// The files and folders of one installed package, and how deep they lie.
constexpr std::size_t kPrefixEntries = 2'000'000;
constexpr std::size_t kPrefixDepth = 200;
/// The dynamic section of a binary, and one name or RPATH there.
constexpr std::size_t kDynamicEntries = 10'000;
constexpr std::size_t kDynamicStringBytes = std::size_t{256} << 10;
/// The libraries that one binary needs, times the folders of its RPATH.
constexpr std::size_t kLibrarySearches = 200'000;
/// The output of a build when it is unpacked, or the record of its calls to compilers.
constexpr std::size_t kBuildLogBytes = std::size_t{256} << 20;

}  // namespace spacklint::limits
