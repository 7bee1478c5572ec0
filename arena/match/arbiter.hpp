#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/model/records.hpp"
#include "engine/rules/error.hpp"

namespace tiaojia::arena {

/// The rules of a game, as the referee, books and openings ask them. It holds one game at a time,
/// and positions and moves are text. What the rules refuse throws RulesError and changes nothing.
class Arbiter {
 public:
  virtual ~Arbiter() = default;

  /// Begins a game at a position, or with an empty one at the usual start.
  virtual void start(std::string_view position) = 0;
  virtual void play(std::string_view move) = 0;
  /// The move as play() takes it, for one that a book may write in another way, such as Nf3.
  virtual std::string spelled_for_play(std::string_view move) const { return std::string(move); }

  /// What players who have these options must set them to for this game, such as UCI_Chess960.
  virtual NamedValues options_for_players() const { return {}; }

  /// Where the game began; empty for the usual start.
  virtual const std::string& opening() const = 0;
  /// The moves since then, parted by single blanks.
  virtual const std::string& moves() const = 0;
  /// What start() takes to come here again.
  virtual std::string position() const = 0;
  /// If not, position() is the opening, "moves" and the moves, and a game that starts there has
  /// them.
  virtual bool describes_positions() const { return true; }
  /// 0 for player 1.
  virtual int mover() const = 0;
  /// Counts those before the opening too.
  virtual int ply() const = 0;
  /// Player 1's pieces less player 2's, if the rules know of pieces.
  virtual int material_lead() const { return 0; }
  /// Nothing while the game goes on.
  virtual std::optional<Ruling> outcome() const = 0;
  virtual std::vector<std::string> legal_moves() const = 0;

  /// The moves that a random opening may take, in an order that never changes.
  virtual std::vector<std::string> opening_moves() const = 0;
  /// Whether a random opening may end here, without deciding its pair by luck.
  virtual bool is_calm() const = 0;
};

}  // namespace tiaojia::arena
