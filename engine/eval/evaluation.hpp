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

// The variant's network where it has one that knows the position, or else the classical evaluation.
class Evaluation {
 public:
  Evaluation(const Variant& variant, const network::Network* network)
      : network_(network), written_(variant) {}

  // `key` is the position's hash.
  int operator()(const Position& position, std::uint64_t key) {
    int score = network_ != nullptr && network_->knows(position)
                    ? ask_network(position, key) +
                          settings.material_bonus * (count(position.own) - count(position.enemy))
                    : written_(position);
    if (settings.noise != 0) [[unlikely]] {
      score += Random(key ^ settings.noise_seed).below(2 * settings.noise + 1) - settings.noise;
    }
    return std::clamp(score, -most_evaluation, most_evaluation);
  }

  bool has_policy(const Position& position) const {
    return network_ != nullptr && network_->has_policy() && network_->knows(position);
  }
  // Sets each move's order to its logit, and returns the highest. The position must have a policy.
  int rate(const Position& position, std::uint64_t key, std::span<Candidate> moves) {
    network_->rate(first_layer(position, key), moves);
    return std::ranges::max(moves, {}, &Candidate::order).order;
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&cache_[key % remembered]); }

  EvalSettings settings;

 private:
  // A score, under the upper half of its position's key.
  struct Remembered {
    std::uint32_t check;
    std::int32_t score;
  };
  // More would push the weights out of the processor's cache, and be slower to look up.
  static constexpr std::size_t remembered = 1 << 13;

  int ask_network(const Position& position, std::uint64_t key) {
    Remembered& slot = cache_[key % remembered];
    const auto check = static_cast<std::uint32_t>(key >> 32);
    if (slot.check != check) slot = {check, network_->value(first_layer(position, key))};
    return slot.score;
  }

  // A search often wants the policy of the position that it has just evaluated.
  const network::FirstLayer& first_layer(const Position& position, std::uint64_t key) {
    if (std::exchange(activated_, key) != key) network_->activate(position, first_layer_);
    return first_layer_;
  }

  network::FirstLayer first_layer_{};
  std::optional<std::uint64_t> activated_;
  const network::Network* network_;
  WrittenEvaluation written_;
  std::vector<Remembered> cache_ = std::vector<Remembered>(remembered);
};

}  // namespace tiaojia
