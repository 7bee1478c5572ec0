#pragma once

#include "engine/eval/network.hpp"
#include "engine/eval/scale.hpp"
#include "engine/eval/written_evaluation.hpp"

namespace tiaojia {

struct EvalSettings {
  // Added for each piece of lead to a network's score, to which all drawn positions are alike, so
  // that the engine still presses an opponent who may go wrong.
  int material_bonus = 4;
  // Each position is misjudged by up to so much, always alike for one seed.
  int noise = 0;
  std::uint64_t noise_seed = 0;
};

// The variant's network where it has one that knows the position, or else the written evaluation.
class Evaluation {
 public:
  Evaluation(const Variant& variant, const network::Network* network)
      : network_(network), written_(variant) {}

  int operator()(const Position& position) const {
    int score = network_ != nullptr && network_->knows(position)
                    ? network_->evaluate(position) +
                          settings.material_bonus * (count(position.own) - count(position.enemy))
                    : written_(position);
    if (settings.noise != 0) [[unlikely]] {
      score += Random(position.hash() ^ settings.noise_seed).below(2 * settings.noise + 1) -
               settings.noise;
    }
    return std::clamp(score, -most_evaluation, most_evaluation);
  }

  EvalSettings settings;

 private:
  const network::Network* network_;
  WrittenEvaluation written_;
};

}  // namespace tiaojia
