#pragma once

#include "engine/search/network.hpp"
#include "engine/search/score.hpp"
#include "engine/search/tuning.hpp"
#include "engine/search/written_evaluation.hpp"

namespace tiaojia {

struct Temper {
  // Added to a network's score, to which all drawn positions are alike, so that the engine still
  // presses an opponent who may go wrong.
  int score_per_piece = tuning::score_per_piece;
  // Each position is misjudged by up to so much, always alike for one salt.
  int noise = 0;
  std::uint64_t salt = 0;
};

// The variant's network where it has one that knows the position, or else the written evaluation.
class Evaluation {
 public:
  Evaluation(const Variant& variant, const network::Network* network)
      : network_(network), written_(variant) {}

  int operator()(const Position& position) const {
    int score = network_ != nullptr && network_->knows(position)
                    ? network_->evaluate(position) +
                          temper.score_per_piece * (count(position.own) - count(position.enemy))
                    : written_(position);
    if (temper.noise != 0) [[unlikely]] {
      score += Random(position.hash() ^ temper.salt).below(2 * temper.noise + 1) - temper.noise;
    }
    return std::clamp(score, -most_evaluation, most_evaluation);
  }

  Temper temper;

 private:
  const network::Network* network_;
  WrittenEvaluation written_;
};

}  // namespace tiaojia
