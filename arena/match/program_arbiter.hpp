#pragma once

#include "arena/match/engine_keeper.hpp"

namespace tiaojia::arena {

/// The referee crashed, hung or made no sense. That is no player's fault, and its arbiter is of no
/// more use.
struct RefereeFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The program of -referee, and the optional queries that it answers.
struct RefereeProgram {
  EngineSettings settings;
  HostMaker make_host;
  bool lists_moves = false;
  bool gives_positions = false;
  bool reads_moves = false;
  bool sets_options = false;
  std::vector<protocol::OptionDeclaration> options{};
  std::string lack_of_variant{};
};

/// Starts the program once, to learn what it answers. Throws RefereeFault.
RefereeProgram try_referee(EngineSettings settings, HostMaker make_host, const FileWatch* watch);

/// Rules that a child program knows, asked over UGI. Any call may throw RefereeFault.
class ProgramArbiter : public Arbiter {
 public:
  /// The variant must have a referee.
  explicit ProgramArbiter(const PlayedVariant& variant);

  void start(std::string_view position) override;
  void play(std::string_view move) override;
  std::string spelled_for_play(std::string_view move) const override;
  NamedValues options_for_players() const override;

  const std::string& opening() const override { return opening_; }
  const std::string& moves() const override { return moves_; }
  std::string position() const override;
  bool describes_positions() const override { return program_->gives_positions; }
  int mover() const override { return state_.mover; }
  int ply() const override { return count_plies(moves_); }
  std::optional<Ruling> outcome() const override { return state_.outcome; }
  /// None if the referee does not list them.
  std::vector<std::string> legal_moves() const override { return state_.legal_moves; }
  /// All legal moves, sorted as text.
  std::vector<std::string> opening_moves() const override;
  bool is_calm() const override { return true; }

 private:
  struct State {
    int mover = 0;
    std::optional<Ruling> outcome{};
    std::vector<std::string> legal_moves{};
  };

  /// Throws RulesError if the referee says `info string error`.
  State state_at(std::string_view opening, std::string_view moves);
  Ruling ruling();

  std::shared_ptr<const RefereeProgram> program_;
  EngineKeeper keeper_;
  Engine* engine_;
  std::string start_position_;
  std::string opening_;
  std::string moves_;
  State state_;
};

}  // namespace tiaojia::arena
