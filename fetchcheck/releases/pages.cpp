#include "fetchcheck/releases/pages.h"

#include <nlohmann/json.hpp>

#include "fetchcheck/net/web_url.h"
#include "fetchcheck/releases/channel.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

void add_link(const WebUrl& page, std::string_view link, std::string sha256,
              std::vector<Listed>& links) {
  constexpr std::string_view kDigest = "#sha256=";
  if (const std::size_t at = link.find(kDigest); at != std::string_view::npos)
    sha256 = link.substr(at + kDigest.size());
  const std::optional<WebUrl> target =
      page.follow(replace_all(link.substr(0, link.find('#')), "&amp;", "&"));
  if (!target) return;
  std::string_view path = target->text;
  if (path.ends_with('/')) path.remove_suffix(1);
  links.push_back({replace_all(file_name_in(path), "%2B", "+"), target->text, to_lower(sha256)});
}

}  // namespace

std::vector<Listed> read_links(std::string_view body, const Response& response) {
  static const Regex kTag(R"x((?is)<!--.*?-->|<(a|base)\s((?:[^>"']++|"[^"]*+"|'[^']*+')*+)>)x");
  static const Regex kAttribute(R"x(([\w-]+)(?:\s*=\s*(?|"([^"]*)"|'([^']*)'|([^\s>]+)))?)x");
  std::vector<Listed> links;
  std::optional<WebUrl> page = WebUrl::parse(response.final_url);
  if (!page) return links;
  if (page->scheme == "ftp" && !contains(body, "<")) {
    for (const std::string_view line : split(body, '\n')) {
      const std::vector<std::string_view> words = split_words(line.substr(0, line.find(" -> ")));
      if (!words.empty())
        add_link(*page, std::string(words.back()) + (line.starts_with('d') ? "/" : ""), "", links);
    }
    return links;
  }
  for (const Regex::Groups& tag : kTag.search_all(body)) {
    if (tag.size() < 3 || tag[1].empty()) continue;
    std::string_view link;
    bool is_yanked = false;
    for (const Regex::Groups& attribute : kAttribute.search_all(tag[2])) {
      if (to_lower(attribute[1]) == "href" && attribute.size() > 2) link = trim(attribute[2]);
      is_yanked = is_yanked || to_lower(attribute[1]) == "data-yanked";
    }
    if (to_lower(tag[1]) == "base") {
      page = page->follow(std::string(link)).value_or(*page);
    } else if (!link.empty() && !is_yanked) {
      add_link(*page, link, "", links);
    }
  }
  return links;
}

std::vector<Listed> read_python_index(std::string_view body, const Response& response) {
  if (!trim(body).starts_with('{')) return read_links(body, response);
  std::vector<Listed> files;
  // Limit the depth of the JSON, since a deeply nested document could exhaust the stack. The fields
  // that are needed all lie within this depth.
  constexpr int kDeepest = 6;
  const auto is_shallow = [](int depth, auto /*event*/, auto& /*value*/) {
    return depth <= kDeepest;
  };
  const nlohmann::json project = nlohmann::json::parse(body, is_shallow, false);
  const std::optional<WebUrl> page = WebUrl::parse(response.final_url);
  try {
    // PEP 691 has a client refuse a major version that it does not know.
    if (!page || !project.at("meta").at("api-version").get<std::string>().starts_with("1."))
      return {};
    for (const nlohmann::json& file : project.at("files")) {
      const nlohmann::json yanked = file.value("yanked", nlohmann::json(false));
      const std::size_t count = files.size();
      if (yanked == false || yanked.is_null())
        add_link(*page, file.at("url").get<std::string>(), file.at("hashes").value("sha256", ""),
                 files);
      if (files.size() > count) files.back().name = file.at("filename");
    }
  } catch (const nlohmann::json::exception&) {
    return {};
  }
  return files;
}

std::vector<Listed> read_cran_index(std::string_view body) {
  std::vector<Listed> packages;
  for (const std::string_view line : split(body, '\n')) {
    const std::string_view value = trim(line.substr(line.find(':') + 1));
    if (line.starts_with("Package:")) packages.push_back({std::string(value)});
    if (line.starts_with("Version:") && !packages.empty()) packages.back().id = value;
    // An entry with a path is a copy for a coming release of R.
    if (line.starts_with("Path:") && !packages.empty()) packages.back().name.clear();
  }
  return packages;
}

}  // namespace spacklint::fetch
