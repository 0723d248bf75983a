#pragma once

#include <set>

#include "fetchcheck/net/transfer.h"
#include "lint/base/descriptor.h"

namespace spacklint::fetch {

/// Receives a download in a mirror's folder, where it gets its name only once it is confirmed.
/// Every call throws Error if the folder cannot be written.
class MirrorCopy final : public BodySink {
 public:
  explicit MirrorCopy(std::string folder) : folder_(std::move(folder)) {}
  ~MirrorCopy() override { discard(); }

  /// Creates the folder, and removes the unfinished files of runs that were killed.
  static void prepare(const std::string& folder);

  /// Whether the folder has the file already, with each suffix.
  bool exists(std::string_view sha256, const std::set<std::string>& suffixes) const;

  void begin() override;
  void write(std::string_view bytes) override;
  void keep(std::string_view sha256, const std::set<std::string>& suffixes);
  void discard();

 private:
  std::string folder_;
  /// The path of the temporary file that receives the download; empty while there is no such file.
  std::string partial_;
  /// The open temporary file. It is locked while it is written, so that another run does not take
  /// it for an abandoned one.
  Descriptor file_;
};

}  // namespace spacklint::fetch
