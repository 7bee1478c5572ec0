#include "arena/check/engine_check.hpp"

#include <algorithm>
#include <deque>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/check/probes.hpp"
#include "arena/match/engine_keeper.hpp"
#include "engine/rules/catalog.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::size_t lines_shown = 10;
constexpr std::size_t longest_line_shown = 300;

CheckResult run_one_check(CheckResult result, const EngineSettings& settings, EngineHost host,
                          const std::function<void(Engine&)>& probe) {
  std::deque<std::string> lines;
  host.on_lines = [&](const Transcript::Excerpt& excerpt) {
    for (const Transcript::Line& line : excerpt.lines) {
      lines.push_back((line.to_engine ? "> " : "< ") + printable(line.text, longest_line_shown));
      // Keep the `go` line, which is more useful than the start of a long reply.
      const bool keeps_request =
          lines.size() > 2 && lines[1].starts_with("> go") && !line.to_engine;
      if (lines.size() > lines_shown) lines.erase(lines.begin() + (keeps_request ? 2 : 0));
    }
  };
  try {
    EngineKeeper keeper(settings, host);
    probe(keeper.running());
    return result;
  } catch (const ProbeFailure& failure) {
    result.problem = failure.what();
  } catch (const EngineFault& fault) {
    result.problem = fault.what();
    const bool was_silent = std::ranges::none_of(lines, [](auto& line) { return line[0] == '<'; });
    if (was_silent && fault.reason == EndReason::stall)
      result.problem += " (is its output flushed?)";
  } catch (const LaunchError& error) {
    result.problem = error.what();
  }
  result.lines.assign(lines.begin(), lines.end());
  return result;
}

std::vector<PlayedVariant> declared_variants(const Engine& engine) {
  std::vector<PlayedVariant> variants;
  if (const auto* declared = engine.variant_option()) {
    for (const std::string& name : builtin_names()) {
      const auto is_named = [&](const std::string& choice) {
        return same_ignoring_case(choice, name);
      };
      if (std::ranges::none_of(declared->choices, is_named)) continue;
      // The tests that need only one variant take the first.
      variants.emplace(name == default_variant ? variants.begin() : variants.end(),
                       builtin_variant(name));
    }
  }
  if (variants.empty()) variants.emplace_back(builtin_variant(default_variant));
  return variants;
}

}  // namespace

void check_engine(const EngineSettings& engine, std::vector<PlayedVariant> variants,
                  const EngineHost& host, const std::function<void(const CheckResult&)>& report) {
  const CheckResult start =
      run_one_check({"starts and shakes hands"}, engine, host, [&](const Engine& started) {
        if (variants.empty()) variants = declared_variants(started);
      });
  report(start);
  if (!start.problem.empty()) return;

  using Probe = std::function<void(Engine&, const PlayedVariant&)>;
  const auto check = [&](CheckResult result, const Probe& probe, std::size_t variant = 0) {
    result = run_one_check(std::move(result), engine, host, [&](Engine& running) {
      running.new_game(variants[variant]);
      probe(running, variants[variant]);
    });
    report(result);
    return result.problem.empty();
  };
  // Every later test would wait for the same readyok.
  if (!check({"gets ready for a game"}, [](Engine&, const PlayedVariant&) {})) return;
  check({"moves in time"}, probe_clock);
  check({"gives one bestmove for each go"}, probe_single_answer);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    check({"plays legal moves in " + variants[i].name()}, probe_legal_moves, i);
  }

  check({"keeps to go movetime", false}, probe_move_time);
  check({"reports a score", false}, probe_score);
  check({"stop", false}, probe_stop);
  check({"isready during a search", false}, probe_ready_in_search);
  for (const std::string_view topic : {"p1turn", "gameover", "result"}) {
    check({"query " + std::string(topic), false},
          [&](Engine& running, const PlayedVariant& variant) {
            probe_query(running, variant, topic);
          });
  }
  check({"exits on quit", false}, probe_quit);
}

}  // namespace tiaojia::arena
