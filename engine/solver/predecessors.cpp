#include "engine/solver/predecessors.hpp"

#include <ranges>
#include <span>

#include "engine/rules/moves.hpp"
#include "engine/solver/arrivals.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia {
namespace {

constexpr std::size_t occupancies_per_job = 2048;

// One thread's share of a query.
template <std::size_t FixedWords>
class Sweep {
 public:
  Sweep(const Space& space, const PredecessorQuery& query, std::atomic<bool>* locks)
      : space_(space),
        variant_(*space.variant),
        query_(query),
        locks_(locks),
        sets_(space.words_per_slot() / 2),
        arrivals_(variant_, space.pieces - 1, query.own, sets_.words()),
        memory_((variant_.board.size() + 3) * sets_.words()) {}

  [[gnu::flatten]] void add_moves_among(Occupancy standing) {
    standing_ = standing;
    arrivals_.stand(space_.layout, standing);
    images_ = space_.layout.images_of(arrivals_.standing());
    swaps_known_ = 0;
    lone_ = arrivals_.colouring_with_enemies(arrivals_.standing());
    const Layout& layout = space_.layout;
    // In the layout's order the added piece's place only rises, which keeps branches predictable.
    const PointsOf empty(variant_.board.all() ^ standing);
    for (const Point number : empty) locate(layout.point(number));
    for (const Point number : empty) read_arrival(layout.point(number));
    for (const Point to : PointsOf(arrivals_.capture_points())) play_captures(to);
    for (const Point number : empty) add_departures(layout.point(number));
  }

 private:
  // Where the standing pieces and one more are stored.
  struct Home {
    std::size_t slot;
    int symmetry;
    int piece;  // the added one's place in the order
  };

  Word* scratch(int number) { return &memory_[number * sets_.words()]; }
  // The colourings from which a piece that arrives on the point reaches a target.
  Word* arriving_on(Point point) { return scratch(3 + point); }

  void locate(Point point) {
    const Layout::Images& added = space_.layout.images(point);
    int symmetry = 0;
    Occupancy least = standing_ | added[0];
    for (int i = 1; i < space_.layout.symmetries(); ++i) {
      const Occupancy image = images_[i] | added[i];
      symmetry = image < least ? i : symmetry;
      least = std::min(least, image);
    }
    const std::size_t slot = space_.index.slot_of(least);
    homes_[point] = {slot, symmetry, count(images_[symmetry] & (added[symmetry] - 1))};
    for (std::size_t word = 0; word < 2 * sets_.words(); word += 8) {
      __builtin_prefetch(query_.turned[slot] + word);
      __builtin_prefetch(query_.found[slot] + word, 1);
    }
  }

  const Swaps& swaps_of(int symmetry) {
    if (!contains(swaps_known_, symmetry)) {
      find_swaps(space_.layout, standing_, symmetry, images_[symmetry], swaps_[symmetry]);
      swaps_known_ |= bit(symmetry);
    }
    return swaps_[symmetry];
  }

  void read(Word* set, const Plane& plane, const Home& home) {
    sets_.extract(set, plane[home.slot], home.piece, query_.own, query_.complement ? ~Word{0} : 0);
    if (home.symmetry == 0) return;
    for (const auto& [low, high] : swaps_of(home.symmetry) | std::views::reverse) {
      sets_.swap(set, low, high);
    }
  }

  void read_arrival(Point to) {
    read(arriving_on(to), query_.turned, homes_[to]);
    passing_reaches_[to] = sets_.has(arriving_on(to), lone_);
  }

  void play_captures(Point to) {
    Word* quiet = scratch(0);
    sets_.copy(quiet, arriving_on(to));
    const bool again = variant_.switches.extra_turn;
    if (again) read(scratch(1), query_.moves_again, homes_[to]);
    arrivals_.play(to, quiet, again ? scratch(1) : quiet, arriving_on(to));
  }

  void add_departures(Point from) {
    const Switches& rules = variant_.switches;
    const Bitboard standing = arrivals_.standing();
    const Bitboard points = variant_.slides.reach(from, standing) & ~standing;
    // A set of fixed size can stay in registers.
    std::array<Word, FixedWords> local;
    Word* found = FixedWords != 0 ? local.data() : scratch(0);
    sets_.fill(found, 0);
    for (const Point to : PointsOf(points & ~rules.guarded)) sets_.unite(found, arriving_on(to));
    for (const Point to : PointsOf(points & rules.guarded)) {
      for (const Point neighbour : PointsOf(variant_.board.adjacent(from) & standing)) {
        sets_.unite_within(found, arriving_on(to), arrivals_.enemy_on_point(neighbour));
      }
    }
    if ((points & ~rules.guarded) == 0 || contains(rules.leap_from, from)) {
      sets_.add(found, lone_, lone_piece_reaches(from));
    }
    write(found, homes_[from]);
  }

