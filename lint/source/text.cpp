#include "lint/source/text.h"

namespace spacklint {

Place Text::literal(Span part) const {
  Place place;
  for_each_segment([&](const Segment& segment) {
    if (place || !segment.in_text.contains(part)) return;
    const std::uint32_t begin = segment.file_offset + (part.begin - segment.in_text.begin);
    place = {segment.file, {begin, begin + part.size()}};
  });
  return place;
}

Place Text::locate(Span part) const {
  const Place place = literal(part);
  return place && part.size() > 0 ? place : origin;
}

}  // namespace spacklint
