#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "arena/model/records.hpp"
#include "arena/model/time_control.hpp"

namespace tiaojia::arena {

/// How to run one player: the words after -engine.
struct EngineSettings {
  std::string name{};
  std::string version{};
  std::string command{};
  std::vector<std::string> arguments{};
  std::filesystem::path folder{};              ///< The working folder, if it is not `base`.
  std::filesystem::path base{};                ///< What relative paths start from; empty for here.
  std::vector<std::filesystem::path> files{};  ///< Further files and folders that it reads.
  std::vector<std::filesystem::path> outputs{};  ///< Files that options name, and that it writes.
  /// `folder` is the event file's folder, which other players use too.
  bool shares_folder = false;
  /// For a player of -engines: its file or folder, and the words of each flag that the organiser
  /// gave. Those words apply before or after the submission's own words.
  std::filesystem::path submission{};
  std::vector<std::vector<std::string>> words_before{};
  std::vector<std::vector<std::string>> words_after{};
  std::string copy{};  ///< The submission's digest, which is the key of its copy in the database.
  bool speaks_uci = false;
  NamedValues options{};
  MoveLimits limits{};
  std::int64_t memory_megabytes = 0;
  bool send_moves = false;  ///< A bare FEN and the legal moves, for a bot without rules.
  bool restart_each_game = false;
  /// These two come from the session, and are not stored with the player.
  bool sandboxed = false;
  bool frozen_when_idle = false;

  std::filesystem::path working_folder() const { return folder.empty() ? base : base / folder; }
  /// Its arguments, option values and files=, each resolved as if it were a path.
  std::vector<std::filesystem::path> named_paths() const;
  bool sets_option(std::string_view option) const;
  /// "tc=2+0.02", "nodes=1000 depth=4".
  std::string search_limits_text() const;
  /// The command as it would be typed in a shell.
  std::string command_line() const;
};

/// Variant or UCI_Variant.
bool is_variant_option(std::string_view name);

/// "python" for /usr/bin/python3.11; empty for a program that is no well-known interpreter.
std::string interpreter_kind(const std::filesystem::path& program);

/// Whether an argument looks like the source that an interpreter is to run.
bool is_script(const std::filesystem::path& argument);

}  // namespace tiaojia::arena
