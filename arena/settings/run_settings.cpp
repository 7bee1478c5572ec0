#include "arena/settings/run_settings.hpp"

#include <utility>

#include <fmt/format.h>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/overrides.hpp"
#include "arena/settings/submissions.hpp"

namespace tiaojia::arena {

std::vector<EngineSettings> players_of(RunSettings& settings) {
  std::vector<Directive> engines = settings.engines;
  for (const auto& folder : settings.engine_folders) {
    for (Directive& engine : engines_in_folder(folder, settings.notes))
      engines.push_back(std::move(engine));
  }
  std::vector<EngineSettings> players;
  std::vector<Directive> own_of_player;
  for (const Directive& own : engines) {
    std::vector<Directive> directives = settings.each;
    directives.push_back(own);
    std::ranges::move(read_swept_engines(directives, settings.notes), std::back_inserter(players));
    own_of_player.resize(players.size(), own);
  }
  for (EngineSettings& player : players) {
    player.base = std::filesystem::current_path();
    player.sandboxed = settings.session.sandbox;
    for (const auto& [name, value] : player.options) {
      if (!is_variant_option(name) || !settings.referees.empty()) continue;
      throw UsageError(fmt::format("option.{}={}: the arena sets this option; use -variant", name,
                                   printable(value, 80)));
    }
  }
  note_own_keys(settings.each, own_of_player, players, settings.notes);
  return players;
}

std::vector<EngineSettings> referees_of(RunSettings& settings) {
  std::vector<EngineSettings> referees;
  for (const Directive& own : settings.referees) {
    Directive defaults{"referee", {"timeout=10"}};
    if (settings.variants.size() == 1) defaults.words.push_back("name=" + settings.variants[0]);
    EngineSettings& referee = referees.emplace_back(read_engine({defaults, own}, settings.notes));
    referee.base = std::filesystem::current_path();
    if (!referee.search_limits_text().empty() || referee.send_moves || referee.restart_each_game) {
      throw UsageError("-referee takes no limit but timeout=, and neither sendmoves= nor restart=");
    }
    if (!settings.variant_files.empty() ||
        (!settings.variants.empty() && settings.variants != Words{referee.name})) {
      throw UsageError(
          "-variant and -variant-file are for our own rules; a referee's name= is its game");
    }
    if (std::ranges::count(referees, referee.name, &EngineSettings::name) > 1) {
      throw UsageError("two referees have the name " + printable(referee.name));
    }
  }
  return referees;
}

namespace {

void require(bool holds, const std::string& message) {
  if (!holds) throw UsageError(message);
}

void settle_contest(RunSettings& settings) {
  using enum Format::Kind;
  const Format& format = settings.play.format;
  require(
      !format.is_drawn() || (!settings.session.shard && !settings.play.sprt),
      fmt::format("-tournament {} is drawn as results come in, so it cannot have -shard or -sprt",
                  format.name()));
  require(format.kind != swiss || settings.rounds.has_value(), "-tournament swiss needs -rounds");
  require(format.kind != knockout || !settings.rounds,
          "a knockout's rounds follow from its players; -games sets a meeting's length");
  require(format.kind == knockout || format.playoffs == Format().playoffs,
          "-playoffs needs -tournament knockout");
  require(format.kind == swiss || format.kind == knockout || !settings.seed_by_rating,
          "-seeding needs -tournament swiss or knockout");
  const AdjudicationSettings& rules = settings.play.adjudication;
  require(!rules.material_wins || !settings.is_refereed,
          "winner=material needs our own rules, and cannot be used with -referee");
  require(!rules.material_wins || rules.max_moves > 0, "winner=material needs a number of moves");
}

void settle_tuning(const RunSettings& settings, std::size_t players) {
  constexpr std::int64_t most_rounds = 1'000'000;
  const Format& format = settings.play.format;
  require(format.is_tuning() != settings.play.tuned.empty(),
          "tune and -param NAME=LOW..HIGH go together");
  if (!format.is_tuning()) return;
  require(players == 1, "tune takes one -engine");
  require(format.games % 2 == 0 && format.swap_sides && !format.reverse,
          "a tuning plays pairs, so -games must be even, and the sides are swapped");
  require(!settings.session.shard && !settings.play.sprt, "a tuning cannot have -shard or -sprt");
  require(settings.rounds.value_or(0) <= most_rounds,
          fmt::format("a tuning has at most {} rounds", most_rounds));
}

}  // namespace

void settle(RunSettings& settings, const std::vector<EngineSettings>& players) {
  settings.play.format.games = std::max(settings.play.format.games, settings.least_games);
  settle_contest(settings);
  settle_tuning(settings, players.size());
  require(players.size() >= 2 || settings.play.format.is_tuning(),
          "an event needs at least two players: give -engine cmd=PROGRAM twice, or -engines DIR");
  require(players.size() <= max_players, fmt::format("at most {} players can play", max_players));
  for (const EngineSettings& player : players) {
    require(!player.search_limits_text().empty() || player.limits.infinite_time,
            fmt::format("{} has no limit: give it, or -each, one of tc=, st=, nodes= and depth=",
                        printable(player.name)));
  }
  Format& format = settings.play.format;
  if (settings.least_games > 2) {
    settings.notes.push_back(
        fmt::format("-repeat {} gives {} games a round, with a new opening for every two",
                    settings.least_games, format.games));
  }
  if (const auto& rule = settings.play.adjudication.resign; rule && rule->score == 0) {
    settings.notes.emplace_back("-resign has no score=, so a player resigns even at a score of 0");
  }
  if (!format.is_gauntlet() && format.seeds != 1) {
    settings.notes.emplace_back("-seeds is ignored without -tournament gauntlet");
    format.seeds = 1;
  }
  require(
      format.seeds < std::ssize(players) || format.is_tuning(),
      fmt::format("-seeds {} leaves no opponent among {} players", format.seeds, players.size()));
  if (settings.is_refereed) {
    require(settings.session.table_folder.empty() && !settings.play.tables.any(),
            "-tables needs our own rules, and cannot be used with -referee");
    // Other rules may let a game go on for ever.
    int& most = settings.play.adjudication.max_moves;
    if (most == 0) most = 1000;
  }
  if (!settings.session.table_folder.empty() && !settings.play.tables.any()) {
    settings.notes.emplace_back("-tables adjudicates nothing without win=N or draw=M");
  }
  if (settings.play.sprt) {
    require(players.size() == 2,
            fmt::format("-sprt compares exactly two players, not {}", players.size()));
    require(format.games == 1 || format.games % 2 == 0,
            "-sprt counts pairs, so -games must be even, or 1");
    require(!settings.session.shard, "-shard cannot be used with -sprt, which counts in order");
  }
  require(!settings.session.shard || (!settings.event.empty() && settings.seed),
          "-shard needs -event and -srand, so that all shards have the same schedule");
}

std::vector<std::filesystem::path> input_files(const RunSettings& settings) {
  std::vector<std::filesystem::path> files = settings.variant_files;
  files.push_back(settings.play.openings.book);
  std::error_code no_folder;
  files.insert(files.end(),
               std::filesystem::directory_iterator(settings.play.openings.book, no_folder), {});
  return files;
}

}  // namespace tiaojia::arena
