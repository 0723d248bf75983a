#pragma once

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "lint/base/invariant.h"
#include "lint/base/suggest.h"
#include "lint/methods/method_uses.h"
#include "lint/methods/own_classes.h"
#include "lint/python/symbols.h"
#include "lint/repo/recipe_view.h"

#include <functional>
#include "rules/reporter.h"

namespace spacklint {

struct Clash;
class DependencyClosure;
class Questions;
class RecipeEditor;

/// One recipe under check, with its folder and its subclasses: what rules read, and where they
/// report. A rule that reads other packages takes a `LinkSubject`.
class Subject : public Reporter {
 public:
  const Recipe& recipe;
  const Repository& repository;

  bool is_current() const { return recipe.dialect == Dialect::Current; }
  const FileTree& files() const { return index_.files(); }
  /// The other recipes that import this one, directly or not.
  std::vector<const Recipe*> importers() const { return index_.importers(recipe); }

  /// A `T` made from this subject on first use, and shared by all rules.
  template <typename T>
  T& shared() {
    return once([this] { return T(*this); });
  }
  /// Analyses of the recipe. Each is computed on first use, and shared by all rules.
  const MethodUses& methods();
  const std::vector<OwnClass>& own_classes();
  const std::vector<python::FreeName>& free_names();

  python::Symbols symbols() const { return python::Symbols(*recipe.syntax); }

  /// What the recipe's folder holds.
  const std::vector<DirectoryEntry>& listing();

  using Reporter::report;
  /// Reports `part` of a string that is used at `site`. If that part was written elsewhere, as in a
  /// table, the finding points there and has `site` as a related place.
  Finding& report(const Text& text, Span part, Place site, std::string message,
                  std::string help = "");
  Finding& report(const Text& text, Place site, std::string message, std::string help = "") {
    return report(text, Span::of(0, text.value.size()), site, std::move(message), std::move(help));
  }

  /// Reports another file of the package's folder as a whole.
  Finding& report_file(std::string path, std::string message, std::string help);

  using Reporter::offer_fix;
  /// Gives the finding a fix that replaces `part` of a string, if that part is written within
  /// `site`. Text that is written elsewhere is not changed, since other code may use it too.
  void offer_fix(Finding& finding, Applicability applicability, const Text& text, Span part,
                 Place site, std::string replacement) const;
  /// Gives the finding a fix that makes the changes of `edit`, if it makes any.
  void offer_edits(Finding& finding, Applicability applicability,
                   const std::function<void(RecipeEditor&)>& edit) const;

 protected:
  Subject(const Recipe& loaded, const Repository& holder, const Index& packages)
      : recipe(loaded), repository(holder), index_(packages) {}

  /// Calls `make` on the first use of each `Make` type with this subject, and afterwards returns
  /// the stored result. Each lambda has a type of its own, so there is one result for each call
  /// site.
  template <typename Make>
  std::invoke_result_t<Make>& once(Make make) {
    struct Kept {
      explicit Kept(Make& maker) : value(maker()) {}
      std::invoke_result_t<Make> value;
    };
    // Each instantiation has its own `kind`, whose address is the key of its result in `shared_`.
    static char kind = 0;
    for (const auto& [made_kind, made] : shared_) {
      if (made_kind == &kind) return static_cast<Kept*>(made.get())->value;
    }
    auto made = std::make_shared<Kept>(make);
    // An analysis that asked for itself would exist twice, and rules would see only one of them.
    SPACKLINT_ASSERT(
        std::ranges::none_of(shared_, [](const auto& each) { return each.first == &kind; }));
    shared_.emplace_back(&kind, made);
    return made->value;
  }

 private:
  Place shown_place(Place place) const override { return place_in(recipe, place); }
  std::string owner_of(Place /*place*/) const override { return recipe.name; }

  const Index& index_;
  std::vector<std::pair<const void*, std::shared_ptr<void>>> shared_;
};

/// A recipe under check together with the other packages that it can see.
class LinkSubject : public Subject {
 public:
  LinkSubject(const Recipe& loaded, const Repository& holder, const Index& packages)
      : Subject(loaded, holder, packages), index(packages), view{loaded, packages} {}

  const Index& index;
  const RecipeView view;

  /// As `Subject::shared`, for a `T` that may be made from either kind of subject.
  template <typename T>
  T& shared() {
    if constexpr (std::is_constructible_v<T, Subject&>) {
      return Subject::shared<T>();
    } else {
      return once([this] { return T(*this); });
    }
  }

  DependencyClosure& closure();
  Questions& questions();
  const std::vector<Clash>& clashes();
};

}  // namespace spacklint
