#pragma once

#include "arena/match/arbiter.hpp"
#include "engine/rules/game.hpp"

namespace tiaojia::arena {

/// The rules of engine/rules.
class BuiltinArbiter : public Arbiter {
 public:
  explicit BuiltinArbiter(Game game);

  void start(std::string_view position) override;
  void play(std::string_view move) override;

  const std::string& opening() const override { return opening_; }
  const std::string& moves() const override { return moves_; }
  std::string position() const override { return game_.fen(); }
  int mover() const override { return static_cast<int>(game_.position().side); }
  int ply() const override { return game_.position().ply; }
  int material_lead() const override {
    return count(game_.position().pieces(Side::x)) - count(game_.position().pieces(Side::o));
  }
  std::optional<Ruling> outcome() const override;
  std::vector<std::string> legal_moves() const override;

  /// The moves that capture nothing.
  std::vector<std::string> opening_moves() const override;
  /// True if the side to move can neither capture nor win at once.
  bool is_calm() const override;

 protected:
  Game game_;

 private:
  void describe_game();
  void note_move(Move move);

  std::string opening_;
  std::string moves_;
};

}  // namespace tiaojia::arena
