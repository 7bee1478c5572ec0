#include "arena/settings/worker_words.hpp"

#include <chrono>
#include <set>
#include <string>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/time_control.hpp"

namespace tiaojia::arena {

std::vector<WorkerSettings> read_workers(const Directive& given) {
  using enum WorkerSettings::Kind;
  WorkerSettings worker{.folder = given.folder};
  std::set<WorkerSettings::Kind> kinds;
  Words hosts;
  const auto take_slurm = [&](const std::string& value) {
    if (value.empty() || parse_switch(value)) kinds.insert(slurm);
  };
  const auto take_hosts = [&](const std::string& value) {
    kinds.insert(ssh);
    require(!split_at(value, ", ").empty(), "names no host");
    for (const std::string_view host : split_at(value, ", ")) {
      require(!host.starts_with('-'), "a host cannot begin with a dash; ssh's flags go in args=");
      hosts.emplace_back(host);
    }
  };
  const auto take_command = [&](const std::string& value) {
    kinds.insert(command);
    require(!value.empty(), "names no program");
    worker.target = value;
  };
  const auto take_arguments = [&](const std::string& value) {
    for (std::string& word : shell_split(value)) worker.arguments.push_back(std::move(word));
  };
  const auto take_timeout = [&](const std::string& value) {
    worker.timeout = std::chrono::ceil<std::chrono::milliseconds>(parse_seconds(value));
    require(worker.timeout >= std::chrono::milliseconds(200), "the minimum is 0.2 seconds");
  };
  read_keys(
      given,
      {{"slurm", take_slurm},
       {"ssh", take_hosts},
       {"cmd", take_command},
       {"slots", [&](const std::string& value) { worker.slots = parse_integer(value, 1, 4096); }},
       {"arg", [&](const std::string& value) { worker.arguments.push_back(value); }},
       {"args", take_arguments},
       {"arena", [&](const std::string& value) { worker.arena = value; }},
       {"name", [&](const std::string& value) { worker.name = valid_utf8(trimmed(value)); }},
       {"cache", [&](const std::string& value) { worker.cache = value; }},
       {"timeout", take_timeout}});
  require(kinds.size() == 1, "takes one of slurm, ssh=HOST and cmd=PROGRAM");
  worker.kind = *kinds.begin();
  require(worker.arena.empty() || worker.kind != command,
          "arena= is for slurm and ssh=; with cmd=, put the arena's path in args=");
  require(worker.name.empty() || (worker.kind != slurm && hosts.size() <= 1),
          "name= is for a single host");
  if (worker.kind != ssh) return {worker};
  std::vector<WorkerSettings> workers;
  for (const std::string& host : hosts) workers.emplace_back(worker).target = host;
  return workers;
}

}  // namespace tiaojia::arena
