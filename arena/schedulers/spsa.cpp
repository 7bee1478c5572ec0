// A tuning: one player meets itself, and its options hold the starting values.
#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/flag_words.hpp"
#include "arena/schedulers/fixed_scheduler.hpp"
#include "arena/schedulers/formats.hpp"
#include "arena/schedulers/tuning_path.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view tuning_suffix = "@tuning";

std::optional<double> number_in(std::string_view text) {
  text = trimmed(text);
  double value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  return parsed.ec == std::errc() && parsed.ptr == text.data() + text.size() ? std::optional(value)
                                                                             : std::nullopt;
}

std::optional<double> starting_value(const EngineSettings& engine, const TunedOption& option) {
  for (const auto& [name, value] : engine.options) {
    if (same_ignoring_case(name, option.name)) return number_in(value);
  }
  return std::nullopt;
}

TuningPath unplayed_path(const EventSpec& spec) {
  TuningPath::Values start;
  for (const TunedOption& option : spec.tuned)
    start.push_back(starting_value(spec.players.at(0).engine, option).value());
  return {spec.tuned, start, spec.rounds(), spec.format.games * std::ssize(spec.variants),
          spec.seed};
}

class Spsa : public FixedScheduler {
 public:
  Spsa(EventRecord& record, const History& history)
      : FixedScheduler(record, {[](int seeds, int) { return std::int64_t{seeds}; },
                                [](std::int64_t, int) { return std::pair(0, 0); }}),
        path_(unplayed_path(record)),
        database_(history.database) {}

  void add_game(const GameSummary& game) override {
    path_.add_result(game.number, game.result);
    ++games_;
    if (is_forfeit(game.reason)) ++forfeits_;
  }

  std::vector<Job> next_jobs() override {
    if (waiting_.empty()) waiting_ = FixedScheduler::next_jobs();
    for (Job& job : waiting_) {
      const auto options = path_.options_in_game(job.number);
      if (!options) return {};
      job.options = *options;
    }
    return std::exchange(waiting_, {});
  }

  Words warnings() const override {
    const std::int64_t at_once = path_.lag() * event.format.games * std::ssize(event.variants);
    if (event.session.concurrency <= at_once) return {};
    return {fmt::format(
        "this tuning plays at most {} games at a time; raise -games to use more cores", at_once)};
  }

  std::string progress_text() const override { return tuning_path_text(path_, 2); }

  Summary summary(bool finished) const override {
    // A forfeit counts as a loss, so many forfeits would tune for stability instead of strength.
    constexpr int games_per_forfeit = 10;
    if (finished && forfeits_ * games_per_forfeit > games_) {
      throw std::runtime_error(
          fmt::format("{} of the {} games were forfeited, so the tuning gives no values. Fix the "
                      "engine or narrow the ranges, and start another",
                      forfeits_, games_));
    }
    Summary summary;
    if (forfeits_ > 0)
      summary.warnings = {fmt::format("{} of the {} games {} forfeited, and counted as losses",
                                      forfeits_, games_, forfeits_ == 1 ? "was" : "were")};
    summary.text = "The values after each number of rounds:\n" + tuning_path_text(path_, 9);
    if (finished)
      summary.text += fmt::format("\nUse: {}\nChance alone moves values too, so test them:\n  {}\n",
                                  option_words(path_.best()), command_that_tests());
    if (event.session.json) summary.text = tuning_json(path_, command_that_tests());
    return summary;
  }

  std::string page_json() const override {
    nlohmann::json view = nlohmann::json::parse(tuning_json(path_, ""));
    view.erase("command");
    view["rounds"] = path_.rounds();
    for (const TunedOption& option : path_.options())
      view["options"].push_back(
          {{"name", option.name}, {"low", option.low}, {"high", option.high}});
    return nlohmann::json{{"tuning", view}}.dump();
  }

 private:
  /// For a shell: an SPRT of the best values against those of the start.
  std::string command_that_tests() const {
    EngineSettings shared = event.players[0].engine;
    const std::string name = shared.name.substr(0, shared.name.size() - tuning_suffix.size());
    NamedValues start;
    std::erase_if(shared.options, [&](const auto& given) {
      const bool tuned = std::ranges::any_of(event.tuned, [&](const TunedOption& option) {
        return same_ignoring_case(option.name, given.first);
      });
      if (tuned) start.push_back(given);
      return tuned;
    });
    Words each = engine_words(shared);
    std::erase(each, "name=" + shared.name);
    const Words machines = event.session.workers.empty()
                               ? Words{"-concurrency", std::to_string(event.session.concurrency)}
                               : worker_words(event.session);
    const bool elsewhere = shared.base != std::filesystem::current_path();
    return fmt::format(
        "{}tiaojia-arena run -db {} -from {} -sprt elo0=0 elo1=10 {} -each {} -engine "
        "{} {} -engine {} {}",
        elsewhere ? "cd " + shell_quoted(shared.base.string()) + " && " : "",
        shell_quoted((elsewhere ? absolute(database_) : database_).string()),
        shell_quoted(event.name), quoted_words(machines), quoted_words(each),
        shell_quoted("name=" + name + "-tuned"), option_words(path_.best()),
        shell_quoted("name=" + name + "-untuned"), option_words(start));
  }

