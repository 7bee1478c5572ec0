#pragma once

#include "engine/rules/moves.hpp"
#include "engine/solver/arrivals.hpp"
#include "engine/solver/slot_set.hpp"

// A sweep looks one move ahead from every position, using bit sets. space.hpp defines the terms.
//
// Fix the n - 1 standing pieces (a Scene) and put the moving piece on any empty point. The result
// of a move depends on where the piece arrives, not on where it came from. So each scene takes
// three steps:
//
// 1. For each empty point, read the set of colourings in which arriving there reaches a target.
// 2. Correct those sets for the captures that the arrival makes (arrivals.hpp).
// 3. For each starting point, write the union of the sets of the points that it can move to.
//
// In a search for wins, a target is a position that the opponent is known to lose. In a search for
// losses, a target is a position that the opponent is not known to win. A move to such a position
// is called an escape, and a position with no escape is lost.

namespace tiaojia {

// A sweep for wins adds to `found` each position that has a winning move. A sweep for losses adds
// each position that has an escape, with its colouring reversed.
struct SweepGoal {
  Verdict sought;
  Plane* found;
  // If set, only moves into these slots are tried. That finds every new win. It would miss escapes,
  // so a sweep for losses cannot use it.
  const SlotSet* only_into = nullptr;
};

// One thread's share of a sweep for one goal.
template <typename Sets>
class Sweep {
 public:
  Sweep(const Space& space, KnownPlanes known, SweepGoal goal)
      : variant_(*space.variant),
        turned_((goal.sought == Verdict::win ? known.losses : known.wins)[0]),
        moves_again_((goal.sought == Verdict::win ? known.wins : known.losses)[0]),
        found_((*goal.found)[0]),
        only_into_(goal.only_into),
        slot_shift_(lowest(space.words_per_slot())),
        invert_(goal.sought == Verdict::win ? 0 : ~Word{0}),
        own_(goal.sought == Verdict::win ? 1 : 0),
        lone_(own_ == 1 ? 0 : bit(space.pieces - 1) - 1),
        sets_(space.words_per_slot() / 2, own_),
        arrivals_(variant_, sets_, space.pieces - 1, own_),
        memory_(max_points + 2, sets_.words()) {}
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  // Call this for each scene one step before add_moves().
  void look_ahead(const Scene& next) {
    present_ = coming_;
    const Word all = bit(static_cast<int>(next.added().size())) - 1;
    coming_ = only_into_ != nullptr ? select_and_prefetch(next) : Selection{~Bitboard{0}, all, all};
  }

  // Also prefetches the next scene's slots, a few at a time, so that memory can keep up.
  void add_moves(Scene& scene, const Scene& next) {
    const Selection selected = present_;
    if (selected.arrivals == 0) return;
    const bool again = variant_.switches.extra_turn;
    const bool fetches = only_into_ == nullptr;
    const Added* present = scene.added().data();
    const Added* coming = next.added().data();
    for (const Point index : PointsOf(selected.to_read)) {
      if (fetches) prefetch(turned_ + coming[index].word);
      read(scene, present[index], turned_, arriving_on(present[index].point));
    }
    if (again) {
      for (const PlacedPattern& pattern : next.patterns()) {
        prefetch(moves_again_ + next.added_on(pattern.arrival).word);
      }
    }
    play_captures(scene, selected.arrivals);
    const Bitboard guarded = variant_.switches.guarded;
    const Bitboard leaps = variant_.switches.leap_from;
    for (const Point index : PointsOf(selected.to_write)) {
      if (fetches) prefetch(found_ + coming[index].word);
      const Added& from = present[index];
      const Bitboard slides = scene.slides(from.point);
      Local found(scratch());
      if (slides == 0 || ((slides & guarded) | (leaps >> from.point & 1)) != 0) [[unlikely]] {
        find_unusual_departures(scene, from);
        if (Local::fixed) sets_.copy(found, scratch());
      } else {
        sets_.unite_chosen(found, arriving_on(0), slides & selected.arrivals);
      }
      write(scene, from, found);
    }
  }

 private:
  using Local = typename Sets::Local;

  // The moves of a scene that are tried.
  struct Selection {
    Bitboard arrivals = 0;
    // One bit per element of Scene::added().
    Word to_read = 0;
    Word to_write = 0;
  };

