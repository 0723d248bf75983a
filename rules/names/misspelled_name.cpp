#include "lint/api/table.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "rules/rule.h"
#include "rules/support/method_faults.h"
#include "rules/support/names.h"

namespace spacklint::rules::misspelled_name {
namespace {

using python::Kind;
using python::Node;

/// The names that Spack reads from a package only if the package defines them. They are listed here
/// because no base class has them.
const std::vector<std::string_view>& optional_members() {
  static const auto names = split_words(
      "url urls git svn hg cvs submodules submodules_delete get_full_repo git_sparse_paths tags "
      "executables libraries patch libs headers determine_version determine_variants "
      "determine_spec_details filter_detected_exes validate_detected_spec platform_executables "
      "runtime_constraints skip_version_audit setup_environment setup_dependent_environment test "
      "configure_args cmake_args meson_args build_args install_args install run_test");
  return names;
}

/// The scopes of the classes in other files from which the recipe's classes inherit members.
struct InheritedScopes {
  explicit InheritedScopes(LinkSubject& subject) {
    std::vector<const python::Scope*> modules;
    for (const OwnClass& own : subject.own_classes()) {
      for (const python::Class* cls : own.cls->order) {
        if (cls->scope.tree == subject.recipe.syntax) continue;
        add(*cls);
        if (!contains(modules, cls->scope.outer)) modules.push_back(cls->scope.outer);
      }
    }
    // A package may define the methods of its builder, so the builders in the modules of its base
    // classes count too.
    for (const python::Scope* module : modules) {
      for (const python::Binding& sibling : module->bindings) {
        const auto* other =
            sibling.name.ends_with("Builder") ? sibling.value.as<python::Class>() : nullptr;
        if (other == nullptr) continue;
        for (const python::Class* above : other->order) add(*above);
      }
    }
  }

  void add(const python::Class& cls) {
    if (!contains(all, &cls.scope)) all.push_back(&cls.scope);
  }

  std::vector<const python::Scope*> all;
};

/// Whether `name` is `full` with words cut short, as `config_args` is `configure_args`.
bool abbreviates(std::string_view name, std::string_view full) {
  constexpr std::size_t kShortestWord = 4;
  const std::vector<std::string_view> words = split(name, '_');
  return words.size() > 1 && std::ranges::equal(words, split(full, '_'), [](auto word, auto whole) {
           return word == whole || (word.size() >= kShortestWord && whole.starts_with(word));
         });
}

/// The members that Spack knows on a package or its builder.
class KnownMembers {
 public:
  explicit KnownMembers(LinkSubject& subject) : subject_(subject) {}

  bool contains(std::string_view name) const {
    return api::package_members().contains(name) || spacklint::contains(optional_members(), name) ||
           is_inherited(name);
  }

  bool is_inherited(std::string_view name) const {
    return std::ranges::any_of(
        scopes(), [&](const python::Scope* scope) { return scope->find(name) != nullptr; });
  }

  std::optional<Suggestion> nearest(std::string_view name) const {
    Suggester suggester(name);
    for (const std::string_view member : optional_members()) suggester.consider(member);
    for (const std::string_view member : api::package_members()) suggester.consider(member);
    for (const python::Scope* scope : scopes()) {
      for (const python::Binding& member : scope->bindings) suggester.consider(member.name);
    }
    if (auto best = suggester.best(); best && best->confident) return best;
    for (const std::string_view member : optional_members()) {
      if (abbreviates(name, member)) return Suggestion{std::string(member)};
    }
    return std::nullopt;
  }

 private:
  const std::vector<const python::Scope*>& scopes() const {
    return subject_.shared<InheritedScopes>().all;
  }

