#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "arena/model/event.hpp"
#include "arena/process/file_watch.hpp"

// The files that are part of a player. What cannot be read throws LaunchError.
namespace tiaojia::arena {

inline constexpr std::string_view output_hint =
    " (if it writes that file itself, give it writes=FILE)";

/// "--weights=" of "--weights=net.bin", and nothing of other arguments.
std::string_view flag_part(std::string_view argument);
std::string option_key(std::string_view name);

/// What each argument and option would name if it were a path, by the keys of the digests.
std::map<std::string, std::filesystem::path> named_files(const EngineSettings& engine);
/// Whether writes= names it.
bool is_output(const EngineSettings& engine, const std::filesystem::path& file);

/// The digest of a file or folder. A file is read only once, unless its time or size changes.
std::string contents_of(const std::filesystem::path& path);

/// For Participant::digests.
std::map<std::string, std::string> read_digests(const EngineSettings& engine);

inline constexpr std::string_view read_prefix = "read.";

/// After a watched trial: adds the files that it read, but for the system's, those that it names
/// already, and `ours`, which are the run's own. Adds a remark if nothing could be watched.
void add_files_read(Participant& player, const FileWatch& watch,
                    const std::vector<std::filesystem::path>& ours, Words& remarks);

/// The file itself, or all of a folder's but for hidden ones and Python's caches.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& path);
/// Every file that its digests stand for, but for an interpreter.
std::set<std::filesystem::path> files_of(const Participant& player);

/// Throws if a file is no longer the one that the player entered with, and would play under the
/// old name. A program or script counts only if it is about to be started.
void require_same_files(const Participant& player, bool starting);

/// Throws UsageError if a file of the run is one of the program's, or would be shown to it.
void refuse_outputs_in(const EngineSettings& program, const SessionSettings& session,
                       const std::filesystem::path& database);

}  // namespace tiaojia::arena
