#include "lint/recipe/sources.h"

#include <fmt/format.h>

#include <map>

#include "lint/base/strings.h"
#include "lint/python/containers.h"
#include "lint/recipe/load/spack_objects.h"
#include "lint/recipe/load/spack_world.h"
#include "lint/spec/url_version.h"

namespace spacklint {
namespace {

using python::Call;
using python::Interpreter;
using python::Value;

/// One way to fetch a version, with the keywords that belong to it. `fetch_methods` lists the ways
/// in the order that Spack tries them.
struct FetchMethod {
  std::string_view location;
  Fetcher fetcher;
  std::vector<std::string_view> keywords;
};

const std::vector<FetchMethod>& fetch_methods() {
  static const std::vector<FetchMethod> methods = {
      {"url", Fetcher::Archive, split_words("sha256 md5 sha1 sha224 sha384 sha512 checksum")},
      {"git", Fetcher::Git,
       split_words(
           "tag branch commit submodules get_full_repo submodules_delete git_sparse_paths")},
      {"cvs", Fetcher::OtherVersionControl, {"branch", "date"}},
      {"svn", Fetcher::OtherVersionControl, {"revision"}},
      {"hg", Fetcher::OtherVersionControl, {"revision"}},
  };
  return methods;
}

/// The package's `self.spec` while a URL is made: its version is known, and nothing else is set.
class VersionOnlySpec final : public python::Object {
 public:
  Value version;
  bool asked_for_more = false;

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    if (name == "version") return version;
    if (name != "satisfies") return Value();
    return in.method(this, name,
                     [](Interpreter& in, const Value& self, std::string_view, const Call& call) {
                       return self.object()->contains(in, call.get(0), call.place);
                     });
  }

  Value contains(Interpreter&, const Value& element, Place) override {
    const auto* known = version.as<VersionObject>();
    if (element.text() == nullptr || known == nullptr) return {};
    const auto& wanted = intern_spec(element.text()->value, SpecSyntax::Current).spec;
    if (!wanted) return {};
    if (!wanted->versions.contains(known->version)) return Value::boolean(false);
    const bool only_version =
        wanted->variants.empty() && wanted->settings.empty() && wanted->dependencies.empty();
    asked_for_more = asked_for_more || !only_version;
    return Value::boolean(only_version);
  }
};

/// Works out the sources of one recipe on one host. It acts as `self` for the recipe's methods.
class SourceFinder final : public python::Instance {
 public:
  SourceFinder(const Recipe& recipe, std::size_t host, python::Heap& heap)
      : Instance(*recipe.evaluated->on_host[host]),
        recipe_(recipe),
        versions_(recipe.versions_on(1U << host)),
        world_(host),
        interpreter_(heap, world_) {
    for (const FetchMethod& method : fetch_methods()) {
      if (of.find(method.location).binding != nullptr) on_class_.push_back(&method);
    }
  }

  const std::vector<const VersionDirective*>& versions() const { return versions_; }
  bool is_host_dependent() const { return interpreter_.is_host_dependent(); }

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    if (const auto found = assigned_.find(name); found != assigned_.end()) return found->second;
    if (name == "spec") return &spec_;
    if (name == "version") return spec_.version;
    if (name == "name") return in.heap().text(recipe_.name, recipe_.class_name);
    if (name != "derived_url") return Instance::attribute(in, name, place);
    return in.method(
        this, name, [](Interpreter& in, const Value& self, std::string_view, const Call& call) {
          VersionSource source;
          const Value version = make_version(in, call);
          if (version.is_unknown()) return Value();
          self.as<SourceFinder>()->add_derived_urls(source, version);
          if (source.url_unknown || source.urls.empty()) return Value();
          return Value(in.heap().text(source.urls[0].value, source.urls[0].written->origin));
        });
  }

  void set_attribute(Interpreter&, std::string_view name, const Value& value, Place) override {
    assigned_[name] = value;
  }

  std::optional<Value> get(std::string_view name) {
    return attribute(interpreter_, name, recipe_.class_name);
  }

  std::optional<Url> url_attribute(std::string_view name) {
    const Text* text = get(name).value_or(Value()).text();
    return text != nullptr ? std::optional(Url{std::string(text->value), text}) : std::nullopt;
  }

