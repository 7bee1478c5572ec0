#pragma once

#include <filesystem>
#include <string>

#include "arena/base/digest.hpp"
#include "arena/base/words.hpp"
#include "tests/arena/support/high_game.hpp"

namespace tiaojia::test {

/// Workers on this machine, which share the cache in the test's folder.
class Workers : public HighGame {
 protected:
  static std::string serve() { return shell_quoted(arena_program()) + " worker"; }

  /// " -worker ..." for a line of bash; more keys may follow.
  std::string worker(const std::string& name, const std::string& line = "exec " + serve()) const {
    dir.write(name + ".bash", line + "\n");
    return " -worker cmd=bash arg=" + name + ".bash slots=1 cache=cache name=" + name + " ";
  }

  /// One that cannot see the folder `home`.
  std::string far_worker(const std::string& name = "far") const {
    return worker(name, "exec bwrap --dev-bind / / --tmpfs \"$PWD/home\" " + serve());
  }

  /// One whose input, or output, goes through a command of sed.
  std::string hearing(const std::string& edit) const {
    return worker("odd", "exec " + serve() + " < <(sed -uE " + shell_quoted(edit) + ")");
  }
  std::string saying(const std::string& edit) const {
    return worker("odd", "exec " + serve() + " > >(sed -uE " + shell_quoted(edit) + ")");
  }

  /// Sending a build with sanitizers would take longer than the test.
  void cache_mock() const {
    const std::string program = test_program("mock-engine");
    std::filesystem::create_directories(dir / "cache/worker-files");
    std::filesystem::copy_file(program,
                               dir / ("cache/worker-files/" + arena::file_digest(program)));
  }

  /// "run ..." for two bots of the game `high`. The first one wins.
  std::string match() const { return "run" + rules + sayer("nine", "9") + sayer("one", "1"); }

  Rows hosts() const { return query("SELECT DISTINCT host FROM game_hosts ORDER BY 1"); }
  Rows split_pairs() const {
    return query(
        "SELECT pair FROM games JOIN game_hosts ON game = id GROUP BY event, pair HAVING "
        "count(DISTINCT host) > 1");
  }

  /// The engines of workers, which work below the cache.
  int processes_in_cache() const {
    int count = 0;
    const std::string cache = std::filesystem::canonical(dir.path()) / "cache";
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
      std::error_code gone;
      count += read_symlink(entry.path() / "cwd", gone).string().starts_with(cache) ? 1 : 0;
    }
    return count;
  }
};

}  // namespace tiaojia::test
