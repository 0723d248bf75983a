#include "lint/cache/survey_notes.h"

#include "lint/cache/bytes.h"

namespace spacklint {

std::string encode_survey_notes(std::span<const SurveyNote> notes) {
  ByteWriter out;
  out.number(notes.size());
  for (const auto& [folder, is_link, stamp, hash] : notes) {
    out.text(folder);
    for (const std::uint64_t number : {std::uint64_t{is_link}, stamp, hash}) out.number(number);
  }
  return std::move(out.bytes);
}

std::vector<SurveyNote> decode_survey_notes(std::string_view bytes) {
  if (bytes.empty()) return {};
  try {
    ByteReader in{bytes};
    std::vector<SurveyNote> notes(in.count());
    for (SurveyNote& note : notes) note = {in.text(), in.number() != 0, in.number(), in.number()};
    return notes;
  } catch (const DamagedCache&) {
    return {};
  }
}

std::vector<SurveyNote> notes_for(std::span<const DirectoryEntry> entries,
                                  std::span<const SurveyNote> earlier) {
  std::vector<SurveyNote> notes;
  auto known = earlier.begin();
  for (const DirectoryEntry& entry : entries) {
    if (entry.kind != FileKind::Directory) continue;
    while (known != earlier.end() && known->folder < entry.name) ++known;
    notes.push_back(known != earlier.end() && known->folder == entry.name ? *known : SurveyNote());
    notes.back().folder = entry.name;
    notes.back().is_link = entry.is_link;
  }
  return notes;
}

}  // namespace spacklint
