#include "lint/base/regex.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::use_helper {
namespace {

using python::Kind;
using python::Node;

bool is_of_self(const python::SyntaxTree& tree, const Node& node, std::string_view member) {
  return node.kind == Kind::Attribute && tree.text(node[0]) == "self" &&
         tree.text(node[1]) == member;
}

/// Whether `node` is this member of the package's spec, or the spec itself for an empty `member`.
bool is_of_spec(const python::SyntaxTree& tree, const Node& node, std::string_view member) {
  if (member.empty()) return tree.text(node) == "spec" || is_of_self(tree, node, "spec");
  return node.kind == Kind::Attribute && tree.text(node[1]) == member &&
         is_of_spec(tree, node[0], "");
}

/// The name in `spec.satisfies("+name")` or `"+name" in spec`; empty for other code.
std::string_view tested_variant(const python::SyntaxTree& tree, const Node& node) {
  const Node* tested = nullptr;
  if (node.kind == Kind::Call && node.size() == 2 && is_of_spec(tree, node[0], "satisfies"))
    tested = &node[1];
  if (node.kind == Kind::Comparison && node.size() == 3 && tree.text(node[1]) == "in" &&
      is_of_spec(tree, node[2], ""))
    tested = &node[0];
  if (tested == nullptr || tested->kind != Kind::String) return "";
  const std::string_view text = content_of(tree, *tested);
  return text.starts_with('+') ? text.substr(1) : "";
}

/// The name in `spec.variants["name"].value`; empty for other code.
std::string_view read_variant(const python::SyntaxTree& tree, const Node& node) {
  if (node.kind != Kind::Attribute || tree.text(node[1]) != "value") return "";
  const Node& item = node[0];
  return item.kind == Kind::Subscript && item.size() == 2 && item[1].kind == Kind::String &&
                 is_of_spec(tree, item[0], "variants")
             ? content_of(tree, item[1])
             : "";
}

/// The name of the variant if the expression is just a test of it or, with `takes_value`, just its
/// value. Otherwise empty.
std::string_view variant_in(Subject& subject, const Node& node, bool takes_value) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  std::string_view name = tested_variant(tree, node.bare());
  if (name.empty() && takes_value) name = read_variant(tree, node.bare());
  const auto definitions = subject.recipe.definitions_of(name);
  // Only an unconditional variant counts. Where a variant does not exist, Spack's helpers leave the
  // option out, whereas the written code does not.
  return std::ranges::any_of(definitions,
                             [](const VariantDirective* each) { return each->when.always(); })
             ? name
             : "";
}

/// The `append` call, if the block does nothing but append one string to a list. Otherwise null.
const Node* only_append(const python::SyntaxTree& tree, const Node& block) {
  if (block.size() != 1 || block[0].kind != Kind::Expression) return nullptr;
  const Node& call = block[0][0];
  return callee_name(tree, call) == "append" && call[0].kind == Kind::Attribute &&
                 call.size() == 2 && call[1].kind == Kind::String
             ? &call
             : nullptr;
}

void report(Subject& subject, const Node& code, std::string_view helper, std::string replacement) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const Place first_line{
      &tree.file(),
      {code.span.begin, std::min(code.span.end, tree.file().line_at(code.span.begin).end)}};
  Finding& finding = subject.report(first_line, fmt::format("{}() does this", helper),
                                    fmt::format("write {}", replacement));
  if (std::ranges::none_of(tree.comments(),
                           [&](Span comment) { return code.span.contains(comment); }))
    subject.offer_fix(finding, Applicability::Unsafe, tree.place(code), std::move(replacement));
}

