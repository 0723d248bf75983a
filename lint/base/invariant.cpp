#include "lint/base/invariant.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace spacklint {

void fail_invariant(const char* condition, const char* file, int line) {
  // Only the file's name is printed, as its folders are those of the machine that built the
  // program.
  const char* slash = std::strrchr(file, '/');
  std::fprintf(stderr, "spacklint: the assertion `%s` failed at %s:%d\n", condition,
               slash != nullptr ? slash + 1 : file, line);
  std::abort();
}

}  // namespace spacklint
