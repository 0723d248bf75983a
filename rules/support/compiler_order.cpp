#include "rules/support/compiler_order.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/spec/compilers.h"

namespace spacklint {

std::vector<AfterCompiler> find_after_compilers(const Mention& mention) {
  const std::string_view text = mention.text->value;
  std::vector<AfterCompiler> found;
  if (!contains(text, "%")) return found;
  const auto& old = intern_spec(text, SpecSyntax::Legacy).spec;
  if (!old) return found;
  old->for_each_node([&](const Spec& node) {
    if (std::ranges::count_if(node.dependencies, &Spec::direct) != 1) return;
    const Spec& compiler = *std::ranges::find_if(node.dependencies, &Spec::direct);
    const std::size_t sigil = text.rfind('%', compiler.name_span.begin);
    // Skip `%[virtuals=c] gcc` and the like. Only Spack 1.x has that syntax, so the spec was not
    // written for 0.x.
    if (!trim(text.substr(sigil + 1, compiler.name_span.begin - sigil - 1)).empty()) return;
    const std::size_t end = std::max(compiler.name_span.end, compiler.version_span.end);
    const std::string_view rest = trim(text.substr(end, text.find('^', end) - end));
    if (rest.empty()) return;
    const std::size_t begin = rest.data() - text.data();
    found.push_back({Span::of(sigil, end), Span::of(begin, begin + rest.size()), &node, &compiler});
  });
  return found;
}

bool has_old_order(const LinkSubject& subject, const Mention& mention, const AfterCompiler& after) {
  if (!subject.is_current() || !subject.recipe.has_implicit_import) return false;
  const Spec& node = *after.node;
  // A compiler has the platform of the package that it compiles, so `platform=` means the same for
  // either of them, and is ignored.
  if (after.rest.contains(node.version_span) ||
      std::ranges::any_of(node.settings, [&](const Setting& setting) {
        return after.rest.contains(setting.value_span) && setting.kind != Setting::Kind::Platform;
      })) {
    return true;
  }
  const Outline* owner = subject.view.outline_of(node.name.empty() ? mention.receiver : node.name);
  const Outline* compiler = subject.index.outline(package_of_compiler(after.compiler_node->name));
  return std::ranges::any_of(node.variants, [&](const VariantConstraint& variant) {
    if (!after.rest.contains(variant.span)) return false;
    if (owner != nullptr && owner->has_variant(variant.name)) return true;
    const bool may_be_owners = owner == nullptr || !owner->knows(kVariants);
    return may_be_owners && compiler != nullptr && !compiler->has_variant(variant.name);
  });
}

void offer_new_order(const LinkSubject& subject, Finding& finding, Applicability applicability,
                     const Mention& mention, const AfterCompiler& after) {
  const Text& text = *mention.text;
  const Place sigil = text.literal({after.compiler.begin, after.compiler.begin + 1});
  const Place rest = text.literal({after.compiler.end, after.rest.end});
  const auto is_at_site = [&](Place place) {
    return place && place.file == mention.site.file && mention.site.span.contains(place.span);
  };
  if (!is_at_site(sigil) || !is_at_site(rest)) return;
  // In a `%` format string the sign is written as `%%`, so the text is inserted before both.
  std::uint32_t at = sigil.span.begin;
  if (sigil.file->text()[at - 1] == '%') --at;
  const std::string_view moved = mention.part(after.rest);
  const bool needs_space = after.compiler.begin > 0 &&
                           !is_space(text.value[after.compiler.begin - 1]) &&
                           !contains("+~@", moved.substr(0, 1));
  subject.offer_fix(finding, applicability, {sigil.file, {at, at}},
                    fmt::format("{}{} ", needs_space ? " " : "", moved));
  subject.offer_fix(finding, applicability, rest, "");
}

}  // namespace spacklint
