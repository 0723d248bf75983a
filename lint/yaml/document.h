#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "lint/yaml/events.h"
#include "lint/yaml/node.h"

namespace spacklint::yaml {

/// One parsed YAML file, with the source location of every value. It points into the SourceFile,
/// which must outlive it.
class Document {
 public:
  struct RepeatedKey {
    const Node* first;
    const Node* again;
  };

  explicit Document(const SourceFile& file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// The top-level node. Its kind is `Absent` if the file is empty or could not be parsed.
  const Node& root() const { return *root_; }
  const std::optional<Problem>& problem() const { return problem_; }
  const std::vector<RepeatedKey>& repeated_keys() const { return repeated_keys_; }
  /// The span of each comment, from its `#` to the end of the line.
  const std::vector<Span>& comments() const { return comments_; }

 private:
  class Builder;

  std::deque<Node> nodes_;
  /// Owns the scalars whose value is not a substring of the file, such as those with escapes.
  std::deque<std::string> strings_;
  const Node* root_;
  std::optional<Problem> problem_;
  std::vector<RepeatedKey> repeated_keys_;
  std::vector<Span> comments_;
};

}  // namespace spacklint::yaml
