#include "engine/eval/network.hpp"

#include "engine/eval/layers.hpp"

namespace tiaojia::network {
namespace {

static_assert(width_step % block_neurons == 0);
constexpr int second_shift = second_weight_bits - neuron_bits;

constexpr int place_in_layer(int input, int output, int outputs) {
  return (input / 2 * outputs + output) * 2 + input % 2;
}

}  // namespace

Network::Network(const Variant& variant, const Weights& weights, InstructionSet instructions)
    : encode_(variant),
      windows_(static_cast<int>(encode_.windows().size())),
      width_(weights.width),
      fewest_pieces_(fewest_pieces(variant, weights)),
      most_pieces_(weights.pieces),
      instructions_(instructions),
      first_(weights.first.size() / 2) {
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
    for (int j = 0; j < second_width; ++j) {
      bucket.third[place_in_layer(j, k, third_width)] = stored[at.third + j * third_width + k];
    }
  }
  bucket.output_bias = stored[at.output_bias] << later_weight_bits;
}

template <typename Vectors>
[[gnu::always_inline]] inline int Network::evaluate_with(const Position& position) const {
  const Inputs inputs = encode_(position);
  const Bucket& bucket = buckets_[inputs.bucket];
  const auto active = std::span(inputs.active).first(windows_);
  alignas(64) std::array<std::int16_t, most_width> first;
  constexpr int stretch = 2 * block_neurons;  // its sums fit the registers of AVX2
  int at = 0;
  for (; at + stretch <= width_; at += stretch) {
    sum_rows<Vectors, stretch>(active, &first_[at / 2], width_, &bucket.first_bias[at], &first[at]);
  }
  if (at < width_) {
    sum_rows<Vectors, block_neurons>(active, &first_[at / 2], width_, &bucket.first_bias[at],
                                     &first[at]);
  }
  const auto second = pass_layer<Vectors>(std::span(first).first(width_), bucket.second.data(),
                                          bucket.second_bias, second_shift);
  const auto third =
      pass_layer<Vectors>(second, bucket.third.data(), bucket.third_bias, later_weight_bits);
  std::uint32_t sum = bucket.output_bias;
  for (int i = 0; i < third_width; ++i) sum += third[i] * bucket.output[i];
  return static_cast<int>(std::int64_t{static_cast<std::int32_t>(sum)} * score_per_output /
                          (1 << (neuron_bits + later_weight_bits)));
}

int Network::evaluate(const Position& position) const {
  int score = 0;
  switch (instructions_) {
#ifdef __x86_64__
    case InstructionSet::avx512:
      run_with_avx512([&] { score = evaluate_with<Avx512Vectors>(position); });
      break;
    case InstructionSet::avx2_with_pext:
    case InstructionSet::avx2:
      run_with_avx2([&] { score = evaluate_with<Avx2Vectors>(position); });
      break;
#endif
    default:
      run_portably([&] { score = evaluate_with<PortableVectors>(position); });
  }
  return score;
}

}  // namespace tiaojia::network
