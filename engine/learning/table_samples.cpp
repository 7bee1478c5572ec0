#include <cmath>

#include "engine/learning/positions.hpp"
#include "engine/learning/samples.hpp"
#include "engine/solver/held_out.hpp"

namespace tiaojia::learning {
namespace {

// Even a slow win must score well above a draw, or a search would risk it to save a few plies. A
// deep game needs the whole range, since its plies would otherwise drown in the network's errors.
constexpr float least_slow_win_target = 0.15F;
constexpr float most_cost_of_a_ply = 0.0113F;
// In a deep game a ply is worth less than the network's errors, and the search would shuffle a few
// plies short of the end. So the last plies keep at least this share of the way.
constexpr int last_plies = 25;
constexpr float least_share_of_last_plies = 0.2F;

constexpr int studies_per_share = 8000;
// A long walk starts from a win of so many plies. In some games only one position in thousands is.
constexpr int long_win_plies = 65;
constexpr int tries_for_a_long_win = 2000;
constexpr int tries_for_a_long_walk = 16;
constexpr int long_walk_percent = 55;
constexpr int most_tries_for_a_short_walk = 4;
// Deep wins begin far apart, and most are lost before they run together. So most long walks end
// early.
constexpr int whole_game_percent = 4;
constexpr int whole_game_plies = 600;
constexpr int long_walk_plies = 14;
constexpr int short_walk_plies = 6;
// The plies that a side may give away with each move of a walk.
constexpr int winners_slack = 8;
constexpr int losers_slack = 3;
constexpr int networks_turn_percent = 40;
// A search tries mostly the moves that the policy likes, and so do the steps aside from a walk.
constexpr int further_aside_percent = 50;
constexpr int misjudged_aside_percent = 85;
constexpr float great_error = 0.12F;
constexpr int any_move_percent = 30;
constexpr std::size_t liked_moves = 5;
// A move that takes so many plies longer gets 1/e of the best move's share of the policy.
constexpr float policy_softness = 2.5F;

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

// Past the usual longest win it falls on gently, so that the rare ones still show the way.
float win_target(float plies, float longest_win) {
  const float slow = std::max(1 - most_cost_of_a_ply * longest_win, least_slow_win_target);
  const float way = way_to_win(plies, longest_win);
  return way <= 1 ? std::lerp(1.F, slow, way) : slow / way;
}

// Walks along nearly perfect play, and steps aside at each ply to the positions that a search has
// to tell apart there. Deep wins run together into a few main lines, so some walks go on to the end
// of the game and teach those lines by heart. Short walks from anywhere cover the rest.
class TableSamples {
 public:
  TableSamples(const Variant& variant, const LoadedTables& tables, int longest_win,
               const network::Network* network, Random& random)
      : variant_(variant),
        threats_(variant),
        tables_(tables),
        space_(tables.space(count(variant.start.occupied()))),
        longest_win_(longest_win),
        network_(network),
        random_(random) {}

  std::vector<Sample> make() {
    while (studies_ * 100 < studies_per_share * long_walk_percent) {
      const int plies =
          random_.below(100) < whole_game_percent ? whole_game_plies : long_walk_plies;
      walk(long_win(), plies);
    }
    while (studies_ < studies_per_share) {
      walk(deepest_of(1 + random_.below(most_tries_for_a_short_walk)), short_walk_plies);
    }
    return std::move(samples_);
  }

 private:
  struct Successor {
    Move move;
    Position position;
    std::size_t entry = 0;
    Value value{};
    int merit = 0;  // for the side that moved
  };
  // The moves of one position. With a network, those that its policy likes best come first.
  struct Study {
    std::vector<Successor> successors;
    const Successor* best;
    const Successor* networks_choice;
    bool misjudged;
  };

  float target_of(Value value) const {
    return static_cast<float>(value.verdict) *
           win_target(static_cast<float>(value.plies), static_cast<float>(longest_win_));
  }

  void add(const Position& position, Value value, std::optional<GoodMoves> good_moves = {}) {
    const bool drawn = value.verdict == Verdict::draw;
    if ((value.plies == 0 && !drawn) || is_held_out(space_.layout, position)) return;
    samples_.push_back({position.own, position.enemy, target_of(value), drawn, good_moves});
  }
  void add(const Successor& successor) { add(successor.position, successor.value); }

  // Or else the longest that turned up. Entries are far quicker to try than positions.
  Position long_win() {
    // Only where pieces change sides can a game reach all of a table's entries.
    if (!variant_.switches.convert) return deepest_of(tries_for_a_long_walk);
    const auto any_entry = [&] { return random_.next() % space_.entries(); };
    const auto plies = [&](std::size_t entry) {
      return tables_.stored(space_.pieces, entry).plies;
    };
    std::size_t longest = any_entry();
    for (int tries = 1; tries < tries_for_a_long_win && plies(longest) < long_win_plies; ++tries) {
      longest = std::ranges::max(longest, any_entry(), {}, plies);
    }
    return space_.position_at(longest);
  }

  Position deepest_of(int tries) {
    const bool scattered = random_.below(2) == 0;
    Position deepest;
    for (int most_plies = -1; tries > 0; --tries) {
      const Position position =
          scattered ? any_pieces(variant_, random_) : after_random_play(variant_, random_);
      const int plies = tables_.probe(position).plies;
      if (plies > most_plies) deepest = position;
      most_plies = std::max(most_plies, plies);
    }
    return deepest;
  }

