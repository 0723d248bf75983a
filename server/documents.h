#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "server/background_check.h"
#include "server/requests.h"

namespace spacklint::server {

/// The open files, their projects, and the findings that the editor has.
class Documents {
 public:
  Documents(const Launch& launch, Client& client) : launch_(launch), client_(client) {}

  /// These four functions each handle one of the editor's notifications, given its parameters. A
  /// file that cannot be a recipe or Spack configuration is ignored.
  void open(const Json& params);
  void change(const Json& params);
  void save(const Json& params);
  void close(const Json& params);

  /// Answers a request about a document by calling `handler`. Returns null for a file that is not
  /// open.
  Json answer(Json (*handler)(const Request&), const Json& params,
              std::function<void()> heed_cancellation);

  /// Whether an open file's findings are out of date.
  bool has_work() const { return !stale_.empty(); }
  /// Checks one open file whose findings are out of date, and publishes the new findings.
  void work() { check(std::string(*stale_.begin())); }
  bool awaits_background() const { return background_.is_busy(); }
  void publish_background();
  /// Drops each project whose files have changed on disk, so that it is loaded and checked again.
  void look_at_disk();
  void save_stores() const;

 private:
  struct Document {
    Json version;
    std::string project;
    /// The file's text at the time when it was opened.
    std::string first_text;
    std::vector<Finding> shown{};
  };

  Project& project_for(const std::string& path);
  void check(const std::string& path);
  void publish(const std::string& path);
  void start_background(const std::string& path);

  const Launch& launch_;
  Client& client_;
  OpenTexts texts_;
  std::map<std::string, Document> documents_;
  std::set<std::string> stale_;
  std::map<std::string, std::unique_ptr<Project>> projects_;
  /// For each project that could not be checked, the last error shown, so that it is not shown
  /// twice.
  std::map<std::string, std::string> complaints_;
  /// For each file that has been saved, the text that it had when it was opened.
  OpenTexts before_saves_;
  BackgroundCheck background_;
  BackgroundCheck::ByPath broken_by_saves_;
};

}  // namespace spacklint::server
