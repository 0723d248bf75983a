#include "server/serve.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "lint/base/thread.h"
#include "server/documents.h"
#include "server/inbox.h"

namespace spacklint::server {
namespace {

using namespace std::chrono_literals;

/// How often the server looks for changes on disk, which not every editor reports.
constexpr auto kDiskInterval = 1000ms;
constexpr auto kBackgroundInterval = 20ms;

Json capabilities_for(const Client& client) {
  const Json rename = {{"prepareProvider", true}};
  const Json actions = {{"codeActionKinds", Json::array({"quickfix", "source.fixAll.spacklint"})}};
  return {
      {"positionEncoding", "utf-16"},
      {"textDocumentSync",
       {{"openClose", true}, {"change", 2}, {"save", {{"includeText", false}}}}},
      {"completionProvider",
       {{"triggerCharacters", {"\"", "'", "@", "+", "~", "=", "^", "%", ",", ":"}}}},
      {"hoverProvider", true},
      {"definitionProvider", true},
      {"referencesProvider", true},
      {"renameProvider", client.capability("/rename/prepareSupport") == true ? rename : Json(true)},
      {"codeActionProvider", takes_code_actions(client) ? actions : Json(false)}};
}

bool has_ended(pid_t process) { return process > 0 && ::kill(process, 0) != 0 && errno == ESRCH; }

class Session {
 public:
  explicit Session(const Launch& launch)
      : documents_(launch, client_), client_process_(static_cast<pid_t>(launch.client_process)) {}

  [[noreturn]] void run() {
    // Untie standard input from standard output. Otherwise each read would wait for a write that
    // the client is slow to take.
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const Thread reader([this] {
      while (std::optional<Json> message = read_message()) inbox_.add(std::move(*message));
      inbox_.add({{"method", "exit"}});
    });
    for (;;) {
      if (has_ended(client_process_)) take_note("exit", {});
      // Waiting messages are handled before any file is checked, so that a burst of edits is
      // checked once.
      const auto patience = documents_.has_work()            ? 0ms
                            : documents_.awaits_background() ? kBackgroundInterval
                                                             : kDiskInterval;
      if (const std::optional<Json> message = inbox_.take(patience)) {
        handle(*message);
      } else if (state_ == State::Serving) {
        use_idle_time();
      } else {
        std::this_thread::sleep_for(kBackgroundInterval);
      }
    }
  }

 private:
  enum class State : std::uint8_t { New, Serving, ShutDown };

  void use_idle_time() {
    if (documents_.has_work()) return documents_.work();
    documents_.publish_background();
    if (!documents_.awaits_background()) documents_.look_at_disk();
  }

  void handle(const Json& message) {
    const Json id = message.contains("id") ? message["id"] : Json();
    if (!message.contains("method") && (message.contains("result") || message.contains("error")))
      return;
    const bool is_well_formed = message.contains("method") && message["method"].is_string();
    const auto fail = [&](Refusal::Code code, const std::string& why) {
      if (id.is_null() && is_well_formed)
        return notify("window/logMessage", {{"type", 1}, {"message", why}});
      write_message({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", why}}}});
    };
    try {
      if (message.is_discarded()) throw Refusal{Refusal::Code::Unparsable, "this is no message"};
      if (!is_well_formed)
        throw Refusal{Refusal::Code::InvalidRequest, "this message has no method"};
      const auto method = message["method"].get<std::string>();
      const Json params = message.value("params", Json::object());
      if (id.is_null()) return take_note(method, params);
      write_message({{"id", id}, {"result", answer(id, method, params)}});
    } catch (const Refusal& refusal) {
      fail(refusal.code, refusal.message);
    } catch (const Json::exception& error) {
      fail(Refusal::Code::InvalidParams, error.what());
    } catch (const std::exception& error) {
      fail(Refusal::Code::Failed, error.what());
    }
    inbox_.close(id);
  }

  void take_note(const std::string& method, const Json& params) {
    // Exit without cleaning up. A background check may still be running, but it has nothing to
    // save.
    if (method == "exit") std::_Exit(state_ == State::ShutDown ? 0 : 1);
    if (state_ != State::Serving) return;
    if (method == "textDocument/didOpen") documents_.open(params);
    if (method == "textDocument/didChange") documents_.change(params);
    if (method == "textDocument/didSave") documents_.save(params);
    if (method == "textDocument/didClose") documents_.close(params);
    if (method == "workspace/didChangeWatchedFiles") documents_.look_at_disk();
  }

  Json answer(const Json& id, const std::string& method, const Json& params) {
    static const std::map<std::string_view, Json (*)(const Request&)> kHandlers = {
        {"textDocument/completion", complete},
        {"textDocument/hover", hover},
        {"textDocument/definition", find_definition},
        {"textDocument/references", find_references},
        {"textDocument/prepareRename", prepare_rename},
        {"textDocument/rename", rename_variant},
        {"textDocument/codeAction", code_actions}};
    if (state_ == State::New && method == "initialize") {
      client_.capabilities = params.value(Json::json_pointer("/capabilities/textDocument"), Json());
      if (const Json process = params.value("processId", Json()); process.is_number_integer())
        client_process_ = process.get<pid_t>();
      state_ = State::Serving;
      return {{"capabilities", capabilities_for(client_)},
              {"serverInfo", {{"name", "spacklint"}, {"version", SPACKLINT_VERSION}}}};
    }
    if (state_ == State::New)
      throw Refusal{Refusal::Code::NotInitialized, "initialize comes first"};
    if (state_ == State::ShutDown || method == "initialize")
      throw Refusal{Refusal::Code::InvalidRequest, method + " cannot come now"};
    if (method == "shutdown") {
      documents_.save_stores();
      state_ = State::ShutDown;
      return nullptr;
    }
    if (!kHandlers.contains(method))
      throw Refusal{Refusal::Code::UnknownMethod, "there is no " + method};
    const auto heed_cancellation = [&] {
      if (inbox_.is_cancelled(id)) throw Refusal{Refusal::Code::Cancelled, "it was cancelled"};
    };
    heed_cancellation();
    return documents_.answer(kHandlers.at(method), params, heed_cancellation);
  }

  Inbox inbox_;
  Client client_;
  Documents documents_;
  pid_t client_process_;
  State state_ = State::New;
};

}  // namespace

void serve(const Launch& launch) { Session(launch).run(); }

}  // namespace spacklint::server
