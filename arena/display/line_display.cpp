#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/display/display.hpp"
#include "arena/display/run_text.hpp"

namespace tiaojia::arena {
namespace {

/// A large field would otherwise fill a log with its standings.
constexpr std::size_t max_interim_rows = 20;

class LineDisplay : public Display {
 public:
  using Display::Display;

  void joined(const std::string& host, int slots) override {
    print_output(
        fmt::format("Worker {} is ready, with {}\n", printable(host), counted(slots, "slot")));
  }

  void started(const Job& job) override {
    const std::int64_t total = run.event.planned_games;
    print_output(fmt::format("Started game {}{} ({} vs {})\n", job.number,
                             total > 0 ? fmt::format(" of {}", total) : "", name_in(run, job.p1),
                             name_in(run, job.p2)));
  }

  void ended(const JobResult& played) override {
    const SessionSettings& session = run.event.session;
    print_output(finished_line(run, played));
    if (session.cutechess_lines && run.players.size() == 2) print_output(score_line(run));
    const bool last = run.share_done == run.share || run.decided();
    // Wait for the first complete pair, or the report would have no Ptnml line.
    const bool awaits_pair =
        run.players.size() == 2 && run.event.format.games > 1 && !run.match.in_pairs();
    if (!last && !awaits_pair && session.rating_interval > 0 &&
        run.games % session.rating_interval == 0) {
      print_output(progress_report(run, max_interim_rows));
    }
  }
};

}  // namespace

std::unique_ptr<Display> line_display(const RunSnapshot& run) {
  return std::make_unique<LineDisplay>(run);
}

}  // namespace tiaojia::arena
