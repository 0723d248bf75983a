#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lint/source/file_tree.h"

namespace spacklint {

/// What a survey saw in one package's folder, kept so that the next need not read it again.
struct SurveyNote {
  std::string_view folder;
  bool is_link = false;
  /// Of its recipe; 0 if that has to be read in any case.
  std::uint64_t stamp = 0;
  /// Of what the recipe adds to a Survey; 0 if nothing.
  std::uint64_t hash = 0;
};

std::string encode_survey_notes(std::span<const SurveyNote> notes);
/// They point into `bytes`. None if those are damaged.
std::vector<SurveyNote> decode_survey_notes(std::string_view bytes);

/// A note for each folder among `entries`: its earlier one, if it has one. Both are sorted by name.
std::vector<SurveyNote> notes_for(std::span<const DirectoryEntry> entries,
                                  std::span<const SurveyNote> earlier);

}  // namespace spacklint
