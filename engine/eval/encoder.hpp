#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "engine/rules/variant.hpp"

namespace tiaojia::network {

// The policy and the later layers have weights for each balance of material.
constexpr int buckets = 9;
constexpr int most_windows = 32;
constexpr std::size_t most_window_points = 5;

// The inputs that a position turns on: one for each window.
struct Inputs {
  std::array<std::uint16_t, most_windows> active;
  int bucket;
  int symmetry;  // by which the position was turned
};

// A window is a few points of a line, and has an input for each way to fill them. Captures and
// slides happen along lines, so the first layer sees them at once.
//
// Pieces count as the stronger side's or the weaker's, whoever is to move, and the position is
// turned so that the weaker side leans the same way every time. The network then has to learn
// only one of its images. Network files depend on all of this.
class Encoder {
 public:
  static constexpr int symmetries = 8;

  explicit Encoder(const Variant& variant);

  // A window's inputs follow those of the one before. In base three, a point's digit is 0 if it is
  // empty, 1 for the stronger side and 2 for the weaker, with the first point lowest.
  const std::vector<Line>& windows() const { return windows_; }
  int inputs() const { return inputs_; }

  Inputs operator()(const Position& position) const {
    const int own = count(position.own);
    const int enemy = count(position.enemy);
    const Bitboard weaker = own < enemy ? position.own : position.enemy;
    // Both sides in one loop, whose length is then the same every time and costs no wrong guess.
    const auto piece = [&](Point point) { return 2 * point + (weaker >> point & 1); };
    Leans leans{0, 1, 2, 3, 4, 5, 6, 7};
    for (const Point point : PointsOf(position.occupied())) leans += leans_[piece(point)];
    leans = least(leans, __builtin_shufflevector(leans, leans, 4, 5, 6, 7, 0, 1, 2, 3));
    leans = least(leans, __builtin_shufflevector(leans, leans, 2, 3, 0, 1, 6, 7, 4, 5));
    const int symmetry = std::min<int>(leans[0], leans[1]) % symmetries;
    const ByPiece<Steps>& steps = steps_[symmetry];
    Steps::Half low = empty_board_.low;
    Steps::Half high = empty_board_.high;
    for (const Point point : PointsOf(position.occupied())) {
      low += steps[piece(point)].low;
      high += steps[piece(point)].high;
    }
    return {std::bit_cast<decltype(Inputs::active)>(Steps{low, high}), buckets_[own][enemy],
            symmetry};
  }

 private:
  // One for each symmetry, whose number is in the low bits.
  using Leans = std::uint16_t __attribute__((vector_size(2 * symmetries)));
  // What a piece adds to the input of each window.
  struct alignas(64) Steps {
    using Half = std::uint16_t __attribute__((vector_size(most_windows)));
    Half low;
    Half high;
  };
  // For each point, a piece of the stronger side and one of the weaker.
  template <typename T>
  using ByPiece = std::array<T, std::size_t{2} * max_points>;

  static Leans least(Leans one, Leans other) { return one < other ? one : other; }

  std::array<ByPiece<Steps>, symmetries> steps_{};
  Steps empty_board_{};
  ByPiece<Leans> leans_{};
  std::array<std::array<std::uint8_t, max_points + 1>, max_points + 1> buckets_{};
  std::vector<Line> windows_;
  int inputs_ = 0;
};

}  // namespace tiaojia::network
