#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lint/source/source_file.h"

namespace spacklint {

enum class Severity : std::uint8_t { Note, Warning, Error };

std::string_view to_string(Severity severity);

/// A place in a file, with its path, positions and line copied, so that it stays valid after the
/// file's text is freed.
struct Location {
  /// The file's absolute path. Output shows it relative to the working directory.
  std::string path;
  Position begin;
  /// One past the last character.
  Position end;
  Span bytes;
  /// The text of the location's first line, which the output shows as an excerpt.
  std::string source_line;

  static Location of(const Place& place);
  /// The start of a file or folder whose text is not at hand.
  static Location of_path(std::string path);
};

struct Related {
  Location location;
  std::string message;
};

struct Edit {
  Location location;
  std::string text;
  /// The `stable_hash` of the whole file that the edit was computed from. The edit may be applied
  /// only to a file with this hash.
  std::uint64_t file_hash = 0;

  static Edit of(const Place& place, std::string text);
};

/// A safe fix keeps what the recipe does; an unsafe one changes it to what was probably meant.
enum class Applicability : std::uint8_t { Safe, Unsafe };

/// Edits to one file, made all together or not at all.
struct Fix {
  Applicability applicability = Applicability::Unsafe;
  std::vector<Edit> edits;
};

/// Whether a finding shows that the run did not do all of its job.
enum class Gap : std::uint8_t {
  None,
  /// Something could not be confirmed. The run may end with findings, but it cannot pass.
  Unconfirmed,
  /// The run should have judged something and could not, so its exit status is 2.
  Failure,
};

struct Finding {
  std::string rule;
  Severity severity = Severity::Error;
  std::string package;
  Location location;
  std::string message;
  std::string help;
  std::vector<Related> related;
  std::optional<Fix> fix;
  /// Further facts as names and values, such as an example configuration or a log's path. The JSON
  /// output has them under `details`.
  std::vector<std::pair<std::string, std::string>> details;
  /// Text that tells this finding from the rule's other findings in the package, and has no line
  /// number in it. If it is empty, the message is used instead.
  std::string identity;
  /// Names what is at the root of the finding, such as a package that is missing. One decision
  /// settles all of a rule's findings that have the same cause. If the cause is something that a
  /// package lacks, its first word is that package's name. It is empty for most findings.
  std::string cause{};
  /// A hash by which a baseline recognises the finding. `finalize` sets it.
  std::string fingerprint;
  Gap gap = Gap::None;
  /// Whether the line or file has no effect, and nothing suggests a typo. Most such things are left
  /// over from an earlier state, so a site has to hear of one only from the change that brings it.
  bool is_left_over = false;
};

/// The rule, the package and the identity, as one string.
std::string identity_key(const Finding& finding);

/// Sorts findings by place, and drops repeats.
void sort_by_place(std::vector<Finding>& findings);

/// Sorts the findings by place, drops repeats, and gives each its fingerprint. That is a hash of
/// the rule, the package, the identity, and a count that tells equal findings apart.
void finalize(std::vector<Finding>& findings);

}  // namespace spacklint
