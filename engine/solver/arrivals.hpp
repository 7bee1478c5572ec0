#pragma once

#include "engine/solver/scene.hpp"

// Applies the captures of a move to all colourings of the standing pieces at once. This is
// find_capture for bit sets. sweep.hpp explains targets, and space.hpp the other terms.
//
// A capture pattern (a flank, carry or push) matches the colourings in which its victims are
// enemies and its helper is the mover's. That set is an intersection of precomputed sets.
// Converting the victims flips their digits. So a matching colouring takes its answer from the
// target set at the flipped index.
//
// Patterns that cannot affect each other are applied one at a time, last first. Otherwise, and for
// chain captures, the colourings are split into parts by which patterns match. All colourings in a
// part capture the same pieces, so each part needs only one flip.

namespace tiaojia {

// `Sets` is ColouringSets or RegisterSets.
template <typename Sets>
class Arrivals {
 public:
  // `own` is the digit, 0 or 1, that stands for the mover's pieces.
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

  // Applies the last pattern, or all patterns with its arrival point if they affect each other.
  // Returns how many it applied. Calls must go backwards through a scene's patterns, and must set
  // `begins` on reaching a new arrival point.
  //
  // On entry, `result` holds the colourings that reach a target if nothing is captured. `if_taking`
  // holds the targets after a capture. A capture that removes a piece leads to a smaller table, so
  // it reaches no target here; Exits handles it.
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
    // Indexing avoids a branch misprediction.
    const std::array<const Word*, 2> later{work(later_reaching), targets};
    const std::array<const Word*, 2> emptying{work(later_emptying), constant(with_enemies, 0)};
    play_before(scene, patterns.back(), later[begins], emptying[begins], targets, result);
    return 1;
  }

 private:
  using Local = typename Sets::Local;
  // Precomputed sets, indexed by kind and then by a piece or a count.
  enum Constant { own_on, enemy_on, with_enemies, carrying_after, wholes, kinds };
  enum Work { kept_targets, quiet, matching, outcome, later_reaching, later_emptying, first_part };

  // Colourings in which the same pieces are taken.
  struct Part {
    Colouring taken;
    Colouring wave;       // the pieces taken in the latest wave of a chain
    int sparing_reaches;  // 1 if sparing one of that wave as the last enemy reaches a target
  };

  Word* constant(int kind, int index) {
    return constants_.data() + (index * kinds + kind) * sets_.words();
  }
  Word* work(int index) { return work_.data() + index * sets_.words(); }

  // Applies a pattern that comes earlier in the move than those applied so far. `later` holds the
  // colourings from which the later patterns reach a target. `emptying` holds those in which they
  // take every enemy. Both sets are updated in work_ to include this pattern.
  void play_before(const Scene& scene, PlacedPattern pattern, const Word* later,
                   const Word* emptying, const Word* targets, Word* result) {
    Local colourings(work(matching));
    const Part part = match(scene, pattern, 0, targets, colourings);
    Local reaching(work(outcome));
    sets_.recolour(reaching, later, part.taken);
    if (rules_.spare_last) {
      // If the move would take every enemy, one is spared. It may be one of this pattern's victims.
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

  // Sets `colourings` to those that match the pattern after the pieces in `taken` are converted.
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

  // Splits the set `rest` into parts by which pieces the patterns take. The colourings that match
  // no pattern stay in `rest`.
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
        // The piece that moved has no digit. If it is the helper, use the converted piece instead,
        // which belongs to the mover too.
        if (placed.other == to) placed.other = converted;
      }
    }
    return wave_;
  }

  void finish(const Part& part, const Word* colourings, const Word* targets, Word* result) {
    Local reaching(work(outcome));
    sets_.recolour(reaching, targets, part.taken);
    if (rules_.spare_last) {
      // In one colouring of this part, the capture would take every enemy, so one is spared. If
      // there is only one enemy, nothing is captured.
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
  std::vector<Part> parts_;  // indexed like their sets in work_
  int size_ = 0;
  std::vector<PlacedPattern> wave_;
};

}  // namespace tiaojia
