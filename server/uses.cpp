#include "server/uses.h"

#include <map>

#include "lint/base/strings.h"
#include "rules/support/config_names.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::server {
namespace {

/// Returns the plan with updates of the store turned off. The open texts may never be saved, so
/// their facts must not replace those in the store.
WorkspacePlan reading_only(WorkspacePlan plan) {
  plan.store.updates = false;
  return plan;
}

class UseFinder {
 public:
  explicit UseFinder(Focus& focus)
      : request_(focus.request),
        name_(focus.word()),
        is_variant_(focus.token.is_variant()),
        files_(request_.project.with(request_.texts)),
        workspace_(files_, reading_only(plan().for_workspace())) {
    if (!is_variant_) return;
    for (const VariantDirective* variant : focus.variants())
      homes_.insert(variant->call.file->path());
  }

  std::vector<Use> find(const Index& seen) && {
    std::vector<std::string> paths;
    for (const Repository* repository : seen.repositories()) paths.push_back(repository->root());
    if (paths.empty()) paths = {request_.path};
    const auto skipped = [&](const std::string& path) { return plan().selection.excludes(path); };
    std::ranges::move(Discovery(files_, plan().paths[0], skipped).repositories,
                      std::back_inserter(paths));
    sort_unique(paths);
    for (const RecipeRef& target :
         workspace_.find_targets(paths, [](const std::string&) { return true; })) {
      request_.heed_cancellation();
      const std::string text = target.repository->files().read(target.path).text;
      if (target.name == name_ || search_file(text, name_) != std::string_view::npos ||
          homes_.contains(target.path))
        look_at_recipe(target);
    }
    ConfigContexts contexts(workspace_, skipped, plan().uses_host);
    for (const config::Origin& origin :
         config::FoundConfiguration(files_, plan().paths, skipped).origins) {
      const config::Configuration configuration = origin.open(files_);
      const ConfigContexts::Context context = contexts.context_of(configuration, origin.boundary);
      look_at_configuration(SiteSubject(files_, configuration, context.target, context.catalog));
    }
    std::vector<Use> all;
    all.reserve(uses_.size());
    for (auto& [place, use] : uses_) all.push_back(std::move(use));
    return all;
  }

 private:
  const CheckPlan& plan() const { return request_.project.plan; }

  /// Whether the recipe has the very variant that is looked for, and not only one of its name.
  bool has_it(const Outline* recipe) const {
    return recipe != nullptr &&
           std::ranges::any_of(recipe->definitions_of(name_), [&](const auto* each) {
             return homes_.contains(each->call.file->path());
           });
  }

  Use& add(Place shown, Place literal, std::string obstacle = "") {
    if (!literal || literal.text() != name_) obstacle = "the name is computed there";
    Use& use = uses_[{shown.file->path(), shown.span}];
    use.location = Location::of(shown);
    use.range = range_of(shown.file->text(), shown.span);
    if (use.obstacle.empty()) use.obstacle = std::move(obstacle);
    return use;
  }

  Use& add(const Text& text, Span part, std::string obstacle = "") {
    return add(text.locate(part), text.literal(part), std::move(obstacle));
  }

  /// For a spec that sets the variant on `package`, says why it cannot be renamed there. The text
  /// is empty if it can, and there is no result if the spec means another package's variant.
  std::optional<std::string> obstacle_for(const RecipeView& view, std::string_view package) const {
    if (package.empty()) return std::nullopt;
    if (has_it(view.outline_of(package))) return "";
    if (!view.index.is_virtual(package) ||
        std::ranges::none_of(view.index.providers(package),
                             [&](const auto& each) { return has_it(view.outline_of(each)); }))
      return std::nullopt;
    return "it is asked of any provider there";
  }

