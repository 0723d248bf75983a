#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "lint/python/syntax.h"
#include "lint/report/finding.h"

namespace spacklint {

/// The `# spacklint: ignore[rule, ...]` comments of one file. A comment after code covers the
/// statement on that line, or a block's heading. A comment on a line of its own covers the next
/// statement. `ignore-file[...]` covers the whole file.
class Suppressions {
 public:
  /// One rule's name in one comment.
  struct Entry {
    /// The name of the suppressed rule; empty if the `# spacklint:` comment is malformed.
    std::string_view rule;
    Place place;
    Span comment;
    Span covers;
    bool used = false;
  };

  /// Reads the suppression comments of a Python file. If `tree` is null because the file could not
  /// be parsed, there are none.
  explicit Suppressions(const python::SyntaxTree* tree);

  /// Adds the comments of a YAML file, where a statement is one line.
  void add_by_lines(const SourceFile& file, const std::vector<Span>& comments);

  /// Removes the findings that a comment covers, and marks that comment as used.
  void filter(std::vector<Finding>& findings);
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  void add(const SourceFile& file, Span comment, const std::function<Span()>& statement);

  std::vector<Entry> entries_;
};

}  // namespace spacklint
