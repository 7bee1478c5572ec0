#pragma once

#include <span>
#include <vector>

#include "engine/rules/game.hpp"

namespace tiaojia {

// Everything in a node is from the side that made its move.
struct MctsNode {
  Move move = Move::pass();
  std::uint8_t prior = 0;   // in 255ths; 0 until a network is asked
  std::int16_t end_in = 0;  // plies to a proven end, this move included; negative for a loss
  std::uint16_t child_count = 0;
  std::uint32_t first_child = 0;
  std::uint32_t visits = 0;
  float mean = 0;  // from -1 to 1
};

// A search tree of bounded size, whose useful part is kept from one move to the next.
class MctsTree {
 public:
  explicit MctsTree(int megabytes);

  void clear() { nodes_.clear(); }
  // Makes the root the game's position, with exactly these moves.
  void root_at(const Game& game, std::span<const Move> moves);
  // Does nothing once the tree is full. Nodes never move, until the next root_at.
  void expand(MctsNode& node, std::span<const Move> moves);

  MctsNode& root() { return nodes_.front(); }
  std::span<MctsNode> children(const MctsNode& node) {
    return std::span(nodes_).subspan(node.first_child, node.child_count);
  }
  int permille_full() const { return static_cast<int>(nodes_.size() * 1000 / capacity_); }

 private:
  const MctsNode* find(const Game& game);
  void keep_only(MctsNode root);

  std::size_t capacity_;
  std::vector<MctsNode> nodes_;
  std::vector<MctsNode> spare_;
  // The game up to the root.
  std::size_t root_moves_ = 0;
  std::uint64_t root_digest_ = 0;
};

}  // namespace tiaojia
