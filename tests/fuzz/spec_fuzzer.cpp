#include <cstdlib>

#include "lint/spec/spec_parser.h"

// The input is two specs, parted by a newline. Every span must lie within its text, and the
// relations must be consistent.
namespace spacklint {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

ParsedSpec parse_and_check(std::string_view text, SpecSyntax syntax) {
  ParsedSpec parsed = parse_spec(text, syntax);
  const auto require_inside = [&](Span span) {
    require(span.begin <= span.end && span.end <= text.size());
  };
  if (!parsed.spec) {
    require_inside(parsed.error->span);
    return parsed;
  }
  parsed.spec->for_each_node([&](const Spec& node) {
    require_inside(node.name_span);
    require_inside(node.version_span);
    for (const Setting& setting : node.settings) require_inside(setting.value_span);
    for (const VariantConstraint& variant : node.variants) {
      require_inside(variant.span);
      for (std::size_t i = 0; i < variant.values.size(); ++i)
        require_inside(variant.span_of_value(i));
    }
  });
  return parsed;
}

}  // namespace
}  // namespace spacklint

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::size_t cut = std::min(text.find('\n'), text.size());
  for (const SpecSyntax syntax : {SpecSyntax::Current, SpecSyntax::Legacy}) {
    const auto a = parse_and_check(text.substr(0, cut), syntax).spec;
    const auto b = parse_and_check(text.substr(cut), syntax).spec;
    if (!a || !b) continue;
    a->satisfies(*b);
    require(a->intersects(*b) == b->intersects(*a));
  }
  return 0;
}
