#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/engine_settings.hpp"
#include "arena/model/event.hpp"
#include "arena/settings/directive.hpp"
#include "engine/rules/variant.hpp"

namespace tiaojia::arena {

/// Everything that the flags of `run` set.
struct RunSettings {
  std::vector<Directive> each{};
  std::vector<Directive> engines{};
  std::vector<std::filesystem::path> engine_folders{};
  bool update = false;
  bool unconfined = false;
  int max_submission_megabytes = 100;
  int build_seconds = 120;
  std::vector<Directive> referees{};
  Words variants{};
  std::vector<std::filesystem::path> variant_files{};
  std::string event{};
  std::string database{};  ///< From an event file.
  std::string encoding{};  ///< The encoding of books; see Decoder.
  std::optional<std::uint64_t> seed{};
  std::optional<std::int64_t> rounds{};
  bool names_book = false;
  Micros default_move_time{};  ///< For a player without a limit; 0 refuses such a player.
  /// The directives applied so far. Some are applied again on top of an earlier event's settings.
  std::vector<Directive> applied{};
  bool seed_by_rating = false;
  int finalists = 0;  ///< -top, of `earlier_event`.
  std::string earlier_event{};
  int least_games = 0;  ///< From -repeat.
  PlaySettings play{};
  SessionSettings session{};
  Words notes{};  ///< What was ignored, to tell the user.

  bool has_flag(std::string_view name) const;
  bool names_variants() const {
    return !variants.empty() || !variant_files.empty() || !referees.empty();
  }
};

/// The players of `engines`, with -each applied.
std::vector<EngineSettings> players_of(RunSettings& settings);

/// The variants that -variant and -variant-file name, without duplicates, or else the default.
std::vector<VariantPtr> variants_of(const RunSettings& settings);

/// Builds the request from the flags alone, without the database. Throws UsageError.
EventRequest request_from_flags(RunSettings& settings);

/// Fills in defaults and runs the checks that involve several settings. Call it last.
void settle(EventRequest& request, const RunSettings& settings);

/// The variant files and books.
std::vector<std::filesystem::path> input_files(const RunSettings& settings);

}  // namespace tiaojia::arena
