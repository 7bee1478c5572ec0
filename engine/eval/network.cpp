#include "engine/eval/network.hpp"

#include <functional>

#include "engine/eval/layers.hpp"

namespace tiaojia::network {
namespace {

static_assert(width_step % block_neurons == 0);
constexpr int second_shift = second_weight_bits - neuron_bits;

constexpr int place_in_layer(int input, int output, int outputs) {
  return (input / 2 * outputs + output) * 2 + input % 2;
}

// Bounded, so that no weights can make the difference of two overflow.
constexpr int logit_of(std::int32_t sum) {
  return std::clamp(sum / ((1 << policy_weight_bits) / logit_unit), -most_logit, most_logit);
}

}  // namespace

Network::Network(const Variant& variant, const Weights& weights, InstructionSet instructions)
    : encode_(variant),
      rows_(variant),
      windows_(static_cast<int>(encode_.windows().size())),
      width_(weights.width),
      fewest_pieces_(fewest_pieces(variant, weights)),
      most_pieces_(weights.pieces),
      instructions_(instructions),
      has_policy_(std::ranges::any_of(weights.policy, std::identity())),
      first_(weights.first.size() / 2),
      policy_(rows_.size() * width_) {
  std::ranges::copy(weights.policy, policy_.data());
  constexpr int half = block_neurons / 2;
  for (std::size_t block = 0; block < weights.first.size(); block += block_neurons) {
    const std::int8_t* stored = &weights.first[block];
    for (int i = 0; i < half; ++i) {
      first_[block / 2 + i] = (stored[i] + raised_by) | (stored[half + i] + raised_by) << 8;
    }
  }
  for (int bucket = 0; bucket < buckets; ++bucket) {
    arrange(buckets_[bucket], &weights.later[bucket * BucketLayout(width_).size]);
  }
}

void Network::arrange(Bucket& bucket, const std::int16_t* stored) const {
  const BucketLayout at(width_);
  for (int i = 0; i < width_; ++i) {
    bucket.first_bias[i] = stored[at.first_bias + i] - raised_by * windows_;
  }
  for (int j = 0; j < second_width; ++j) {
    bucket.second_bias[j] = stored[at.second_bias + j] << second_shift;
    for (int i = 0; i < width_; ++i) {
      bucket.second[place_in_layer(i, j, second_width)] = stored[at.second + j * width_ + i];
    }
  }
  for (int k = 0; k < third_width; ++k) {
    bucket.third_bias[k] = stored[at.third_bias + k] << later_weight_bits;
    bucket.output[k] = stored[at.output + k];
    bucket.decisive[k] = stored[at.decisive + k];
    for (int j = 0; j < second_width; ++j) {
      bucket.third[place_in_layer(j, k, third_width)] = stored[at.third + j * third_width + k];
    }
  }
  bucket.output_bias = stored[at.output_bias] << later_weight_bits;
  bucket.decisive_bias = stored[at.decisive_bias] << later_weight_bits;
}

void Network::activate(const Position& position, FirstLayer& first) const {
  with_vectors(instructions_, [&]<typename Vectors>(Vectors) {
    first.inputs = encode_(position);
    const auto& bias = buckets_[first.inputs.bucket].first_bias;
    const auto active = std::span(first.inputs.active).first(windows_);
    constexpr int stretch = 2 * block_neurons;  // its sums fit the registers of AVX2
    int at = 0;
    for (; at + stretch <= width_; at += stretch) {
      sum_rows<Vectors, stretch>(active, &first_[at / 2], width_, &bias[at], &first.neurons[at]);
    }
    if (at < width_) {
      sum_rows<Vectors, block_neurons>(active, &first_[at / 2], width_, &bias[at],
                                       &first.neurons[at]);
    }
  });
}

int Network::value(const FirstLayer& first) const {
  const Bucket& bucket = buckets_[first.inputs.bucket];
  std::uint32_t output = bucket.output_bias;
  std::uint32_t decisive = bucket.decisive_bias;
  with_vectors(instructions_, [&]<typename Vectors>(Vectors) {
    const auto second = pass_layer<Vectors>(std::span(first.neurons).first(width_),
                                            bucket.second.data(), bucket.second_bias, second_shift);
    const auto third =
        pass_layer<Vectors>(second, bucket.third.data(), bucket.third_bias, later_weight_bits);
    for (int i = 0; i < third_width; ++i) {
      output += third[i] * bucket.output[i];
      decisive += third[i] * bucket.decisive[i];
    }
  });
  constexpr int one = 1 << (neuron_bits + later_weight_bits);
  const std::int64_t if_decisive =
      std::int64_t{static_cast<std::int32_t>(output)} * score_per_output / one;
  const float logit =
      static_cast<float>(static_cast<std::int32_t>(decisive)) * logit_per_output / one;
  return static_cast<int>(std::rint(static_cast<float>(if_decisive) * probability_of(logit)));
}

void Network::rate(const FirstLayer& first, std::span<Candidate> moves) const {
  with_vectors(instructions_, [&]<typename Vectors>(Vectors) {
    const auto neurons = std::span(first.neurons).first(width_);
    for (auto& [taken, order, move] : moves) {
      const std::int8_t* rows = policy_.data();
      order = logit_of(dot<Vectors>(neurons, rows + rows_.of_move(first.inputs, move) * width_));
      if (taken == 0) continue;
      order +=
          logit_of(dot<Vectors>(neurons, rows + rows_.of_capture(first.inputs, taken) * width_));
    }
  });
}

}  // namespace tiaojia::network
