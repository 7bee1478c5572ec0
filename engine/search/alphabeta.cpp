#include <thread>

#include "engine/search/searcher.hpp"
#include "engine/search/skill.hpp"
#include "engine/search/tuning.hpp"

namespace tiaojia {
namespace {

constexpr int max_depth = 200;

// Iterative deepening. Further threads search the same tree. They claim its branches, and pass on
// their scores through the hash table.
class Alphabeta : public Strategy {
 public:
  Alphabeta(const VariantPtr& variant, const SearchSettings& settings)
      : variant_(variant),
        settings_(settings),
        network_(network_for(*variant, settings)),
        table_(settings.hash_megabytes) {
    const int threads = settings.skill == full_skill ? settings.threads : 1;
    while (std::ssize(searchers_) < threads) {
      searchers_.push_back(std::make_unique<Searcher>(*variant, table_, network_.get(),
                                                      threads > 1 ? &claims_ : nullptr));
    }
  }

  void new_game() override {
    table_.clear();
    for (const auto& searcher : searchers_) searcher->forget();
    noise_seeded_ = false;
  }

  Move choose(const Task& task) override {
    std::vector<RootMove> moves;
    moves.reserve(task.moves.size());
    for (const Move move : task.moves) moves.push_back({move});
    searchers_[0]->order_by_policy(task.game.position(), moves);
    // Several lines are for analysis, and must be ranked by their true scores.
    if (settings_.lines == 1) searchers_[0]->set_penalties(task.game, moves);
    table_.next_search();
    helper_nodes_ = 0;
    std::vector<std::jthread> helpers;
    for (std::size_t index = 1; index < searchers_.size(); ++index) {
      helpers.emplace_back([&, index, moves](const std::stop_token& token) {
        help(task.game, *searchers_[index], moves, token);
      });
    }
    deepen(task, moves);
    for (std::jthread& helper : helpers) helper.request_stop();
    return moves.front().move;
  }

 private:
  void help(const Game& game, Searcher& searcher, std::vector<RootMove> moves,
            const std::stop_token& token) {
    std::uint64_t counted = 0;
    searcher.start(game, {.must_stop = [&](std::uint64_t nodes) {
                     helper_nodes_.fetch_add(nodes - std::exchange(counted, nodes),
                                             std::memory_order_relaxed);
                     return token.stop_requested();
                   }});
    for (int depth = 1; depth <= max_depth && !searcher.aborted(); ++depth)
      searcher.search_root(moves, depth);
  }

  StopCondition stop_condition(const Task& task) {
    StopCondition stop;
    if (const auto nodes = task.budget.limits().nodes)
      stop.node_limit = std::max<std::int64_t>(*nodes, 0);
    if (settings_.skill < full_skill) {
      const Handicap handicap = handicaps[settings_.skill];
      stop.node_limit = std::min(stop.node_limit, handicap.nodes);
      if (!std::exchange(noise_seeded_, true))
        searchers_[0]->set_eval_settings(
            {.noise = handicap.noise, .noise_seed = task.random.next()});
    }
    stop.must_stop = [&, limit = stop.node_limit](std::uint64_t nodes) {
      return nodes >= limit || task.budget.exhausted(nodes + helper_nodes_);
    };
    return stop;
  }

  void deepen(const Task& task, std::vector<RootMove>& moves) {
    const Budget& budget = task.budget;
    Searcher& searcher = *searchers_[0];
    searcher.start(task.game, stop_condition(task));
    const auto lines = std::min<std::ptrdiff_t>(settings_.lines, std::ssize(moves));
    const auto last_depth =
        std::clamp<std::int64_t>(budget.limits().depth.value_or(max_depth), 1, max_depth);
    int stable_depths = 0;
    for (int depth = 1; depth <= last_depth; ++depth) {
      const Move before = moves.front().move;
      for (int line = 0; line < lines && !searcher.aborted(); ++line) {
        searcher.search_root(std::span(moves).subspan(line), depth);
      }
      if (!searcher.aborted()) {
        std::stable_sort(
            moves.begin(), moves.begin() + lines,
            [](const auto& one, const auto& other) { return one.score > other.score; });
      }
      for (int line = 0; line < lines; ++line) {
        if (!moves[line].line.empty()) task.report(report_of(moves[line], depth, line + 1));
      }
      stable_depths = moves.front().move == before ? stable_depths + 1 : 0;
      if (searcher.aborted() ||
          budget.past_share(stable_depths >= tuning::stable_depths ? tuning::stable_share_of_time
                                                                   : 1))
        break;
      if (budget.saves_time() && moves.size() == 1) break;
      // Reductions can hide a quicker end until the search is well past this one.
      const auto seen_through = [&](const RootMove& root) {
        return depth > 2 * (win_score - std::abs(root.score));
      };
      if (std::all_of(moves.begin(), moves.begin() + lines, seen_through)) break;
    }
  }

  Report report_of(const RootMove& root, int depth, int line_number) const {
    const bool noisy = settings_.skill < full_skill && !is_decisive(root.score);
    const int score = noisy ? searchers_[0]->plain_score(root.move)
                            : add_unless_decisive(root.score, root.penalty);
    Report report{.depth = depth,
                  .selective_depth = searchers_[0]->greatest_height(),
                  .line_number = line_number,
                  .centipieces = score,
                  .nodes = searchers_[0]->nodes() + helper_nodes_,
                  .hash_permille = table_.permille_full(),
                  .line = root.line};
    if (is_decisive(score)) report.end_in = (score > 0 ? win_score : -win_score) - score;
    return report;
  }

  VariantPtr variant_;
  SearchSettings settings_;
  std::unique_ptr<network::Network> network_;
  HashTable table_;
  Claims claims_;
  std::vector<std::unique_ptr<Searcher>> searchers_;
  std::atomic<std::uint64_t> helper_nodes_ = 0;
  bool noise_seeded_ = false;  // for this game
};

}  // namespace

std::unique_ptr<Strategy> make_alphabeta(const VariantPtr& variant,
                                         const SearchSettings& settings) {
  return std::make_unique<Alphabeta>(variant, settings);
}

}  // namespace tiaojia
