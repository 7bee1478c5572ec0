#pragma once

#include <vector>

#include "engine/rules/position.hpp"

namespace tiaojia {

// The positions of a game, with a hash index, so that nothing takes longer in a long game.
class PositionHistory {
 public:
  explicit PositionHistory(const Position& first) { push(first); }

  void push(const Position& position);
  void pop();

  const std::vector<Position>& positions() const { return positions_; }
  // How often the position has stood, at any ply.
  int occurrences(const Position& position) const {
    int found = 0;
    for (int index = newest_[bucket(position)]; index != none; index = links_[index].older) {
      found += positions_[index].repeats(position) ? 1 : 0;
    }
    return found;
  }
  // A hash of the positions up to and with that one.
  std::uint64_t digest(std::size_t index) const { return links_[index].digest; }

 private:
  static constexpr int none = -1;
  struct Link {
    std::uint64_t digest;
    int older;  // the next position of the same bucket
  };

  std::size_t bucket(const Position& position) const {
    return position.hash() & (newest_.size() - 1);
  }
  void link(std::size_t index);

  std::vector<Position> positions_;
  std::vector<Link> links_;
  std::vector<int> newest_;  // for each bucket; their number is a power of two
};

}  // namespace tiaojia
