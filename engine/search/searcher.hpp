#pragma once

#include <limits>

#include "engine/eval/evaluation.hpp"
#include "engine/search/claims.hpp"
#include "engine/search/hash_table.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/reductions.hpp"
#include "engine/search/repetitions.hpp"
#include "engine/search/score.hpp"
#include "engine/search/smoothing.hpp"
#include "engine/search/strategy.hpp"

namespace tiaojia {

struct RootMove {
  Move move;
  int score = -infinite_score;
  std::vector<Move> line{};
  int policy_gap = 0;
  int penalty = 0;  // taken from its score, unless that is a forced end
};

// When a search must end. `must_stop` is told now and then how many nodes it has searched.
struct StopCondition {
  std::uint64_t node_limit = std::numeric_limits<std::uint64_t>::max();
  std::function<bool(std::uint64_t)> must_stop = [](std::uint64_t) { return false; };
};

// One thread's alpha-beta search.
class Searcher {
 public:
  // Threads that search together share the table and the claims.
  Searcher(const Variant& variant, HashTable& table, const network::Network* network,
           Claims* claims = nullptr);

  void forget();
  void set_eval_settings(EvalSettings settings) { evaluate_.settings = settings; }
  // Puts the moves that the policy likes first, and notes their gaps.
  void order_by_policy(const Position& root, std::span<RootMove> moves);
  // In a slow win, steers the choice among moves that score about alike. Their gaps must be known.
  void set_penalties(const Game& game, std::span<RootMove> moves);
  void start(const Game& game, StopCondition stop);
  // Brings the best move to the front, with its score and line. If the search is cut short, the
  // front is still the best of those searched in full.
  void search_root(std::span<RootMove> moves, int depth);

  // What a root move is worth without noise, once the captures that follow are played out.
  int plain_score(Move move);

  bool aborted() const { return aborted_; }
  std::uint64_t nodes() const { return nodes_; }
  int greatest_height() const { return greatest_height_; }

 private:
  // How well each move has done, by origin and destination.
  using MoveHistory = std::array<std::array<std::int16_t, max_points>, max_points>;
  struct Window {
    int alpha;
    int beta;
  };
  // What belongs to one height of the line being searched.
  struct Frame {
    Position position;
    std::uint64_t key;
    Candidate* space;

    int line_length;
    std::array<Move, max_height> line;
  };

  // The search of one position's moves, so far.
  struct Node {
    int height;
    int depth;
    Window window;
    Move best_move;
    int best_score = -infinite_score;
    Bound bound = Bound::upper;
  };
  struct PutOff {
    const Candidate* candidate;
    int reduction;
  };

  bool is_slow_win(const Game& game);
  int search_root(std::span<RootMove> moves, Window window, int depth);
  int search_move(int height, const Position& next, Window window, int depth);
  int search(int height, Window window, int depth);
  int search_moves(int height, Window window, int depth, Move hash_move, Smoothing smooth);
  int search_later_move(int height, const Position& next, Window window, int depth, int reduction);
  void try_picked_moves(Node& node);
  void try_move(Node& node, const Candidate& candidate, int reduction);
  std::optional<int> reduction_of(const Node& node, const Candidate& candidate, LaterMove later,
                                  int highest_order) const;
  bool is_settled(const Node& node) const { return aborted_ || node.bound == Bound::lower; }

  int quiescence(int height, Window window, int depth);
  std::optional<int> final_score(int height) const;
  void extend_line(int height, Move move);
  int order_moves(const Frame& frame, std::span<Candidate> moves);
  void update_history(std::span<const Candidate> tried, int depth, Side side);
  void count_node(int height);

  const Variant& variant_;
  HashTable& table_;
  Claims* claims_;
  ThreatTable threats_;
  Evaluation evaluate_;
  std::uint64_t poll_interval_;
  Repetitions repetitions_;
  std::array<MoveHistory, 2> history_{};
  std::vector<Frame> frames_;
  LargeArray<Candidate> candidates_;
  std::vector<PutOff> put_off_;  // of all heights

  StopCondition stop_;
  std::uint64_t nodes_ = 0;

  std::uint64_t next_check_ = 0;
  int greatest_height_ = 0;
  bool aborted_ = false;
};

}  // namespace tiaojia
