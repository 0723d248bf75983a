#include "server/documents.h"

#include "driver/catalogue.h"
#include "lint/base/fault_report.h"
#include "lint/source/path.h"
#include "server/findings.h"

namespace spacklint::server {
namespace {

std::string path_in(const Json& params) {
  return path_of_uri(params.at("textDocument").at("uri").get<std::string>());
}

}  // namespace

void Documents::open(const Json& params) {
  const Json& item = params.at("textDocument");
  const std::string path = path_in(params);
  if (!is_recipe(path) && !path.ends_with(".yaml") && !path.ends_with(".yml") &&
      file_name(path) != "spack.lock")
    return;
  Document document{item.at("version"), Project::key_for(path), item.at("text")};
  const auto uri = item.at("uri").get<std::string>();
  // Clear the findings that were published under another spelling of this URI. The client may take
  // that for a different file, and keep showing them.
  if (broken_by_saves_.contains(path) && client_.uri_of(path) != uri)
    notify("textDocument/publishDiagnostics",
           {{"uri", client_.uri_of(path)}, {"diagnostics", Json::array()}});
  client_.uris[path] = uri;
  texts_[path] = document.first_text;
  documents_[path] = std::move(document);
  stale_.insert(path);
}

void Documents::change(const Json& params) {
  const std::string path = path_in(params);
  if (!documents_.contains(path)) return;
  std::string text = texts_.at(path);
  for (const Json& change : params.at("contentChanges")) {
    const Json range = change.value("range", Json());
    const std::size_t begin = range.is_null() ? 0 : offset_at(text, range.at("start"));
    const std::size_t end = range.is_null() ? text.size() : offset_at(text, range.at("end"));
    text.replace(begin, std::max(begin, end) - begin, change.at("text").get<std::string>());
  }
  documents_.at(path).version = params.at("textDocument").at("version");
  texts_.at(path) = std::move(text);
  // Drop the file's findings, since the edit has made their positions invalid.
  documents_.at(path).shown.clear();
  broken_by_saves_.erase(path);
  for (const auto& [other, document] : documents_) {
    if (other == path || (!is_recipe(path) && !is_recipe(other))) stale_.insert(other);
  }
}

void Documents::save(const Json& params) {
  const std::string path = path_in(params);
  if (!documents_.contains(path)) return;
  before_saves_.try_emplace(path, documents_.at(path).first_text);
  projects_.clear();
  for (const auto& [other, document] : documents_) stale_.insert(other);
  start_background(path);
}

void Documents::close(const Json& params) {
  const std::string path = path_in(params);
  const auto document = documents_.extract(path);
  if (document.empty()) return;
  texts_.erase(path);
  stale_.erase(path);
  publish(path);
}

Project& Documents::project_for(const std::string& path) {
  const std::string& key = documents_.at(path).project;
  if (!projects_.contains(key)) projects_.emplace(key, std::make_unique<Project>(launch_, path));
  return *projects_.at(key);
}

Json Documents::answer(Json (*handler)(const Request&), const Json& params,
                       std::function<void()> heed_cancellation) {
  const std::string path = path_in(params);
  if (!documents_.contains(path)) return nullptr;
  const Activity activity("answering a request about", path);
  check_file_size(texts_.at(path).size());
  // A hover explains the findings under the cursor, so bring them up to date first.
  if (handler == hover && stale_.contains(path)) check(path);
  return handler({client_, project_for(path), texts_, path, params, documents_.at(path).shown,
                  std::move(heed_cancellation)});
}

void Documents::check(const std::string& path) {
  const Activity activity("checking the open document", path);
  stale_.erase(path);
  Document& document = documents_.at(path);
  document.shown.clear();
  try {
    document.shown = live_findings(project_for(path), texts_, path, false);
    complaints_.erase(document.project);
  } catch (const std::exception& error) {
    if (std::exchange(complaints_[document.project], error.what()) != error.what())
      show_warning("cannot check " + path + ": " + error.what());
  }
  publish(path);
}

void Documents::publish(const std::string& path) {
  const auto document = documents_.find(path);
  const bool is_open = document != documents_.end();
  const std::string text = text_of(texts_, path);
  Json params = {{"uri", client_.uri_of(path)}, {"diagnostics", Json::array()}};
  if (is_open) {
    params["version"] = document->second.version;
    for (const Finding& finding : document->second.shown)
      params["diagnostics"].push_back(diagnostic_of(client_, finding, text));
  }
  if (broken_by_saves_.contains(path) && text == text_of({}, path)) {
    for (const Finding& finding : broken_by_saves_.at(path)) {
      if (!is_open || rules_named(finding.rule, "")[0]->topic == "graph")
        params["diagnostics"].push_back(diagnostic_of(client_, finding, text));
    }
  }
  notify("textDocument/publishDiagnostics", std::move(params));
}

void Documents::start_background(const std::string& path) {
  try {
    background_.start(launch_, project_for(path), before_saves_);
  } catch (const Error&) {
    // Ignore the error here, since the check of the open file itself reports it.
  }
}

void Documents::publish_background() {
  std::optional<BackgroundCheck::ByPath> found = background_.take();
  if (!found) return;
  BackgroundCheck::ByPath concerned = std::exchange(broken_by_saves_, *found);
  concerned.merge(*found);
  for (const auto& [path, findings] : concerned) {
    if (!stale_.contains(path)) publish(path);
  }
}

void Documents::save_stores() const {
  for (const auto& [key, project] : projects_) project->workspace.save_store();
}

void Documents::look_at_disk() {
  save_stores();
  const bool has_changed = std::erase_if(projects_, [](const auto& each) {
                             return each.second->disk.has_changed();
                           }) > 0;
  for (const auto& [path, document] : documents_) {
    // Check the file again if its project is not loaded. A project that could not be opened before
    // may have been mended since.
    if (!projects_.contains(document.project)) stale_.insert(path);
  }
  if (has_changed && !broken_by_saves_.empty() && !documents_.empty())
    start_background(documents_.begin()->first);
}

}  // namespace spacklint::server
