#include "arena/worker/table_arbiter.hpp"

#include "arena/model/stored_rules.hpp"
#include "engine/solver/game_audit.hpp"

namespace tiaojia::arena {

namespace {

std::string plies_text(int plies) {
  return plies == 1 ? "1 ply" : std::to_string(plies) + " plies";
}

}  // namespace

void TableArbiter::start(std::string_view position) {
  BuiltinArbiter::start(position);
  drawn_plies_ = -1;
  ruling_ = judge();
}

void TableArbiter::play(std::string_view move) {
  BuiltinArbiter::play(move);
  ruling_ = judge();
}

std::optional<Ruling> TableArbiter::judge() {
  // A book may hold positions with more pieces than any table has.
  if (game_.over() || !tables_.probe(game_.position())) return BuiltinArbiter::outcome();
  const Value value = value_in_game(game_, tables_);
  drawn_plies_ = value.verdict == Verdict::draw ? drawn_plies_ + 1 : -1;
  if (thresholds_.draw && drawn_plies_ >= *thresholds_.draw) {
    return Ruling{GameResult::draw, EndReason::adjudication,
                  "the table's draw held for " + plies_text(drawn_plies_)};
  }
  if (value.verdict == Verdict::draw || value.plies > thresholds_.win.value_or(-1))
    return std::nullopt;
  return Ruling{game_result(result_of(value, game_.position().side)), EndReason::adjudication,
                "the table's win is " + plies_text(value.plies) + " away"};
}

}  // namespace tiaojia::arena
