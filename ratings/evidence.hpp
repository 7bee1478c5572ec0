// How much the games of two players in one variant are worth, when some of them are copies. Tests,
// match estimates and rating lists all ask this class.
//
// Copies have two causes. Deterministic players repeat a game whenever its opening comes again, and
// such a replay is left out. Players who use chance repeat their likeliest games, and leaving those
// out would bias the score towards rare games. So once chance has shown itself, every game stays in
// the score, and all are given one weight below 1. That weight makes the size of the sample Kish's
// effective size, (sum of m)^2 / (sum of m^2) for games that occur m times, which is at most the
// number of distinct games.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tiaojia::ratings {

// A game from the side of one of its players.
struct Observation {
  std::uint64_t content = 0;  // a hash of the opening and the moves; 0 if they are unknown
  bool moved_first = true;
  int half_points = 0;
};

class Evidence {
 public:
  // A sample is a pair or a single game. A single game is counted as two games with its result.
  struct Samples {
    std::array<std::uint64_t, 5> by_half_points{};
    std::uint64_t twice_drawn = 0;

    double size() const;
    double score() const;     // from 0 to 1
    double variance() const;  // of that mean score
  };

  // Takes one sample, and returns false if it is a replay: all of its games have come before.
  bool add(std::span<const Observation> games);

  // Whether replays stay in the score.
  bool shows_chance() const;
  const Samples& counted() const { return shows_chance() ? all_ : fresh_; }
  // What each counted sample is worth, from above 0 to 1.
  double weight() const;

  // Games that repeat an earlier one.
  std::uint64_t copies() const { return known_games_ - occurrences_.distinct(); }
  // Samples that are not counted.
  double replays() const { return all_.size() - counted().size(); }

 private:
  // A hash table with linear probing. std::unordered_map takes four times as long to rate a match
  // of a million games.
  class Occurrences {
   public:
    // Returns how often the key has come before.
    std::uint64_t add(std::uint64_t key);
    std::uint64_t distinct() const { return distinct_; }

   private:
    struct Slot {
      std::uint64_t key = 0;
      std::uint64_t count = 0;  // 0 if the slot is free
    };
    Slot& slot_of(std::uint64_t key);

    std::vector<Slot> slots_;  // a power of two, and at most half full
    std::uint64_t distinct_ = 0;
  };

  Occurrences occurrences_;
  std::uint64_t known_games_ = 0;
  std::uint64_t unknown_games_ = 0;
  std::uint64_t squared_occurrences_ = 0;
  bool has_pairs_ = false;
  bool has_half_new_pair_ = false;
  Samples all_;
  Samples fresh_;  // those that are no replays
};

}  // namespace tiaojia::ratings
