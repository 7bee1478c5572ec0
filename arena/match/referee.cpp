#include "arena/match/referee.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/match/engine_options.hpp"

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

  RefereedGame run(bool one_move) {
    for (const Engine* engine : engines_) engine->was_stopped();
    GameRecord& record = game_.record;
    record.opening = arbiter_.describes_positions() ? arbiter_.position() : arbiter_.opening();
    record.stats.resize(count_plies(arbiter_.moves()));
    record.stats.reserve(128);
    record.started = utc_now();
    std::optional<Ruling> ruling = arbiter_.outcome();
    const NamedValues options = arbiter_.options_for_players();
    for (int side = 0; side < 2 && !ruling; ++side) {
      try {
        set_game_options(*engines_[side], options);
      } catch (const EngineFault& fault) {
        game_.fatal_signal = fault.signal;
        ruling = {loss_for(side), fault.reason, fault.what()};
      }
    }
    while (!ruling) {
      ruling = take_turn(arbiter_.mover());
      if (one_move && !ruling) ruling = {GameResult::draw, EndReason::adjudication};
    }
    record.moves = arbiter_.moves();
    record.result = ruling->result;
    record.reason = ruling->reason;
    record.detail = std::move(ruling->detail);
    return std::move(game_);
  }

 private:
  /// Plays the mover's answer on the arbiter, or else returns the forfeit.
  std::optional<Ruling> ask_for_move(int mover, Answer& answer) {
    const EndReason lateness = clocks_[mover].limits().timed() ? EndReason::time : EndReason::stall;
    const Micros allowance = clocks_[mover].allowance();
    try {
      answer = engines_[mover]->search(arbiter_, go_command(clocks_, mover), allowance);
      if (const Micros taken(*answer.stats.micros);
          taken > allowance && lateness == EndReason::time)
        return Ruling{
            loss_for(mover), lateness,
            fmt::format("took {} s of {} s", seconds_text(taken), seconds_text(allowance))};
      arbiter_.play(answer.move);
      return std::nullopt;
    } catch (const EngineFault& fault) {
      game_.fatal_signal = fault.signal;
      game_.machine_was_late = fault.by_machine;
      return Ruling{loss_for(mover), fault.reason == EndReason::crash ? EndReason::crash : lateness,
                    fault.what()};
    } catch (const RulesError& error) {
      return Ruling{loss_for(mover), EndReason::illegal_move,
                    printable(error.what()) +
                        (answer.complaint.empty() ? "" : "; it said: " + answer.complaint)};
    }
  }

  std::optional<Ruling> take_turn(int mover) {
    Answer answer;
    if (auto forfeit = ask_for_move(mover, answer)) {
      game_.refused_move = answer.move;
      // A bot can suspend itself, so blame the machine only if the opponent was suspended too.
      const bool both_stopped = engines_[0] != engines_[1] && engines_[1 - mover]->was_stopped();
      game_.machine_was_late = game_.machine_was_late || both_stopped;
      return forfeit;
    }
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
    // Some engines take a time of zero to mean no limit.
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

RefereedGame referee_game(Arbiter& arbiter, const std::array<Engine*, 2>& engines,
                          const AdjudicationSettings& adjudication, bool one_move) {
  return Referee(arbiter, engines, adjudication).run(one_move);
}

}  // namespace tiaojia::arena
