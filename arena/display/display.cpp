#include "arena/display/display.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "arena/base/console.hpp"
#include "arena/display/run_text.hpp"

namespace tiaojia::arena {

void Display::show_plan() { print_output(plan_text(run)); }

void Display::warn(const std::string& text) { arena::warn(text); }

void Display::refresh() { std::fflush(stdout); }

void Display::conclude(const RunResult& result) {
  if (run.games > 0 && !result.ratings.empty()) {
    const bool is_match = run.players.size() == 2;
    const bool has_rounds = !run.event.pairings.empty();
    // A final has only two players, but its standings name the champion.
    print_output((is_match || !has_rounds ? progress_report(run, run.players.size()) : "") +
                 (!is_match || has_rounds ? result.standings : "") + match_remarks(run.match) +
                 verdict_line(run) + "\n" + result.ratings + "\n");
  }
  if (run.games > 0 && !result.stats.empty()) print_output(result.stats + "\n");
  if (run.played_now > 0 && !run.hosts.empty()) print_output(hosts_text(run.hosts) + "\n");
  print_output(result.summary);
  if (result.end != RunEnd::interrupted) print_output("Finished match\n");
  print_output("Total Time: " + duration_text(run.seconds) + "\n");
}

std::unique_ptr<Display> display_for(const RunSnapshot& run) {
  if (run.asks_questions) return answers_display(run);
  if (run.event.session.json) return json_display(run);
  const char* kind = std::getenv("TERM");
  const bool dumb = kind != nullptr && std::string_view(kind) == "dumb";
  return isatty(STDOUT_FILENO) != 0 && !dumb ? terminal_display(run) : line_display(run);
}

}  // namespace tiaojia::arena