  TuningPath path_;
  std::filesystem::path database_;
  std::vector<Job> waiting_;  ///< Jobs whose options depend on results that are not in yet.
  std::int64_t games_ = 0;
  std::int64_t forfeits_ = 0;
};

/// Checks the range against the engine's declaration, and sets a starting value if none is given.
void prepare_option(EngineSettings& engine, TunedOption& option,
                    const std::vector<protocol::OptionDeclaration>& options, Words& notes) {
  const auto refuse = [&](const std::string& cause) {
    return UsageError(printable(fmt::format("-param {}: {}", option.name, cause)));
  };
  const auto declared = std::ranges::find_if(
      options, [&](const auto& other) { return same_ignoring_case(other.name, option.name); });
  if (declared == options.end()) {
    Words names;
    for (const auto& other : options) names.push_back(other.name);
    throw refuse("the engine has no such option" + did_you_mean(option.name, names));
  }
  if (declared->type != "spin" && declared->type != "string")
    throw refuse(fmt::format("it is a {} option, and takes no number; try sweep=", declared->type));
  if (declared->min && option.low < *declared->min)
    throw refuse(fmt::format("the least is {}", *declared->min));
  if (declared->max && option.high > *declared->max)
    throw refuse(fmt::format("the most is {}", *declared->max));
  option.name = declared->name;
  option.whole = declared->type == "spin";
  if (option.whole &&
      (option.low != std::floor(option.low) || option.high != std::floor(option.high)))
    throw refuse("it is a spin option, and takes whole numbers");

  const auto in_range = [&](std::optional<double> value) {
    return value && *value >= option.low && *value <= option.high;
  };
  if (!engine.sets_option(option.name)) {
    std::string start = declared->default_value;
    if (!in_range(number_in(start))) {
      start = option_value_text(option, (option.low + option.high) / 2);
      notes.push_back(
          printable(fmt::format("-param {}: its default, '{}', is not in that range, so {} is the "
                                "start that the result is tested against",
                                option.name, declared->default_value, start)));
    }
    engine.options.emplace_back(option.name, start);
  }
  if (!in_range(starting_value(engine, option)))
    throw refuse("its option= value is not a number in that range");
}

std::int64_t spsa_rounds(const EventSpec& spec, std::optional<std::int64_t> asked) {
  constexpr std::int64_t max_steps = 1'000'000;
  const std::int64_t rounds = rounds_or(spec, asked, 2000);
  if (!spec.stages.empty() &&
      spec.stages.back() != Stage{static_cast<int>(spec.players.size()), rounds})
    throw RefusedChange(
        fmt::format("a tuning's step sizes are fixed for its {} rounds", spec.rounds()),
        "Start a new tuning from its values, with another -event name");
  require(!spec.tuned.empty(), "tune needs -param NAME=LOW..HIGH");
  require(spec.players.size() == 1, "tune takes one -engine");
  require(spec.format.games % 2 == 0 && spec.format.swap_sides && !spec.format.reverse,
          "a tuning plays pairs, so -games must be even, and the sides are swapped");
  require(rounds <= max_steps, fmt::format("a tuning has at most {} rounds", max_steps));
  return rounds;
}

}  // namespace

EventFormat spsa_format() {
  return {.name = "tuning",
          .title = "Tuning",
          .command = "tune",
          .flags = {"param"},
          .min_players = 1,
          .name_suffix = std::string(tuning_suffix),
          .is_strict = true,
          .prefers_book = true,
          .report = EventFormat::Report::stats,
          .leaders = [](const Format&) { return 1; },
          .rounds = spsa_rounds,
          .prepare =
              [](PlaySettings& play, EngineSettings& engine, const auto& options, Words& notes) {
                for (TunedOption& option : play.tuned)
                  prepare_option(engine, option, options, notes);
              },
          .scheduler = make_scheduler<Spsa>};
}

}  // namespace tiaojia::arena
