#pragma once

#include <string_view>
#include <vector>

#include "lint/python/objects.h"
#include "lint/recipe/externals.h"
#include "rules/subject.h"

/// Reading a recipe's syntax tree.
namespace spacklint {

/// A function defined, or a name assigned, in a class's body.
struct ClassMember {
  std::string_view name;
  Place place;
  /// The Function, or the assigned value.
  const python::Node* node = nullptr;
  bool is_decorated = false;

  bool is_method() const { return node->kind == python::Kind::Function; }
};

/// A package class or a builder of the recipe's own file.
struct OwnClass {
  const python::Class* cls = nullptr;
  bool is_builder = false;
  std::vector<ClassMember> members;
};

/// The package's class, those above it in the same file, and the builders. For `Subject::shared`.
struct OwnClasses {
  explicit OwnClasses(const Subject& subject);
  std::vector<OwnClass> all;
};

bool is_string(const python::Node& node);
/// What stands between the quotes of a String or a FormatString.
std::string_view content_of(const python::SyntaxTree& tree, const python::Node& literal);
/// The last name of what a Call calls: `append` for `args.append(...)`. Empty for other nodes.
std::string_view callee_name(const python::SyntaxTree& tree, const python::Node& call);
/// The docstring of a class or a function; null if it has none.
const python::Node* docstring_of(const python::Node& definition);
/// The innermost function around `span`; null if there is none.
const python::Node* function_around(const python::SyntaxTree& tree, Span span);
/// How often `word` stands in `text` as a whole word.
std::size_t count_word(std::string_view text, std::string_view word);

}  // namespace spacklint
