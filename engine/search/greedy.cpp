#include "engine/search/strategy.hpp"

namespace tiaojia {
namespace {

// Wins at once if it can, and otherwise takes the most pieces. Chance breaks ties.
class GreedyStrategy : public Strategy {
 public:
  Move choose(const Task& task) override {
    const Variant& variant = task.game.variant();
    const Position position = task.game.position();
    std::vector<Move> best;
    int best_gain = 0;
    const int interval = poll_interval(variant);
    int tried = 0;
    for (const Move move : task.moves) {
      const Position next = play(variant, position, move);
      const bool wins = next.side == position.side ? next.enemy == 0 : !can_move(variant, next);
      const int gain = wins ? max_points : count(taken_by(variant, position, move));
      if (gain > best_gain) best.clear();
      best_gain = std::max(best_gain, gain);
      if (gain == best_gain) best.push_back(move);
      if (++tried % interval == 0 && task.budget.exhausted(0)) break;
    }
    return task.random.pick(best);
  }
};

}  // namespace

std::unique_ptr<Strategy> make_greedy(const VariantPtr&, const SearchSettings& settings) {
  refuse_unused_settings(settings, "greedy");
  return std::make_unique<GreedyStrategy>();
}

}  // namespace tiaojia
