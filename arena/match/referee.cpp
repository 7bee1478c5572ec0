#include "arena/match/referee.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/text/unicode.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

std::int64_t whole_millis(Micros time) { return time.count() / 1000; }

class Referee {
 public:
  Referee(Game game, const std::array<Engine*, 2>& engines, const AdjudicationSettings& settings)
      : game_(std::move(game)),
        engines_(engines),
        clocks_{GameClock(engines[0]->settings().limits), GameClock(engines[1]->settings().limits)},
        adjudicator_(settings) {}

  RefereedGame run(const PositionJudge& judge) {
    record().opening = game_.fen();
    record().started = utc_now();
    while (record().reason == EndReason::unknown) {
      if (game_.over()) {
        end_by_rules();
      } else if (const auto ruling = judge ? judge(game_) : std::nullopt) {
        end(ruling->result, EndReason::adjudication, ruling->detail);
      } else {
        take_turn(static_cast<int>(game_.position().side));
      }
    }
    return std::move(result_);
  }

 private:
  GameRecord& record() { return result_.record; }

  void end(GameResult result, EndReason reason, std::string detail = "") {
    record().result = result;
    record().reason = reason;
    record().detail = std::move(detail);
  }

  void end_by_rules() {
    const auto [result, ending] = game_.outcome();
    end(game_result(result), end_reason_named(to_text(ending)).value());
  }

  void forfeit(int loser, EndReason reason, std::string detail) {
    end(loser == 0 ? GameResult::p2win : GameResult::p1win, reason, std::move(detail));
  }

  void take_turn(int mover) {
    const EndReason lateness = clocks_[mover].limits().timed() ? EndReason::time : EndReason::stall;
    const Micros allowance = clocks_[mover].allowance();
    try {
      const Answer answer = engines_[mover]->search(game_, go_command(clocks_, mover), allowance);
      const Micros taken(*answer.stats.micros);
      if (taken <= allowance || lateness == EndReason::stall) return play(mover, answer);
      forfeit(mover, lateness,
              fmt::format("took {} s of {} s", seconds_text(taken), seconds_text(allowance)));
    } catch (const EngineFault& fault) {
      result_.fatal_signal = fault.signal;
      forfeit(mover, fault.reason == EndReason::crash ? EndReason::crash : lateness, fault.what());
    }
  }

  void play(int mover, const Answer& answer) {
    try {
      game_.play(answer.move);
    } catch (const RulesError& error) {
      std::string detail = printable(error.what());
      if (!answer.complaint.empty()) detail.append("; it said: ").append(answer.complaint);
      return forfeit(mover, EndReason::illegal_move, detail);
    }
    GameClock& clock = clocks_[mover];
    clock.charge_move(Micros(*answer.stats.micros));
    MoveStats& stats = record().stats.emplace_back(answer.stats);
    if (clock.limits().clock) stats.clock_ms = whole_millis(clock.remaining());
    if (!record().moves.empty()) record().moves += ' ';
    record().moves += to_text(game_.variant().board, game_.moves().back());
    if (game_.over()) return;
    if (const auto ruling = adjudicator_.after_move(mover, stats, game_.position().ply)) {
      end(ruling->result, EndReason::adjudication, ruling->detail);
    }
  }

  Game game_;
  std::array<Engine*, 2> engines_;
  std::array<GameClock, 2> clocks_;
  Adjudicator adjudicator_;
  RefereedGame result_;
};

}  // namespace

GameResult game_result(Result result) {
  if (result == Result::draw) return GameResult::draw;
  return result == Result::p1win ? GameResult::p1win : GameResult::p2win;
}

Result rules_result(GameResult result) {
  if (result == GameResult::draw) return Result::draw;
  return result == GameResult::p1win ? Result::p1win : Result::p2win;
}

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

RefereedGame referee_game(Game game, const std::array<Engine*, 2>& engines,
                          const AdjudicationSettings& adjudication, const PositionJudge& judge) {
  return Referee(std::move(game), engines, adjudication).run(judge);
}

}  // namespace tiaojia::arena
