#include "arena/runner/display.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "arena/runner/run_text.hpp"
#include "arena/text/unicode.hpp"

namespace tiaojia::arena {

std::string RunState::name(int player) const { return printable(event.players[player].label); }

void print_output(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void Display::show_plan() { print_output(plan_text(run)); }

void Display::warn(const std::string& text) {
  std::fflush(stdout);
  std::fputs(("Warning: " + text + "\n").c_str(), stderr);
}

void Display::refresh() { std::fflush(stdout); }

void Display::conclude(RunEnd end, const RatingReport& report) {
  if (run.board.games() > 0) {
    print_output(progress_report(run) + verdict_line(run) + "\n" + ratings_text(report) + "\n");
  }
  if (end != RunEnd::interrupted) print_output("Finished match\n");
  print_output("Total Time: " + duration_text(run.seconds()) + "\n");
}

std::unique_ptr<Display> display_for(const RunState& run) {
  if (run.event.session.json) return json_display(run);
  const char* kind = std::getenv("TERM");
  const bool dumb = kind != nullptr && std::string_view(kind) == "dumb";
  return isatty(STDOUT_FILENO) != 0 && !dumb ? terminal_display(run) : line_display(run);
}

}  // namespace tiaojia::arena
