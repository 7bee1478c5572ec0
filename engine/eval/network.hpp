#pragma once

#include "engine/eval/weights.hpp"
#include "engine/support/instruction_set.hpp"
#include "engine/support/large_array.hpp"

namespace tiaojia::network {

// Guesses a position's value; docs/networks.md describes it. Threads may share it.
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
  // A score for the side to move.
  int evaluate(const Position& position) const;

 private:
  // Weights are in the orders that layers.hpp asks for.
  struct alignas(64) Bucket {
    std::array<std::int16_t, most_width> first_bias;
    std::array<std::int16_t, std::size_t{most_width} * second_width> second;
    std::array<std::int32_t, second_width> second_bias;
    std::array<std::int16_t, std::size_t{second_width} * third_width> third;
    std::array<std::int32_t, third_width> third_bias;
    std::array<std::int16_t, third_width> output;
    std::int32_t output_bias;
  };

  void arrange(Bucket& bucket, const std::int16_t* stored) const;
  template <typename Vectors>
  int evaluate_with(const Position& position) const;

  Encoder encode_;
  int windows_;
  int width_;
  int fewest_pieces_;
  int most_pieces_;
  InstructionSet instructions_;
  LargeArray<std::uint16_t> first_;
  std::vector<Bucket> buckets_ = std::vector<Bucket>(buckets);
};

}  // namespace tiaojia::network
