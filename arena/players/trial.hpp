#pragma once

#include <functional>
#include <vector>

#include "arena/match/engine.hpp"
#include "arena/model/event.hpp"

namespace tiaojia::arena {

struct TrialSettings {
  struct Position {
    PlayedVariant variant;
    std::function<std::string(Arbiter&)> opening;
  };

  std::vector<Position> positions{};  ///< One for each variant.
  bool needs_moves = false;           ///< Whether a player fails if it gives no legal move.
  bool needs_scores = false;
  std::vector<std::filesystem::path> our_files{};  ///< Those that the run itself writes.
};

struct TrialReport {
  Words remarks{};  ///< Warnings that do not stop it from playing.
  std::vector<protocol::OptionDeclaration> options{};
  bool has_moved = false;  ///< It gave a legal move in every variant.
};

/// Starts the candidate and asks it for a move in each variant. Sets its digests, or its failure.
TrialReport hold_trial(Candidate& candidate, TrialSettings settings, EngineHost host);

/// Call after the program has run. Drops the digests of files that it changed, since those are its
/// output. Also drops those of options that it did not declare as a string or filename.
void forget_other_files(Participant& player,
                        const std::vector<protocol::OptionDeclaration>& options);

}  // namespace tiaojia::arena
