#pragma once

#include "engine/eval/weights.hpp"
#include "engine/support/large_array.hpp"

namespace tiaojia::network {

// Guesses a position's value; docs/networks.md describes it. Threads may share it.
class Network {
 public:
  // The weights must be for the variant's rules.
  Network(const Variant& variant, const Weights& weights);

  // Whether it was trained on positions with this many pieces.
  bool knows(const Position& position) const {
    const int pieces = count(position.occupied());
    return pieces >= fewest_pieces_ && pieces <= most_pieces_;
  }
  // A score for the side to move.
  int evaluate(const Position& position) const { return (this->*evaluate_)(position); }
  // The same number without vector instructions.
  int evaluate_portably(const Position& position) const;

 private:
  // The weights of a later layer are by pair of inputs, then output, then input within the pair.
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
  int evaluate_with_avx2(const Position& position) const;

  Encoder encode_;
  int windows_;
  int width_;
  int fewest_pieces_;
  int most_pieces_;
  int (Network::*evaluate_)(const Position&) const = &Network::evaluate_portably;
  // Each weight is raised by 128. Of every 32 neurons, the first 16 are at the even places.
  LargeArray<std::uint8_t> first_;
  std::vector<Bucket> buckets_ = std::vector<Bucket>(buckets);
};

}  // namespace tiaojia::network
