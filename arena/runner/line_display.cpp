#include <fmt/format.h>

#include "arena/runner/display.hpp"
#include "arena/runner/run_text.hpp"

namespace tiaojia::arena {
namespace {

class LineDisplay : public Display {
 public:
  using Display::Display;

  void started(const Fixture& fixture) override {
    const EventRecord& event = run.event.record;
    // Scripts expect a total, so an open-ended test gives the most that it could take.
    const auto total =
        event.planned_games > 0 ? event.planned_games : run.event.plan.schedule().games();
    print_output(fmt::format("Started game {} of {} ({} vs {})\n", fixture.number, total,
                             run.name(fixture.p1), run.name(fixture.p2)));
  }

  void ended(const GameEnded& game) override {
    const SessionSettings& session = run.event.session;
    print_output(finished_line(run, game));
    if (session.cutechess_lines && run.event.players.size() == 2) print_output(score_line(run));
    const bool last = run.share_done == run.share || run.board.decided();
    if (!last && session.rating_interval > 0 && run.board.games() % session.rating_interval == 0) {
      print_output(progress_report(run));
    }
  }
};

}  // namespace

std::unique_ptr<Display> line_display(const RunState& run) {
  return std::make_unique<LineDisplay>(run);
}

}  // namespace tiaojia::arena
