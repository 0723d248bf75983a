#pragma once

#include <cstddef>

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
/// The questions put to the SAT solver, each counted by the size of the formula.
constexpr std::size_t kSolverWork = 200'000'000;
/// The steps of one search of the whole graph.
constexpr std::size_t kGraphSteps = 100'000'000;
/// The same, for one of the many searches of the topic `graph`.
constexpr std::size_t kCensusSteps = 20'000'000;

}  // namespace spacklint::limits
