#pragma once

// The numbers that shape the alpha-beta search. Depths are in plies, margins in score.
namespace tiaojia::tuning {

// So many captures in a row are followed at the leaves.
constexpr int quiescence_depth = 2;

// A position that already stands this well above the window is not searched.
constexpr int reverse_futility_depth = 6;
constexpr int reverse_futility_margin_per_ply = 40;
constexpr int policy_reverse_futility_margin_per_ply = 130;

// Without a policy, only so many moves are tried near the leaves, and 2 more for each square of the
// depth.
constexpr int late_move_pruning_depth = 3;
constexpr int late_move_pruning_count = 6;

// A later move is first searched less deeply, by this share of log2(depth) * log2(moves tried).
constexpr int reduction_permille = 225;
// From this depth, a position with neither a hash move nor a policy is searched a ply less.
constexpr int internal_iterative_reduction_depth = 4;

// A move's gap is how far its logit lies below the highest; 256 makes it e times less likely.
constexpr int policy_gap_per_reduction = 240;
// With a policy, a move is not searched if its gap is wider than this, or if it comes too late.
constexpr int policy_pruning_gap = 640;
constexpr int pv_policy_pruning_gap = 1150;
constexpr int policy_pruning_gap_per_ply = 160;
constexpr int policy_pruning_moves_per_ply = 3;

// A win is slow if its evaluation is at least this, but has gained less than that in so many plies.
constexpr int slow_win_score = 80;
constexpr int slow_win_gain = 40;
constexpr int slow_win_plies = 12;
// The policy knows the way through a slow win better than the scores do, though not elsewhere. So a
// root move then loses a point for each so much of its gap.
constexpr int policy_gap_per_root_penalty = 32;
constexpr int most_root_penalty = 64;
// It also loses this for each time that its position stood before.
constexpr int return_penalty = 10;

// With a policy, each ply pulls a score this share of the way to its evaluation, but only so far.
constexpr int smoothing_divisor = 10;
constexpr int most_smoothing = 4;

// From this depth, threads divide a position's moves among them.
constexpr int shared_depth = 3;

constexpr int aspiration_depth = 5;
constexpr int aspiration_margin = 25;

// A move that has been best for so many depths gets only this much of the usual time.
constexpr int stable_depths = 4;
constexpr double stable_share_of_time = 0.6;

}  // namespace tiaojia::tuning
