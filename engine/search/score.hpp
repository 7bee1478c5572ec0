#pragma once

#include <cstdlib>

// A score is for the side to move, in hundredths of a piece. A forced end N plies from the root
// scores win_score - N for the winner.
namespace tiaojia {

constexpr int piece_score = 100;
constexpr int max_height = 250;
constexpr int win_score = 32000;
constexpr int infinite_score = win_score + 1;
// Through the hash table, an end can be seen from further away than any line is searched.
constexpr int least_win_score = win_score - 2000;

constexpr int most_evaluation = 20000;

inline bool is_decisive(int score) { return std::abs(score) >= least_win_score; }

}  // namespace tiaojia
