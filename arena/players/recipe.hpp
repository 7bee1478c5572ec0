#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include "arena/players/file_tree.hpp"

namespace tiaojia::arena {

/// Thrown for a file that is not a submission, such as a teacher's notes.
struct NoSubmission : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The name of the entrant whose file or folder this is: "mei" for mei.cpp.
std::string entrant_of(const std::filesystem::path& submission);

/// Reads a folder, a zip or a single program. The result always has an engine.toml. For a zip or a
/// program without one, it is generated if there is exactly one way to run the files. Throws if the
/// submission is unusable.
FileTree read_submission(const std::filesystem::path& submission, int max_megabytes);

}  // namespace tiaojia::arena
