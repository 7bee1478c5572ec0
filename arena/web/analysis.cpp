#include "arena/web/analysis.hpp"

#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/match/builtin_arbiter.hpp"
#include "engine/views/best_lines.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::chrono::milliseconds time_between_updates{100};
constexpr std::chrono::seconds time_to_stop{1};

}  // namespace

void analyse(Engine& engine, const Game& game, const protocol::Go& go, Micros allowance,
             const AnalysisSink& sink, std::string& complaint) {
  using enum protocol::Dialect;
  BestLines lines(game, engine.settings().speaks_uci ? uci : ugi);
  bool stale = true;
  std::string best;
  const auto take_reply = [&](const protocol::Reply& reply) {
    if (stale) {
      stale = !std::holds_alternative<protocol::ReadyOk>(reply);
      return false;
    }
    if (const auto* info = std::get_if<protocol::Info>(&reply)) {
      lines.note(*info);
      if (info->text.starts_with("error")) complaint = printable(info->text, 300);
    }
    const auto* answer = std::get_if<protocol::BestMove>(&reply);
    if (answer != nullptr) best = answer->move;
    return answer != nullptr;
  };
  const Deadline deadline = SteadyClock::now() + allowance;
  std::string request = "isready\n" + engine.search_lines(BuiltinArbiter(game), go);
  while (!engine.exchange(std::exchange(request, ""), time_between_updates, take_reply)) {
    if (SteadyClock::now() > deadline) {
      throw engine.stall(fmt::format("no bestmove within {} s", seconds_text(allowance)));
    }
    if (sink(lines.view())) continue;
    if (engine.exchange("stop\n", time_to_stop, take_reply)) return;
    throw engine.stall("it does not stop");
  }
  lines.conclude(best);
  sink(lines.view());
}

}  // namespace tiaojia::arena
