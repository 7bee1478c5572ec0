#include "arena/remote/remote_host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <thread>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/process/child_process.hpp"
#include "arena/remote/channel.hpp"
#include "arena/remote/loans.hpp"
#include "arena/remote/wire.hpp"

namespace tiaojia::arena {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds first_pause = 250ms;
constexpr std::chrono::milliseconds longest_pause = 1min;
/// A host that has never played is most likely misspelt. One that has gets about four minutes.
constexpr int tries_at_new_host = 3;
constexpr int tries_at_known_host = 12;

constexpr auto time_to_leave = 2s;
constexpr std::size_t piece_bytes = 3 << 14;
constexpr std::size_t max_unsent_pieces = 1 << 18;
constexpr int max_slots = 4096;

class RemoteHost {
 public:
  RemoteHost(const HostPlan& plan, std::size_t index, const Shipment& shipment, WorkerPool& pool,
             const LogWriter& log, const std::atomic<bool>& stop)
      : plan_(plan), index_(index), shipment_(shipment), pool_(pool), log_(log), stop_(stop) {}

  void play() {
    while (!stop_) {
      std::optional<ChildProcess> child;
      std::optional<Deadline> next_try;
      try {
        connect(child.emplace(plan_.launch));
      } catch (const Refusal& refusal) {
        report_failure(refusal.what(), true, "is left out");
      } catch (const std::exception& fault) {
        const auto pause = std::min(longest_pause, first_pause * (1 << std::min(failures_++, 16)));
        report_failure(fault.what(),
                       failures_ >= (has_played_ ? tries_at_known_host : tries_at_new_host),
                       fmt::format("failed, and is tried again in {} s", seconds_text(pause)));
        next_try = SteadyClock::now() + pause;
      }
      if (child) child->finish(SteadyClock::now() + time_to_leave);
      if (!next_try) return;
      while (!stop_ && SteadyClock::now() < *next_try) std::this_thread::sleep_for(20ms);
    }
  }

 private:
  void report_failure(const std::string& reason, bool is_hopeless, const std::string& outcome) {
    // A run that is stopping ends its workers, and Slurm's time limit signals them too.
    if (stop_) return;
    const std::string warning =
        fmt::format("the worker {} {}: {}", printable(name_), outcome, reason);
    pool_.mailbox().post(HostNews{index_, name_, 0, reason, is_hopeless, {warning}});
  }

  /// Ends only by throwing.
  void connect(ChildProcess& child) {
    Channel channel(child.streams().output.get(), child.streams().input.get(),
                    plan_.settings.timeout);
    try {
      converse(channel);
    } catch (const ChannelClosed&) {
      const ProcessEnd end = child.finish(SteadyClock::now() + time_to_leave);
      throw std::runtime_error(fmt::format("{} {}{}", plan_.launch.program.filename().string(),
                                           end.text(), last_words(child, channel)));
    } catch (const ChannelSilent& silence) {
      throw std::runtime_error(silence.what() + last_words(child, channel));
    }
  }

  std::string last_words(const ChildProcess& child, const Channel& channel) const {
    const std::string errors = child.error_tail();
    std::string words;
    for (const std::string_view line : split_at(errors, "\r\n"))
      words += (words.empty() ? ": " : "; ") + printable(line);
    return words.empty() && !has_played_ && !channel.noise().empty() ? ": " + channel.noise()
                                                                     : words;
  }

  void converse(Channel& channel) {
    const nlohmann::json hello = await(channel, "hello");
    if (const std::string version = hello.at("version"); version != wire_version())
      throw Refusal(fmt::format("its tiaojia-arena is version {}, and this one is {}",
                                printable(version, 40), wire_version()));
    const WorkerSettings& settings = plan_.settings;
    if (settings.name.empty()) name_ = printable(hello.at("host").get<std::string>(), 255);
    channel.send("event", event_json(shipment_, {name_, settings.slots, settings.cache,
                                                 settings.timeout, log_ != nullptr}));
    for (const nlohmann::json& digest : await(channel, "want")) send_file(channel, digest);

    const nlohmann::json ready = await(channel, "ready");
    const int slots = ready.at("slots");
    if (slots < 1 || slots > max_slots)
      throw std::runtime_error("its number of slots makes no sense");
    Loans loans(pool_.queue(), slots);
    pool_.mailbox().post_at_once({HostNews{.index = index_,
                                           .name = name_,
                                           .slots = slots,
                                           .warnings = with_name(ready.at("warnings"))}});
    for (;;) {
      nlohmann::json jobs;
      for (const Job& job : loans.borrow()) jobs.push_back(job_json(job));
      if (!jobs.empty()) channel.send("jobs", std::move(jobs));
      // A free slot waits for the queue, which cannot wake this thread.
      const std::optional<Message> message = listen(channel, loans.has_free_slot() ? 5ms : 50ms);
      if (!message) continue;
      const Job& job = loans.job(message->body.at("pair"), message->body.at("number"));
      if (message->type == "started") {
        pool_.mailbox().post_at_once({JobStarted{job}});
      } else {
        message->require_type("result");
        take_result(result_in(message->body, job), loans, slots);
      }
    }
  }

