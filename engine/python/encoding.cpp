#include "engine/python/encoding.hpp"

#include <cstring>

#include "engine/python/processor.hpp"
#include "engine/rules/error.hpp"

namespace tiaojia::python {
namespace {

// Where a piece might go while only `obstacles` stand in its way.
Bitboard open_targets(const Variant& variant, Point from, Bitboard obstacles) {
  const Switches& rules = variant.switches;
  const Bitboard leaps = contains(rules.leap_from, from) ? rules.leap_line : 0;
  return (variant.slides.reach(from, obstacles) | leaps) & ~(obstacles | bit(from));
}

bool might_spare(const Variant& variant, Move move) {
  if (!variant.switches.spare_last || move.spared == move.from) return false;
  const Bitboard takers = variant.patterns.takers(move.spared);
  return (variant.switches.chain ? takers != 0 : contains(takers, move.to)) &&
         contains(open_targets(variant, move.from, bit(move.spared)), move.to);
}

#ifdef __x86_64__
// As far as whole words go. Says how many flags it has made.
[[TIAOJIA_AVX2]] inline std::size_t spread_words_with_avx2(std::span<const Word> bits,
                                                           std::span<bool> flags) {
  constexpr std::int64_t each_byte = 0x0101010101010101;
  const __m256i byte_of_flag = _mm256_setr_epi64x(0, each_byte, 2 * each_byte, 3 * each_byte);
  const __m256i bit_of_flag = _mm256_set1_epi64x(static_cast<std::int64_t>(0x8040201008040201));
  std::size_t first = 0;
  for (const Word word : bits.first(flags.size() / 64)) {
    for (int shift = 0; shift < 64; shift += 32, first += 32) {
      const __m256i half = _mm256_set1_epi32(static_cast<int>(word >> shift));
      const __m256i chosen = _mm256_shuffle_epi8(half, byte_of_flag) & bit_of_flag;
      const __m256i made = _mm256_cmpeq_epi8(chosen, bit_of_flag) & _mm256_set1_epi8(1);
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(&flags[first]), made);
    }
  }
  return first;
}
#endif

// Makes each item 0 or 1 by its bit, eight at a time: a branch for each would be a guess.
template <typename T>
void spread_bits(std::span<const Word> bits, std::span<T> items) {
  static constexpr auto by_byte = [] {
    std::array<std::array<T, 8>, 256> table{};
    for (int byte = 0; byte < 256; ++byte) {
      for (int place = 0; place < 8; ++place) table[byte][place] = contains(byte, place);
    }
    return table;
  }();
  const auto put = [&](std::size_t first, Word byte) {
    std::memcpy(&items[first], by_byte[byte & 0xFF].data(), sizeof(by_byte[0]));
  };
  std::size_t first = 0;
#ifdef __x86_64__
  if constexpr (std::is_same_v<T, bool>) {
    if (instructions != InstructionSet::portable) first = spread_words_with_avx2(bits, items);
  }
#endif
  for (; first + 8 <= items.size(); first += 8) put(first, bits[first / 64] >> first % 64);
  for (; first < items.size(); ++first) items[first] = contains(bits[first / 64], first % 64);
}

}  // namespace

Encoding::Encoding(const Variant& variant) : variant_(variant), paths_(variant.board.size()) {
  for (const Point from : PointsOf(variant.board.all())) {
    Origin& origin = origins_[from];
    origin.first_plain = actions();
    origin.targets = open_targets(variant, from, 0);
    for (const Point to : PointsOf(origin.targets)) {
      paths_[from][to].plain = actions();
      moves_.push_back({from, to, no_point});
    }
  }
  const std::vector<Move> plain_moves = moves_;
  pass_ = actions();
  if (variant.switches.traps != 0) moves_.push_back(Move::pass());
  for (const Move plain : plain_moves) {
    Path& path = paths_[plain.from][plain.to];
    path.first_sparing = actions();
    for (const Point spared : PointsOf(variant.board.all())) {
      const Move sparing{plain.from, plain.to, spared};
      if (!might_spare(variant, sparing)) continue;
      path.sparable |= bit(spared);
      moves_.push_back(sparing);
    }
  }
}

