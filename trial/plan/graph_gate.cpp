#include "trial/plan/graph_gate.h"

#include <fmt/format.h>

#include "lint/base/error.h"

namespace spacklint::trial {
namespace {

/// Allow externals, since the site may have configured some for the packages that Spack never
/// builds.
constexpr solve::Allowances kAsInATrial = {.externals = true};

}  // namespace

GraphGate::GraphGate(const solve::Catalog& catalog, std::string_view package, std::string on_host)
    : on_host_(std::move(on_host)),
      root_(catalog, package, 1),
      plain_(root_, fmt::format("{} {}", package, on_host_), kAsInATrial) {}

bool GraphGate::lets_pass(const std::string& constraints) {
  const auto [entry, is_new] = answers_.try_emplace(constraints);
  if (is_new) entry->second = decide(constraints);
  return entry->second;
}

bool GraphGate::lets_begin(const std::string& constraints) {
  const ParsedSpec& parsed = intern_spec(constraints, SpecSyntax::Current);
  return !parsed.spec || !parsed.spec->dependencies.empty() ||
         plain_.may_allow_too(*parsed.spec, true);
}

bool GraphGate::decide(const std::string& constraints) {
  const ParsedSpec& parsed = intern_spec(constraints, SpecSyntax::Current);
  if (!parsed.spec) return true;
  if (parsed.spec->dependencies.empty()) return plain_.may_allow_too(*parsed.spec, false);
  // A `^x` in the spec changes what the root's directives see, and so needs a solver request of its
  // own.
  try {
    const std::string spec = fmt::format("{} {} {}", root_.package.name, on_host_, constraints);
    return solve::Request(root_, spec, kAsInATrial).answer() != solve::Answer::Impossible;
  } catch (const Error&) {
    // The spec names a package that does not exist.
    return false;
  }
}

}  // namespace spacklint::trial
