#pragma once

#include <span>
#include <vector>

#include "engine/eval/network.hpp"

namespace tiaojia::trainer {

// A target lies between -1 (lost) and 1 (won).
struct Sample {
  std::uint32_t own;
  std::uint32_t enemy;
  float target;
};

// What a network's output means as a target.
float squash(float output);

// One bucket of a network in floating point, fitted with Adam.
class Learner {
 public:
  static constexpr std::size_t batch_size = 512;

  explicit Learner(Random& random);
  explicit Learner(const network::Weights& weights);

  // One step; returns the mean squared error before it.
  float learn(const network::Encoder& encode, std::span<const Sample> batch, float rate);
  network::Weights rounded() const;

 private:
  template <std::size_t Size>
  using Row = std::array<float, Size>;
  struct alignas(32) Parameters {
    std::array<Row<network::first_width>, network::inputs> first;
    Row<network::first_width> first_bias;
    std::array<Row<network::second_width>, network::first_width> second;
    Row<network::second_width> second_bias;
    Row<network::second_width> output;
    Row<1> output_bias;
  };

  float add_gradient(const network::Inputs& inputs, float target);
  void step(float rate);

  Parameters values_{};
  Parameters gradient_{};
  Parameters mean_{};
  Parameters mean_square_{};
  // The second layer by output, so that the pass backwards runs along rows too.
  std::array<Row<network::first_width>, network::second_width> second_turned_{};
  int steps_ = 0;
};

}  // namespace tiaojia::trainer
