#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "arena/model/event.hpp"
#include "arena/process/file_watch.hpp"

// The files that are part of a player. These functions throw LaunchError for an unreadable file.
namespace tiaojia::arena {

inline constexpr std::string_view output_hint =
    " (if it writes that file itself, give it writes=FILE)";

/// Returns "--weights=" for "--weights=net.bin", and "" for an argument of any other form.
std::string_view flag_part(std::string_view argument);
std::string option_key(std::string_view name);

/// Treats each argument and option value as a path. Keyed like Participant::digests.
std::map<std::string, std::filesystem::path> named_files(const EngineSettings& engine);
/// Whether writes= names it.
bool is_output(const EngineSettings& engine, const std::filesystem::path& file);

/// The digest of a file or folder. A file is read only once, unless its time or size changes.
std::string contents_of(const std::filesystem::path& path);

/// For Participant::digests.
std::map<std::string, std::string> read_digests(const EngineSettings& engine);

inline constexpr std::string_view read_prefix = "read.";

/// Adds the digests of the files that the player read in a watched trial. Skips system files, files
/// that its settings already name, and `ours`, the run's own files. Adds a remark if the watch did
/// not work.
void add_files_read(Participant& player, const FileWatch& watch,
                    const std::vector<std::filesystem::path>& ours, Words& remarks);

/// The file itself, or all files below a folder except hidden files and Python's caches.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& path);
/// Every file that the player's digests cover, except an interpreter.
std::set<std::filesystem::path> files_of(const Participant& player);

/// Throws if a file has changed since the player entered, since a different player would then play
/// under the old name. Programs and scripts are checked only when `starting` is set.
void require_same_files(const Participant& player, bool starting);

/// Throws UsageError if the run would write to one of the program's files, or into a folder that
/// belongs to the program or is visible in its sandbox.
void refuse_outputs_in(const EngineSettings& program, const SessionSettings& session,
                       const std::filesystem::path& database);

}  // namespace tiaojia::arena
