#include "engine/eval/network.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <cstring>
#include <limits>
#include <span>

// A file may hold any weights, so sums wrap around as the vector instructions' do.
namespace tiaojia::network {
namespace {

constexpr int raise = 128;
constexpr int second_shift = second_weight_bits - neuron_bits;

constexpr int place_in_row(int neuron) {
  return neuron / 32 * 32 + neuron % 16 * 2 + neuron / 16 % 2;
}

constexpr int place_in_layer(int input, int output, int outputs) {
  return (input / 2 * outputs + output) * 2 + input % 2;
}

template <std::size_t Outputs>
std::array<std::int16_t, Outputs> pass_layer(std::span<const std::int16_t> values,
                                             const std::int16_t* weights,
                                             const std::array<std::int32_t, Outputs>& bias,
                                             int shift) {
  auto sums = std::bit_cast<std::array<std::uint32_t, Outputs>>(bias);
  for (std::size_t input = 0; input < values.size(); input += 2, weights += 2 * Outputs) {
    if (values[input] == 0 && values[input + 1] == 0) continue;
    for (std::size_t i = 0; i < Outputs; ++i) {
      sums[i] += values[input] * weights[2 * i] + values[input + 1] * weights[2 * i + 1];
    }
  }
  std::array<std::int16_t, Outputs> neurons;
  for (std::size_t i = 0; i < Outputs; ++i) {
    neurons[i] = std::clamp<int>(static_cast<std::int32_t>(sums[i]) >> shift, 0,
                                 std::numeric_limits<std::int16_t>::max());
  }
  return neurons;
}

int score_of(const std::array<std::int16_t, third_width>& neurons,
             const std::array<std::int16_t, third_width>& weights, std::uint32_t sum) {
  for (int i = 0; i < third_width; ++i) sum += neurons[i] * weights[i];
  return static_cast<int>(std::int64_t{static_cast<std::int32_t>(sum)} * score_per_output /
                          (1 << (neuron_bits + later_weight_bits)));
}

}  // namespace

Network::Network(const Variant& variant, const Weights& weights)
    : encode_(variant),
      windows_(static_cast<int>(encode_.windows().size())),
      width_(weights.width),
      fewest_pieces_(fewest_pieces(variant, weights)),
      most_pieces_(weights.pieces),
      first_(weights.first.size()) {
  for (std::size_t block = 0; block < weights.first.size(); block += 32) {
    std::array<std::uint8_t, 32> raised;
    for (int i = 0; i < 32; ++i) raised[place_in_row(i)] = weights.first[block + i] + raise;
    std::ranges::copy(raised, &first_[block]);
  }
  for (int bucket = 0; bucket < buckets; ++bucket) {
    arrange(buckets_[bucket], &weights.later[bucket * BucketLayout(width_).size]);
  }
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) evaluate_ = &Network::evaluate_with_avx2;
#endif
}

