#include "lint/api/table.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"
#include "rules/support/names.h"

namespace spacklint::rules::attribute_for_directive {
namespace {

using python::Kind;

bool is_written_out(const python::Node& value) {
  return is_string(value) || value.kind == Kind::Float || value.kind == Kind::Integer ||
         value.kind == Kind::False ||
         ((value.kind == Kind::List || value.kind == Kind::Tuple) && value.size() > 0);
}

/// Whether the class's body goes on to use the value, as in a loop over `versions`.
bool is_read_in_class(const python::SyntaxTree& tree, const Hooks::Definition& member) {
  bool is_read = false;
  member.cls->node.walk([&](const python::Node& node) {
    const bool is_callee = node.kind == Kind::Call && tree.text(node[0]) == member.name;
    is_read = is_read || (node.kind == Kind::Name && node.span.begin > member.node->span.end &&
                          tree.text(node) == member.name);
    return node.kind != Kind::Function && !is_callee;
  });
  return is_read;
}

/// Whether the code reads an attribute called `name`, as in `self.name`, which shows that the
/// assignment is deliberate. `version` does not count, since `self.version` is Spack's own
/// property.
bool is_read_as_member(const python::SyntaxTree& tree, std::string_view name) {
  return name != "version" && std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
           return node.kind == Kind::Attribute && tree.text(node[1]) == name &&
                  !tree.text(node[0]).ends_with("spec");
         });
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  const python::SyntaxTree& tree = *recipe.syntax;
  for (const Hooks::Definition& member : subject.shared<Hooks>().definitions()) {
    // Assigning a list to `maintainers` is fine. If a string is assigned, Spack takes each of its
    // letters for a maintainer.
    const bool is_one_maintainer = member.name == "maintainers" && is_string(member.node->bare());
    const std::string_view directive = is_one_maintainer ? member.name : directive_for(member.name);
    if (directive.empty() || !is_written_out(member.node->bare()) ||
        !contains(recipe.evaluated->any().order, member.cls) || is_read_in_class(tree, member) ||
        is_read_as_member(tree, member.name))
      continue;
    const api::Releases having = api::releases_with(api::kPackageStar, directive);
    if (directive == "license" && (recipe.target.releases & having) == 0) continue;
    Finding& finding = subject.report(
        member.place,
        is_one_maintainer ? "Spack takes each letter of this string for a maintainer"
                          : fmt::format("assigning {} declares nothing", member.name),
        fmt::format("call the directive: {}(...)", directive));
    const python::Node& value = member.node->bare();
    if (value.kind == Kind::String && directive != "version" && directive != "variant" &&
        directive != "resource") {
      subject.offer_fix(finding, Applicability::Unsafe,
                        {recipe.file, {member.place.span.begin, member.node->span.end}},
                        fmt::format("{}({})", directive, tree.text(value)));
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "attribute-for-directive",
                           .topic = "declarations",
                           .severity = Severity::Warning,
                           .summary = "An assignment where a directive's call is meant",
                           .explanation = R"(
`homepage` and `url` are assigned, but `license`, `depends_on`, `patch` and their like are called.
Spack ignores the value, or replaces it by its own table. The unsafe fix makes a call of a string.)",
                           .wrong = R"(license = "MIT")",
                           .right = R"(license("MIT"))"},
                          check};

}  // namespace spacklint::rules::attribute_for_directive
