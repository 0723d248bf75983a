#include "lint/methods/standard_classes.h"
#include "lint/python/containers.h"
#include "lint/recipe/module.h"
#include "rules/rule.h"

namespace spacklint::rules::url_and_urls {
namespace {

bool is_filled(const python::Binding* binding) {
  if (binding == nullptr) return false;
  const auto* list = binding->value.as<python::Sequence>();
  return list != nullptr
             ? !list->open && !list->values.empty()
             : binding->value.text() != nullptr && !binding->value.text()->value.empty();
}

/// The attribute from which the package gets its value for `name`. That is `name` itself, or one of
/// the `shorthands`, such as `pypi`, from which a standard class derives it. Empty if there is
/// none, or if that is not known.
std::string_view source_of(const python::Class& cls, std::string_view name,
                           std::initializer_list<std::string_view> shorthands) {
  const auto [binding, definer] = cls.find(name);
  if (binding == nullptr || !is_standard(*definer)) return is_filled(binding) ? name : "";
  for (const std::string_view shorthand : shorthands) {
    if (definer->find(shorthand).binding != nullptr && is_filled(cls.find(shorthand).binding))
      return shorthand;
  }
  return {};
}

void check(Subject& subject) {
  const python::Class& cls = subject.recipe.evaluated->any();
  if (cls.has_unknown_base) return;
  const std::string_view many =
      source_of(cls, "urls",
                {"gnu_mirror_path", "sourceforge_mirror_path", "sourceware_mirror_path",
                 "xorg_mirror_path", subject.is_current() ? "cran" : ""});
  const std::string_view one = many.empty() ? "" : source_of(cls, "url", {"pypi"});
  if (one.empty()) return;
  std::vector<Place> places;
  for (const OwnClass& own : subject.own_classes()) {
    for (const ClassMember& member : own.members) {
      if (!own.is_builder && (member.name == one || member.name == many))
        places.push_back(member.place);
    }
  }
  if (places.empty()) return;
  const auto described = [](std::string_view given, std::string_view name) {
    return given == name ? std::string(name) : fmt::format("{} (from {})", name, given);
  };
  Finding& finding = subject.report(places[0],
                                    fmt::format("Spack refuses a package that has both {} and {}",
                                                described(one, "url"), described(many, "urls")),
                                    "keep one of them, or set the other to None");
  if (places.size() > 1) relate(finding, places.back(), "the other");
}

}  // namespace

extern const Rule rule = {{.name = "url-and-urls",
                           .topic = "declarations",
                           .summary = "A package that has both `url` and `urls`",
                           .explanation = R"(
The recipe imports, but Spack cannot make a package from its class. Either attribute may be
inherited, or come from a shorthand: `pypi` gives `url`, and `cran` and the `_mirror_path`
attributes give `urls`.)",
                           .wrong = R"(
url = "https://demo.test/demo-1.0.tar.gz"
urls = ["https://mirror.demo.test/demo-1.0.tar.gz"])",
                           .right = R"(
url = None
urls = ["https://demo.test/demo-1.0.tar.gz", "https://mirror.demo.test/demo-1.0.tar.gz"])"},
                          check};

}  // namespace spacklint::rules::url_and_urls
