#include "arena/tournament/draw.hpp"

#include <algorithm>
#include <map>

#include "arena/base/errors.hpp"
#include "arena/tournament/swiss.hpp"

namespace tiaojia::arena {

Draw::Draw(const Format& format, int variants, std::int64_t rounds, std::vector<bool> withdrawn,
           std::vector<int> seeds, const std::vector<Meeting>& meetings)
    : format_(format),
      variants_(variants),
      rounds_(rounds),
      withdrawn_(std::move(withdrawn)),
      seeds_(std::move(seeds)) {
  for (const Meeting& meeting : meetings) add(meeting);
}

bool Draw::is_played(const Meeting& meeting) const {
  return meeting.second != Meeting::bye && !withdrawn_.at(meeting.first) &&
         !withdrawn_.at(meeting.second);
}

void Draw::add(const Meeting& meeting) {
  if (meeting.second != Meeting::bye) played_.push_back(meetings_.size());
  if (is_played(meeting)) open_games_ += games_per_meeting();
  meetings_.push_back(meeting);
  scores_.emplace_back();
}

int Draw::next_round() const {
  return meetings_.empty() ? 0 : std::ranges::max(meetings_, {}, &Meeting::round).round + 1;
}

int Draw::present_players() const {
  return static_cast<int>(std::ranges::count(withdrawn_, false));
}

std::vector<Fixture> Draw::games_of_pair(std::int64_t pair) const {
  const std::int64_t nth_opening = (pair - 1) % pairs_per_variant();
  const std::int64_t nth_match = (pair - 1) / pairs_per_variant();
  const std::size_t place = played_.at(nth_match / variants_);
  const Meeting& meeting = meetings_[place];
  if (!is_played(meeting)) return {};
  // All of a round have the same openings, but a newcomer must not meet one twice.
  const std::int64_t turn = format_.kind == Format::Kind::placing ? static_cast<std::int64_t>(place)
                            : format_.kind == Format::Kind::swiss
                                ? meeting.round
                                : meeting.round * (format_.playoffs + 1) + meeting.leg;
  std::vector<Fixture> fixtures;
  for (std::int64_t game = 2 * nth_opening;
       game < std::min<std::int64_t>(2 * nth_opening + 2, format_.games); ++game) {
    const bool swapped = (format_.swap_sides && game % 2 == 1) != format_.reverse;
    fixtures.push_back({.number = nth_match * format_.games + game + 1,
                        .pair = pair,
                        .round = meeting.round + 1,
                        .opening = turn * pairs_per_variant() + nth_opening,
                        .variant = static_cast<int>(nth_match % variants_),
                        .p1 = swapped ? meeting.second : meeting.first,
                        .p2 = swapped ? meeting.first : meeting.second});
  }
  return fixtures;
}

void Draw::add_result(std::int64_t number, GameResult result) {
  const std::int64_t nth_meeting = (number - 1) / games_per_meeting();
  if (number < 1 || nth_meeting >= std::ssize(played_))
    throw Damaged("game " + std::to_string(number) + " is not in its event's draw");
  const std::size_t place = played_[nth_meeting];
  const bool swapped =
      (format_.swap_sides && (number - 1) % format_.games % 2 == 1) != format_.reverse;
  Score& score = scores_[place];
  score.half_points[swapped ? 1 : 0] += static_cast<int>(result);
  score.half_points[swapped ? 0 : 1] += 2 - static_cast<int>(result);
  ++score.games;
  if (is_played(meetings_[place])) --open_games_;
}

void Draw::advance(const Chooser& choose) {
  while (open_games_ == 0 && !over_) {
    std::vector<Meeting> next;
    if (format_.kind == Format::Kind::swiss) {
      if (next_round() < rounds_) next = next_swiss_round();
    } else if (format_.kind == Format::Kind::knockout) {
      next = meetings_.empty() ? first_knockout_round() : next_knockout_meetings();
    } else if (std::ssize(meetings_) < rounds_) {
      for (const int round = next_round(); const int opponent : choose()) {
        const bool starts = (meetings_.size() + next.size()) % 2 == 0;
        if (std::ssize(meetings_) + std::ssize(next) == rounds_) break;
        next.push_back({round, static_cast<int>(next.size()), 0, starts ? 0 : opponent,
                        starts ? opponent : 0});
      }
    }
    over_ = next.empty();
    for (const Meeting& meeting : next) add(meeting);
  }
}

std::vector<Meeting> Draw::next_swiss_round() const {
  std::vector<SwissEntry> entries(withdrawn_.size());
  std::vector<int> starts(withdrawn_.size());
  for (std::size_t place = 0; place < meetings_.size(); ++place) {
    const Meeting& meeting = meetings_[place];
    if (meeting.superseded) continue;
    const auto points = is_played(meeting)
                            ? scores_[place].half_points
                            : std::array{2 * games_per_meeting(), 2 * games_per_meeting()};
    entries.at(meeting.first).half_points += points[0];
    entries[meeting.first].met.insert(meeting.second);
    if (meeting.second == Meeting::bye) continue;
    entries[meeting.second].half_points += points[1];
    entries[meeting.second].met.insert(meeting.first);
    ++starts[meeting.first];
    --starts[meeting.second];
  }
  for (int player = 0; player < std::ssize(entries); ++player) entries[player].player = player;
  std::erase_if(entries, [&](const SwissEntry& entry) { return withdrawn_[entry.player]; });
  std::ranges::sort(entries, {}, [&](const SwissEntry& entry) { return seeds_[entry.player]; });
  std::vector<Meeting> next;
  const int round = next_round();
  for (auto [upper, lower] : swiss_pairs(entries, rounds_)) {
    const int board = static_cast<int>(next.size());
    // With an odd number of games it matters who begins: the one who has done so less often.
    if (lower != Meeting::bye &&
        (starts[upper] == starts[lower] ? (round + board) % 2 == 1 : starts[upper] > starts[lower]))
      std::swap(upper, lower);
    next.push_back({round, board, 0, upper, lower});
  }
  return next;
}

std::vector<Meeting> Draw::first_knockout_round() const {
  // The best two can meet only in the final, the best four only in the round before, and so on.
  std::vector<int> seeds = {0};
  while (seeds.size() < withdrawn_.size()) {
    std::vector<int> doubled;
    for (const int seed : seeds)
      doubled.insert(doubled.end(), {seed, 2 * static_cast<int>(seeds.size()) - 1 - seed});
    seeds = std::move(doubled);
  }
  std::vector<Meeting> first;
  for (std::size_t i = 0; i + 1 < seeds.size(); i += 2) {
    first.push_back({0, static_cast<int>(i / 2), 0, seeds[i],
                     seeds[i + 1] < std::ssize(withdrawn_) ? seeds[i + 1] : Meeting::bye});
  }
  return first;
}

std::vector<Draw::Tie> Draw::ties_of(int round) const {
  std::map<int, Tie> by_board;
  for (std::size_t place = 0; place < meetings_.size(); ++place) {
    const Meeting& meeting = meetings_[place];
    if (meeting.round != round || meeting.superseded) continue;
    Tie& tie = by_board.try_emplace(meeting.board, Tie{meeting}).first->second;
    tie.meeting.leg = meeting.leg;
    const int turned = meeting.first == tie.meeting.first ? 0 : 1;
    for (const int side : {0, 1})
      tie.half_points[side ^ turned] += scores_[place].half_points[side];
  }
  std::vector<Tie> ties;
  ties.reserve(by_board.size());
  for (const auto& [board, tie] : by_board) ties.push_back(tie);
  return ties;
}

std::optional<int> Draw::winner_of(const Tie& tie) const {
  const Meeting& meeting = tie.meeting;
  if (meeting.second == Meeting::bye || withdrawn_[meeting.second]) return meeting.first;
  return withdrawn_[meeting.first] ? meeting.second : winner_by_score(tie);
}

std::optional<int> Draw::winner_by_score(const Tie& tie) const {
  const Meeting& meeting = tie.meeting;
  if (tie.half_points[0] != tie.half_points[1])
    return tie.half_points[0] > tie.half_points[1] ? meeting.first : meeting.second;
  if (meeting.leg < format_.playoffs) return std::nullopt;
  return seeds_[meeting.first] < seeds_[meeting.second] ? meeting.first : meeting.second;
}

std::vector<Meeting> Draw::next_knockout_meetings() const {
  std::vector<Meeting> next;
  std::vector<int> winners;
  for (const Tie& tie : latest_ties()) {
    if (const auto winner = winner_of(tie)) {
      winners.push_back(*winner);
      continue;
    }
    Meeting& playoff = next.emplace_back(tie.meeting);
    if (++playoff.leg % 2 == 1) std::swap(playoff.first, playoff.second);
  }
  if (!next.empty()) return next;
  for (std::size_t i = 0; i + 1 < winners.size(); i += 2) {
    const auto [better, worse] = std::minmax(winners[i], winners[i + 1]);
    next.push_back({next_round(), static_cast<int>(i / 2), 0, better, worse});
  }
  return next;
}

bool Draw::hand_over(int old_player) {
  const int heir = static_cast<int>(withdrawn_.size()) - 1;
  const int first_round = format_.kind == Format::Kind::knockout ? next_round() - 1 : 0;
  std::vector<Meeting> copies;
  for (Meeting& meeting : meetings_) {
    if (meeting.superseded || meeting.round < first_round ||
        (meeting.first != old_player && meeting.second != old_player))
      continue;
    if (meeting.leg == 0) {
      Meeting& copy = copies.emplace_back(meeting);
      (copy.first == old_player ? copy.first : copy.second) = heir;
    }
    meeting.superseded = true;
  }
  for (const Meeting& copy : copies) add(copy);
  return !copies.empty() || format_.kind != Format::Kind::knockout;
}

bool Draw::has_passed_over(int player) const {
  const auto has_it = [&](const Meeting& meeting) {
    return meeting.first == player || meeting.second == player;
  };
  std::size_t last = 0;
  for (std::size_t place = 0; place < meetings_.size(); ++place) {
    if (has_it(meetings_[place]) && !meetings_[place].superseded) last = place;
  }
  const int round = meetings_.at(last).round;
  if (round == next_round() - 1) return false;
  return scores_[last].games < games_per_meeting() ||
         std::ranges::any_of(
             ties_of(round),
             [&](const Tie& tie) {
               return has_it(tie.meeting) && winner_by_score(tie).value_or(player) == player;
             });
}

std::int64_t Draw::planned_games() const {
  std::int64_t meetings =
      std::ranges::count_if(meetings_, [&](const Meeting& meeting) { return is_played(meeting); });
  if (!over_ && format_.kind == Format::Kind::swiss)
    meetings += (rounds_ - next_round()) * (present_players() / 2);
  if (!over_ && format_.kind == Format::Kind::knockout)
    meetings += std::max<std::int64_t>(0, std::ssize(latest_ties()) - 1);
  return meetings * games_per_meeting();
}

void Draw::describe(std::vector<PointsRow>& rows) const {
  std::vector<double> free_points(withdrawn_.size());
  std::vector<int> stages(withdrawn_.size());
  for (const Meeting& meeting : meetings_) {
    for (const int player : {meeting.first, meeting.second}) {
      if (player == Meeting::bye) continue;
      if (format_.kind == Format::Kind::knockout)
        stages.at(player) = std::max(stages[player], meeting.round + 1);
      if (format_.kind == Format::Kind::swiss && !meeting.superseded && !is_played(meeting))
        free_points.at(player) += games_per_meeting();
    }
  }
  if (format_.kind == Format::Kind::knockout && open_games_ == 0) {
    for (const Tie& tie : latest_ties()) {
      if (const auto winner = winner_of(tie)) ++stages[*winner];
    }
  }
  for (PointsRow& row : rows) {
    row.free_points = free_points.at(row.player);
    row.stage = stages[row.player];
  }
}

}  // namespace tiaojia::arena
