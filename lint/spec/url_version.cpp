#include "lint/spec/url_version.h"

#include <fmt/format.h>

#include <vector>

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

constexpr std::size_t kLongestUrl = 4096;

std::string_view archive_extension(std::string_view path) {
  static const auto extensions = split_words(
      "tar.gz tar.bz2 tar.xz tar.Z TAR.gz TAR.bz2 TAR.xz TAR.Z tar TAR gz bz2 xz Z "
      "zip tgz tbz2 tbz txz whl");
  for (const std::string_view extension : extensions) {
    if (path.size() > extension.size() && path.ends_with(extension) &&
        path[path.size() - extension.size() - 1] == '.') {
      return path.substr(path.size() - extension.size());
    }
  }
  return {};
}

/// Removes from a file's name the words that often follow a version, such as `-src` or `-linux`.
/// The words are tried once each, in the order of the lists below.
std::string_view without_trailing_words(std::string_view name) {
  static const std::vector<Regex> endings = [] {
    constexpr std::string_view kContents =
        "[Ii]nstall all code [Ss]ources? file full single with[a-zA-Z_-]+ rock src(_0)? public bin "
        "binary run [Uu]niversal jar complete dynamic oss gem tar sh release bin stable [Ff]inal "
        "rel orig dist \\+ gpl";
    constexpr std::string_view kMachines =
        "ia32 intel amd64 linux64 x64 64bit x86[_-]64 i586_64 x86 i[36]86 ppc64(le)? "
        "armv?(7l|6l|64)";
    constexpr std::string_view kSystems =
        "cpp gtk incubating [Ll]inux(_64)? LINUX [Uu]ni?x [Ss]un[Oo][Ss] [Mm]ac[Oo][Ss][Xx]? "
        "[Oo][Ss][Xx] [Dd]arwin(64)? [Aa]pple [Ww]indows [Ww]in(64|32)? [Cc]ygwin(64|32)? "
        "[Mm]ingw centos";
    // An architecture may come before or after the operating system, so those are listed twice. In
    // the second list, the added `?` makes a bare "arm" match too.
    const std::string all =
        fmt::format("{0} {1} {2} {1}? -(py|cp)[23].*", kContents, kMachines, kSystems);
    std::vector<Regex> patterns;
    for (const auto word : split_words(all)) patterns.emplace_back(fmt::format("[._-]?{}$", word));
    return patterns;
  }();
  for (const Regex& ending : endings) {
    if (const auto match = ending.search(name)) name.remove_suffix((*match)[0].size());
  }
  return name;
}

enum class UrlPart { FileName, Suffix, Path };

struct VersionPattern {
  UrlPart part;
  Regex regex;
};

/// The patterns that find a version in a URL. The first pattern that matches is used.
const std::vector<VersionPattern>& version_patterns() {
  static const std::vector<VersionPattern> patterns = [] {
    std::vector<VersionPattern> list;
    const auto add = [&](UrlPart part, std::string_view pattern) {
      list.push_back({part, Regex(pattern)});
    };
    // The pattern of a version that starts with a digit, and goes on with letters, digits and
    // `separators`.
    const auto version = [](std::string_view separators) {
      return fmt::format("([0-9][0-9a-zA-Z{}]*)", separators);
    };
    const auto file_name = [&](std::string_view before, std::string_view separators) {
      add(UrlPart::FileName, fmt::format("^{}{}$", before, version(separators)));
    };
    // The pattern of a character of a package's name, which is a letter, a plus sign or one of
    // `also`, followed by `then`.
    const auto name = [](std::string_view also, std::string_view then) {
      return fmt::format("[a-zA-Z+{}]{}", also, then);
    };
    add(UrlPart::FileName, fmt::format("^{}([0-9][0-9._-]*)$", name("._-", "+[._-]v?")));
    add(UrlPart::FileName, "^v?([0-9][0-9._-]*)$");
    for (const std::string_view only : {"", "-", "_", "."}) file_name(name(only, "*"), only);
    file_name(name("0-9-", "+-v?"), ".");
    file_name(name("0-9-", "+-v?"), "_");
    file_name(name("0-9_", "+_v?"), ".");
    file_name(name("0-9_", "+\\.v?"), ".");
    file_name(name("0-9", "+_r?"), "-");
    file_name("(?:" + name("0-9-", "+-)?v?"), ".-");
    file_name(name("", "+v?"), ".-");
    file_name(name("0-9_", "+-v?"), ".");
    file_name(name("0-9.", "+_v?"), ".-");
    file_name(name("0-9-", "+-v?"), "._");
    file_name(name("0-9._", "+-v?"), ".");
    file_name(name("-", "+"), "._");
    file_name(name("0-9_-", "+-v?"), ".");
    const std::string any = version("._-");
    add(UrlPart::FileName, "bzr" + any + "$");
    add(UrlPart::Suffix, "[?&](?:sha|ref|version)=" + name("0-9-", "*[_-]?v?") + any + "$");
    add(UrlPart::FileName, "[?&](?:filename|f|get)=" + name("0-9-", "+[_-]v?") + version("."));
    const std::string tag = name("._-", "*v?") + any;
    add(UrlPart::Path, "github\\.com/[^/]+/[^/]+/releases/download/" + tag + "/");
    add(UrlPart::Path, "gitlab\\.com/[^/]+/.+/-/releases/" + tag + "/downloads/");
    add(UrlPart::Path, any + "/[^/]+$");
    return list;
  }();
  return patterns;
}

