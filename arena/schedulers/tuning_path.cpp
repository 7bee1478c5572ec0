#include "arena/schedulers/tuning_path.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/base/errors.hpp"
#include "arena/base/text_table.hpp"
#include "arena/base/words.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

// Shifts and steps are fractions of an option's range. The shift must be large enough for games to
// tell the two sides apart. Steps are divided by the square root of the rounds, so noise moves a
// value about half its range in a tuning of any length. The exponents are Spall's.
constexpr double last_shift = 0.125;
constexpr double last_step_times_root = 0.35;
constexpr double shift_exponent = 0.101;
constexpr double step_exponent = 0.602;
constexpr double settling_share = 0.1;
/// Steps are divided by the spread of the results, so that a drawish game tunes as quickly as any
/// other. The estimate of the spread starts from this many rounds with this mean square.
constexpr double assumed_rounds = 4;
constexpr double assumed_square = 0.25;

double value_at(const TunedOption& option, double share) {
  return option.low + std::clamp(share, 0.0, 1.0) * (option.high - option.low);
}

std::vector<std::int64_t> spaced_rounds(std::int64_t last, std::int64_t steps) {
  steps = std::min(steps, last);
  std::vector<std::int64_t> rounds = {0};
  for (std::int64_t step = 1; step <= steps; ++step) rounds.push_back(last * step / steps);
  return rounds;
}

}  // namespace

TuningPath::TuningPath(std::vector<TunedOption> options, const Values& start, std::int64_t rounds,
                       std::int64_t round_games, std::uint64_t seed)
    : options_(std::move(options)),
      rounds_(rounds),
      round_games_(round_games),
      // With this lag, the steps that a round has not seen yet add up to less than a shift.
      lag_(std::max<std::int64_t>(2, std::llround(std::sqrt(rounds) / 4))),
      seed_(scramble(seed)),
      path_(1) {
  for (std::size_t i = 0; i < options_.size(); ++i)
    path_[0].push_back((start[i] - options_[i].low) / (options_[i].high - options_[i].low));
  later_half_sums_ = path_[0];
}

int TuningPath::direction(std::int64_t round, std::size_t option) const {
  return scramble(scramble(seed_ + round) + option) % 2 == 0 ? 1 : -1;
}

double TuningPath::shift(std::int64_t round, std::size_t option) const {
  const TunedOption& range = options_[option];
  return std::max(
      last_shift *
          std::pow((1 + settling_share) / (settling_share + 1.0 * round / rounds_), shift_exponent),
      range.whole ? 0.5 / (range.high - range.low) : 0);
}

std::optional<std::array<NamedValues, 2>> TuningPath::options_in_game(std::int64_t number) const {
  const std::int64_t round = (number - 1) / round_games_ + 1;
  const std::int64_t known = std::max<std::int64_t>(0, round - lag_);
  if (known > rounds_done()) return std::nullopt;
  std::array<NamedValues, 2> sides;
  Random random(seed_ - round);
  for (std::size_t i = 0; i < options_.size(); ++i) {
    const TunedOption& option = options_[i];
    // Round an integer option up or down at random, so that its mean is the exact value.
    const double chance = random.fraction();
    for (const int sign : {1, -1}) {
      const double value =
          value_at(option, path_[known][i] + sign * direction(round, i) * shift(round, i));
      sides[(sign == 1) == (number % 2 == 1) ? 0 : 1].emplace_back(
          option.name,
          option_value_text(option, option.whole ? std::floor(value + chance) : value));
    }
  }
  return sides;
}

void TuningPath::add_result(std::int64_t number, GameResult result) {
  if (number < 1 || number > rounds_ * round_games_)
    throw Damaged(fmt::format("game {} is not in its event's tuning", number));
  Outcome& outcome = open_rounds_[(number - 1) / round_games_ + 1];
  ++outcome.games;
  outcome.lead += (static_cast<int>(result) - 1) * (number % 2 == 1 ? 1 : -1);
  for (auto next = open_rounds_.begin();
       next != open_rounds_.end() && next->first == rounds_done() + 1 &&
       next->second.games == round_games_;
       next = open_rounds_.erase(next)) {
    step(next->second);
  }
}

void TuningPath::step(const Outcome& outcome) {
  const std::int64_t round = rounds_done() + 1;
  const double result = static_cast<double>(outcome.lead) / round_games_;
  squared_results_ += result * result;
  const double spread =
      std::sqrt((squared_results_ + assumed_rounds * assumed_square) / (round + assumed_rounds));
  const double slowing = std::pow((1 + settling_share) / (settling_share + 1.0 * round / rounds_),
                                  step_exponent - shift_exponent);
  const double length =
      std::clamp(last_step_times_root / std::sqrt(rounds_) * slowing * result / spread, -last_shift,
                 last_shift);
  Values next = path_.back();
  for (std::size_t i = 0; i < next.size(); ++i) {
    next[i] = std::clamp(next[i] + direction(round, i) * length, 0.0, 1.0);
    later_half_sums_[i] += next[i] - (round % 2 == 1 ? path_[round / 2][i] : 0);
  }
  path_.push_back(std::move(next));
}

TuningPath::Values TuningPath::values_after(std::int64_t round) const {
  Values values;
  for (std::size_t i = 0; i < options_.size(); ++i)
    values.push_back(value_at(options_[i], path_.at(round)[i]));
  return values;
}

NamedValues TuningPath::best() const {
  const std::int64_t summed = rounds_done() / 2 + 1;
  NamedValues best;
  for (std::size_t i = 0; i < options_.size(); ++i)
    best.emplace_back(
        options_[i].name,
        option_value_text(options_[i], value_at(options_[i], later_half_sums_[i] / summed)));
  return best;
}

std::string option_value_text(const TunedOption& option, double value) {
  const int places = 3 - static_cast<int>(std::floor(std::log10(option.high - option.low)));
  return fixed_text(value, option.whole ? 0 : std::max(places, 1));
}

std::string tuning_path_text(const TuningPath& path, int columns) {
  const auto rounds = spaced_rounds(path.rounds_done(), columns - 1);
  std::vector<TextTable::Column> headings = {{"Option", TextTable::Align::left}, {"Range"}};
  for (const std::int64_t round : rounds)
    headings.push_back({round == 0 ? "Start" : fmt::to_string(round)});
  headings.push_back({"Best"});
  TextTable table(headings);
  const NamedValues best = path.best();
  for (std::size_t i = 0; const TunedOption& option : path.options()) {
    std::vector<std::string> cells = {option.name, option_value_text(option, option.low) + ".." +
                                                       option_value_text(option, option.high)};
    for (const std::int64_t round : rounds)
      cells.push_back(option_value_text(option, path.values_after(round)[i]));
    cells.push_back(best[i++].second);
    table.add_row(cells);
  }
  return table.text();
}

std::string tuning_json(const TuningPath& path, const std::string& test_command) {
  using TuningJson = nlohmann::ordered_json;
  TuningJson json;
  for (const auto& [name, value] : path.best()) json["params"][name] = TuningJson::parse(value);
  for (const std::int64_t round : spaced_rounds(path.rounds_done(), 100)) {
    TuningJson& step = json["path"].emplace_back(TuningJson{{"round", round}});
    for (std::size_t i = 0; const double value : path.values_after(round))
      step["params"][path.options()[i++].name] = value;
  }
  json["command"] = test_command;
  return json.dump(-1, ' ', false, TuningJson::error_handler_t::replace);
}

}  // namespace tiaojia::arena
