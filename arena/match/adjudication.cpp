#include "arena/match/adjudication.hpp"

#include <fmt/format.h>

#include <limits>

#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

std::optional<std::int64_t> comparable_score(const MoveStats& stats) {
  constexpr std::int64_t decisive = std::numeric_limits<std::int64_t>::max();
  if (stats.mate) return *stats.mate > 0 ? decisive : -decisive;
  return stats.score;
}

void extend_streak(int& streak, bool holds) { streak = holds ? streak + 1 : 0; }

}  // namespace

std::optional<Ruling> Adjudicator::after_move(int mover, const MoveStats& stats,
                                              const Arbiter& game) {
  const auto score = comparable_score(stats);
  if (auto ruling = by_resignation(mover, score)) return ruling;
  if (auto ruling = by_level_scores(score, game.ply())) return ruling;
  if (++plies_played_ != 2 * settings_.max_moves) return std::nullopt;
  const std::string limit = "limit of " + counted(settings_.max_moves, "move");
  const int lead = settings_.material_wins ? game.material_lead() : 0;
  if (lead == 0) return Ruling{GameResult::draw, EndReason::adjudication, limit};
  return Ruling{loss_for(lead > 0 ? 1 : 0), EndReason::adjudication,
                fmt::format("{} ahead at the {}", counted(std::abs(lead), "piece"), limit)};
}

std::optional<Ruling> Adjudicator::by_resignation(int mover, std::optional<std::int64_t> score) {
  const auto& rule = settings_.resign;
  if (!rule) return std::nullopt;
  extend_streak(losing_moves_[mover], score && *score <= -rule->score);
  extend_streak(winning_moves_[mover], score && *score >= rule->score);
  for (const int loser : {mover, 1 - mover}) {
    if (losing_moves_[loser] < rule->move_count) continue;
    if (rule->two_sided && winning_moves_[1 - loser] < rule->move_count) continue;
    return Ruling{loss_for(loser), EndReason::adjudication,
                  fmt::format("resigned after {} at a score of {} or worse",
                              counted(rule->move_count, "move"), -rule->score)};
  }
  return std::nullopt;
}

std::optional<Ruling> Adjudicator::by_level_scores(std::optional<std::int64_t> score, int ply) {
  const auto& rule = settings_.draw;
  if (!rule) return std::nullopt;
  extend_streak(level_plies_, score && *score >= -rule->score && *score <= rule->score);
  if (level_plies_ < 2 * rule->move_count || ply < 2 * rule->move_number) return std::nullopt;
  return Ruling{GameResult::draw, EndReason::adjudication,
                fmt::format("both scores within {} of zero for {}", rule->score,
                            counted(rule->move_count, "move"))};
}

}  // namespace tiaojia::arena
