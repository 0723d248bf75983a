#include "fetchcheck/releases/survey.h"

#include <fmt/format.h>

#include <deque>
#include <map>
#include <memory>
#include <set>

#include "fetchcheck/checksum/failures.h"
#include "fetchcheck/net/git_refs.h"
#include "fetchcheck/net/web_url.h"
#include "fetchcheck/releases/naming.h"
#include "fetchcheck/releases/pages.h"
#include "lint/base/parallel.h"
#include "lint/base/regex.h"
#include "lint/edit/era.h"
#include "lint/spec/url_version.h"

namespace spacklint::fetch {
namespace {

using Names = std::vector<Listed>;

constexpr std::size_t kListingBytes = std::size_t{64} << 20;
/// The most subfolders that are opened from one page.
constexpr std::size_t kFoldersOfAListing = 12;
/// The most pages that are opened for one listing.
constexpr std::size_t kPagesOfAListing = 100;

/// One page, which is fetched once however many recipes wait for it.
class Page final : public BodySink {
 public:
  Response response;
  Names names;
  std::vector<std::function<void(const Page&)>> waiting;

  explicit Page(Channel::Kind kind) : kind_(kind) { refs_.want_every_tag(); }

  void begin() override {
    body_.clear();
    refs_.begin();
  }

  void write(std::string_view bytes) override {
    if (kind_ == Channel::Kind::Tags) return refs_.write(bytes);
    if (body_.size() <= kListingBytes) body_ += bytes;
  }

  void finish(const Response& answer) {
    response = answer;
    if (body_.size() > kListingBytes) response = {Status::TooLarge, "the page is past the limit"};
    if (!response.ok()) return;
    if (kind_ == Channel::Kind::Tags) {
      for (auto& [tag, commit] : refs_.tags())
        names.push_back({std::move(tag), "", std::move(commit)});
    } else {
      names = kind_ == Channel::Kind::Cran          ? read_cran_index(body_)
              : kind_ == Channel::Kind::PythonIndex ? read_python_index(body_, response)
                                                    : read_links(body_, response);
    }
  }

