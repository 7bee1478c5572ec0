#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "arena/display/display.hpp"
#include "arena/display/run_text.hpp"
#include "arena/model/game_course.hpp"
#include "ratings/match_estimate.hpp"

namespace tiaojia::arena {
namespace {

using JsonLine = nlohmann::ordered_json;

void print_json_line(const JsonLine& line) {
  print_output(line.dump(-1, ' ', false, JsonLine::error_handler_t::replace) + '\n');
}

JsonLine match_as_json(const RunSnapshot& run) {
  if (run.players.size() != 2 || run.match.seen == 0) return nullptr;
  const Tally& tally = run.players[0].tally;
  const ratings::MatchEstimate match = ratings::estimate_match(run.match.evidence);
  return {{"player", run.event.players[0].label},
          {"opponent", run.event.players[1].label},
          {"wins", tally.wins},
          {"draws", tally.draws},
          {"losses", tally.losses},
          {"counts", run.match.counts},
          {"left_out", run.match.left_out()},
          {"effective_games", run.match.effective_games()},
          {"forfeits", run.match.forfeits},
          {"elo", match.elo},
          {"elo_error95", match.shown_error95()},
          {"los", match.shown_los},
          {"nelo", match.nelo}};
}

JsonLine test_as_json(const RunSnapshot& run) {
  const auto test = run.test();
  if (!test) return nullptr;
  const ratings::SprtSettings& settings = *run.event.sprt;
  const auto& [decision, stuck] = run.match.verdict;
  return {{"decision", to_string(decision)},
          {"stuck", stuck.empty() ? JsonLine() : JsonLine(stuck)},
          {"llr", test->llr},
          {"lower_bound", test->lower_bound},
          {"upper_bound", test->upper_bound},
          {"elo0", settings.elo0},
          {"elo1", settings.elo1},
          {"alpha", settings.alpha},
          {"beta", settings.beta},
          {"model", to_string(settings.model)}};
}

class JsonDisplay : public Display {
 public:
  using Display::Display;

  void show_plan() override { print_error(plan_text(run)); }

  void ended(const JobResult& played) override {
    const GameRecord& record = *played.game;
    const std::string& definition = run.event.variants[played.job.variant].definition;
    const auto last = final_position_of(record, definition);
    print_json_line({{"type", "game"},
                     {"event", run.event.name},
                     {"game", record.number},
                     {"pair", record.pair},
                     {"round", record.round},
                     {"variant", run.event.variants[played.job.variant].label},
                     {"p1", run.event.players[played.job.p1].label},
                     {"p2", run.event.players[played.job.p2].label},
                     {"result", name_of(record.result)},
                     {"reason", name_of(record.reason)},
                     {"detail", record.detail},
                     {"opening", record.opening},
                     {"moves", record.moves},
                     {"plies", record.stats.size()},
                     {"movers", movers_of(record, definition)},
                     {"final_position", last ? JsonLine(*last) : JsonLine()}});
  }

  void conclude(const RunResult& result) override {
    constexpr std::array ends = {"finished", "incomplete", "interrupted"};
    const EventRecord& event = run.event;
    const auto parsed = [](const std::string& text) {
      return text.empty() ? JsonLine() : JsonLine::parse(text);
    };
    JsonLine line = {
        {"type", "result"},
        {"event", event.name},
        {"state", ends[static_cast<int>(result.end)]},
        {"seed", event.seed},
        {"games", run.games},
        {"planned_games", event.planned_games > 0 ? JsonLine(event.planned_games) : JsonLine()},
        {"distinct_games", result.distinct_games},
        {"seconds", run.seconds},
        {"match", match_as_json(run)},
        {"sprt", test_as_json(run)},
        {"ratings", JsonLine::parse(result.ratings)},
        {"standings", parsed(result.standings)},
        {"stats", parsed(result.stats)}};
    if (!result.summary.empty()) line.update(parsed(result.summary));
    print_json_line(line);
  }
};

}  // namespace

std::unique_ptr<Display> json_display(const RunSnapshot& run) {
  return std::make_unique<JsonDisplay>(run);
}

}  // namespace tiaojia::arena
