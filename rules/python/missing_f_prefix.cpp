#include <set>

#include "lint/base/regex.h"
#include "lint/python/nodes.h"
#include "lint/python/symbols.h"
#include "lint/recipe/module.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_f_prefix {
namespace {

using python::Kind;
using python::Node;

struct Fields {
  /// The name that each `{...}` starts with.
  std::vector<std::string_view> names;
  /// Whether these fields account for all the braces in the string.
  bool are_all = true;
};

Fields fields_in(std::string_view text) {
  static const Regex field(
      R"((?<![$\\{%@])\{([A-Za-z_]\w*)(?:\.\w+|\[[^\]{}]+\]|\([^(){}]*\))*\})");
  Fields fields;
  for (std::size_t from = 0; const auto match = field.search(text, from);) {
    fields.names.push_back((*match)[1]);
    from = (*match)[0].data() - text.data() + (*match)[0].size();
  }
  const auto braces =
      std::count(text.begin(), text.end(), '{') + std::count(text.begin(), text.end(), '}');
  fields.are_all = braces == 2 * std::ssize(fields.names);
  return fields;
}

/// Whether the call may fill in a string's fields. It may if the function has "format" in its name,
/// is `replace`, or is a variable to which a `format` was assigned.
bool formats(const python::SyntaxTree& tree, const Node& call) {
  const std::string_view callee = callee_name(tree, call);
  if (contains(callee, "format") || callee == "replace") return true;
  return !callee.empty() && std::ranges::any_of(tree.nodes_of(Kind::Assign), [&](const Node& node) {
    return tree.text(node[0]) == callee && tree.text(node.back()).ends_with("format");
  });
}

/// Whether some `format` call may fill in a field called `name`.
bool may_be_formatted(const python::SyntaxTree& tree, const Node& string, std::string_view name) {
  return std::ranges::any_of(tree.nodes_of(Kind::Call), [&](const Node& call) {
    const auto may_name_it = [&](const Node& argument) {
      return argument.kind == Kind::DoubleStar ||
             (argument.kind == Kind::Keyword && tree.text(argument[0]) == name);
    };
    return (call.span.contains(string.span) || std::ranges::any_of(call.children(), may_name_it)) &&
           formats(tree, call);
  });
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  if (!contains(tree.file().text(), "{")) return;
  for (const Node& node : tree.nodes_of(Kind::String)) {
    if (!contains(tree.text(node), "{")) continue;
    const auto quoting = python::Quoting::of(tree.text(node));
    const Fields fields = fields_in(content_of(tree, node));
    if (quoting.closing > 1 || fields.names.empty()) continue;
    const Node* function = function_around(tree, node.span);
    const auto locals = names_bound_in(
        tree, function != nullptr ? *function : subject.recipe.evaluated->any().node);
    const auto is_local = [&](std::string_view name) {
      const bool is_at_hand =
          contains(locals, name) ||
          (function != nullptr && is_one_of(name, {"prefix", "spack_cc", "spack_cxx", "spack_fc",
                                                   "spack_f77", "make_jobs"}));
      return is_at_hand && !may_be_formatted(tree, node, name);
    };
    if (!std::all_of(fields.names.begin(), fields.names.end(), is_local)) continue;
    Finding& finding = subject.report(
        tree.place(node),
        fmt::format("{} is not an f-string, so its braces stay as they are", tree.text(node)),
        "put an f before it");
    if (fields.are_all && quoting.opening == 1 && !contains(tree.text(node), "\\"))
      subject.offer_fix(finding, Applicability::Unsafe,
                        {&tree.file(), {node.span.begin, node.span.begin}}, "f");
  }
}

}  // namespace

extern const Rule rule = {{.name = "missing-f-prefix",
                           .topic = "python",
                           .needs_every_line = true,
                           .summary = "A string with `{fields}` that is never formatted",
                           .explanation = R"(
The braces reach the build as they are. A string is reported if every field starts with a local
name, and no `format` call could fill it in. `${NAME}` is left alone. The unsafe fix adds the
`f`.)",
                           .wrong = R"(
def configure_args(self):
    return ["--libdir={self.prefix.lib}"])",
                           .right = R"(
def configure_args(self):
    return [f"--libdir={self.prefix.lib}"])"},
                          check};

}  // namespace spacklint::rules::missing_f_prefix
