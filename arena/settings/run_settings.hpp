#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "arena/match/adjudication.hpp"
#include "arena/match/engine_settings.hpp"
#include "arena/settings/values.hpp"
#include "ratings/sprt.hpp"

namespace tiaojia::arena {

inline constexpr std::int64_t max_rounds = 1'000'000'000;
inline constexpr int max_players = 5000;

/// Who meets whom, and how often in a round.
struct Format {
  bool gauntlet = false;
  int seeds = 1;
  int games = 2;
  bool swap_sides = true;
  bool reverse = false;  ///< The later player of a pairing moves first.
};

struct OpeningSettings {
  std::filesystem::path book{};
  bool shuffled = false;
  std::int64_t start = 1;
  std::optional<int> plies{};  ///< Of a random opening, or the most to take from a book's line.
};

/// In plies: how near a table's win must be, and how long its draw must hold, to end a game.
struct TableThresholds {
  std::optional<int> win{};
  std::optional<int> draw{};

  bool any() const { return win || draw; }
};

/// What decides the games. It is fixed for the life of an event.
struct PlaySettings {
  Format format{};
  OpeningSettings openings{};
  AdjudicationSettings adjudication{};
  TableThresholds tables{};
  std::optional<ratings::SprtSettings> sprt{};
};

/// How one run of an event goes about it. This may change from one to the next.
struct SessionSettings {
  int concurrency = 1;
  bool use_affinity = false;
  std::vector<int> processors{};  ///< Empty for all.
  std::chrono::milliseconds startup_time{10'000};
  std::chrono::milliseconds ready_time{10'000};
  std::chrono::milliseconds pause_between_games{0};
  bool skip_broken = false;
  std::optional<Shard> shard{};
  std::filesystem::path table_folder{};

  std::int64_t rating_interval = 10;
  bool json = false;
  bool cutechess_lines = false;
  std::filesystem::path pgn_file{};
  bool append_pgn = true;
  std::filesystem::path log_file{};
  bool append_log = true;
};

/// All that the flags of `run` say.
struct RunSettings {
  Words each{};
  std::vector<Words> engines{};
  std::vector<std::filesystem::path> engine_folders{};
  Words variants{};
  std::vector<std::filesystem::path> variant_files{};
  std::string event{};
  std::string database{};  ///< From an event file.
  std::optional<std::uint64_t> seed{};
  std::optional<std::int64_t> rounds{};
  bool repeat = false;
  PlaySettings play{};
  SessionSettings session{};
  Words notes{};  ///< What was ignored, to tell the user.
};

/// The players of -engine and -engines, with -each applied.
std::vector<EngineSettings> players_of(RunSettings& settings);

/// Resolves and checks what depends on several flags. Throws UsageError.
void settle(RunSettings& settings, const std::vector<EngineSettings>& players);

}  // namespace tiaojia::arena
