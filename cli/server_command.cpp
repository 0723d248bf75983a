#include "cli/commands.h"
#include "cli/options.h"
#include "server/serve.h"

namespace spacklint {
namespace {

struct ServerOptions : CommonOptions {
  bool stdio = false;
};

}  // namespace

void add_server_command(Command& program) {
  const auto options = std::make_shared<ServerOptions>();
  Command command =
      program.add_command("server", "Serve an editor, over the Language Server Protocol");
  add_repository_options(command, *options);
  add_settings_options(command, *options);
  command.option("--spack-version", "RANGE", options->spack_version, "As for check");
  command.flag("--stdio", options->stdio, "Use standard input and output, as it always does");
  command.on_run([options]() -> int { server::serve(*options, options->jobs); });
}

}  // namespace spacklint
