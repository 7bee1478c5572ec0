#pragma once

#include <cstdint>
#include <vector>

#include "engine/eval/encoder.hpp"

namespace tiaojia::network {

// The first layer's width is the file's own choice.
constexpr int width_step = 64;
constexpr int most_width = 512;
constexpr int second_width = 16;
constexpr int third_width = 32;

// The first layer's weights and neurons are whole numbers. Of the later layers, these are stored as
// multiples of 2^-bits.
constexpr int second_weight_bits = 16;
constexpr int later_weight_bits = 11;
constexpr int policy_weight_bits = 9;
constexpr int neuron_bits = 9;  // and biases

// One output says who wins and how soon, if the position is not drawn. It runs from about -1 for a
// loss at once to 1 for a win at once.
constexpr int score_per_output = 600;
// The other gives the logit that the position is decisive, which at 1 is as good as certain.
constexpr int logit_per_output = 8;

// Where each part lies among the weights of one bucket.
struct BucketLayout {
  explicit constexpr BucketLayout(int first_width) : width(first_width) {}

  int width;
  int first_bias = 0;
  int second = width;  // by output, then input
  int second_bias = second + second_width * width;
  int third = second_bias + second_width;  // by input, then output
  int third_bias = third + second_width * third_width;
  int output = third_bias + third_width;
  int output_bias = output + third_width;
  int decisive = output_bias + 1;
  int decisive_bias = decisive + third_width;
  int size = decisive_bias + 1;
};

struct Weights {
  int width = 0;
  int pieces = 0;                     // at the start of the games that it learned from
  std::vector<std::int8_t> first;     // by input, then output
  std::vector<std::int16_t> later;    // by bucket
  std::vector<std::int8_t> policy{};  // by row, then neuron; a file of format 1 has none
};

// The weights know positions with so many pieces, and up to those of the start.
inline int fewest_pieces(const Variant& variant, const Weights& weights) {
  return variant.switches.convert || !variant.switches.captures() ? weights.pieces : 1;
}

}  // namespace tiaojia::network
