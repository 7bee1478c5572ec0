#include "arena/tournament/swiss.hpp"

#include <algorithm>
#include <numeric>

#include "arena/model/fixture.hpp"
#include "arena/tournament/cheapest_matching.hpp"

namespace tiaojia::arena {
namespace {

/// The entries in a row in which neighbours make the best pairs. An odd row ends with the bye.
class SwissRow {
 public:
  explicit SwissRow(const std::vector<SwissEntry>& entries) : entries_(entries) {
    std::vector<int> ranked(entries.size());
    std::iota(ranked.begin(), ranked.end(), 0);
    const auto points = [&](int entry) { return entries[entry].half_points; };
    std::ranges::stable_sort(ranked, std::greater(), points);
    // Among equals the upper half meets the lower. One who is left over meets the next group's
    // best.
    for (auto group = ranked.begin(); group != ranked.end();) {
      const auto end = std::find_if(group, ranked.end(),
                                    [&](int entry) { return points(entry) != points(*group); });
      if (row_.size() % 2 == 1) row_.push_back(*group++);
      const auto half = (end - group) / 2;
      for (int i = 0; i < half; ++i) row_.insert(row_.end(), {group[i], group[half + i]});
      row_.insert(row_.end(), group + 2 * half, end);
      group = end;
    }
    if (row_.size() % 2 == 1) row_.push_back(static_cast<int>(entries.size()));
  }

  int size() const { return static_cast<int>(row_.size()); }

  /// Only those at most `reach` apart are tried, which keeps a large event quick.
  std::vector<int> best_partners(int reach) const {
    std::vector<PossiblePair> pairs;
    for (int one = 0; one < size(); ++one) {
      for (int other = one + 1; other < size() && other - one <= reach; ++other) {
        if (may_meet(one, other)) pairs.push_back({one, other, cost(one, other)});
      }
    }
    return cheapest_matching(size(), pairs);
  }

  /// The best unplayed round of a round robin by the circle method, which leaves all others open.
  std::vector<int> best_circle_round() const {
    const int last = size() - 1;
    std::vector<int> best;
    std::int64_t least = 0;
    std::vector<int> place_of(size());
    for (int place = 0; place < size(); ++place) place_of[row_[place]] = place;
    for (int turn = 0; turn < last; ++turn) {
      std::vector<int> partners(size());
      std::int64_t total = 0;
      for (int entry = 0; entry <= last && !partners.empty(); ++entry) {
        const int other = entry == last   ? turn
                          : entry == turn ? last
                                          : (2 * turn + last - entry) % last;
        const auto [upper, lower] = std::minmax(place_of[entry], place_of[other]);
        partners[place_of[entry]] = place_of[other];
        total += cost(upper, lower);
        if (!may_meet(upper, lower)) partners.clear();
      }
      if (partners.empty() || (!best.empty() && total >= least)) continue;
      best = std::move(partners);
      least = total;
    }
    return best;
  }

  int player_at(int place) const {
    return is_bye(place) ? Meeting::bye : entries_[row_[place]].player;
  }

 private:
  bool is_bye(int place) const { return std::cmp_equal(row_[place], entries_.size()); }
  bool may_meet(int upper, int lower) const {
    return !entries_[row_[upper]].met.contains(player_at(lower));
  }

  /// A gap in points outweighs any distance in the row.
  std::int64_t cost(int upper, int lower) const {
    const auto points = [&](int place) {
      return entries_[row_[is_bye(place) ? place - 1 : place]].half_points;
    };
    const std::int64_t gap = std::min<std::int64_t>(points(upper) - points(lower), 10'000);
    return gap * gap * size() * size() + (lower - upper);
  }

  const std::vector<SwissEntry>& entries_;
  std::vector<int> row_;
};

}  // namespace

std::vector<std::pair<int, int>> swiss_pairs(const std::vector<SwissEntry>& entries,
                                             std::int64_t rounds) {
  if (entries.size() < 2) return {};
  const SwissRow row(entries);
  // Up to half as many rounds as players can always be paired (Dirac); more can reach a dead end.
  std::vector<int> partners =
      2 * rounds > row.size() ? row.best_circle_round() : std::vector<int>();
  for (int reach = 32; partners.empty(); reach *= 4) {
    partners = row.best_partners(reach);
    if (reach >= row.size()) break;
  }
  std::vector<std::pair<int, int>> pairs;
  for (int place = 0; place < std::ssize(partners); ++place) {
    if (place < partners[place])
      pairs.emplace_back(row.player_at(place), row.player_at(partners[place]));
  }
  std::ranges::stable_partition(pairs, [](auto pair) { return pair.second != Meeting::bye; });
  return pairs;
}

}  // namespace tiaojia::arena
