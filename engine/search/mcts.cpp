#include <cmath>

#include "engine/eval/evaluation.hpp"
#include "engine/search/mcts_tree.hpp"
#include "engine/search/policy_gaps.hpp"
#include "engine/search/repetitions.hpp"
#include "engine/search/score.hpp"
#include "engine/search/strategy.hpp"

namespace tiaojia {
namespace {

constexpr float uct_exploration = 0.5F;
constexpr float puct_exploration = 0.5F;
// PUCT takes a move that it has not tried to be this much worse than its position.
constexpr float first_play_reduction = 0.05F;
constexpr float whole_prior = 255;
// Random games last hundreds of plies and end by chance, so a playout is cut short and judged.
constexpr int playout_plies = 2;
constexpr float score_of_half_a_win = 4 * piece_score;
constexpr std::uint32_t visits_to_expand = 2;
constexpr std::int64_t playouts_per_depth = 1000;
constexpr int nodes_per_playout = 8;

// UCT with short random playouts. Given a network, it is PUCT as in AlphaZero: the policy guides
// the search, and the value replaces the playouts. Proven wins and losses are backed up.
class Mcts : public Strategy {
 public:
  Mcts(const VariantPtr& variant, const SearchSettings& settings)
      : variant_(variant),
        network_(settings.network ? network_for(*variant, settings) : nullptr),
        evaluate_(*variant, network_.get()),
        lines_(settings.lines),
        tree_(settings.hash_megabytes) {
    evaluate_.settings.material_bonus = 0;
  }

  void new_game() override { tree_.clear(); }

  Move choose(const Task& task) override {
    const Budget& budget = task.budget;
    tree_.root_at(task.game, task.moves);
    repetitions_.start(task.game);
    random_ = &task.random;
    greatest_height_ = 1;
    constexpr std::int64_t most = std::int64_t{1} << 30;
    const auto limit = static_cast<std::uint64_t>(std::max<std::int64_t>(
        std::min(budget.limits().nodes.value_or(most),
                 std::clamp<std::int64_t>(budget.limits().depth.value_or(most), 0, most) *
                     playouts_per_depth),
        1));
    const bool forced = budget.saves_time() && task.moves.size() == 1;
    const std::uint64_t playouts_between_checks =
        std::max(poll_interval(*variant_) / nodes_per_playout, 1);
    std::uint64_t playouts = 0;
    while (playouts < limit && !proven_for_mover(tree_.root())) {
      descend(tree_.root(), task.game.position(), 0);
      ++playouts;
      if (playouts % (1 << 18) == 0 && playouts < limit) report(task, playouts);
      if (playouts % playouts_between_checks != 0) continue;
      if (forced || budget.exhausted(playouts) || budget.past_share()) break;
    }
    return report(task, playouts);
  }

 private:
  // Plies to a proven end for the side that is to move at the node.
  std::optional<int> proven_for_mover(const MctsNode& node) {
    int quickest_win = 0;
    int slowest_loss = 0;
    bool open = node.child_count == 0;
    for (const MctsNode& child : tree_.children(node)) {
      if (child.end_in > 0 && (quickest_win == 0 || child.end_in < quickest_win))
        quickest_win = child.end_in;
      slowest_loss = std::min<int>(slowest_loss, child.end_in);
      open = open || child.end_in == 0;
    }
    if (quickest_win != 0) return quickest_win;
    if (open) return {};
    return slowest_loss;
  }

  // Both give a result for the side to move in `position`.
  float descend(MctsNode& node, const Position& position, int height) {
    ++node.visits;
    if (node.child_count == 0 && node.visits >= visits_to_expand && height < max_height) {
      tree_.expand(node, legal_move_vector(*variant_, position));
    }
    if (node.child_count == 0) return play_out(position);
    greatest_height_ = std::max(greatest_height_, height + 1);
    return try_move(network_ ? select_by_puct(node, position) : select_by_uct(node), position,
                    height);
  }

  float try_move(MctsNode& child, const Position& position, int height) {
    const Position next = play(*variant_, position, child.move);
    const int sign = next.side == position.side ? 1 : -1;
    float result = 0;
    if (!can_move(*variant_, next)) {
      ++child.visits;
      child.end_in = static_cast<std::int16_t>(next.enemy == 0 ? sign : -sign);
      result = child.end_in;
    } else if (next.ply >= variant_->switches.ply_limit || repetitions_.draws(next)) {
      ++child.visits;
    } else {
      repetitions_.push(next.hash());
      result = static_cast<float>(sign) * descend(child, next, height + 1);
      repetitions_.pop();
      if (const auto end = std::abs(result) == 1 ? proven_for_mover(child) : std::nullopt) {
        child.end_in = static_cast<std::int16_t>(sign * (*end > 0 ? *end + 1 : *end - 1));
      }
    }
    child.mean += (result - child.mean) / static_cast<float>(child.visits);
    return result;
  }

