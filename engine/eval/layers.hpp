#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif
#ifdef __aarch64__
#include <arm_neon.h>
#endif
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

#include "engine/support/instruction_set.hpp"

// A network's arithmetic, written once for vectors of any size. A file may hold any weights, so all
// sums wrap around. Vectors are passed by reference: their size would change how calls are made.
namespace tiaojia::network {

inline std::int32_t as_one_number(const std::int16_t* pair) {
  std::int32_t both = 0;
  std::memcpy(&both, pair, sizeof both);
  return both;
}

// What differs between sets of instructions. Later layers take their inputs in pairs.
struct PortableVectors {
  using Words = std::uint16_t __attribute__((vector_size(16), may_alias));
  using Sums = std::uint32_t __attribute__((vector_size(16), may_alias));

  static void add_products(Sums& sums, const std::int16_t* pair, const std::int16_t* weights) {
#ifdef __wasm_simd128__
    sums += Sums(wasm_i32x4_dot_i16x8(wasm_v128_load32_splat(pair), wasm_v128_load(weights)));
#elif defined(__aarch64__)
    const int16x8_t inputs = vreinterpretq_s16_s32(vdupq_n_s32(as_one_number(pair)));
    const int16x8_t row = vld1q_s16(weights);
    sums += Sums(vpaddq_s32(vmull_s16(vget_low_s16(inputs), vget_low_s16(row)),
                            vmull_high_s16(inputs, row)));
#else
    // Many inputs are zero. With vectors, finding those costs about as much as it saves.
    if (pair[0] == 0 && pair[1] == 0) return;
    for (int i = 0; i < 4; ++i) sums[i] += pair[0] * weights[2 * i] + pair[1] * weights[2 * i + 1];
#endif
  }
  // Takes twice as many inputs and weights as there are sums, and adds each product to any of them.
  static void add_dot(Sums& sums, const std::int16_t* inputs, const std::int8_t* weights) {
#ifdef __wasm_simd128__
    sums += Sums(wasm_i32x4_dot_i16x8(wasm_v128_load(inputs), wasm_i16x8_load8x8(weights)));
#elif defined(__aarch64__)
    const int16x8_t neurons = vld1q_s16(inputs);
    const int16x8_t row = vmovl_s8(vld1_s8(weights));
    sums += Sums(vmlal_high_s16(vmull_s16(vget_low_s16(neurons), vget_low_s16(row)), neurons, row));
#else
    for (int i = 0; i < 4; ++i) sums[i] += inputs[i] * weights[i] + inputs[i + 4] * weights[i + 4];
#endif
  }
};

#ifdef __x86_64__
struct Avx2Vectors {
  using Words = std::uint16_t __attribute__((vector_size(32), may_alias));
  using Sums = std::uint32_t __attribute__((vector_size(32), may_alias));

  [[TIAOJIA_AVX2]] static void add_products(Sums& sums, const std::int16_t* pair,
                                            const std::int16_t* weights) {
    sums += Sums(_mm256_madd_epi16(_mm256_set1_epi32(as_one_number(pair)),
                                   *reinterpret_cast<const __m256i*>(weights)));
  }
  [[TIAOJIA_AVX2]] static void add_dot(Sums& sums, const std::int16_t* inputs,
                                       const std::int8_t* weights) {
    const __m256i row = _mm256_cvtepi8_epi16(*reinterpret_cast<const __m128i*>(weights));
    sums += Sums(_mm256_madd_epi16(*reinterpret_cast<const __m256i*>(inputs), row));
  }
};

struct Avx512Vectors {
  using Words = std::uint16_t __attribute__((vector_size(64), may_alias));
  using Sums = std::uint32_t __attribute__((vector_size(64), may_alias));

