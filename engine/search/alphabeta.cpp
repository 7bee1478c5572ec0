#include <limits>

#include "engine/search/searcher.hpp"

namespace tiaojia {
namespace {

constexpr std::int64_t max_depth = 200;

class Alphabeta : public Strategy {
 public:
  Alphabeta(const VariantPtr& variant, const SearchSettings& settings)
      : variant_(variant), table_(settings.hash_megabytes), searcher_(*variant, table_) {}

  void new_game() override {
    table_.clear();
    searcher_.forget();
  }

  Move choose(const Task& task) override {
    const Budget& budget = task.budget;
    std::vector<RootMove> moves;
    for (const Move move : task.moves) moves.push_back({move});
    table_.next_search();
    searcher_.start(task.game,
                    budget.limits().nodes.value_or(std::numeric_limits<std::int64_t>::max()),
                    [&](std::uint64_t nodes) { return budget.exhausted(nodes); });
    const auto last_depth =
        std::clamp<std::int64_t>(budget.limits().depth.value_or(max_depth), 1, max_depth);
    for (int depth = 1; depth <= last_depth; ++depth) {
      searcher_.search_root(moves, depth);
      const RootMove& best = moves.front();
      if (!best.line.empty()) task.report(report_of(best, depth));
      if (searcher_.aborted() || budget.past_share()) break;
      if (budget.saves_time() && moves.size() == 1) break;
      if (is_decisive(best.score) && win_score - std::abs(best.score) <= depth) break;
    }
    return moves.front().move;
  }

 private:
  Report report_of(const RootMove& root, int depth) const {
    Report report{.depth = depth,
                  .selective_depth = searcher_.greatest_height(),
                  .centipieces = root.score,
                  .nodes = searcher_.nodes(),
                  .hash_permille = table_.permille_full(),
                  .line = root.line};
    if (is_decisive(root.score))
      report.end_in = (root.score > 0 ? win_score : -win_score) - root.score;
    return report;
  }

  VariantPtr variant_;
  HashTable table_;
  Searcher searcher_;
};

}  // namespace

std::unique_ptr<Strategy> make_alphabeta(const VariantPtr& variant,
                                         const SearchSettings& settings) {
  return std::make_unique<Alphabeta>(variant, settings);
}

}  // namespace tiaojia
