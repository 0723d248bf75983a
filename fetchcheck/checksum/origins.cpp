#include "fetchcheck/checksum/origins.h"

#include <fmt/format.h>

#include <filesystem>

#include "fetchcheck/checksum/body_hasher.h"
#include "fetchcheck/net/transfer.h"
#include "fetchcheck/net/web_url.h"
#include "fetchcheck/sources/hasher.h"
#include "fetchcheck/sources/mirror.h"
#include "lint/base/error.h"
#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint::fetch {
namespace {

std::vector<std::string> files_below(const std::vector<std::string>& folders) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  for (const std::string& folder : folders) {
    try {
      for (const auto& entry : fs::recursive_directory_iterator(absolute_path(folder))) {
        std::error_code broken_link;
        if (entry.is_regular_file(broken_link)) paths.push_back(entry.path());
      }
    } catch (const fs::filesystem_error& error) {
      throw Error(
          fmt::format("cannot read the archives in {}: {}", folder, error.code().message()));
    }
  }
  sort_unique(paths);
  return paths;
}

std::vector<std::string> digests_of_file(const std::string& path,
                                         const std::set<std::string_view>& algorithms) {
  struct Sink final : BodySink, BodyHasher {
    using BodyHasher::BodyHasher;
    void begin() override {}
    void write(std::string_view bytes) override { update(bytes); }
  } sink(algorithms);
  const Response response = read_local_file(path, &sink);
  if (!response.ok()) {
    throw Error(fmt::format("cannot read {}: {}", relative_path(path), response.reason));
  }
  return sink.finish();
}

}  // namespace

Origins::Origins(const OriginOptions& options, std::span<const Source* const> wanted, unsigned jobs)
    : options_(options) {
  const std::vector<std::string> paths = files_below(options.archive_folders);
  std::set<std::string_view> algorithms;
  for (const Source* source : wanted) algorithms.insert(algorithm_of_digest(source->digest()));
  if (algorithms.empty()) return;

  std::vector<std::vector<std::string>> digests(paths.size());
  parallel_for(paths.size(), jobs,
               [&](std::size_t i) { digests[i] = digests_of_file(paths[i], algorithms); });
  for (std::size_t i = 0; i < paths.size(); ++i) {
    path_by_name_.emplace(file_name(paths[i]), paths[i]);
    for (const std::string& digest : digests[i]) path_by_digest_.emplace(digest, paths[i]);
  }
}

std::vector<Origin> Origins::of(std::span<const Source* const> sources,
                                bool with_mirror_alias) const {
  std::vector<Origin> origins;
  const auto add = [&](Origin::Kind kind, std::string url, std::string_view cookie = "") {
    Origin origin{kind, std::move(url), std::string(cookie)};
    if (!contains(origins, origin)) origins.push_back(std::move(origin));
  };
  const auto add_local = [&](const auto& paths, std::string_view key) {
    const auto found = paths.find(key);
    if (found != paths.end()) add(Origin::Kind::LocalArchive, file_url(found->second));
  };

  add_local(path_by_digest_, sources.front()->digest());
  for (const std::string& mirror : options_.mirrors) {
    for (const Source* source : sources) {
      for (const std::string& path : mirror_paths(*source, with_mirror_alias)) {
        add(Origin::Kind::Mirror, fmt::format("{}/{}", mirror, path));
      }
    }
  }
  for (const Source* source : sources) {
    for (const Link& link : source->links) {
      if (!options_.mirror_only) add(Origin::Kind::Upstream, link.url, source->cookie);
      if (source->manual_download) add_local(path_by_name_, file_name(link.url));
    }
  }
  return origins;
}

}  // namespace spacklint::fetch