  [[TIAOJIA_AVX512]] static void add_products(Sums& sums, const std::int16_t* pair,
                                              const std::int16_t* weights) {
    sums +=
        Sums(_mm512_madd_epi16(_mm512_set1_epi32(as_one_number(pair)), _mm512_load_si512(weights)));
  }
  [[TIAOJIA_AVX512]] static void add_dot(Sums& sums, const std::int16_t* inputs,
                                         const std::int8_t* weights) {
    const __m512i row = _mm512_cvtepi8_epi16(*reinterpret_cast<const __m256i*>(weights));
    sums += Sums(_mm512_madd_epi16(_mm512_load_si512(inputs), row));
  }
};
#endif

// A word of the first layer holds the weights of two neurons that lie half a block apart, each
// raised so that it is not negative.
constexpr int block_neurons = 64;
constexpr int raised_by = 128;

// `Count` neurons of the first layer. A word is added whole, and its upper byte apart too; the
// difference is the lower one's sum.
template <typename Vectors, int Count>
[[gnu::always_inline]] inline void sum_rows(std::span<const std::uint16_t> active,
                                            const std::uint16_t* rows, int width,
                                            const std::int16_t* bias, std::int16_t* neurons) {
  using Words = Vectors::Words;
  constexpr int lanes = sizeof(Words) / 2;
  constexpr int vectors = Count / 2 / lanes;
  Words both[vectors]{};  // std::array would drop the attributes
  Words upper[vectors]{};
  for (const int input : active) {
    const auto* row = reinterpret_cast<const Words*>(rows + input * (width / 2));
#pragma GCC unroll 8
    for (int i = 0; i < vectors; ++i) {
      both[i] += row[i];
      upper[i] += row[i] >> 8;
    }
  }
#pragma GCC unroll 16
  for (int i = 0; i < 2 * vectors; ++i) {
    constexpr int half = block_neurons / 2;
    const int word = i / 2 * lanes;
    const int neuron = word / half * block_neurons + i % 2 * half + word % half;
    const Words sum = *reinterpret_cast<const Words*>(bias + neuron) +
                      (i % 2 == 1 ? upper[i / 2] : both[i / 2] - (upper[i / 2] << 8));
    using Signed = decltype(sum == sum);
    *reinterpret_cast<Words*>(neurons + neuron) = Words(Signed(sum) > 0 ? Signed(sum) : 0);
  }
}

// The weights are by pair of inputs, then output, then input within the pair.
template <typename Vectors, std::size_t Outputs>
[[gnu::always_inline]] inline std::array<std::int16_t, Outputs> pass_layer(
    std::span<const std::int16_t> inputs, const std::int16_t* weights,
    const std::array<std::int32_t, Outputs>& bias, int shift) {
  using Sums = Vectors::Sums;
  constexpr std::size_t lanes = sizeof(Sums) / 4;
  Sums sums[Outputs / lanes];
  std::memcpy(sums, bias.data(), sizeof sums);
  const std::size_t size = inputs.size();
#pragma GCC unroll 8
  for (std::size_t input = 0; input < size; input += 2) {
#pragma GCC unroll 8
    for (Sums& sum : sums) {
      Vectors::add_products(sum, &inputs[input], weights);
      weights += 2 * lanes;
    }
  }
  std::array<std::int32_t, Outputs> totals;
  std::memcpy(totals.data(), sums, sizeof sums);
  std::array<std::int16_t, Outputs> neurons;
  for (std::size_t i = 0; i < Outputs; ++i) {
    neurons[i] = std::clamp<int>(totals[i] >> shift, 0, std::numeric_limits<std::int16_t>::max());
  }
  return neurons;
}

// The number of inputs is a multiple of block_neurons.
template <typename Vectors>
[[gnu::always_inline]] inline std::int32_t dot(std::span<const std::int16_t> inputs,
                                               const std::int8_t* weights) {
  using Sums = Vectors::Sums;
  constexpr std::size_t lanes = sizeof(Sums) / 4;
  Sums sums{};
  for (std::size_t block = 0; block < inputs.size(); block += block_neurons) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < block_neurons; i += 2 * lanes) {
      Vectors::add_dot(sums, &inputs[block + i], weights + block + i);
    }
  }
  using Quarter = PortableVectors::Sums;
  Quarter quarters[lanes / 4];
  std::memcpy(quarters, &sums, sizeof sums);
  Quarter total{};
  for (const Quarter& quarter : quarters) total += quarter;
  total += __builtin_shufflevector(total, total, 2, 3, 0, 1);
  total += __builtin_shufflevector(total, total, 1, 0, 3, 2);
  return static_cast<std::int32_t>(total[0]);
}

// Calls work(Vectors{}), compiled for these instructions.
template <typename Work>
void with_vectors([[maybe_unused]] InstructionSet instructions, Work work) {
#ifdef __x86_64__
  if (instructions == InstructionSet::avx512)
    return run_with_avx512([&] { work(Avx512Vectors{}); });
  if (instructions != InstructionSet::portable) return run_with_avx2([&] { work(Avx2Vectors{}); });
#endif
  run_portably([&] { work(PortableVectors{}); });
}

}  // namespace tiaojia::network
