#include "ratings/pairings.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <boost/property_map/property_map.hpp>
#include <numeric>
#include <stdexcept>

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
    const auto [low, high] = std::minmax(games[0].first, games[0].second);
    Pairing& pairing = pairings_.all.emplace_back();
    pairing.low = low;
    pairing.high = high;
    pairing.variant = games[0].variant;

    rank_.resize(games.size());
    parent_.resize(games.size());
    Sets sets(Table{rank_.data()}, Table{parent_.data()});
    for (std::uint32_t i = 0; i < games.size(); ++i) {
      sets.make_set(i);
      count(pairing.scores, games[i]);
    }
    join_pairs(games, sets);
    join_copies(games, sets, pairing);

    std::vector<SideScores>& clusters = pairings_.clusters;
    pairing.clusters_begin = clusters.size();
    sums_.assign(games.size(), {});
    for (std::uint32_t i = 0; i < games.size(); ++i) count(sums_[sets.find_set(i)], games[i]);
    for (const SideScores& sum : sums_) {
      if (sum.total() > 0) clusters.push_back(sum);
    }
    pairing.clusters_end = clusters.size();
  }

 private:
  // Boost finds its accessors for bare pointers only if its headers came in a certain order.
  using Table = boost::iterator_property_map<std::uint32_t*, boost::identity_property_map>;
  using Sets = boost::disjoint_sets<Table, Table>;
  using Keyed = std::pair<std::uint64_t, std::uint32_t>;

  static void count(SideScores& scores, const Game& game) {
    ++scores.games[side_of(game)];
    scores.half_points[side_of(game)] += game.half_points;
  }

  void sort_by_key(std::span<const Game> games, std::uint64_t Game::* key) {
    for (auto& side : keyed_) side.clear();
    for (std::uint32_t i = 0; i < games.size(); ++i) {
      if (games[i].*key != 0) keyed_[side_of(games[i])].emplace_back(games[i].*key, i);
    }
    for (auto& side : keyed_) {
      if (!std::is_sorted(side.begin(), side.end())) std::sort(side.begin(), side.end());
    }
  }

  void join_pairs(std::span<const Game> games, Sets& sets) {
    sort_by_key(games, &Game::opening);
    auto other = keyed_[1].begin();
    for (const auto& [opening, game] : keyed_[0]) {
      while (other != keyed_[1].end() && other->first < opening) ++other;
      if (other == keyed_[1].end() || other->first != opening) continue;
      sets.union_set(game, (other++)->second);
      ++pairings_.pair_count;
    }
  }

  void join_copies(std::span<const Game> games, Sets& sets, Pairing& pairing) {
    sort_by_key(games, &Game::content);
    for (int side = 0; side < 2; ++side) {
      const std::vector<Keyed>& keyed = keyed_[side];
      double squares = pairing.scores.games[side];
      double earlier_copies = 0;
      for (std::size_t i = 1; i < keyed.size(); ++i) {
        earlier_copies = keyed[i].first == keyed[i - 1].first ? earlier_copies + 1 : 0;
        if (earlier_copies == 0) continue;
        sets.union_set(keyed[i].second, keyed[i - 1].second);
        squares += 2 * earlier_copies;
        ++pairings_.copy_count;
      }
      pairing.squared_copies[side] = static_cast<float>(squares);
    }
  }

  Pairings& pairings_;
  std::vector<std::uint32_t> rank_;
  std::vector<std::uint32_t> parent_;
  std::vector<SideScores> sums_;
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