  MctsNode& select_by_uct(const MctsNode& node) {
    const auto children = tree_.children(node);
    const float exploration_weight =
        uct_exploration * std::sqrt(static_cast<float>(std::bit_width(node.visits)));
    // Starting anywhere keeps the order of move generation from favouring a move.
    std::size_t index = random_->below(node.child_count);
    MctsNode* best = &children[index];
    float best_ucb = -2;
    for (std::size_t left = children.size(); left > 0; --left) {
      MctsNode& child = children[index];
      index = index + 1 == children.size() ? 0 : index + 1;
      if (child.visits == 0) return child;
      const float ucb =
          child.mean + exploration_weight / std::sqrt(static_cast<float>(child.visits));
      if (child.end_in < 0 || ucb <= best_ucb) continue;
      best = &child;
      best_ucb = ucb;
    }
    return *best;
  }

  MctsNode& select_by_puct(const MctsNode& node, const Position& position) {
    const auto children = tree_.children(node);
    if (children.front().prior == 0) set_priors(children, position);
    const float untried = judge(position) - first_play_reduction;
    const float exploration_weight =
        puct_exploration * std::sqrt(static_cast<float>(node.visits)) / whole_prior;
    return *std::ranges::max_element(children, {}, [&](const MctsNode& child) {
      if (child.end_in < 0) return -2.F;
      return (child.visits == 0 ? untried : child.mean) + exploration_weight *
                                                              static_cast<float>(child.prior) /
                                                              static_cast<float>(1 + child.visits);
    });
  }

  // Without a policy, all moves are equally likely.
  void set_priors(std::span<MctsNode> children, const Position& position) {
    const std::vector<int> gaps = policy_gaps(*variant_, evaluate_, position, children);
    const auto odds = [](int gap) {
      return network::odds_of(static_cast<float>(-gap) / network::logit_unit);
    };
    float total = 0;
    for (const int gap : gaps) total += odds(gap);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      children[i].prior =
          static_cast<std::uint8_t>(std::max(whole_prior * odds(gaps[i]) / total, 1.F));
    }
  }

  // From -1 to 1, for the side to move.
  float judge(const Position& position) {
    const auto score = static_cast<float>(evaluate_(position, position.hash()));
    return score / (std::abs(score) + score_of_half_a_win);
  }

  float play_out(Position position) {
    const Side side = position.side;
    for (int ply = 0; !network_ && ply < playout_plies && can_move(*variant_, position); ++ply) {
      position = play(*variant_, position, random_move(*variant_, position, *random_));
    }
    float result = position.enemy == 0 ? 1 : -1;
    if (can_move(*variant_, position)) result = judge(position);
    return position.side == side ? result : -result;
  }

  static std::int64_t rank(const MctsNode& node) {
    if (node.end_in == 0) return node.visits;
    return (node.end_in > 0 ? 1 : -1) * ((std::int64_t{1} << 40) - std::abs(node.end_in));
  }

  // Returns the best move.
  Move report(const Task& task, std::uint64_t playouts) {
    const auto children = tree_.children(tree_.root());
    std::vector<MctsNode> ranked(children.begin(), children.end());
    std::ranges::stable_sort(ranked, std::greater(), rank);
    for (int line = 0; line < std::min<std::ptrdiff_t>(lines_, std::ssize(ranked)); ++line) {
      MctsNode node = ranked[line];
      const float mean = std::clamp(node.mean, -0.95F, 0.95F);
      Report found{
          .selective_depth = greatest_height_,
          .line_number = line + 1,
          .centipieces = static_cast<int>(score_of_half_a_win * mean / (1 - std::abs(mean))),
          .nodes = playouts,
          .hash_permille = tree_.permille_full(),
          .line = {node.move}};
      if (node.end_in != 0) found.end_in = node.end_in;
      while (node.child_count != 0) {
        node = std::ranges::max(tree_.children(node), {}, rank);
        found.line.push_back(node.move);
      }
      found.depth = static_cast<int>(found.line.size());
      task.report(found);
    }
    return ranked.front().move;
  }

  VariantPtr variant_;
  std::unique_ptr<network::Network> network_;  // null for plain UCT
  Evaluation evaluate_;
  int lines_;
  MctsTree tree_;
  Repetitions repetitions_;
  Random* random_ = nullptr;
  int greatest_height_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> make_mcts(const VariantPtr& variant, const SearchSettings& settings) {
  refuse_unused_settings(settings, "mcts", "EvalFile");
  return std::make_unique<Mcts>(variant, settings);
}

}  // namespace tiaojia
