// arena-benchmark [cost] [memory] [concurrency] [--peer ARENA]: what the arena itself costs, with
// instant engines. With a peer, a move's cost is also compared with that program's.

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>

#include "arena/base/words.hpp"
#include "arena/store/store.hpp"
#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {
namespace {

using arena::GameRecord;
constexpr Patience patience = std::chrono::hours(1);

std::string peer_program;

struct Cost {
  double wall = 0;
  double processor = 0;  ///< Of this process and all below it, the engines too.
};

Cost cost_so_far() {
  Cost cost{
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count()};
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      cost.processor += time.tv_sec + time.tv_usec / 1e6;
  }
  return cost;
}

Cost cost_of(const std::function<void()>& work) {
  const Cost before = cost_so_far();
  work();
  const Cost after = cost_so_far();
  return {after.wall - before.wall, after.processor - before.processor};
}

Arguments instant_match(const std::string& flags) {
  const std::string engine = "cmd=" + test_program("mock-engine");
  Arguments command = {arena_program(), "run",     "-engine", engine,
                       "name=a",        "-engine", engine,    "name=b"};
  for (std::string& word : arena::shell_split("-srand 1 " + flags))
    command.push_back(std::move(word));
  return command;
}

void run_unread(Arguments command, const TempDir& dir) {
  command.insert(command.begin(), {"sh", "-c", "exec \"$@\" >output", "sh"});
  const Finished run = Child(command, dir.path()).wait(patience);
  if (run.status != 0) throw std::runtime_error(run.err);
}

std::vector<GameRecord> stored_games(const TempDir& dir) {
  std::vector<GameRecord> games;
  arena::Store(dir / "results.db", arena::Store::Mode::existing)
      .read_games({}, [&](GameRecord game) {
        game.stats = {};
        games.push_back(std::move(game));
      });
  return games;
}

/// The mock engine behind two blocking pipes: no deadline, no parsing, no rules.
class BareEngine {
 public:
  BareEngine() {
    const std::string program = test_program("mock-engine");
    if (pipe(input_.data()) != 0 || pipe(output_.data()) != 0) throw std::runtime_error("no pipe");
    pid_ = fork();
    if (pid_ == 0) {
      dup2(input_[0], STDIN_FILENO);
      dup2(output_[1], STDOUT_FILENO);
      execl(program.c_str(), program.c_str(), nullptr);
      _exit(1);
    }
    close(input_[0]);
    close(output_[1]);
    ask("setoption name Variant value tiaojiaqi\nisready\n");
  }
  ~BareEngine() {
    if (write(input_[1], "quit\n", 5) == 5) waitpid(pid_, nullptr, 0);
    close(input_[1]);
    close(output_[0]);
  }

  void ask(std::string_view lines) {
    std::array<char, 256> reply;
    if (write(input_[1], lines.data(), lines.size()) != std::ssize(lines) ||
        read(output_[0], reply.data(), reply.size()) <= 0) {
      throw std::runtime_error("the mock engine does not answer");
    }
  }

 private:
  std::array<int, 2> input_{};
  std::array<int, 2> output_{};
  pid_t pid_ = 0;
};