 private:
  Channel::Kind kind_;
  std::string body_;
  RefScanner refs_;
};

/// Adds the versions of a Python project's files to `found`. Only files of the same kind as the
/// recipe's own count: source archives, or wheels with the same tags.
void find_in_python_index(const Channel& channel, const Names& files,
                          std::vector<Published>& found) {
  static const Regex kWheel(R"(^([^-]+)-([^-]+)-(?:\d[^-]*-)?(.+)\.whl$)");
  static const Regex kArchive(
      R"(^(.+?)-v?(\d[^-]*(?:-(?:\d+|[a-z]+\.?\d+))?)\.(?:tar\.gz|tgz|tar\.bz2|tar\.xz|zip)$)");
  const auto tags_of = [](const Regex::Groups& wheel) {
    return replace_all(wheel[3], "py2.py3", "py3");
  };
  const auto sample = kWheel.search(channel.name);
  for (const Listed& file : files) {
    const auto parts = (sample ? kWheel : kArchive).search(file.name);
    const auto version = parts ? Version::parse((*parts)[2]) : std::nullopt;
    if (version && (!sample || tags_of(*sample) == tags_of(*parts)))
      found.push_back({*version, false, file.url, file.id});
  }
}

std::string_view stem_of_file(std::string_view name) { return split_url(name).stem; }

/// The pattern of the project's tags. It comes from the tag in the channel, or else from the
/// shortest listed tag that contains one of the recipe's versions.
std::optional<NamePattern> pattern_of_tags(const Recipe& recipe, const Channel& channel,
                                           const Names& tags) {
  if (auto pattern = NamePattern::of(channel.name, channel.sample->version)) return pattern;
  for (const VersionDirective* version : recipe.ordered_versions) {
    const Listed* shortest = nullptr;
    for (const Listed& tag : tags) {
      if ((shortest == nullptr || tag.name.size() < shortest->name.size()) &&
          is_numbered(version->version) && NamePattern::of(tag.name, version->version))
        shortest = &tag;
    }
    if (shortest != nullptr) return NamePattern::of(shortest->name, version->version);
  }
  return std::nullopt;
}

/// Adds plain tags such as `v2.4`, since a project may have moved on to those. They count only if
/// all are higher than the versions already `found`. Otherwise they belong to another part of the
/// repository.
void add_plain_tags(const Names& tags, std::vector<Published>& found) {
  const NamePattern plain;
  std::vector<Published> later;
  for (const Listed& tag : tags) {
    const auto version = Version::parse(plain.version_in(tag.name));
    if (!version || !contains(version->text(), ".")) continue;
    if (std::ranges::any_of(found, [&](const Published& each) { return each.version >= *version; }))
      return;
    later.push_back({*version, false, "", "", tag.name, tag.id});
  }
  if (!found.empty()) found.insert(found.end(), later.begin(), later.end());
}

std::vector<Published> find_versions(const Recipe& recipe, const Channel& channel,
                                     const Names& names) {
  std::vector<Published> found;
  if (channel.kind == Channel::Kind::PythonIndex) {
    find_in_python_index(channel, names, found);
    return found;
  }
  const bool are_tags = channel.kind == Channel::Kind::Tags;
  const auto pattern = are_tags
                           ? pattern_of_tags(recipe, channel, names)
                           : NamePattern::of(stem_of_file(channel.name), channel.sample->version);
  if (channel.kind != Channel::Kind::Cran && (!pattern || (are_tags && pattern->varies())))
    return found;
  for (const auto& [name, url, id] : names) {
    if (channel.kind == Channel::Kind::Cran) {
      if (const auto version = name == channel.name ? Version::parse(id) : std::nullopt)
        found.push_back({*version, false,
                         fmt::format("{}/{}_{}.tar.gz",
                                     channel.url.substr(0, channel.url.rfind('/')), name, id)});
      continue;
    }
    // A project may move to another compression, but a folder or a signature is no archive.
    const bool is_alike =
        are_tags || split_url(name).extension.empty() == split_url(channel.name).extension.empty();
    const auto version =
        is_alike && !url.ends_with('/')
            ? Version::parse(pattern->version_in(are_tags ? name : stem_of_file(name)))
            : std::nullopt;
    if (version)
      found.push_back(are_tags ? Published{*version, false, "", "", name, id}
                               : Published{*version, false, url});
  }
  if (are_tags) add_plain_tags(names, found);
  return found;
}

std::string encode_survey(const Survey& survey) {
  std::string line = fmt::format("{} {}", survey.is_from_an_index ? 1 : 0, survey.asked);
  for (const Published& each : survey.lacking)
    line += fmt::format("\t{} {} {} {}", each.version.text(), each.is_prerelease ? 1 : 0,
                        without_credentials(each.url), each.tag);
  return line;
}

/// Restores a survey from a line of the journal, and returns false if there is no valid line.
/// Digests and commits are not stored, since only `bump` needs them, and it always asks upstream
/// again.
bool decode_survey(const std::string* line, Survey& survey) {
  if (line == nullptr || line->size() < 2) return false;
  const std::vector<std::string_view> entries = split(*line, '\t');
  for (const std::string_view entry : std::span(entries).subspan(1)) {
    const std::vector<std::string_view> fields = split(entry, ' ');
    const auto version = fields.size() == 4 ? Version::parse(fields[0]) : std::nullopt;
    if (!version) return false;
    survey.lacking.push_back(
        {*version, fields[1] == "1", std::string(fields[2]), "", std::string(fields[3])});
  }
  survey.is_from_an_index = line->starts_with('1');
  survey.asked = entries[0].substr(std::min<std::size_t>(2, entries[0].size()));
  return true;
}

/// The state of the search for one recipe's releases, which tries one channel after another.
struct Inquiry {
  Survey* survey;
  std::vector<Channel> channels{};
  std::string key{};
  std::size_t current = 0;
  std::size_t open_pages = 0;
  std::set<std::string> visited{};
  Names names{};
  /// Why a page of the present channel could not be read.
  std::string failure{};
};

class Surveyor {
 public:
  Surveyor(Network& network, Journal& journal) : network_(network), journal_(journal) {}

