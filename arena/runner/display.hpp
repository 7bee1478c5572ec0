#pragma once

#include <memory>
#include <string>

#include "arena/runner/mailbox.hpp"
#include "arena/runner/scoreboard.hpp"

namespace tiaojia::arena {

/// What a run shows of itself.
struct RunState {
  const OpenEvent& event;
  Scoreboard board;
  std::int64_t share = 0;       ///< The games of this shard or event; 0 if it is open-ended.
  std::int64_t share_done = 0;  ///< Those of them that are stored.
  std::int64_t played_now = 0;
  SteadyClock::time_point began = SteadyClock::now();

  double seconds() const {
    return std::chrono::duration<double>(SteadyClock::now() - began).count();
  }
  std::string name(int player) const;
};

enum class RunEnd { finished, incomplete, interrupted };

/// One of the three forms of a run's output. It is used from one thread.
class Display {
 public:
  explicit Display(const RunState& state) : run(state) {}
  virtual ~Display() = default;

  virtual void show_plan();
  virtual void started(const Fixture&) {}
  /// The game has been stored, and the scoreboard counts it and no later one.
  virtual void ended(const GameEnded& game) = 0;
  virtual void warn(const std::string& text);
  /// Called after each batch of news, and a few times a second.
  virtual void refresh();
  virtual void conclude(RunEnd end, const RatingReport& report);

 protected:
  const RunState& run;
};

/// Lines for scripts, in the form of fastchess or cutechess-cli.
std::unique_ptr<Display> line_display(const RunState& run);
std::unique_ptr<Display> terminal_display(const RunState& run);
std::unique_ptr<Display> json_display(const RunState& run);
std::unique_ptr<Display> display_for(const RunState& run);

/// Goes on if nobody reads any more: the database is the record.
void print_output(std::string_view text);

}  // namespace tiaojia::arena
