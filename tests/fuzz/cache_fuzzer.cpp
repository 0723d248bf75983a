#include <cstdlib>

#include "driver/result_codec.h"
#include "lint/cache/bytes.h"
#include "lint/cache/watched_tree.h"

// The input is a cache file that has passed its checksum, which no fuzzer would get past. Reading
// it may only succeed or throw DamagedCache, and what was read must survive being written again.
namespace spacklint {
namespace {

void read_result(std::string_view bytes) {
  std::string written;
  try {
    written = encode_result(decode_result(bytes));
  } catch (const DamagedCache&) {
    return;
  }
  if (encode_result(decode_result(written)) != written) std::abort();
}

void read_contents(std::string_view bytes) {
  MemoryTree files;
  files.write("/a/package.py", "provides('mpi')");
  std::string written;
  try {
    CacheContents contents = CacheContents::decode(bytes);
    const WatchedTree watched(files, contents.observations, 1);
    for (const CacheEntry& entry : contents.entries) {
      for (const std::uint32_t number : decode_numbers(entry.basis, contents.observations.size()))
        watched.still_holds(number);
      read_result(entry.result);
    }
    written = CacheContents{watched.observations(), contents.entries}.encode();
  } catch (const DamagedCache&) {
    return;
  }
  if (CacheContents::decode(written).encode() != written) std::abort();
}

}  // namespace
}  // namespace spacklint

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  spacklint::read_result(bytes);
  spacklint::read_contents(bytes);
  return 0;
}
