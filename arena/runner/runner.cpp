#include "arena/runner/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <deque>
#include <set>

#include "arena/base/console.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/display/display.hpp"
#include "arena/formats/pgn_writer.hpp"
#include "arena/process/affinity.hpp"
#include "arena/runner/engine_log.hpp"
#include "arena/runner/scoreboard.hpp"
#include "arena/runner/worker_pool.hpp"
#include "arena/standings/player_stats.hpp"
#include "arena/standings/rating_report.hpp"
#include "arena/tournament/contest.hpp"

namespace tiaojia::arena {
namespace {

/// Games that end within this time of each other share a transaction.
constexpr std::chrono::milliseconds time_between_commits{10};
constexpr std::chrono::milliseconds time_between_refreshes{100};
/// Three pipes to each of two engines, and the far ends of those that are being started.
constexpr std::size_t descriptors_per_game = 12;
constexpr std::size_t descriptors_of_our_own = 32;

/// The one thread that stores games and shows them, in that order.
class EventRun {
 public:
  EventRun(OpenEvent& event, SideFile& pgn, SideFile& log, std::atomic<bool>& stop)
      : event_(event), pgn_(pgn), log_(log), stop_(stop), board_(event, event.store->path()) {}

  int play(const HostMaker& make_host, const std::vector<std::vector<int>>& processors) {
    const bool whole_pairs =
        event_.players.size() > 2 && !event_.plan.play.format.is_drawn() &&
        event_.plan.schedule().pairs() / event_.shard().count >= event_.session.concurrency;
    WorkerContext context{event_, make_host, stop_,
                          GameQueue(event_.pairer(), event_.players.size(), whole_pairs)};
    for (int player = 0; player < std::ssize(event_.absent); ++player) {
      if (event_.absent[player]) context.queue.withdraw(player);
    }
    event_.store->scan_games({.events = {event_.record.id}}, [&](const GameSummary& game) {
      context.queue.add_stored(game);
      board_.add_stored(game);
    });
    for (const PlannedVariant& variant : event_.plan.variants) {
      context.openings.emplace_back(variant.played.name(), variant.book, event_.plan.play.openings,
                                    event_.plan.seed);
    }
    // A resumed event keeps the games that it wrote before.
    if (!event_.session.append_pgn && state_.games == 0) pgn_.clear();
    note_tuning();
    display_->show_plan();
    for (const std::string& note : event_.notes) display_->warn(note);
    warn_of_crowding();
    warn_of_idle_workers();
    if (!event_.plan.open_ended() && !event_.draw)
      warn_if_book_runs_out(event_.plan.schedule().openings());
    if (done()) display_->warn("nothing was played: " + why_done());
    try {
      if (!done()) supervise(context, processors);
    } catch (const std::exception&) {
      if (exists(event_.store->path()))
        display_->warn(fmt::format("the run has stopped. To go on: {}", resume_command()));
      throw;
    }
    return conclude();
  }

 private:
  bool done() const {
    if (event_.draw) return event_.draw->is_over();
    return state_.decided() || (!event_.plan.open_ended() && state_.share_done >= state_.share);
  }

  std::string why_done() const {
    const std::string event = printable(event_.record.name);
    const std::string pgn = pgn_.wanted() ? ", and export writes its stored games" : "";
    if (state_.decided()) return fmt::format("the test of '{}' is decided already{}", event, pgn);
    if (event_.draw || event_.tuning) return fmt::format("'{}' is finished already{}", event, pgn);
    if (state_.share == 0 && event_.session.shard)
      return fmt::format("'{}' has fewer pairs than shards", event);
    return fmt::format("{}'{}' is finished already; more -rounds extend it{}",
                       event_.session.shard ? "this shard of " : "", event, pgn);
  }

