#pragma once

#include "engine/solver/scene.hpp"

namespace tiaojia {

// Plays a move's captures for all colourings of the pieces that stand still. It is find_capture
// for sets. Patterns that cannot affect each other are played in turn. Otherwise the colourings are
// split by which patterns match, and each part has one outcome.
template <typename Sets>
class Arrivals {
 public:
  // `own` is the digit that stands for a piece of the mover's.
  Arrivals(const Variant& variant, const Sets& sets, int standing_pieces, int own)
      : variant_(variant),
        rules_(variant.switches),
        sets_(sets),
        all_own_(own == 1 ? bit(standing_pieces) - 1 : 0),
        constants_((standing_pieces + 2) * kinds, sets.words()),
        work_(first_part, sets.words()) {
    for (Colouring colouring = 0; colouring < bit(standing_pieces); ++colouring) {
      const Colouring enemies = colouring ^ all_own_;
      add_colouring(constant(wholes, 1), colouring);
      add_colouring(constant(with_enemies, count(enemies)), colouring);
      for (int piece = 0; piece < standing_pieces; ++piece) {
        add_colouring(constant(contains(enemies, piece) ? enemy_on : own_on, piece), colouring);
        add_colouring(constant(carrying_after, piece), colouring,
                      rules_.carry_last_two || count(enemies) != piece + 2);
      }
    }
  }

  const Word* where_enemy(int piece) { return constant(enemy_on, piece); }

  // Plays the last of the patterns, or all that have its arrival, and returns how many. Calls must
  // go backwards through a scene's patterns, with `begins` set on coming to a new arrival.
  // `result` begins as the colourings from which the arrival reaches a target if nothing is taken,
  // and `if_taking` is the targets otherwise. Removing a piece leaves the table, and reaches none.
  std::size_t play_last(const Scene& scene, std::span<const PlacedPattern> patterns, bool begins,
                        const Word* if_taking, Word* result) {
    const Word* targets = rules_.convert ? if_taking : constant(wholes, 0);
    const Point to = patterns.back().arrival;
    if (contains(scene.entangled(), to)) {
      std::size_t size = 1;
      while (size < patterns.size() && patterns[patterns.size() - size - 1].arrival == to) ++size;
      if (size > 1 || rules_.chain) {
        play_together(scene, patterns.last(size), targets, result);
        return size;
      }
    }
    // Selected without a branch, which could not be predicted.
    const std::array<const Word*, 2> later{work(later_reaching), targets};
    const std::array<const Word*, 2> emptying{work(later_emptying), constant(with_enemies, 0)};
    play_before(scene, patterns.back(), later[begins], emptying[begins], targets, result);
    return 1;
  }

 private:
  using Local = typename Sets::Local;
  // Sets that depend on no position, by kind and then by a piece or a number.
  enum Constant { own_on, enemy_on, with_enemies, carrying_after, wholes, kinds };
  enum Work { kept_targets, quiet, matching, outcome, later_reaching, later_emptying, first_part };

  // Colourings in which the same pieces are taken.
  struct Part {
    Colouring taken;
    Colouring wave;       // those of the last wave
    int sparing_reaches;  // 1 if leaving one of those as the only enemy can reach a target
  };

  Word* constant(int kind, int index) {
    return constants_.data() + (index * kinds + kind) * sets_.words();
  }
  Word* work(int index) { return work_.data() + index * sets_.words(); }

  // Puts a pattern before those that have been played. From the colourings `later` these reach a
  // target, and in `emptying` they take every enemy. The two are then updated in work_.
  void play_before(const Scene& scene, PlacedPattern pattern, const Word* later,
                   const Word* emptying, const Word* targets, Word* result) {
    Local colourings(work(matching));
    const Part part = match(scene, pattern, 0, targets, colourings);
    Local reaching(work(outcome));
    sets_.recolour(reaching, later, part.taken);
    if (rules_.spare_last) {
      // Where no enemy would be left, this pattern's victims are among those that may be spared.
      Local all_taken(work(quiet));
      sets_.recolour(all_taken, emptying, part.taken);
      sets_.choose(work(later_emptying), colourings, all_taken, emptying);
      sets_.subtract(reaching, constant(with_enemies, 1 + pattern.carry));
      sets_.unite_within(reaching, all_taken, constant(wholes, part.sparing_reaches));
      sets_.subtract(colourings, constant(with_enemies, 1));
    }
    sets_.choose(work(later_reaching), colourings, reaching, later);
    sets_.choose(result, colourings, reaching, result);
  }