  LinkSubject& subject_;
};

Finding& report(LinkSubject& subject, Place place, std::string message,
                const Suggestion& suggestion) {
  Finding& finding = subject.report(place, std::move(message), did_you_mean(suggestion));
  // No fix is offered if the suggested name is defined too, since a rename would make one
  // definition replace the other.
  const bool is_defined = std::ranges::any_of(subject.own_classes(), [&](const OwnClass& own) {
    return std::ranges::any_of(own.members,
                               [&](const ClassMember& m) { return m.name == suggestion.text; });
  });
  if (suggestion.confident && !is_defined)
    subject.offer_fix(finding, Applicability::Unsafe, place, suggestion.text);
  return finding;
}

/// Whether the correctly spelt attribute `meant` already has the same string as `member`, so that
/// the misspelling does no harm.
bool repeats_value(const Recipe& recipe, const ClassMember& member, std::string_view meant) {
  const python::Binding* binding = recipe.evaluated->any().find(meant).binding;
  return member.node->kind == Kind::String && binding != nullptr &&
         binding->value.text() != nullptr &&
         binding->value.text()->value == content_of(*recipe.syntax, *member.node);
}

/// Whether the package inherits `name` from a class in another file. This is a quick test that
/// accepts the attributes that nearly every recipe sets.
bool is_inherited_data(const LinkSubject& subject, std::string_view name) {
  const python::Class& package = subject.recipe.evaluated->any();
  const python::Class* definer = package.find(name, &package).definer;
  return definer != nullptr && definer->scope.tree != subject.recipe.syntax;
}

void check_definition(LinkSubject& subject, const ClassMember& member) {
  const std::string_view name = member.name;
  // An unknown decorator may register the function, which is then used whatever its name.
  const bool may_be_registered = std::ranges::any_of(member.decorators, [&](const Node& each) {
    return !is_one_of(decorator_name(*member.place.file, each),
                      {"property", "classmethod", "when"});
  });
  if (name.starts_with('_') || name.starts_with("test_") || may_be_registered ||
      is_upper(name[0]) || (!member.is_method() && is_inherited_data(subject, name)) ||
      !directive_for(name).empty() || subject.shared<KnownMembers>().contains(name)) {
    return;
  }
  // A `tag`, `branch` or `commit` that is no list refers to git. Only a list is likely to be a
  // misspelling of the package's `tags`.
  if (is_one_of(name, {"tag", "branch", "commit"}) && member.node->kind != Kind::List) return;
  // The attributes of a base class may be there for any other recipe to read.
  if (subject.recipe.is_base_class && !member.is_method()) return;
  if (subject.symbols().occurrences(name) > 1) return;
  // A base class may read a member that it leaves to its subclasses to define.
  if (std::ranges::any_of(subject.shared<InheritedScopes>().all, [&](const python::Scope* scope) {
        return !is_standard_file(scope->tree->file()) &&
               python::Symbols(*scope->tree).occurrences(name) > 0;
      }))
    return;
  const auto suggestion = subject.shared<KnownMembers>().nearest(name);
  if (!suggestion || std::ranges::any_of(subject.importers(), [&](const Recipe* other) {
        return python::Symbols(*other->syntax).occurrences(name) > 0;
      })) {
    return;
  }
  // Spack sets these members itself, so no recipe means to assign one of them.
  if (!member.is_method() &&
      is_one_of(suggestion->text, {"stage", "spec", "prefix", "compiler", "module"}))
    return;
  const std::string message =
      fmt::format("Spack does not know '{}', and nothing here uses it", name);
  const api::Releases having = api::releases_with_member("PackageBase", suggestion->text) |
                               api::releases_with_member("Builder", suggestion->text);
  const std::string_view directive = directive_for(suggestion->text);
  if (!directive.empty() && !member.is_method()) {
    // No directive takes a Boolean alone, so `licensed = True` is a mark of the site's own.
    if (member.node->kind == Kind::True || member.node->kind == Kind::False) return;
    subject.report(member.place, message, fmt::format("did you mean to call {}(...)?", directive))
        .severity =
        is_one_of(directive, {"maintainers", "license"}) ? Severity::Warning : Severity::Error;
  } else if (member.is_method() && having != 0 && (having & subject.recipe.target.releases) == 0 &&
             !subject.shared<KnownMembers>().is_inherited(suggestion->text)) {
    subject.report(member.place, message,
                   fmt::format("'{}' is near, but that is a member only in {}", suggestion->text,
                               api::describe(having)));
  } else {
    Finding& finding = report(subject, member.place, message, *suggestion);
    if (suggestion->text == "maintainers") finding.severity = Severity::Warning;
    if (repeats_value(subject.recipe, member, suggestion->text)) finding.severity = Severity::Note;
  }
}

void check(LinkSubject& subject) {
  for (const MethodFault& read : subject.shared<MissingMembers>().misspelt)
    report(subject, read.raise.place, read.raise.message, *read.raise.meant);
  for (const OwnClass& own : subject.own_classes()) {
    if (own.cls->has_unknown_base) continue;
    for (const ClassMember& member : own.members) check_definition(subject, member);
  }
}

}  // namespace

extern const Rule rule = {{.name = "misspelled-name",
                           .topic = "names",
                           .summary = "A near miss of one of Spack's methods or attributes",
                           .explanation = R"(
Spack never calls a `configure_arg` or a `config_args`, or reads a `homepgae`, and `spec.satifies`
raises AttributeError. A definition is reported only if nothing in the recipe or its subclasses
uses it. It is a note if the correctly spelt attribute already has the same string as its value. A
near miss of `maintainers` or `license` is a warning, since no build depends on those. The unsafe
fix renames it.)",
                           .wrong = R"(
def configure_arg(self):
    return ["--enable-shared"])",
                           .right = R"(
def configure_args(self):
    return ["--enable-shared"])"},
                          check};

}  // namespace spacklint::rules::misspelled_name
