#include <map>

#include "rules/rule.h"
#include "rules/support/variants.h"

namespace spacklint::rules::unknown_variant_value {
namespace {

using VariantKind = VariantDirective::Kind;

struct Value {
  std::string_view package;
  std::string_view variant;
  const Text& text;
  Span span;
  Place site;
  bool is_compared = false;

  std::string_view written() const { return text.value.substr(span.begin, span.size()); }
};

std::vector<std::string_view> values_of(const LinkSubject& subject, const Value& value) {
  std::vector<std::string_view> names;
  some_definition_may(subject, value.package, value.variant, [&](const VariantDirective& variant) {
    for (const VariantValue& each : variant.values) {
      if (!contains(names, each.text->value)) names.push_back(each.text->value);
    }
    return false;
  });
  return names;
}

std::string listing(const std::vector<std::string_view>& names) {
  constexpr std::size_t kMostListed = 12;
  std::string text = "its values are";
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i)
    text += fmt::format("{} {}", i == 0 ? "" : ",", names[i]);
  return names.size() > kMostListed ? text + ", ..." : text;
}

void report(LinkSubject& subject, const Value& value) {
  const auto names = values_of(subject, value);
  auto suggestion = suggest(value.written(), names);
  // A value with digits gets no suggestion, since numbers that look alike are different values and
  // not misspellings.
  if (std::ranges::any_of(value.written(), is_digit)) suggestion.reset();
  // A base class may provide for values that no subclass has yet.
  if (subject.recipe.is_base_class && value.package == subject.recipe.name &&
      !(suggestion && suggestion->confident))
    return;
  Finding& finding = subject.report(value.text, value.span, value.site,
                                    fmt::format("{}'s variant '{}' has no value '{}'",
                                                value.package, value.variant, value.written()),
                                    suggestion ? did_you_mean(suggestion) : listing(names));
  finding.cause = fmt::format("{} {}={}", value.package, value.variant, value.written());
  // A comparison with a value that the variant no longer has is only dead code, so it is a warning.
  finding.is_left_over = !suggestion && value.is_compared;
  if (finding.is_left_over) finding.severity = Severity::Warning;
  if (suggestion && suggestion->confident) {
    subject.offer_fix(finding, Applicability::Unsafe, value.text, value.span, value.site,
                      suggestion->text);
  }
}

bool is_allowed(const LinkSubject& subject, const Value& value, std::string_view wanted) {
  return some_definition_may(subject, value.package, value.variant, [&](const auto& variant) {
    return takes_value(variant, wanted) ||
           (variant.default_value != nullptr && variant.default_value->value == wanted);
  });
}

/// Collects the variant values that a loop fills into a string. Loops often run over more values
/// than the package takes, so a place is reported only if none of its values is allowed.
class FilledValues {
 public:
  void add(const Value& value, bool allowed) {
    auto& entry = entries_[{value.site.span, value.variant}];
    entry.any_allowed = entry.any_allowed || allowed;
    if (!entry.first) entry.first.emplace(value);
  }

  void report_hopeless(LinkSubject& subject) const {
    for (const auto& [key, entry] : entries_) {
      if (!entry.any_allowed) report(subject, *entry.first);
    }
  }

 private:
  struct Entry {
    std::optional<Value> first;
    bool any_allowed = false;
  };
  std::map<std::pair<Span, std::string_view>, Entry> entries_;
};

void check_constraint(LinkSubject& subject, const MentionedNode& at,
                      const VariantConstraint& variant, FilledValues& filled) {
  const Mention& mention = at.mention;
  const Value whole{at.package, variant.name, *mention.text, variant.span, mention.site};
  const bool enabled = variant.form == VariantConstraint::Form::Enabled;
  if (variant.is_boolean() && !is_allowed(subject, whole, enabled ? "True" : "False")) {
    subject
        .report(*mention.text, variant.span, mention.site,
                fmt::format("{}'s variant '{}' is not boolean", at.package, variant.name),
                listing(values_of(subject, whole)))
        .cause = fmt::format("{} {}", at.package, variant.name);
  }
  if (variant.values.size() > 1 &&
      !some_definition_may(subject, at.package, variant.name, [](const VariantDirective& v) {
        return v.kind == VariantKind::Multi || v.kind == VariantKind::Unknown;
      })) {
    subject.report(*mention.text, variant.value_span, mention.site,
                   fmt::format("{}'s variant '{}' takes only one value", at.package, variant.name),
                   "a comma asks for all of the values at once, not for one of them");
    return;
  }
  for (std::size_t i = 0; i < variant.values.size(); ++i) {
    const Value value{at.package, variant.name, *mention.text, variant.span_of_value(i),
                      mention.site};
    const bool allowed = is_allowed(subject, value, variant.values[i]);
    const Place literal = mention.text->literal(value.span);
    if (literal.file != mention.site.file || !mention.site.span.contains(literal.span)) {
      filled.add(value, allowed);
    } else if (!allowed) {
      report(subject, value);
    }
  }
}

void check_comparison(LinkSubject& subject, const SpecUse& use, FilledValues& filled) {
  const std::string_view wanted = use.text->value;
  const Value value{package_of(subject, use.receiver), use.variant->value, *use.text,
                    Span::of(0, wanted.size()),        use.site,           true};
  const bool allowed =
      is_allowed(subject, value, wanted) ||
      some_definition_may(subject, value.package, value.variant, [&](const VariantDirective& v) {
        // Comparing the value of a boolean or multi-valued variant with a string is reported by
        // `constant-condition`, and not here.
        if (use.kind == SpecUse::Kind::ValueEquals) return v.kind != VariantKind::Single;
        return v.kind != VariantKind::Multi &&
               std::ranges::any_of(v.values, [&](const VariantValue& each) {
                 return contains(each.text->value, wanted);
               });
      });
  const Place origin = use.text->origin;
  if (origin.file != use.site.file || !use.site.span.contains(origin.span) ||
      !use.text->literal()) {
    filled.add(value, allowed);
  } else if (!allowed) {
    report(subject, value);
  }
}

void check(LinkSubject& subject) {
  FilledValues filled;
  for (const MentionedNode* each : subject.shared<Mentions>().with_variants) {
    const MentionedNode& at = *each;
    for (const VariantConstraint& variant : at.node.variants) {
      if (!variant.propagates && !follows_compiler(subject, at, variant))
        check_constraint(subject, at, variant, filled);
    }
  }
  for (const SpecUse& use : subject.methods().uses) {
    if (use.kind == SpecUse::Kind::ValueEquals || use.kind == SpecUse::Kind::ValueContains)
      check_comparison(subject, use, filled);
  }
  filled.report_hopeless(subject);
}

}  // namespace

extern const Rule rule = {{.name = "unknown-variant-value",
                           .topic = "names",
                           .summary = "A value that its variant cannot take",
                           .explanation = R"(
A test for such a value is never true, and a constraint that asks for it cannot be met. This covers
`+name` on a variant that is not boolean, several values for one that takes one, and comparisons
with `.value`. A variant with a validator takes anything. Values that a loop fills in are reported
only if none of them fits. A comparison with `.value` is only dead code, so it is a warning unless
the value is a near miss.)",
                           .wrong = R"(
variant("gpu", default="none", values=("none", "opencl"), description="Back end")
conflicts("gpu=ocl", when="platform=darwin"))",
                           .right = R"(
variant("gpu", default="none", values=("none", "opencl"), description="Back end")
conflicts("gpu=opencl", when="platform=darwin"))"},
                          check};

}  // namespace spacklint::rules::unknown_variant_value
