#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "lint/yaml/events.h"
#include "lint/yaml/node.h"

namespace spacklint::yaml {

/// One YAML file, with the place of every value. It points into the SourceFile.
class Document {
 public:
  struct RepeatedKey {
    const Node* first;
    const Node* again;
  };

  explicit Document(const SourceFile& file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// Absent if the file is empty, or has a problem.
  const Node& root() const { return *root_; }
  const std::optional<Problem>& problem() const { return problem_; }
  const std::vector<RepeatedKey>& repeated_keys() const { return repeated_keys_; }
  /// Each from its `#` to the end of the line.
  const std::vector<Span>& comments() const { return comments_; }

 private:
  class Builder;

  std::deque<Node> nodes_;
  /// The values that are not written as they are meant, as with escapes.
  std::deque<std::string> strings_;
  const Node* root_;
  std::optional<Problem> problem_;
  std::vector<RepeatedKey> repeated_keys_;
  std::vector<Span> comments_;
};

}  // namespace spacklint::yaml
