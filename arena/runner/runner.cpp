#include "arena/runner/runner.hpp"

#include <fmt/format.h>

#include <thread>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/event/event_variants.hpp"
#include "arena/event/open_event.hpp"
#include "arena/event/progress.hpp"
#include "arena/event/reconcile.hpp"
#include "arena/formats/pgn_writer.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/openings/openings.hpp"
#include "arena/pool/engine_log.hpp"
#include "arena/pool/worker_pool.hpp"
#include "arena/remote/remote_host.hpp"
#include "arena/runner/conclusion.hpp"
#include "arena/runner/host_roster.hpp"
#include "arena/runner/scoreboard.hpp"
#include "arena/runner/side_file.hpp"

namespace tiaojia::arena {
namespace {

/// Results that come within this time of each other share a transaction.
constexpr std::chrono::milliseconds time_between_commits{50};
/// The shorter interval for when workers may be waiting for jobs that depend on those results.
constexpr std::chrono::milliseconds time_between_urgent_commits{2};
constexpr std::chrono::milliseconds time_between_refreshes{100};
/// Enough for the quickest workers between two commits, and for a round robin of twenty.
constexpr std::size_t waiting_jobs = 2048;
constexpr int max_unplayed_in_a_row = 3;

LogWriter writer_of(SideFile& log) {
  if (!log.wanted()) return {};
  return [&log](std::string_view lines, const std::string& player) { log.append(lines, player); };
}

/// The main thread of a run. It hands out jobs, commits results and shows them, in that order.
class EventRun {
 public:
  EventRun(OpenEvent& open, VariantCache& cache, SideFile& pgn, SideFile& log,
           std::vector<HostPlan> hosts)
      : open_(open), cache_(cache), pgn_(pgn), log_(log), hosts_(std::move(hosts)) {
    store_.scan_games({.events = {event_.id}}, [&](const auto& game) { board_.add_stored(game); });
    store_.read_answers(event_.id, [&](const auto& answer) { board_.add_stored(answer); });
    for (std::size_t i = 0; i < event_.variants.size(); ++i)
      books_.emplace_back(open.books[i], event_, event_.variants[i]);
  }

  int play(std::atomic<bool>& stop) {
    state_.lacks_random_openings = std::ranges::all_of(event_.variants, [&](const auto& variant) {
      return variant.referee && !cache_.played(variant).referee()->lists_moves;
    });
    // A resumed event keeps the games that it wrote before.
    if (!event_.session.append_pgn && state_.games == 0) pgn_.clear();
    advance();
    state_.size = scheduler_->size_text();
    display_->show_plan();
    for (const Words& notes : {open_.notes, scheduler_->warnings()}) {
      for (const std::string& note : notes) display_->warn(note);
    }
    if (is_done()) display_->warn("nothing was played: " + why_done());
    try {
      if (!is_done()) supervise(stop);
    } catch (const std::exception&) {
      if (exists(store_.path()))
        display_->warn(fmt::format("the run has stopped. To go on: {}", resume_command(state_)));
      throw;
    }
    warn_of_failed_files();
    note_time();
    const RunEnd end = is_done()            ? RunEnd::finished
                       : stop_signal_came() ? RunEnd::interrupted
                                            : RunEnd::incomplete;
    conclude(end, state_, *scheduler_, store_, *display_);
    if (end != RunEnd::finished) return end == RunEnd::interrupted ? 130 : 1;
    return std::max(state_.match.verdict.exit_status(event_.session.expected),
                    file_failed_ ? 1 : 0);
  }

 private:
  bool is_done() const {
    return state_.decided() || (!event_.may_grow && state_.share_done >= state_.share);
  }

  std::string why_done() const {
    const std::string name = printable(event_.name);
    const std::string pgn = pgn_.wanted() ? ", and export writes its stored games" : "";
    const bool is_shard = event_.session.shard.has_value();
    if (state_.decided()) return fmt::format("the test of '{}' has ended already{}", name, pgn);
    if (state_.share == 0 && is_shard) return fmt::format("'{}' has fewer pairs than shards", name);
    return fmt::format("{}'{}' is finished already{}{}", is_shard ? "this shard of " : "", name,
                       format_.takes("shard") ? "; raise -rounds to extend it" : "", pgn);
  }

