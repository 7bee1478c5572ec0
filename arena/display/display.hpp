#pragma once

#include <memory>
#include <string>

#include "arena/base/console.hpp"
#include "arena/display/snapshot.hpp"
#include "arena/model/job.hpp"

namespace tiaojia::arena {

/// One output format of a run. It is used from one thread.
class Display {
 public:
  explicit Display(const RunSnapshot& state) : run(state) {}
  virtual ~Display() = default;

  virtual void show_plan();
  /// A worker is ready to play.
  virtual void joined(const std::string& /*host*/, int /*slots*/) {}
  virtual void started(const Job&) {}
  /// The game has been stored. The snapshot includes this game, but no later game.
  virtual void ended(const JobResult& played) = 0;
  virtual void warn(const std::string& text);
  /// Called after each batch of worker messages, and a few times a second.
  virtual void refresh();
  virtual void conclude(const RunResult& result);

 protected:
  const RunSnapshot& run;
};

/// Lines for scripts, in the form of fastchess or cutechess-cli.
std::unique_ptr<Display> line_display(const RunSnapshot& run);
std::unique_ptr<Display> terminal_display(const RunSnapshot& run);
std::unique_ptr<Display> json_display(const RunSnapshot& run);
std::unique_ptr<Display> answers_display(const RunSnapshot& run);
std::unique_ptr<Display> display_for(const RunSnapshot& run);

}  // namespace tiaojia::arena
