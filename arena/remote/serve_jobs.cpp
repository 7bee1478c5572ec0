#include "arena/remote/serve_jobs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <future>
#include <map>

#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/pool/engine_log.hpp"
#include "arena/pool/worker_pool.hpp"
#include "arena/process/reaper.hpp"
#include "arena/remote/channel.hpp"
#include "arena/remote/host_plan.hpp"
#include "arena/remote/host_trials.hpp"
#include "arena/remote/wire.hpp"
#include "engine/support/limits.hpp"

namespace tiaojia::arena {
namespace {

using namespace std::chrono_literals;

/// A log must not fill the memory, or hold results up, when the network is slow.
constexpr std::size_t max_unsent_with_log = 8 << 20;

/// The main thread only listens, so that it notices at once when the coordinator is gone.
class JobServer {
 public:
  void greet() {
    channel_.send("hello", {{"version", wire_version()}, {"host", name_of_this_host()}});
  }

  [[noreturn]] void serve() {
    const nlohmann::json event = await("event");
    const Terms terms = terms_in(event);
    channel_.set_timeout(terms.timeout);
    Shipment shipment = shipment_in(event);
    SessionSettings& session = shipment.spec.session;
    choose_slots(shipment.spec, terms);

    std::optional<FileCache> files;
    std::map<std::string, std::string> lacking;
    while_listening([&] {
      files.emplace(terms.cache);
      for (const auto& [path, file] : shipment.list.files) lacking.emplace(file.digest, path);
      std::erase_if(lacking, [&](const auto& file) { return files->has(file.first); });
    });
    fetch(lacking, *files);

    const OrphanAdoption adoption;
    VariantCache variants(engine_hosts(session, stop_, log_writer(terms), terms.name));
    Words warnings;
    while_listening(
        [&] { warnings = hold_host_trials(shipment, Mirror(shipment.list, *files), variants); });

    const auto spec = std::make_shared<const EventSpec>(shipment.spec);
    WorkerPool pool(session, variants, stop_);
    channel_.send("ready", {{"slots", session.concurrency}, {"warnings", warnings}});
    while_listening([&] { report(pool.mailbox()); },
                    [&](const nlohmann::json& sent) {
                      std::vector<Job> jobs;
                      for (const nlohmann::json& job : sent) jobs.push_back(job_in(job, spec));
                      pool.queue().add(std::move(jobs));
                    });
    throw Interrupted();
  }

  /// It stays until the coordinator has hung up, so that the reason is sure to arrive.
  [[noreturn]] void refuse(const std::string& reason) {
    channel_.send("refusal", reason);
    while (!stop_signal_came()) channel_.receive(patience);
    throw Interrupted();
  }

 private:
  using JobsHandler = std::function<void(const nlohmann::json&)>;
  static constexpr auto patience = 20ms;

  nlohmann::json await(std::string_view type) {
    while (!stop_) {
      std::optional<Message> message = channel_.receive(patience);
      if (!message) continue;
      message->require_type(type);
      return std::move(message->body);
    }
    throw Interrupted();
  }

  /// The work must end soon after `stop_` is set.
  void while_listening(const std::function<void()>& work, const JobsHandler& take_jobs = {}) {
    std::future<void> done = std::async(std::launch::async, work);
    try {
      while (done.wait_for(0s) != std::future_status::ready) {
        const std::optional<Message> message = channel_.receive(patience);
        if (!message) continue;
        message->require_type(take_jobs ? "jobs" : "");
        take_jobs(message->body);
      }
    } catch (...) {
      stop_ = true;
      throw;
    }
    // A signal may have reached an engine first, and failed its trial.
    if (stop_signal_came()) throw Interrupted();
    done.get();
  }

  static void choose_slots(EventSpec& spec, const Terms& terms) {
    SessionSettings& session = spec.session;
    session.concurrency = terms.slots > 0 ? terms.slots : all_cores();
    session.processors.clear();
    const auto is_timed = [](const Participant& player) {
      return player.can_play() && player.engine.limits.timed();
    };
    if (session.concurrency > all_cores() && !session.force_concurrency &&
        std::ranges::any_of(spec.players, is_timed)) {
      throw Refusal(
          fmt::format("slots={} is more than its {}, so engines would get less than "
                      "their clocks say. Lower it, or give -force-concurrency",
                      session.concurrency, counted(all_cores(), "processor")));
    }
    reserve_descriptors_for(session.concurrency);
  }

  /// `lacking` has a path for each digest.
  void fetch(const std::map<std::string, std::string>& lacking, const FileCache& files) {
    Words digests;
    for (const auto& [digest, path] : lacking) digests.push_back(digest);
    channel_.send("want", digests);
    const std::filesystem::path part = files.run_folder() / "part";
    for (const auto& wanted : lacking) {
      std::ofstream file(part, std::ios::binary);
      Sha256 sum;
      for (bool is_last = false; !is_last && file;) {
        const nlohmann::json piece = await("piece");
        const std::string bytes = from_base64(piece.at("data").get_ref<const std::string&>());
        sum.add(bytes);
        file << bytes;
        is_last = piece.at("last");
      }
      file.close();
      if (!file) throw std::runtime_error("cannot write " + part.string());
      if (sum.finish_as_text() != wanted.first)
        throw Refusal("it lacks " + printable(wanted.second) +
                      ", which has changed since the run began");
      files.add(part, wanted.first);
    }
  }

  LogWriter log_writer(const Terms& terms) {
    if (!terms.logs) return {};
    return [this, name = printable(terms.name)](std::string_view lines, const std::string& player) {
      const bool is_behind = channel_.unsent_bytes() > max_unsent_with_log;
      if (log_is_behind_.exchange(is_behind) && is_behind) return;
      const std::string gap =
          fmt::format("({} leaves lines out, since its connection is slow)\n", name);
      channel_.send("log", {{"player", player}, {"lines", is_behind ? gap : lines}});
    };
  }

  void report(Mailbox& mailbox) {
    while (!stop_) {
      for (const WorkerMessage& message : mailbox.collect(5 * patience)) {
        if (const auto* started = std::get_if<JobStarted>(&message))
          channel_.send("started",
                        {{"pair", pair_of(started->job)}, {"number", started->job.number}});
        if (const auto* result = std::get_if<JobResult>(&message))
          channel_.send("result", result_json(*result));
        if (const auto* done = std::get_if<WorkerDone>(&message); done != nullptr && done->failure)
          std::rethrow_exception(done->failure);
      }
    }
  }

  std::atomic<bool>& stop_ = catch_stop_signals();
  Channel channel_{STDIN_FILENO, STDOUT_FILENO, WorkerSettings().timeout};
  std::atomic<bool> log_is_behind_ = false;
};

}  // namespace

int serve_jobs() {
  require(isatty(STDIN_FILENO) == 0 && isatty(STDOUT_FILENO) == 0,
          "a worker talks to another arena through pipes, and not to a terminal; see -worker in "
          "'tiaojia-arena run --help'");
  JobServer server;
  server.greet();
  try {
    try {
      server.serve();
    } catch (const Refusal& refusal) {
      server.refuse(refusal.what());
    }
  } catch (const ChannelClosed&) {
    return 0;
  }
}

}  // namespace tiaojia::arena