  void start(Inquiry& inquiry) {
    Survey& survey = *inquiry.survey;
    inquiry.key = fmt::format("{}", network_.options().allow_private);
    for (const Channel& each : inquiry.channels)
      inquiry.key += fmt::format(" {} {} {}", each.url, each.name, each.depth);
    for (const VersionDirective* each : survey.recipe->versions)
      inquiry.key += " " + each->version.text();
    if (decode_survey(journal_.find(inquiry.key), survey)) return;
    survey.lacking.clear();
    survey.obstacle = "the run ended before it was asked";
    network_.progress().expect();
    ask(inquiry);
  }

 private:
  void ask(Inquiry& inquiry) {
    const Channel& channel = inquiry.channels[inquiry.current];
    inquiry.visited = {channel.url};
    inquiry.names.clear();
    inquiry.failure.clear();
    open(inquiry, channel.url, channel.depth);
  }

  void open(Inquiry& inquiry, const std::string& url, unsigned depth) {
    const Channel& channel = inquiry.channels[inquiry.current];
    ++inquiry.open_pages;
    const auto [entry, is_new] = pages_.try_emplace({url, channel.kind}, channel.kind);
    entry->second.waiting.emplace_back(
        [this, &inquiry, url, depth](const Page& page) { take(inquiry, url, page, depth); });
    if (!is_new) return;
    const auto done = [this, entry = entry](const Response& response) {
      const auto node = pages_.extract(entry);
      node.mapped().finish(response);
      for (const auto& next : node.mapped().waiting) next(node.mapped());
    };
    Request request{url, done, &entry->second, channel.is_trusted};
    if (channel.kind == Channel::Kind::PythonIndex)
      request.headers = {
          "Accept: application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.2, "
          "text/html;q=0.1"};
    network_.submit(std::move(request));
  }

  /// Opens the subfolders that a listing links to, starting with those of the highest versions.
  void descend(Inquiry& inquiry, const Page& page, unsigned depth) {
    static const Regex kNumber(R"(\d+(?:[._]\d+)*)");
    const std::string_view own = page.response.final_url;
    const std::string_view root = own.ends_with('/') || !contains(file_name_in(own), ".htm")
                                      ? own
                                      : own.substr(0, own.rfind('/'));
    std::multimap<VersionKey, const std::string*, std::greater<>> folders;
    for (const Listed& each : page.names) {
      if (!each.url.starts_with(root) || each.url.size() <= own.size() || contains(each.url, "?") ||
          !split_url(each.name).extension.empty() ||
          (!each.url.ends_with('/') &&
           !split_url(each.name.substr(0, each.name.rfind('.'))).extension.empty()))
        continue;
      const auto number = kNumber.search(each.name);
      const auto version = number ? Version::parse((*number)[0]) : std::nullopt;
      folders.emplace(version ? version->key() : VersionKey(), &each.url);
    }
    std::size_t count = 0;
    for (const auto& [key, url] : folders) {
      if (count < kFoldersOfAListing && inquiry.visited.size() < kPagesOfAListing &&
          inquiry.visited.insert(*url).second) {
        ++count;
        open(inquiry, *url, depth - 1);
      }
    }
  }

  void take(Inquiry& inquiry, const std::string& url, const Page& page, unsigned depth) {
    const Channel& channel = inquiry.channels[inquiry.current];
    // A dead link below a listing hides no release, but a folder that gives no answer may.
    if (!page.response.ok() && (url == channel.url || !page.response.dead()))
      inquiry.failure =
          fmt::format("{} could not be read: {}", without_credentials(url), page.response.reason);
    const bool is_single = channel.depth == 0;
    if (!is_single) inquiry.names.insert(inquiry.names.end(), page.names.begin(), page.names.end());
    if (depth > 0) descend(inquiry, page, depth);
    if (--inquiry.open_pages == 0) conclude(inquiry, is_single ? page.names : inquiry.names);
  }

