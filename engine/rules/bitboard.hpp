#pragma once

#include <bit>
#include <cstdint>

namespace tiaojia {

// Points are numbered from 0, rank by rank from the bottom left, skipping cells that are no point.
using Point = std::uint8_t;
using Bitboard = std::uint64_t;

constexpr int max_points = 64;
constexpr Point no_point = 0xFF;

constexpr Bitboard bit(int point) { return Bitboard{1} << point; }
constexpr int count(Bitboard points) { return std::popcount(points); }
constexpr bool contains(Bitboard points, int point) { return ((points >> point) & 1) != 0; }
constexpr bool several(Bitboard points) { return (points & (points - 1)) != 0; }
constexpr Point lowest(Bitboard points) { return static_cast<Point>(std::countr_zero(points)); }
constexpr Point highest(Bitboard points) { return static_cast<Point>(std::bit_width(points) - 1); }

// Visits a bitboard's points in rising order: for (Point point : PointsOf(pieces)).
class PointsOf {
 public:
  explicit constexpr PointsOf(Bitboard points) : rest_(points) {}

  constexpr PointsOf begin() const { return *this; }
  static constexpr PointsOf end() { return PointsOf(0); }
  constexpr Point operator*() const { return lowest(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const PointsOf&) const = default;

 private:
  Bitboard rest_;
};

}  // namespace tiaojia
