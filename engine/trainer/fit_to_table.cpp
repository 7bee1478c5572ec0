#include "engine/trainer/positions.hpp"
#include "engine/trainer/rounds.hpp"

namespace tiaojia::trainer {
namespace {

// A quick win is worth more than a slow one, so that the network also knows the way to the end.
constexpr float slowest_win_target = 0.45F;
constexpr float quickest_win_target = 0.95F;
constexpr float halfway_plies = 40;

constexpr int walk_plies = 40;
constexpr int careless_move_percent = 15;
constexpr int samples_per_walk_ply = 4;

class TableSamples {
 public:
  TableSamples(const Variant& variant, const LoadedTables& tables, Random& random)
      : variant_(variant),
        tables_(tables),
        space_(tables.space(count(variant.start.occupied()))),
        random_(random) {}

  // Scattered pieces cover everything that a search may meet; walks stress what sound play leads
  // to.
  std::vector<Sample> make(std::size_t wanted) {
    while (samples_.size() < wanted / 4) walk();
    while (samples_.size() < wanted) scatter();
    return std::move(samples_);
  }

 private:
  void add(const Position& position, Value value) {
    if (value.plies == 0 && value.verdict != Verdict::draw) return;
    if (is_held_out(space_.layout, position)) return;
    const float nearness = halfway_plies / (halfway_plies + static_cast<float>(value.plies));
    const float size = slowest_win_target + (quickest_win_target - slowest_win_target) * nearness;
    samples_.push_back({static_cast<std::uint32_t>(position.own),
                        static_cast<std::uint32_t>(position.enemy),
                        static_cast<float>(value.verdict) * size});
  }

  // Colourings of one occupancy lie together in the table, so several cost little more than one.
  void scatter() {
    const std::size_t slot = random_.next() % space_.index.size();
    for (int own = 1; own < space_.pieces; ++own) {
      Colouring colouring = 0;
      while (count(colouring) < own) colouring |= bit(random_.below(space_.pieces));
      const std::size_t entry = slot << space_.pieces | colouring;
      add(space_.position_at(entry), tables_.stored(space_.pieces, entry));
    }
  }

  void walk() {
    Position position = first_position(variant_, random_);
    for (int ply = 0; ply < walk_plies && can_move(variant_, position); ++ply) {
      for (int i = 0; i < samples_per_walk_ply; ++i) {
        const Position next = random_successor(position);
        add(next, tables_.probe(next));
      }
      position = random_.below(100) < careless_move_percent ? random_successor(position)
                                                            : sound_successor(position);
    }
  }

  Position random_successor(const Position& position) {
    return play(variant_, position, random_move(variant_, position, random_));
  }

  // Tries moves in random order until one is as good as the position, or nearly.
  Position sound_successor(const Position& position) {
    constexpr int tries = 30;
    constexpr int plies_of_slack = 4;
    const int wanted = tables_.probe(position).merit() - plies_of_slack;
    Position next = random_successor(position);
    for (int i = 0;
         i < tries && value_of_move(position, next, tables_.probe(next)).merit() < wanted; ++i) {
      next = random_successor(position);
    }
    return next;
  }

  const Variant& variant_;
  const LoadedTables& tables_;
  const Space& space_;
  Random& random_;
  std::vector<Sample> samples_;
};

}  // namespace

std::unique_ptr<network::AllWeights> fit_to_table(const VariantPtr& variant,
                                                  const LoadedTables& tables,
                                                  const FitOptions& options) {
  constexpr std::size_t share = 1 << 16;
  const auto make = [&](const network::Network&, Random& random) {
    return TableSamples(*variant, tables, random).make(share);
  };
  return train(*variant, {share, 1, 0.006F, make}, options);
}

}  // namespace tiaojia::trainer
