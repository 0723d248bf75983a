#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "lint/base/memo.h"
#include "lint/recipe/module.h"

/// A package's facts as bytes, which hold no pointer and so can be stored and compared.
///
/// Each field is listed once, in codec.cpp, and that list serves to write, to read and to compare.
/// What a directive means is written apart from where it stands, so that moving a line or adding a
/// comment changes no digest. Inherited directives are not copied: the bytes name the class, and
/// the reader evaluates the few files that have base classes.
namespace spacklint {

struct EncodedFacts {
  std::string bytes;
  /// The digests of the meaning of the `Outline`, and of all `PackageFacts`.
  std::uint64_t outline = 0;
  std::uint64_t whole = 0;
  /// The packages and virtuals that any directive names. A name may be there several times.
  NameList mentions;
};

/// Safe to use from several threads.
class FactEncoder {
 public:
  /// The modules that `recipe` imports must outlive the encoder.
  EncodedFacts encode(const Recipe& recipe) const;

 private:
  /// The digests and mentions of each base class, by its address.
  Memo<EncodedFacts> base_classes_;
};

/// Facts that were read from bytes. They point into those, and into their base classes' modules.
struct DecodedFacts {
  std::unique_ptr<SourceFile> file;
  python::Heap heap{SIZE_MAX};
  PackageFacts facts;
};

/// Gives the evaluated file at a path, which the recipe imports. It throws DamagedCache if it
/// cannot.
using ModuleAt = std::function<const Module&(std::string_view path)>;

/// `file` is the recipe's own, and is not read. Throws DamagedCache.
std::unique_ptr<const DecodedFacts> decode_facts(std::string_view bytes,
                                                 std::unique_ptr<SourceFile> file,
                                                 const ModuleAt& module_at);

/// Bytes that are equal exactly if the two things mean the same. Those of a directive leave out its
/// condition, and those of a package leave out its name and its directives.
std::string meaning_of(const AnyDirective& directive);
std::string meaning_of(const When& when);
std::string meaning_of(const Outline& package);
/// The things that a spec asks for, sorted, and without what is only a matter of how it is written.
std::vector<std::string> demands_of(const SpecText& text, bool with_versions);

}  // namespace spacklint
