#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "lint/base/bytes.h"
#include "lint/base/flat_map.h"

namespace spacklint {

/// What a result may ask of an Index. The subject of a question is a name, a path or a range.
enum class Question : std::uint8_t {
  /// Whether a name has a recipe, and whether it is a virtual.
  Existence,
  Virtuality,
  /// The three views of a package.
  Outline,
  Facts,
  Code,
  /// Whether a package declares a version in a range.
  Range,
  Providers,
  Names,
  Importers,
  InjectedGlobal,
  BuiltinFacts,
  /// The code digest of the recipe at a path, and the digest of a file's text.
  CodeAt,
  TextAt,
  /// The three looks that a FileTree offers.
  KindAt,
  ListingAt,
  BytesAt,
};

/// The questions that one result rests on, in the order in which they were first asked, each with
/// the digest of its answer. The result holds for as long as an Index gives the same answers.
class Reads {
 public:
  /// Notes the question with the digest that `answer()` gives, unless it was noted before.
  template <typename Answer>
  void note(Question question, std::string_view subject, Answer answer) {
    const std::uint32_t bit = 1U << static_cast<unsigned>(question);
    const std::uint32_t* known = asked_.find(subject);
    if (known != nullptr && (*known & bit) != 0) return;
    asked_[known != nullptr ? subject : subjects_.emplace_back(subject)] |= bit;
    const std::uint64_t digest = answer();
    is_repeatable_ = is_repeatable_ && digest != 0;
    basis_.number(static_cast<unsigned>(question));
    basis_.text(subject);
    basis_.digest(digest);
  }

  /// False if the result may come out differently from the same files, and so must not be stored.
  bool is_repeatable() const { return is_repeatable_; }
  /// The questions and answers, as `Index::confirms` takes them.
  const std::string& basis() const { return basis_.bytes; }

 private:
  std::deque<std::string> subjects_;
  /// By subject: the questions, as bits.
  NameTable<std::uint32_t> asked_;
  ByteWriter basis_;
  bool is_repeatable_ = true;
};

}  // namespace spacklint
