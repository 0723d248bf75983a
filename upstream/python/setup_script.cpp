

#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "upstream/metadata/readers.h"
#include "upstream/python/python_project.h"

namespace spacklint::upstream {
namespace {

using python::Kind;
using python::Node;

constexpr std::string_view kImports =
#include "setup_imports.table.inc"
    ;

/// The value of each name that the file sets once at its top level, and uses once.
using Literals = std::map<std::string_view, const Node*>;

Literals literals_of(const python::SyntaxTree& tree) {
  std::map<std::string_view, int> uses;
  for (const Node& each : tree.nodes()) {
    if (each.kind == Kind::Name) ++uses[tree.text(each)];
    if (each.kind == Kind::Keyword && each[0].kind == Kind::Name) --uses[tree.text(each[0])];
  }
  Literals literals;
  for (const Node& statement : tree.root().children()) {
    const Node& inner =
        statement.kind == Kind::Expression && statement.size() == 1 ? statement[0] : statement;
    if (inner.kind == Kind::Assign && inner.size() == 2 && inner[0].kind == Kind::Name &&
        uses[tree.text(inner[0])] == 2)
      literals.try_emplace(tree.text(inner[0]), &inner[1].bare());
  }
  return literals;
}

/// The node itself, or the value of the name that it is.
const Node& literal_behind(const python::SyntaxTree& tree, const Literals& literals,
                           const Node& node) {
  if (node.kind != Kind::Name) return node.bare();
  const auto found = literals.find(tree.text(node));
  return found != literals.end() ? *found->second : node;
}

/// The strings that a list certainly holds.
std::vector<std::string_view> strings_in(const python::SyntaxTree& tree, const Literals& literals,
                                         const Node& value) {
  std::vector<std::string_view> strings;
  const Node& list = literal_behind(tree, literals, value);
  if (list.kind != Kind::List && list.kind != Kind::Tuple) return strings;
  for (const Node& item : list.children()) {
    if (item.kind == Kind::String) strings.push_back(python::content_of(tree, item));
  }
  return strings;
}

/// The source files that an `Extension(...)` names, unless the package can do without it.
std::vector<std::string_view> sources_of(const python::SyntaxTree& tree, const Literals& literals,
                                         const Node& call) {
  if (contains(tree.text(call), "optional")) return {};
  for (std::size_t i = 2; i < call.size(); ++i) {
    if (call[i].kind != Kind::Keyword && i == 2) return strings_in(tree, literals, call[i]);
    if (call[i].kind == Kind::Keyword && tree.text(call[i][0]) == "sources")
      return strings_in(tree, literals, call[i][1]);
  }
  return {};
}

}  // namespace

void PythonProject::read_setup_py() {
  if (has_other_backend_ || open("setup.py") == nullptr) return;
  const auto pass_over = [&](std::string reason) {
    metadata.unread.emplace_back(path_, std::move(reason));
  };
  if (find_invalid_utf8(*text_) != std::string_view::npos) return pass_over("it is not UTF-8");
  const SourceFile file(path_, *text_);
  const python::ParseResult parsed = python::parse(file);
  if (parsed.tree == nullptr) return pass_over("it does not parse as Python");
  const python::SyntaxTree& tree = *parsed.tree;
  const Literals literals = literals_of(tree);
  const auto place = [&](std::string_view part) {
    return line_at(part.data() - file.text().data());
  };

  const auto read_keyword = [&](std::string_view name, const Node& given) {
    const Node& value = literal_behind(tree, literals, given);
    if (value.kind == Kind::String && name == "python_requires")
      add_python(python::content_of(tree, value), place(tree.text(value)));
    if (value.kind == Kind::String && name == "license")
      add_license(python::content_of(tree, value), place(tree.text(value)));
    if (name == "setup_requires" || (name == "install_requires" && !has_requirements_)) {
      for (const std::string_view text : strings_in(tree, literals, value))
        add_requirement(text, place(text), "", name == "setup_requires");
      has_requirements_ =
          has_requirements_ || (name == "install_requires" && value.kind == Kind::List);
      const bool is_listed = value.kind == Kind::List || value.kind == Kind::Tuple;
      computes_requirements_ = computes_requirements_ || (name == "install_requires" && !is_listed);
    }
    if (name != "extras_require" || value.kind != Kind::Dict) return;
    for (const Node& pair : value.children()) {
      if (pair.kind != Kind::Pair || pair[0].kind != Kind::String) continue;
      for (const std::string_view text : strings_in(tree, literals, pair[1]))
        add_requirement(text, place(text), python::content_of(tree, pair[0]));
    }
  };
  // A script that catches a compiler's failure falls back on pure Python.
  const bool has_fallback = contains(*text_, "CompilerError") || contains(*text_, "BuildFailed");
  const bool is_cxx = contains(*text_, "c++");
  tree.root().walk([&](const Node& node) {
    if (node.kind == Kind::ImportFrom || node.kind == Kind::Import) {
      const std::string_view module =
          split(tree.text(node[0].kind == Kind::As ? node[0][0] : node[0]), '.')[0];
      if (!module.empty() && contains(split(kImports, '\n'), module))
        add_requirement(module, place(tree.text(node)), "", true);
    }
    const std::string_view callee = python::callee_name(tree, node);
    for (std::size_t i = 1; callee == "setup" && i < node.size(); ++i) {
      if (node[i].kind == Kind::Keyword) read_keyword(tree.text(node[i][0]), node[i][1]);
      computes_requirements_ = computes_requirements_ || tree.text(node[i]).starts_with("**");
    }
    if (callee.ends_with("Extension") && !has_fallback) {
      for (const std::string_view source : sources_of(tree, literals, node)) {
        const std::string_view language =
            source.ends_with(".pyx") && !is_cxx ? "c" : language_of_file(source);
        if (!language.empty())
          metadata.needs.push_back({Need::Kind::Language, std::string(language), place(source)});
      }
    }
    if (node.kind == Kind::If) return contains(tree.text(node[0]), "__main__");
    return node.kind != Kind::Try && node.kind != Kind::Conditional && node.kind != Kind::Function;
  });
}

}  // namespace spacklint::upstream
