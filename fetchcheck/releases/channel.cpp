#include "fetchcheck/releases/channel.h"

#include <fmt/format.h>

#include "fetchcheck/net/git_refs.h"
#include "lint/base/regex.h"
#include "lint/edit/era.h"
#include "lint/recipe/module.h"
#include "lint/recipe/sources.h"
#include "lint/spec/url_version.h"

namespace spacklint::fetch {
namespace {

using ChannelKind = Channel::Kind;

std::string below(std::string_view root, std::string_view path) {
  return fmt::format("{}{}{}", root, root.ends_with('/') ? "" : "/", path);
}

unsigned list_depth_of(const Recipe& recipe) {
  constexpr std::int64_t kDeepest = 4;
  const python::Binding* depth = recipe.evaluated->any().find("list_depth").binding;
  return std::clamp<std::int64_t>(depth != nullptr ? depth->value.as_int().value_or(0) : 0, 0,
                                  kDeepest);
}

/// If `url` is an archive or release URL in the form that GitHub or GitLab use, on any host,
/// returns the channel that lists the tags of its git remote.
std::optional<Channel> forge_of(const std::string& url, const VersionDirective* version) {
  static const Regex kArchive(
      R"(^(https?://[^/]+/[^/]+/[^/]+)/(?:archive/(?:refs/tags/)?|tarball/|zipball/)(.+)$)");
  static const Regex kAsset(
      R"(^(https?://[^/]+/.+?)/(?:releases/download|-/archive|-/releases)/(.+?)(?:/downloads/.*|/[^/]+)$)");
  static const Regex kCodeload(
      R"(^https://(?:codeload\.github\.com|api\.github\.com/repos)/([^/]+/[^/]+)/(?:tar\.gz|zip|tarball)/(?:refs/tags/)?(.+)$)");
  static const Regex kApi(
      R"(^(https?://[^/]+)/api/v4/projects/([^/]*%2F[^/]*)/repository/archive[^?]*\?sha=([^&]+))");
  const auto tags = [&](std::string_view remote, std::string_view tag) {
    return Channel{ChannelKind::Tags, refs_url(remote).value_or(""), std::string(tag), version};
  };
  // GitLab answers only at the address that ends in `.git`.
  if (const auto found = kAsset.search(url))
    return tags(fmt::format("{}{}", (*found)[1], contains(url, "/-/") ? ".git" : ""), (*found)[2]);
  if (const auto found = kCodeload.search(url))
    return tags(fmt::format("https://github.com/{}", (*found)[1]), (*found)[2]);
  if (const auto found = kApi.search(url))
    return tags(fmt::format("{}/{}.git", (*found)[1], replace_all((*found)[2], "%2F", "/")),
                (*found)[3]);
  const std::string stem(split_url(url).stem);
  if (const auto found = kArchive.search(stem))
    return tags((*found)[1],
                (*found)[2].substr(
                    0, contains((*found)[2], "/") && url.find("/refs/tags/") == std::string::npos
                           ? (*found)[2].find('/')
                           : std::string_view::npos));
  return std::nullopt;
}

/// The channel for the directory listing that holds `url`. If a folder in the path is named after
/// the version, the listing is that folder's parent, which lists the other versions.
Channel listing_of(const std::string& url, const VersionDirective* version) {
  const std::string_view name = file_name_in(url);
  Channel channel{ChannelKind::Listing, url.substr(0, name.data() - url.data()), std::string(name),
                  version};
  const std::string major = prefix_of(version->version, 1);
  const std::string series = prefix_of(version->version, 2);
  const std::vector<std::string_view> parts =
      split(std::string_view(url).substr(0, channel.url.size()), '/');
  for (std::size_t i = 3; i + 1 < parts.size(); ++i) {
    if (!contains(parts[i], series) &&
        !is_one_of(parts[i], {major, "v" + major, major + ".x", "v" + major + ".x"}))
      continue;
    channel.url.resize(parts[i].data() - url.data());
    channel.depth = parts.size() - 1 - i;
    break;
  }
  return channel;
}

void add_channels(const Recipe& recipe, const RecipeSources& sources, const VersionSource& source,
                  const IndexOptions& indexes, std::vector<Channel>& channels) {
  static const Regex kPython(
      R"(^https?://(?:files\.pythonhosted\.org|pypi\.(?:io|org|python\.org))/packages/(?:[^/]+/[^/]/([^/]+)/[^/]+$|.*/([^/]+?)-\d[^/]*$))");
  static const Regex kCran(
      R"(^(https?://[^/]*\.r-project\.org|https?://cran\.[^/]+)/src/contrib/(?:Archive/[^/]+/)?([^/_]+)_)");
  const VersionDirective* version = source.directive;
  const std::string& url = source.urls[0].value;
  if (source.fetcher == Fetcher::Git) {
    const Text* tag = version->text("tag");
    if (const auto refs = refs_url(url))
      channels.push_back(
          {ChannelKind::Tags, *refs, std::string(tag != nullptr ? tag->value : ""), version});
    return;
  }
  const std::string name(file_name_in(url));
  if (const auto found = kPython.search(url)) {
    const std::string project =
        normal_project_name((*found)[1].empty() ? (*found)[2] : (*found)[1]) + "/";
    const bool is_own = !indexes.python_index.empty();
    return channels.push_back(
        {ChannelKind::PythonIndex,
         below(is_own ? indexes.python_index : "https://pypi.org/simple", project), name, version,
         0, is_own});
  }
  if (const auto found = kCran.search(url)) {
    const bool is_own = !indexes.cran.empty();
    return channels.push_back(
        {ChannelKind::Cran,
         below(is_own ? indexes.cran : "https://cran.r-project.org", "src/contrib/PACKAGES"),
         std::string((*found)[2]), version, 0, is_own});
  }
  const std::optional<Channel> forge = forge_of(url, version);
  if (forge) channels.push_back(*forge);
  if (sources.list_url)
    channels.push_back(
        {ChannelKind::Listing, sources.list_url->value, name, version, list_depth_of(recipe)});
  static const Regex kForgeHost(R"(^https?://[^/]*(?:github|gitlab)[^/]*/)");
  if (!forge || !kForgeHost.search(url)) channels.push_back(listing_of(url, version));
}

}  // namespace

std::string_view file_name_in(std::string_view url) {
  url.remove_suffix(split_url(url).suffix.size());
  url = url.substr(0, url.find_first_of("?#"));
  return url.substr(url.rfind('/') + 1);
}

std::string normal_project_name(std::string_view name) {
  std::string normal;
  for (const char c : name) {
    const bool is_sign = c == '-' || c == '_' || c == '.';
    if (!is_sign || !normal.ends_with('-')) normal += is_sign ? '-' : to_lower(c);
  }
  return normal;
}

std::vector<Channel> channels_of(const Recipe& recipe, const IndexOptions& indexes) {
  // Try the URLs of up to this many versions, since the newest may be a snapshot, whose URL says
  // little about where releases appear.
  constexpr std::size_t kMostSamples = 3;
  const RecipeSources sources = find_sources(recipe);
  std::vector<Channel> channels;
  std::size_t samples = 0;
  for (const VersionDirective* version : recipe.ordered_versions) {
    const auto source = std::ranges::find(sources.versions, version, &VersionSource::directive);
    if (!is_numbered(version->version) || source == sources.versions.end() ||
        source->urls.empty() ||
        (source->fetcher != Fetcher::Archive && source->fetcher != Fetcher::Git))
      continue;
    add_channels(recipe, sources, *source, indexes, channels);
    if (respelt(source->urls[0].value, version->version, version->version) ||
        version->text("tag") != nullptr || ++samples == kMostSamples)
      break;
  }
  if (channels.empty()) return channels;
  // A project that publishes its archives where nothing lists them may still tag its releases.
  const auto refs = sources.git ? refs_url(sources.git->value) : std::nullopt;
  const auto is_index = [](const Channel& each) {
    return each.kind == ChannelKind::PythonIndex || each.kind == ChannelKind::Cran;
  };
  if (refs && std::ranges::none_of(channels, is_index))
    channels.push_back({ChannelKind::Tags, *refs, "", channels[0].sample});
  return channels;
}

}  // namespace spacklint::fetch
