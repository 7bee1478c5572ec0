#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "engine/rules/variant.hpp"

// A small network that guesses a position's value; docs/engine.md describes it.
namespace tiaojia::network {

constexpr int most_points = 29;
constexpr int inputs = 2 * most_points;  // the mover's pieces, then the enemy's
constexpr int first_width = 128;
constexpr int second_width = 32;
constexpr int buckets = 9;  // a whole network for each balance of material

// Weights and the neurons' values are stored as multiples of 1/unit.
constexpr int unit = 64;
constexpr int most_first_output = 127;
constexpr int most_second_output = 2047;
constexpr int output_unit = 256;
constexpr int score_per_output = 200;

// One bucket, as a weights file holds it.
struct Weights {
  std::array<std::array<std::int8_t, first_width>, inputs> first;
  std::array<std::int16_t, first_width> first_bias;
  std::array<std::array<std::int8_t, second_width>, first_width> second;
  std::array<std::int32_t, second_width> second_bias;
  std::array<std::int16_t, second_width> output;
  std::int32_t output_bias;
};
using AllWeights = std::array<Weights, buckets>;

// The inputs that a position turns on: one for each piece.
struct Inputs {
  int bucket;
  int size;
  std::array<std::uint8_t, most_points> active;
};

// Turns a position so that the weaker side leans the same way every time. The network then has to
// learn only one of the images of a position.
class Encoder {
 public:
  explicit Encoder(const Variant& variant);

  int bucket(int own, int enemy) const { return buckets_[own][enemy]; }
  Inputs operator()(const Position& position) const {
    const int own = count(position.own);
    const int enemy = count(position.enemy);
    const Bitboard pieces = position.own | position.enemy << most_points;
    const auto& leans = own < enemy ? leans_if_weaker_ : leans_if_stronger_;
    Leans total = first_leans;
    for (const Point input : PointsOf(pieces)) total += leans[input];
    std::int16_t least = total[0];
    for (int i = 1; i < symmetries; ++i) least = std::min<std::int16_t>(least, total[i]);
    const auto& images = images_[least & (symmetries - 1)];
    Inputs result;
    result.bucket = bucket(own, enemy);
    result.size = 0;
    for (const Point input : PointsOf(pieces)) result.active[result.size++] = images[input];
    return result;
  }

 private:
  static constexpr int symmetries = 8;
  // One for each symmetry, whose number is in the low bits.
  using Leans = std::int16_t __attribute__((vector_size(2 * symmetries)));
  static constexpr Leans first_leans{0, 1, 2, 3, 4, 5, 6, 7};

  std::array<Leans, inputs> leans_if_weaker_{};
  std::array<Leans, inputs> leans_if_stronger_{};
  std::array<std::array<std::uint8_t, inputs>, symmetries> images_{};
  std::array<std::array<std::uint8_t, most_points + 1>, most_points + 1> buckets_{};
};

class Network {
 public:
  Network(const Variant& variant, const AllWeights& weights);

  // Whether it was trained on positions with this many pieces.
  bool knows(const Position& position) const {
    return contains(piece_counts_, count(position.occupied()));
  }
  // A score for the side to move.
  int evaluate(const Position& position) const;
  // The same number without vector instructions.
  int evaluate_portably(const Position& position) const;

  // A bucket in the order that the vector instructions want.
  struct alignas(64) Layers {
    std::array<std::array<std::int16_t, first_width>, inputs> first;
    std::array<std::int16_t, first_width> first_bias;
    // By group of four inputs, then output, then input within the group.
    std::array<std::int8_t, std::size_t{first_width} * second_width> second;
    std::array<std::int32_t, second_width> second_bias;
    std::array<std::int32_t, second_width> output;
    std::int32_t output_bias;
  };

 private:
  Encoder encode_;
  Bitboard piece_counts_;
  int (*forward_)(const Layers&, const Inputs&);
  std::array<Layers, buckets> layers_{};
};

// Throws if the bytes are not of the right size.
std::unique_ptr<AllWeights> read_weights(std::string_view bytes);

// Null for a variant that has none: a blocking game, or a user's own.
std::unique_ptr<Network> builtin_network(const Variant& variant);

}  // namespace tiaojia::network
