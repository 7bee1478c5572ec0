#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/model/records.hpp"
#include "engine/rules/error.hpp"

namespace tiaojia::arena {

/// The rules of a game, for the referee, books and openings. It holds one game at a time. Positions
/// and moves are text. An illegal position or move throws RulesError and changes nothing.
class Arbiter {
 public:
  virtual ~Arbiter() = default;

  /// Begins a game at a position. An empty position means the usual start.
  virtual void start(std::string_view position) = 0;
  virtual void play(std::string_view move) = 0;
  /// Converts a book's spelling of a move, such as Nf3, to the spelling that play() takes.
  virtual std::string spelled_for_play(std::string_view move) const { return std::string(move); }

  /// Options to set for this game in each player that declares them, such as UCI_Chess960.
  virtual NamedValues options_for_players() const { return {}; }

  /// Where the game began; empty for the usual start.
  virtual const std::string& opening() const = 0;
  /// The moves since the opening, separated by single spaces.
  virtual const std::string& moves() const = 0;
  /// The current position, in the form that start() takes.
  virtual std::string position() const = 0;
  /// If false, position() is "OPENING moves MOVES", and a game started there includes those moves.
  virtual bool describes_positions() const { return true; }
  /// 0 for player 1.
  virtual int mover() const = 0;
  /// Includes the plies before the opening position.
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
