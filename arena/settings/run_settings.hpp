#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/engine_settings.hpp"
#include "arena/model/event_settings.hpp"
#include "arena/settings/directive.hpp"

namespace tiaojia::arena {

/// All that the flags of `run` say.
struct RunSettings {
  std::vector<Directive> each{};
  std::vector<Directive> engines{};
  std::vector<std::filesystem::path> engine_folders{};
  std::vector<Directive> referees{};
  Words variants{};
  std::vector<std::filesystem::path> variant_files{};
  std::string event{};
  std::string database{};  ///< From an event file.
  std::string encoding{};  ///< Of books; see Decoder.
  std::optional<std::uint64_t> seed{};
  std::optional<std::int64_t> rounds{};
  /// Set once the variants are known, since they may be an earlier event's.
  bool is_refereed = false;
  /// So that some can be applied to an earlier event's settings.
  std::vector<Directive> applied{};
  bool seed_by_rating = false;
  int finalists = 0;  ///< -top, of `earlier_event`.
  std::string earlier_event{};
  int least_games = 0;  ///< From -repeat.
  PlaySettings play{};
  SessionSettings session{};
  Words notes{};  ///< What was ignored, to tell the user.
};

/// The players of -engine and -engines, with -each applied.
std::vector<EngineSettings> players_of(RunSettings& settings);

/// Those of -referee. The name of each is its game's.
std::vector<EngineSettings> referees_of(RunSettings& settings);

/// Resolves and checks what depends on several flags. Throws UsageError.
void settle(RunSettings& settings, const std::vector<EngineSettings>& players);

/// The variant files and books.
std::vector<std::filesystem::path> input_files(const RunSettings& settings);

}  // namespace tiaojia::arena