  void warn_of_failed_files() {
    for (SideFile* file : {&pgn_, &log_}) {
      const std::string failure = file->take_failure();
      if (failure.empty()) continue;
      display_->warn(fmt::format("{}; the games go on{}", failure,
                                 file == &pgn_ ? ", and export can write them" : " without a log"));
      file_failed_ = true;
    }
  }

  void warn_of_crowding() {
    const auto timed = [](const Entrant& player) { return player.engine.limits.timed(); };
    const std::string warning = crowding(event_.session.concurrency, "games");
    if (!warning.empty() && std::ranges::any_of(event_.plan.players, timed))
      display_->warn(warning);
  }

  void warn_of_idle_workers() {
    if (!event_.tuning) return;
    const std::int64_t most =
        event_.tuning->lag() * event_.plan.play.format.games * std::ssize(event_.variants);
    if (event_.session.concurrency > most)
      display_->warn(fmt::format(
          "this tuning plays at most {} games at a time; more -games allow more", most));
  }

  void note_tuning() {
    if (event_.tuning) state_.tuned_values = tuning_path_text(*event_.tuning, 2);
  }

  void warn_if_book_runs_out(std::int64_t openings_used) {
    for (const PlannedVariant& variant : event_.plan.variants) {
      const auto size = std::ssize(variant.book);
      if (size == 0 || size >= openings_used || std::exchange(book_ran_out_, true)) continue;
      display_->warn(fmt::format("the book of {} runs out after {}, and starts again",
                                 variant.played.name(), counted(size, "opening")));
    }
  }

  void supervise(WorkerContext& context, const std::vector<std::vector<int>>& processors) {
    WorkerPool workers(context, stop_);
    for (const auto& share : processors) workers.add_worker(share);
    working_ = processors.size();
    while (working_ > 0) {
      display_->refresh();
      std::this_thread::sleep_for(time_between_commits);
      std::vector<WorkerMessage> news = context.mailbox.collect(time_between_refreshes);
      store(news, context.queue);
      note_time();
      for (const WorkerMessage& message : news) {
        std::visit([&](const auto& item) { show(item); }, message);
      }
      warn_of_failed_files();
      if (failure_) std::rethrow_exception(failure_);
    }
  }

  void note_time() {
    state_.seconds = std::chrono::duration<double>(SteadyClock::now() - began_).count();
  }

  /// Games that come after a test's verdict are dropped.
  void store(const std::vector<WorkerMessage>& news, GameQueue& queue) {
    std::vector<const GameRecord*> games;
    for (const WorkerMessage& message : news) {
      if (const auto* game = std::get_if<PlayedGame>(&message)) games.push_back(&game->record);
    }
    if (games.empty() || state_.decided()) return;
    event_.store->transaction([&] {
      for (const GameRecord* game : games) {
        event_.store->add_game(*game);
        queue.add_result(*game);
        const auto& test = unshown_.emplace_back(board_.count(*game)).test;
        if (!test || test->verdict.empty()) continue;
        stop_ = true;
        event_.record.sprt = test;
        return event_.store->save_event(event_.record);
      }
      event_.save_new_meetings();
    });
    if (event_.draw) state_.share = state_.event.planned_games = event_.record.planned_games;
    note_tuning();
  }

  void show(const GameStarted& game) {
    if (state_.decided()) return;
    warn_if_book_runs_out(game.fixture.opening + 1);
    display_->started(game.fixture);
  }

  void show(const PlayedGame& game) {
    if (state_.decided()) return;
    board_.show(game.record, std::move(unshown_.front()));
    unshown_.pop_front();
    if (const Fixture& fixture = game.fixture; pgn_.wanted()) {
      pgn_.append(to_pgn(game.record, event_.record, event_.variants[fixture.variant],
                         event_.players[fixture.p1], event_.players[fixture.p2]));
    }
    display_->ended(game);
  }

  void show(const WorkerWarning& warning) { display_->warn(warning.text); }

  void show(const WorkerDone& worker) {
    --working_;
    if (worker.failure) failure_ = worker.failure;
  }

