#include "arena/runner/table_judge.hpp"

#include "arena/audit/game_audit.hpp"

namespace tiaojia::arena {

namespace {

std::string plies_text(int plies) {
  return std::to_string(plies) + (plies == 1 ? " ply" : " plies");
}

}  // namespace

PositionJudge table_judge(const Tablebase& tables, const TableThresholds& thresholds) {
  return [&tables, thresholds, drawn_plies = -1](Game& game) mutable -> std::optional<Ruling> {
    // A book may hold positions with more pieces than any table has.
    if (!tables.probe(game.position())) return std::nullopt;
    const Value value = value_in_game(game, tables);
    drawn_plies = value.verdict == Verdict::draw ? drawn_plies + 1 : -1;
    if (thresholds.draw && drawn_plies >= *thresholds.draw) {
      return Ruling{GameResult::draw, "the table's draw held for " + plies_text(drawn_plies)};
    }
    if (value.verdict == Verdict::draw || value.plies > thresholds.win.value_or(-1))
      return std::nullopt;
    return Ruling{game_result(result_of(value, game.position().side)),
                  "the table's win is " + plies_text(value.plies) + " away"};
  };
}

}  // namespace tiaojia::arena
