#pragma once

// The numbers that shape the alpha-beta search. Depths are in plies, margins in score.
namespace tiaojia::tuning {

// So many captures in a row are followed at the leaves.
constexpr int quiescence_depth = 2;

// A position that already stands this well above the window is not searched.
constexpr int reverse_futility_depth = 6;
constexpr int reverse_futility_margin_per_ply = 40;

// Near the leaves, only so many moves are tried, and 2 more for each square of the depth.
constexpr int late_move_pruning_depth = 3;
constexpr int late_move_pruning_count = 6;

// A later move is first searched less deeply, by this share of log2(depth) * log2(moves tried).
constexpr int reduction_permille = 225;
// From this depth, a position that the hash table has no move for is searched a ply less.
constexpr int internal_iterative_reduction_depth = 4;

constexpr int aspiration_depth = 5;
constexpr int aspiration_margin = 25;

// A move that has been best for so many depths gets only this much of the usual time.
constexpr int stable_depths = 4;
constexpr double stable_share_of_time = 0.6;

}  // namespace tiaojia::tuning