  void conclude(Inquiry& inquiry, const Names& names) {
    Survey& survey = *inquiry.survey;
    const Channel& channel = inquiry.channels[inquiry.current];
    const std::string asked = without_credentials(
        channel.kind == Channel::Kind::Tags ? remote_of_refs_url(channel.url) : channel.url);
    survey.is_from_an_index =
        channel.kind == Channel::Kind::PythonIndex || channel.kind == Channel::Kind::Cran;
    std::vector<Published> found = find_versions(*survey.recipe, channel, names);
    VersionHabits habits(*survey.recipe);
    for (Published& each : found) {
      if (channel.kind == Channel::Kind::Tags)
        each.version = *Version::parse(habits.as_in_the_recipe(each.version.text()));
      habits.notice(each.version.text());
      if (survey.is_from_an_index && habits.is_declared(each.version.text()))
        survey.declared.push_back(each);
    }
    bool reaches_the_recipe = survey.is_from_an_index && !found.empty();
    std::erase_if(found, [&](Published& each) {
      const Maturity maturity = habits.judge(each.version.text(), survey.is_from_an_index);
      const bool is_declared = habits.is_declared(each.version.text());
      each.is_prerelease = maturity == Maturity::Prerelease;
      // Trust the listing only if it has the recipe's sample version or a later release. Otherwise
      // it is not the place where releases appear.
      reaches_the_recipe =
          reaches_the_recipe || ((is_declared || maturity == Maturity::Release) &&
                                 each.version.key_past_prefix() > channel.sample->version.key());
      return is_declared || maturity == Maturity::NoRelease;
    });
    if (!inquiry.failure.empty() || !reaches_the_recipe) {
      if (inquiry.current == 0)
        survey.obstacle = !inquiry.failure.empty()
                              ? inquiry.failure
                              : fmt::format("{} lists neither version {} nor a later one", asked,
                                            channel.sample->version.text());
      if (++inquiry.current < inquiry.channels.size()) return ask(inquiry);
      return network_.progress().advance();
    }
    // If a version has several files, keep the one with the same extension as the recipe's URL.
    std::ranges::stable_sort(found, std::greater(), [&](const Published& each) {
      return std::pair(each.version.key(),
                       split_url(each.url).extension == split_url(channel.name).extension);
    });
    const auto repeats = std::ranges::unique(found, {}, &Published::version);
    found.erase(repeats.begin(), repeats.end());
    survey.lacking = std::move(found);
    survey.asked = asked;
    survey.obstacle.clear();
    inquiry.names = {};
    journal_.record(inquiry.key, encode_survey(survey));
    network_.progress().advance();
  }

  Network& network_;
  Journal& journal_;
  /// The pages that have been requested and have not yet arrived.
  std::map<std::pair<std::string, Channel::Kind>, Page> pages_;
};

}  // namespace

const Published* Survey::latest(bool takes_prereleases) const {
  const auto found = std::ranges::find_if(
      lacking, [&](const Published& each) { return takes_prereleases || !each.is_prerelease; });
  return found != lacking.end() && found->version > newest->version ? &*found : nullptr;
}

std::vector<Survey> survey_releases(std::span<const Recipe* const> recipes,
                                    const IndexOptions& indexes, Network& network, Journal& journal,
                                    Evidence& evidence, unsigned jobs) {
  std::vector<Survey> surveys(recipes.size());
  // If the network is down, it may still hold requests that point to this state after the function
  // returns, so the evidence owns the state.
  struct State {
    Surveyor surveyor;
    std::vector<Inquiry> inquiries;
  };
  const auto state =
      std::make_shared<State>(State{{network, journal}, std::vector<Inquiry>(recipes.size())});
  evidence.inventories.push_back({{}, {state}});
  parallel_for(recipes.size(), jobs, [&](std::size_t i) {
    const Recipe& recipe = *recipes[i];
    const auto newest =
        std::ranges::find_if(recipe.ordered_versions, is_numbered, &VersionDirective::version);
    surveys[i] = {&recipe, newest != recipe.ordered_versions.end() ? *newest : nullptr};
    state->inquiries[i] = {&surveys[i], channels_of(recipe, indexes)};
  });
  for (Inquiry& inquiry : state->inquiries) {
    Survey& survey = *inquiry.survey;
    survey.has_channel = !inquiry.channels.empty();
    if (survey.has_channel) {
      state->surveyor.start(inquiry);
    } else {
      survey.obstacle = survey.recipe->problem ? "the recipe could not be read"
                        : survey.newest == nullptr
                            ? "the recipe has no numbered version"
                            : "no version has a URL or a git remote that can be asked";
    }
  }
  unless_network_is_down(evidence, [&] { network.run(); });
  return surveys;
}

}  // namespace spacklint::fetch
