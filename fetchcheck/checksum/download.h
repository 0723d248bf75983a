#pragma once

#include <cstdint>

#include "fetchcheck/checksum/body_hasher.h"
#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/sources/spool.h"

namespace spacklint::fetch {

/// What one origin gave.
struct Attempt {
  /// Later ones say more about a source.
  enum class Result : std::uint8_t { NotFetched, Html, Mismatch, Match };

  Origin origin;
  Response response;
  Result result = Result::NotFetched;
  /// By the recipe's algorithm; empty unless the whole body came.
  std::string digest;
  /// Of the same bytes; empty unless they match.
  std::string sha256;
};

/// The search for the file with one digest, from origin to origin.
class Download final : private BodySink {
 public:
  /// Spack gives up at the first complete download with wrong bytes.
  enum class AfterMismatch : std::uint8_t { Stop, GoOn };

  /// `digest` must be valid, or empty to take any whole file that is no web page.
  /// `copy`, if given, is sent every body as well.
  Download(std::string_view digest, std::vector<Origin> origins, AfterMismatch after_mismatch,
           BodySink* copy = nullptr);

  /// Before `start`: makes the bytes readable afterwards.
  void keep_bytes() { keeps_bytes_ = true; }
  /// Calls `done` when the search ends. This object must stay where it is until then.
  void start(Network& network, std::function<void()> done);

  const std::vector<Attempt>& attempts() const { return attempts_; }
  /// After `keep_bytes`: where those with the digest can be opened; empty if none came.
  std::string kept_path() const;
  /// The first attempt with that result, or null.
  const Attempt* find(Attempt::Result result) const;

 private:
  void begin() override;
  void write(std::string_view bytes) override;
  void request();
  void examine(const Response& response);
  /// Why a body with another digest may not be the file at all; empty if it is.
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
  /// The recipe's algorithm, then sha256 if that is another.
  std::unique_ptr<BodyHasher> hasher_;
  /// The first bytes of the body.
  std::string opening_;
  bool keeps_bytes_ = false;
  /// The present origin is asked again, to see whether its body is a whole archive.
  bool is_second_look_ = false;
  std::optional<Spool> spool_;
};

}  // namespace spacklint::fetch
