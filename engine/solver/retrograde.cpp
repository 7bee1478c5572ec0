#include "engine/solver/retrograde.hpp"

#include <ctime>

#include "engine/solver/colouring_sets.hpp"
#include "engine/solver/error.hpp"
#include "engine/solver/followers.hpp"
#include "engine/solver/method_chooser.hpp"
#include "engine/solver/predecessors.hpp"

// Retrograde analysis: the solver works backwards from the end of the game, one ply at a time.
// space.hpp defines the terms.
//
// Ply 0 finds the positions that are already lost. In each later ply, a position is won if some
// move leads to a known loss for the opponent. It is lost if every move leads to a known win for
// the opponent. The ply that settles a position is its distance to the end. When no more positions
// can be settled, the rest are draws.
//
// A ply is searched in one of two ways, which give the same result. A sweep passes over all
// positions as bit sets (sweep.hpp). Following takes back moves from just the positions that the
// previous ply settled (followers.cpp). MethodChooser picks the faster way.
//
// Memory holds only bit planes. The positions that each ply settles go to the journal on disk, and
// assemble.cpp builds the table from the journal.

namespace tiaojia {
namespace {

double cpu_seconds_since(std::clock_t start) {
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// A sweep for wins can skip moves into slots that the last ply did not change. If more than this
// share of the slots changed, the filter costs more than it saves.
constexpr double most_slots_worth_selecting = 0.4;

// How a ply searched for its wins, or for its losses.
enum class Search { none, followed, swept };

// The positions that are known to be won, or known to be lost.
struct Front {
  Front(const Space& space, Verdict of)
      : verdict(of),
        known(space),
        chooser(
            static_cast<double>(space.index.size() * space.pieces * (space.words_per_slot() + 8))) {
  }

  Verdict verdict;
  Plane known;
  MethodChooser chooser;
  std::atomic<std::uint64_t> fresh = 0;  // positions added in the last ply
  Search search = Search::none;
  Findings* found = nullptr;  // what that search found
};

class Retrograde {
 public:
  Retrograde(const Space& space, const Exits* exits, Journal& journal, const Workers& workers,
             Method method)
      : space_(space),
        exits_(exits),
        journal_(journal),
        workers_(workers),
        method_(method),
        predecessors_(space, workers),
        wins_(space, Verdict::win),
        losses_(space, Verdict::loss),
        findings_{Findings(space), Findings(space)},
        changed_(space.index.size()) {
    // An extra turn can lead to a position with no enemy left.
    for (std::size_t slot = 0; slot < space.index.size(); ++slot) {
      add_colouring(wins_.known[slot], space.colourings() - 1);
    }
  }

  void run(const std::function<void(const PlyDone&)>& on_ply) {
    for (int ply = 0; may_grow(wins_, ply) || may_grow(losses_, ply); ++ply) {
      if (ply > max_table_plies)
        throw TableError("this variant cannot be solved: a win is too long for the table format");
      const bool recovered = ply < journal_.plies();
      if (recovered) {
        replay(ply);
      } else {
        advance(ply);
      }
      on_ply({.ply = ply, .settled = wins_.fresh + losses_.fresh, .recovered = recovered});
    }
  }

 private:
  Front& front_of(Verdict verdict) { return verdict == Verdict::win ? wins_ : losses_; }
  KnownPlanes known() const { return {wins_.known, losses_.known}; }

  // The number of positions from the last ply that can lead to new positions in this front.
  std::uint64_t sources(const Front& front) const {
    const Front& opposite = front.verdict == Verdict::win ? losses_ : wins_;
    return opposite.fresh + (space_.variant->switches.extra_turn ? front.fresh.load() : 0);
  }
  bool may_grow(const Front& front, int ply) const {
    if (ply == 0) return front.verdict == Verdict::loss;
    return sources(front) != 0 || (exits_ != nullptr && ply <= exits_->longest());
  }

  void advance(int ply) {
    // Most plies search only for wins or only for losses. They use the first plane, so the second
    // is never touched and takes no physical memory.
    Findings* unused = findings_.data();
    for (Front* front : {&wins_, &losses_}) {
      front->found = may_grow(*front, ply) ? unused++ : nullptr;
      front->search = front->found != nullptr ? try_following(*front, ply) : Search::none;
    }
    sweep();
    forget_last_ply();
    workers_.run(Stage::storing, journal_.chunks(), [&](std::size_t chunk) {
      Settled settled = journal_.nothing_settled(chunk);
      run_with(workers_.instructions, [&] {
        for (Front* front : {&wins_, &losses_}) collect(*front, ply, chunk, settled);
      });
      journal_.add(chunk, settled);
    });
    for (Findings& found : findings_) found.touched.clear();
    journal_.finish_ply();
  }

  void forget_last_ply() {
    wins_.fresh = losses_.fresh = 0;
    changed_.clear();
  }

  void sweep() {
    std::vector<SweepGoal> goals;
    if (wins_.search == Search::swept) {
      const bool few = changed_.share() < most_slots_worth_selecting;
      goals.push_back({Verdict::win, &wins_.found->plane, few ? &changed_ : nullptr});
    }
    if (losses_.search == Search::swept) goals.push_back({Verdict::loss, &losses_.found->plane});
    if (goals.empty()) return;
    const std::clock_t start = std::clock();
    predecessors_.find(known(), goals);
    const double seconds = cpu_seconds_since(start) / static_cast<double>(goals.size());
    for (const SweepGoal& goal : goals) front_of(goal.sought).chooser.note_sweep(seconds);
  }

  // Searches by following, unless a sweep is faster. Returning Search::swept means that nothing has
  // been found yet and the caller must sweep.
  Search try_following(Front& front, int ply) {
    if (ply <= 1 || exits_ != nullptr || method_ == Method::sweep ||
        (method_ == Method::quickest && front.chooser.prefers_sweep(sources(front)))) {
      return Search::swept;
    }
    // Visit the chunks with a prime stride, so that the first few are a fair sample for timing.
    constexpr std::size_t stride = 2'654'435'761;
    const std::size_t chunks = journal_.chunks();
    const std::clock_t start = std::clock();
    std::atomic<std::size_t> begun = 0;
    const auto share = [&] { return static_cast<double>(begun) / static_cast<double>(chunks); };
    std::atomic<bool> given_up = false;
    workers_.run(Stage::searching, chunks, [&](std::size_t turn) {
      if (given_up) return;
      if (method_ == Method::quickest &&
          front.chooser.gives_up_following(share(), cpu_seconds_since(start))) {
        given_up = true;
        return;
      }
      ++begun;
      follow_chunk(space_, journal_, turn * stride % chunks, known(), front.verdict, *front.found,
                   workers_.instructions);
    });
    front.chooser.note_following(static_cast<double>(sources(front)) * share(),
                                 cpu_seconds_since(start));
    if (!given_up && method_ != Method::follow_then_sweep) return Search::followed;
    for (std::size_t first = 0; first < space_.index.size(); first += 64) {
      for (const Point offset : PointsOf(front.found->touched.run_from(first))) {
        std::fill_n(front.found->plane[first + offset], space_.words_per_slot(), 0);
      }
    }
    return Search::swept;
  }

  // Moves newly settled positions from the findings to the front and to `settled`. Clears the
  // findings.
  void collect(Front& front, int ply, std::size_t chunk, Settled& settled) {
    if (front.search == Search::none) return;
    const std::size_t chunk_slots = journal_.chunk_entries() >> space_.pieces;
    const std::size_t end = std::min((chunk + 1) * chunk_slots, space_.index.size());
    for (std::size_t first = chunk * chunk_slots; first < end; first += 64) {
      Word slots = ~Word{0} >> (64 - std::min<std::size_t>(end - first, 64));
      if (front.search == Search::followed) slots &= front.found->touched.run_from(first);
      if (slots == 0) continue;
      Word changed = 0;
      std::uint64_t fresh = 0;
      for (const Point offset : PointsOf(slots)) {
        // The processor's own prefetching stops at the end of each small page.
        const std::size_t ahead = std::min(first + offset + 32, space_.index.size() - 1);
        for (const Word* slot : {front.found->plane[ahead], front.known[ahead]}) {
          if (front.search != Search::swept) break;
          __builtin_prefetch(slot);
          __builtin_prefetch(slot + space_.words_per_slot() / 2);
        }
        conclude(front, ply, first + offset, front.found->plane[first + offset]);
        const std::uint64_t added = collect_slot(front, first + offset, settled);
        changed |= Word{added != 0} << offset;
        fresh += added;
      }
      changed_.add_run(first, changed);
      front.fresh += fresh;
    }
  }

  // Returns how many positions are new.
  std::uint64_t collect_slot(Front& front, std::size_t slot, Settled& settled) const {
    // A sweep for losses marks the positions that escape, so the losses are its complement.
    const Word invert =
        front.search == Search::swept && front.verdict == Verdict::loss ? ~Word{0} : 0;
    const Word used = space_.pieces < index_digits ? bit(1 << space_.pieces) - 1 : ~Word{0};
    const std::size_t words = (space_.colourings() + 63) / 64;
    Word* found = front.found->plane[slot];
    Word* known = front.known[slot];
    std::uint64_t fresh = 0;
    for (std::size_t first = 0; first < words; first += 64) {
      // Mark the words with new positions first. A branch on each word would often be mispredicted.
      Word marked = 0;
      for (std::size_t word = 0; word < std::min<std::size_t>(words, 64); ++word) {
        const Word added = (found[first + word] ^ invert) & ~known[first + word] & used;
        marked |= Word{added != 0} << word;
      }
      for (const Point offset : PointsOf(marked)) {
        const std::size_t word = first + offset;
        const Word added = (found[word] ^ invert) & ~known[word] & used;
        known[word] |= added;
        fresh += count(added);
        settled.add(front.verdict, (slot << space_.pieces) + word * 64, added);
      }
    }
    std::fill_n(found, space_.words_per_slot(), 0);
    return fresh;
  }

  // Adds what the search leaves out: symmetrical images, and captures that remove a piece.
  void conclude(const Front& front, int ply, std::size_t slot, Word* found) const {
    predecessors_.complete(slot, found);
    if (front.verdict == Verdict::win) {
      if (exits_ != nullptr) exits_->add_wins(slot, ply, found);
    } else if (front.search == Search::swept) {
      if (exits_ != nullptr) exits_->add_escapes(slot, ply, found);
      // A position with no enemy pieces is won, even if the mover has no move.
      add_colouring(found, 0);
    }
  }

  void replay(int ply) {
    forget_last_ply();
    const bool last = ply + 1 == journal_.plies();
    workers_.run(Stage::recovering, journal_.chunks(), [&](std::size_t chunk) {
      std::uint64_t won = 0;
      std::uint64_t lost = 0;
      journal_.read(ply, chunk).for_each([&](std::size_t index, Verdict verdict) {
        add_colouring(front_of(verdict).known[index >> space_.pieces],
                      index & (space_.colourings() - 1));
        if (last) changed_.add(index >> space_.pieces);
        ++(verdict == Verdict::win ? won : lost);
      });
      wins_.fresh += won;
      losses_.fresh += lost;
    });
  }

  const Space& space_;
  const Exits* exits_;
  Journal& journal_;
  const Workers& workers_;
  Method method_;
  Predecessors predecessors_;
  Front wins_;
  Front losses_;
  std::array<Findings, 2> findings_;
  SlotSet changed_;  // the slots that the last ply changed
};

}  // namespace

void run_retrograde(const Space& space, const Exits* exits, Journal& journal,
                    const Workers& workers, Method method,
                    const std::function<void(const PlyDone&)>& on_ply) {
  Retrograde(space, exits, journal, workers, method).run(on_ply);
}

}  // namespace tiaojia
