#include "engine/eval/network.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <algorithm>
#include <cstring>
#include <span>
#include <stdexcept>

#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::network {

std::span<const std::pair<std::string_view, std::string_view>> weights_files();

namespace {

constexpr int group = 4;
constexpr int weaker_side_lean = 8;

int bucket_of(int own, int enemy, bool converts) {
  if (own == 1 || enemy == 1) return own == 1 ? 0 : buckets - 1;
  if (own == 2 || enemy == 2) return own == 2 ? 1 : buckets - 2;
  return buckets / 2 + std::clamp((own - enemy) / (converts ? 2 : 1), -2, 2);
}

int finish(const Network::Layers& layers, const std::array<std::int32_t, second_width>& sums) {
  std::int32_t total = layers.output_bias;
  for (int i = 0; i < second_width; ++i) {
    total += std::clamp(sums[i] >> std::countr_zero(unsigned{unit}), 0, most_second_output) *
             layers.output[i];
  }
  return static_cast<int>(std::int64_t{total} * score_per_output /
                          (std::int64_t{unit} * output_unit));
}

int forward_portably(const Network::Layers& layers, const Inputs& given) {
  std::array<std::int16_t, first_width> first = layers.first_bias;
  for (int piece = 0; piece < given.size; ++piece) {
    const auto& row = layers.first[given.active[piece]];
    for (int i = 0; i < first_width; ++i) first[i] = static_cast<std::int16_t>(first[i] + row[i]);
  }
  for (std::int16_t& value : first) value = std::clamp<std::int16_t>(value, 0, most_first_output);
  std::array<std::int32_t, second_width> sums = layers.second_bias;
  const std::int8_t* weight = layers.second.data();
  for (int input = 0; input < first_width; input += group) {
    for (int i = 0; i < second_width; ++i) {
      for (int k = 0; k < group; ++k) sums[i] += first[input + k] * *weight++;
    }
  }
  return finish(layers, sums);
}

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics,modernize-avoid-c-arrays): std::array drops alignment.
[[gnu::target("avx2"), gnu::flatten]] int forward_with_avx2(const Network::Layers& layers,
                                                            const Inputs& given) {
  constexpr int first_vectors = first_width / 16;
  constexpr int second_vectors = second_width / 8;
  const auto vectors = [](const auto& values) { return reinterpret_cast<const __m256i*>(&values); };
  __m256i first[first_vectors];
#pragma GCC unroll 16
  for (int i = 0; i < first_vectors; ++i) first[i] = vectors(layers.first_bias)[i];
  for (int piece = 0; piece < given.size; ++piece) {
    const __m256i* row = vectors(layers.first[given.active[piece]]);
#pragma GCC unroll 16
    for (int i = 0; i < first_vectors; ++i) first[i] = _mm256_add_epi16(first[i], row[i]);
  }
  alignas(32) std::array<std::int32_t, first_width / group> groups;
#pragma GCC unroll 16
  for (int i = 0; i < first_vectors; i += 2) {
    const __m256i bytes =
        _mm256_max_epi8(_mm256_packs_epi16(first[i], first[i + 1]), _mm256_setzero_si256());
    // Packing interleaves the halves of its two arguments.
    reinterpret_cast<__m256i*>(&groups)[i / 2] = _mm256_permute4x64_epi64(bytes, 0b11011000);
  }
  __m256i second[second_vectors];
#pragma GCC unroll 16
  for (int i = 0; i < second_vectors; ++i) second[i] = vectors(layers.second_bias)[i];
  const __m256i* weights = vectors(layers.second);
#pragma GCC unroll 2
  for (const std::int32_t four : groups) {
    const __m256i values = _mm256_set1_epi32(four);
#pragma GCC unroll 16
    for (__m256i& sum : second) {
      const __m256i pairs = _mm256_maddubs_epi16(values, *weights++);
      sum = _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
  }
  std::array<std::int32_t, second_width> sums;
  std::memcpy(&sums, &second, sizeof sums);
  return finish(layers, sums);
}
// NOLINTEND(portability-simd-intrinsics,modernize-avoid-c-arrays)
#endif

auto fastest_forward() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return forward_with_avx2;
#endif
  return forward_portably;
}

}  // namespace

Encoder::Encoder(const Variant& variant) {
  if (variant.board.size() > most_points)
    throw std::invalid_argument("the board is too large for a network");
  for (int i = 0; i < symmetries; ++i) {
    const Symmetry& symmetry = variant.symmetries[i % variant.symmetries.size()];
    for (const Point point : PointsOf(variant.board.all())) {
      const Cell cell = variant.board.cell(symmetry.image[point]);
      const int lean = (cell.file + 2 * cell.rank) * symmetries;
      const int enemy = most_points + point;
      leans_if_weaker_[point][i] = leans_if_stronger_[enemy][i] =
          static_cast<std::int16_t>(lean * weaker_side_lean);
      leans_if_weaker_[enemy][i] = leans_if_stronger_[point][i] = static_cast<std::int16_t>(lean);
      images_[i][point] = symmetry.image[point];
      images_[i][enemy] = most_points + symmetry.image[point];
    }
  }
  for (int own = 0; own <= most_points; ++own) {
    for (int enemy = 0; enemy <= most_points; ++enemy) {
      buckets_[own][enemy] = bucket_of(own, enemy, variant.switches.convert);
    }
  }
}

Network::Network(const Variant& variant, const AllWeights& weights)
    : encode_(variant),
      piece_counts_(bit(count(variant.start.occupied()))),
      forward_(fastest_forward()) {
  if (!variant.switches.convert) piece_counts_ |= piece_counts_ - 1;
  for (int bucket = 0; bucket < buckets; ++bucket) {
    const Weights& stored = weights[bucket];
    Layers& layers = layers_[bucket];
    for (int input = 0; input < inputs; ++input) {
      std::ranges::copy(stored.first[input], layers.first[input].begin());
    }
    for (int input = 0; input < first_width; ++input) {
      for (int i = 0; i < second_width; ++i) {
        layers.second[(input / group * second_width + i) * group + input % group] =
            stored.second[input][i];
      }
    }
    layers.first_bias = stored.first_bias;
    layers.second_bias = stored.second_bias;
    std::ranges::copy(stored.output, layers.output.begin());
    layers.output_bias = stored.output_bias;
  }
}

int Network::evaluate(const Position& position) const {
  const Inputs given = encode_(position);
  return forward_(layers_[given.bucket], given);
}

int Network::evaluate_portably(const Position& position) const {
  const Inputs given = encode_(position);
  return forward_portably(layers_[given.bucket], given);
}

std::unique_ptr<AllWeights> read_weights(std::string_view bytes) {
  if (bytes.size() != sizeof(AllWeights))
    throw std::invalid_argument("the weights are for a network of another shape");
  auto weights = std::make_unique<AllWeights>();
  std::memcpy(weights.get(), bytes.data(), bytes.size());
  return weights;
}

std::unique_ptr<Network> builtin_network(const Variant& variant) {
  for (const auto& [file, bytes] : weights_files()) {
    if (file != variant.name + ".bin") continue;
    const Definition original = builtin_definition(variant.name);
    if (rules_signature(variant) != rules_signature(original) ||
        count(variant.start.occupied()) != count(original.start.occupied())) {
      break;
    }
    return std::make_unique<Network>(variant, *read_weights(bytes));
  }
  return nullptr;
}

}  // namespace tiaojia::network
