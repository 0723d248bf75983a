// The program's `new` and `delete`. A check makes millions of small blocks that live for a moment.
// mimalloc goes through a whole page before it uses a freed block again, so each thread keeps its
// last few, which are still in the processor's cache. That gains about 10% of a check with no
// cache.
#include "cli/allocation.h"

#ifdef SPACKLINT_USES_MIMALLOC

#include <mimalloc.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <new>
#include <utility>

#include "lint/base/platform.h"

namespace {

constexpr std::size_t kSizeStep = 16;
constexpr std::size_t kSizeClasses = 32;
constexpr std::size_t kSparesPerClass = 128;

struct Spare {
  Spare* next;
};

struct Spares {
  Spare* first = nullptr;
  std::size_t room = 0;
};

constinit thread_local std::array<Spares, kSizeClasses> spares;

/// Lets its thread keep freed blocks for reuse, and frees those blocks when the thread ends.
struct SpareKeeper {
  SpareKeeper() {
    for (Spares& kept : spares) kept.room = kSparesPerClass;
  }
  ~SpareKeeper() {
    for (Spares& kept : spares) {
      while (kept.first != nullptr) mi_free(std::exchange(kept.first, kept.first->next));
      kept.room = 0;
    }
  }
};

/// The size class of a block. A size of 0 wraps around, and so lies beyond the last class.
std::size_t class_of(std::size_t size) { return (size - 1) / kSizeStep; }

std::size_t rounded(std::size_t size) {
  return class_of(size) < kSizeClasses ? (class_of(size) + 1) * kSizeStep : size;
}

void* allocated(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

[[gnu::noinline]] void* new_block(std::size_t size) {
  thread_local const SpareKeeper keeper;
  void* const block = allocated(mi_malloc(rounded(size)));
  // mimalloc leaves the address of its next free block in this block, and will soon read that next
  // block, so prefetch it. If the bytes are no address, the prefetch does no harm.
  const void* next = nullptr;
  if (size > 0) std::memcpy(static_cast<void*>(&next), block, sizeof(next));
  __builtin_prefetch(next, 1);
  return block;
}

}  // namespace

void* operator new(std::size_t size) {
  if (class_of(size) >= kSizeClasses || spares[class_of(size)].first == nullptr)
    return new_block(size);
  Spares& kept = spares[class_of(size)];
  ++kept.room;
  return std::exchange(kept.first, kept.first->next);
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return mi_malloc(rounded(size));
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocated(mi_malloc_aligned(size, static_cast<std::size_t>(alignment)));
}

void operator delete(void* block) noexcept { mi_free(block); }

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { mi_free(block); }

void operator delete(void* block, std::size_t size) noexcept {
  if (class_of(size) >= kSizeClasses || spares[class_of(size)].room == 0 || block == nullptr)
    return mi_free(block);
  Spares& kept = spares[class_of(size)];
  --kept.room;
  kept.first = new (block) Spare{kept.first};
}

void spacklint::expect_allocations() {
  // In version 3.5 and later, mimalloc has no segments, and asks for huge pages by itself.
  if (MI_MALLOC_VERSION >= 30500) return;

  // These two blocks nearly fill mimalloc's first segment. Once they are freed, the next small
  // blocks are cut from their memory. One block of twice the size would get a segment of its own.
  constexpr std::size_t kBytes = std::size_t{15} << 20;
  const std::array blocks = {allocated(mi_malloc(kBytes)), allocated(mi_malloc(kBytes))};
  for (void* const block : blocks) {
    platform::prefer_huge_pages(block, kBytes);
    mi_free(block);
  }

  // Later allocations come from this reserve, if the system grants it. Only the pages that are used
  // take memory.
  constexpr std::size_t kReserveBytes = std::size_t{512} << 20;
  mi_arena_id_t reserve{};
  if (mi_reserve_os_memory_ex(kReserveBytes, /*commit=*/true, /*allow_large=*/false,
                              /*exclusive=*/false, &reserve) == 0)
    platform::prefer_huge_pages(mi_arena_area(reserve, nullptr), kReserveBytes);
}

#else

void spacklint::expect_allocations() {}

#endif
