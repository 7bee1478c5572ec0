#pragma once

#include "engine/rules/threat_table.hpp"
#include "engine/solver/colouring_sets.hpp"

namespace tiaojia {

// Plays a move's captures for all colourings of the pieces that stand still. It is find_capture
// for sets: they are split by which patterns match, and each part has one outcome.
template <std::size_t FixedWords>
class Arrivals {
 public:
  // `own` is the digit that stands for a piece of the mover's.
  Arrivals(const Variant& variant, int standing_pieces, int own, std::size_t words)
      : variant_(variant),
        threats_(variant),
        sets_(words),
        own_(own),
        all_own_(own == 1 ? bit(standing_pieces) - 1 : 0),
        pieces_(standing_pieces),
        memory_((4 * pieces_ + 8) * words) {
    for (Colouring colouring = 0; colouring < bit(pieces_); ++colouring) {
      const Colouring enemies = colouring ^ all_own_;
      for (int piece = 0; piece < pieces_; ++piece) {
        sets_.add(contains(enemies, piece) ? enemy_on(piece) : own_on(piece), colouring);
      }
      sets_.add(with_enemies(count(enemies)), colouring);
    }
  }

  void stand(const Layout& layout, Occupancy occupancy) {
    standing_ = 0;
    int piece = 0;
    for (const Point number : PointsOf(occupancy)) {
      piece_on_[layout.point(number)] = piece++;
      standing_ |= bit(layout.point(number));
    }
  }
  Bitboard standing() const { return standing_; }
  // Where some colouring lets an arriving piece capture.
  Bitboard capture_points() const {
    Bitboard points = 0;
    for (const Point to :
         PointsOf(threats_.points({standing_, standing_}) & variant_.board.all())) {
      points |= Bitboard{variant_.patterns.match(to, standing_, standing_, true) != 0} << to;
    }
    return points;
  }

  const Word* enemy_on_point(Point point) { return enemy_on(piece_on_[point]); }
  Colouring colouring_with_enemies(Bitboard enemies) const {
    Colouring colouring = all_own_;
    for (const Point point : PointsOf(enemies)) colouring ^= bit(piece_on_[point]);
    return colouring;
  }

  // Makes `result` the colourings from which arriving on `to` leads into `if_quiet` without a
  // capture or into `if_taking` with one. Removing a piece leaves the table, and counts as neither.
  void play(Point to, const Word* if_quiet, const Word* if_taking, Word* result) {
    to_ = to;
    if_quiet_ = if_quiet;
    if_taking_ = if_taking;
    result_ = result;
    sets_.fill(result, 0);
    Word* everything = stack();
    sets_.fill(everything, ~Word{0});
    start_wave(everything, bit(to), 0);
  }

 private:
  Word* set(int number) { return &memory_[number * sets_.words()]; }
  Word* own_on(int piece) { return set(piece); }
  Word* enemy_on(int piece) { return set(pieces_ + piece); }
  Word* with_enemies(int enemies) { return set(2 * pieces_ + enemies); }
  // Each set on it takes at least one more piece than the one below.
  Word* stack() { return set(3 * pieces_ + 3); }

  void start_wave(Word* colourings, Bitboard arrived, Bitboard taken) {
    const std::size_t first = live_.size();
    const Bitboard occupied = standing_ | bit(to_);
    for (const Point point : PointsOf(arrived)) {
      for (const Pattern& pattern : variant_.patterns.at(point)) {
        if (((pattern.helper & ~occupied) | (pattern.victims & (~standing_ | taken)) |
             (pattern.tails & occupied)) == 0) {
          live_.push_back(&pattern);
        }
      }
    }
    split(colourings, first, taken, 0);
    live_.resize(first);
  }

  void split(Word* colourings, std::size_t first, Bitboard taken, Bitboard wave) {
    Word* matching = colourings + sets_.words();
    for (std::size_t index = first; index < live_.size(); ++index) {
      const Pattern& pattern = *live_[index];
      if ((pattern.victims & ~wave) == 0) continue;
      sets_.copy(matching, colourings);
      sets_.intersect(matching, enemy_on_point(lowest(pattern.victims)));
      if (pattern.helper == 0) {
        sets_.intersect(matching, enemy_on_point(highest(pattern.victims)));
        if (!variant_.switches.carry_last_two) {
          sets_.subtract(matching, with_enemies(count(taken) + 2));
        }
      } else if ((pattern.helper & standing_ & ~taken) != 0) {
        sets_.intersect(matching, own_on(piece_on_[lowest(pattern.helper)]));
      }
      if (!sets_.any(matching)) continue;
      sets_.subtract(colourings, matching);
      split(matching, index + 1, taken, wave | pattern.victims);
    }
    if (wave != 0 && variant_.switches.spare_last) spare_last(colourings, taken, wave);
    if (wave != 0 && variant_.switches.chain) {
      start_wave(colourings, wave, taken | wave);
    } else {
      finish(colourings, taken | wave);
    }
  }

  // Only one colouring has no enemies but those taken.
  void spare_last(Word* colourings, Bitboard taken, Bitboard wave) {
    const Colouring last = colouring_with_enemies(taken | wave);
    if (!sets_.has(colourings, last)) return;
    sets_.flip(colourings, last);
    const bool takes = several(taken | wave);
    if (takes && !variant_.switches.convert) return;
    for (const Point spared : PointsOf(wave)) {
      const Colouring after = colouring_with_enemies(bit(spared));
      sets_.add(result_, last, sets_.has(takes ? if_taking_ : if_quiet_, after));
    }
  }

  void finish(Word* colourings, Bitboard taken) {
    if (taken == 0) {
      sets_.unite_within(result_, if_quiet_, colourings);
    } else if (variant_.switches.convert) {
      Word* converted = colourings + sets_.words();
      sets_.copy(converted, if_taking_);
      for (const Point point : PointsOf(taken)) sets_.recolour(converted, piece_on_[point], own_);
      sets_.unite_within(result_, converted, colourings);
    }
  }

  const Variant& variant_;
  ThreatTable threats_;
  ColouringSets<FixedWords> sets_;
  int own_;
  Colouring all_own_;
  int pieces_;
  std::vector<Word> memory_;
  std::vector<const Pattern*> live_;

  Bitboard standing_ = 0;
  std::array<int, max_points> piece_on_{};
  Point to_ = 0;
  const Word* if_quiet_ = nullptr;
  const Word* if_taking_ = nullptr;
  Word* result_ = nullptr;
};

}  // namespace tiaojia
