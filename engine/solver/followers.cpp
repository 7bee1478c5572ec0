#include "engine/solver/followers.hpp"

#include <atomic>

#include "engine/solver/unmoves.hpp"

namespace tiaojia {
namespace {

class Follower {
 public:
  Follower(const Space& space, KnownPlanes known, Verdict wanted, Plane& found)
      : space_(space),
        variant_(*space.variant),
        known_(known),
        seeks_losses_(wanted == Verdict::loss),
        found_(found),
        all_(space.colourings() - 1) {}

  [[gnu::flatten]] void follow(std::size_t entry, bool lost) {
    // A loss makes wins for the other side, and more losses for one that moves again.
    const bool same_side = lost == seeks_losses_;
    if (same_side && !variant_.switches.extra_turn) return;
    for_each_predecessor(variant_, space_.position_at(entry), same_side,
                         [&](const Position& earlier) {
                           const std::size_t candidate = space_.entry_of(earlier);
                           __builtin_prefetch(&word(known_.wins, candidate));
                           waiting_.push_back(candidate);
                         });
    if (waiting_.size() > batch) flush();
  }

  [[gnu::flatten]] void flush() {
    std::erase_if(waiting_, [&](std::size_t entry) {
      const bool won = has(known_.wins, entry);
      if (!won && !seeks_losses_) __builtin_prefetch(&word(found_, entry), 1);
      return won;
    });
    if (seeks_losses_) keep_only_lost();
    for (const std::size_t entry : waiting_) mark(seeks_losses_ ? entry ^ all_ : entry);
    waiting_.clear();
  }

 private:
  // Enough for the memory to have answered the first by the time that it is looked at.
  static constexpr std::size_t batch = 256;

  struct Suspect {
    std::size_t entry;
    Position position;
    Bitboard untried;  // its pieces whose moves have not been looked at
    bool escapes = false;
  };
  struct Probe {
    Suspect* suspect;
    const Word* word;
    Word mask;  // of the bit that is set if the move is known to lose
  };

  Word& word(const Plane& plane, std::size_t entry) const {
    return plane[entry >> space_.pieces][(entry & all_) / 64];
  }
  Word mask(std::size_t entry) const { return bit(static_cast<int>((entry & all_) % 64)); }
  bool has(const Plane& plane, std::size_t entry) const {
    return (word(plane, entry) & mask(entry)) != 0;
  }
  void mark(std::size_t entry) const {
    std::atomic_ref(word(found_, entry)).fetch_or(mask(entry), std::memory_order_relaxed);
  }

  // Most have an escape among their first few moves. Trying one piece of each in turn finds it
  // early, and lets the memory fetch the successors of many at once.
  void keep_only_lost() {
    suspects_.clear();
    for (const std::size_t entry : waiting_) {
      const Position position = space_.position_at(entry);
      suspects_.push_back({entry, position, position.own});
    }
    waiting_.clear();
    while (!suspects_.empty()) {
      probes_.clear();
      for (Suspect& suspect : suspects_) add_probes(suspect);
      for (const Probe& probe : probes_) probe.suspect->escapes |= (*probe.word & probe.mask) == 0;
      std::erase_if(suspects_, [&](const Suspect& suspect) {
        if (!suspect.escapes && suspect.untried == 0) waiting_.push_back(suspect.entry);
        return suspect.escapes || suspect.untried == 0;
      });
    }
  }

  void add_probes(Suspect& suspect) {
    const Position& position = suspect.position;
    const Bitboard piece = bit(lowest(suspect.untried));
    suspect.untried ^= piece;
    for_each_move(
        variant_, position,
        [&](Move move) {
          const Position next = play(variant_, position, move);
          const bool again = next.side == position.side;
          const std::size_t entry = space_.entry_of(next) ^ (again ? all_ : 0);
          probes_.push_back(
              {&suspect, &word(again ? known_.losses : known_.wins, entry), mask(entry)});
          __builtin_prefetch(probes_.back().word);
        },
        piece);
  }

  const Space& space_;
  const Variant& variant_;
  KnownPlanes known_;
  bool seeks_losses_;
  Plane& found_;
  Colouring all_;
  std::vector<std::size_t> waiting_;
  std::vector<Suspect> suspects_;
  std::vector<Probe> probes_;
};

}  // namespace

void follow_chunk(const Space& space, const Journal& journal, std::size_t chunk, KnownPlanes known,
                  Verdict wanted, Plane& found) {
  Follower follower(space, known, wanted, found);
  const std::size_t size = journal.chunk_entries();
  journal.read(journal.plies() - 1, chunk).for_each([&](std::uint64_t number) {
    const bool lost = number >= size;
    follower.follow(chunk * size + (lost ? (number - size) ^ (space.colourings() - 1) : number),
                    lost);
  });
  follower.flush();
}

}  // namespace tiaojia
