#include "rules/rule.h"
#include "rules/support/config_names.h"

namespace spacklint::rules::unknown_provider {
namespace {

/// Whether `package` is known not to provide the virtual `name`.
bool never_provides(const solve::Package& package, std::string_view name) {
  return package.kind == solve::Package::Kind::Ordinary && package.recipe->knows(kProvides) &&
         !contains(package.provides, name);
}

Finding& report(LinkedConfigSubject& subject, Place place, std::string_view package,
                std::string_view name) {
  const std::vector<std::string>& providers = subject.catalog->index.providers(name);
  const auto meant = suggest(package, providers);
  Finding& finding = subject.report(
      place, fmt::format("{} is no provider of {}", package, name),
      meant ? did_you_mean(meant) : fmt::format("its providers are {}", some_of(providers)));
  finding.cause = package;
  return finding;
}

/// Whether the map of providers is so long that it is a copy of Spack's defaults, and not a choice.
bool is_pasted(const yaml::Node& providers) {
  constexpr std::size_t kFewestVirtuals = 20;
  return providers.entries.size() >= kFewestVirtuals;
}

void check_list(LinkedConfigSubject& subject, const yaml::Node::Entry& list, bool was_pasted) {
  const solve::Catalog& catalog = *subject.catalog;
  const std::string_view name = list.name();
  if (!catalog.index.is_virtual(name) && !is_language(name)) {
    // Spack's own defaults list providers for the GPU languages, even if no recipe provides them,
    // so those names are not reported.
    if (!catalog.is_complete() || is_gpu_language(name)) return;
    Suggester virtuals(name);
    for (const std::string& each : catalog.index.names()) {
      if (!catalog.index.has_recipe(each)) virtuals.consider(each);
    }
    const auto meant = virtuals.best();
    Finding& finding = subject.report(
        list.key->place, fmt::format("there is no virtual '{}'", name), did_you_mean(meant));
    finding.cause = name;
    if (!meant) finding.severity = Severity::Note;
    return;
  }
  bool has_first_choice = false;
  for (const yaml::Node* item : list.value->items) {
    const config::SpecString provider(*item, subject.contents.syntax);
    if (provider.spec() == nullptr || provider.spec()->name.empty()) continue;
    const solve::Package& package = catalog.package(provider.spec()->name);
    const bool is_missing = package.kind == solve::Package::Kind::Missing;
    if (!is_missing && !never_provides(package, name)) {
      has_first_choice = true;
      continue;
    }
    const std::vector<std::string>& providers = catalog.index.providers(name);
    const bool is_typo = is_missing && suggest(package.name, providers);
    Finding& finding = report(subject, item->place, package.name, name);
    // With one provider, there is no choice to lose.
    const bool is_idle = has_first_choice || (was_pasted && is_missing);
    if ((is_idle && !is_typo) || providers.size() == 1) finding.severity = Severity::Note;
  }
}

void check(LinkedConfigSubject& subject) {
  if (subject.catalog == nullptr) return;
  for (const config::Configuration::Layer& layer : subject.configuration.layers()) {
    for (const yaml::Node::Entry& package : layer.file->sections()["packages"].entries) {
      const yaml::Node& providers = (*package.value)["providers"];
      for (const yaml::Node::Entry& list : providers.entries)
        check_list(subject, list, is_pasted(providers));
    }
  }
  for (const auto& [use, node, package] : configured_nodes(subject)) {
    if (package == nullptr) continue;
    std::vector<std::string_view> virtuals(node.virtuals.begin(), node.virtuals.end());
    if (&node == use.string->spec() && use.role != config::SpecUse::Role::Root &&
        use.role != config::SpecUse::Role::Condition && !use.receiver.empty() &&
        subject.catalog->index.is_virtual(use.receiver))
      virtuals.push_back(use.receiver);
    for (const std::string_view name : virtuals) {
      if (!never_provides(*package, name)) continue;
      Finding& finding = report(subject, use.string->locate(node.name_span), package->name, name);
      if (stops_spack(use.role)) finding.severity = Severity::Error;
    }
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unknown-provider",
             .topic = kConfigTopic,
             .severity = Severity::Warning,
             .summary = "A package that is named for a virtual that it does not provide",
             .explanation = R"(
In a list of `providers` or a preference the name has no effect, and the finding is a warning. It
is a note where no choice is lost: for a name that is no near miss and follows a real provider,
for a virtual with one provider, and for a list under what is no virtual nor close to one. So it
is for a package that is gone, in a map of 20 virtuals or more, which is a copy of Spack's defaults.
A root or a requirement that names such a provider can never be met, and the finding is an error.)",
             .wrong = R"(
packages:
  all:
    providers:
      mpi: [openblas])",
             .right = R"(
packages:
  all:
    providers:
      mpi: [openmpi])"},
    .check = check};

}  // namespace spacklint::rules::unknown_provider
