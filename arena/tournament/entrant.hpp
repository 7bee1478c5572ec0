#pragma once

#include <string>
#include <vector>

#include "arena/model/engine_settings.hpp"
#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// A player of an event: its settings, and what its files held when it entered.
struct Entrant {
  EngineSettings engine;
  std::string program_digest{};
  std::vector<std::string> argument_digests{};  ///< Empty for one that names no file.
};

/// Reads the files. Throws LaunchError if there is no such program.
Entrant identify(EngineSettings engine);

/// The database's record, without id and label. Paths do not enter the fingerprint. `copy` counts
/// from 1 and tells apart entrants that are alike in everything.
PlayerRecord player_record(const Entrant& entrant, int copy = 1);

/// What, of all that affects play, is no longer as it was: "its option.Hash was 16 and is now
/// 64". Empty if nothing is. An argument that named no file then is compared as text.
std::string change_in(const Entrant& stored, const Entrant& now);

/// Notices a program or script that is rebuilt during a run, and would play under the old name.
class ProgramWatch {
 public:
  explicit ProgramWatch(const Entrant& entrant) : entrant_(entrant) {}

  /// Throws LaunchError if one differs. Reads a file only when its time or size has changed.
  void check();

 private:
  void check_file(std::size_t slot, const std::filesystem::path& file, const std::string& wanted);

  const Entrant& entrant_;
  std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>> seen_;
};

}  // namespace tiaojia::arena