  // Only a lone piece may leap or pass.
  bool lone_piece_reaches(Point from) {
    const Position position{bit(from), arrivals_.standing()};
    const Bitboard points = destinations(variant_, position, from);
    for (const Point to : PointsOf(points)) {
      if (sets_.has(arriving_on(to), lone_)) return true;
    }
    return points == 0 && may_pass(variant_, position) && passing_reaches_[from];
  }

  void write(Word* set, const Home& home) {
    if (home.symmetry != 0) {
      for (const auto& [low, high] : swaps_of(home.symmetry)) sets_.swap(set, low, high);
    }
    while (locks_ != nullptr && locks_[home.slot].exchange(true, std::memory_order_acquire)) {
      std::this_thread::yield();
    }
    sets_.deposit(set, query_.found[home.slot], home.piece, query_.own);
    if (locks_ != nullptr) locks_[home.slot].store(false, std::memory_order_release);
  }

  const Space& space_;
  const Variant& variant_;
  const PredecessorQuery& query_;
  std::atomic<bool>* locks_;
  ColouringSets<FixedWords> sets_;
  Arrivals<FixedWords> arrivals_;
  std::vector<Word> memory_;

  Occupancy standing_ = 0;
  Layout::Images images_{};
  Colouring lone_ = 0;  // every standing piece is an enemy
  std::array<Home, max_points> homes_{};
  std::array<bool, max_points> passing_reaches_{};
  std::array<Swaps, Layout::max_symmetries> swaps_;
  Bitboard swaps_known_ = 0;
};

template <std::size_t FixedWords>
void sweep(const Space& space, const PredecessorQuery& query, std::atomic<bool>* locks,
           std::span<const Occupancy> standing_pieces) {
  Sweep<FixedWords> work(space, query, locks);
  for (const Occupancy standing : standing_pieces) work.add_moves_among(standing);
}

}  // namespace

Predecessors::Predecessors(const Space& space, int threads)
    : space_(space),
      threads_(threads),
      standing_(space.layout, space.pieces - 1),
      locks_(space.index.size()) {
  for (const Occupancy occupancy : space.index.all()) {
    symmetrical_.push_back(space.layout.self_symmetries(occupancy) > 1);
  }
}

void Predecessors::find(const PredecessorQuery& query) {
  const std::span<const Occupancy> standing_pieces = standing_.all();
  // Ten and twelve pieces are the sizes of the large built-in tables.
  const std::size_t half = space_.words_per_slot() / 2;
  const auto run = half == 8 ? sweep<8> : half == 32 ? sweep<32> : sweep<0>;
  const std::size_t jobs = (standing_pieces.size() + occupancies_per_job - 1) / occupancies_per_job;
  const auto lanes = std::min<std::size_t>(threads_, jobs);
  const std::size_t lane_length = lanes == 0 ? 0 : (jobs + lanes - 1) / lanes;
  in_parallel(threads_, lanes * lane_length, [&](std::size_t turn) {
    // Jobs that run at the same time lie far apart, so that they seldom write the same memory.
    const std::size_t job = turn % lanes * lane_length + turn / lanes;
    if (job >= jobs) return;
    const auto rest = standing_pieces.subspan(job * occupancies_per_job);
    run(space_, query, lanes > 1 ? locks_.data() : nullptr,
        rest.first(std::min(rest.size(), occupancies_per_job)));
  });
}

void Predecessors::complete(std::size_t slot, Word* colourings) const {
  if (!symmetrical_[slot]) return;
  const ColouringSets<0> sets(space_.words_per_slot());
  if (!sets.any(colourings)) return;
  const Layout& layout = space_.layout;
  const Occupancy occupancy = space_.index[slot];
  const Layout::Images images = layout.images_of(layout.points_of(occupancy));
  Swaps swaps;
  for (int symmetry = 1; symmetry < layout.symmetries(); ++symmetry) {
    if (images[symmetry] != occupancy) continue;
    std::vector<Word> image(colourings, colourings + sets.words());
    find_swaps(layout, occupancy, symmetry, occupancy, swaps);
    for (const auto& [low, high] : swaps) sets.swap(image.data(), low, high);
    sets.unite(colourings, image.data());
  }
}

}  // namespace tiaojia
