#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "lint/base/bytes.h"
#include "lint/base/flat_map.h"

namespace spacklint {

/// The kinds of question that a check may ask of an Index. The subject of a question is a name, a
/// path or a range.
enum class Question : std::uint8_t {
  /// Whether a name has a recipe. `Virtuality` asks whether it is a virtual.
  Existence,
  Virtuality,
  /// `Outline`, `Facts` and `Code` ask for the three views of a package.
  Outline,
  Facts,
  Code,
  /// Whether a package declares a version in a range.
  Range,
  Providers,
  Names,
  Importers,
  InjectedGlobal,
  Alias,
  BuiltinFacts,
  /// The code digest of the recipe at a path. `TextAt` asks for the digest of a file's text.
  CodeAt,
  TextAt,
  /// `KindAt`, `ListingAt` and `BytesAt` stand for the `kind`, `list` and `read` of a FileTree.
  KindAt,
  ListingAt,
  BytesAt,
};

/// The questions that one cached result depends on, grouped by subject in order of first use. The
/// result stays valid for as long as an Index gives the same answers.
class Reads {
 public:
  /// What one answer adds to the digest of its subject.
  static std::uint64_t share_of(Question question, std::uint64_t answer) {
    return answer * (2 * kHashFactor * (static_cast<unsigned>(question) + 1) + 1);
  }

  /// Records the question with the digest that `answer()` gives, unless it is already recorded.
  template <typename Answer>
  void note(Question question, std::string_view subject, Answer answer) {
    Read* const* known = by_subject_.find(subject);
    Read& read = known != nullptr ? **known : reads_.emplace_back(Read{std::string(subject)});
    if (known == nullptr) by_subject_[read.subject] = &read;
    const std::uint32_t bit = 1U << static_cast<unsigned>(question);
    if ((read.questions & bit) != 0) return;
    read.questions |= bit;
    const std::uint64_t digest = answer();
    is_repeatable_ = is_repeatable_ && digest != 0;
    read.digest += share_of(question, digest);
  }

  /// False if the result may come out differently from the same files, and so must not be stored.
  bool is_repeatable() const { return is_repeatable_; }

  /// The recorded questions and answers as bytes, for `Index::confirms`.
  std::string basis() const {
    ByteWriter out;
    for (const auto& [subject, questions, digest] : reads_) {
      out.text(subject);
      out.number(questions);
      out.digest(digest);
    }
    return std::move(out.bytes);
  }

 private:
  struct Read {
    std::string subject;
    /// The questions that were asked about the subject, with one bit for each `Question`.
    std::uint32_t questions = 0;
    std::uint64_t digest = 0;
  };

  std::deque<Read> reads_;
  NameTable<Read*> by_subject_;
  bool is_repeatable_ = true;
};

}  // namespace spacklint
