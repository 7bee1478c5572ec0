#pragma once

#include "engine/frontend/engine.hpp"
#include "protocol/replies.hpp"

namespace tiaojia {

// Parses the line, and writes a remark on any words that were skipped.
protocol::Command read_command(std::string_view line);

struct UgiRequest {
  protocol::Command command;
  // Clients send the whole game again for each move. So a `position` comes as its text, beside an
  // empty command, and only what is new in it is read.
  std::string position_line{};
};

// Carries out UGI and UCI commands and writes their answers. The session decides when.
class UgiInterpreter {
 public:
  explicit UgiInterpreter(Engine& engine) : engine_(engine) {}

  // Anything but `go`. While a search runs, only what changes nothing.
  void execute(const UgiRequest& request, bool searching);
  // Writes the info lines, and returns the line that ends the search, if it has one.
  std::optional<protocol::BestMove> search(const protocol::Go& go, Budget& budget);
  // A `Variant` is not called unknown while more options, such as its file, are still arriving.
  void report_variant_problem();

  // Whether the search ends by itself.
  bool is_bounded(const protocol::Go& go) const;

 private:
  void set_position(std::string_view line);
  void handle(const protocol::Handshake& handshake);
  void handle(const protocol::NewGame& new_game);
  void handle(const protocol::SetOption& option);
  void handle(const protocol::SetPosition& position);
  void handle(const protocol::PlayMoves& play);
  void handle(const protocol::Malformed& malformed);
  void handle(const protocol::Query& query) const;
  void handle(const protocol::Display& display) const;
  static void handle(const protocol::Help& help);
  static void handle(const auto& /*the session's own*/) {}

  protocol::BestMove choose_move(const protocol::Go& go, Budget& budget);
  Limits limits_of(const protocol::Go& go) const;
  protocol::Info info_of(const Report& report, const Budget& budget) const;

  Engine& engine_;
  protocol::Dialect dialect_ = protocol::Dialect::ugi;
  std::string held_position_line_;  // what gave the game as it stands, if more moves may follow
  // The client believes in a position that the engine does not hold.
  bool position_refused_ = false;
  bool moves_refused_ = false;
  bool variant_unchecked_ = false;
};

}  // namespace tiaojia
