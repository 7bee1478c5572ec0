#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/engine_settings.hpp"
#include "arena/model/records.hpp"
#include "arena/tournament/player_file.hpp"
#include "protocol/replies.hpp"

namespace tiaojia::arena {

struct WatchedFile {
  /// `data` may be read at any time. An `argument` that is no script may be the engine's own
  /// output, so its change gets only a warning.
  enum class Role { program, data, argument };

  Role role;
  PlayerFile file;
  std::string key{};  ///< For data: see Entrant.
};

/// A player of an event: its settings, and what its files held when it entered.
struct Entrant {
  EngineSettings engine;
  std::string program_digest{};
  std::vector<std::string> argument_digests{};  ///< Empty for one that names no file.
  /// By "option.name" and "files". Nothing if an event of release 1 has not been resumed yet.
  std::optional<std::map<std::string, std::string>> data_digests{};
  bool replaced = false;      ///< By a resubmission, and so withdrawn for good.
  std::optional<int> seed{};  ///< A resubmission's is its forerunner's; any other's is its place.
  std::vector<WatchedFile> files{};  ///< Not stored.
};

/// Reads the files. Throws LaunchError if there is no such program.
Entrant identify(EngineSettings engine);
/// After a trial run: the files that the engine wrote to are its output, and an option names a
/// file only if it is declared as text.
void forget_other_files(Entrant& entrant, const std::vector<protocol::OptionDeclaration>& options);

/// The database's record, without id and label. Paths do not enter the fingerprint. `copy` counts
/// from 1 and tells apart entrants that are alike in everything.
PlayerRecord player_record(const Entrant& entrant, int copy = 1);

/// What, of all that affects play, is no longer as it was: "its option.Hash was 16 and is now
/// 64". Empty if nothing is. An argument that named no file then is compared as text.
std::string change_in(const Entrant& stored, const Entrant& now);

/// For one that has not changed: its files may have moved, and release 1 stored no digests of its
/// data. Returns the files that options name and that were not there at first.
std::vector<std::string> take_over(Entrant& stored, const Entrant& now);

/// Notices files that change during a run, and would play under the old name.
class FileWatch {
 public:
  explicit FileWatch(const Entrant& entrant) : engine_(entrant.engine), files_(entrant.files) {}

  /// Before a game. A program counts only if it is about to be started. Throws LaunchError if the
  /// player is now another; returns a warning, or nothing.
  std::string check(bool starting);

 private:
  const EngineSettings& engine_;
  std::vector<WatchedFile> files_;  ///< The program is the first.
  std::chrono::steady_clock::time_point next_check_;
};

}  // namespace tiaojia::arena
