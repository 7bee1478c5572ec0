#include <limits>

#include "engine/search/strategy.hpp"

namespace tiaojia {
namespace {

// How far a win is followed to see whether the opponent can steer it into a third repetition.
constexpr int repetition_horizon = 12;
constexpr std::uint64_t repetition_probe_limit = 50'000;

struct ValuedMove {
  Move move;
  Value value;
};

class PerfectChoice {
 public:
  explicit PerfectChoice(const Task& task)
      : task_(task),
        variant_(task.game.variant()),
        game_(task.game.shared_variant(), task.game.position()) {}

  Move choose() {
    const std::vector<ValuedMove> moves = best_first(task_.moves);
    ValuedMove chosen = moves.front();
    if (chosen.value.verdict == Verdict::win) {
      chosen = first_unspoiled_win(moves);
    } else if (const auto draw = sharpest_draw(moves)) {
      chosen = {*draw, {}};
    }
    Report report{.nodes = probes_, .table_hits = probes_, .line = {chosen.move}};
    const Value value = within_ply_limit(variant_, game_.position(), chosen.value);
    if (value.verdict != Verdict::draw)
      report.end_in = static_cast<int>(value.verdict) * value.plies;
    task_.report(report);
    return chosen.move;
  }

 private:
  Value value_of(const Position& position, Move move) {
    ++probes_;
    const Position next = play(variant_, position, move);
    return value_of_move(position, next, task_.oracle(next));
  }

  // Chance orders equal moves, so that games differ.
  std::vector<ValuedMove> best_first(std::span<const Move> moves) {
    std::vector<ValuedMove> valued;
    for (const Move move : moves) {
      valued.push_back({move, value_of(game_.position(), move)});
      std::swap(valued.back(), valued[task_.random.below(static_cast<int>(valued.size()))]);
    }
    std::ranges::stable_sort(valued, std::greater(),
                             [](const auto& one) { return one.value.merit(); });
    return valued;
  }

  bool stands_a_third_time() const {
    const Position now = game_.position();
    const int root = now.repeats(task_.game.position()) ? 1 : 0;
    return task_.game.history().occurrences(now) + game_.history().occurrences(now) - root >= 3;
  }

  bool draws_at_once(Move move) {
    game_.play(move);
    const bool drawn = game_.outcome().result == Result::draw || stands_a_third_time();
    game_.undo();
    return drawn;
  }

  // A draw by rule is only for a lost position, since it leaves the opponent no way to go wrong.
  std::optional<Move> sharpest_draw(const std::vector<ValuedMove>& moves) {
    std::optional<Move> best;
    int most_mistakes = -2;
    for (const auto& [move, value] : moves) {
      const bool ends = draws_at_once(move);
      if (value.verdict != Verdict::draw && !ends) continue;
      if (best && task_.budget.exhausted(0)) break;
      const int mistakes = ends ? -1 : mistakes_after(game_.position(), move);
      if (mistakes > most_mistakes) best = move;
      most_mistakes = std::max(most_mistakes, mistakes);
    }
    return best;
  }

  int mistakes_after(const Position& position, Move move) {
    const Position next = play(variant_, position, move);
    const bool moves_again = next.side == position.side;
    int mistakes = 0;
    for (const Move reply : legal_move_vector(variant_, next)) {
      const Verdict verdict = value_of(next, reply).verdict;
      if (!moves_again) {
        mistakes += verdict == Verdict::loss ? 1 : 0;
      } else if (verdict == Verdict::draw && !task_.budget.exhausted(0)) {
        mistakes = std::max(mistakes, mistakes_after(next, reply));
      }
    }
    return mistakes;
  }

  // Quickest wins never return to a position, so only those that stood twice before are a danger.
  ValuedMove first_unspoiled_win(const std::vector<ValuedMove>& moves) {
    for (const Position& position : task_.game.positions()) {
      const bool can_return = count(position.occupied()) == count(game_.position().occupied());
      if (!can_return || task_.game.history().occurrences(position) < 2) continue;
      if (spent()) break;
      // At ply 0 the first-move ban may apply, and on a return it does not.
      const Value value = task_.oracle({position.own, position.enemy, 1, position.side});
      if (value.verdict != Verdict::draw &&
          (value.verdict == Verdict::win) == (position.side == winner_)) {
        nearest_danger_ = std::min(nearest_danger_, value.plies);
      }
    }
    ValuedMove chosen = moves.front();
    for (int horizon = 1; horizon <= repetition_horizon && !spent(); ++horizon) {
      const auto safe = std::ranges::find_if(moves, [&](const ValuedMove& candidate) {
        return candidate.value.verdict == Verdict::win && still_wins(candidate, horizon);
      });
      if (safe == moves.end()) break;
      chosen = *safe;
    }
    return chosen;
  }

  bool spent() const { return probes_ > repetition_probe_limit || task_.budget.exhausted(0); }

  bool still_wins(const ValuedMove& played, int horizon) {
    game_.play(played.move);
    bool wins = !stands_a_third_time();
    if (wins && !game_.over() && horizon > 1 && played.value.plies - 1 > nearest_danger_ &&
        !spent()) {
      const std::vector<ValuedMove> moves =
          best_first(legal_move_vector(variant_, game_.position()));
      const auto holds = [&](const ValuedMove& next) { return still_wins(next, horizon - 1); };
      wins = game_.position().side != winner_
                 ? std::ranges::all_of(moves, holds)
                 : std::ranges::any_of(moves, [&](const ValuedMove& next) {
                     return next.value.verdict == Verdict::win && holds(next);
                   });
    }
    game_.undo();
    return wins;
  }

  const Task& task_;
  const Variant& variant_;
  Game game_;  // only from the root on, since a long game is dear to copy
  Side winner_ = game_.position().side;
  int nearest_danger_ = std::numeric_limits<int>::max();
  std::uint64_t probes_ = 0;
};

// The quickest win, the longest defence, or the draw that leaves the most losing replies.
class PerfectStrategy : public Strategy {
 public:
  Move choose(const Task& task) override { return PerfectChoice(task).choose(); }
};

}  // namespace

std::unique_ptr<Strategy> make_perfect(const VariantPtr&, const SearchSettings& settings) {
  refuse_unused_settings(settings, "perfect");
  return std::make_unique<PerfectStrategy>();
}

}  // namespace tiaojia
