#include <cmath>

#include "engine/learning/positions.hpp"
#include "engine/learning/samples.hpp"
#include "engine/solver/held_out.hpp"

namespace tiaojia::learning {
namespace {

// The step from a draw to a win is kept small, or its errors would drown those of the distance.
constexpr float slowest_win_target = 0.15F;
// In a deep game a ply is worth less than the network's errors, and the search would shuffle a few
// plies short of the end. So the last plies keep at least this share of the way.
constexpr int last_plies = 25;
constexpr float least_share_of_last_plies = 0.2F;

constexpr int expansions_per_share = 6000;
constexpr int scattered_per_share = 3000;
constexpr int long_win_percent = 60;  // of the work; the rest walks from any position
constexpr int tries_for_a_long_win = 16;
constexpr int most_walk_plies = 120;
constexpr int drawn_walk_plies = 24;
// The plies that a side may give away with each move of a walk.
constexpr int winners_slack = 12;
constexpr int losers_slack = 5;
constexpr int networks_turn_percent = 30;

// The plies that all but the longest two wins in a thousand stay within.
int usual_longest_win(const Variant& variant, const LoadedTables& tables) {
  Random random(1);
  std::vector<int> plies{1};
  for (int i = 0; i < 50'000; ++i) {
    const Value value = tables.probe(any_pieces(variant, random));
    if (value.plies > 0) plies.push_back(value.plies);
  }
  std::ranges::sort(plies);
  return plies[(plies.size() - 1) * 998 / 1000];
}

// 0 for a win at once, and 1 for the longest. Plies count alike, so that a long win shows the way
// as plainly as a short one.
float way_to_win(float plies, float longest_win) {
  if (last_plies >= least_share_of_last_plies * longest_win) return plies / longest_win;
  if (plies <= last_plies) return least_share_of_last_plies * plies / last_plies;
  return std::lerp(least_share_of_last_plies, 1.F,
                   (plies - last_plies) / (longest_win - last_plies));
}

// Scattered pieces cover all that a search may meet. Walks along nearly perfect play, with a step
// aside at each ply, give the positions that it has to tell apart.
class TableSamples {
 public:
  TableSamples(const Variant& variant, const LoadedTables& tables, int longest_win,
               const network::Network* network, Random& random)
      : variant_(variant),
        tables_(tables),
        layout_(tables.space(count(variant.start.occupied())).layout),
        longest_win_(longest_win),
        network_(network),
        random_(random) {}

  std::vector<Sample> make() {
    while (expansions_ * 100 < expansions_per_share * long_win_percent) walk(long_win());
    while (expansions_ < expansions_per_share) walk(first_position(variant_, random_));
    for (int i = 0; i < scattered_per_share; ++i) {
      const Position position = any_pieces(variant_, random_);
      add({position, tables_.probe(position)});
    }
    return std::move(samples_);
  }

 private:
  struct Successor {
    Position position;
    Value value{};
    std::size_t entry = 0;
    int merit = 0;  // for the side that moved
  };

  void add(const Successor& found) {
    const auto& [verdict, plies] = found.value;
    if (plies == 0 && verdict != Verdict::draw) return;
    if (is_held_out(layout_, found.position)) return;
    const float way =
        std::min(way_to_win(static_cast<float>(plies), static_cast<float>(longest_win_)), 1.1F);
    samples_.push_back({found.position.own, found.position.enemy,
                        static_cast<float>(verdict) * (1 - (1 - slowest_win_target) * way)});
  }

  Position long_win() {
    Position longest = any_pieces(variant_, random_);
    int most_plies = 0;
    for (int i = 0; i < tries_for_a_long_win; ++i) {
      const Position position = any_pieces(variant_, random_);
      const int plies = tables_.probe(position).plies;
      if (plies > most_plies) longest = position;
      most_plies = std::max(most_plies, plies);
    }
    return longest;
  }

  void walk(Position position) {
    for (int ply = 0; ply < most_walk_plies && expand(position, line_); ++ply) {
      if (expand(random_.pick(line_).position, aside_)) {
        for (int i = 0; i < 2; ++i) add(random_.pick(aside_));
        add(nearly_best(aside_, 1));
        add(nearly_best(aside_, winners_slack));
      }
      const Successor& best = nearly_best(line_, 1);
      for (int i = 0; i < 2; ++i) add(random_.pick(line_));
      add(best);
      add(nearly_best(line_, 3 * winners_slack));
      const Successor* next = &nearly_best(line_, best.merit > 0 ? winners_slack : losers_slack);
      if (network_ != nullptr && random_.below(100) < networks_turn_percent) {
        const Successor& liked = networks_choice(position);
        add(liked);
        const bool keeps_value = best.merit > 0 ? liked.merit > 0 : liked.merit == 0;
        if (keeps_value) next = &liked;
      }
      add(*next);
      if (best.merit == 0 && ply >= drawn_walk_plies) break;
      position = next->position;
    }
  }

  // False if there is no move.
  bool expand(const Position& position, std::vector<Successor>& successors) {
    ++expansions_;
    successors.clear();
    for_each_move(variant_, position, [&](Move move) {
      const Position next = play(variant_, position, move);
      successors.push_back({next, {}, value_without_pieces(next) ? 0 : tables_.prefetch(next)});
    });
    for (auto& [next, value, entry, merit] : successors) {
      const auto ended = value_without_pieces(next);
      value = ended ? *ended : tables_.stored(count(next.occupied()), entry);
      merit = value_of_move(position, next, value).merit();
    }
    return !successors.empty();
  }

  // The best, once each has been given fewer than `slack` plies at random.
  const Successor& nearly_best(const std::vector<Successor>& successors, int slack) {
    constexpr int fineness = 64;
    const Successor* chosen = successors.data();
    int most = std::numeric_limits<int>::min();
    for (const Successor& successor : successors) {
      const int merit = successor.merit * fineness + random_.below(slack * fineness);
      chosen = merit > most ? &successor : chosen;
      most = std::max(most, merit);
    }
    return *chosen;
  }

  // A search is drawn to the positions that the network overrates, so those need it most.
  const Successor& networks_choice(const Position& position) {
    const Successor* chosen = line_.data();
    int most = std::numeric_limits<int>::min();
    for (const Successor& successor : line_) {
      const Position& next = successor.position;
      const int score = network_->evaluate(next) * (next.side == position.side ? 1 : -1);
      chosen = score > most ? &successor : chosen;
      most = std::max(most, score);
    }
    return *chosen;
  }

  const Variant& variant_;
  const LoadedTables& tables_;
  const Layout& layout_;
  int longest_win_;
  const network::Network* network_;
  Random& random_;
  int expansions_ = 0;
  std::vector<Successor> line_;
  std::vector<Successor> aside_;
  std::vector<Sample> samples_;
};

}  // namespace

Teacher table_teacher(const VariantPtr& variant, const LoadedTables& tables) {
  const int longest_win = usual_longest_win(*variant, tables);
  return {.make_share =
              [=, &tables](const network::Network* network, Random& random) {
                return TableSamples(*variant, tables, longest_win, network, random).make();
              },
          .remembered = 1 << 22,
          .uses = 2,
          .pace = 1,
          .greatest_pull = 0.15F};
}

}  // namespace tiaojia::learning