  /// Deals with the messages that may come at any time.
  std::optional<Message> listen(Channel& channel, Channel::Time patience = 50ms) {
    if (stop_) throw Interrupted();
    std::optional<Message> message = channel.receive(patience);
    if (message && message->type == "refusal")
      throw Refusal(without_controls(message->body.get<std::string>()));
    if (!message || message->type != "log") return message;
    if (log_)
      log_(without_controls(message->body.at("lines").get<std::string>()),
           message->body.at("player"));
    return std::nullopt;
  }

  nlohmann::json await(Channel& channel, std::string_view type) {
    for (;;) {
      std::optional<Message> message = listen(channel);
      if (!message) continue;
      message->require_type(type);
      return std::move(message->body);
    }
  }

  /// Only the event's own files can be asked for.
  void send_file(Channel& channel, const std::string& digest) {
    const auto& files = shipment_.list.files;
    const auto has_it = [&](const auto& file) { return file.second.digest == digest; };
    const auto found = std::ranges::find_if(files, has_it);
    if (found == files.end()) throw Refusal("it asked for a file that is not one of this event");
    // The worker finds out by the digest whether the file has changed or gone.
    std::ifstream file(found->first, std::ios::binary);
    std::string piece(piece_bytes, '\0');
    do {
      do {
        const auto early = listen(channel, channel.unsent_bytes() > max_unsent_pieces ? 50ms : 0ms);
        if (early) early->require_type("");
      } while (channel.unsent_bytes() > max_unsent_pieces);
      piece.resize(file.read(piece.data(), std::ssize(piece)).gcount());
      channel.send("piece", {{"data", to_base64(piece)}, {"last", !file}});
    } while (file);
  }

  void take_result(JobResult result, Loans& loans, int slots) {
    const Job& job = result.job;
    const bool is_played = result.game || result.answer;
    result.failure = without_controls(result.failure);
    // The fault may be this host's, and then the player must not lose its games by it.
    if (!is_played && result.broken_player < job.answerable_players &&
        pool_.queue().deserves_second_host(pair_of(job), index_, slots)) {
      const int player = result.broken_player;
      throw std::runtime_error(fmt::format(
          "{}: {}",
          player == Job::nobody ? "a game cannot be finished"
                                : printable(job.spec->players[player].label) + " cannot go on",
          result.failure));
    }
    if (result.game) result.game->host = name_;
    result.warnings = with_name(result.warnings);
    std::vector<WorkerMessage> whole;
    for (JobResult& settled : loans.settle(std::move(result)))
      whole.emplace_back(std::move(settled));
    if (whole.empty()) return;
    pool_.mailbox().post_at_once(std::move(whole));
    has_played_ = true;
    failures_ = 0;
  }

  Words with_name(Words warnings) const {
    for (std::string& warning : warnings)
      warning = printable(fmt::format("{}: {}", name_, warning));
    return warnings;
  }

  const HostPlan& plan_;
  const std::size_t index_;
  const Shipment& shipment_;
  WorkerPool& pool_;
  const LogWriter& log_;
  const std::atomic<bool>& stop_;
  std::string name_ = plan_.settings.name.empty() ? plan_.settings.target : plan_.settings.name;
  bool has_played_ = false;
  int failures_ = 0;  ///< In a row.
};

}  // namespace

void play_on_host(const HostPlan& plan, std::size_t index, const Shipment& shipment,
                  WorkerPool& pool, const LogWriter& log, const std::atomic<bool>& stop) {
  RemoteHost(plan, index, shipment, pool, log, stop).play();
}

}  // namespace tiaojia::arena
