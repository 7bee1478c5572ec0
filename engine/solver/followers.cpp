#include "engine/solver/followers.hpp"

#include "engine/solver/unmoves.hpp"

// Searches a ply by following moves backwards from the positions that the last ply settled. This is
// faster than a sweep when those positions are few.
//
// Each predecessor (unmoves.hpp) that is not already won is a candidate. In a search for wins,
// every candidate is a new win. In a search for losses, a candidate is lost only if all of its
// moves lose, so its moves are tried until one escapes.
//
// Nearly every lookup misses the cache. Candidates are therefore handled in batches: each step
// prefetches for the whole batch before the next step reads.

namespace tiaojia {
namespace {

class Follower {
 public:
  Follower(const Space& space, KnownPlanes known, Verdict sought, Findings& found)
      : space_(space),
        variant_(*space.variant),
        known_(known),
        sought_(sought),
        found_(found),
        all_(space.colourings() - 1) {}

  void follow(std::size_t entry, Verdict verdict) {
    // A lost position is a win for an opponent who moved into it. After an extra turn the same side
    // moved into it, so the verdict stays the same.
    const LastMover last = verdict == sought_ ? LastMover::same_side : LastMover::other_side;
    if (last == LastMover::same_side && !variant_.switches.extra_turn) return;
    for_each_predecessor(variant_, space_.position_at(entry), last, [&](const Position& earlier) {
      candidates_.push_back({.position = earlier, .lookup = look_up(earlier)});
    });
    if (candidates_.size() > batch) flush();
  }

  void flush() {
    for (Candidate& candidate : candidates_) fetch(candidate.lookup, known_.wins);
    open_.resize(candidates_.size());
    std::size_t size = 0;
    for (Candidate& candidate : candidates_) {
      open_[size] = &candidate;
      size += has(known_.wins, candidate.lookup.entry) ? 0 : 1;
    }
    open_.resize(size);
    if (sought_ == Verdict::win) {
      for (const Candidate* won : open_) __builtin_prefetch(&word(found_.plane, won->lookup.entry));
      for (const Candidate* won : open_) mark(won->lookup.entry);
    } else {
      mark_those_lost();
    }
    candidates_.clear();
  }

 private:
  // Large enough that the first prefetch has finished by the time its result is read.
  static constexpr std::size_t batch = 256;

  // Reading a position's bit takes two dependent memory accesses: the index, then the plane.
  // look_up() prefetches the first, and fetch() prefetches the second.
  struct Lookup {
    std::uint64_t rank;
    std::size_t entry;  // only the colouring, until fetch()
  };
  struct Candidate {
    Position position;
    Lookup lookup;
    // The moves that have not been tried: the rest of one piece's, and all of the other pieces'.
    Bitboard destinations = 0;
    Bitboard pieces = position.own;
    Point from = 0;
    bool escapes = false;
  };
  // A successor, whose bit is set if the move is known to lose.
  struct Probe {
    Candidate* candidate;
    const Plane* plane;
    Lookup lookup;
  };

  Lookup look_up(const Position& position) const {
    const Place place = space_.layout.place_of(position);
    const std::uint64_t rank = space_.index.rank_of(place.occupancy);
    space_.index.prefetch(rank);
    return {rank, static_cast<std::size_t>(place.colouring)};
  }
  void fetch(Lookup& lookup, const Plane& plane) const {
    lookup.entry |= space_.index.slot_at(lookup.rank) << space_.pieces;
    __builtin_prefetch(&word(plane, lookup.entry));
  }

  Word& word(const Plane& plane, std::size_t entry) const {
    return plane[entry >> space_.pieces][(entry & all_) / 64];
  }
  Word mask(std::size_t entry) const { return bit(static_cast<int>((entry & all_) % 64)); }
  bool has(const Plane& plane, std::size_t entry) const {
    return (word(plane, entry) & mask(entry)) != 0;
  }
  void mark(std::size_t entry) const {
    add_shared_bit(word(found_.plane, entry), mask(entry));
    found_.touched.add(entry >> space_.pieces);
  }

  // Most candidates have an escape among their first few moves. Each round tries one move per
  // candidate. That finds escapes early and overlaps the memory accesses of many candidates.
  void mark_those_lost() {
    while (!open_.empty()) {
      probes_.clear();
      for (Candidate* candidate : open_) try_next_move(*candidate);
      for (Probe& probe : probes_) fetch(probe.lookup, *probe.plane);
      for (const Probe& probe : probes_) {
        probe.candidate->escapes |= !has(*probe.plane, probe.lookup.entry);
      }
      std::size_t size = 0;
      for (Candidate* candidate : open_) {
        const Bitboard untried = candidate->destinations | candidate->pieces;
        if ((untried | Word{candidate->escapes}) == 0) mark(candidate->lookup.entry ^ all_);
        open_[size] = candidate;
        size += Word{untried != 0} & Word{!candidate->escapes};
      }
      open_.resize(size);
    }
  }

  void try_next_move(Candidate& candidate) {
    const Position& position = candidate.position;
    if (candidate.destinations == 0) {
      candidate.from = lowest(candidate.pieces);
      candidate.pieces ^= bit(candidate.from);
      const Bitboard points = destinations(variant_, position, candidate.from);
      // A destination alone cannot describe a pass, or the choice of which enemy to spare.
      if (points == 0 || (points & sparing_points(variant_, position)) != 0) {
        return try_whole_piece(candidate);
      }
      candidate.destinations = points;
    }
    try_move(candidate, {candidate.from, lowest(candidate.destinations), no_point});
    candidate.destinations &= candidate.destinations - 1;
  }

  [[gnu::noinline]] void try_whole_piece(Candidate& candidate) {
    for_each_move(
        variant_, candidate.position, [&](Move move) { try_move(candidate, move); },
        bit(candidate.from));
  }

  void try_move(Candidate& candidate, Move move) {
    const Position next = play(variant_, candidate.position, move);
    const bool again = next.side == candidate.position.side;
    Lookup lookup = look_up(next);
    lookup.entry ^= again ? all_ : 0;
    probes_.push_back({&candidate, again ? &known_.losses : &known_.wins, lookup});
  }

  const Space& space_;
  const Variant& variant_;
  KnownPlanes known_;
  Verdict sought_;
  Findings& found_;
  Colouring all_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate*> open_;  // those that may yet be marked
  std::vector<Probe> probes_;
};

}  // namespace

void follow_chunk(const Space& space, const Journal& journal, std::size_t chunk, KnownPlanes known,
                  Verdict sought, Findings& found, InstructionSet instructions) {
  const Settled settled = journal.read(journal.plies() - 1, chunk);
  run_with(instructions, [&] {
    Follower follower(space, known, sought, found);
    settled.for_each([&](std::size_t index, Verdict verdict) {
      follower.follow(space.index_in_plane(index, verdict), verdict);
    });
    follower.flush();
  });
}

}  // namespace tiaojia
