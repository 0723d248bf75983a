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
/// A directive's meaning is written separately from its source location, so that moving a line or
/// adding a comment changes no digest. Inherited directives are not copied: the bytes name the base
/// class, and the reader evaluates the few files that define base classes.
namespace spacklint {

struct EncodedFacts {
  std::string bytes;
  /// The digest of the package's `Outline`. Source locations do not affect it.
  std::uint64_t outline = 0;
  /// The digest of all the package's `PackageFacts`. Source locations do not affect it.
  std::uint64_t whole = 0;
  /// The packages and virtuals that any directive names. A name may be there several times.
  NameList mentions;
};

/// Encodes recipes' facts as bytes. It is safe to use from several threads.
class FactEncoder {
 public:
  /// The modules that `recipe` imports must outlive the encoder.
  EncodedFacts encode(const Recipe& recipe) const;

 private:
  /// The digests and mentions of each base class, by its address.
  Memo<EncodedFacts> base_classes_;
};

/// Facts that were decoded from bytes. They point into those bytes and into the modules of their
/// base classes, which must outlive them.
struct DecodedFacts {
  std::unique_ptr<SourceFile> file;
  python::Heap heap{SIZE_MAX};
  PackageFacts facts;
};

/// A callback that returns the evaluated module at a path that the recipe imports. It throws
/// DamagedCache if it cannot.
using ModuleAt = std::function<const Module&(std::string_view path)>;

/// Decodes the bytes that `FactEncoder` wrote. `file` is the recipe's own file, whose text is not
/// read. Throws DamagedCache if the bytes are invalid.
std::unique_ptr<const DecodedFacts> decode_facts(std::string_view bytes,
                                                 std::unique_ptr<SourceFile> file,
                                                 const ModuleAt& module_at);

/// Returns bytes that are equal for two values exactly if they mean the same. The bytes of a
/// directive leave out its condition, and those of a package leave out its name and its directives.
std::string meaning_of(const AnyDirective& directive);
std::string meaning_of(const When& when);
std::string meaning_of(const Outline& package);
/// The constraints of a spec as sorted strings, so that specs which differ only in order or spacing
/// compare equal. The spec's own versions are included only with `with_versions`.
std::vector<std::string> demands_of(const SpecText& text, bool with_versions);

}  // namespace spacklint
