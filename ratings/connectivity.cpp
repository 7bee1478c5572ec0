#include "ratings/connectivity.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>

namespace tiaojia::ratings {
namespace {

using Arrow = std::pair<Index, Index>;

// Tarjan's algorithm numbers a component after all those that it can reach.
Partition strong_components(Index players, const std::vector<Arrow>& arrows) {
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                                   boost::no_property, boost::no_property, Index>;
  Partition partition;
  if (players == 0) return partition;
  const Graph graph(boost::edges_are_unsorted_multi_pass, arrows.begin(), arrows.end(), players);
  partition.part_of.resize(players);
  const auto parts = boost::make_iterator_property_map(partition.part_of.begin(),
                                                       boost::get(boost::vertex_index, graph));
  partition.members.resize(boost::strong_components(graph, parts));
  for (Index player = 0; player < players; ++player) {
    partition.members[partition.part_of[player]].push_back(player);
  }
  return partition;
}

void put_largest_first(Partition& partition) {
  std::ranges::sort(partition.members, [](const auto& a, const auto& b) {
    return a.size() != b.size() ? a.size() > b.size() : a.front() < b.front();
  });
  for (Index part = 0; part < partition.members.size(); ++part) {
    for (const Index player : partition.members[part]) partition.part_of[player] = part;
  }
}

// `to`'s rating may drift at most `length` further than `from`'s without making a game less likely.
struct DriftLimit {
  Index from;
  Index to;
  int length;
};

bool has_cycle(const std::vector<Index>& parent) {
  const auto unseen = static_cast<Index>(parent.size());
  std::vector<Index> reached_from(parent.size(), unseen);
  for (Index start = 0; start < parent.size(); ++start) {
    Index node = start;
    for (; reached_from[node] == unseen; node = parent[node]) reached_from[node] = start;
    if (reached_from[node] == start && parent[node] != node) return true;
  }
  return false;
}

// Bellman-Ford. Looking for a cycle among the parents ends it after a pass or two, not `players`.
bool are_contradictory(Index players, const std::vector<DriftLimit>& limits) {
  std::vector<std::int64_t> drift(players);
  std::vector<Index> parent(players);
  std::iota(parent.begin(), parent.end(), 0);
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto& [from, to, length] : limits) {
      if (drift[from] + length >= drift[to]) continue;
      drift[to] = drift[from] + length;
      parent[to] = from;
      changed = true;
    }
    if (has_cycle(parent)) return true;
  }
  return false;
}

// The limits on the ratings when the advantage of `variant` drifts by `step`, and those that are
// already `settled` stay.
std::vector<DriftLimit> drift_limits(const Pairings& pairings, const Connectivity& connectivity,
                                     const std::vector<bool>& settled, Index variant, int step) {
  std::vector<DriftLimit> limits;
  for (const Pairing& pairing : pairings.all) {
    if (pairing.variant != variant && !settled[pairing.variant]) continue;
    if (!connectivity.within_tier(pairing)) continue;
    const int length = pairing.variant == variant ? step : 0;
    for (int side = 0; side < 2; ++side) {
      const Index first = side == 0 ? pairing.low : pairing.high;
      const Index second = side == 0 ? pairing.high : pairing.low;
      if (pairing.scores.first_scored(side)) limits.push_back({first, second, length});
      if (pairing.scores.second_scored(side)) limits.push_back({second, first, -length});
    }
  }
  return limits;
}

}  // namespace

Connectivity::Connectivity(const Pairings& pairings, std::span<const Index> anchored) {
  std::vector<Arrow> arrows;
  arrows.reserve(anchored.size() + 2 * pairings.all.size());
  for (std::size_t i = 0; i < anchored.size(); ++i) {
    arrows.emplace_back(anchored[i], anchored[(i + 1) % anchored.size()]);
  }
  for (const Pairing& pairing : pairings.all) {
    if (pairing.scores.low_scored()) arrows.emplace_back(pairing.low, pairing.high);
    if (pairing.scores.high_scored()) arrows.emplace_back(pairing.high, pairing.low);
  }
  tiers = strong_components(pairings.player_count, arrows);

  for (const Pairing& pairing : pairings.all) {
    if (within_tier(pairing)) continue;
    arrows.emplace_back(pairing.scores.low_scored() ? Arrow(pairing.high, pairing.low)
                                                    : Arrow(pairing.low, pairing.high));
  }
  groups = strong_components(pairings.player_count, arrows);
  put_largest_first(groups);
}

// An advantage has no single best value exactly when it can drift for ever, up or down, with the
// ratings drifting along so that no game becomes less likely.
std::vector<bool> fittable_advantages(const Pairings& pairings, const Connectivity& connectivity,
                                      std::span<const Index> anchored) {
  std::vector<bool> settled(pairings.variant_count);
  const auto is_stopped = [&](Index variant, int step) {
    std::vector<DriftLimit> limits = drift_limits(pairings, connectivity, settled, variant, step);
    for (std::size_t i = 0; i < anchored.size(); ++i) {
      limits.push_back({anchored[i], anchored[(i + 1) % anchored.size()], 0});
    }
    return are_contradictory(pairings.player_count, limits);
  };
  // One variant can fix the ratings, and so the advantage of another that never swapped sides.
  for (bool progress = true; progress;) {
    progress = false;
    for (Index variant = 0; variant < pairings.variant_count; ++variant) {
      if (settled[variant] || !is_stopped(variant, 1) || !is_stopped(variant, -1)) continue;
      settled[variant] = true;
      progress = true;
    }
  }
  return settled;
}

}  // namespace tiaojia::ratings