ActionSet Encoding::find_legal(const Position& position, std::span<Word> room) const {
  ActionSet set;
  run_tuned([&] { set = collect_legal(position, room); });
  return set;
}

inline ActionSet Encoding::collect_legal(const Position& position, std::span<Word> room) const {
  std::size_t used = pass_ / 64 + 1;
  // A fixed size needs no call of memset, whose stores would hold up the loads that follow.
  std::ranges::fill(room.first<least_room>(), 0);
  if (used >= least_room) std::ranges::fill(room.first(used + 1), 0);
  bool found = false;
  const auto add = [&](Move legal) {
    const auto number = static_cast<unsigned>(action(legal));
    while (used <= number / 64) room[used++] = 0;
    room[number / 64] |= Word{1} << number % 64;
    found = true;
  };
  if (position.enemy == 0 || is_banned_start(variant_, position)) {
    std::ranges::for_each(legal_move_vector(variant_, position), add);
    return room.first(found ? used : 0);
  }
  // The plain moves of a piece are neighbours in the numbering, so they are added at once.
  const Bitboard sparing = sparing_points(variant_, position);
  Bitboard may_spare = 0;
  for (const Point from : PointsOf(position.own)) {
    const Bitboard targets = destinations(variant_, position, from);
    if ((targets & sparing) != 0) [[unlikely]] {
      may_spare |= bit(from);
      continue;
    }
    const auto first = static_cast<unsigned>(origins_[from].first_plain);
    const Word run = gather_tuned(targets, origins_[from].targets);
    room[first / 64] |= run << first % 64;
    room[first / 64 + 1] |= run >> 1 >> (63 - first % 64);
    found |= run != 0;
  }
  // Where nothing can move, this finds the pass.
  if (may_spare != 0 || !found) for_each_move(variant_, position, add, may_spare);
  return room.first(found ? used : 0);
}

void write_mask(ActionSet set, std::span<bool> mask) {
  const std::size_t used = std::min(mask.size(), 64 * set.size());
  spread_bits(set, mask.first(used));
  std::ranges::fill(mask.subspan(used), false);
}

[[gnu::flatten]] void Encoding::observe(const Position& position,
                                        std::span<float> observation) const {
  spread_bits({&position.own, 1}, observation.first(variant_.board.size()));
  spread_bits({&position.enemy, 1}, observation.last(variant_.board.size()));
}

Position Encoding::position_of(std::span<const float> observation) const {
  const Board& board = variant_.board;
  Position position{.ply = 1};
  for (const Point point : PointsOf(board.all())) {
    const float own = observation[point];
    const float enemy = observation[board.size() + point];
    if (own * (own - 1) != 0 || enemy * (enemy - 1) != 0 || own + enemy > 1) {
      throw RulesError("its two numbers for " + board.name(point) + " are not 0 0, 1 0 or 0 1");
    }
    position.own |= static_cast<Bitboard>(own == 1) << point;
    position.enemy |= static_cast<Bitboard>(enemy == 1) << point;
  }
  if (position.occupied() == 0) throw RulesError("it has no piece");
  return position;
}

void Encoding::permute_observation(const Symmetry& symmetry,
                                   std::span<std::int64_t> sources) const {
  for (const int half : {0, variant_.board.size()}) {
    for (const Point point : PointsOf(variant_.board.all())) {
      sources[half + symmetry.image[point]] = half + point;
    }
  }
}

void Encoding::permute_actions(const Symmetry& symmetry, std::span<std::int64_t> sources) const {
  const auto image = [&](Point point) { return point == no_point ? point : symmetry.image[point]; };
  for (int source = 0; source < actions(); ++source) {
    const auto [from, to, spared] = moves_[source];
    sources[action({image(from), image(to), image(spared)})] = source;
  }
}

}  // namespace tiaojia::python
