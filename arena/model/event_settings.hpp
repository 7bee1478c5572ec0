#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/records.hpp"
#include "ratings/sprt.hpp"

namespace tiaojia::arena {

inline constexpr std::int64_t max_rounds = 1'000'000'000;
inline constexpr int max_players = 5000;

/// Who meets whom, and how often in a round.
struct Format {
  std::string kind = "roundrobin";  ///< See schedulers/formats.hpp.
  int seeds = 1;
  int games = 2;
  bool swap_sides = true;
  /// Alternate sides by opponent in unpaired games. Off in events of release 2.
  bool balance_sides = true;
  bool reverse = false;        ///< The later player of a pairing moves first.
  int playoffs = 2;            ///< In a knockout, the most further matches after a tie.
  double wanted_error = 30;    ///< Placing ends when the rating's error is this small, in Elo.
  std::string task = "moves";  ///< Of an exam; see exam/task.hpp.
};

struct OpeningSettings {
  /// The value of `book` that selects the shipped books.
  static constexpr std::string_view builtin = "builtin";

  std::filesystem::path book{};
  bool shuffled = false;
  std::int64_t start = 1;
  /// The length of a random opening, or the most plies to take from a book's line.
  std::optional<int> plies{};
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
  bool material_wins = false;  ///< At `max_moves`, the side with more pieces wins.
};

/// Thresholds for tablebase adjudication, in plies: how near a win must be, and how long a draw
/// must hold.
struct TableThresholds {
  std::optional<int> win{};
  std::optional<int> draw{};

  bool any() const { return win || draw; }
};

/// An engine's option, and the range in which its best value is sought.
struct TunedOption {
  std::string name;
  double low = 0;
  double high = 0;
  bool whole = true;  ///< It takes no fractions.
};

/// What decides the games. It is fixed for the life of an event.
struct PlaySettings {
  Format format{};
  OpeningSettings openings{};
  AdjudicationSettings adjudication{};
  TableThresholds tables{};
  std::optional<ratings::SprtSettings> sprt{};
  std::vector<TunedOption> tuned{};
};

/// One use of -worker: how to start `tiaojia-arena worker` somewhere else.
struct WorkerSettings {
  enum class Kind { command, ssh, slurm };

  Kind kind = Kind::command;
  std::string target{};            ///< The command, or the host of ssh.
  Words arguments{};               ///< For the command, ssh or srun.
  std::filesystem::path folder{};  ///< Where the command runs; empty for here.
  std::string arena{};  ///< The program on the other side of ssh or srun, if not the usual one.
  std::string name{};   ///< Empty for the host's own.
  int slots = 0;        ///< Games at a time; 0 for each of its processors.
  std::string cache{};  ///< A folder there; empty for the user's cache.
  /// Each side gives up after this long without a message.
  std::chrono::milliseconds timeout{30'000};
};

/// The settings of one run of an event. They may change between runs.
struct SessionSettings {
  int concurrency = 1;
  bool names_concurrency = false;  ///< Whether this run's own flags gave -concurrency.
  std::vector<WorkerSettings> workers{};
  bool force_concurrency = false;
  bool use_affinity = false;
  std::vector<int> processors{};  ///< Empty for all.
  std::chrono::milliseconds startup_time{10'000};
  std::chrono::milliseconds ready_time{10'000};
  std::chrono::milliseconds pause_between_games{0};
  bool skip_broken = false;
  bool sandbox = false;
  bool freeze_idle = false;
  std::optional<Shard> shard{};
  std::filesystem::path table_folder{};
  std::optional<ratings::SprtDecision> expected{};  ///< Any other verdict is exit status 3.

  std::int64_t rating_interval = 10;
  bool json = false;
  bool cutechess_lines = false;
  std::filesystem::path pgn_file{};
  bool append_pgn = true;
  bool with_engine_output = false;  ///< In the PGN; see public_detail().
  std::filesystem::path log_file{};
  std::filesystem::path log_folder{};  ///< For a log of each player.
  bool append_log = true;

  /// The games that this machine plays at a time.
  int local_slots() const { return workers.empty() || names_concurrency ? concurrency : 0; }
};

}  // namespace tiaojia::arena
