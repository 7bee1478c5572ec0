#pragma once

#include <span>

#include "engine/solver/move_table.hpp"
#include "engine/solver/regions.hpp"

namespace tiaojia {

// One occupancy of standing pieces, with everything that does not depend on their colours. That is
// each point's slides, the capture patterns that fit, and the slot reached by adding the moving
// piece on each empty point. A sweep computes this once and uses it for all colourings.
class Scene {
 public:
  Scene(const Space& space, const MoveTable& moves)
      : space_(space),
        moves_(moves),
        row_(1, moves.row_words()),
        patterns_(moves.patterns()),
        empty_points_(space.layout.points() - space.pieces + 1) {}

  void set(Occupancy standing, Regions::Finder& finder) {
    const Layout& layout = space_.layout;
    standing_ = standing;
    swaps_known_ = 0;
    finder.list_added(standing, added_.data());
    Bitboard points = 0;
    int piece = 0;
    for (const Point number : PointsOf(standing)) {
      const Point point = layout.point(number);
      points |= bit(point);
      point_of_[piece] = point;
      piece_on_[point] = piece++;
    }
    points_ = points;
    moves_.look_up(standing, points, row_.data());
    patterns_end_ = moves_.list_patterns(row_.data(), patterns_.data());
  }

  Bitboard standing() const { return points_; }
  int piece_on(Point point) const { return piece_on_[point]; }
  Point point_of(int piece) const { return point_of_[piece]; }

  std::span<const Added> added() const { return std::span(added_).first(empty_points_); }
  const Added& added_on(Point point) const {
    const Occupancy below = space_.layout.images_of_point(point)[0] - 1;
    return added_[count(below & ~standing_)];
  }
  Bitboard slides(Point from) const { return row_.data()[from]; }
  Bitboard entangled() const { return moves_.entangled(); }
  // The patterns that at least one colouring matches, sorted by arrival point.
  std::span<const PlacedPattern> patterns() const { return {patterns_.data(), patterns_end_}; }

  auto swaps(int symmetry) {
    if (!contains(swaps_known_, symmetry)) {
      swaps_[symmetry].find(space_.layout, standing_, symmetry);
      swaps_known_ |= bit(symmetry);
    }
    return swaps_[symmetry].all();
  }

 private:
  const Space& space_;
  const MoveTable& moves_;
  SetArray row_;
  std::vector<PlacedPattern> patterns_;
  const PlacedPattern* patterns_end_ = nullptr;
  int empty_points_;

  Occupancy standing_ = 0;
  Bitboard points_ = 0;
  std::array<Added, max_points> added_{};
  std::array<std::uint16_t, max_points> piece_on_{};
  std::array<std::uint16_t, max_points> point_of_{};
  std::array<Swaps, Layout::max_symmetries> swaps_{};
  Bitboard swaps_known_ = 0;
};

}  // namespace tiaojia
