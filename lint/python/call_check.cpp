#include "lint/python/call_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint::python {
namespace {

using Passing = api::Parameter::Passing;

bool takes_position(const api::Parameter& parameter) {
  return parameter.passing == Passing::ByPosition || parameter.passing == Passing::Either;
}

bool takes_keyword(const api::Parameter& parameter) {
  return parameter.passing == Passing::Either || parameter.passing == Passing::ByKeyword;
}

}  // namespace

std::vector<api::Parameter> parameters_of(const Function& function) {
  const SyntaxTree& tree = *function.closure.tree;
  std::vector<api::Parameter> all;
  Passing passing = Passing::Either;
  for (const Node& node : function.parameters()) {
    if (node.kind == Kind::Star) {
      if (node.size() > 0) all.push_back({.name = tree.text(node[0]), .passing = Passing::Rest});
      passing = Passing::ByKeyword;
    } else if (node.kind == Kind::DoubleStar) {
      all.push_back({.name = tree.text(node[0]), .passing = Passing::RestByKeyword});
    } else {
      const bool has_default = node.kind == Kind::Keyword;
      all.push_back({tree.text(has_default ? node[0] : node), "", passing, has_default});
    }
  }
  return all;
}

const api::Parameter* parameter_for(std::span<const api::Parameter> parameters, const Call& call,
                                    std::size_t index) {
  const std::string_view keyword = call.arguments[index].name;
  if (keyword.empty() && index < parameters.size() && takes_position(parameters[index]))
    return &parameters[index];
  const auto found = std::ranges::find_if(parameters, [&](const api::Parameter& parameter) {
    if (keyword.empty()) return parameter.passing == Passing::Rest;
    return parameter.passing == Passing::RestByKeyword ||
           (takes_keyword(parameter) && parameter.name == keyword);
  });
  return found != parameters.end() ? &*found : nullptr;
}

std::string find_misfit(std::span<const api::Parameter> parameters, const Call& call,
                        std::size_t bound) {
  // If the call unpacks an unknown `*` or `**` argument, any argument may be present or absent, so
  // no error is certain.
  if (call.incomplete) return "";
  const std::size_t positional = call.positional_count();
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const api::Parameter* taker = parameter_for(parameters, call, i);
    if (taker == nullptr && i < positional) {
      if (i < bound) return "has no parameter for self";
      return fmt::format("takes {} by position, but is given {}", count_of(i - bound, "argument"),
                         positional - bound);
    }
    if (taker == nullptr) return fmt::format("takes no keyword '{}'", call.arguments[i].name);
    if (i >= positional && takes_position(*taker) &&
        static_cast<std::size_t>(taker - parameters.data()) < positional) {
      return fmt::format("is given '{}' twice", taker->name);
    }
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const api::Parameter& parameter = parameters[i];
    const bool is_given = (takes_position(parameter) && i < positional) ||
                          (takes_keyword(parameter) && call.find(parameter.name) != nullptr);
    const bool is_rest = !takes_position(parameter) && !takes_keyword(parameter);
    if (!is_given && !is_rest && !parameter.has_default)
      return fmt::format("is not given its argument '{}'", parameter.name);
  }
  return "";
}

}  // namespace spacklint::python
