// UGI and UCI on one thread. tiaojia.js does what the native session needs a second thread for.

#include <emscripten.h>

#include <variant>

#include "engine/frontend/console.hpp"
#include "engine/frontend/ugi_interpreter.hpp"

EM_JS(bool, has_arrived, (const char* command),
      { return Module["hasArrived"](UTF8ToString(command)); });

namespace tiaojia {

// Carries out one line, and writes its answers to standard output.
extern "C" EMSCRIPTEN_KEEPALIVE void execute_line(const char* line) {
  static Engine engine;
  static UgiInterpreter interpreter(engine);
  const protocol::Command command = read_command(line);
  if (!std::holds_alternative<protocol::SetOption>(command)) interpreter.report_variant_problem();
  const auto* go = std::get_if<protocol::Go>(&command);
  if (go == nullptr) return interpreter.execute({command}, false);
  Budget budget;
  if (go->ponder) budget.ponder();
  budget.before_each_poll([&] {
    if (budget.pondering() && has_arrived("ponderhit")) budget.ponder_hit();
    if (has_arrived("stop")) budget.stop();
  });
  if (const auto best = interpreter.search(*go, budget)) write_line(to_line(*best));
}

}  // namespace tiaojia
