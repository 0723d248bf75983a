#pragma once

#include <cstdint>

#include "fetchcheck/checksum/body_hasher.h"
#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/sources/spool.h"

namespace spacklint::fetch {

/// The outcome of one request for a source's file, to a mirror, a local archive or upstream.
struct Attempt {
  /// The results are ordered: a later enumerator says more about the source than an earlier one.
  enum class Result : std::uint8_t { NotFetched, Html, Mismatch, Match };

  Origin origin;
  Response response;
  Result result = Result::NotFetched;
  /// The digest of the body, by the recipe's algorithm; empty unless the whole body came.
  std::string digest;
  /// The sha256 of the body; empty unless the body matches the recipe's digest.
  std::string sha256;
};

/// Tries one origin after another, until one gives the file with the wanted digest.
class Download final : private BodySink {
 public:
  /// Whether to try further origins after a complete download with the wrong digest. Spack stops
  /// there.
  enum class AfterMismatch : std::uint8_t { Stop, GoOn };

  /// `digest` must be valid, or empty to take any whole file that is no web page.
  /// `copy`, if given, is sent every body as well.
  Download(std::string_view digest, std::vector<Origin> origins, AfterMismatch after_mismatch,
           BodySink* copy = nullptr);

  /// Keeps the downloaded bytes, so that `kept_path` can return them. Call it before `start`.
  void keep_bytes() { keeps_bytes_ = true; }
  /// Calls `done` when the search ends. This object must stay where it is until then.
  void start(Network& network, std::function<void()> done);

  const std::vector<Attempt>& attempts() const { return attempts_; }
  /// The path of the file that matched the digest; empty if none did. It needs `keep_bytes`.
  std::string kept_path() const;
  /// The first attempt with that result, or null.
  const Attempt* find(Attempt::Result result) const;

 private:
  void begin() override;
  void write(std::string_view bytes) override;
  void request();
  void examine(const Response& response);
  /// For a body that does not match the digest, the reason to think that the download is
  /// incomplete. Empty if the body seems to be the whole file.
  std::string doubt_about(const Response& response) const;
  void finish();

  std::string_view digest_;
  std::vector<Origin> origins_;
  AfterMismatch after_mismatch_;
  BodySink* copy_;
  Network* network_ = nullptr;
  std::function<void()> done_;

  std::size_t current_ = 0;
  unsigned pages_from_current_ = 0;
  std::vector<Attempt> attempts_;
  /// Hashes the body with the recipe's algorithm, and also with sha256 if that is a different one.
  std::unique_ptr<BodyHasher> hasher_;
  /// The first bytes of the body.
  std::string opening_;
  bool keeps_bytes_ = false;
  /// True while the current origin is asked a second time, to see whether its body is a whole
  /// archive.
  bool is_second_look_ = false;
  std::optional<Spool> spool_;
};

}  // namespace spacklint::fetch
