#pragma once

namespace spacklint {

/// Prints the condition that did not hold, and aborts. The program turns that into a report of the
/// fault and exit status 2; see fault_report.h.
[[noreturn]] void fail_invariant(const char* condition, const char* file, int line);

#ifdef SPACKLINT_SLOW_ASSERTIONS
constexpr bool kChecksSlowInvariants = true;
#else
constexpr bool kChecksSlowInvariants = false;
#endif

}  // namespace spacklint

/// States an invariant of our own code, never a fact about the input. It is checked in every build,
/// the release included, because a verdict that rests on a broken invariant may be a false pass.
#define SPACKLINT_ASSERT(...)                          \
  (__builtin_expect(static_cast<bool>(__VA_ARGS__), 1) \
       ? static_cast<void>(0)                          \
       : ::spacklint::fail_invariant(#__VA_ARGS__, __FILE__, __LINE__))

/// States an invariant that is costly to check, because it is in an inner loop or takes a pass over
/// a structure. It is checked only with the CMake option SPACKLINT_SLOW_ASSERTIONS, which is on in
/// builds with a sanitizer.
#define SPACKLINT_SLOW_ASSERT(...) \
  (::spacklint::kChecksSlowInvariants ? SPACKLINT_ASSERT(__VA_ARGS__) : static_cast<void>(0))
