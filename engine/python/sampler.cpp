#include "engine/python/sampler.hpp"

#include "engine/python/processor.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/moves.hpp"
#include "engine/solver/held_out.hpp"

namespace tiaojia::python {
namespace {

// Even the smallest games have so few positions that this many tries miss none.
constexpr int tries_per_sample = 100'000;

void require_within(const char* name, int number, int least, int most) {
  if (number >= least && number <= most) return;
  throw RulesError(std::string(name) + " must be from " + std::to_string(least) + " to " +
                   std::to_string(most) + ", not " + std::to_string(number));
}

}  // namespace

Sampler::Sampler(const Variant& variant, const Layout& layout, const SampleRequest& request,
                 Random random)
    : variant_(variant), layout_(layout), request_(request), random_(random) {
  require_within("pieces", request.pieces, 2, variant.board.size());
  if (request.own) require_within("own", *request.own, 1, request.pieces - 1);
}

Position Sampler::next() {
  for (int tried = 0; tried < tries_per_sample; ++tried) {
    std::optional<Position> found;
    run_tuned([&] { found = attempt(); });
    if (found) return *found;
  }
  const char* kind = !request_.held_out ? "" : *request_.held_out ? " held-out" : " training";
  throw RulesError(variant_.name + " has no unfinished" + kind + " position with those pieces");
}

inline std::optional<Position> Sampler::attempt() {
  const Bitboard occupied = some_of(variant_.board.all(), request_.pieces);
  const Bitboard own = request_.own ? some_of(occupied, *request_.own) : occupied & random_.next();
  const Position position{own, occupied ^ own, 1, Side::x};
  if (request_.held_out && *request_.held_out != is_held_out(layout_, position)) return {};
  return can_move(variant_, position) ? std::optional(position) : std::nullopt;
}

inline Bitboard Sampler::some_of(Bitboard points, int wanted) {
  Bitboard chosen = 0;
  for (int left = count(points); wanted > 0; --wanted, --left) {
    chosen |= scatter_tuned(bit(random_.below(left)), points ^ chosen);
  }
  return chosen;
}

}  // namespace tiaojia::python
