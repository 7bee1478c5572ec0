#include "engine/solver/solve.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "engine/cli/commands.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/resources.hpp"
#include "engine/solver/verify.hpp"

namespace tiaojia {
namespace {

// One line that is rewritten on a terminal; otherwise a line for each ply.
class SolveProgress {
 public:
  SolveProgress() = default;
  SolveProgress(const SolveProgress&) = delete;
  SolveProgress& operator=(const SolveProgress&) = delete;
  ~SolveProgress() {
    if (terminal_) fmt::print(stderr, "\r\x1b[K");
  }

  void show(const Variant& variant, int pieces, const PlyDone& done) {
    if (done.ply == 0) settled_.clear();
    settled_.push_back(static_cast<double>(done.settled));
    const auto now = std::chrono::steady_clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last_, now)).count();
    if (done.recovered) {
      resumed_ = true;
      return;
    }
    if (std::exchange(resumed_, false)) fmt::print(stderr, "Resumed at ply {}.\n", done.ply);
    seconds_per_ply_ += (seconds - seconds_per_ply_) / std::min(++timed_, 10);
    const double total = std::accumulate(settled_.begin(), settled_.end(), 0.0);
    fmt::print(stderr, "{}{}, {} pieces: ply {}, {:.1f}% settled, about {:.0f} s left{}",
               terminal_ ? "\r\x1b[K" : "", variant.name, pieces, done.ply,
               std::min(100 * total / estimated_entries(variant, pieces), 100.0),
               plies_left() * seconds_per_ply_, terminal_ ? "" : "\n");
  }

 private:
  // A game's depth is not known until the end. Once the plies dwindle, the rate at which they do
  // says when none will be left. Until then, a game that has gone deep may go as deep again.
  double plies_left() const {
    constexpr int span = 6;
    const auto plies = static_cast<double>(settled_.size());
    const double cautious = std::max(150 - plies, plies);
    if (std::ssize(settled_) < 2L * span) return cautious;
    const double recent = std::accumulate(settled_.end() - span, settled_.end(), 1.0);
    const double before = std::accumulate(settled_.end() - 2L * span, settled_.end() - span, 1.0);
    if (recent >= before) return cautious;
    return std::min(span * std::log(recent) / std::log(before / recent), cautious);
  }

  bool terminal_ = isatty(STDERR_FILENO) != 0;
  bool resumed_ = false;
  std::vector<double> settled_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  double seconds_per_ply_ = 0;
  int timed_ = 0;
};

// A line every ten seconds, so that a quick check says nothing.
class VerifyProgress {
 public:
  void operator()(double share) {
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (seconds < last_shown_ + 10) return;
    last_shown_ = seconds;
    fmt::print(stderr, "{:.1f}% verified, about {:.0f} s left\n", 100 * share,
               seconds / share - seconds);
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double last_shown_ = 0;
};

using Json = nlohmann::ordered_json;

Json describe(const VariantPtr& variant, const TableFile& table, const std::string& folder) {
  const TableSummary& summary = table.summary();
  Json result{{"variant", variant->name},
              {"pieces", summary.pieces},
              {"positions", summary.positions},
              {"wins", summary.wins},
              {"losses", summary.losses},
              {"draws", summary.draws()},
              {"longest_plies", summary.longest_plies()},
              {"start", nullptr},
              {"first_moves", Json::object()},
              {"longest_win", nullptr},
              {"by_ply", summary.by_ply},
              {"stored", summary.stored},
              {"file", table.name()}};
  if (summary.longest_win != 0) {
    result["longest_win"] = {{"plies", summary.longest_win}, {"fen", summary.longest_win_fen}};
  }
  const Position& start = variant->start;
  if (summary.pieces != count(start.occupied())) return result;
  const Tablebase tables(variant, folder);
  result["start"] = to_text(tables.value(start));
  for (const Move move : legal_moves(*variant, start)) {
    const Position next = play(*variant, start, move);
    result["first_moves"][to_text(variant->board, move)] =
        to_text(value_of_move(start, next, tables.value(next)));
  }
  return result;
}

void print_for_people(const Json& result) {
  const auto text = [](const Json& value) { return value.get<std::string>(); };
  fmt::print("{} with {} pieces: {}\n", text(result["variant"]), result["pieces"].dump(),
             text(result["file"]));
  for (const char* key : {"positions", "wins", "losses", "draws"}) {
    fmt::print("  {:<13}{}\n", key, result[key].dump());
  }
  if (const Json& longest = result["longest_win"]; !longest.is_null()) {
    fmt::print("  longest win  {} plies, from {}\n", longest["plies"].dump(), text(longest["fen"]));
  }
  if (!result["start"].is_null()) fmt::print("  start        {}\n", text(result["start"]));
  for (const auto& [move, value] : result["first_moves"].items()) {
    fmt::print("    {:<11}{}\n", move, text(value));
  }
  if (result.contains("verified")) {
    fmt::print("  verified     {} of {} stored positions\n", result["verified"].dump(),
               result["stored"].dump());
  }
}

}  // namespace

void run_solve(const Engine& engine, const SolveRequest& request) {
  const VariantPtr& variant = engine.game().shared_variant();
  const int pieces = request.pieces.value_or(count(variant->start.occupied()));
  const bool verifies = request.verify || request.sample;
  if (verifies) check_memory_to_load(*variant, pieces);
  const TableFile table = [&] {
    SolveProgress progress;
    const auto show = [&](int size, const PlyDone& done) { progress.show(*variant, size, done); };
    return solve_to_folder(variant, pieces, request.folder, {request.threads, show});
  }();
  Json result = describe(variant, table, request.folder);
  if (verifies) {
    const LoadedTables tables = load_tables(variant, pieces, request.folder, request.threads);
    for (int size = fewest_pieces_reached(*variant, pieces); size <= pieces; ++size) {
      result["verified"] =
          verify_table(tables, size, request.sample, request.threads, VerifyProgress());
    }
  }
  if (request.json) {
    fmt::print("{}\n", result.dump(-1, ' ', false, Json::error_handler_t::replace));
  } else {
    print_for_people(result);
  }
}

}  // namespace tiaojia
