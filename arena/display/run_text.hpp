#pragma once

#include <string>

#include "arena/display/display.hpp"

// Text that a run's displays share. Whole lines end in a newline.
namespace tiaojia::arena {

/// The player's label, safe on a terminal.
std::string name_in(const RunSnapshot& run, int player);
/// "01:02:03".
std::string duration_text(double seconds);

std::string plan_text(const RunSnapshot& run);
/// "Finished game 3 (A vs B): 1-0 {reason}".
std::string finished_line(const RunSnapshot& run, const JobResult& played);

/// The Elo, LOS, Games, Ptnml and LLR lines of a match of two.
std::string match_lines(const RunSnapshot& run);
/// cutechess-cli's line after each game of a match of two.
std::string score_line(const RunSnapshot& run);
/// The players by score, best first; or the format's own table.
std::string standings_text(const RunSnapshot& run, std::size_t max_rows);
/// match_lines() or standings_text(), whichever suits the event, between two lines of dashes.
std::string progress_report(const RunSnapshot& run, std::size_t max_rows);
/// The forfeits of a match of two, and what its figures leave out.
std::string match_remarks(const MatchTotals& match);
/// Empty unless the event is a test.
std::string verdict_line(const RunSnapshot& run);

}  // namespace tiaojia::arena
