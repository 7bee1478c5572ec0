// A round is a perfect matching of those who have not met, with the bye as one more player. The
// rules, from the strongest:
//   1. The remaining rounds can still be paired.
//   2. Nobody has one side three times running, or three times more often than the other side.
//   3. The bye goes to the lowest player.
//   4. The squared gaps in points are least, and among equals the upper half meets the lower.
// Rules 1 and 2 are checked by a search for the remaining rounds. That search never looks at
// points, so the rounds that it finds now are found again after the next results.
#include "arena/schedulers/swiss_pairs.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "arena/model/event.hpp"
#include "arena/schedulers/cheapest_matching.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

/// Each player's opponent, as an index into the entries. The bye has the index after the last.
using Partners = std::vector<int>;

/// A positive balance or run counts first moves. A positive due() means that one is owed.
struct SideHistory {
  int balance = 0;
  int run = 0;

  void add(bool first) {
    balance += first ? 1 : -1;
    run = first ? std::max(run, 0) + 1 : std::min(run, 0) - 1;
  }
  int due() const { return balance <= -2 || run <= -2 ? 1 : balance >= 2 || run >= 2 ? -1 : 0; }
};

struct SwissField {
  int players;
  bool strict_sides;
  std::vector<std::vector<bool>> met{};
  std::vector<SideHistory> sides{};

  int size() const { return players + players % 2; }
  bool clash(int one, int other) const { return sides[one].due() * sides[other].due() > 0; }
  bool may_meet(int one, int other) const {
    return !met[one][other] && !(strict_sides && clash(one, other));
  }
  bool moves_first(int one, int other) const {
    const auto claim = [&](int i) {
      return std::tuple(sides[i].due(), -sides[i].balance, -sides[i].run);
    };
    if (claim(one) != claim(other)) return claim(one) > claim(other);
    return (one < other) == (std::min(one, other) % 2 == 0);
  }
  SwissField after(const Partners& round) const {
    SwissField next = *this;
    for (int one = 0; one < size(); ++one) {
      next.met[one][round[one]] = true;
      if (std::max(one, round[one]) < players) next.sides[one].add(moves_first(one, round[one]));
    }
    return next;
  }
};

/// Searches at random for `rounds` valid rounds, and returns the first; empty if none is found. If
/// `bye` is not negative, that player has the bye in the first round.
Partners any_first_round(const SwissField& field, int rounds, int bye, int& failures_left) {
  constexpr int tries = 12;
  Random random(rounds);
  std::set<Partners> tried;
  for (int attempt = 0; attempt < tries && failures_left > 0; ++attempt, --failures_left) {
    std::vector<PossiblePair> pairs;
    for (int one = 0; one < field.players; ++one) {
      for (int other = one + 1; other < field.size(); ++other) {
        if (!field.may_meet(one, other) || (other == field.players && bye >= 0 && one != bye))
          continue;
        const bool same_side = field.sides[one].run * field.sides[other].run > 0;
        pairs.push_back(
            {one, other, random.below(1000) + (field.strict_sides && same_side ? 300 : 0)});
      }
    }
    Partners round = cheapest_matching(field.size(), pairs);
    if (round.empty() || rounds == 1) return round;
    if (!tried.insert(round).second) continue;
    if (!any_first_round(field.after(round), rounds - 1, -1, failures_left).empty()) return round;
  }
  return {};
}

Partners any_first_round(const SwissField& field, int rounds, int bye = -1) {
  int failures_left = 1000;
  return any_first_round(field, rounds, bye, failures_left);
}

class SwissRound {
 public:
  SwissRound(const std::vector<SwissEntry>& entries, bool sides_matter)
      : entries_(entries),
        sides_matter_(sides_matter),
        ranked_(entries.size()),
        field_{static_cast<int>(entries.size()), sides_matter} {
    std::iota(ranked_.begin(), ranked_.end(), 0);
    std::ranges::stable_sort(ranked_, std::greater(), [&](int entry) { return points(entry); });
    field_.met.assign(field_.size(), std::vector<bool>(field_.size()));
    field_.sides.resize(field_.size());
    for (int one = 0; one < field_.players; ++one) {
      for (const auto& [round, first] : entries[one].moved_first) field_.sides[one].add(first);
      for (int other = one + 1; other < field_.size(); ++other)
        field_.met[one][other] = field_.met[other][one] =
            entries[one].met.contains(player_at(other));
    }
  }

  std::vector<std::pair<int, int>> pair_up(std::int64_t rounds_left) {
    int unmet = field_.size();
    for (const auto& row : field_.met)
      unmet = std::min<int>(unmet, std::ranges::count(row, false) - 1);
    // While everyone may still meet well over half of the field, no round leads to a dead end.
    const int ahead = unmet > field_.size() / 2 + 8
                          ? 1
                          : std::clamp<std::int64_t>(rounds_left, 1, std::max(unmet, 1));
    for (const int rounds : {ahead, 1}) {
      for (const bool strict : {sides_matter_, false}) {
        field_.strict_sides = strict;
        if (const Partners round = best_round(rounds); !round.empty()) return pairs_of(round);
      }
    }
    return {};
  }

