#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/rules/moves.hpp"
#include "engine/solver/bits.hpp"

namespace tiaojia::python {

// A bit for each action, of which those past its end are 0. Most actions spare a piece, and they
// come last and are hardly ever legal, so that a set is usually short.
using ActionSet = std::span<const Word>;

void write_mask(ActionSet set, std::span<bool> mask);

// A variant's positions and moves as a network sees them. Saved networks depend on the numbering,
// which docs/python.md describes, so it must never change.
class Encoding {
 public:
  // The variant must outlive it.
  explicit Encoding(const Variant& variant);

  int observation_size() const { return 2 * variant_.board.size(); }
  int actions() const { return static_cast<int>(moves_.size()); }

  Move move(int action) const { return moves_[action]; }
  // The move must be legal in some position.
  int action(Move move) const {
    if (move.is_pass()) return pass_;
    const Path& path = paths_[move.from][move.to];
    if (move.spared == no_point) return path.plain;
    return path.first_sparing + count(path.sparable & (bit(move.spared) - 1));
  }

  // The room that a set of actions may need. Its last word is spare.
  std::size_t words_per_set() const { return std::max(moves_.size() / 64 + 2, least_room); }
  // It lies at the beginning of `room`, and is empty if there is no move.
  ActionSet find_legal(const Position& position, std::span<Word> room) const;

  void observe(const Position& position, std::span<float> observation) const;
  // With x to move, past the first ply. Throws RulesError for what `observe` cannot have written.
  Position position_of(std::span<const float> observation) const;

  // For each place in the image of an observation or a mask, the place that it is taken from.
  void permute_observation(const Symmetry& symmetry, std::span<std::int64_t> sources) const;
  void permute_actions(const Symmetry& symmetry, std::span<std::int64_t> sources) const;

 private:
  static constexpr std::size_t least_room = 8;

  // The actions from one point to another.
  struct Path {
    int plain = 0;
    int first_sparing = 0;
    Bitboard sparable = 0;
  };

  struct Origin {
    int first_plain = 0;
    Bitboard targets = 0;
  };

  ActionSet collect_legal(const Position& position, std::span<Word> room) const;

  const Variant& variant_;
  std::vector<Move> moves_;
  std::array<Origin, max_points> origins_;
  std::vector<std::array<Path, max_points>> paths_;
  int pass_ = 0;  // also the number of plain moves
};

}  // namespace tiaojia::python
