#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "arena/model/records.hpp"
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

/// Counts here are in moves of two plies, as in chess.
struct AdjudicationSettings {
  struct Resign {
    int move_count = 1;
    int score = 0;
    bool two_sided = false;
  };
  struct Draw {
    int move_number = 0;
    int move_count = 1;
    int score = 0;
  };

  std::optional<Resign> resign{};
  std::optional<Draw> draw{};
  int max_moves = 0;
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

}  // namespace tiaojia::arena