  VersionSource find(const VersionDirective& directive, ArchiveUrls urls) {
    assigned_.clear();
    VersionSource source{.directive = &directive};
    if (const auto checksums = directive.checksums(); !checksums.empty())
      source.checksum = checksums.back();
    if (!has_code_) has_code_ = get("has_code").value_or(Value()).as_bool().value_or(true);
    if (!*has_code_) {
      source.fetcher = Fetcher::Nothing;
      return source;
    }
    const FetchMethod* method = choose_method(source);
    if (method == nullptr) return source;
    source.fetcher = method->fetcher;
    if (const Argument* own = directive.argument(method->location)) {
      source.url_unknown = own->text == nullptr;
      if (own->text != nullptr) source.urls.push_back({std::string(own->text->value), own->text});
    } else if (method->fetcher != Fetcher::Archive) {
      const auto repository = url_attribute(method->location);
      source.url_unknown = !repository;
      if (repository) source.urls.push_back(*repository);
    } else if (urls == ArchiveUrls::Derive) {
      find_archive_urls(source);
    } else if (!has_any_url()) {
      reject(source, "the recipe has no url to derive this version's from");
    }
    return source;
  }

 private:
  bool has_own_url_for_version() const {
    const python::Class* definer = of.find("url_for_version").definer;
    return definer != nullptr && definer->name() != "PackageBase";
  }

  bool has_any_url() {
    const auto is_given = [&](std::string_view name) {
      const auto value = get(name);
      return value && interpreter_.truth(*value, {}).as_bool().value_or(true);
    };
    if (!has_any_url_) {
      has_any_url_ = has_own_url_for_version() || is_given("url") || is_given("urls") ||
                     is_given("list_url") ||
                     std::any_of(versions_.begin(), versions_.end(),
                                 [](const auto* v) { return v->argument("url") != nullptr; });
    }
    return *has_any_url_;
  }

  std::nullptr_t reject(VersionSource& source, std::string problem) const {
    const bool sure = !of.has_unknown_base && source.directive->certain;
    source.fetcher = sure ? Fetcher::Invalid : Fetcher::Unknown;
    source.problem = std::move(problem);
    return nullptr;
  }

  const FetchMethod* choose_method(VersionSource& source) const {
    const VersionDirective& version = *source.directive;
    const auto& methods = fetch_methods();
    const auto first = [&](auto matches) {
      const auto found = std::find_if(methods.begin(), methods.end(), matches);
      return found == methods.end() ? nullptr : &*found;
    };
    const auto is_given = [&](std::string_view keyword) {
      return version.argument(keyword) != nullptr;
    };
    const auto on_class = [&](const FetchMethod& m) { return spacklint::contains(on_class_, &m); };
    if (std::count_if(methods.begin() + 1, methods.end(), on_class) > 1) {
      return reject(source, "the class names more than one version-control system");
    }
    if (version.version.is_git()) return &methods[1];
    const FetchMethod* method = first([&](const FetchMethod& m) { return is_given(m.location); });
    if (method == nullptr) {
      method = first([&](const FetchMethod& m) {
        return (m.fetcher == Fetcher::Archive || on_class(m)) &&
               std::any_of(m.keywords.begin(), m.keywords.end(), is_given);
      });
    }
    if (method == nullptr) method = first(on_class);
    if (method == nullptr)
      return reject(source, "neither it nor the class says where its source is");
    for (const FetchMethod& other : methods) {
      for (const std::string_view keyword : other.keywords) {
        if (!is_given(keyword) || spacklint::contains(method->keywords, keyword)) continue;
        return reject(source, fmt::format("it is fetched by `{}`, which takes no `{}`",
                                          method->location, keyword));
      }
    }
    return method;
  }

  void find_archive_urls(VersionSource& source) {
    const VersionDirective& directive = *source.directive;
    spec_.version = interpreter_.heap().make<VersionObject>(*directive.name, directive.version);
    spec_.asked_for_more = false;
    if (has_own_url_for_version()) {
      const Value url = interpreter_.call(*get("url_for_version"), {spec_.version}, directive.site);
      if (url.text() != nullptr)
        source.urls.push_back({std::string(url.text()->value), url.text()});
      source.url_unknown = url.text() == nullptr && !url.is_none();
    }
    source.url_unknown = source.url_unknown || of.has_unknown_base;
    add_derived_urls(source, spec_.version);
    source.depends_on_configuration = spec_.asked_for_more;
    if (source.urls.empty() && !source.url_unknown) {
      reject(source, "the recipe has no url to derive this version's from");
    }
  }

  /// The `url=` of the closest version at or below this one, else of the lowest that has one.
  Value nearest_url(const Version& version) const {
    const VersionDirective* best = nullptr;
    for (const VersionDirective* other : versions_) {
      if (other->text("url") == nullptr) continue;
      const bool closer =
          best == nullptr ||
          (best->version > version ? other->version < best->version
                                   : other->version > best->version && other->version <= version);
      if (closer) best = other;
    }
    return best != nullptr ? best->text("url") : Value::none();
  }

