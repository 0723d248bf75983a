#include <map>
#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::repeated_key {
namespace {

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const python::Node& table : tree.nodes_of(python::Kind::Dict)) {
    std::map<std::string_view, const python::Node*> rows;
    for (const python::Node& row : table.children()) {
      if (row.kind != python::Kind::Pair || row[0].kind != python::Kind::String) continue;
      const auto [earlier, is_new] = rows.try_emplace(content_of(tree, row[0]), &row);
      if (is_new || shape_of(tree, (*earlier->second)[1]) == shape_of(tree, row[1])) continue;
      relate(subject.report(tree.place(row[0]),
                            fmt::format("the key '{}' stands twice in this dict", earlier->first),
                            "Python keeps only the later value"),
             tree.place((*earlier->second)[0]), "this row is lost");
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "repeated-key",
                           .topic = "python",
                           .severity = Severity::Warning,
                           .reports_a_repeat = true,
                           .summary = "A dict that has one key twice, with different values",
                           .explanation = R"x(
Python keeps the last value. In a table of versions, the first row's version is then never declared.)x",
                           .wrong = R"x(releases = {"1.1": "a", "1.1": "b"})x",
                           .right = R"x(releases = {"1.2": "a", "1.1": "b"})x"},
                          check};

}  // namespace spacklint::rules::repeated_key
