#include "arena/settings/run_settings.hpp"

#include <fmt/format.h>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/overrides.hpp"

namespace tiaojia::arena {

std::vector<EngineSettings> players_of(RunSettings& settings) {
  std::vector<Directive> engines = settings.engines;
  for (const auto& folder : settings.engine_folders) {
    for (Words& words : engines_in_folder(folder, settings.notes))
      engines.push_back({"engine", std::move(words)});
  }
  std::vector<EngineSettings> players;
  for (const Directive& own : engines) {
    std::vector<Directive> directives = settings.each;
    directives.push_back(own);
    players.push_back(read_engine(directives, settings.notes));
    players.back().base = std::filesystem::current_path();
  }
  note_own_keys(settings.each, engines, players, settings.notes);
  return players;
}

void settle(RunSettings& settings, const std::vector<EngineSettings>& players) {
  const auto require = [](bool holds, const std::string& message) {
    if (!holds) throw UsageError(message);
  };
  require(players.size() >= 2,
          "an event needs at least two players: give -engine cmd=PROGRAM twice, or -engines DIR");
  require(players.size() <= max_players, fmt::format("at most {} players can play", max_players));
  for (const EngineSettings& player : players) {
    require(!player.search_limits_text().empty() || player.limits.infinite_time,
            fmt::format("{} has no limit: give it, or -each, one of tc=, st=, nodes= and depth=",
                        printable(player.name)));
  }
  Format& format = settings.play.format;
  format.games = std::max(format.games, settings.least_games);
  if (settings.least_games > 2) {
    settings.notes.push_back(
        fmt::format("-repeat {} gives {} games a round, with a new opening for every two",
                    settings.least_games, format.games));
  }
  if (const auto& rule = settings.play.adjudication.resign; rule && rule->score == 0) {
    settings.notes.emplace_back("-resign has no score=, so a player resigns even at a score of 0");
  }
  if (!format.gauntlet && format.seeds != 1) {
    settings.notes.emplace_back("-seeds is ignored without -tournament gauntlet");
    format.seeds = 1;
  }
  require(
      format.seeds < std::ssize(players),
      fmt::format("-seeds {} leaves no opponent among {} players", format.seeds, players.size()));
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

}  // namespace tiaojia::arena
