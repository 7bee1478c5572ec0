#include "arena/match/referee.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/unicode.hpp"

namespace tiaojia::arena {
namespace {

std::int64_t whole_millis(Micros time) { return time.count() / 1000; }

class Referee {
 public:
  Referee(Arbiter& arbiter, const std::array<Engine*, 2>& engines,
          const AdjudicationSettings& settings)
      : arbiter_(arbiter),
        engines_(engines),
        clocks_{GameClock(engines[0]->settings().limits), GameClock(engines[1]->settings().limits)},
        adjudicator_(settings) {}

  RefereedGame run() {
    GameRecord& record = game_.record;
    record.opening = arbiter_.describes_positions() ? arbiter_.position() : arbiter_.opening();
    record.stats.resize(count_plies(arbiter_.moves()));
    record.started = utc_now();
    std::optional<Ruling> ruling = arbiter_.outcome();
    while (!ruling) ruling = take_turn(arbiter_.mover());
    record.moves = arbiter_.moves();
    record.result = ruling->result;
    record.reason = ruling->reason;
    record.detail = std::move(ruling->detail);
    return std::move(game_);
  }

 private:
  std::optional<Ruling> take_turn(int mover) {
    const auto [answer, forfeit, fatal_signal] = referee_turn(arbiter_, *engines_[mover], clocks_);
    game_.fatal_signal = fatal_signal;
    if (forfeit) return forfeit;
    game_.movers += static_cast<char>('1' + mover);
    GameClock& clock = clocks_[mover];
    clock.charge_move(Micros(*answer.stats.micros));
    MoveStats& stats = game_.record.stats.emplace_back(answer.stats);
    if (clock.limits().clock) stats.clock_ms = whole_millis(clock.remaining());
    // The rules come first, then scores and length, and last an arbiter's own adjudication.
    auto outcome = arbiter_.outcome();
    if (outcome && outcome->reason != EndReason::adjudication) return outcome;
    if (auto ruling = adjudicator_.after_move(mover, stats, arbiter_)) return ruling;
    return outcome;
  }

  Arbiter& arbiter_;
  std::array<Engine*, 2> engines_;
  std::array<GameClock, 2> clocks_;
  Adjudicator adjudicator_;
  RefereedGame game_;
};

}  // namespace

protocol::Go go_command(const std::array<GameClock, 2>& clocks, int mover) {
  protocol::Go go;
  const MoveLimits& limits = clocks[mover].limits();
  if (limits.clock) {
    // Engines expect both clocks, so an opponent without one is given the mover's.
    const auto shown = [&](int side) -> const GameClock& {
      return clocks[clocks[side].limits().clock ? side : mover];
    };
    // Some take a time of zero for no limit.
    go.p1time = std::max<std::int64_t>(1, whole_millis(shown(0).remaining()));
    go.p2time = std::max<std::int64_t>(1, whole_millis(shown(1).remaining()));
    go.p1inc = whole_millis(shown(0).limits().clock->increment);
    go.p2inc = whole_millis(shown(1).limits().clock->increment);
    if (limits.clock->moves > 0) go.movestogo = clocks[mover].moves_to_go();
  }
  if (limits.move_time.count() > 0) go.movetime = whole_millis(limits.move_time);
  if (limits.nodes > 0) go.nodes = limits.nodes;
  if (limits.depth > 0) go.depth = limits.depth;
  return go;
}

Turn referee_turn(Arbiter& arbiter, Engine& engine, const std::array<GameClock, 2>& clocks) {
  const int mover = arbiter.mover();
  const EndReason lateness = clocks[mover].limits().timed() ? EndReason::time : EndReason::stall;
  const Micros allowance = clocks[mover].allowance();
  Turn turn;
  try {
    turn.answer = engine.search(arbiter, go_command(clocks, mover), allowance);
  } catch (const EngineFault& fault) {
    return {.forfeit = Ruling{loss_for(mover),
                              fault.reason == EndReason::crash ? EndReason::crash : lateness,
                              fault.what()},
            .fatal_signal = fault.signal};
  }
  if (const Micros taken(*turn.answer.stats.micros);
      taken > allowance && lateness == EndReason::time) {
    turn.forfeit = {loss_for(mover), lateness,
                    fmt::format("took {} s of {} s", seconds_text(taken), seconds_text(allowance))};
    return turn;
  }
  try {
    arbiter.play(turn.answer.move);
  } catch (const RulesError& error) {
    turn.forfeit = {loss_for(mover), EndReason::illegal_move, printable(error.what())};
    if (!turn.answer.complaint.empty())
      turn.forfeit->detail.append("; it said: ").append(turn.answer.complaint);
  }
  return turn;
}

RefereedGame referee_game(Arbiter& arbiter, const std::array<Engine*, 2>& engines,
                          const AdjudicationSettings& adjudication) {
  return Referee(arbiter, engines, adjudication).run();
}

}  // namespace tiaojia::arena
