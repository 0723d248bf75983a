#include "lint/recipe/module.h"

#include <bit>

#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "lint/recipe/exports.h"
#include "lint/recipe/load/declarer.h"
#include "lint/recipe/signatures.h"

namespace spacklint {
namespace {

Dialect dialect_of_imports(const python::SyntaxTree& tree) {
  Dialect dialect = Dialect::Early;
  for (const python::Node& statement : tree.root().children()) {
    if (statement.kind != python::Kind::ImportFrom) continue;
    const std::string_view from = tree.text(statement[0]);
    if (from.starts_with("spack_repo.")) return Dialect::Current;
    if (from == "spack.package" && statement.back().kind == python::Kind::Wildcard)
      dialect = Dialect::Classic;
  }
  return dialect;
}

/// Chooses the file's dialect. If the user stated no target, it also narrows the target by the
/// file's imports.
Dialect settle_dialect(const python::SyntaxTree& tree, ModuleContext& context) {
  api::Target& target = context.target;
  if (target.is_stated) {
    if ((target.releases & api::kSince1) != 0) return Dialect::Current;
    return (target.releases & api::since("0.19")) != 0 ? Dialect::Classic : Dialect::Early;
  }
  if (context.is_current) return Dialect::Current;
  const Dialect dialect = dialect_of_imports(tree);
  if (dialect == Dialect::Current) target = {api::kSince1};
  if (dialect == Dialect::Classic) target.releases &= api::since("0.19");
  return dialect;
}

std::string package_name_of(std::string_view class_name) {
  std::string name;
  for (const char c : class_name.substr(class_name.starts_with('_') ? 1 : 0)) {
    if (is_upper(c) && !name.empty()) name += '-';
    name += c;
  }
  return to_lower(name);
}

class NoModules final : public ModuleFinder {
  Result find_module(std::string_view, const SourceFile&) override { return {}; }
  Result locate_module(std::string_view, const SourceFile&) override { return {}; }
};

void add_lineage(const EvaluatedClass& cls, std::vector<const EvaluatedClass*>& lineage) {
  if (contains(lineage, &cls)) return;
  const auto& bases = cls.any().bases;
  for (auto base = bases.rbegin(); base != bases.rend(); ++base) {
    if (const EvaluatedClass* above = EvaluatedClass::of(**base)) add_lineage(*above, lineage);
  }
  lineage.push_back(&cls);
}

/// The `Fact`s that a statement with a syntax error may have been meant to declare. Inside a
/// function or a directive's call, these are the facts of the directives that the statement names.
/// Anywhere else, the statement may declare every fact.
std::uint8_t facts_hidden_by(const python::Node& broken, const python::SyntaxTree& tree) {
  const std::string_view text = tree.text(broken);
  bool is_bounded = broken.kind == python::Kind::Decorated ||
                    python::function_around(tree, broken.span) != nullptr;
  std::uint8_t facts = 0;
  for (const Signature& directive : directive_signatures()) {
    if (count_word(text, directive.name) > 0) facts |= directive.facts;
    is_bounded = is_bounded || text.substr(0, text.find('(')) == directive.name;
  }
  return is_bounded ? facts : std::uint8_t{kEveryFact};
}

bool is_among_build_systems(std::string_view path) {
  return path.substr(0, path.rfind('/')).ends_with("/builtin/build_systems");
}

}  // namespace

Directive& common_part(const AnyDirective& directive) {
  return *std::visit([](Directive* common) { return common; }, directive);
}

python::Class& EvaluatedClass::any() const {
  return **std::find_if(on_host.begin(), on_host.end(),
                        [](const auto* cls) { return cls != nullptr; });
}

std::vector<const EvaluatedClass*> EvaluatedClass::lineage() const {
  std::vector<const EvaluatedClass*> classes;
  add_lineage(*this, classes);
  return classes;
}

bool is_repository_module(std::string_view name) {
  return name.starts_with('.') || name.starts_with("spack_repo.") || name.starts_with("spack.pkg.");
}

std::string class_name_of(std::string_view package) {
  std::string name;
  bool begins_word = true;
  for (const char c : package) {
    const bool is_separator = c == '-' || c == '_';
    if (!is_separator) name += begins_word ? to_upper(c) : to_lower(c);
    begins_word = is_separator;
  }
  const bool needs_underscore =
      (!name.empty() && is_digit(name[0])) || is_one_of(name, {"None", "True", "False"});
  return needs_underscore ? "_" + name : name;
}

Module::Module(const SourceFile& file, ModuleContext context, LoadProblem problem)
    : file_(file), context_(std::move(context)), problem_(std::move(problem)) {}

Module::Module(const SourceFile& file, ModuleContext context, ModuleFinder& finder,
               python::OnError on_error)
    : file_(file), context_(std::move(context)) {
  python::ParseResult parsed = python::parse(file, on_error);
  syntax_ = std::move(parsed.tree);
  if (syntax_ == nullptr) {
    problem_ = {parsed.failure.past_limit ? LoadProblem::Kind::Limit : LoadProblem::Kind::Syntax,
                {&file, parsed.failure.span},
                std::move(parsed.failure.message)};
    return;
  }
  dialect_ = settle_dialect(*syntax_, context_);
  // A file in no repository is taken to be of API 1, unless its imports show that it is for Spack
  // 1.x.
  has_implicit_import_ = context_.package_api == 0
                             ? dialect_of_imports(*syntax_) != Dialect::Current
                             : context_.package_api == 1 && !context_.package.empty();
  evaluate(finder);
  locate_other_imports(finder);
}

/// Locates the imports that the evaluation did not try. The evaluator opens the module of an
/// `import a.b` only once its members are used, and it does not enter methods.
void Module::locate_other_imports(ModuleFinder& finder) {
  using python::Kind;
  const auto locate = [&](const python::Node& item) {
    const std::string_view name = syntax_->text(item.kind == Kind::As ? item[0] : item);
    if (is_repository_module(name) && result_of_import(name) == nullptr)
      import_results_.emplace_back(name, finder.locate_module(name, file_));
  };
  for (const python::Node& statement : syntax_->nodes_of(Kind::Import))
    std::ranges::for_each(statement.children(), locate);
  for (const python::Node& statement : syntax_->nodes_of(Kind::ImportFrom)) locate(statement[0]);
}

const ModuleFinder::Result* Module::result_of_import(std::string_view name) const {
  for (const auto& [imported, result] : import_results_) {
    if (imported == name) return &result;
  }
  return nullptr;
}

void Module::evaluate(ModuleFinder& finder) {
  const auto start_afresh = [this] {
    globals_ = {};
    classes_.clear();
    faults_.clear();
    unset_reads_.clear();
    heap_ = std::make_unique<python::Heap>();
  };
  start_afresh();

  if (Declarer(*this, finder, nullptr, 0).run()) {
    // The module asked about its host, so evaluate it again for each group of hosts. Few modules
    // ask, and only they pay for matching directives across hosts.
    start_afresh();
    Declarer::Merged merged;
    for (HostSet left = kEveryHost; left != 0 && !problem_;) {
      Declarer declarer(*this, finder, &merged, std::countr_zero(left));
      declarer.run();
      left &= ~declarer.extend_among(left);
    }
  }
  if (problem_) start_afresh();
}

const Module& Module::built_in() {
  static const SourceFile file("<built in>",
#include "core_classes.table.inc"
// Each table builds on the one before. This comment keeps clang-format from sorting them.
#include "base_classes.table.inc"
#include "shorthands.table.inc"
  );
  static const Module& module = []() -> const Module& {
    NoModules no_modules;
    static Module made(file, {.is_current = true}, no_modules);
    for (const python::Binding& lender : made.globals()->bindings) {
      if (!lender.name.starts_with('_')) continue;
      python::Scope& members =
          made.globals()->find(lender.name.substr(1))->value.as<python::Class>()->scope;
      const auto& lent = lender.value.as<python::Class>()->scope.bindings;
      members.bindings.insert(members.bindings.begin(), lent.begin(), lent.end());
    }
    return made;
  }();
  return module;
}

bool is_built_in_file(const SourceFile& file) { return file.path().starts_with('<'); }

bool is_standard_file(const SourceFile& file) {
  return is_built_in_file(file) || is_among_build_systems(file.path());
}

LoadProblem limit_problem(const SourceFile& file, Place reached,
                          const python::LimitReached& limit) {
  if (reached.file != &file) reached = {&file, {}};
  reached.span.end = std::min(reached.span.end, file.line_at(reached.span.begin).end);
  return {LoadProblem::Kind::Limit, reached, limit.message};
}

const EvaluatedClass* Module::package_class() const {
  const std::string wanted = class_name_of(context_.package);
  for (auto cls = classes_.rbegin(); cls != classes_.rend(); ++cls) {
    if ((*cls)->any().name() == wanted) return *cls;
  }
  // If no class has the expected name, take the last class that declares versions.
  for (auto cls = classes_.rbegin(); cls != classes_.rend(); ++cls) {
    const auto& own = (*cls)->directives;
    if (std::any_of(own.begin(), own.end(),
                    [](const auto& d) { return std::holds_alternative<VersionDirective*>(d); })) {
      return *cls;
    }
  }
  return classes_.empty() ? nullptr : classes_.back();
}

Recipe Module::recipe_of(const EvaluatedClass* cls) const {
  Recipe recipe;
  recipe.name = context_.package;
  recipe.file = &file_;
  recipe.dialect = dialect_;
  recipe.problem = problem_;
  recipe.syntax = syntax();
  recipe.target = target();
  recipe.has_implicit_import = has_implicit_import();
  if (cls == nullptr) {
    recipe.unknown = kEveryFact;
    if (!problem_)
      recipe.problem = {LoadProblem::Kind::NoClass, {&file_, {}}, "it defines no package class"};
    return recipe;
  }
  recipe.module = this;
  recipe.evaluated = cls;
  recipe.class_name = syntax_->place(cls->any().node[0]);
  if (context_.name_is_a_guess && class_name_of(recipe.name) != cls->any().name())
    recipe.name = package_name_of(cls->any().name());
  const python::Binding* is_virtual = cls->any().find("virtual").binding;
  recipe.is_virtual = is_virtual != nullptr && is_virtual->value.as_bool().value_or(false);
  if (cls->any().has_unknown_base) recipe.unknown = kEveryFact;
  for (const python::Node* broken : syntax_->broken())
    recipe.unknown |= facts_hidden_by(*broken, *syntax_);
  std::vector<std::span<const AnyDirective>> directives;
  for (const EvaluatedClass* part : cls->lineage()) {
    recipe.unknown |= part->unknown;
    directives.emplace_back(part->directives);
    recipe.doubts.insert(recipe.doubts.end(), part->doubts.begin(), part->doubts.end());
    const auto& missing = part->module->missing_imports_;
    recipe.missing_imports.insert(recipe.missing_imports.end(), missing.begin(), missing.end());
  }
  sort_unique(recipe.missing_imports);
  recipe.declare(directives);
  recipe.externality = externality_of(cls->any());
  recipe.exports = exports_of(recipe);
  return recipe;
}

}  // namespace spacklint