/// Asks two engines about the positions that the arena asked about. Returns how many there were.
std::int64_t run_bare_loop(const std::vector<GameRecord>& games) {
  constexpr std::string_view go = "\ngo p1time 10000 p2time 10000 p1inc 100 p2inc 100\n";
  std::array<BareEngine, 2> engines;
  std::int64_t moves = 0;
  for (const GameRecord& game : games) {
    std::string lines = "position fen " + game.opening;
    for (bool first = true; const std::string_view move : arena::split_at(game.moves)) {
      engines[moves++ % 2].ask(lines.append(go));
      lines.resize(lines.size() - go.size());
      lines.append(std::exchange(first, false) ? " moves " : " ").append(move);
    }
  }
  return moves;
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void measure_move_cost(std::string_view where) {
  constexpr int repeats = 7;
  std::vector<double> to_peer;
  std::array<std::vector<double>, 2> ratios;
  std::array<std::vector<double>, 2> micros;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const TempDir dir;
    Arguments match = instant_match("-each tc=10+0.1 -rounds 400 -maxmoves 50");
    const Cost ours = cost_of([&] { run_unread(match, dir); });
    if (!peer_program.empty()) {
      match[0] = peer_program;
      to_peer.push_back(ours.processor / cost_of([&] { run_unread(match, TempDir()); }).processor);
    }
    const std::vector<GameRecord> games = stored_games(dir);
    std::int64_t moves = 0;
    const Cost bare = cost_of([&] { moves = run_bare_loop(games); });
    ratios[0].push_back(ours.wall / bare.wall);
    ratios[1].push_back(ours.processor / bare.processor);
    micros[0].push_back(1e6 * ours.processor / moves);
    micros[1].push_back(1e6 * bare.processor / moves);
    if (repeat == 0)
      fmt::print("{}, {} games of {} moves in all, medians of {} runs:\n", where, games.size(),
                 moves, repeats);
  }
  fmt::print(
      "  a move takes {:.1f} us of processor time, and {:.1f} us in the bare loop\n"
      "  ratio {:.2f} in elapsed time, {:.2f} in processor time\n",
      median_of(micros[0]), median_of(micros[1]), median_of(ratios[0]), median_of(ratios[1]));
  if (!to_peer.empty())
    fmt::print("  {:.2f} times the peer's processor time\n", median_of(to_peer));
}

void benchmark_cost() {
  measure_move_cost("On all processors");
  // Without the wait for another processor to wake, the arena's own work shows most.
  cpu_set_t all;
  cpu_set_t one;
  sched_getaffinity(0, sizeof all, &all);
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  measure_move_cost("On one processor");
  sched_setaffinity(0, sizeof all, &all);
}

double resident_megabytes(pid_t process) {
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE) / (1 << 20);
}

void benchmark_memory() {
  const TempDir dir;
  Child run(instant_match("-each tc=10+0.1 -rounds 50000 -maxmoves 5"), dir.path());
  fmt::print("Resident memory over 100,000 games of up to 10 plies:\n");
  for (const int game : {1'000, 10'000, 25'000, 50'000, 75'000, 99'000}) {
    const std::string awaited = fmt::format("Finished game {} ", game);
    while (!run.read_line().value().starts_with(awaited)) {
    }
    fmt::print("  game {:>6}: {:.1f} MB\n", game, resident_megabytes(run.pid()));
  }
  fmt::print("  peak, with the rating list at the end: {:.1f} MB\n",
             run.wait(patience).peak_kilobytes / 1024.0);
}

void benchmark_concurrency() {
  const TempDir dir;
  run_unread(
      instant_match("-each tc=1+0.01 -rounds 1000 -maxmoves 50 -concurrency 64 -force-concurrency"),
      dir);
  std::int64_t games = 0;
  std::int64_t on_time = 0;
  std::int64_t longest = 0;
  arena::Store(dir / "results.db", arena::Store::Mode::existing)
      .read_games({}, [&](const GameRecord& game) {
        ++games;
        on_time += game.reason == arena::EndReason::time ? 1 : 0;
        for (const auto& move : game.stats) longest = std::max(longest, move.micros.value());
      });
  fmt::print(
      "At -concurrency 64 and tc=1+0.01: {} of {} games lost on time; the longest move took {} "
      "ms\n",
      on_time, games, longest / 1000);
}

}  // namespace
}  // namespace tiaojia::test

int main(int argc, char** argv) {
  using namespace tiaojia::test;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  Arguments wanted(argv + 1, argv + argc);
  if (wanted.size() >= 2 && wanted.end()[-2] == "--peer") {
    peer_program = std::filesystem::absolute(wanted.back());
    wanted.resize(wanted.size() - 2);
  }
  int ran = 0;
  for (const auto& [name, benchmark] : {std::pair{"cost", &benchmark_cost},
                                        {"memory", &benchmark_memory},
                                        {"concurrency", &benchmark_concurrency}}) {
    if (!wanted.empty() && std::ranges::count(wanted, name) == 0) continue;
    benchmark();
    ++ran;
  }
  if (ran == 0)
    fmt::print(stderr, "usage: arena-benchmark [cost] [memory] [concurrency] [--peer ARENA]\n");
  return ran == 0 ? 2 : 0;
}
