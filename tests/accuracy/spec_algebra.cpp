// Answers the questions of spec_algebra.py. Each line of input has three fields between tabs: the
// word `versions` or `specs`, and the two versions or specs to compare.

#include <fmt/format.h>

#include <iostream>
#include <string>

#include "lint/spec/spec_parser.h"
#include "lint/spec/version.h"

namespace spacklint {
namespace {

std::string compare_versions(const std::string& left, const std::string& right) {
  const auto a = Version::parse(left);
  const auto b = Version::parse(right);
  if (!a || !b) return "invalid";
  return fmt::format("{:d} {:d}", *a < *b, *a == *b);
}

std::string compare_specs(const std::string& left, const std::string& right) {
  const auto a = parse_spec(left).spec;
  const auto b = parse_spec(right).spec;
  if (!a || !b) return "invalid";
  return fmt::format("{:d} {:d}", a->satisfies(*b), a->intersects(*b));
}

}  // namespace
}  // namespace spacklint

int main() {
  std::string kind;
  std::string left;
  std::string right;
  while (std::getline(std::cin, kind, '\t') && std::getline(std::cin, left, '\t') &&
         std::getline(std::cin, right)) {
    const auto compare =
        kind == "versions" ? spacklint::compare_versions : spacklint::compare_specs;
    std::cout << compare(left, right) << '\n';
  }
}
