#include "arena/tournament/tuning.hpp"

#include <fmt/format.h>

#include <cmath>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view tuning_suffix = "@tuning";

class TuningPairer : public Pairer {
 public:
  TuningPairer(Schedule schedule, TuningPath& path) : schedule_(std::move(schedule)), path_(path) {}

  std::vector<Fixture> next_pair() override {
    if (!awaits_results()) return {};
    std::vector<Fixture> games = schedule_.games_of_pair(next_pair_);
    for (Fixture& game : games) {
      const auto options = path_.options_in_game(game.number);
      if (!options) return {};
      game.options = *options;
    }
    ++next_pair_;
    return games;
  }
  bool awaits_results() const override { return next_pair_ <= schedule_.pairs(); }
  void add_result(std::int64_t number, GameResult result) override {
    path_.add_result(number, result);
  }
  void withdraw(int) override {}

 private:
  Schedule schedule_;
  TuningPath& path_;
  std::int64_t next_pair_ = 1;
};

std::optional<double> number_in(const std::string& text) {
  try {
    return parse_real(text);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

std::optional<double> starting_value(const EngineSettings& engine, const TunedOption& option) {
  for (const auto& [name, value] : engine.options) {
    if (same_ignoring_case(name, option.name)) return number_in(value);
  }
  return std::nullopt;
}

void prepare_option(EngineSettings& engine, TunedOption& option, const Engine& running,
                    Words& notes) {
  const auto refuse = [&](const std::string& cause) {
    return UsageError(printable(fmt::format("-param {}: {}", option.name, cause)));
  };
  const auto* declared = running.option(option.name);
  if (declared == nullptr) {
    Words names;
    for (const auto& other : running.options()) names.push_back(other.name);
    throw refuse(
        fmt::format("{} has no such option{}", engine.name, did_you_mean(option.name, names)));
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
    throw refuse("its option= is no number in that range");
}

std::string quoted_words(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + shell_quoted(word);
  return text;
}

}  // namespace

void prepare_tuning(EngineSettings& engine, std::vector<TunedOption>& options,
                    const HostMaker& make_host, Words& notes) {
  std::optional<Engine> running;
  try {
    running.emplace(engine, make_host(engine.name));
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{} cannot play: {}", printable(engine.name), error.what()));
  }
  for (TunedOption& option : options) prepare_option(engine, option, *running, notes);
  engine.name += tuning_suffix;
}

TuningPath tuning_of(Store& store, const EventRecord& event, const EventPlan& plan) {
  TuningPath::Values start;
  for (const TunedOption& option : plan.play.tuned)
    start.push_back(starting_value(plan.players.at(0).engine, option).value());
  TuningPath path(plan.play.tuned, start, plan.stages.back().rounds,
                  plan.play.format.games * std::ssize(event.variants), event.seed);
  store.scan_games({.events = {event.id}},
                   [&](const GameSummary& game) { path.add_result(game.number, game.result); });
  return path;
}

std::optional<TuningPath> tuning_of(Store& store, const EventRecord& event) {
  if (event.settings.empty() || event.players.size() != 1) return std::nullopt;
  return tuning_of(store, event, stored_outline(event));
}

std::unique_ptr<Pairer> tuning_pairer(Schedule schedule, TuningPath& path) {
  return std::make_unique<TuningPairer>(std::move(schedule), path);
}

std::string option_words(const NamedValues& options) {
  Words words;
  for (const auto& [name, value] : options)
    words.push_back(fmt::format("option.{}={}", name, value));
  return quoted_words(words);
}

std::string command_that_tests(const TuningPath& path, const ReadyEvent& event,
                               const std::filesystem::path& database) {
  EngineSettings shared = event.plan.players[0].engine;
  const std::string name = shared.name.substr(0, shared.name.size() - tuning_suffix.size());
  NamedValues start;
  std::erase_if(shared.options, [&](const auto& given) {
    const bool tuned = std::ranges::any_of(path.options(), [&](const TunedOption& option) {
      return same_ignoring_case(option.name, given.first);
    });
    if (tuned) start.push_back(given);
    return tuned;
  });
  Words each = words_of(shared);
  std::erase(each, "name=" + shared.name);
  const bool elsewhere = shared.base != std::filesystem::current_path();
  return fmt::format(
      "{}tiaojia-arena run -db {} -from {} -sprt elo0=0 elo1=10 -concurrency {} -each {} -engine "
      "{} {} -engine {} {}",
      elsewhere ? "cd " + shell_quoted(shared.base.string()) + " && " : "",
      shell_quoted((elsewhere ? absolute(database) : database).string()),
      shell_quoted(event.record.name), event.session.concurrency, quoted_words(each),
      shell_quoted("name=" + name + "-tuned"), option_words(path.best()),
      shell_quoted("name=" + name + "-untuned"), option_words(start));
}

}  // namespace tiaojia::arena