  void add_derived_urls(VersionSource& source, const Value& version) {
    const Value url_version = get("url_version").value_or(Value());
    const Text* replacement = interpreter_.call(url_version, {version}, recipe_.class_name).text();
    const auto add = [&](const Value& pattern, bool needs_version) {
      const Text* text = pattern.text();
      if (pattern.is_none()) return;
      if (text == nullptr || replacement == nullptr) {
        source.url_unknown = source.url_unknown || source.urls.empty();
        return;
      }
      auto known = patterns_.find(text->value);
      if (known == patterns_.end())
        known = patterns_.emplace(text->value, UrlPattern(text->value)).first;
      if (needs_version && !known->second.has_version()) return;
      std::string url = known->second.with_version(replacement->value);
      const auto is_same = [&](const Url& other) { return other.value == url; };
      if (std::none_of(source.urls.begin(), source.urls.end(), is_same))
        source.urls.push_back({std::move(url), text});
    };
    const auto url = get("url");
    const auto listed = get("urls");
    const python::Items urls = listed ? interpreter_.iterate(*listed) : python::Items();
    add(url.value_or(Value::none()), true);
    for (const Value& each : urls.values) add(each, true);
    if (urls.open) add({}, true);
    add(get("list_url").value_or(Value::none()), true);
    if (!source.urls.empty() || source.url_unknown) return;
    const Value fallback = url.value_or(urls.values.empty() ? Value::none() : urls.values[0]);
    add(fallback.is_none() ? nearest_url(version.as<VersionObject>()->version) : fallback, false);
  }

  const Recipe& recipe_;
  std::vector<const VersionDirective*> versions_;
  SpackWorld world_;
  Interpreter interpreter_;
  VersionOnlySpec spec_;
  std::map<std::string_view, UrlPattern> patterns_;
  /// The attributes that `url_for_version` has set on `self` for the current version.
  std::map<std::string_view, Value> assigned_;
  /// The fetch methods whose location, such as `url` or `git`, is an attribute of the class.
  std::vector<const FetchMethod*> on_class_;
  std::optional<bool> has_code_;
  std::optional<bool> has_any_url_;
};

bool same_source(const VersionSource& a, const VersionSource& b) {
  return a.directive == b.directive && a.fetcher == b.fetcher && a.url_unknown == b.url_unknown &&
         std::equal(a.urls.begin(), a.urls.end(), b.urls.begin(), b.urls.end(),
                    [](const Url& x, const Url& y) { return x.value == y.value; });
}

}  // namespace

RecipeSources find_sources(const Recipe& recipe, ArchiveUrls urls) {
  RecipeSources sources;
  if (recipe.evaluated == nullptr) return sources;
  const auto heap = std::make_shared<python::Heap>();
  sources.storage = heap;
  const auto& classes = recipe.evaluated->on_host;
  const bool alike = std::all_of(classes.begin(), classes.end(),
                                 [&](const auto* cls) { return cls == classes[0]; }) &&
                     std::all_of(recipe.versions.begin(), recipe.versions.end(),
                                 [](const auto* v) { return v->hosts == kEveryHost; });
  for (std::size_t host = 0; host < kHosts.size(); ++host) {
    if (classes[host] == nullptr) continue;
    SourceFinder finder(recipe, host, *heap);
    for (const VersionDirective* version : finder.versions()) {
      VersionSource source{.directive = version, .url_unknown = true};
      try {
        source = finder.find(*version, urls);
      } catch (const python::LimitReached&) {
        // The evaluator's budget ran out, so this version's source stays unknown.
      }
      source.hosts = 1U << host;
      const auto same =
          host == 0 ? sources.versions.end()
                    : std::find_if(sources.versions.begin(), sources.versions.end(),
                                   [&](const auto& other) { return same_source(source, other); });
      (same != sources.versions.end() ? *same : sources.versions.emplace_back(std::move(source)))
          .hosts |= 1U << host;
    }
    if (host != 0) continue;
    try {
      if (urls == ArchiveUrls::Derive) {
        sources.homepage = finder.url_attribute("homepage");
        sources.list_url = finder.url_attribute("list_url");
        sources.git = finder.url_attribute("git");
      }
      sources.manual_download =
          finder.get("manual_download").value_or(Value()).as_bool().value_or(false);
    } catch (const python::LimitReached&) {
      // The budget ran out, so the attributes that were not yet read stay unset.
    }
    if (alike && !finder.is_host_dependent()) {
      for (VersionSource& source : sources.versions) source.hosts = kEveryHost;
      break;
    }
  }
  return sources;
}

}  // namespace spacklint
