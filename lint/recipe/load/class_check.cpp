#include "lint/recipe/load/class_check.h"

#include <fmt/format.h>

#include "lint/base/string_map.h"
#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/recipe/module.h"

namespace spacklint {
namespace {

using python::Class;

bool derives_from_spacks(const Class& cls, std::string_view base) {
  return std::ranges::any_of(cls.order, [&](const Class* above) {
    return above->name() == base && is_built_in_file(above->scope.tree->file());
  });
}

bool may_both_hold(const When& a, const When& b) {
  return std::ranges::all_of(a.parts, [&](const SpecText& one) {
    return std::ranges::all_of(b.parts, [&](const SpecText& other) {
      return one.spec() != nullptr && other.spec() != nullptr &&
             one.spec()->intersects(*other.spec());
    });
  });
}

/// Orders dependencies by their name, and then by their condition as it is written.
bool is_merged_earlier(const DependencyDirective* a, const DependencyDirective* b) {
  if (const auto order = a->name() <=> b->name(); std::is_neq(order)) return std::is_lt(order);
  const auto text = [](const SpecText& part) { return part.text->value; };
  return std::ranges::lexicographical_compare(a->when.parts, b->when.parts, {}, text, text);
}

bool may_clash_when_merged(const DependencyDirective* dependency) {
  return dependency->certain && !dependency->when.partly_unknown &&
         dependency->spec.text->value.size() != dependency->name().size();
}

class ClassChecker {
 public:
  ClassChecker(const Recipe& recipe, std::vector<LoadFault>& faults)
      : recipe_(recipe), cls_(recipe.evaluated->any()), faults_(faults) {}

  void run() {
    check_build_system();
    check_kinds_of_classes();
    check_detection();
    check_sources();
    check_licenses();
    check_own_name();
    check_merged_dependencies();
  }

 private:
  LoadFault& refuse_class(Place place, std::string message, std::string help) {
    return faults_.emplace_back(
        LoadFault{LoadFault::Kind::Class, place, std::move(message), std::move(help)});
  }

  LoadFault& reject(const Directive& directive, std::string_view name, std::string_view reason) {
    LoadFault fault{LoadFault::Kind::Call, directive.site,
                    fmt::format("Spack rejects this {}(): {}", name, reason)};
    if (!recipe_.owns(directive)) {
      fault.place = recipe_.class_name;
      fault.message = fmt::format("Spack rejects an inherited {}(): {}", name, reason);
      fault.related = directive.site;
      fault.relation = "inherited from here";
    }
    if (!directive.certain || (directive.hosts & kDefaultHost) == 0)
      fault.effect = LoadFault::Effect::Other;
    return faults_.emplace_back(std::move(fault));
  }

  /// The place where the class's own body sets `attribute`, or else the place of the class's name.
  Place place_of(std::string_view attribute) const {
    for (const python::Node& statement : cls_.node.back().children()) {
      if (statement.kind == python::Kind::Assign && recipe_.syntax->text(statement[0]) == attribute)
        return recipe_.syntax->place(statement[0]);
    }
    return recipe_.class_name;
  }

  void check_build_system() {
    if (recipe_.knows(kVariants) && !recipe_.has_variant("build_system") &&
        cls_.find("legacy_buildsystem").binding == nullptr &&
        cls_.find("default_buildsystem").binding == nullptr) {
      LoadFault& fault = refuse_class(
          recipe_.class_name, fmt::format("no base of {} gives it a build system", cls_.name()),
          "add one, such as Package or CMakePackage");
      fault.effect = LoadFault::Effect::Other;
      // Before Spack 0.19 added builders, any subclass of PackageBase had an install phase.
      if (derives_from_spacks(cls_, "PackageBase")) fault.working = api::before("0.19");
    }
  }

  void check_kinds_of_classes() {
    for (const python::Binding& binding : recipe_.module->globals()->bindings) {
      const auto* cls = binding.value.as<Class>();
      if (cls != nullptr && cls->scope.tree == recipe_.syntax &&
          derives_from_spacks(*cls, "PackageBase") && derives_from_spacks(*cls, "Builder")) {
        refuse_class(recipe_.syntax->place(cls->node[0]),
                     "a class cannot be both a package and a builder",
                     "give the builder a class of its own");
      }
    }
  }