  void look_at_recipe(const RecipeRef& target) {
    const Recipe& recipe = workspace_.load(target);
    if (recipe.problem) {
      if (has_word(recipe) && is_variant_)
        add({recipe.file, {}}, {}).obstacle = "the file could not be read";
      return;
    }
    LinkSubject subject(recipe, *target.repository, *target.index);
    for (const MentionedNode& at : subject.shared<Mentions>().nodes) {
      if (!is_variant_ && at.node.name == name_) add(*at.mention.text, at.node.name_span);
      const VariantConstraint* variant = is_variant_ ? at.node.variant(name_) : nullptr;
      if (const auto obstacle =
              variant != nullptr ? obstacle_for(subject.view, at.package) : std::nullopt)
        add(*at.mention.text, variant->name_span, *obstacle);
    }
    const Span whole = Span::of(0, name_.size());
    for (const SpecUse& use : subject.methods().uses) {
      if (!is_variant_ && use.kind == SpecUse::Kind::Lookup && use.text->value == name_)
        add(*use.text, whole);
      if (!is_variant_ || use.variant == nullptr || use.variant->value != name_) continue;
      if (const auto obstacle = obstacle_for(subject.view, package_of(subject, use.receiver)))
        add(*use.variant, whole,
            use.names_an_option ? "it also names a build option there" : *obstacle);
    }
    if (!is_variant_ && recipe.name == name_ && recipe.class_name)
      add(recipe.class_name, {}).is_declaration = true;
    if (!is_variant_ || !has_it(&recipe)) return;
    for (const VariantDirective* variant : recipe.definitions_of(name_)) {
      if (!is_built_in_file(*variant->call.file)) add(*variant->name, whole).is_declaration = true;
    }
  }

  /// Whether a recipe that cannot be analysed seems to use the variant.
  bool has_word(const Recipe& recipe) const {
    const std::string_view text = recipe.file->text();
    return contains(text, "+" + name_) || contains(text, "~" + name_) ||
           contains(text, name_ + "=");
  }

  void look_at_configuration(const LinkedConfigSubject& subject) {
    std::vector<std::pair<const config::SpecString*, Span>> of_others;
    for (const auto& [use, node, package] : configured_nodes(subject)) {
      const config::SpecString& string = *use.string;
      if (!is_variant_ && node.name == name_)
        add(string.locate(node.name_span), string.literal(node.name_span));
      const VariantConstraint* variant = is_variant_ ? node.variant(name_) : nullptr;
      if (variant == nullptr) continue;
      const Place place = string.locate(variant->name_span);
      if (package == nullptr) {
        add(place, place, "it is asked of all packages there");
      } else if (has_it(package->recipe)) {
        add(place, string.literal(variant->name_span));
      } else {
        of_others.emplace_back(&string, variant->name_span);
      }
    }
    for (const auto& [string, span] : of_others) {
      const Place place = string->locate(span);
      if (uses_.contains({place.file->path(), place.span}))
        add(place, place, "it serves other packages too");
    }
    for (const config::Value& section : subject.configuration.values({"packages"})) {
      const yaml::Node::Entry* entry = is_variant_ ? nullptr : section.node->entry(name_);
      if (entry != nullptr) add(entry->key->text, Span::of(0, name_.size()));
    }
  }

  const Request& request_;
  const std::string name_;
  const bool is_variant_;
  /// The files that define the variant.
  std::set<std::string> homes_;
  const MemoryTree files_;
  Workspace workspace_;
  std::map<std::pair<std::string, Span>, Use> uses_;
};

}  // namespace

std::vector<Use> find_uses(Focus& focus) {
  const bool is_known = focus.token.is_variant() ? !focus.variants().empty()
                                                 : focus.token.kind == Token::Kind::Package;
  if (!is_known || focus.word().empty()) return {};
  return UseFinder(focus).find(*focus.index);
}

Json find_references(const Request& request) {
  Focus focus(request);
  const bool with_declaration =
      request.params.value("context", Json::object()).value("includeDeclaration", true);
  Json locations = Json::array();
  for (const Use& use : find_uses(focus)) {
    if (with_declaration || !use.is_declaration)
      locations.push_back(
          {{"uri", request.client.uri_of(use.location.path)}, {"range", use.range}});
  }
  return locations;
}

}  // namespace spacklint::server
