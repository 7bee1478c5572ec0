#pragma once

#include <optional>
#include <vector>

#include "arena/match/engine.hpp"

// What we want of an engine, held against the options that it declares.
namespace tiaojia::arena {

/// Throws LaunchError for an option of its settings that it lacks, or a value that it rules out.
void check_options(const Engine& engine);

/// The lines that set the options of its settings, each with its newline.
std::string option_lines(const Engine& engine);

/// The commands that select a variant. Throws LaunchError if the engine lacks it.
std::vector<protocol::SetOption> variant_options(const Engine& engine,
                                                 const PlayedVariant& variant);

/// For a referee's game: a remark if the engine offers variants, but not this one; or else nothing.
std::string lack_of_variant(const Engine& engine, const PlayedVariant& variant);

/// Nothing if the engine declares no Seed, or the user has set it.
std::optional<protocol::SetOption> seed_option(const Engine& engine, std::uint64_t seed);

/// Sets those of Arbiter::options_for_players() that the engine has. Throws EngineFault.
void set_game_options(Engine& engine, const NamedValues& options);

}  // namespace tiaojia::arena
