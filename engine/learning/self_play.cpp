#include <cmath>

#include "engine/learning/positions.hpp"
#include "engine/learning/samples.hpp"
#include "engine/search/searcher.hpp"
#include "engine/solver/held_out.hpp"

namespace tiaojia::learning {
namespace {

// Nodes and not samples, since a move costs far more on some boards than on others.
constexpr std::uint64_t nodes_per_share = 200'000;
constexpr std::uint64_t most_nodes_per_move = 2000;
constexpr int self_play_depth = 2;
constexpr std::size_t self_play_plies = 100;
constexpr int exploring_move_percent = 4;
// Each ply to the end costs a little, so that standing still never looks as good as progress.
constexpr float discount_per_ply = 0.995F;
// How much of a target comes from the rest of the game, and not from the position's own search.
constexpr float weight_of_later_play = 0.75F;

struct PlayedPly {
  Position position;
  float searched;
  Move best;
  bool explored;  // the move made was not the one found, so what followed says nothing
};

class SelfPlay {
 public:
  SelfPlay(const VariantPtr& variant, const Layout& layout, const network::Network* network,
           Random& random)
      : variant_(variant),
        layout_(layout),
        written_(network == nullptr),
        random_(random),
        searcher_(*variant, table_, network) {
    searcher_.set_eval_settings({.material_bonus = 0});
  }

  std::vector<Sample> make() {
    // A game that is over at once counts too, or a variant with no others would never end this.
    for (; nodes_ < nodes_per_share; nodes_ += 10) add_samples(play_game());
    return std::move(samples_);
  }

 private:
  // The classical evaluation has no bounds, and a lead must stay worth adding to.
  float target_of(int score) const {
    const float output = static_cast<float>(score) / network::score_per_output;
    return written_ ? output / std::sqrt(1 + output * output) : std::clamp(output, -1.F, 1.F);
  }

  std::vector<PlayedPly> play_game() {
    Game game(variant_, first_position(*variant_, random_));
    std::vector<PlayedPly> plies;
    std::vector<RootMove> moves;
    while (!game.over() && plies.size() < self_play_plies) {
      moves.clear();
      for (const Move move : game.legal_moves()) moves.push_back({move});
      searcher_.start(game, {.node_limit = most_nodes_per_move,
                             .must_stop = [](auto nodes) { return nodes >= most_nodes_per_move; }});
      for (int depth = 1; depth <= self_play_depth; ++depth) searcher_.search_root(moves, depth);
      nodes_ += searcher_.nodes();
      if (moves.front().line.empty()) break;
      const bool explores = random_.below(100) < exploring_move_percent;
      plies.push_back(
          {game.position(), target_of(moves.front().score), moves.front().move, explores});
      game.play(explores ? random_.pick(moves).move : moves.front().move);
    }
    return plies;
  }

  void add_samples(const std::vector<PlayedPly>& plies) {
    float target = 0;
    for (std::size_t index = plies.size(); index-- > 0;) {
      const auto& [position, searched, best, explored] = plies[index];
      const bool alone = explored || index + 1 == plies.size();
      const float later = alone                                             ? searched
                          : plies[index + 1].position.side == position.side ? target
                                                                            : -target;
      target = discount_per_ply * (searched + weight_of_later_play * (later - searched));
      if (is_held_out(layout_, position)) continue;
      GoodMoves good_moves;
      good_moves.fill({best.from, best.to});
      samples_.push_back({.own = position.own,
                          .enemy = position.enemy,
                          .target = target,
                          .good_moves = good_moves});
    }
  }

  VariantPtr variant_;
  const Layout& layout_;
  bool written_;
  Random& random_;
  HashTable table_{1};
  Searcher searcher_;
  std::uint64_t nodes_ = 0;
  std::vector<Sample> samples_;
};

}  // namespace

Teacher self_play_teacher(const VariantPtr& variant) {
  return {.make_share =
              [=, layout = Layout(*variant)](const network::Network* network, Random& random) {
                return SelfPlay(variant, layout, network, random).make();
              },
          .remembered = 1 << 19,
          .uses = 4,
          // A search two plies deep chooses its moves with far more noise than its scores have.
          .stride = {.pace = 0.3F, .greatest_pull = 0.4F, .policy_pull = 0.002F}};
}

}  // namespace tiaojia::learning
