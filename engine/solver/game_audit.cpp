#include "engine/solver/game_audit.hpp"

#include <algorithm>

#include "engine/solver/error.hpp"

namespace tiaojia {
namespace {

bool can_draw_at_once(Game& game) {
  return std::ranges::any_of(game.legal_moves(), [&](Move move) {
    game.play(move);
    const bool drawn = game.outcome().result == Result::draw;
    game.undo();
    return drawn;
  });
}

std::optional<MoveAudit::Pace> pace_of(Game& game, Move played, Value after,
                                       const Tablebase& tables) {
  MoveAudit::Pace pace{played};
  bool had_choice = false;
  for (const Move move : game.legal_moves()) {
    const Value value = value_of_playing(game, move, tables);
    if (value.verdict != Verdict::win) continue;
    had_choice = had_choice || value != after;
    if (after.plies - value.plies > pace.plies_lost) pace = {move, after.plies - value.plies};
  }
  return had_choice ? std::optional(pace) : std::nullopt;
}

MoveAudit audit_move(Game& game, Move played, const Tablebase& tables) {
  MoveAudit audit{game.position().side, value_in_game(game, tables),
                  value_of_playing(game, played, tables)};
  const MoveList moves = game.legal_moves();
  if (audit.after.verdict < audit.before.verdict) {
    // The table's value may be out of reach, if every move that keeps it allows a repetition.
    audit.before = audit.after;
    for (const Move move : moves) {
      const Value value = value_of_playing(game, move, tables);
      if (value.verdict <= audit.after.verdict || value.merit() <= audit.before.merit()) continue;
      audit.before = value;
      audit.better = move;
    }
  } else if (audit.after.verdict > audit.before.verdict) {
    audit.before = audit.after;
  }
  if (audit.after.verdict == Verdict::win) audit.pace = pace_of(game, played, audit.after, tables);
  const auto loses_value = [&](Move move) {
    return value_of_playing(game, move, tables).verdict < audit.before.verdict;
  };
  audit.critical = audit.is_mistake() || (audit.before.verdict != Verdict::loss &&
                                          std::ranges::any_of(moves, loses_value));
  return audit;
}

}  // namespace

std::string lack_of_table(const Tablebase& tables, const Position& position) {
  if (tables.probe(position)) return "";
  try {
    tables.value(position);
  } catch (const TableError& missing) {
    return missing.what();
  }
  return "";
}

Result result_of(Value value, Side side) {
  if (value.verdict == Verdict::draw) return Result::draw;
  return win_for(value.verdict == Verdict::win ? side : opponent(side));
}

Value value_in_game(Game& game, const Tablebase& tables) {
  const Position position = game.position();
  if (const Result result = game.outcome().result; game.over()) {
    if (result == Result::draw) return {};
    return {result == win_for(position.side) ? Verdict::win : Verdict::loss, 0};
  }
  const Value value = within_ply_limit(game.variant(), position, tables.value(position));
  return value.verdict == Verdict::loss && can_draw_at_once(game) ? Value{} : value;
}

Value value_of_playing(Game& game, Move move, const Tablebase& tables) {
  const Position before = game.position();
  game.play(move);
  const Value value = value_of_move(before, game.position(), value_in_game(game, tables));
  game.undo();
  return value;
}

GameAudit audit_game(const Game& game, const Tablebase& tables) {
  GameAudit audit;
  Game replay(game.shared_variant(), game.positions().front());
  for (const Move move : game.moves()) {
    audit.moves.push_back(audit_move(replay, move, tables));
    replay.play(move);
  }
  return audit;
}

std::optional<std::size_t> GameAudit::deciding_move(Result result) const {
  for (std::size_t index = moves.size(); index-- > 0;) {
    const MoveAudit& move = moves[index];
    if (result_of(move.after, move.mover) != result) break;
    if (move.is_mistake()) return index;
  }
  return std::nullopt;
}

}  // namespace tiaojia