void check_branches(Subject& subject, std::string_view hook, const Node& statement) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  if (statement.size() != 3 || statement[2].kind != Kind::Else) return;
  const Node* yes = only_append(tree, statement[1]);
  const Node* no = only_append(tree, statement[2][0]);
  const std::string_view variant =
      yes != nullptr && no != nullptr ? variant_in(subject, statement[0], false) : "";
  if (variant.empty() || tree.text((*yes)[0]) != tree.text((*no)[0])) return;
  const std::string_view list = tree.text((*yes)[0][0]);
  const std::string pair =
      fmt::format("{} {}", content_of(tree, (*yes)[1]), content_of(tree, (*no)[1]));
  static const Regex kCMake(R"(-D(\w+)(?::BOOL)?=(?i:ON|TRUE) -D\1(?::BOOL)?=(?i:OFF|FALSE))");
  static const Regex kConfigure(R"(--enable-([\w-]+) --disable-\1|--with-([\w-]+) --without-\2)");
  if (const auto option = kCMake.search(pair, 0, Regex::Anchor::Both);
      option && hook == "cmake_args") {
    report(subject, statement, "define_from_variant",
           fmt::format(R"({}.append(self.define_from_variant("{}", "{}")))", list, (*option)[1],
                       variant));
  } else if (const auto named = kConfigure.search(pair, 0, Regex::Anchor::Both);
             named && hook == "configure_args") {
    const std::string_view helper = (*named)[1].empty() ? "with_or_without" : "enable_or_disable";
    const std::string_view name = std::max((*named)[1], (*named)[2]);
    report(subject, statement, helper,
           fmt::format(R"({}.extend(self.{}("{}"{})))", list, helper, name,
                       name == variant ? "" : fmt::format(R"(, variant="{}")", variant)));
  }
}

void check_call(LinkSubject& subject, const ClassMember& method, const Node& call) {
  const std::string_view hook = method.name;
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  if (call.size() < 2 || call[1].kind != Kind::String) return;
  if (is_of_self(tree, call[0], "define") && call.size() == 3 && hook == "cmake_args") {
    if (const std::string_view variant = variant_in(subject, call[2], true); !variant.empty())
      report(subject, call, "define_from_variant",
             fmt::format(R"(self.define_from_variant({}, "{}"))", tree.text(call[1]), variant));
  } else if (const std::string_view name = content_of(tree, call[1]);
             tree.text(call[0]) == "which" && subject.recipe.may_depend_on(name) &&
             (is_one_of(hook, {"configure", "build", "install"}) ||
              method.decorator({"run_before", "run_after"}) != nullptr)) {
    const Outline* tool = subject.view.outline_of(name);
    if (tool != nullptr && tool->exports.dependent_globals.has(name) &&
        tool->exports.module_members.has(name))
      subject.report(tree.place(call),
                     fmt::format("the dependency {0} gives its program as the global {0}", name),
                     fmt::format("call {}(...)", name));
  }
}

void check(LinkSubject& subject) {
  for (const OwnClass& own : subject.own_classes()) {
    for (const ClassMember& member : own.members) {
      if (!member.is_method()) continue;
      member.node->walk([&](const Node& node) {
        if (node.kind == Kind::If) check_branches(subject, member.name, node);
        if (node.kind == Kind::Call) check_call(subject, member, node);
      });
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "use-helper",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "Code that writes out what one of Spack's helpers does",
                           .explanation = R"x(
`define_from_variant` makes a CMake option from a variant, and `enable_or_disable` and
`with_or_without` do so for `configure`. A dependency such as go or cmake gives its dependents a global
that runs its program, where `which` takes any from `PATH`. The fix calls the helper. It is unsafe
since the helper gives nothing for a variant that a version lacks. Source: Spack's guides to
`CMakePackage` and `AutotoolsPackage`.)x",
                           .wrong = R"x(
variant("gui", default=True, description="Build the GUI")

def configure_args(self):
    args = []
    if self.spec.satisfies("+gui"):
        args.append("--enable-gui")
    else:
        args.append("--disable-gui")
    return args)x",
                           .right = R"x(
variant("gui", default=True, description="Build the GUI")

def configure_args(self):
    return self.enable_or_disable("gui"))x"},
                          check};

}  // namespace spacklint::rules::use_helper
