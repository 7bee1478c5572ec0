#include "arena/runner/conclusion.hpp"

#include <fmt/format.h>

#include <set>

#include "arena/base/words.hpp"
#include "arena/event/progress.hpp"
#include "arena/model/flag_words.hpp"
#include "arena/standings/player_stats.hpp"
#include "arena/standings/points.hpp"
#include "arena/standings/rating_report.hpp"

namespace tiaojia::arena {
namespace {

/// A rating list normally gives this count, but it omits a player's games against itself.
std::int64_t distinct_games(Store& store, const EventRecord& event) {
  std::set<std::pair<std::uint64_t, GameResult>> lines;
  store.scan_games({.events = {event.id}},
                   [&](const GameSummary& game) { lines.emplace(game.line, game.result); });
  return std::ssize(lines);
}

RunResult result_of_games(RunEnd end, const RunSnapshot& run, Store& store) {
  using enum EventFormat::Report;
  const EventRecord& event = run.event;
  const EventFormat::Report kind = format_of(event).report;
  const bool json = event.session.json;
  RatingReport report = rate(results_from_store(store, {.events = {event.name}}));
  RunResult result{end, report.overall.games > 0 ? report.overall.games - report.overall.copies
                                                 : distinct_games(store, event)};
  if (kind == whole_list) {
    GameChoice choice;
    for (const EventVariant& variant : event.variants) choice.variants.push_back(variant.label);
    report = rate(results_from_store(store, choice), {.crosstable_players = 0});
  }
  if (json || kind != stats) result.ratings = (json ? ratings_json : ratings_text)(report);
  if (kind == standings && !event.sprt)
    result.standings = (json ? points_json : points_text)(points_table(store, event));
  if (end == RunEnd::interrupted) return result;
  HostTable hosts;
  const std::vector<PlayerStats> players = player_stats(store, {.events = {event.id}}, {}, &hosts);
  result.stats = json ? player_stats_json(players, hosts) : move_stats_text(players);
  return result;
}

}  // namespace

std::string resume_command(const RunSnapshot& run) {
  Words words = {"tiaojia-arena", "resume", "-db", run.database, "-event", run.event.name};
  if (const auto& shard = run.event.session.shard)
    words.insert(words.end(), {"-shard", fmt::format("{}/{}", shard->index, shard->count)});
  if (const auto& expected = run.event.session.expected)
    words.insert(words.end(), {"-expect", std::string(ratings::to_string(*expected))});
  for (std::string& word : worker_words(run.event.session)) words.push_back(std::move(word));
  return quoted_words(words);
}

void conclude(RunEnd end, const RunSnapshot& run, const Scheduler& scheduler, Store& store,
              Display& display) {
  const EventRecord& event = run.event;
  RunResult result = run.asks_questions ? RunResult{end} : result_of_games(end, run, store);
  if (const std::int64_t distinct = result.distinct_games; distinct < run.games) {
    display.warn(fmt::format("only {} of the {} games {} distinct", distinct, run.games,
                             distinct == 1 ? "is" : "are"));
  }
  const Summary summary = scheduler.summary(end == RunEnd::finished);
  for (const std::string& warning : summary.warnings) display.warn(warning);
  if (const std::string_view stuck = run.match.verdict.stuck; !stuck.empty())
    display.warn(fmt::format("the test is stuck: {}", stuck));
  result.summary = summary.text;
  display.conclude(result);
  if (end == RunEnd::finished) return;

  const std::int64_t left = run.share - run.share_done;
  const std::string state = event.is_open_ended() ? "the test undecided"
                            : run.asks_questions  ? (event.may_grow ? "about " : "") +
                                                       counted(left, "question") + " unasked"
                                                 : counted(left, "game") + " unplayed";
  (event.session.json || run.asks_questions ? print_error : print_output)(fmt::format(
      "{} with {}. To go on:\n  {}\n", end == RunEnd::interrupted ? "Interrupted" : "Ended", state,
      resume_command(run)));
  if (!event.pairings.empty() && end == RunEnd::incomplete)
    display.warn(
        "the next round waits for those games; see the warnings above for who cannot play them");
}

}  // namespace tiaojia::arena