void Network::arrange(Bucket& bucket, const std::int16_t* stored) const {
  const BucketLayout at(width_);
  for (int i = 0; i < width_; ++i) {
    bucket.first_bias[i] = stored[at.first_bias + i] - raise * windows_;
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

int Network::evaluate_portably(const Position& position) const {
  const Inputs inputs = encode_(position);
  const Bucket& bucket = buckets_[inputs.bucket];
  std::array<std::int16_t, most_width> first;
  for (int block = 0; block < width_; block += 32) {
    std::array<std::int16_t, 32> sums;
    std::copy_n(&bucket.first_bias[block], 32, sums.begin());
    for (int window = 0; window < windows_; ++window) {
      const std::uint8_t* row = &first_[inputs.active[window] * width_ + block];
      for (int i = 0; i < 16; ++i) {
        sums[i] += row[2 * i];
        sums[16 + i] += row[2 * i + 1];
      }
    }
    for (int i = 0; i < 32; ++i) first[block + i] = std::max<std::int16_t>(sums[i], 0);
  }
  const auto second = pass_layer(std::span(first).first(width_), bucket.second.data(),
                                 bucket.second_bias, second_shift);
  const auto third = pass_layer(second, bucket.third.data(), bucket.third_bias, later_weight_bits);
  return score_of(third, bucket.output, bucket.output_bias);
}

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics,modernize-avoid-c-arrays): std::array drops alignment.
namespace {

const __m256i* vectors(const void* values) { return static_cast<const __m256i*>(values); }

// `Vectors` times 32 neurons of the first layer. Two neurons' bytes are added as one number, and
// the upper one apart too; the difference is the lower one's sum.
template <int Vectors>
[[gnu::target("avx2")]] inline void sum_rows(std::span<const std::uint16_t> active,
                                             const std::uint8_t* rows, int width,
                                             const std::int16_t* bias, std::int16_t* neurons) {
  __m256i both[Vectors]{};
  __m256i upper[Vectors]{};
  for (const int input : active) {
    const __m256i* row = vectors(rows + input * width);
#pragma GCC unroll 4
    for (int i = 0; i < Vectors; ++i) {
      both[i] = _mm256_add_epi16(both[i], row[i]);
      upper[i] = _mm256_add_epi16(upper[i], _mm256_srli_epi16(row[i], 8));
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < 2 * Vectors; ++i) {
    const __m256i sum = i % 2 == 1
                            ? upper[i / 2]
                            : _mm256_sub_epi16(both[i / 2], _mm256_slli_epi16(upper[i / 2], 8));
    reinterpret_cast<__m256i*>(neurons)[i] =
        _mm256_max_epi16(_mm256_add_epi16(sum, vectors(bias)[i]), _mm256_setzero_si256());
  }
}

template <std::size_t Outputs>
[[gnu::target("avx2")]] inline void pass_layer_with_avx2(
    std::span<const std::int16_t> values, const std::int16_t* weights,
    const std::array<std::int32_t, Outputs>& bias, int shift,
    std::array<std::int16_t, Outputs>& neurons) {
  __m256i sums[Outputs / 8];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < Outputs / 8; ++i) sums[i] = vectors(&bias)[i];
  const __m256i* weight = vectors(weights);
  const std::size_t size = values.size();
#pragma GCC unroll 8
  for (std::size_t input = 0; input < size; input += 2) {
    std::int32_t pair = 0;
    std::memcpy(&pair, &values[input], sizeof pair);
#pragma GCC unroll 4
    for (__m256i& sum : sums) {
      sum = _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), *weight++));
    }
  }
#pragma GCC unroll 2
  for (std::size_t i = 0; i < Outputs / 16; ++i) {
    const __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(sums[2 * i], shift),
                                              _mm256_srai_epi32(sums[2 * i + 1], shift));
    // Packing interleaves the halves of its two arguments.
    _mm256_storeu_si256(
        reinterpret_cast<__m256i*>(&neurons) + i,
        _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0b11011000), _mm256_setzero_si256()));
  }
}

}  // namespace

[[gnu::target("avx2"), gnu::flatten]] int Network::evaluate_with_avx2(
    const Position& position) const {
  const Inputs inputs = encode_(position);
  const Bucket& bucket = buckets_[inputs.bucket];
  const auto active = std::span(inputs.active).first(windows_);
  alignas(32) std::array<std::int16_t, most_width> first;
  int done = 0;
  for (; done + 128 <= width_; done += 128) {
    sum_rows<4>(active, &first_[done], width_, &bucket.first_bias[done], &first[done]);
  }
  if (done < width_) {
    sum_rows<2>(active, &first_[done], width_, &bucket.first_bias[done], &first[done]);
  }
  std::array<std::int16_t, second_width> second;
  pass_layer_with_avx2(std::span(first).first(width_), bucket.second.data(), bucket.second_bias,
                       second_shift, second);
  std::array<std::int16_t, third_width> third;
  pass_layer_with_avx2(second, bucket.third.data(), bucket.third_bias, later_weight_bits, third);
  return score_of(third, bucket.output, bucket.output_bias);
}
// NOLINTEND(portability-simd-intrinsics,modernize-avoid-c-arrays)
#endif

}  // namespace tiaojia::network
