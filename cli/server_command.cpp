#include "cli/commands.h"
#include "cli/options.h"
#include "server/serve.h"

namespace spacklint {
namespace {

struct ServerOptions : CommonOptions {
  bool stdio = false;
  unsigned client_process = 0;
};

int serve(const ServerOptions& options) {
  // A store grows with each value that is replaced, so the in-memory store is started afresh after
  // this many project loads.
  constexpr unsigned kProjectsPerStore = 50;
  const auto open_store = [&options, in_memory = StoreAccess(), opened = 0U]() mutable {
    if (opened++ % kProjectsPerStore == 0) in_memory = {std::make_shared<Store>("")};
    return options.cache_directory().empty() ? in_memory : options.open_store();
  };
  server::serve({options, options.jobs, open_store, options.client_process});
}

}  // namespace

void add_server_command(Command& program) {
  const auto options = std::make_shared<ServerOptions>();
  Command command = program.add_command("server", "Run the language server for an editor");
  add_repository_options(command, *options);
  add_settings_options(command, *options);
  add_target_option(command, *options);
  command.flag("--stdio", options->stdio,
               "Has no effect, since the server always uses standard input and output; some "
               "editors pass it");
  command.option("--clientProcessId", "PID", options->client_process,
                 "Exit when the editor's process with this id has exited");
  command.on_run([options] { return serve(*options); });
}

}  // namespace spacklint