  std::string resume_command() const {
    std::string command =
        fmt::format("tiaojia-arena resume -db {} -event {}",
                    shell_quoted(event_.store->path().string()), shell_quoted(event_.record.name));
    const auto& shard = event_.session.shard;
    return shard ? fmt::format("{} -shard {}/{}", command, shard->index, shard->count) : command;
  }

  /// A newcomer's place is among all who have played its variants.
  RatingReport whole_list(RunEnd end) {
    RatingReport report = rate(results_from_store(*event_.store, {.variants = state_.variants}),
                               {.crosstable_players = 0});
    const auto& list = report.overall.players;
    const auto newcomer = std::ranges::find(list, event_.players[0].label, &RatedPlayer::name);
    const double wanted = event_.plan.play.format.wanted_error;
    if (end == RunEnd::finished && (newcomer == list.end() || newcomer->rating.error95 > wanted)) {
      display_->warn(
          fmt::format("the error is not yet {:g} Elo: the newcomer lies beyond the list's players, "
                      "or -rounds ran out",
                      wanted));
    }
    return report;
  }

  void warn_if_swiss_ended_early() {
    if (event_.plan.play.format.kind != Format::Kind::swiss) return;
    const int rounds = std::ranges::max(event_.draw->meetings(), {}, &Meeting::round).round + 1;
    if (rounds >= state_.rounds) return;
    display_->warn(
        fmt::format("the Swiss ends after {}, since any further one would repeat a meeting",
                    counted(rounds, "round")));
  }

  std::string stats_of_event() {
    const auto players = player_stats(*event_.store, {.events = {event_.record.id}});
    return (event_.session.json ? player_stats_json : move_stats_text)(players);
  }

  std::string tuning_result(RunEnd end) const {
    if (!event_.tuning) return "";
    const TuningPath& path = *event_.tuning;
    const std::string command = command_that_tests(path, event_, event_.store->path());
    if (event_.session.json) return tuning_json(path, command);
    std::string values = "The values after each number of rounds:\n" + tuning_path_text(path, 9);
    if (end != RunEnd::finished) return values;
    return fmt::format("{}\nUse: {}\nChance alone moves values too, so test them:\n  {}\n", values,
                       option_words(path.best()), command);
  }

  /// Its games are in no rating list, which counts those of other events.
  std::int64_t distinct_games_of_tuning() {
    std::set<std::pair<std::uint64_t, GameResult>> lines;
    event_.store->scan_games({.events = {event_.record.id}}, [&](const GameSummary& game) {
      lines.emplace(game.line, game.result);
    });
    return std::ssize(lines);
  }

  int conclude() {
    warn_of_failed_files();
    const RunEnd end = done()               ? RunEnd::finished
                       : stop_signal_came() ? RunEnd::interrupted
                                            : RunEnd::incomplete;
    const bool placing = event_.plan.play.format.kind == Format::Kind::placing;
    const RatingReport report =
        rate(results_from_store(*event_.store, {.events = {event_.record.name}}));
    const std::int64_t games = event_.tuning ? state_.games : report.overall.games;
    const std::int64_t distinct =
        event_.tuning ? distinct_games_of_tuning() : games - report.overall.copies;
    if (distinct < games) {
      display_->warn(fmt::format("only {} of the {} games {} distinct", distinct, games,
                                 distinct == 1 ? "is" : "are"));
    }
    if (const auto forfeits = state_.players[0].forfeits; event_.tuning && forfeits > 0) {
      display_->warn(
          fmt::format("{} of the {} games {} forfeited, and moved the values as losses do",
                      forfeits, games, forfeits == 1 ? "was" : "were"));
    }
    note_time();
    const bool json = event_.session.json;
    const RatingReport shown = placing ? whole_list(end) : report;
    if (end == RunEnd::finished) warn_if_swiss_ended_early();
    const bool has_points = !placing && !event_.plan.play.sprt && !event_.tuning;
    display_->conclude(
        {end, distinct, (json ? ratings_json : ratings_text)(shown),
         has_points ? (json ? points_json : points_text)(points_table(*event_.store, event_.record))
                    : "",
         end == RunEnd::interrupted ? "" : stats_of_event(), tuning_result(end)});
    if (end == RunEnd::finished) return file_failed_ ? 1 : 0;

    const std::string left = event_.plan.open_ended()
                                 ? "the test undecided"
                                 : counted(state_.share - state_.share_done, "game") + " unplayed";
    const std::string advice =
        fmt::format("{} with {}. To go on:\n  {}\n",
                    end == RunEnd::interrupted ? "Interrupted" : "Ended", left, resume_command());
    (json ? print_error : print_output)(advice);
    if (event_.draw && end == RunEnd::incomplete)
      display_->warn(
          "the next round waits for those games; see the warnings above for who cannot play them");
    return end == RunEnd::interrupted ? 130 : 1;
  }