std::string_view last_path_part(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// Whether Spack can tell the package's name from the URL.
bool shows_a_name(std::string_view url, std::string_view version) {
  static const Regex forge(
      "github\\.com/[^/]+/[^/]|gitlab[^/]+/[^/]+/[^/]|bitbucket\\.org/[^/]+/[^/]|"
      "pypi\\.(python\\.org|io)/packages/source/[A-Za-z0-9]/[^/]|[^/]/download.php$");
  static const Regex query("\\?package=[A-Za-z0-9]");
  static const Regex plain_name("(^[A-Za-z0-9+._-]+|\\?(filename|f)=[A-Za-z0-9+-]+)$");
  static const Regex only_filler(
      "^([._-]?(install|[Ss]rc|(open)?[Ss]ources?|Software|release|snapshot|distrib|everywhere|"
      "latest|Linux(64)?|x86_64|gpl))*$");
  const UrlParts parts = split_url(url);
  std::string_view name = last_path_part(parts.stem);
  if (forge.search(parts.stem) || query.search(name) || query.search(parts.suffix)) return true;
  if (const std::size_t at = name.find(version); at != std::string_view::npos) {
    static const Regex version_marker("([._-]{1,2}[rvV]?|V)$");
    name = name.substr(0, at);
    if (const auto marker = version_marker.search(name)) name.remove_suffix((*marker)[0].size());
  }
  return !only_filler.search(name) && plain_name.search(name);
}

}  // namespace

UrlParts split_url(std::string_view url) {
  constexpr std::string_view kDownload = "/download";
  std::string_view path = url;
  if (url.ends_with(kDownload)) {
    const std::string_view before = url.substr(0, url.size() - kDownload.size());
    if (contains(before, "sourceforge.net/") || contains(before, "sf.net/")) path = before;
  }
  if (archive_extension(path).empty()) path = path.substr(0, path.find_first_of("?#"));
  const std::string_view extension = archive_extension(path);
  return {path.substr(0, path.size() - (extension.empty() ? 0 : extension.size() + 1)), extension,
          url.substr(path.size())};
}

std::optional<Span> find_version_in_url(std::string_view url) {
  if (url.size() > kLongestUrl) return std::nullopt;
  const UrlParts parts = split_url(url);
  const std::string_view name = without_trailing_words(last_path_part(parts.stem));
  for (const auto& [part, regex] : version_patterns()) {
    const auto match = regex.search(part == UrlPart::FileName ? name
                                    : part == UrlPart::Suffix ? parts.suffix
                                                              : parts.stem);
    if (!match) continue;
    const std::size_t begin = (*match)[1].data() - url.data();
    return Span::of(begin, begin + (*match)[1].size());
  }
  return std::nullopt;
}

UrlPattern::UrlPattern(std::string_view url)
    : url_(url),
      version_(find_version_in_url(url)),
      replaces_every_occurrence_(
          version_ && shows_a_name(url, url.substr(version_->begin, version_->size()))) {}

std::string UrlPattern::with_version(std::string_view version) const {
  if (!version_) return std::string(url_);
  if (replaces_every_occurrence_)
    return replace_all(url_, url_.substr(version_->begin, version_->size()), version);
  return std::string(url_).replace(version_->begin, version_->size(), version);
}

std::string substitute_version(std::string_view url, std::string_view version) {
  return UrlPattern(url).with_version(version);
}

}  // namespace spacklint
