#pragma once

#include <bit>
#include <optional>

#include "engine/search/tuning.hpp"

// How many plies less a move after the first is searched at first. There is no floating point, so
// every machine searches alike.
namespace tiaojia {

// Neither this move nor any later one is searched at all.
constexpr std::nullopt_t pruned = std::nullopt;

struct LaterMove {
  int depth;
  int tried;  // before this one
  bool null_window;
};

constexpr int log2_sixteenths(int value) {
  const int whole = std::bit_width(static_cast<unsigned>(value)) - 1;
  return whole * 16 + (value * 16 >> whole) - 16;
}

inline int late_move_reduction(int depth, int tried) {
  return log2_sixteenths(depth) * log2_sixteenths(tried + 1) * tuning::reduction_permille /
         (16 * 16 * 1000);
}

// For a quiet move, where there is no policy.
inline std::optional<int> reduction_by_count(LaterMove move) {
  const auto [depth, tried, null_window] = move;
  if (null_window && depth <= tuning::late_move_pruning_depth &&
      tried >= tuning::late_move_pruning_count + 2 * depth * depth) {
    return pruned;
  }
  return late_move_reduction(depth, tried) - (null_window ? 0 : 1);
}

// `gap` is how far the move's logit lies below that of the policy's favourite.
inline int gap_reduction(int gap) { return gap / tuning::policy_gap_per_reduction; }

inline std::optional<int> reduction_by_policy(LaterMove move, int gap) {
  const auto [depth, tried, null_window] = move;
  const int widest_gap =
      (null_window ? tuning::policy_pruning_gap : tuning::pv_policy_pruning_gap) +
      tuning::policy_pruning_gap_per_ply * depth;
  if (gap > widest_gap || tried >= tuning::policy_pruning_moves_per_ply * (depth + 1))
    return pruned;
  return late_move_reduction(depth, tried) + gap_reduction(gap);
}

}  // namespace tiaojia