  OpenEvent& event_;
  SideFile& pgn_;
  SideFile& log_;
  std::atomic<bool>& stop_;
  const SteadyClock::time_point began_ = SteadyClock::now();
  Scoreboard board_;
  RunSnapshot& state_ = board_.snapshot();
  std::deque<Scoreboard::Progress> unshown_;  ///< For each game that is stored and not yet shown.
  std::unique_ptr<Display> display_ = display_for(state_);
  std::size_t working_ = 0;
  std::exception_ptr failure_;
  bool book_ran_out_ = false;
  bool file_failed_ = false;
};

void refuse_shared_outputs(const SessionSettings& session, const std::filesystem::path& database,
                           const std::vector<std::filesystem::path>& inputs) {
  const auto refuse = [&](const std::filesystem::path& taken, std::string_view role) {
    for (const auto& file : {session.pgn_file, session.log_file}) {
      if (!same_file(file, taken)) continue;
      throw UsageError(
          fmt::format("{} is {}, and cannot take -pgnout or -log too", file.string(), role));
    }
  };
  refuse(database, "the database");
  for (const char* suffix : {"-wal", "-shm", "-journal"}) {
    refuse(database.string() + suffix, "part of the database");
  }
  for (const auto& input : inputs) refuse(input, "an input of this run");
  if (same_file(session.pgn_file, session.log_file) &&
      !session.log_file.string().starts_with("/dev/")) {
    throw UsageError("-pgnout and -log cannot share " + session.log_file.string());
  }
}

}  // namespace

int run_event(const SessionSettings& session, const std::filesystem::path& database,
              const std::vector<std::filesystem::path>& inputs,
              const std::function<OpenEvent(const HostMaker&)>& open) {
  refuse_shared_outputs(session, database, inputs);
  const auto processors = share_processors(session);
  reserve_descriptors(descriptors_of_our_own + descriptors_per_game * session.concurrency);
  std::atomic<bool>& stop = catch_stop_signals();
  const OrphanAdoption adoption;
  SideFile pgn(session.pgn_file);
  std::error_code shown_by_the_file;
  create_directories(session.log_file.parent_path(), shown_by_the_file);
  SideFile log(session.log_file);
  if (!session.log_folder.empty()) log.add_folder(session.log_folder);
  if (!session.append_log) log.clear();
  const HostMaker make_host = engine_hosts(session, log, stop);
  OpenEvent event = open(make_host);
  return EventRun(event, pgn, log, stop).play(make_host, processors);
}

int run_as_asked(const RunSettings& settings, const std::filesystem::path& database,
                 const std::filesystem::path& event_file) {
  std::vector<std::filesystem::path> inputs = input_files(settings);
  inputs.push_back(event_file);
  return run_event(settings.session, database, inputs, [&](const HostMaker& make_host) {
    return open_event(settings, database, make_host);
  });
}

}  // namespace tiaojia::arena
