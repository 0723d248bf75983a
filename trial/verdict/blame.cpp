#include "trial/verdict/blame.h"

#include <fmt/format.h>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/recipe/sources.h"
#include "lint/solve/request.h"
#include "lint/source/path.h"
#include "trial/verdict/unsatisfiable.h"

namespace spacklint::trial {
namespace {

constexpr std::size_t kMostRelated = 8;

/// Whether the place is in a real file. It is not if it comes from spacklint's built-in table of
/// base classes.
bool is_on_disk(const Place& place) { return place && place.file->path().starts_with('/'); }

Location class_of(const Recipe& recipe) {
  return recipe.class_name ? Location::of(recipe.class_name)
                           : Location::of_path(recipe.file->path());
}

std::optional<Location> location_of(const Frame& frame, const Index& index) {
  for (const Repository* repository : index.repositories()) {
    if (!is_within(frame.path, repository->root())) continue;
    try {
      const SourceFile file(frame.path, index.files().read(frame.path, repository->root()));
      const std::vector<std::string_view> lines = split(file.text(), '\n');
      // Spack adds a line with an import above each recipe of a repository with package API 1, so
      // its line numbers are one too high.
      const bool is_shifted = repository->api() == 1 && file_name(frame.path) == "package.py";
      const int line = frame.line - (is_shifted ? 1 : 0);
      if (line < 1 || line > std::ssize(lines)) break;
      const std::string_view code = trim(lines[line - 1]);
      if (code.empty()) break;
      const auto begin = static_cast<std::size_t>(code.data() - file.text().data());
      return Location::of({&file, Span::of(begin, begin + code.size())});
    } catch (const ReadError&) {
      break;
    }
  }
  return std::nullopt;
}

/// The innermost line of the traceback that is in a recipe. With `anywhere`, a line in any file of
/// a repository counts.
std::optional<Location> running_line(const TrialVerdict& verdict, const Index& index,
                                     bool anywhere) {
  for (auto frame = verdict.frames.rbegin(); frame != verdict.frames.rend(); ++frame) {
    if (!anywhere && file_name(frame->path) != "package.py") continue;
    if (std::optional<Location> location = location_of(*frame, index)) return location;
  }
  return std::nullopt;
}

bool may_apply(const Directive& directive, const std::optional<Version>& version) {
  return !version || std::ranges::all_of(directive.when.parts, [&](const SpecText& part) {
    return part.spec() == nullptr || part.spec()->versions.contains(*version);
  });
}

/// What the recipe fetches or applies at the version that failed, that version's directive first.
std::vector<const SourceDirective*> sources_at(const Recipe& recipe, const std::string& text) {
  const std::optional<Version> version = Version::parse(text);
  std::vector<const SourceDirective*> sources;
  for (const VersionDirective* directive : recipe.versions) {
    if (directive->version == version) sources = {directive};
  }
  sources.insert(sources.end(), recipe.resources.begin(), recipe.resources.end());
  sources.insert(sources.end(), recipe.patches.begin(), recipe.patches.end());
  std::erase_if(sources, [&](const Directive* it) { return !may_apply(*it, version); });
  return sources;
}

Place failed_download(const Recipe& recipe, const TrialVerdict& verdict) {
  const std::vector<const SourceDirective*> sources = sources_at(recipe, verdict.version);
  const auto is_quoted = [&](std::string_view before, const Text* text, std::string_view after) {
    return text != nullptr && !text->value.empty() &&
           contains(verdict.message, fmt::format("{}{}{}", before, text->value, after));
  };
  for (const SourceDirective* source : sources) {
    for (const Argument& argument : source->arguments) {
      if (is_quoted("Expected ", argument.text, " ")) return argument.value;
    }
  }
  // Match the digest as well as the URL, since Spack's message may quote a mirror's URL, which
  // holds the digest and not the recipe's URL.
  for (const SourceDirective* source : sources) {
    const auto patch = std::ranges::find(recipe.patches, source);
    const Text* url = patch != recipe.patches.end() ? (*patch)->location : source->text("url");
    if (is_quoted(" ", url, ":") || is_quoted("/", source->text("sha256"), "") ||
        is_quoted("/", source->text("archive_sha256"), "")) {
      return source->site;
    }
  }
  for (const SourceDirective* source : sources) {
    if (is_quoted("resource-", source->text("name"), "-")) return source->site;
  }
  const bool has_version = !sources.empty() && contains(recipe.versions, sources.front());
  return has_version ? sources.front()->site : Place{};
}

Place failed_patch(const Recipe& recipe, const TrialVerdict& verdict) {
  for (const PatchDirective* patch : recipe.patches) {
    const std::string_view location = patch->location->value;
    if ((verdict.patch == location || verdict.patch.ends_with(fmt::format("/{}", location))) &&
        may_apply(*patch, Version::parse(verdict.version))) {
      return patch->site;
    }
  }
  return {};
}

/// The line at which the installation failed, for the last package in `verdict.chain`.
std::optional<Location> failed_install(const Index& index, const TrialVerdict& verdict) {
  const Recipe* recipe = index.recipe(verdict.chain.back());
  if (recipe == nullptr) return std::nullopt;
  Place place;
  if (verdict.outcome == Outcome::PatchFailed) {
    // Search the whole chain for the patch, since a package may patch its dependencies.
    for (auto name = verdict.chain.rbegin(); name != verdict.chain.rend() && !place; ++name) {
      if (const Recipe* owner = index.recipe(*name)) place = failed_patch(*owner, verdict);
    }
  }
  if (is_on_disk(place)) return Location::of(place);
  if (std::optional<Location> line = running_line(verdict, index, false)) return line;
  if (verdict.outcome == Outcome::FetchFailed || verdict.outcome == Outcome::ChecksumFailed) {
    place = failed_download(*recipe, verdict);
  }
  return is_on_disk(place) ? Location::of(place) : class_of(*recipe);
}

/// The place of the directive by which `recipe` depends on the package `name`. Of several, it takes
/// the one whose condition best matches the spec.
Place way_to(const std::string& name, const Recipe& recipe, const Index& index, const Spec& spec,
             const std::optional<Version>& version) {
  const Recipe* target = index.recipe(name);
  const DependencyDirective* best = nullptr;
  int best_score = -1;
  for (const DependencyDirective* dependency : recipe.dependencies) {
    const bool leads_there =
        dependency->name() == name ||
        (target != nullptr && contains(target->provided_names(), dependency->name()));
    if (!leads_there || !recipe.owns(*dependency)) continue;
    const auto all_parts = [&](bool (Spec::*relation)(const Spec&) const) {
      return std::ranges::all_of(dependency->when.parts, [&](const SpecText& part) {
        return part.spec() != nullptr && (spec.*relation)(*part.spec());
      });
    };
    const bool allows_version = !version || dependency->name() != name ||
                                dependency->spec.spec()->versions.contains(*version);
    if (!all_parts(&Spec::intersects) || !allows_version) continue;
    const int score = !all_parts(&Spec::satisfies) ? 0 : dependency->when.always() ? 1 : 2;
    if (score > best_score) std::tie(best, best_score) = std::pair(dependency, score);
  }
  return best == nullptr ? Place{} : best->site;
}

void blame_clash(const Unsatisfiable& clash, Blame& blame) {
  std::vector<Place> places;
  for (const Directive* directive : clash.directives) {
    if (is_on_disk(directive->site) && !contains(places, directive->site)) {
      places.push_back(directive->site);
    }
  }
  blame.proven = clash.proven;
  if (places.empty()) return;
  blame.location = Location::of(places.front());
  for (std::size_t i = 1; i < std::min(places.size(), 1 + kMostRelated); ++i) {
    blame.related.push_back({Location::of(places[i]), "takes part in this"});
  }
}

/// The solver's proof that no dependency graph satisfies the trial's spec; empty if there is no
/// such proof.
solve::Proof proof_against(const Trial& trial, const Recipe& recipe) {
  const solve::Catalog catalog(*trial.index, recipe.target);
  try {
    const solve::Root root(catalog, trial.package, 1);
    return solve::Request(root, trial.spec, {.externals = true}).proof();
  } catch (const Error&) {
    // The spec names a package that does not exist, which Spack has already reported.
    return {};
  }
}

void add_proof(const solve::Proof& proof, const Recipe& recipe, Blame& blame) {
  if (proof.empty()) return;
  const auto own =
      std::ranges::find(proof, recipe.file, [](const auto& step) { return step.place.file; });
  if (!blame.proven && own != proof.end())
    blame.location = Location::of(own->directive != nullptr ? own->directive->site : own->place);
  blame.proven = true;
  blame.related.clear();
  for (const solve::Step& step : proof) {
    if (is_on_disk(step.place)) {
      blame.related.push_back({Location::of(step.place), step.text});
    } else {
      blame.remarks += (blame.remarks.empty() ? "" : "; ") + step.text;
    }
  }
}

}  // namespace

Blame assign_blame(const Trial& trial, const TrialVerdict& verdict) {
  const Index& index = *trial.index;
  // The spec may have named a virtual, whose provider is what was installed.
  const Recipe* recipe =
      index.recipe(verdict.chain.empty() ? trial.package : verdict.chain.front());
  const Spec spec = parse_spec(trial.spec).spec.value_or(Spec{});
  Blame blame{recipe != nullptr
                  ? class_of(*recipe)
                  : Location::of_path(index.repositories().front()->root() + "/repo.yaml")};

  if (verdict.outcome == Outcome::RecipeError) {
    std::optional<Location> line = running_line(verdict, index, false);
    if (!line) line = running_line(verdict, index, true);
    if (line) blame.location = std::move(*line);
  } else if (recipe == nullptr || verdict.outcome == Outcome::Lost) {
    return blame;
  } else if (verdict.outcome == Outcome::Unsatisfiable) {
    blame_clash(why_unsatisfiable(*recipe, index, spec, verdict.message), blame);
    add_proof(proof_against(trial, *recipe), *recipe, blame);
  } else if (verdict.in_dependency()) {
    const bool is_direct = verdict.chain.size() == 2;
    const Place way = way_to(verdict.chain[1], *recipe, index, spec,
                             is_direct ? Version::parse(verdict.version) : std::nullopt);
    if (way) blame.location = Location::of(way);
    if (std::optional<Location> failure = failed_install(index, verdict)) {
      blame.related.push_back({std::move(*failure), verdict.chain.back() + " stopped here"});
    }
  } else if (!verdict.chain.empty()) {
    blame.location = failed_install(index, verdict).value_or(blame.location);
  }
  if (verdict.outcome == Outcome::FetchFailed && !verdict.chain.empty()) {
    const Recipe* fetched = index.recipe(verdict.chain.back());
    blame.manual_download = fetched != nullptr && !fetched->problem &&
                            find_sources(*fetched, ArchiveUrls::Skip).manual_download;
  }
  return blame;
}

}  // namespace spacklint::trial
