#include "lint/python/attribute_writes.h"

#include "lint/base/strings.h"
#include "lint/python/symbols.h"

namespace spacklint::python {

AttributeWrites::AttributeWrites(const SyntaxTree& tree) {
  const Symbols symbols(tree);
  names_setattr_ = symbols.occurrences("setattr") > 0;
  bypasses_names_ = symbols.defines_function("__getattr__") ||
                    symbols.occurrences("__dict__") > 0 || !tree.broken().empty();
  for (const Kind kind : {Kind::Assign, Kind::AugAssign}) {
    for (const Node& assignment : tree.nodes_of(kind)) {
      assignment[0].walk([&](const Node& target) {
        if (target.kind == Kind::Attribute) assigned_.push_back(tree.text(target[1]));
      });
    }
  }
  sort_unique(assigned_);
}

bool AttributeWrites::assigns(std::string_view name) const {
  return std::ranges::binary_search(assigned_, name);
}

}  // namespace spacklint::python
