#include "arena/schedulers/schedule.hpp"

#include <algorithm>

#include "arena/base/errors.hpp"

namespace tiaojia::arena {

namespace {

__extension__ using WideCount = __int128;

/// The sum of (step * i + start) / divisor for i below `terms`. It counts the grid points under a
/// line, and swaps the axes as Euclid's algorithm does.
WideCount sum_of_quotients(WideCount terms, WideCount step, WideCount start, WideCount divisor) {
  if (terms == 0) return 0;
  const WideCount whole = step / divisor * (terms * (terms - 1) / 2) + start / divisor * terms;
  const WideCount height = step % divisor * terms + start % divisor;
  return whole + sum_of_quotients(height / divisor, divisor, height % divisor, step % divisor);
}

}  // namespace

Schedule::Schedule(const Format& format, Opponents opponents, int variants,
                   const std::vector<Stage>& stages)
    : format_(format),
      opponents_(std::move(opponents)),
      variants_(variants),
      pairs_per_match_((format.games + 1) / 2) {
  const auto append = [&](std::int64_t first_round, std::int64_t end_round,
                          std::int64_t first_pairing, std::int64_t end_pairing) {
    const Block block{first_round,   end_round - first_round,
                      first_pairing, end_pairing - first_pairing,
                      pairs_,        games_};
    if (block.rounds <= 0 || block.pairings <= 0) return;
    if (1.0 * block.rounds * block.pairings * variants * format.games > 1e15) {
      throw UsageError("the schedule would hold more than 10^15 games");
    }
    const std::int64_t matches = block.rounds * block.pairings * variants;
    pairs_ += matches * pairs_per_match_;
    games_ += matches * format.games;
    blocks_.push_back(block);
  };
  std::int64_t pairings = 0;
  for (const Stage& stage : stages) {
    // Newcomers first catch up on the rounds that the others have played.
    const std::int64_t before =
        std::exchange(pairings, opponents_.count(format.seeds, stage.players - format.seeds));
    append(0, rounds_, before, pairings);
    append(rounds_, stage.rounds, 0, pairings);
    rounds_ = stage.rounds;
  }
}

std::vector<Job> Schedule::jobs_of_pair(std::int64_t pair) const {
  const Block& block = *std::find_if(blocks_.rbegin(), blocks_.rend(),
                                     [&](const Block& b) { return b.pairs_before < pair; });
  const std::int64_t index = pair - 1 - block.pairs_before;
  const std::int64_t nth_pairing = index % block.pairings;
  const std::int64_t nth_opening = index / block.pairings % pairs_per_match_;
  const std::int64_t nth_match = index / block.pairings / pairs_per_match_;
  const std::int64_t round = block.first_round + nth_match / variants_;
  const std::int64_t size = std::min<std::int64_t>(2, format_.games - 2 * nth_opening);
  const std::int64_t games_before = block.games_before +
                                    (nth_match * format_.games + 2 * nth_opening) * block.pairings +
                                    nth_pairing * size;

  const auto [earlier, later] =
      opponents_.pairing(block.first_pairing + nth_pairing, format_.seeds);
  std::vector<Job> jobs;
  for (std::int64_t game = 0; game < size; ++game) {
    // An unpaired game changes sides from round to round and, as in Berger tables, from opponent to
    // opponent.
    const std::int64_t turn = round + (format_.balance_sides ? earlier + later + 1 : 0);
    const bool swapped = format_.swap_sides && (size == 2 ? game : turn) % 2 == 1;
    const bool later_first = swapped != format_.reverse;
    jobs.push_back({.number = games_before + game + 1,
                    .pair = pair,
                    .round = round + 1,
                    .opening = round * pairs_per_match_ + nth_opening,
                    .variant = static_cast<int>(nth_match % variants_),
                    .p1 = later_first ? later : earlier,
                    .p2 = later_first ? earlier : later});
  }
  return jobs;
}

std::int64_t Schedule::games_in(const Shard& shard) const {
  // The shard holds (pair + lead) / count of the pairs up to `pair`.
  const std::int64_t lead = shard.count - shard.index;
  const std::int64_t held = (pairs_ + lead) / shard.count;
  if (shard.count == 1) return games_;
  if (format_.games == 1) return held;
  std::int64_t games = 2 * held;
  if (format_.games % 2 == 0) return games;
  // Each match ends with a run of single games.
  for (const Block& block : blocks_) {
    const std::int64_t length = pairs_per_match_ * block.pairings;
    const auto held_before_ends = [&](std::int64_t distance) {
      return sum_of_quotients(block.rounds * variants_, length,
                              block.pairs_before + length - distance + lead, shard.count);
    };
    games -= static_cast<std::int64_t>(held_before_ends(0) - held_before_ends(block.pairings));
  }
  return games;
}

}  // namespace tiaojia::arena
