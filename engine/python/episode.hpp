#pragma once

#include <vector>

#include "engine/rules/game.hpp"

namespace tiaojia::python {

// The history of one game among thousands. A Game in its place waits for memory several times a
// move, and those waits would be most of a step of the environment.
class Episode {
 public:
  Episode(const Variant& variant, const Position& first) : variant_(&variant) { restart(first); }

  const Position& position() const { return position_; }
  // Keeps the memory of the game before.
  void restart(const Position& first);
  [[gnu::always_inline]] void prefetch(const Position& next) const {
    __builtin_prefetch(&groups_[digest_of(next) & (groups_.size() - 1)]);
    __builtin_prefetch(plies_.data() + plies_.size());
  }
  // True if `next`, to which the move leads, stands for the third time.
  bool advance(Move move, const Position& next) {
    position_ = next;
    if (plies_.size() >= positions_per_group * groups_.size()) [[unlikely]]
      widen();
    const Digest digest = digest_of(next);
    Ply& ply = plies_.emplace_back();
    ply.digest = digest;
    ply.move = move;
    return note(digest) && stands_thrice();
  }

  Game to_game(const VariantPtr& variant) const;

 private:
  using Digest = std::uint32_t;
  // A position is kept as the move that led to it, in a third of the memory.
  struct Ply {
    Digest digest;
    Move move;
  };
  // Of 64 classes of positions, those that have stood once and twice.
  struct Group {
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
  };
  static constexpr std::size_t positions_per_group = 10;
  static constexpr std::size_t fewest_groups = 64;

  static Digest digest_of(const Position& position) { return static_cast<Digest>(position.hash()); }
  // Whether its class had stood twice already. Only then need the plies be read.
  bool note(Digest digest) {
    const std::uint64_t flag = bit(static_cast<int>(digest >> 26));
    Group& group = groups_[digest & (groups_.size() - 1)];
    const bool twice = (group.twice & flag) != 0;
    group.twice |= group.once & flag;
    group.once |= flag;
    return twice;
  }
  void widen();
  bool stands_thrice() const;

  Position position_;
  std::vector<Ply> plies_;
  std::vector<Group> groups_;  // their number is a power of two
  Position first_;
  const Variant* variant_;
};

}  // namespace tiaojia::python
