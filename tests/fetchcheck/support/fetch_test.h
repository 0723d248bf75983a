#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/fetchcheck/support/http_server.h"
#include "tests/support/git_scratch.h"

namespace spacklint::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;
using Arguments = std::vector<std::string>;

/// The outcome of a command with JSON output, together with its parsed findings.
struct Verdicts : Outcome {
  nlohmann::json findings;
  /// Each finding as "severity rule line", with lines counted from the first of the class body.
  std::vector<std::string> brief;

  std::string message(std::size_t i = 0) const { return findings.at(i).at("message"); }
  std::string detail(const std::string& name, std::size_t i = 0) const {
    return findings.at(i).at("details").at(name);
  }
};

/// A repository in a scratch folder, a server for its URLs, and another as its mirror.
class FetchTest : public testing::Test {
 protected:
  FetchTest();
  ~FetchTest() override;

  /// The bytes of the archive that is called `name` in these tests.
  static std::string archive(std::string_view name);
  /// Replaces `<url>` with the server's URL, and a placeholder such as `<md5 A>` with that digest
  /// of the archive A.
  std::string expand(std::string_view text) const;
  /// The text of a whole recipe whose class has the body `body`, with its placeholders expanded.
  std::string recipe_text(std::string_view body, const std::string& name = "demo") const;
  static std::string recipe_path(const std::string& name = "demo");
  void recipe(std::string_view body, const std::string& name = "demo") const;
  std::string saved(const std::string& name = "demo") const { return work.read(recipe_path(name)); }

  /// Serves an archive at `path`.
  void publish(const std::string& path, std::string_view name) {
    server.serve(path, {archive(name)});
  }
  /// Where a mirror keeps the file with a digest, such as `<md5 A>`.
  std::string mirror_path(std::string_view digest, const std::string& suffix = ".tar.gz") const;
  /// Makes a self-signed certificate for `subject`. It is not trusted until the test calls `trust`.
  Certificate certificate(const std::string& subject = "IP:127.0.0.1") const;
  static void trust(const Certificate& certificate);

  /// Runs spacklint with JSON output, quick retries and `--allow-private`.
  Verdicts run(Arguments command, const Arguments& options) const;
  /// Runs spacklint as `run` does, but without `--allow-private`, so that private addresses are
  /// refused.
  Verdicts run_guarded(Arguments command, const Arguments& options = {}) const;
  Verdicts urls(const Arguments& options = {}) const { return run({"urls"}, options); }
  Verdicts verify(const Arguments& options = {}) const {
    return run({"checksum", "verify"}, options);
  }
  Verdicts migrate(const Arguments& options = {}) const {
    return run({"checksum", "migrate"}, options);
  }

  GitScratch work;
  HttpServer server;
  HttpServer mirror;
};

}  // namespace spacklint::test
