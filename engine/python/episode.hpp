#pragma once

#include <vector>

#include "engine/rules/game.hpp"

namespace tiaojia::python {

// The history of one game among thousands. A Game in its place waits for memory several times a
// move, and those waits would be most of a step of the environment.
class Episode {
 public:
  explicit Episode(const Position& first) { restart(first); }

  const Position& position() const { return position_; }
  // Keeps the memory of the game before.
  void restart(const Position& first);
  [[gnu::always_inline]] void prefetch(const Position& next) const {
    __builtin_prefetch(&groups_[next.hash() & (groups_.size() - 1)]);
    __builtin_prefetch(&positions_.back() + 1);
  }
  // True if the new position stands for the third time.
  bool advance(const Position& next) {
    position_ = next;
    positions_.push_back(next);
    if (positions_.size() > positions_per_group * groups_.size()) [[unlikely]]
      widen();
    return note(next) && stands_thrice();
  }

  Game to_game(const VariantPtr& variant) const;

 private:
  // Of 64 classes of positions, those that have stood once and twice.
  struct Group {
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
  };
  static constexpr std::size_t positions_per_group = 10;
  static constexpr std::size_t fewest_groups = 64;

  // Whether its class had stood twice already. Only then need the positions be read.
  bool note(const Position& position) {
    const std::uint64_t hash = position.hash();
    const std::uint64_t flag = bit(static_cast<int>(hash >> 58));
    Group& group = groups_[hash & (groups_.size() - 1)];
    const bool twice = (group.twice & flag) != 0;
    group.twice |= group.once & flag;
    group.once |= flag;
    return twice;
  }
  void widen();
  bool stands_thrice() const;

  Position position_;
  std::vector<Position> positions_;
  std::vector<Group> groups_;  // their number is a power of two
};

}  // namespace tiaojia::python
