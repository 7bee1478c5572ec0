#include <fmt/format.h>

#include "arena/display/display.hpp"
#include "arena/display/run_text.hpp"

namespace tiaojia::arena {
namespace {

class LineDisplay : public Display {
 public:
  using Display::Display;

  void started(const Fixture& fixture) override {
    const EventRecord& event = run.event;
    // Scripts expect a total, so an open-ended test gives the most that it could take.
    const auto total = event.planned_games > 0 ? event.planned_games : run.most_games;
    print_output(fmt::format("Started game {} of {} ({} vs {})\n", fixture.number, total,
                             name_in(run, fixture.p1), name_in(run, fixture.p2)));
  }

  void ended(const PlayedGame& game) override {
    const SessionSettings& session = run.session;
    print_output(finished_line(run, game));
    if (session.cutechess_lines && run.players.size() == 2) print_output(score_line(run));
    const bool last = run.share_done == run.share || run.decided();
    // A block that came before the first whole pair would have games and no Ptnml.
    const bool awaits_pair =
        run.players.size() == 2 && run.play.format.games > 1 && !run.match.in_pairs();
    if (!last && !awaits_pair && session.rating_interval > 0 &&
        run.games % session.rating_interval == 0) {
      print_output(progress_report(run));
    }
  }
};

}  // namespace

std::unique_ptr<Display> line_display(const RunSnapshot& run) {
  return std::make_unique<LineDisplay>(run);
}

}  // namespace tiaojia::arena
