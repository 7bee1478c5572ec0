#include "arena/remote/host_plan.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <regex>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/process/child_process.hpp"

namespace tiaojia::arena {
namespace {

/// Never a file of that name in the current folder, which may hold submissions.
std::filesystem::path installed_program(const std::string& name) {
  return find_program(name, "", "/dev/null");
}

HostPlan ssh_plan(WorkerSettings worker) {
  // Nobody could answer a prompt, and a terminal would echo the jobs.
  Words words = worker.arguments;
  words.insert(words.end(),
               {"-T", "-o", "BatchMode=yes", "--", worker.target,
                worker.arena.empty() ? "tiaojia-arena" : shell_quoted(worker.arena), "worker"});
  if (worker.name.empty()) worker.name = worker.target.substr(worker.target.rfind('@') + 1);
  return {worker, {installed_program("ssh"), words}};
}

std::string slurm_variable(const char* name) {
  const char* const value = std::getenv(name);
  require(value != nullptr && *value != '\0',
          fmt::format("-worker slurm needs an allocation, and {} is not set. Run the arena under "
                      "sbatch or salloc",
                      name));
  return value;
}

Words allocated_nodes() {
  ChildProcess lister(
      {installed_program("scontrol"), {"show", "hostnames", slurm_variable("SLURM_JOB_NODELIST")}});
  const Deadline deadline = SteadyClock::now() + std::chrono::minutes(1);
  Words nodes;
  for (std::string_view line; lister.read_line(line, deadline) == PipeStatus::ok;)
    nodes.emplace_back(line);
  if (const ProcessEnd end = lister.finish(deadline); end.exit_status != 0 || nodes.empty())
    throw std::runtime_error(fmt::format("-worker slurm: scontrol {}: {}", end.text(),
                                         printable(trimmed(lister.error_tail()))));
  return nodes;
}

/// Slurm writes "16(x2),8" for two nodes with 16 and one with 8.
std::vector<int> allocated_processors() {
  const std::string counts = slurm_variable("SLURM_JOB_CPUS_PER_NODE");
  const std::regex form(R"(([1-9]\d{0,4})(?:\(x(\d{1,6})\))?)");
  std::vector<int> processors;
  for (const std::string_view piece : split_at(counts, ",")) {
    std::cmatch found;
    if (!std::regex_match(piece.begin(), piece.end(), found, form)) return {};
    processors.insert(processors.end(), found[2].matched ? std::stoi(found[2]) : 1,
                      std::stoi(found[1]));
  }
  return processors;
}

/// Each node has its own srun, so that one can fail and be tried again by itself.
void add_slurm_plans(const WorkerSettings& worker, std::vector<HostPlan>& plans) {
  const std::vector<int> processors = allocated_processors();
  const Words nodes = allocated_nodes();
  if (processors.size() != nodes.size())
    throw std::runtime_error("-worker slurm: SLURM_JOB_CPUS_PER_NODE does not fit the job's nodes");
  const std::string arena = worker.arena.empty()
                                ? std::filesystem::read_symlink("/proc/self/exe").string()
                                : worker.arena;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    // The step of a lost worker may linger, and must not keep the next one waiting.
    Words words = {"--nodelist=" + nodes[index],
                   "--nodes=1",
                   "--ntasks=1",
                   "--ntasks-per-node=1",
                   "--whole",
                   "--overlap",
                   "--cpu-bind=none",
                   "--mpi=none",
                   "--quiet"};
    words.insert(words.end(), worker.arguments.begin(), worker.arguments.end());
    words.insert(words.end(), {arena, "worker"});
    HostPlan& plan = plans.emplace_back(HostPlan{worker, {installed_program("srun"), words}});
    plan.settings.name = nodes[index];
    if (worker.slots == 0) plan.settings.slots = processors[index];
  }
}

}  // namespace

std::vector<HostPlan> plan_hosts(const std::vector<WorkerSettings>& workers) try {
  std::vector<HostPlan> plans;
  for (const WorkerSettings& worker : workers) {
    switch (worker.kind) {
      case WorkerSettings::Kind::slurm:
        add_slurm_plans(worker, plans);
        break;
      case WorkerSettings::Kind::ssh:
        plans.push_back(ssh_plan(worker));
        break;
      case WorkerSettings::Kind::command:
        plans.push_back(
            {worker,
             {find_program(worker.target, worker.folder, ""), worker.arguments, worker.folder}});
    }
  }
  for (HostPlan& plan : plans) plan.launch.needs_notice = true;
  return plans;
} catch (const LaunchError& error) {
  throw std::runtime_error(fmt::format("-worker: {}", error.what()));
}

std::string name_of_this_host() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name[0] != '\0' ? valid_utf8(name.data()) : "localhost";
}

}  // namespace tiaojia::arena
