#include "lint/python/heap.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "lint/base/limits.h"

namespace spacklint::python {

Heap::~Heap() {
  for (Cleanup* cleanup = cleanups_; cleanup != nullptr; cleanup = cleanup->next)
    cleanup->destroy(cleanup);
  for (const auto block : blocks_)
    std::allocator<std::byte>().deallocate(block.data(), block.size());
}

void Heap::charge(std::size_t bytes) {
  charged_ += bytes;
  if (charged_ > most_bytes_) {
    throw LimitReached{
        fmt::format("it needs more than the limit of {} MiB of memory", most_bytes_ >> 20)};
  }
}

void Heap::add_block(std::size_t bytes) {
  // Thousands of heaps are kept, most of them tiny, so the size of new blocks grows slowly.
  constexpr std::size_t kSmallestBlock = 1024;
  const std::size_t size = std::max({bytes, kSmallestBlock, std::bit_floor(charged_ / 8)});
  charge(size);
  free_ = blocks_.emplace_back(std::allocator<std::byte>().allocate(size), size).data();
  free_bytes_ = size;
}

const Text* Heap::text(std::string_view value, Place origin) {
  TextBuilder builder;
  builder.append(value);
  return builder.build(*this, origin);
}

const Text* Heap::slice(const Text& text, std::string_view part) {
  if (text.is_plain_literal()) return make<Text>(part, text.origin);
  TextBuilder builder;
  builder.append(text, part);
  return builder.build(*this, text.origin);
}

void TextBuilder::append(std::string_view characters) {
  if (value_.size() + characters.size() > limits::kStringBytes) {
    throw LimitReached{
        fmt::format("a string grows past the limit of {} bytes", limits::kStringBytes)};
  }
  value_.append(characters);
}

void TextBuilder::append(const Text& text, std::string_view part) {
  const auto from = static_cast<std::uint32_t>(part.data() - text.value.data());
  const Span wanted = Span::of(from, from + part.size());
  text.for_each_segment([&](const Segment& segment) {
    const std::uint32_t begin = std::max(wanted.begin, segment.in_text.begin);
    const std::uint32_t end = std::min(wanted.end, segment.in_text.end);
    if (begin >= end) return;
    segments_.emplace_back(Span::of(value_.size() + begin - from, value_.size() + end - from),
                           segment.file, segment.file_offset + begin - segment.in_text.begin);
  });
  append(part);
}

void TextBuilder::append(Place written) {
  if (written.span.size() == 0) return;
  segments_.emplace_back(Span::of(value_.size(), value_.size() + written.span.size()), written.file,
                         written.span.begin);
  append(written.text());
}

void TextBuilder::append_hole() {
  has_holes_ = true;
  const std::string_view so_far(value_.data(), value_.size());
  if (!so_far.ends_with(kHole) || so_far.ends_with(kFlagsHole)) append({&kHole, 1});
}

void TextBuilder::append_outline(const Value& string) {
  if (string.outline() == nullptr) return append_hole();
  has_holes_ = has_holes_ || string.is_unknown();
  append(*string.outline());
}

Value TextBuilder::finish(Heap& heap, Place origin) const {
  return has_holes_ ? Value::partial(build(heap, origin)) : build(heap, origin);
}

const Text* TextBuilder::build(Heap& heap, Place origin) const {
  const auto characters = heap.copy<char>(value_);
  static constexpr Segment kNoSegment;
  const std::span<Segment> segments = heap.copy<Segment>(segments_);
  if (!segments.empty()) segments.back().is_last = true;
  return heap.make<Text>(std::string_view(characters.data(), characters.size()), origin,
                         segments.empty() ? &kNoSegment : segments.data());
}

}  // namespace spacklint::python