  /// Stores new pairings before their games are handed out. Pairing can be slow, so it runs outside
  /// the transaction. After a kill, a resumed run computes the same pairings.
  void advance() {
    scheduler_->advance();
    if (note_progress(event_, *scheduler_) || event_.pairings.size() != saved_matches_)
      store_.save_progress(event_);
    saved_matches_ = event_.pairings.size();
    const auto& shard = event_.session.shard;
    if (!shard || state_.share == 0)
      state_.share = shard ? scheduler_->planned_games(*shard) : event_.planned_games;
    state_.progress = scheduler_->progress_text();
  }

  void lend_jobs(JobQueue& queue) {
    const std::size_t wanted =
        waiting_jobs + 8 * (event_.session.local_slots() + queue.remote_slots());
    std::vector<Job> lent;
    for (std::vector<Job> jobs;
         jobs_out_ + lent.size() < wanted && !(jobs = scheduler_->next_jobs()).empty();) {
      for (Job& job : jobs) {
        if (board_.was_stored(job.number) || !event_.players[job.p1].can_play() ||
            (!job.is_question() && !event_.players[job.p2].can_play()))
          continue;
        job.spec = spec_;
        job.book_line = books_[job.variant].line(job.opening);
        if (format_.has_spare_opponents) job.answerable_players = leaders_of(event_);
        lent.push_back(std::move(job));
      }
    }
    jobs_out_ += lent.size();
    queue.add(std::move(lent));
  }

  void supervise(std::atomic<bool>& stop) {
    const Shipment shipment = hosts_.empty() ? Shipment() : pack_event(event_, open_.books);
    WorkerPool workers(event_.session, cache_, stop);
    lend_jobs(workers.queue());
    for (std::size_t index = 0; index < hosts_.size(); ++index) {
      workers.add_thread([&, index] {
        play_on_host(hosts_[index], index, shipment, workers, writer_of(log_), stop);
      });
    }
    // After a signal the workers still hand in the games that they have finished.
    for (std::size_t working = workers.size(); working > 0 && jobs_out_ > 0 && !state_.decided();) {
      display_->refresh();
      if (stop) workers.queue().close();
      // A remote host queues jobs itself, so it needs fewer waiting here.
      const std::size_t enough =
          32 * event_.session.local_slots() + 2 * workers.queue().remote_slots();
      std::this_thread::sleep_for(workers.queue().size() > enough ? time_between_commits
                                                                  : time_between_urgent_commits);
      std::vector<WorkerMessage> news = workers.mailbox().collect(time_between_refreshes);
      std::deque<MatchTotals> totals = commit(news);
      store_.checkpoint_if_due();
      note_time();
      const std::size_t jobs_before = jobs_out_;
      std::exception_ptr failure;
      for (const WorkerMessage& message : news) {
        if (state_.decided()) break;
        if (const auto* started = std::get_if<JobStarted>(&message)) show(started->job);
        if (const auto* result = std::get_if<JobResult>(&message))
          take(*result, totals, workers.queue());
        if (const auto* host = std::get_if<HostNews>(&message)) roster_.take(*host, *display_);
        if (const auto* done = std::get_if<WorkerDone>(&message)) {
          --working;
          if (done->failure) failure = done->failure;
        }
      }
      warn_of_failed_files();
      if (failure) std::rethrow_exception(failure);
      if (gave_up_) throw std::runtime_error(*gave_up_);
      if (!stop && !state_.decided()) roster_.require_hope();
      if (jobs_out_ != jobs_before) advance();
      lend_jobs(workers.queue());
    }
  }

  /// Returns the match's totals after each result. Games that come after a verdict are dropped.
  std::deque<MatchTotals> commit(std::vector<WorkerMessage>& news) {
    std::deque<MatchTotals> totals;
    if (std::ranges::none_of(news,
                             [](auto& one) { return std::holds_alternative<JobResult>(one); }))
      return totals;
    for (WorkerMessage& message : news) {
      auto* const result = std::get_if<JobResult>(&message);
      if (result != nullptr && result->answer) scheduler_->mark(*result->answer);
    }
    store_.transaction([&] {
      for (WorkerMessage& message : news) {
        auto* const result = std::get_if<JobResult>(&message);
        if (result != nullptr && result->answer) {
          store_.add_answer(event_.id, *result->answer);
          scheduler_->add_answer(*result->answer);
          totals.emplace_back();
        } else if (result != nullptr && result->game) {
          result->game->event = event_.id;
          if (result->game->host.empty()) result->game->host = roster_.local_name();
          store_.add_game(*result->game);
          scheduler_->add_game(*result->game);
          if (totals.emplace_back(board_.count(*result->game)).verdict.is_final()) return;
        }
      }
    });
    return totals;
  }

