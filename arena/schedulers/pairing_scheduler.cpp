#include "arena/schedulers/pairing_scheduler.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/base/errors.hpp"

namespace tiaojia::arena {

PairingScheduler::PairingScheduler(EventRecord& record) : Scheduler(record) {
  take_in_new_matches();
}

void PairingScheduler::take_in_new_matches() {
  for (std::size_t match = scores_.size(); match < event.pairings.size(); ++match) {
    scores_.emplace_back();
    if (event.pairings[match].second != Match::bye) numbered_.push_back(match);
    open_games_ += missing_games(match);
  }
}

std::int64_t PairingScheduler::games_per_match() const {
  return event.format.games * std::ssize(event.variants);
}

int PairingScheduler::next_round() const {
  return event.pairings.empty() ? 0 : std::ranges::max(event.pairings, {}, &Match::round).round + 1;
}

bool PairingScheduler::is_played(const Match& match) const {
  return match.second != Match::bye && !is_withdrawn(match.first) && !is_withdrawn(match.second);
}

std::int64_t PairingScheduler::missing_games(std::size_t match) const {
  const Match& pairing = event.pairings[match];
  return is_played(pairing) && !pairing.superseded ? games_per_match() - scores_[match].games : 0;
}

bool PairingScheduler::is_swapped(std::int64_t game) const {
  return (event.format.swap_sides && game % 2 == 1) != event.format.reverse;
}

void PairingScheduler::add_game(const GameSummary& game) {
  const std::int64_t nth_match = (game.number - 1) / games_per_match();
  if (game.number < 1)
    throw Damaged("game " + std::to_string(game.number) + " is not in its event's pairings");
  // A running arena may have paired and played more since the event was read.
  if (nth_match >= std::ssize(numbered_)) return;
  const std::size_t match = numbered_[nth_match];
  if (missing_games(match) > 0) --open_games_;
  const int first_side = is_swapped((game.number - 1) % event.format.games) ? 1 : 0;
  Score& total = scores_[match];
  total.half_points[first_side] += static_cast<int>(game.result);
  total.half_points[1 - first_side] += 2 - static_cast<int>(game.result);
  ++total.games;
}

void PairingScheduler::advance() {
  while (open_games_ == 0 && !is_over_) {
    const std::vector<Match> next = next_matches();
    is_over_ = next.empty();
    event.pairings.insert(event.pairings.end(), next.begin(), next.end());
    take_in_new_matches();
  }
}

std::vector<Job> PairingScheduler::next_jobs() {
  const int games = event.format.games;
  const std::int64_t pairs_per_variant = (games + 1) / 2;
  const std::int64_t variants = std::ssize(event.variants);
  std::vector<Job> jobs;
  while (jobs.empty() && next_pair_ <= std::ssize(numbered_) * variants * pairs_per_variant) {
    const std::int64_t pair = next_pair_++;
    const std::int64_t nth_opening = (pair - 1) % pairs_per_variant;
    const std::int64_t nth_set = (pair - 1) / pairs_per_variant;
    const std::size_t index = numbered_[nth_set / variants];
    const Match& match = event.pairings[index];
    if (missing_games(index) == 0) continue;
    for (auto game = 2 * nth_opening; game < games && game < 2 * nth_opening + 2; ++game) {
      jobs.push_back({.number = nth_set * games + game + 1,
                      .pair = pair,
                      .round = match.round + 1,
                      .opening = openings_of(index) * pairs_per_variant + nth_opening,
                      .variant = static_cast<int>(nth_set % variants),
                      .p1 = is_swapped(game) ? match.second : match.first,
                      .p2 = is_swapped(game) ? match.first : match.second});
    }
  }
  return jobs;
}

std::int64_t PairingScheduler::planned_games(const Shard&) const {
  std::int64_t games = open_games_ + (is_over_ ? 0 : matches_to_come() * games_per_match());
  for (const std::size_t match : numbered_) {
    if (is_played(event.pairings[match])) games += scores_[match].games;
  }
  return games;
}

void PairingScheduler::supersede(std::size_t match) {
  open_games_ -= missing_games(match);
  event.pairings[match].superseded = true;
}

bool PairingScheduler::copy_matches(int replaced, int successor, int first_round) {
  bool has_any = false;
  const std::size_t before = event.pairings.size();
  for (std::size_t index = 0; index < before; ++index) {
    Match match = event.pairings[index];
    if (match.superseded || match.round < first_round ||
        (match.first != replaced && match.second != replaced))
      continue;
    supersede(index);
    has_any = true;
    (match.first == replaced ? match.first : match.second) = successor;
    if (match.leg != 0) continue;
    // A restored version keeps the games that it played before.
    bool was_paired = false;
    for (std::size_t earlier = 0; earlier < before; ++earlier) {
      Match& old = event.pairings[earlier];
      if (old.round != match.round ||
          std::minmax(old.first, old.second) != std::minmax(match.first, match.second))
        continue;
      was_paired = true;
      if (std::exchange(old.superseded, false)) open_games_ += missing_games(earlier);
    }
    if (!was_paired) event.pairings.push_back(match);
  }
  take_in_new_matches();
  return has_any;
}

std::string PairingScheduler::rounds_json(const std::vector<int>& rounds_reached) const {
  using RoundsJson = nlohmann::json;
  RoundsJson rounds = RoundsJson::array();
  for (std::size_t index = 0; index < event.pairings.size(); ++index) {
    const Match& match = event.pairings[index];
    if (match.superseded) continue;
    // Play-offs count with their round, and change sides.
    RoundsJson& view = rounds[match.round][match.board];
    if (match.leg == 0) view = {{"games", 0}, {"playoffs", 0}, {"sides", RoundsJson::array()}};
    const Score counted = is_played(match) ? scores_[index] : Score();
    if (counted.games > 0) view["playoffs"] = match.leg;
    view["games"] = view["games"].get<std::int64_t>() + counted.games;
    for (int side = 0; side < (match.second == Match::bye ? 1 : 2); ++side) {
      const int player = side == 0 ? match.first : match.second;
      RoundsJson& entry = view["sides"][side ^ (match.leg % 2)];
      // A successor has the replaced player's seed, and inherits its earlier wins.
      const auto holder = std::find_if(
          event.players.begin() + player, event.players.end(), [&](const Participant& other) {
            return other.seed == event.players[player].seed && !other.replaced;
          });
      const bool is_named = holder != event.players.end() && !holder->withdrawn;
      entry = {{"name", is_named ? RoundsJson(holder->label) : RoundsJson()},
               {"inherited", event.players[player].replaced},
               {"points", (match.leg == 0 ? 0 : entry["points"].get<double>()) +
                              counted.half_points[side] / 2.0},
               {"through", !rounds_reached.empty() && rounds_reached[player] > match.round + 1}};
    }
  }
  return RoundsJson{{"rounds", rounds}}.dump();
}

}  // namespace tiaojia::arena
