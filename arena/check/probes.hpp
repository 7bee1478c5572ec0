#pragma once

#include <stdexcept>
#include <string_view>

#include "arena/match/engine.hpp"

// The individual tests of `check`. Each gets an engine that is ready for a game of the variant.
namespace tiaojia::arena {

struct ProbeFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void probe_legal_moves(Engine& engine, const PlayedVariant& variant);
void probe_clock(Engine& engine, const PlayedVariant& variant);
void probe_single_answer(Engine& engine, const PlayedVariant& variant);

void probe_move_time(Engine& engine, const PlayedVariant& variant);
void probe_score(Engine& engine, const PlayedVariant& variant);
void probe_stop(Engine& engine, const PlayedVariant& variant);
void probe_ready_in_search(Engine& engine, const PlayedVariant& variant);
/// p1turn, gameover or result.
void probe_query(Engine& engine, const PlayedVariant& variant, std::string_view topic);
void probe_quit(Engine& engine, const PlayedVariant& variant);

}  // namespace tiaojia::arena
