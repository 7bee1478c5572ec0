#pragma once

#include <vector>

#include "engine/rules/game.hpp"

namespace tiaojia::python {

// A game so far, in little memory.
struct History {
  using Digest = std::uint32_t;
  // A position is kept as the move that led to it, in a third of the memory.
  struct Ply {
    Digest digest;
    Move move;
  };

  explicit History(const Position& start) : position(start), first(start) {}
  explicit History(const Game& game);

  static Digest digest_of(const Position& position) { return static_cast<Digest>(position.hash()); }
  Game to_game(const VariantPtr& variant) const;

  Position position;
  std::vector<Ply> plies;
  Position first;
};

// The history of one game among thousands. A Game in its place waits for memory several times a
// move, and those waits would be most of a step of the environment.
class Episode {
 public:
  Episode(const Variant& variant, History start) : history_(std::move(start)), variant_(&variant) {
    regroup();
  }

  const Position& position() const { return history_.position; }
  const History& history() const { return history_; }
  // Keeps the memory of the game before.
  void restart(const History& start) {
    history_ = start;
    regroup();
  }
  [[gnu::always_inline]] void prefetch(const Position& next) const {
    __builtin_prefetch(&groups_[History::digest_of(next) & (groups_.size() - 1)]);
    __builtin_prefetch(history_.plies.data() + history_.plies.size());
  }
  // True if `next`, to which the move leads, stands for the third time.
  bool advance(Move move, const Position& next) {
    history_.position = next;
    if (history_.plies.size() >= positions_per_group * groups_.size()) [[unlikely]]
      regroup();
    const History::Digest digest = History::digest_of(next);
    History::Ply& ply = history_.plies.emplace_back();
    ply.digest = digest;
    ply.move = move;
    return note(digest) && stands_thrice();
  }

 private:
  // Of 64 classes of positions, those that have stood once and twice.
  struct Group {
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
  };
  static constexpr std::size_t positions_per_group = 10;
  static constexpr std::size_t fewest_groups = 64;

  // Whether its class had stood twice already. Only then need the plies be read.
  bool note(History::Digest digest) {
    const std::uint64_t flag = bit(static_cast<int>(digest >> 26));
    Group& group = groups_[digest & (groups_.size() - 1)];
    const bool twice = (group.twice & flag) != 0;
    group.twice |= group.once & flag;
    group.once |= flag;
    return twice;
  }
  // Notes the whole history anew, in enough groups for it to go on.
  void regroup();
  bool stands_thrice() const;

  std::vector<Group> groups_;  // their number is a power of two
  History history_;
  const Variant* variant_;
};

}  // namespace tiaojia::python