  Selection select_and_prefetch(const Scene& scene) const {
    const std::span<const Added> added = scene.added();
    Selection selected;
    for (std::size_t index = 0; index < added.size(); ++index) {
      const Word wanted = only_into_->run_from(added[index].word >> slot_shift_) & 1;
      selected.arrivals |= wanted << added[index].point;
      selected.to_read |= wanted << index;
    }
    if (selected.arrivals == 0) return selected;
    for (const Point index : PointsOf(selected.to_read)) prefetch(turned_ + added[index].word);
    for (std::size_t index = 0; index < added.size(); ++index) {
      const Point from = added[index].point;
      const Bitboard slides = scene.slides(from);
      const Word may_pass_or_leap = Word{slides == 0} | (variant_.switches.leap_from >> from & 1);
      selected.to_write |= (Word{(slides & selected.arrivals) != 0} | may_pass_or_leap) << index;
    }
    for (const Point index : PointsOf(selected.to_write)) prefetch(found_ + added[index].word);
    return selected;
  }

  void play_captures(Scene& scene, Bitboard arrivals) {
    const bool again = variant_.switches.extra_turn;
    Point previous = no_point;
    for (auto rest = scene.patterns(); !rest.empty();) {
      const Point to = rest.back().arrival;
      std::size_t played = 1;
      if (contains(arrivals, to)) {
        if (again) read(scene, scene.added_on(to), moves_again_, scratch());
        played = arrivals_.play_last(scene, rest, to != previous,
                                     again ? scratch() : arriving_on(to), arriving_on(to));
      }
      previous = to;
      rest = rest.first(rest.size() - played);
    }
  }

  // The colourings from which a piece that arrives on the point reaches a target.
  Word* arriving_on(std::size_t point) { return memory_.data() + point * sets_.words(); }
  Word* scratch() { return arriving_on(max_points + 1); }

  // Prefetches into L2, which leaves L1 for the lookup tables. It must be inlined, because g++
  // drops calls to a function that only prefetches.
  [[gnu::always_inline]] void prefetch(const Word* slot) const {
    // The hardware prefetcher handles the rest of a longer slot.
    const std::size_t words = std::min<std::size_t>(sets_.whole_words(), 64);
    __builtin_prefetch(slot, 0, 2);
    for (std::size_t word = 8; word < words; word += 8) __builtin_prefetch(slot + word, 0, 2);
  }

  void read(Scene& scene, const Added& added, const Word* plane, Word* result) {
    Local set(result);
    sets_.extract(set, plane + added.word, added.piece, invert_);
    if (added.symmetry != 0) {
      const auto swaps = scene.swaps(added.symmetry);
      for (auto swap = swaps.rbegin(); swap != swaps.rend(); ++swap) {
        sets_.swap(set, swap->first, swap->second);
      }
    }
    if (Local::fixed) sets_.copy(result, set);
  }

  void write(Scene& scene, const Added& added, Word* set) {
    if (added.symmetry != 0) {
      for (const auto& [low, high] : scene.swaps(added.symmetry)) sets_.swap(set, low, high);
    }
    sets_.deposit(set, found_ + added.word, added.piece);
  }

  // Handles leaps, passes and guarded points, and leaves the resulting set in scratch(). Only a
  // side's last piece may leap or pass.
  void find_unusual_departures(const Scene& scene, const Added& from) {
    const Position lone{bit(from.point), scene.standing()};
    const Bitboard points = destinations(variant_, lone, from.point);
    bool reaches = false;
    for (const Point to : PointsOf(points & present_.arrivals)) {
      reaches |= has_colouring(arriving_on(to), lone_);
    }
    if (points == 0 && may_pass(variant_, lone)) {
      sets_.extract(scratch(), turned_ + from.word, from.piece, invert_);
      reaches = has_colouring(scratch(), lone_);
    }
    const Bitboard slides = scene.slides(from.point) & present_.arrivals;
    const Bitboard guarded = variant_.switches.guarded;
    sets_.unite_chosen(scratch(), arriving_on(0), slides & ~guarded);
    for (const Point to : PointsOf(slides & guarded)) {
      for (const Point neighbour : PointsOf(variant_.board.adjacent(from.point) & lone.enemy)) {
        sets_.unite_within(scratch(), arriving_on(to),
                           arrivals_.where_enemy(scene.piece_on(neighbour)));
      }
    }
    if (reaches) add_colouring(scratch(), lone_);
  }

  const Variant& variant_;
  const Word* turned_;       // the targets with the other side to move
  const Word* moves_again_;  // the targets after an extra turn
  Word* found_;
  const SlotSet* only_into_;
  int slot_shift_;  // converts a word index to a slot index
  Word invert_;     // all ones if the targets are the complement of those two planes
  int own_;         // in all three planes, the digit for a piece of the side that makes the move
  Colouring lone_;  // every standing piece is an enemy
  Sets sets_;
  Arrivals<Sets> arrivals_;
  SetArray memory_;  // a set for each point, an empty one, and scratch
  Selection present_;
  Selection coming_;
};

}  // namespace tiaojia
