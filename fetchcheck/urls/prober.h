#pragma once

#include <unordered_map>

#include "fetchcheck/net/network.h"
#include "fetchcheck/sources/journal.h"

namespace spacklint::fetch {

/// Probes each URL once in a run, and not at all if the journal has it as alive. Only living URLs
/// are remembered: a stale "dead" would be a false alarm.
class Prober {
 public:
  using Callback = std::function<void(const Response&)>;

  Prober(Network& network, Journal& journal) : network_(network), journal_(journal) {}

  /// Calls `done` at once if the answer is known, else during `Network::run`.
  void probe(const std::string& url, bool speculative, Callback done, std::string_view cookie = "");
  /// How many answers came from the journal.
  std::size_t remembered() const { return remembered_; }

 private:
  struct Entry {
    std::optional<Response> response;
    std::vector<Callback> waiting;
  };
  std::string journal_key(const std::string& url) const;

  Network& network_;
  Journal& journal_;
  std::unordered_map<std::string, Entry> entries_;
  std::size_t remembered_ = 0;
};

}  // namespace spacklint::fetch
