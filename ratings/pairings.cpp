#include "ratings/pairings.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "ratings/evidence.hpp"

namespace tiaojia::ratings {
namespace {

int side_of(const Game& game) { return game.first > game.second ? 1 : 0; }

// A stable counting sort of positions in `games`.
template <class Key>
void sort_positions(std::vector<std::uint32_t>& positions, std::span<const Game> games,
                    Index key_count, Key key) {
  if (key_count <= 1) return;
  std::vector<std::uint32_t> next(key_count + 1);
  for (const Game& game : games) ++next[key(game) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<std::uint32_t> sorted(positions.size());
  for (const std::uint32_t position : positions) sorted[next[key(games[position])]++] = position;
  positions = std::move(sorted);
}

// Sums the games of one pairing at a time, reusing its buffers.
class ClusterFinder {
 public:
  explicit ClusterFinder(Pairings& pairings) : pairings_(pairings) {}

  void add_pairing(std::span<const Game> games) {
    evidence_ = {};
    replays_.clear();
    std::vector<SideScores>& clusters = pairings_.clusters;
    const std::size_t begin = clusters.size();
    add_clusters(games);
    if (evidence_.shows_chance()) clusters.insert(clusters.end(), replays_.begin(), replays_.end());
    pairings_.copy_count += evidence_.copies();

    const auto [low, high] = std::minmax(games[0].first, games[0].second);
    Pairing& pairing = pairings_.all.emplace_back();
    pairing.low = low;
    pairing.high = high;
    pairing.variant = games[0].variant;
    pairing.weight = static_cast<float>(evidence_.weight());
    pairing.clusters_begin = begin;
    pairing.clusters_end = clusters.size();
    for (const SideScores& cluster : pairings_.clusters_of(pairing)) {
      for (int side = 0; side < 2; ++side) {
        pairing.scores.games[side] += cluster.games[side];
        pairing.scores.half_points[side] += cluster.half_points[side];
      }
    }
  }

 private:
  using Keyed = std::pair<std::uint64_t, std::uint32_t>;

  // Pairs come first, so that a single game that repeats half of a pair is the copy.
  void add_clusters(std::span<const Game> games) {
    for (auto& side : keyed_) side.clear();
    for (std::uint32_t i = 0; i < games.size(); ++i) {
      if (games[i].opening != 0) keyed_[side_of(games[i])].emplace_back(games[i].opening, i);
    }
    for (auto& side : keyed_) {
      if (!std::is_sorted(side.begin(), side.end())) std::sort(side.begin(), side.end());
    }
    paired_.assign(games.size(), 0);
    const auto add_pair = [&](std::uint32_t one, std::uint32_t other) {
      paired_[one] = paired_[other] = 1;
      add_cluster(std::array{games[one], games[other]});
    };
    auto other = keyed_[1].begin();
    for (const auto& [opening, game] : keyed_[0]) {
      while (other != keyed_[1].end() && other->first < opening) ++other;
      if (other == keyed_[1].end() || other->first != opening) continue;
      add_pair(game, (other++)->second);
      ++pairings_.pair_count;
    }
    // Two games from one opening share its luck even if the sides were not swapped.
    for (const std::vector<Keyed>& side : keyed_) {
      for (std::size_t i = 1; i < side.size(); ++i) {
        if (side[i].first == side[i - 1].first && paired_[side[i - 1].second] == 0)
          add_pair(side[i - 1].second, side[i].second);
      }
    }
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (paired_[i] == 0) add_cluster(games.subspan(i, 1));
    }
  }

  void add_cluster(std::span<const Game> games) {
    SideScores scores;
    std::array<Observation, 2> sample;
    for (std::size_t i = 0; i < games.size(); ++i) {
      const int side = side_of(games[i]);
      const int half_points = games[i].half_points;
      ++scores.games[side];
      scores.half_points[side] += half_points;
      sample.at(i) = {games[i].content, side == 0, side == 0 ? half_points : 2 - half_points};
    }
    const bool is_fresh = evidence_.add({sample.data(), games.size()});
    (is_fresh ? pairings_.clusters : replays_).push_back(scores);
  }

  Pairings& pairings_;
  Evidence evidence_;
  std::vector<SideScores> replays_;
  std::vector<std::uint8_t> paired_;
  std::array<std::vector<Keyed>, 2> keyed_;
};

}  // namespace

Pairings::Pairings(std::span<const Game> games, Index players, Index variants)
    : player_count(players), variant_count(variants) {
  if (games.size() > INT32_MAX) throw std::invalid_argument("too many games for one rating list");
  for (const Game& game : games) {
    if (game.first == game.second || game.first >= players || game.second >= players ||
        game.variant >= variants || game.half_points > 2) {
      throw std::invalid_argument("a game needs two different players, a variant and a result");
    }
  }
  const auto variant = [](const Game& game) { return game.variant; };
  const auto high = [](const Game& game) { return std::max(game.first, game.second); };
  const auto low = [](const Game& game) { return std::min(game.first, game.second); };
  std::vector<std::uint32_t> positions(games.size());
  std::iota(positions.begin(), positions.end(), 0);
  sort_positions(positions, games, variants, variant);
  sort_positions(positions, games, players, high);
  sort_positions(positions, games, players, low);

  // Pages that are never written cost nothing, whereas growing would hold two copies.
  all.reserve(games.size());
  clusters.reserve(games.size());
  ClusterFinder finder(*this);
  std::vector<Game> run;
  for (const std::uint32_t position : positions) {
    const Game& game = games[position];
    if (!run.empty() && (low(game) != low(run[0]) || high(game) != high(run[0]) ||
                         game.variant != run[0].variant)) {
      finder.add_pairing(run);
      run.clear();
    }
    run.push_back(game);
  }
  if (!run.empty()) finder.add_pairing(run);
}

}  // namespace tiaojia::ratings
