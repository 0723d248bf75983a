#include "fetchcheck/urls/prober.h"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "fetchcheck/net/web_url.h"
#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

std::string encode_probe(const Response& response) {
  return fmt::format("{}\t{}\t{}\t{}", without_credentials(response.final_url),
                     without_credentials(response.moved_to), response.content_type,
                     response.size ? std::to_string(*response.size) : "");
}

std::optional<Response> decode_probe(const std::string* entry) {
  if (entry == nullptr) return std::nullopt;
  const std::vector<std::string_view> fields = split(*entry, '\t');
  if (fields.size() != 4) return std::nullopt;
  Response response{Status::Ok, "", std::string(fields[0]), std::string(fields[1]),
                    std::string(fields[2])};
  if (!fields[3].empty()) response.size = std::strtoull(fields[3].data(), nullptr, 10);
  return response;
}

}  // namespace

std::string Prober::journal_key(const std::string& url) const {
  return fmt::format("{} {}", network_.options().allow_private, url);
}

void Prober::probe(const std::string& url, bool speculative, Callback done,
                   std::string_view cookie) {
  const auto [slot, is_new] = entries_.try_emplace(url);
  Entry& entry = slot->second;
  if (is_new) entry.response = decode_probe(journal_.find(journal_key(url)));
  if (is_new && entry.response) {
    ++remembered_;
    network_.add_witness(url);
  }
  if (entry.response) return done(*entry.response);

  entry.waiting.push_back(std::move(done));
  if (!is_new) return;
  network_.progress().expect();
  const auto take = [this, url, &entry](const Response& response) {
    network_.progress().advance();
    if (response.ok()) journal_.record(journal_key(url), encode_probe(response));
    if (response.dead()) journal_.forget(journal_key(url));
    entry.response = response;
    for (const Callback& next : std::exchange(entry.waiting, {})) next(response);
  };
  network_.submit(
      {.url = url, .done = take, .speculative = speculative, .cookie = std::string(cookie)});
}

}  // namespace spacklint::fetch
