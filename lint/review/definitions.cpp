#include "lint/review/definitions.h"

#include <fmt/format.h>

#include "lint/python/nodes.h"
#include "lint/recipe/signatures.h"

namespace spacklint::review {
namespace {

using python::Kind;
using python::Node;

class DefinitionCollector {
 public:
  explicit DefinitionCollector(const Recipe& recipe) : recipe_(recipe), tree_(*recipe.syntax) {
    recipe.for_each_directive([&](const Directive& each) {
      if (recipe.owns(each))
        is_certain_at_.try_emplace(each.site.span, true).first->second &= each.certain;
    });
  }

  std::map<std::string, Definition> run() && {
    collect(tree_.root(), {});
    return std::move(found_);
  }

 private:
  struct Surroundings {
    bool is_class = false;
    /// The words that follow a member's name in its phrase, such as " of CMakeBuilder". Empty
    /// outside builder classes.
    std::string owner;
    /// The conditions and other headers of the blocks that enclose the code.
    std::string heads;
  };

  Definition& add(const std::string& phrase, const Node& at, const std::string& code) {
    Definition& definition =
        found_.try_emplace(phrase, Definition{"", tree_.place(at)}).first->second;
    definition.code += code;
    return definition;
  }

  bool is_read_by_a_function(std::string_view name) const {
    return std::ranges::any_of(tree_.nodes_of(Kind::Name), [&](const Node& each) {
      return tree_.text(each) == name && function_around(tree_, each.span) != nullptr;
    });
  }

  void collect(const Node& block, const Surroundings& around) {
    for (const Node& statement : block.children()) {
      const Node& node = statement.kind == Kind::Decorated ? statement.back() : statement;
      if (node.kind == Kind::Function) {
        collect_function(statement, node, around);
      } else if (node.kind == Kind::Class) {
        // Only builder classes are named in phrases. The package's own class is named after the
        // package, so its name would make the definitions of two packages differ.
        const std::string_view name = tree_.text(node[0]);
        const std::string of = name.ends_with("Builder") ? fmt::format(" of {}", name) : "";
        for (const Node& base : node.children().subspan(1, node.size() - 2))
          add("the base classes" + of, node[0], shape_of(tree_, base));
        collect(node.back(), {true, of, around.heads});
      } else if (node.kind == Kind::Assign || node.kind == Kind::AugAssign) {
        // Skip a variable that only directives read, since a change to it shows in those
        // directives.
        const std::string_view name = tree_.text(node[0]);
        if (node[0].kind != Kind::Name) {
          add(fmt::format("the assignment to {}", name), node,
              around.heads + shape_of(tree_, node));
        } else if ((around.is_class && !name.starts_with('_')) || is_read_by_a_function(name)) {
          add(fmt::format("the {} {}{}", around.is_class ? "attribute" : "variable", name,
                          around.owner),
              node[0], around.heads + shape_of(tree_, node));
        }
      } else if (node.kind == Kind::ImportFrom || node.kind == Kind::Import) {
        collect_imports(node);
      } else if (node.kind == Kind::Expression && node[0].kind == Kind::Call) {
        collect_call(node[0], around);
      } else if (node.kind == Kind::Raise || node.kind == Kind::Assert ||
                 node.kind == Kind::Delete) {
        add("a statement that runs when the recipe loads", node,
            around.heads + shape_of(tree_, node));
      } else {
        collect_blocks(node, around);
      }
    }
  }

  void collect_function(const Node& statement, const Node& function, const Surroundings& around) {
    Definition& definition = add(fmt::format("the {} {}{}", around.is_class ? "method" : "function",
                                             tree_.text(function[0]), around.owner),
                                 function[0], around.heads + shape_of(tree_, statement));
    for (const Node& part : statement.children()) {
      if (part.kind == Kind::Decorator &&
          is_one_of(callee_name(tree_, part[0]), {"run_before", "run_after"}) && part[0].size() > 1)
        definition.phase = around.owner + shape_of(tree_, part[0][0]) + shape_of(tree_, part[0][1]);
    }
  }

  void collect_imports(const Node& statement) {
    const bool is_from = statement.kind == Kind::ImportFrom;
    for (const Node& each : statement.children().subspan(is_from ? 1 : 0)) {
      const bool is_renamed = each.kind == Kind::As;
      const std::string_view name = tree_.text(is_renamed ? each.back() : each);
      if (!is_read_by_a_function(name)) continue;
      Definition& definition = add(fmt::format("the import of {}", name), each, "");
      definition.code = fmt::format("{}{}{}", is_from ? tree_.text(statement[0]) : "",
                                    is_from ? "." : "", tree_.text(is_renamed ? each[0] : each));
      definition.only_an_edit_counts = true;
    }
  }

  void collect_call(const Node& call, const Surroundings& around) {
    const std::string_view name = callee_name(tree_, call);
    const bool is_directive =
        name != "maintainers" &&
        std::ranges::count(directive_signatures(), name, &Signature::name) != 0;
    if (!is_directive && !is_certain_at_.contains(call.span))
      add(fmt::format("the call of {}{}",
                      name.empty() ? "a computed function" : tree_.text(call[0]), around.owner),
          call, around.heads + shape_of(tree_, call));
    // Record the `values` and `validator` code of a variant that accepts unlisted values, since the
    // facts do not say which values those are.
    for (const VariantDirective* variant : recipe_.variants) {
      if (!recipe_.owns(*variant) || variant->call.span != call.span || !variant->is_open())
        continue;
      for (const Node& argument : call.children()) {
        if (argument.kind == Kind::Keyword &&
            is_one_of(tree_.text(argument[0]), {"values", "validator"}))
          add(fmt::format("the values that the variant {} accepts", variant->name->value), argument,
              shape_of(tree_, argument))
              .only_an_edit_counts = true;
      }
    }
  }

  /// Collects the definitions in a compound statement such as `if`. Each branch depends on its own
  /// condition, and on those of the branches before it.
  void collect_blocks(const Node& statement, Surroundings around) {
    const auto is_undecided_here = [&](const auto& site) {
      return !site.second && statement.span.contains(site.first);
    };
    for (const Node& part : statement.children()) {
      if (part.kind == Kind::Block) {
        collect(part, around);
        around.heads += "else";
      } else if (part.kind == Kind::Elif || part.kind == Kind::Else || part.kind == Kind::Except ||
                 part.kind == Kind::Finally) {
        collect_blocks(part, around);
      } else {
        around.heads += shape_of(tree_, part);
        if (statement.kind != Kind::With && std::ranges::any_of(is_certain_at_, is_undecided_here))
          add("a test that decides which directives run", part, shape_of(tree_, part));
      }
    }
  }

  const Recipe& recipe_;
  const python::SyntaxTree& tree_;
  /// For each call that declares directives, whether it surely runs.
  std::map<Span, bool> is_certain_at_;
  std::map<std::string, Definition> found_;
};

}  // namespace

std::map<std::string, Definition> definitions_in(const Recipe& recipe) {
  return DefinitionCollector(recipe).run();
}

}  // namespace spacklint::review
