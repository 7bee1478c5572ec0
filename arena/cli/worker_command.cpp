#include <CLI/CLI.hpp>

#include "arena/cli/command.hpp"
#include "arena/remote/serve_jobs.hpp"

namespace tiaojia::arena {

void define_worker_command(Command& command) {
  command.summary = "Play games for an arena on another machine; -worker starts this command";
  command.example =
      "tiaojia-arena resume -worker cmd=docker args='run -i --rm IMAGE tiaojia-arena worker'";
  command.flags.remove_option(command.flags.get_option("--db"));
  command.run = serve_jobs;
}

}  // namespace tiaojia::arena
