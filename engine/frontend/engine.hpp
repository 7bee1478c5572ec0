#pragma once

#include <optional>
#include <string>

#include "engine/search/strategy.hpp"
#include "engine/solver/tablebase.hpp"

namespace tiaojia {

// What the engine is, whatever protocol it is spoken to in: a variant, a game and a strategy.
// A call that throws names the cause and changes nothing, unless it says otherwise.
class Engine {
 public:
  static constexpr std::int64_t usual_move_overhead_ms = 20;

  Engine();

  // A name that is not known stays chosen, since the file that defines it may come later.
  void choose_variant(std::string_view name);
  // An empty path drops the file. Its variant is played unless another has been chosen.
  void set_variant_file(const std::string& path);
  bool plays_variant_file() const { return game_.shared_variant() == file_variant_; }
  // Why the chosen variant cannot be played; empty if it can.
  const std::string& variant_problem() const { return variant_problem_; }
  // Of the last variant that could be played.
  const std::string& variant_name() const { return game_.variant().name; }

  void choose_strategy(std::string_view name);
  std::string_view strategy_name() const { return strategy_entry_->name; }
  void change_settings(const std::function<void(SearchSettings&)>& change);
  // An empty path is the built-in network, and "none" the classical evaluation. Whether the file is
  // for the variant is asked only by prepare(), since options come in any order.
  void set_network_file(const std::string& path);
  void set_seed(std::uint64_t seed);
  void set_table_folder(const std::string& path);
  const Tablebase& tables() const { return *tables_; }

  // These throw while there is a variant_problem().
  const Game& game() const;
  Game& game();

  void new_game();
  // Does the slow part of getting ready, such as making the hash table, ahead of any clock.
  void prepare();
  // The game must not be over. With no `moves`, any legal move may be chosen.
  Move think(const Budget& budget, std::vector<Move> moves = {},
             std::function<void(const Report&)> report = {});

  std::int64_t move_overhead_ms = usual_move_overhead_ms;
  bool announces_ponder_move = false;

 private:
  void resolve_variant();

  std::string chosen_variant_;
  VariantPtr file_variant_;
  std::string variant_problem_;
  Game game_;
  std::string table_folder_;
  std::unique_ptr<Tablebase> tables_ = std::make_unique<Tablebase>(game_.shared_variant());

  const StrategyEntry* strategy_entry_;
  SearchSettings settings_;
  std::unique_ptr<Strategy> strategy_;
  bool strategy_used_ = false;
  std::uint64_t seed_ = 0;
  Random random_{0};
};

}  // namespace tiaojia
