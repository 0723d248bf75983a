#include "lint/solve/externals.h"
#include "rules/rule.h"

namespace spacklint::rules::unmatched_external {
namespace {

using config::External;

/// The externals that remain once the scopes are merged. The flag of each says whether it certainly
/// remains.
std::vector<std::pair<const External*, bool>> externals_in_force(const ConfigSubject& subject) {
  std::map<const yaml::Node*, bool> is_certain;
  for (const std::string_view name : subject.configuration.keys_of({"packages"})) {
    for (const config::Value& item : subject.configuration.items({"packages", name, "externals"}))
      is_certain[item.node] = item.is_certain;
  }
  std::vector<std::pair<const External*, bool>> all;
  // Spack drops from a lower scope's list what a higher one repeats.
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const External& each : subject.contents.externals()) {
    const auto found = is_certain.find(each.entry);
    if (found != is_certain.end() && each.spec->spec() != nullptr &&
        seen.emplace(each.spec->text, (*each.entry)["prefix"].text.value).second)
      all.emplace_back(&each, found->second);
  }
  return all;
}

class Matcher {
 public:
  explicit Matcher(LinkedConfigSubject& subject)
      : subject_(subject), externals_(externals_in_force(subject)) {}

  void check_all() {
    for (const auto& [external, is_certain] : externals_) {
      if (is_passed_over(*external)) continue;
      for (const Spec& wanted : external->spec->spec()->dependencies)
        check(wanted, *external->spec, is_certain);
      for (const yaml::Node* entry : (*external->entry)["dependencies"].items) {
        if (!(*entry)["spec"].is_string() || (*entry)["id"]) continue;
        const config::SpecString named((*entry)["spec"], subject_.contents.syntax);
        if (named.spec() != nullptr) check(*named.spec(), named, is_certain);
      }
    }
    for (const auto& [identity, reported] : reported_) {
      if (const auto& [finding, count] = reported; count > 1)
        finding->message += fmt::format(" (likewise for {})", count_of(count - 1, "more external"));
    }
  }

 private:
  /// Spack passes over an external of a package that does not exist.
  bool is_passed_over(const External& external) const {
    return subject_.catalog->package(solve::package_of(external)).kind ==
           solve::Package::Kind::Missing;
  }

  /// Whether the externals that this configuration lists are likely to be all that there are.
  bool is_closed_for(const Spec& wanted) const {
    const config::Configuration& configuration = subject_.configuration;
    const bool has_compilers = std::ranges::any_of(externals_, [&](const auto& each) {
      return !is_passed_over(*each.first) && each.first->has_programs();
    });
    // Spack turns the section `compilers` into externals only if no external is a compiler.
    if (!configuration.is_complete() ||
        (!has_compilers && !configuration.items({"compilers"}).empty()))
      return false;
    return (wanted.direct && has_compilers) ||
           configuration.is_sealed({"packages", wanted.name, "externals"}) ||
           std::ranges::any_of(externals_, [&](const auto& each) {
             return solve::package_of(*each.first) == wanted.name;
           });
  }

  void check(const Spec& wanted, const config::SpecString& written, bool is_certain) {
    if (wanted.name.empty() || subject_.contents.is_toolchain(wanted.name)) return;
    std::vector<const External*> sure;
    bool may_match = false;
    for (const auto& [other, counts] : externals_) {
      const Spec& spec = *other->spec->spec();
      if (spec.name != wanted.name || is_passed_over(*other)) continue;
      const VersionList version = solve::version_of(*other);
      may_match = may_match || (version.intersects(wanted.versions) && spec.intersects(wanted));
      // An external that names a target is no certain match, since Spack skips it if another target
      // is required.
      if (counts && is_certain && version.ranges().size() == 1 && version.ranges()[0].exact &&
          spec.setting(Setting::Kind::Target) == nullptr && version.satisfies(wanted.versions) &&
          std::ranges::all_of(
              wanted.variants,
              [&](const auto& each) { return spec.satisfies({.variants = {each}}); }) &&
          wanted.settings.empty())
        sure.push_back(other);
    }
    if (sure.size() < 2 && (may_match || !is_closed_for(wanted))) return;
    const Span span =
        Span::of(wanted.name_span.begin, std::max(wanted.name_span.end, wanted.version_span.end));
    const std::string name(written.part(span));
    auto& [finding, count] = reported_[name];
    if (count++ > 0) return;
    const bool is_ambiguous = sure.size() > 1;
    finding = &subject_.report(
        written.locate(span),
        is_ambiguous
            ? fmt::format("{} matches {} externals, and Spack needs exactly one", name, sure.size())
            : fmt::format("this external depends on {}, but no external matches that", name),
        is_ambiguous ? "give the whole version, or name one by its `id` under `dependencies`"
                     : "add that external, or drop the dependency, unless another scope has it");
    if (subject_.catalog->package(wanted.name).kind == solve::Package::Kind::Missing)
      finding->help = fmt::format("there is no package '{}', so it has no externals", wanted.name);
    finding->identity = finding->cause = name;
    for (const External* other : sure)
      relate(*finding, other->spec->node->place, "this one matches");
    if (!subject_.contents.is_at_least("1.1") ||
        (!is_ambiguous &&
         !subject_.configuration.is_sealed({"packages", wanted.name, "externals"})))
      finding->severity = Severity::Warning;
  }

  LinkedConfigSubject& subject_;
  const std::vector<std::pair<const External*, bool>> externals_;
  /// Maps the text of a dependency to its finding, and to the number of externals that have this
  /// dependency.
  std::map<std::string, std::pair<Finding*, std::size_t>> reported_;
};

void check(LinkedConfigSubject& subject) {
  if (subject.catalog != nullptr && subject.contents.is_at_least("1.0"))
    Matcher(subject).check_all();
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unmatched-external",
             .topic = kConfigTopic,
             .summary = "An external's compiler or dependency that matches no external, or several",
             .explanation = R"(
Since Spack 1.1, each `%x` or `^x` of an external has to match exactly one other external, or else every solve
stops, whether or not it needs them. It is a warning if the target may be Spack 1.0, or if another scope may
have the missing external. A missing compiler is reported only where other externals are compilers. Spack then
ignores `compilers.yaml`. It also ignores the externals of a package that does not exist.)",
             .wrong = R"(
packages:
  gcc:
    externals:
    - {spec: gcc@13.4.0, prefix: /usr, extra_attributes: {compilers: {c: /usr/bin/gcc}}}
  zlib:
    externals:
    - {spec: zlib@1.3 %gcc@12, prefix: /usr})",
             .right = R"(
packages:
  gcc:
    externals:
    - {spec: gcc@13.4.0, prefix: /usr, extra_attributes: {compilers: {c: /usr/bin/gcc}}}
  zlib:
    externals:
    - {spec: zlib@1.3 %gcc@13, prefix: /usr})"},
    .check = check};

}  // namespace spacklint::rules::unmatched_external
