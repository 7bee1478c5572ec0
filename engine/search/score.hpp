#pragma once

#include <cstdlib>

#include "engine/eval/scale.hpp"

// A score is an evaluation, or a forced end: one N plies from the root scores win_score - N for the
// winner.
namespace tiaojia {

constexpr int max_height = 250;
constexpr int win_score = 32000;
constexpr int infinite_score = win_score + 1;
// Through the hash table, an end can be seen from further away than any line is searched.
constexpr int least_win_score = win_score - 2000;

inline bool is_decisive(int score) { return std::abs(score) >= least_win_score; }
inline int add_unless_decisive(int score, int more) {
  return is_decisive(score) ? score : score + more;
}

}  // namespace tiaojia
