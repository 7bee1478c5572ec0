#pragma once

#include <filesystem>
#include <fstream>

#include "arena/tournament/ready_event.hpp"

namespace tiaojia::arena {

/// The file of -pgnout. With an empty path it does nothing.
class PgnOutput {
 public:
  /// Throws if the file cannot be written. It is left as it is.
  explicit PgnOutput(std::filesystem::path path);

  void clear();
  /// Throws the first time that a write fails, and writes no more.
  void add(const ReadyEvent& event, const PlayedGame& game);

 private:
  std::filesystem::path path_;
  std::ofstream file_;
};

}  // namespace tiaojia::arena
