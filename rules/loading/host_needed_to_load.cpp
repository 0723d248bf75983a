#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::host_needed_to_load {
namespace {

using python::Kind;
using python::Node;

bool needs_a_program(const python::SyntaxTree& tree, const Node& node) {
  if (node.kind != Kind::Call) return false;
  const std::string_view callee = tree.text(node[0]);
  const bool runs_a_program =
      is_one_of(callee, {"subprocess.run", "subprocess.call", "subprocess.check_call",
                         "subprocess.check_output", "subprocess.Popen"}) ||
      is_one_of(callee_name(tree, node[0]), {"which", "Executable"});
  return runs_a_program || (callee == "which" && contains(tree.text(node), "required=True"));
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const auto visit = [&](const auto& self, const Node& node, bool is_in_branch) -> void {
    if (node.kind == Kind::Function || node.kind == Kind::Lambda || node.kind == Kind::Try) return;
    if (node.kind == Kind::Raise && is_in_branch &&
        std::ranges::none_of(subject.shared<LoadFaults>().all, [&](const LoadFault& fault) {
          return fault.place == tree.place(node);
        })) {
      subject.report(tree.place(node), "this keeps the recipe from loading on some machines",
                     "use conflicts() or requires(), or raise in a method");
    } else if (!is_in_branch && needs_a_program(tree, node)) {
      subject.report(tree.place(node), "the recipe needs a program just to load",
                     "do this in a method");
    }
    for (const Node& child : node.children())
      self(self, child,
           is_in_branch || ((node.kind == Kind::If || node.kind == Kind::Conditional) &&
                            &child != &node[node.kind == Kind::If ? 0 : 1]));
  };
  if (!tree.nodes_of(Kind::Raise).empty() ||
      std::ranges::any_of(std::array{"subprocess", "which", "Executable"}, [&](const char* word) {
        return search_file(tree.file().text(), word) != std::string_view::npos;
      }))
    visit(visit, tree.root(), false);
}

}  // namespace

extern const Rule rule = {{.name = "host-needed-to-load",
                           .topic = "loading",
                           .severity = Severity::Warning,
                           .summary = "A recipe that loads only on some machines",
                           .explanation = R"x(
Spack loads every recipe of a repository to index it, so one that raises on a platform, or without
some program, breaks commands that have nothing to do with its package. State such a limit with
`conflicts` or `requires`, or test it in a method. Code inside a `try` is passed over.)x",
                           .wrong = R"x(
import sys
if sys.platform == "darwin":
    raise InstallError("Linux only"))x",
                           .right = R"x(conflicts("platform=darwin"))x"},
                          check};

}  // namespace spacklint::rules::host_needed_to_load
