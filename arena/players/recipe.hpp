#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include "arena/players/file_tree.hpp"

namespace tiaojia::arena {

/// Some other file, such as a teacher's notes.
struct NoSubmission : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The name of the entrant whose file or folder this is: "mei" for mei.cpp.
std::string entrant_of(const std::filesystem::path& submission);

/// The files of a folder, a zip or a lone program. They have an engine.toml, which is written here
/// where they leave no doubt. Throws, with the reason.
FileTree read_submission(const std::filesystem::path& submission, int max_megabytes);

}  // namespace tiaojia::arena