  // Where the network's choice keeps the result, the walk often follows it. It then lingers just
  // where the engine would stall.
  void walk(Position position, int plies) {
    for (int ply = 0; ply < plies && study(position, line_); ++ply) {
      step_aside();
      const int best = line_.best->merit;
      if (best == 0 && ply >= short_walk_plies) break;
      const bool follows_network = best >= 0 && line_.networks_choice->merit >= std::min(best, 1) &&
                                   random_.below(100) < networks_turn_percent;
      position = follows_network
                     ? line_.networks_choice->position
                     : nearly_best(line_, best > 0 ? winners_slack : losers_slack).position;
    }
  }

  // It goes further while the network is wrong, since a search is drawn along just such lines.
  void step_aside() {
    const auto next_from = [&](const Study& from) {
      const bool as_network = network_ != nullptr && random_.below(2) == 0;
      return (as_network ? *from.networks_choice : plausible(from)).position;
    };
    Position position = next_from(line_);
    while (study(position, aside_) &&
           random_.below(100) <
               (aside_.misjudged ? misjudged_aside_percent : further_aside_percent)) {
      position = next_from(aside_);
    }
  }

  // Adds the position's samples. False if it has no move.
  bool study(const Position& position, Study& found) {
    ++studies_;
    if (!can_move(variant_, position)) return false;
    const std::optional<int> guess = list_moves(position);
    look_up_successors(position, found.successors);
    found.best = &nearly_best(found, 1);
    found.networks_choice = network_ != nullptr ? &networks_choice(position, found) : found.best;
    const Value value = value_of_move(position, found.best->position, found.best->value);
    found.misjudged = guess && std::abs(static_cast<float>(*guess) / network::score_per_output -
                                        target_of(value)) > great_error;
    add(position, value, good_moves(found));
    add(plausible(found));
    // A search is drawn to the positions that the network overrates, so those need it most.
    if (found.networks_choice->merit != found.best->merit) {
      add(*found.networks_choice);
      add(*found.best);
    }
    return true;
  }

  // Fills moves_. Returns the network's score, if there is a network.
  std::optional<int> list_moves(const Position& position) {
    moves_.clear();
    for_each_candidate(variant_, threats_, position,
                       [&](const Candidate& move) { moves_.push_back(move); });
    if (network_ == nullptr) return {};
    network::FirstLayer first;
    network_->activate(position, first);
    network_->rate(first, moves_);
    for (auto next = moves_.begin(); next < moves_.begin() + liked(moves_.size()); ++next) {
      std::swap(*next, *std::ranges::max_element(next, moves_.end(), {}, &Candidate::order));
    }
    return network_->value(first);
  }

  void look_up_successors(const Position& position, std::vector<Successor>& successors) const {
    successors.clear();
    for (const Candidate& move : moves_) {
      const Position next = play(variant_, position, move);
      successors.push_back(
          {move.move, next, value_without_pieces(next) ? 0 : tables_.prefetch(next)});
    }
    for (auto& [move, next, entry, value, merit] : successors) {
      const auto ended = value_without_pieces(next);
      value = ended ? *ended : tables_.stored(count(next.occupied()), entry);
      merit = value_of_move(position, next, value).merit();
    }
  }

  static int liked(std::size_t moves) { return static_cast<int>(std::min(moves, liked_moves)); }

  const Successor& plausible(const Study& study) {
    const std::size_t moves = study.successors.size();
    const bool any = network_ == nullptr || random_.below(100) < any_move_percent;
    return study.successors[random_.below(any ? static_cast<int>(moves) : liked(moves))];
  }

  // The best, once each has been given fewer than `slack` plies at random.
  const Successor& nearly_best(const Study& study, int slack) {
    constexpr int fineness = 64;
    return highest(study.successors, [&](const Successor& successor) {
      return successor.merit * fineness + random_.below(slack * fineness);
    });
  }

  const Successor& networks_choice(const Position& position, const Study& study) const {
    const auto tried = std::span(study.successors).first(liked(study.successors.size()));
    return highest(tried, [&](const Successor& successor) {
      const Position& next = successor.position;
      return network_->evaluate(next) * (next.side == position.side ? 1 : -1);
    });
  }

  // Unlike std::max_element, it asks for each score only once.
  static const Successor& highest(std::span<const Successor> successors, const auto& score_of) {
    const Successor* chosen = successors.data();
    int most = std::numeric_limits<int>::min();
    for (const Successor& successor : successors) {
      const int score = score_of(successor);
      chosen = score > most ? &successor : chosen;
      most = std::max(most, score);
    }
    return *chosen;
  }

  // Takes the moves at even steps through their summed shares, from a random first step.
  GoodMoves good_moves(const Study& study) {
    const auto share = [&](const Successor& successor) {
      return network::odds_of(static_cast<float>(successor.merit - study.best->merit) /
                              policy_softness);
    };
    float total = 0;
    for (const Successor& successor : study.successors) total += share(successor);
    GoodMoves good;
    good.fill({study.best->move.from, study.best->move.to});
    const float step = total / static_cast<float>(good.size());
    float to_next = step * static_cast<float>(random_.fraction());
    std::size_t taken = 0;
    for (const Successor& successor : study.successors) {
      to_next -= share(successor);
      while (to_next < 0 && taken < good.size()) {
        good[taken++] = {successor.move.from, successor.move.to};
        to_next += step;
      }
    }
    return good;
  }

  const Variant& variant_;
  ThreatTable threats_;
  const LoadedTables& tables_;
  const Space& space_;
  int longest_win_;
  const network::Network* network_;
  Random& random_;
  int studies_ = 0;
  std::vector<Candidate> moves_;
  Study line_{};
  Study aside_{};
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
          .uses = 4,
          .stride = {.pace = 0.55F, .greatest_pull = 0.08F, .policy_pull = 0.02F}};
}

}  // namespace tiaojia::learning
