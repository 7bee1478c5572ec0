#include "engine/trainer/learner.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace tiaojia::trainer {
namespace {

using network::first_width;
using network::second_width;

constexpr float unit = network::unit;
constexpr float most_weight = 127 / unit;
constexpr float most_first = network::most_first_output / unit;
constexpr float most_second = network::most_second_output / unit;
constexpr float mean_memory = 0.9F;
constexpr float square_memory = 0.995F;
constexpr int warm_up_steps = 100;

template <std::size_t Size>
void add_scaled(std::array<float, Size>& __restrict sum, const std::array<float, Size>& row,
                float scale) {
  // Written with vectors, since the compiler would rather interleave the loops around this one.
  using Lanes = float __attribute__((vector_size(32)));
#pragma GCC unroll 16
  for (std::size_t i = 0; i < Size; i += sizeof(Lanes) / sizeof(float)) {
    Lanes total;
    Lanes added;
    std::memcpy(&total, &sum[i], sizeof total);
    std::memcpy(&added, &row[i], sizeof added);
    total += added * scale;
    std::memcpy(&sum[i], &total, sizeof total);
  }
}

// Calls visit with the matching rows of several sets of parameters, after the limit of their
// values and the scale that they are stored at.
template <typename Visit, typename... Sets>
void for_each_row(Visit visit, Sets&... sets) {
  for (int i = 0; i < network::inputs; ++i) visit(most_weight, unit, sets.first[i]...);
  for (int i = 0; i < first_width; ++i) visit(most_weight, unit, sets.second[i]...);
  visit(16.F, unit, sets.first_bias...);
  visit(16.F, unit * unit, sets.second_bias...);
  visit(16.F, float{network::output_unit}, sets.output...);
}

// The places of the positive values, without a branch for each.
template <std::size_t Size>
int find_active(const std::array<float, Size>& values, std::array<std::uint8_t, Size>& places) {
  int size = 0;
  for (std::size_t i = 0; i < Size; ++i) {
    places[size] = static_cast<std::uint8_t>(i);
    size += values[i] > 0 ? 1 : 0;
  }
  return size;
}

}  // namespace

float squash(float output) { return output / std::sqrt(1 + output * output); }

Learner::Learner(Random& random) {
  const auto fill = [&](auto& row, double size) {
    for (float& value : row) value = static_cast<float>((2 * random.fraction() - 1) * size);
  };
  for (auto& row : values_.first) fill(row, 0.25);
  for (auto& row : values_.second) fill(row, 0.15);
  fill(values_.output, 0.2);
}

Learner::Learner(const network::Weights& weights) {
  for_each_row(
      [](float, float scale, auto& row, const auto& stored) {
        for (std::size_t i = 0; i < row.size(); ++i) row[i] = static_cast<float>(stored[i]) / scale;
      },
      values_, weights);
  values_.output_bias[0] = static_cast<float>(weights.output_bias) / (unit * network::output_unit);
}

network::Weights Learner::rounded() const {
  network::Weights weights{};
  for_each_row(
      [](float, float scale, const auto& row, auto& stored) {
        using Stored = std::remove_reference_t<decltype(stored[0])>;
        for (std::size_t i = 0; i < row.size(); ++i)
          stored[i] = static_cast<Stored>(std::lround(row[i] * scale));
      },
      values_, weights);
  weights.output_bias =
      static_cast<std::int32_t>(std::lround(values_.output_bias[0] * unit * network::output_unit));
  return weights;
}

float Learner::learn(const network::Encoder& encode, std::span<const Sample> batch, float rate) {
  for (int i = 0; i < first_width; ++i) {
    for (int j = 0; j < second_width; ++j) second_turned_[j][i] = values_.second[i][j];
  }
  float error = 0;
  for (const Sample& sample : batch)
    error += add_gradient(encode({sample.own, sample.enemy}), sample.target);
  step(rate * std::min(1.F, static_cast<float>(++steps_) / warm_up_steps));
  return error / static_cast<float>(batch.size());
}

float Learner::add_gradient(const network::Inputs& inputs, float target) {
  Row<first_width> first = values_.first_bias;
  for (int piece = 0; piece < inputs.size; ++piece)
    add_scaled(first, values_.first[inputs.active[piece]], 1);
  for (float& value : first) value = std::min(value, most_first);
  std::array<std::uint8_t, first_width> first_active;
  const int first_count = find_active(first, first_active);

  Row<second_width> second = values_.second_bias;
  for (int k = 0; k < first_count; ++k)
    add_scaled(second, values_.second[first_active[k]], first[first_active[k]]);
  std::array<std::uint8_t, second_width> second_active;
  const int second_count = find_active(second, second_active);
  float output = values_.output_bias[0];
  for (int k = 0; k < second_count; ++k) {
    output += std::min(second[second_active[k]], most_second) * values_.output[second_active[k]];
  }

  // This is the slope of a loss that, like cross-entropy, does not flatten where squash does.
  const float error = squash(output) - target;
  gradient_.output_bias[0] += error;
  Row<second_width> second_error;
  for (int j = 0; j < second_width; ++j) {
    second_error[j] = values_.output[j] * (second[j] > 0 ? error : 0);
    gradient_.output[j] += std::max(second[j], 0.F) * error;
  }
  add_scaled(gradient_.second_bias, second_error, 1);
  for (int k = 0; k < first_count; ++k)
    add_scaled(gradient_.second[first_active[k]], second_error, first[first_active[k]]);
  Row<first_width> first_error{};
  for (int k = 0; k < second_count; ++k)
    add_scaled(first_error, second_turned_[second_active[k]], second_error[second_active[k]]);
  for (int i = 0; i < first_width; ++i) {
    const float passed = first[i] > 0 ? first_error[i] : 0;
    first_error[i] = first[i] < most_first ? passed : 0;
  }
  add_scaled(gradient_.first_bias, first_error, 1);
  for (int piece = 0; piece < inputs.size; ++piece)
    add_scaled(gradient_.first[inputs.active[piece]], first_error, 1);
  return error * error;
}

void Learner::step(float rate) {
  const auto update = [rate](float limit, float, auto& __restrict values, auto& __restrict gradient,
                             auto& __restrict mean, auto& __restrict mean_square) {
    // Keeps a dead neuron's means from fading into denormal numbers, which are very slow.
    constexpr float tiny = 1e-12F;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const float slope = gradient[i] + tiny;
      gradient[i] = 0;
      mean[i] += (slope - mean[i]) * (1 - mean_memory);
      mean_square[i] += (slope * slope - mean_square[i]) * (1 - square_memory);
      const float moved = values[i] - rate * mean[i] / (std::sqrt(mean_square[i]) + 1e-5F);
      values[i] = std::min(std::max(moved, -limit), limit);
    }
  };
  for_each_row(update, values_, gradient_, mean_, mean_square_);
  update(16, 0, values_.output_bias, gradient_.output_bias, mean_.output_bias,
         mean_square_.output_bias);
}

}  // namespace tiaojia::trainer
