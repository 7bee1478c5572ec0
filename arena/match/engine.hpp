#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "arena/match/played_variant.hpp"
#include "arena/match/transcript.hpp"
#include "arena/model/engine_settings.hpp"
#include "arena/process/child_process.hpp"
#include "arena/process/machine_delay.hpp"
#include "protocol/replies.hpp"

namespace tiaojia::arena {

/// An engine has crashed, or let a deadline pass. Its process has been ended.
struct EngineFault : std::runtime_error {
  EngineFault(EndReason why, const std::string& detail, int fatal_signal = 0)
      : std::runtime_error(detail), reason(why), signal(fatal_signal) {}

  EndReason reason;         ///< crash or stall.
  bool by_machine = false;  ///< The machine kept it from running for too long.
  int signal;  ///< The signal that killed the engine; 0 if there was none, or we sent it.
};

/// How the caller runs and logs an engine. EngineSettings says how the engine plays.
struct EngineHost {
  const std::atomic<bool>* cancel = nullptr;  ///< Once true, any wait throws Interrupted.
  std::chrono::milliseconds startup_time{10'000};
  std::chrono::milliseconds ready_time{10'000};
  bool dies_with_thread = false;  ///< See LaunchSettings.
  /// Gets the lines of each exchange once it is over, so never while a clock runs.
  std::function<void(Transcript::Excerpt)> on_lines{};
  ErrorTail::Listener on_stderr{};
  std::function<void(const std::string&)> on_note{};  ///< Gets other notes for the engine's log.
  const FileWatch* watch = nullptr;
};

/// Makes the host of an engine with that name.
using HostMaker = std::function<EngineHost(const std::string& name)>;

struct Answer {
  std::string move;       ///< As the engine wrote it, and not yet known to be legal.
  MoveStats stats;        ///< `micros` is always set.
  std::string complaint;  ///< Its last `info string error` of this move, if any.
};

/// The file that the command names. Throws LaunchError.
std::filesystem::path program_of(const EngineSettings& engine);

/// The paths that the engine sees in a sandbox, besides the system and its own program.
std::vector<std::filesystem::path> paths_shown_to(const EngineSettings& engine);

/// A running engine, for one thread at a time. Any call may throw EngineFault or Interrupted,
/// after which the engine is of no more use.
class Engine {
 public:
  /// Says quit, waits a moment, and ends the process group.
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  const EngineSettings& settings() const { return settings_; }
  const EngineHost& host() const { return host_; }
  protocol::Dialect dialect() const;
  /// From `id name`.
  const std::string& own_name() const { return own_name_; }
  const std::vector<protocol::OptionDeclaration>& options() const { return options_; }
  /// These ignore case, and give null if the engine declares no such option.
  const protocol::OptionDeclaration* option(std::string_view name) const;
  const protocol::OptionDeclaration* variant_option() const;
  /// Whether somebody else has stopped or continued its process since the last call.
  bool was_stopped() const { return process_.was_stopped() && !settings_.frozen_when_idle; }

  /// False after a fault or a cancelled wait.
  bool usable() const { return usable_; }

  /// Sets the variant, the options and the seed, and waits until the engine is ready. Throws
  /// LaunchError if it lacks the variant, or answers with `info string error`.
  void new_game(const PlayedVariant& variant, std::optional<std::uint64_t> seed = {},
                const NamedValues& further_options = {});

  using InfoListener = std::function<void(const protocol::Info&)>;
  /// Asks for a move, in one write. The engine cannot extend the allowance. Output from before the
  /// request is ignored. Time spent waiting for a processor is not counted.
  Answer search(const Arbiter& game, protocol::Go go, Micros allowance,
                const InfoListener& on_info = {});

  using ReplyHandler = std::function<bool(const protocol::Reply&)>;
  /// For other exchanges. Sends the lines, if any, and hands each reply to `done` until that is
  /// true. Returns false, leaving the engine running, if time runs out first.
  bool exchange(std::string_view lines, Micros patience, const ReplyHandler& done);
  /// Ends an engine that has let time run out.
  EngineFault stall(const std::string& detail);
  /// The `position` command for a game, in the form that this engine takes.
  const std::string& position_line(const Arbiter& game);
  /// The `position` and `go` commands, each with its newline.
  const std::string& search_lines(const Arbiter& game, protocol::Go go);

 private:
  friend class EngineKeeper;

  /// Starts the program and does the handshake. Throws LaunchError, also for an unknown option.
  Engine(EngineSettings settings, EngineHost host);

  void shake_hands();
  bool wait_out_machine(SteadyClock::time_point asked_at, Micros allowance,
                        const ReplyHandler& done);
  PipeStatus converse(std::string_view lines, Micros patience, const ReplyHandler& done);

  EngineFault crash();
  std::string with_stderr(const std::string& detail) const;

  EngineSettings settings_;
  EngineHost host_;
  ChildProcess process_;
  MachineDelay machine_delay_{process_.pid()};
  Transcript transcript_{500};
  std::vector<protocol::OptionDeclaration> options_;
  std::string own_name_;
  bool usable_ = true;
  int instant_answers_ = 0;  ///< In a row.
  bool answers_twice_ = false;
  bool slow_readyok_ = false;
  std::optional<PlayedVariant> variant_;
  SteadyClock::time_point sent_at_;

  std::string request_;
};

}  // namespace tiaojia::arena