  void check_detection() {
    const auto declares = [&](std::string_view name) {
      const auto [binding, definer] = cls_.find(name);
      return binding != nullptr && binding->unset == nullptr;
    };
    if (declares("executables") && declares("libraries")) {
      const Place libraries = place_of("libraries");
      refuse_class(libraries != recipe_.class_name ? libraries : place_of("executables"),
                   "a package cannot have both 'executables' and 'libraries'",
                   "keep the one by which it is best detected")
          .working = api::before("0.18");
    }
    using Family = python::ApiType::Family;
    const python::Binding* tags = cls_.find("tags").binding;
    const Family family = tags != nullptr ? family_of(tags->value) : Family::Other;
    if (family != Family::Other && family != Family::List &&
        (declares("executables") || declares("libraries"))) {
      refuse_class(place_of("tags"), "the tags of a detectable package must be a list", "")
          .working = api::before("0.17");
    }
  }

  void check_sources() {
    const python::Binding* has_code = cls_.find("has_code").binding;
    const bool lacks_code = has_code != nullptr && !has_code->value.as_bool().value_or(true);
    // An inherited directive counts only if this class itself sets `has_code`. Spack refuses it
    // only if the class that declared it has code.
    const auto counts = [&](const Directive& directive) {
      return lacks_code && (recipe_.owns(directive) || cls_.scope.find("has_code") != nullptr);
    };
    for (const VersionDirective* version : recipe_.versions) {
      if (counts(*version) && !version->checksums().empty()) {
        reject(*version, "version", "a package without code takes no checksum");
      } else if (version->version.is_git() && recipe_.owns(*version) && !cls_.has_unknown_base &&
                 version->argument("git") == nullptr && cls_.find("git").binding == nullptr) {
        reject(*version, "version", "its name is a commit, and the package has no git").working =
            api::before("0.17");
      }
    }
    for (const PatchDirective* patch : recipe_.patches) {
      if (counts(*patch)) reject(*patch, "patch", "a package without code takes no patch");
    }
  }

  void check_licenses() {
    std::vector<const Directive*> earlier;
    for (const OtherDirective* license : recipe_.others) {
      if (license->name != "license" || !license->certain || license->when.partly_unknown) continue;
      const auto other = std::ranges::find_if(earlier, [&](const Directive* before) {
        return (before->hosts & license->hosts) != 0 && may_both_hold(before->when, license->when);
      });
      if (other != earlier.end() && recipe_.owns(*license)) {
        LoadFault& fault = reject(*license, "license", "another one holds at the same time");
        fault.help = "join them with AND or OR, or give each a when= that excludes the other";
        fault.related = (*other)->site;
        fault.relation = "the other one";
        return;
      }
      earlier.push_back(license);
    }
  }

  void check_own_name() {
    if (recipe_.name != recipe_.module->package()) return;
    for (const DependencyDirective* dependency : recipe_.dependencies_on(recipe_.name))
      reject(*dependency, "depends_on", "a package cannot depend on itself");
    for (const ProvidesDirective* provided : recipe_.provides) {
      if (provided->spec.spec() != nullptr && provided->spec.spec()->name == recipe_.name)
        reject(*provided, "provides", "a package cannot provide itself");
    }
  }

  /// Reports two dependencies on one package that have the same condition and contradict each
  /// other. Spack merges such dependencies while it loads the recipe.
  void check_merged_dependencies() {
    std::vector<const DependencyDirective*> sorted;
    for (const Outline::Edge& edge : recipe_.edges) {
      if (!edge.name.empty() && edge.lines.size() > 1)
        std::ranges::copy_if(edge.lines, std::back_inserter(sorted), may_clash_when_merged);
    }
    std::ranges::stable_sort(sorted, is_merged_earlier);
    for (auto first = sorted.begin(), later = first; later != sorted.end(); ++later) {
      if (is_merged_earlier(*first, *later)) first = later;
      const DependencyDirective& own = **later;
      if (!recipe_.owns(own)) continue;
      const auto other = std::find_if(first, later, [&](const DependencyDirective* earlier) {
        return (earlier->hosts & own.hosts) != 0 &&
               !earlier->spec.spec()->intersects(*own.spec.spec());
      });
      if (other == later) continue;
      LoadFault& fault = reject(own, "depends_on",
                                fmt::format("'{}' does not overlap with '{}', which another line "
                                            "asks for under the same condition",
                                            own.spec.text->value, (*other)->spec.text->value));
      fault.identity =
          "Spack rejects this depends_on(): another with the same condition asks for the opposite";
      fault.related = (*other)->site;
      fault.relation = "make the spec overlap with this one, or give each line its own when=";
      return;
    }
  }

  const Recipe& recipe_;
  const Class& cls_;
  std::vector<LoadFault>& faults_;
};

}  // namespace

void check_class(const Recipe& recipe, std::vector<LoadFault>& faults) {
  ClassChecker(recipe, faults).run();
}

}  // namespace spacklint
