#include "rules/prefix_subject.h"

#include "lint/report/not_checked.h"

namespace spacklint {

Finding& PrefixSubject::report(Place place, std::string identity, std::string_view predicate) {
  if (!identities_.insert(identity).second) return repeated_ = {};
  const Recipe* recipe = installation.recipe;
  return add(installation.package().name, std::move(identity),
             recipe != nullptr ? Location::of(place_in(*recipe, place))
                               : Location::of_path(installation.prefix + "/.spack/spec.json"),
             fmt::format("{} {}", installation.package().label(), predicate));
}

Finding& PrefixSubject::report_undeclared(const NewDependency& wanted, std::string identity,
                                          std::string_view predicate) {
  Finding& finding = report(line_about(installation, wanted.names), std::move(identity), predicate);
  if (&finding == &repeated_) return finding;
  const auto declares_it = [&](const DependencyDirective* line) {
    // A line counts if it has the link type that is wanted, or else the run type that is wanted.
    // Its other types do not matter.
    const std::uint8_t telling = (wanted.types & kLink) != 0 ? kLink : wanted.types & kRun;
    const std::string_view given = line->spec.text->value;
    return (line->types & telling) == telling && installation.applies(*line) == Truth::Yes &&
           contains(given, wanted.range);
  };
  if (std::ranges::none_of(installation.lines_on(wanted.names), declares_it)) {
    offer_dependencies(finding, installation, {wanted});
    return finding;
  }
  finding =
      not_checked(finding.package, finding.location,
                  fmt::format("this line is newer than the installation: {}", finding.message),
                  "install the package again, and check the new prefix");
  return repeated_ = {};
}

Finding& PrefixSubject::report_stray(const installed::Link& link, std::string_view predicate) {
  const auto finish = [&](Finding& finding) -> Finding& {
    show(finding, link, *link.users.front());
    return finding;
  };
  const bool is_own = contains(installation.contents.names, link.name);
  // One `depends_on` fixes all the libraries of a package, so the package is the identity if it is
  // known. Otherwise it is the library's name without its version, which is the same on every
  // system.
  const std::string identity =
      is_own || link.package.empty() ? link.name.substr(0, link.name.find(".so")) : link.package;
  if (is_own) {
    Finding& finding =
        report({}, identity, fmt::format("{}, though it installs one itself", predicate));
    finding.help = "have the build add the library's folder to the RPATH";
    return finish(finding);
  }
  NewDependency wanted{link.node != 0 ? installation.names_of(link.node)
                                      : std::vector<std::string_view>{link.package}};
  if (wanted.names.front().empty()) {
    Finding& finding = report({}, identity, predicate);
    finding.help = installation.index.is_complete()
                       ? "no package is known to provide it; depend on one that does, or list the "
                         "library in the recipe's `unresolved_libraries`"
                       : "pass Spack's builtin repository with --repo DIR, to learn which package "
                         "provides it";
    return finish(finding);
  }
  const std::string given = link.node != 0 ? installation.graph.nodes[link.node].label() : "";
  const auto* edge = link.node != 0 ? installation.edge_to(wanted.names.front()) : nullptr;
  if (edge != nullptr && (edge->types & kLink) != 0) {
    Finding& finding = report(line_about(installation, wanted.names), identity,
                              fmt::format("{}, though it depends on {}", predicate, given));
    finding.help = fmt::format(
        "see that {} installs this library, and that the build links it through Spack's compiler "
        "wrappers, which set the RPATH",
        given);
    return finish(finding);
  }
  if (contains(wanted.names, link.package)) wanted.names.insert(wanted.names.begin(), link.package);
  return finish(report_undeclared(
      wanted, identity,
      fmt::format("{}, and has no link dependency on {}", predicate, wanted.names.front())));
}

Finding& PrefixSubject::report_file(const std::string& path, std::size_t count,
                                    std::string_view predicate) {
  constexpr std::size_t kMostFiles = 10;
  if (identities_.size() == kMostFiles) return repeated_ = {};
  // Digits and dots are left out of the identity, so that a baseline still matches when a new
  // release changes a version in the file's name.
  std::string identity = installation.inside(path);
  std::erase_if(identity, [](char c) { return is_digit(c) || c == '.'; });
  Finding& finding = report(method_named({"install"}), std::move(identity), predicate);
  if (identities_.size() == kMostFiles && count > kMostFiles)
    finding.message +=
        fmt::format(" (likewise up to {})", count_of(count - kMostFiles, "more file"));
  return finding;
}

void PrefixSubject::show(Finding& finding, const installed::Link& link,
                         const installed::Binary& user) const {
  const std::size_t others = link.users.size() - 1;
  finding.related.push_back(
      {Location::of_path(user.path),
       fmt::format("this file needs it{}{}",
                   others > 0 ? fmt::format(" (likewise {})", count_of(others, "more file")) : "",
                   link.path.empty() ? "" : ", and the loader finds " + link.path)});
}

const MethodUses& PrefixSubject::methods() {
  if (!methods_)
    methods_ =
        installation.recipe != nullptr ? find_method_uses(*installation.recipe) : MethodUses();
  return *methods_;
}

Place PrefixSubject::method_named(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (const MethodEntry& entry : methods().entries) {
      if (entry.name == name &&
          (entry.build_system.empty() || installation.has_build_system(entry.build_system)))
        return entry.place;
    }
  }
  return {};
}

}  // namespace spacklint
