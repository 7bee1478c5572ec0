#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

struct ShippedFile {
  std::string digest{};
  bool is_executable = false;
};

/// The part of the coordinator's disk that an event needs, by real and absolute paths.
struct FileList {
  std::map<std::string, ShippedFile> files{};
  std::set<std::string> folders{};
  std::map<std::string, std::string> links{};  ///< With the real path that each leads to.
};

/// All that a worker must know of an event before its first job.
struct Shipment {
  EventSpec spec{};  ///< No path in it depends on the coordinator's folder or PATH.
  Words first_lines{};
  FileList list{};
};

/// The event's players have had their trials. Throws if one of their files cannot be read.
Shipment pack_event(const EventSpec& spec, const std::vector<std::string>& books);

/// The players who can play in this run, and the referees.
std::vector<Participant*> programs_of(EventSpec& spec);

bool is_table(const std::filesystem::path& file);

}  // namespace tiaojia::arena
