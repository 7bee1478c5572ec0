#pragma once

// An evaluation is for the side to move, in hundredths of a piece.
namespace tiaojia {

constexpr int piece_score = 100;
constexpr int most_evaluation = 20000;

}  // namespace tiaojia
