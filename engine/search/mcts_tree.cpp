#include "engine/search/mcts_tree.hpp"

namespace tiaojia {

MctsTree::MctsTree(int megabytes)
    : capacity_((static_cast<std::size_t>(megabytes) << 20) / 2 / sizeof(MctsNode)) {
  nodes_.reserve(capacity_);
  spare_.reserve(capacity_);
}

void MctsTree::root_at(const Game& game, std::span<const Move> moves) {
  const MctsNode* known = find(game);
  root_moves_ = game.moves().size();
  root_digest_ = game.history().digest(root_moves_);
  if (known != nullptr && std::ranges::equal(children(*known), moves, {}, &MctsNode::move)) {
    keep_only(*known);
    return;
  }
  nodes_.assign(1, {});
  expand(root(), moves);
}

void MctsTree::expand(MctsNode& node, std::span<const Move> moves) {
  if (nodes_.size() + moves.size() > capacity_) return;
  node.first_child = static_cast<std::uint32_t>(nodes_.size());
  node.child_count = static_cast<std::uint16_t>(moves.size());
  for (const Move move : moves) nodes_.push_back({.move = move});
}

const MctsNode* MctsTree::find(const Game& game) {
  if (nodes_.empty() || game.moves().size() < root_moves_ ||
      game.history().digest(root_moves_) != root_digest_) {
    return nullptr;
  }
  const MctsNode* node = &root();
  for (const Move move : std::span(game.moves()).subspan(root_moves_)) {
    const auto options = children(*node);
    const auto child = std::ranges::find(options, move, &MctsNode::move);
    if (child == options.end()) return nullptr;
    node = &*child;
  }
  return node;
}

void MctsTree::keep_only(MctsNode root) {
  spare_.assign(1, root);
  for (std::size_t index = 0; index < spare_.size(); ++index) {
    const auto kept = children(spare_[index]);
    spare_[index].first_child = static_cast<std::uint32_t>(spare_.size());
    spare_.insert(spare_.end(), kept.begin(), kept.end());
  }
  nodes_.swap(spare_);
}

}  // namespace tiaojia
