#include "arena/runner/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "arena/process/affinity.hpp"
#include "arena/process/signals.hpp"
#include "arena/runner/crew.hpp"
#include "arena/runner/display.hpp"
#include "arena/runner/engine_log.hpp"
#include "arena/runner/pgn_output.hpp"
#include "arena/text/errors.hpp"
#include "arena/text/unicode.hpp"
#include "arena/text/words.hpp"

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
  EventRun(OpenEvent& event, PgnOutput& pgn, std::atomic<bool>& stop)
      : event_(event), pgn_(pgn), stop_(stop), state_{event, Scoreboard(event)} {}

  int play(const HostMaker& make_host, const std::vector<std::vector<int>>& processors) {
    Workshop shop{event_, make_host, stop_, GameQueue(event_, count_stored_games())};
    for (const PlannedVariant& variant : event_.plan.variants) {
      shop.openings.emplace_back(variant.played.rules(), variant.book, event_.plan.play.openings,
                                 event_.plan.seed);
    }
    // A resumed event keeps the games that it wrote before.
    if (!event_.session.append_pgn && state_.board.games() == 0) pgn_.clear();
    display_->show_plan();
    for (const std::string& note : event_.notes) display_->warn(note);
    warn_of_crowding();
    if (!event_.plan.open_ended()) warn_if_book_runs_out(event_.plan.schedule().openings());
    try {
      if (!done()) supervise(shop, processors);
    } catch (const std::exception&) {
      display_->warn(fmt::format("the run has stopped. To go on: {}", resume_command()));
      throw;
    }
    return conclude();
  }

 private:
  bool done() const {
    return state_.board.decided() ||
           (!event_.plan.open_ended() && state_.share_done >= state_.share);
  }

  StoredNumbers count_stored_games() {
    StoredNumbers numbers;
    if (!event_.plan.open_ended()) state_.share = event_.plan.schedule().games_in(event_.shard());
    event_.store->scan_games({.events = {event_.record.id}}, [&](const GameSummary& game) {
      numbers.add(game.number);
      state_.board.add_stored(game);
      if (event_.shard().holds(game.pair)) ++state_.share_done;
    });
    return numbers;
  }

  void warn_of_crowding() {
    const auto processors = std::ssize(usable_processors());
    const auto timed = [](const Entrant& player) { return player.engine.limits.timed(); };
    if (event_.session.concurrency <= processors ||
        std::ranges::none_of(event_.plan.players, timed)) {
      return;
    }
    display_->warn(
        fmt::format("{} games at a time share {}, so engines get less than their clocks say",
                    event_.session.concurrency, counted(processors, "processor")));
  }

  void warn_if_book_runs_out(std::int64_t openings_used) {
    for (const PlannedVariant& variant : event_.plan.variants) {
      const auto size = std::ssize(variant.book);
      if (size == 0 || size >= openings_used || std::exchange(book_ran_out_, true)) continue;
      display_->warn(fmt::format("the book of {} runs out after {}, and starts again",
                                 variant.played.name(), counted(size, "opening")));
    }
  }

  void supervise(Workshop& shop, const std::vector<std::vector<int>>& processors) {
    Crew crew(shop, stop_);
    for (const auto& share : processors) crew.add_worker(share);
    working_ = processors.size();
    while (working_ > 0) {
      display_->refresh();
      std::this_thread::sleep_for(time_between_commits);
      std::vector<WorkerMessage> news = shop.mailbox.collect(time_between_refreshes);
      store(news);
      for (const WorkerMessage& message : news) {
        std::visit([&](const auto& item) { show(item); }, message);
      }
      if (failure_) std::rethrow_exception(failure_);
    }
  }

  /// The verdict is stored with the game that gave it. Games that come after that are dropped.
  void store(std::vector<WorkerMessage>& news) {
    const auto is_game = [](const auto& item) { return std::holds_alternative<GameEnded>(item); };
    if (std::ranges::none_of(news, is_game)) return;
    event_.store->transaction([&] {
      for (const WorkerMessage& message : news) {
        const auto* game = std::get_if<GameEnded>(&message);
        if (game == nullptr || (test_ && test_->decided())) continue;
        event_.store->add_game(game->record);
        if (!event_.record.sprt) continue;
        if (!test_) test_ = state_.board;
        test_->add(game->record);
        if (test_->decided()) store_verdict();
      }
    });
  }

  void store_verdict() {
    stop_ = true;
    const ratings::SprtResult result = *test_->test();
    SprtRecord& record = *event_.record.sprt;
    record.verdict = to_string(result.decision);
    record.pairs = test_->samples();
    record.llr = result.llr;
    event_.store->save_event(event_.record);
  }

  void show(const GameStarted& game) {
    if (state_.board.decided()) return;
    warn_if_book_runs_out(game.fixture.opening + 1);
    display_->started(game.fixture);
  }

  void show(const GameEnded& game) {
    if (state_.board.decided()) return;
    state_.board.add(game.record);
    ++state_.share_done;
    ++state_.played_now;
    try {
      pgn_.add(event_, game);
    } catch (const std::runtime_error& error) {
      display_->warn(fmt::format("{}; the games go on, and export can write them", error.what()));
      pgn_failed_ = true;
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

  int conclude() {
    const RunEnd end = done()               ? RunEnd::finished
                       : stop_signal_came() ? RunEnd::interrupted
                                            : RunEnd::incomplete;
    const RatingReport report =
        rate(results_from_store(*event_.store, {.events = {event_.record.name}}));
    if (const Standings& all = report.overall; all.copies > 0) {
      display_->warn(fmt::format("only {} of the {} games {} distinct", all.games - all.copies,
                                 all.games, all.games - all.copies == 1 ? "is" : "are"));
    }
    display_->conclude(end, report);
    if (end == RunEnd::finished) return pgn_failed_ ? 1 : 0;

    const std::string left = event_.plan.open_ended()
                                 ? "the test undecided"
                                 : counted(state_.share - state_.share_done, "game") + " unplayed";
    const std::string advice =
        fmt::format("{} with {}. To go on:\n  {}\n",
                    end == RunEnd::interrupted ? "Interrupted" : "Ended", left, resume_command());
    std::fflush(stdout);
    std::fputs(advice.c_str(), event_.session.json ? stderr : stdout);
    return end == RunEnd::interrupted ? 130 : 1;
  }

  OpenEvent& event_;
  PgnOutput& pgn_;
  std::atomic<bool>& stop_;
  RunState state_;
  /// Runs ahead of the scoreboard that is shown, by the games of one transaction.
  std::optional<Scoreboard> test_;
  std::unique_ptr<Display> display_ = display_for(state_);
  std::size_t working_ = 0;
  std::exception_ptr failure_;
  bool book_ran_out_ = false;
  bool pgn_failed_ = false;
};

void refuse_output_into(const std::filesystem::path& database, const SessionSettings& session) {
  for (const auto& file : {session.pgn_file, session.log_file}) {
    std::error_code ignored;
    if (file.empty()) continue;
    if (equivalent(file, database, ignored) || absolute(file, ignored).lexically_normal() ==
                                                   absolute(database, ignored).lexically_normal()) {
      throw UsageError(file.string() + " is the database, and cannot take -pgnout or -log too");
    }
  }
}

}  // namespace

int run_event(const SessionSettings& session, const std::filesystem::path& database,
              const std::function<OpenEvent(const HostMaker&)>& open) {
  refuse_output_into(database, session);
  const auto processors = share_processors(session);
  reserve_descriptors(descriptors_of_our_own + descriptors_per_game * session.concurrency);
  std::atomic<bool>& stop = catch_stop_signals();
  const OrphanAdoption adoption;
  PgnOutput pgn(session.pgn_file);
  const HostMaker make_host = engine_hosts(session, stop);
  OpenEvent event = open(make_host);
  return EventRun(event, pgn, stop).play(make_host, processors);
}

}  // namespace tiaojia::arena