 private:
  std::int64_t points(int entry) const { return entries_[entry].half_points; }
  int player_at(int entry) const {
    return entry == field_.players ? Match::bye : entries_[entry].player;
  }

  Partners best_round(int rounds) const {
    Partners fallback = rounds > 1 ? any_first_round(field_, rounds) : Partners();
    if (rounds > 1 && fallback.empty()) return {};
    if (field_.players % 2 == 0) {
      const Partners round = best_with_bye(-1, rounds);
      return round.empty() ? fallback : round;
    }
    for (auto bye = ranked_.rbegin(); bye != ranked_.rend(); ++bye) {
      if (!field_.may_meet(*bye, field_.players)) continue;
      if (Partners round = best_with_bye(*bye, rounds); !round.empty()) return round;
    }
    return fallback;
  }

  /// If the closest pairing is a dead end, tries forbidding each of its pairs, from the lowest.
  Partners best_with_bye(int bye, int rounds) const {
    const auto leads_on = [&](const Partners& round) {
      return !round.empty() && !any_first_round(field_.after(round), rounds - 1).empty();
    };
    Partners closest = closest_round(bye);
    if (closest.empty() || rounds == 1 || leads_on(closest)) return closest;
    std::set<int> parted = {bye};
    for (auto entry = ranked_.rbegin(); entry != ranked_.rend(); ++entry) {
      if (parted.contains(*entry)) continue;
      parted.insert(closest[*entry]);
      if (Partners round = closest_round(bye, {*entry, closest[*entry]}); leads_on(round))
        return round;
    }
    return any_first_round(field_, rounds, bye);
  }

  /// Orders the players, without the bye, so that neighbours make the best pairs. A player left
  /// over in a score group meets the best of the next group.
  std::vector<int> row_without(int bye) const {
    std::vector<int> ranked = ranked_;
    std::erase(ranked, bye);
    std::vector<int> row;
    for (auto group = ranked.begin(); group != ranked.end();) {
      const auto end = std::find_if(group, ranked.end(),
                                    [&](int entry) { return points(entry) != points(*group); });
      if (row.size() % 2 == 1) row.push_back(*group++);
      const auto half = (end - group) / 2;
      for (int i = 0; i < half; ++i) row.insert(row.end(), {group[i], group[half + i]});
      row.insert(row.end(), group + 2 * half, end);
      group = end;
    }
    return row;
  }

  /// Near neighbours in the row are tried first, which keeps a large event quick.
  Partners closest_round(int bye, const std::set<int>& parted = {}) const {
    constexpr std::int64_t max_gap = 10'000;
    const std::vector<int> row = row_without(bye);
    const int size = static_cast<int>(row.size());
    for (int reach = 32;; reach *= 4) {
      std::vector<PossiblePair> pairs;
      if (bye >= 0) pairs.push_back({bye, field_.players, 0});
      for (int upper = 0; upper < size; ++upper) {
        for (int lower = upper + 1; lower < size && lower - upper <= reach; ++lower) {
          const int one = row[upper];
          const int other = row[lower];
          if (!field_.may_meet(one, other) || (parted.contains(one) && parted.contains(other)))
            continue;
          const std::int64_t gap = sides_matter_ && field_.clash(one, other)
                                       ? max_gap
                                       : std::min(points(one) - points(other), max_gap);
          // A gap in points outweighs any distance in the row.
          pairs.push_back({one, other, gap * gap * size * size + (lower - upper)});
        }
      }
      Partners round = cheapest_matching(field_.size(), pairs);
      if (!round.empty() || reach >= size) return round;
    }
  }

  std::vector<std::pair<int, int>> pairs_of(const Partners& round) const {
    std::vector<std::pair<int, int>> pairs;
    std::set<int> seated;
    for (const int one : ranked_) {
      const int other = round[one];
      if (other == field_.players || seated.contains(one)) continue;
      seated.insert(other);
      const bool first = field_.moves_first(one, other);
      pairs.emplace_back(player_at(first ? one : other), player_at(first ? other : one));
    }
    if (field_.players % 2 == 1) pairs.emplace_back(player_at(round.back()), Match::bye);
    return pairs;
  }

  const std::vector<SwissEntry>& entries_;
  bool sides_matter_;
  std::vector<int> ranked_;  ///< By points, and then by seed.
  SwissField field_;
};

}  // namespace

std::vector<std::pair<int, int>> swiss_pairs(const std::vector<SwissEntry>& entries,
                                             std::int64_t rounds_left, bool sides_matter) {
  if (entries.size() < 2) return {};
  return SwissRound(entries, sides_matter).pair_up(rounds_left);
}

}  // namespace tiaojia::arena