  void play_together(const Scene& scene, std::span<const PlacedPattern> patterns,
                     const Word* targets, Word* result) {
    sets_.copy(work(kept_targets), targets);
    sets_.copy(work(quiet), constant(wholes, 1));
    size_ = first_part;
    split(scene, patterns, quiet, 0);
    for (int index = first_part; index < size_; ++index) {
      if (rules_.chain)
        split(scene, next_wave(scene, patterns[0].arrival, index), index, parts_[index].taken);
      finish(parts_[index], work(index), work(kept_targets), result);
    }
  }

  // Makes `colourings` those that match the pattern once `taken` have been converted.
  Part match(const Scene& scene, PlacedPattern pattern, Colouring taken, const Word* targets,
             Word* colourings) {
    const int carry = pattern.carry;
    const int victim = scene.piece_on(pattern.victim);
    const int other = scene.piece_on(pattern.other);
    const int second = victim + carry * (other - victim);
    sets_.intersect(colourings, constant(enemy_on, victim),
                    contains(taken, other) ? constant(wholes, 1) : constant(own_on + carry, other),
                    constant(wholes - carry, 1 + carry * (count(taken) - 1)));
    const Colouring wave = bit(victim) | bit(second);
    if (!rules_.spare_last) return {taken | wave, wave, 0};
    return {taken | wave, wave,
            lone_reaches(targets, bit(victim)) | lone_reaches(targets, bit(second))};
  }
  int lone_reaches(const Word* targets, Colouring enemy) const {
    return has_colouring(targets, all_own_ ^ enemy) ? 1 : 0;
  }

  // Parts the colourings of `rest` by what the patterns take, and leaves it those that match none.
  void split(const Scene& scene, std::span<const PlacedPattern> patterns, int rest,
             Colouring taken) {
    const int first = size_;
    int size = size_;
    for (const PlacedPattern pattern : patterns) {
      if (parts_.size() < 2 * static_cast<std::size_t>(size)) grow(2 * size);
      Local colourings(work(matching));
      const Part alone = match(scene, pattern, taken, work(kept_targets), colourings);
      for (int index = first, end = size; index < end; ++index) {
        const Part& part = parts_[index];
        parts_[size] = {part.taken | alone.taken, part.wave | alone.wave,
                        part.sparing_reaches | alone.sparing_reaches};
        if (sets_.split_off(work(size), work(index), colourings)) ++size;
      }
      parts_[size] = alone;
      if (sets_.split_off(work(size), work(rest), colourings)) ++size;
    }
    size_ = size;
  }

  [[gnu::noinline]] void grow(int size) {
    work_.resize(size);
    parts_.resize(size);
  }

  std::span<const PlacedPattern> next_wave(const Scene& scene, Point to, int index) {
    Bitboard taken = 0;
    for (const Point piece : PointsOf(parts_[index].taken)) taken |= bit(scene.point_of(piece));
    const Bitboard occupied = scene.standing() | bit(to);
    wave_.clear();
    for (const Point piece : PointsOf(parts_[index].wave)) {
      const Point converted = scene.point_of(piece);
      for (const Pattern& pattern : variant_.patterns.at(converted)) {
        if (((pattern.helper & ~occupied) | (pattern.victims & (~scene.standing() | taken)) |
             (pattern.tails & occupied)) != 0) {
          continue;
        }
        PlacedPattern& placed = wave_.emplace_back(converted, pattern);
        // As a helper, the piece that moved is as good as one that it has converted.
        if (placed.other == to) placed.other = converted;
      }
    }
    return wave_;
  }

  void finish(const Part& part, const Word* colourings, const Word* targets, Word* result) {
    Local reaching(work(outcome));
    sets_.recolour(reaching, targets, part.taken);
    if (rules_.spare_last) {
      // Only one of the part's colourings has no enemies but those taken. A single one stays.
      const int taken = count(part.taken);
      const int stays = taken == 1 ? 1 : 0;
      const int reaches =
          (stays & lone_reaches(result, part.taken)) | (~stays & part.sparing_reaches);
      sets_.choose(reaching, constant(with_enemies, taken), constant(wholes, reaches), reaching);
    }
    sets_.choose(result, colourings, reaching, result);
  }

  const Variant& variant_;
  Switches rules_;
  const Sets& sets_;
  Colouring all_own_;
  SetArray constants_;
  SetArray work_;
  std::vector<Part> parts_;  // numbered as their sets in work_
  int size_ = 0;
  std::vector<PlacedPattern> wave_;
};

}  // namespace tiaojia