  void show(const Job& job) {
    const std::int64_t size = books_[job.variant].size();
    if (size > 0 && job.opening >= size && !std::exchange(book_ran_out_, true))
      display_->warn(fmt::format("the book of {} runs out after {}, and starts again",
                                 event_.variants[job.variant].name, counted(size, "opening")));
    display_->started(job);
  }

  void take(const JobResult& result, std::deque<MatchTotals>& totals, JobQueue& queue) {
    --jobs_out_;
    for (const std::string& warning : result.warnings) display_->warn(warning);
    if (!result.game && !result.answer) return leave_unplayed(result, queue);
    unplayed_in_a_row_ = 0;
    board_.show(result, std::move(totals.front()));
    totals.pop_front();
    if (const auto& game = result.game; game && pgn_.wanted()) {
      pgn_.append(to_pgn(*game, event_, event_.variants[result.job.variant], records_.at(game->p1),
                         records_.at(game->p2), event_.session.with_engine_output));
    }
    display_->ended(result);
  }

  void leave_unplayed(const JobResult& result, JobQueue& queue) {
    if (result.broken_player != Job::nobody) {
      Participant& player = event_.players[result.broken_player];
      if (std::exchange(player.absent, true)) return;
      jobs_out_ -= queue.remove_jobs_of(result.broken_player);
      return display_->warn(fmt::format(
          "{} cannot go on, and {}: {}", printable(player.label),
          result.job.is_question() ? "gets no score" : "its games stay unplayed", result.failure));
    }
    display_->warn(
        fmt::format("game {} stays unplayed, since {}", result.job.number, result.failure));
    // An SPRT counts its games in order, so it could never get past an unplayed game.
    if (++unplayed_in_a_row_ == max_unplayed_in_a_row || event_.sprt)
      gave_up_ = "games cannot be finished, since " + result.failure;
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

  void note_time() {
    state_.seconds = std::chrono::duration<double>(SteadyClock::now() - began_).count();
  }

  OpenEvent& open_;
  VariantCache& cache_;
  SideFile& pgn_;
  SideFile& log_;
  const std::vector<HostPlan> hosts_;
  Store& store_ = *open_.store;
  EventRecord& event_ = open_.record;
  const EventFormat& format_ = format_of(event_);
  /// The workers' copy, which does not change.
  const std::shared_ptr<const EventSpec> spec_ = std::make_shared<const EventSpec>(event_);
  const std::map<RowId, PlayerRecord> records_ = store_.players();
  const std::unique_ptr<Scheduler> scheduler_ = load_scheduler(store_, event_);
  const SteadyClock::time_point began_ = SteadyClock::now();
  RunSnapshot state_{.event = event_,
                     .database = store_.path(),
                     .title = format_.title,
                     .asks_questions = is_exam(event_),
                     .referees = referee_remarks(event_, cache_)};
  Scoreboard board_{state_};
  HostRoster roster_{state_, hosts_.size()};
  const std::unique_ptr<Display> display_ = display_for(state_);
  std::vector<BookOrder> books_;
  std::size_t saved_matches_ = event_.pairings.size();
  std::size_t jobs_out_ = 0;  ///< In the queue, or with a worker.
  int unplayed_in_a_row_ = 0;
  std::optional<std::string> gave_up_;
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

int run_event(EventRequest request, const std::filesystem::path& database,
              const std::vector<std::filesystem::path>& inputs) {
  const SessionSettings session = request.spec.session;
  refuse_shared_outputs(session, database, inputs);
  share_processors(session);
  std::vector<HostPlan> hosts = plan_hosts(session.workers);
  reserve_descriptors_for(session.concurrency, hosts.size());
  std::atomic<bool>& stop = catch_stop_signals();
  const OrphanAdoption adoption;
  SideFile pgn(session.pgn_file);
  std::error_code shown_by_the_file;
  create_directories(session.log_file.parent_path(), shown_by_the_file);
  SideFile log(session.log_file);
  if (!session.log_folder.empty()) log.add_folder(session.log_folder);
  if (!session.append_log) log.clear();
  VariantCache cache(engine_hosts(session, stop, writer_of(log)));
  OpenEvent event = open_event(std::move(request), database, cache);
  return EventRun(event, cache, pgn, log, std::move(hosts)).play(stop);
}

}  // namespace tiaojia::arena
