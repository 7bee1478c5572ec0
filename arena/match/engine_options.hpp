#pragma once

#include <optional>
#include <vector>

#include "arena/match/engine.hpp"

// Checks the options that we want to set against the options that an engine declares.
namespace tiaojia::arena {

/// Throws LaunchError if the settings have an undeclared option or an invalid value.
void check_options(const Engine& engine);

/// The lines that set the options of its settings, each with its newline.
std::string option_lines(const Engine& engine);

/// The commands that select a variant. Throws LaunchError if the engine lacks it.
std::vector<protocol::SetOption> variant_options(const Engine& engine,
                                                 const PlayedVariant& variant);

/// For a referee's game: a warning if the engine offers variants but not this one; otherwise empty.
std::string lack_of_variant(const Engine& engine, const PlayedVariant& variant);

/// Nothing if the engine declares no Seed, or the user has set it.
std::optional<protocol::SetOption> seed_option(const Engine& engine, std::uint64_t seed);

/// Sets those of Arbiter::options_for_players() that the engine has. Throws EngineFault.
void set_game_options(Engine& engine, const NamedValues& options);

}  // namespace tiaojia::arena
