#pragma once

#include <span>

#include "engine/eval/logit.hpp"
#include "engine/eval/policy.hpp"
#include "engine/eval/weights.hpp"
#include "engine/rules/candidates.hpp"
#include "engine/support/instruction_set.hpp"
#include "engine/support/large_array.hpp"

namespace tiaojia::network {

// What the first layer makes of a position. Both the value and the policy come from it.
struct FirstLayer {
  alignas(64) std::array<std::int16_t, most_width> neurons;
  Inputs inputs;
};

// Guesses a position's value and best move; docs/networks.md describes it. Threads may share it.
class Network {
 public:
  // The weights must be for the variant's rules. All instructions give the same numbers.
  Network(const Variant& variant, const Weights& weights,
          InstructionSet instructions = best_instruction_set());

  // Whether it was trained on positions with this many pieces.
  bool knows(const Position& position) const {
    const int pieces = count(position.occupied());
    return pieces >= fewest_pieces_ && pieces <= most_pieces_;
  }
  bool has_policy() const { return has_policy_; }

  void activate(const Position& position, FirstLayer& first) const;
  // A score for the side to move.
  int value(const FirstLayer& first) const;
  // Sets each move's order to its logit. Without a policy, all are 0.
  void rate(const FirstLayer& first, std::span<Candidate> moves) const;

  int evaluate(const Position& position) const {
    FirstLayer first;
    activate(position, first);
    return value(first);
  }

 private:
  // Weights are in the orders that layers.hpp asks for.
  struct alignas(64) Bucket {
    std::array<std::int16_t, most_width> first_bias;
    std::array<std::int16_t, std::size_t{most_width} * second_width> second;
    std::array<std::int32_t, second_width> second_bias;
    std::array<std::int16_t, std::size_t{second_width} * third_width> third;
    std::array<std::int32_t, third_width> third_bias;
    std::array<std::int16_t, third_width> output;
    std::array<std::int16_t, third_width> decisive;
    std::int32_t output_bias;
    std::int32_t decisive_bias;
  };

  void arrange(Bucket& bucket, const std::int16_t* stored) const;

  Encoder encode_;
  PolicyRows rows_;
  int windows_;
  int width_;
  int fewest_pieces_;
  int most_pieces_;
  InstructionSet instructions_;
  bool has_policy_;
  LargeArray<std::uint16_t> first_;
  LargeArray<std::int8_t> policy_;
  std::vector<Bucket> buckets_ = std::vector<Bucket>(buckets);
};

}  // namespace tiaojia::network
