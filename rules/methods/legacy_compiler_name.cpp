#include "lint/python/nodes.h"
#include "lint/spec/compilers.h"
#include "rules/rule.h"

namespace spacklint::rules::legacy_compiler_name {
namespace {

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const auto& [mistake, reach] : subject.methods().mistakes) {
    if (mistake.cause != python::Mistake::Cause::CompilerName) continue;
    const std::string_view written = mistake.place.text();
    const std::string_view package = package_of_compiler(written.substr(1, written.size() - 2));
    const python::Node* function = function_around(tree, mistake.place.span);
    const bool knows_new_name = std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
      return node.kind == python::Kind::String && content_of(tree, node) == package &&
             (function == nullptr || function->span.contains(node.span));
    });
    if (!knows_new_name) subject.report(mistake.place, mistake.message, mistake.help);
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "legacy-compiler-name",
     .topic = "methods",
     .severity = Severity::Warning,
     .summary = "A compiler's name is compared with the one it had before Spack 1.0",
     .explanation = R"(
Since Spack 1.0, `self.compiler.name` is the name of the compiler's package: `llvm`, and not
`clang`. A comparison with the old name is therefore never true, although a spec still understands
the old names. The comparison is not reported if its method also has the new name as a string.)",
     .wrong = R"x(
def cmake_args(self):
    return [self.define("USE_SYCL", self.compiler.name == "oneapi")])x",
     .right = R"x(
def cmake_args(self):
    return [self.define("USE_SYCL", self.spec.satisfies("%oneapi"))])x"},
    check};

}  // namespace spacklint::rules::legacy_compiler_name
