#include "engine/solver/retrograde.hpp"

#include <ctime>

#include "engine/solver/colouring_sets.hpp"
#include "engine/solver/error.hpp"
#include "engine/solver/followers.hpp"
#include "engine/solver/method_chooser.hpp"
#include "engine/solver/predecessors.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia {
namespace {

using AnySets = ColouringSets<0>;

double cpu_seconds_since(std::clock_t start) {
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// The positions that are known to be won, or known to be lost.
struct Front {
  explicit Front(const Space& space)
      : known(space),
        chooser(
            static_cast<double>(space.index.size() * space.pieces * (space.words_per_slot() + 8))) {
  }

  Plane known;
  MethodChooser chooser;
  std::atomic<std::uint64_t> fresh = 0;  // positions added in the last ply
  Plane* found = nullptr;                // where this ply's search writes, if it needs one
  bool swept = false;  // the search went over all positions, not just from the fresh ones
};

// A position is won once a move leads to a known loss, and lost once none avoids the known wins.
// Losses are kept with their colourings reversed, so that in either step a digit means the same
// side before and after the move.
class Retrograde {
 public:
  Retrograde(const Space& space, const Exits* exits, Journal& journal, int threads, Method method)
      : space_(space),
        exits_(exits),
        journal_(journal),
        threads_(threads),
        method_(method),
        predecessors_(space, threads),
        wins_(space),
        losses_(space),
        sweeps_{Plane(space), Plane(space)} {
    // An extra turn can lead to a position with no enemy left.
    for (std::size_t slot = 0; slot < space.index.size(); ++slot) {
      AnySets::add(wins_.known[slot], space.colourings() - 1);
    }
  }

  void run(const std::function<void(const PlyDone&)>& on_ply) {
    for (int ply = 0; may_win(ply) || may_lose(ply); ++ply) {
      if (ply > max_table_plies) throw TableError("a win is too long for the table format");
      const bool recovered = ply < journal_.plies();
      if (recovered) {
        replay(ply);
      } else {
        advance(ply);
      }
      on_ply({ply, wins_.fresh + losses_.fresh, recovered});
    }
  }

 private:
  bool follows(const Front& turned, const Front& same, int ply) const {
    return ply == 0 || turned.fresh != 0 ||
           (space_.variant->switches.extra_turn && same.fresh != 0) ||
           (exits_ != nullptr && ply <= exits_->longest());
  }
  bool may_win(int ply) const { return ply > 0 && follows(losses_, wins_, ply); }
  bool may_lose(int ply) const { return follows(wins_, losses_, ply); }

  void advance(int ply) {
    wins_.found = may_win(ply) ? sweeps_.data() : nullptr;
    losses_.found = may_lose(ply) ? &sweeps_[may_win(ply) ? 1 : 0] : nullptr;
    if (wins_.found != nullptr) search(wins_, losses_, ply);
    if (losses_.found != nullptr) search(losses_, wins_, ply);
    wins_.fresh = losses_.fresh = 0;
    in_parallel(threads_, journal_.chunks(), [&](std::size_t chunk) {
      Settled settled;
      collect(wins_, ply, chunk, settled);
      collect(losses_, ply, chunk, settled);
      journal_.add(chunk, settled);
    });
    journal_.finish_ply();
  }

  void search(Front& front, const Front& opposite, int ply) {
    const bool wins = &front == &wins_;
    const std::uint64_t sources =
        opposite.fresh + (space_.variant->switches.extra_turn ? front.fresh.load() : 0);
    front.swept = ply <= 1 || exits_ != nullptr ||
                  (method_ == Method::quickest ? front.chooser.prefers_sweep(sources)
                                               : method_ == Method::sweep);
    if (!front.swept) front.swept = !follow(front, sources);
    if (!front.swept) return;
    const std::clock_t start = std::clock();
    predecessors_.find({opposite.known, front.known, !wins, wins ? 1 : 0, *front.found});
    front.chooser.note_sweep(cpu_seconds_since(start));
  }

  // False, with nothing found, if it turns out that a sweep would be quicker.
  bool follow(Front& front, std::uint64_t sources) {
    // A prime stride makes the first chunks a fair sample of all.
    constexpr std::size_t stride = 2'654'435'761;
    const std::size_t chunks = journal_.chunks();
    const std::clock_t start = std::clock();
    std::atomic<std::size_t> begun = 0;
    const auto share = [&] { return static_cast<double>(begun) / static_cast<double>(chunks); };
    std::atomic<bool> given_up = false;
    in_parallel(threads_, chunks, [&](std::size_t turn) {
      if (given_up) return;
      if (method_ == Method::quickest &&
          front.chooser.gives_up_following(share(), cpu_seconds_since(start))) {
        given_up = true;
        return;
      }
      ++begun;
      follow_chunk(space_, journal_, turn * stride % chunks, {wins_.known, losses_.known},
                   &front == &wins_ ? Verdict::win : Verdict::loss, *front.found);
    });
    front.chooser.note_following(static_cast<double>(sources) * share(), cpu_seconds_since(start));
    if (method_ == Method::follow_then_sweep) given_up = true;
    if (given_up) front.found->clear();
    return !given_up;
  }

  void collect(Front& front, int ply, std::size_t chunk, Settled& settled) {
    const std::size_t chunk_slots = journal_.chunk_entries() >> space_.pieces;
    const std::size_t first = chunk * chunk_slots;
    const std::size_t base = &front == &wins_ ? 0 : journal_.chunk_entries();
    const std::size_t words = (space_.colourings() + 63) / 64;
    const Word used = space_.pieces < index_digits ? bit(1 << space_.pieces) - 1 : ~Word{0};
    std::uint64_t fresh = 0;
    for (std::size_t slot = first; slot < std::min(first + chunk_slots, space_.index.size());
         ++slot) {
      if (front.found == nullptr) break;
      Word* found = (*front.found)[slot];
      conclude(front, ply, slot, found);
      Word* known = front.known[slot];
      for (std::size_t word = 0; word < words; ++word) {
        const Word added = found[word] & ~known[word] & used;
        if (added == 0) continue;
        known[word] |= added;
        fresh += count(added);
        const std::size_t number = base + ((slot - first) << space_.pieces) + word * 64;
        for (const Point offset : PointsOf(added)) settled.add(number + offset);
      }
      std::fill_n(found, space_.words_per_slot(), 0);
    }
    front.fresh += fresh;
  }

  // Turns what the sweep found into the slot's wins or losses.
  void conclude(const Front& front, int ply, std::size_t slot, Word* found) const {
    predecessors_.complete(slot, found);
    if (&front == &wins_) {
      if (exits_ != nullptr) exits_->add_wins(slot, ply, found);
      return;
    }
    if (!front.swept) return;
    if (exits_ != nullptr) exits_->add_escapes(slot, ply, found);
    // With no enemy left the game is won, not lost for want of a move.
    AnySets::add(found, 0);
    for (std::size_t word = 0; word < space_.words_per_slot(); ++word) found[word] = ~found[word];
  }

  void replay(int ply) {
    wins_.fresh = losses_.fresh = 0;
    const std::size_t size = journal_.chunk_entries();
    in_parallel(threads_, journal_.chunks(), [&](std::size_t chunk) {
      std::array<std::uint64_t, 2> fresh{};
      journal_.read(ply, chunk).for_each([&](std::uint64_t number) {
        const bool lost = number >= size;
        const std::size_t entry = chunk * size + number - (lost ? size : 0);
        AnySets::add((lost ? losses_ : wins_).known[entry >> space_.pieces],
                     entry & (space_.colourings() - 1));
        ++fresh[lost ? 1 : 0];
      });
      wins_.fresh += fresh[0];
      losses_.fresh += fresh[1];
    });
  }

  const Space& space_;
  const Exits* exits_;
  Journal& journal_;
  int threads_;
  Method method_;
  Predecessors predecessors_;
  Front wins_;
  Front losses_;
  std::array<Plane, 2> sweeps_;
};

}  // namespace

void run_retrograde(const Space& space, const Exits* exits, Journal& journal, int threads,
                    Method method, const std::function<void(const PlyDone&)>& on_ply) {
  Retrograde(space, exits, journal, threads, method).run(on_ply);
}

}  // namespace tiaojia
