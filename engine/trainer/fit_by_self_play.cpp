#include "engine/search/searcher.hpp"
#include "engine/trainer/positions.hpp"
#include "engine/trainer/rounds.hpp"

namespace tiaojia::trainer {
namespace {

constexpr int self_play_depth = 2;
constexpr std::size_t self_play_plies = 48;
constexpr int exploring_move_percent = 8;
constexpr float won_target = 0.95F;
// Each ply to the end costs a little, so that standing still never looks as good as progress.
constexpr float discount_per_ply = 0.993F;
// How much of a target comes from the rest of the game, and not from the position's own search.
constexpr float weight_of_later_play = 0.75F;

struct PlayedPly {
  Position position;
  float searched;
  bool explored;  // the move made was not the one found, so what followed says nothing
};

float target_of(int score) {
  return std::clamp(squash(static_cast<float>(score) / network::score_per_output), -won_target,
                    won_target);
}

std::vector<PlayedPly> play_game(Game& game, Searcher& searcher, Random& random) {
  std::vector<PlayedPly> plies;
  std::vector<RootMove> moves;
  while (!game.over() && plies.size() < self_play_plies) {
    moves.clear();
    for (const Move move : game.legal_moves()) moves.push_back({move});
    searcher.start(game, {});
    for (int depth = 1; depth <= self_play_depth; ++depth) searcher.search_root(moves, depth);
    const bool explores = random.below(100) < exploring_move_percent;
    plies.push_back({game.position(), target_of(moves.front().score), explores});
    game.play(moves[explores ? random.below(static_cast<int>(moves.size())) : 0].move);
  }
  return plies;
}

std::vector<Sample> play_share(const VariantPtr& variant, const network::Network& network,
                               Random& random, std::size_t wanted) {
  HashTable table(1);
  Searcher searcher(*variant, table, &network);
  searcher.set_eval_settings({.material_bonus = 0});
  std::vector<Sample> samples;
  while (samples.size() < wanted) {
    Game game(variant, first_position(*variant, random));
    const std::vector<PlayedPly> plies = play_game(game, searcher, random);
    float target = 0;
    for (std::size_t index = plies.size(); index-- > 0;) {
      const auto& [position, searched, explored] = plies[index];
      const bool alone = explored || index + 1 == plies.size();
      const float later = alone                                             ? searched
                          : plies[index + 1].position.side == position.side ? target
                                                                            : -target;
      target = discount_per_ply * (searched + weight_of_later_play * (later - searched));
      samples.push_back({static_cast<std::uint32_t>(position.own),
                         static_cast<std::uint32_t>(position.enemy), target});
    }
  }
  return samples;
}

}  // namespace

std::unique_ptr<network::AllWeights> fit_by_self_play(const VariantPtr& variant,
                                                      const FitOptions& options) {
  constexpr std::size_t share = 1 << 13;
  const auto make = [&](const network::Network& network, Random& random) {
    return play_share(variant, network, random, share);
  };
  return train(*variant, {share, 4, 0.002F, make}, options);
}

}  // namespace tiaojia::trainer
