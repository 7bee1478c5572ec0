#include "engine/solver/layout.hpp"

#include <algorithm>

#include "engine/solver/bits.hpp"

namespace tiaojia {
namespace {

// An orbit is a set of points that the symmetries map onto each other. The largest orbits get the
// highest bits, because they most often decide which image is the smallest.
std::vector<Point> points_by_orbit(const Variant& variant) {
  std::vector<Bitboard> orbits;
  for (Bitboard rest = variant.board.all(); rest != 0; rest &= ~orbits.back()) {
    orbits.push_back(0);
    for (const Symmetry& symmetry : variant.symmetries) {
      orbits.back() |= bit(symmetry.image[lowest(rest)]);
    }
  }
  std::ranges::stable_sort(orbits, {}, count);
  std::vector<Point> order;
  for (const Bitboard orbit : orbits) {
    for (const Point point : PointsOf(orbit)) order.push_back(point);
  }
  return order;
}

}  // namespace

Layout::Layout(const Variant& variant)
    : points_(variant.board.size()),
      symmetries_(static_cast<int>(variant.symmetries.size())),
      point_of_(points_by_orbit(variant)),
      by_byte_((points_ + 7) / 8) {
  for (int number = 0; number < points_; ++number) {
    for (int i = 0; i < max_symmetries; ++i) {
      const auto& image = variant.symmetries[i < symmetries_ ? i : 0].image;
      const auto source = std::ranges::find(image, point_of_[number]) - image.begin();
      for (int byte = 0; byte < 256; ++byte) {
        if (contains(byte, static_cast<int>(source % 8)))
          by_byte_[source / 8][byte][i] |= bit(number);
      }
    }
  }
  for (const auto& table : by_byte_) {
    std::ranges::transform(table, first_two_by_byte_.emplace_back().begin(),
                           [](const Images& images) { return std::array{images[0], images[1]}; });
  }
  for (const Point point : point_of_) by_number_.push_back(images_of(bit(point)));
  for (const Images& images : by_number_) mirrored_pairs_ |= images[0] & images[1] >> 1;
}

Bitboard Layout::points_of(Occupancy occupancy) const {
  Bitboard points = 0;
  for (const Point number : PointsOf(occupancy)) points |= bit(point_of_[number]);
  return points;
}

int Layout::self_symmetries(Occupancy occupancy) const {
  const Images images = images_of(points_of(occupancy));
  return static_cast<int>(std::count(images.begin(), images.begin() + symmetries_, occupancy));
}

Position Layout::position_at(Place place) const {
  const Occupancy own = scatter_bits(place.colouring, place.occupancy);
  return {points_of(own), points_of(place.occupancy ^ own), 1, Side::x};
}

}  // namespace tiaojia
