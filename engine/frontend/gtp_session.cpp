#include "engine/frontend/gtp_session.hpp"

#include <fmt/format.h>

#include <map>

#include "engine/frontend/gogui_rules.hpp"
#include "engine/frontend/gtp_clock.hpp"
#include "engine/frontend/options.hpp"
#include "engine/rules/board_text.hpp"
#include "engine/support/text.hpp"
#include "protocol/words.hpp"

namespace tiaojia {
namespace {

namespace gtp = protocol::gtp;

Side side_named(std::string_view word) {
  return gtp::parse_colour(word) == gtp::Colour::black ? Side::x : Side::o;
}

class GtpSession {
 public:
  explicit GtpSession(Engine& engine) : engine_(engine), game_(engine.game()), clicks_(game_) {}

  static bool knows(const std::string& name) { return commands().contains(name); }

  // Throws if the command is refused, which then changes nothing.
  std::string answer(const gtp::Request& request) {
    const auto found = commands().find(request.name);
    if (found == commands().end()) throw std::invalid_argument("unknown command");
    const std::size_t needed = split_blanks(found->second.arguments).size();
    const bool open_ended = found->second.arguments.ends_with("...");
    if (request.arguments.size() < needed || (request.arguments.size() > needed && !open_ended)) {
      throw std::invalid_argument(fmt::format("syntax error: {} takes {}", request.name,
                                              needed == 0 ? "nothing" : found->second.arguments));
    }
    return found->second.run(*this, request);
  }

 private:
  using Request = const gtp::Request&;
  struct Command {
    std::string_view arguments;
    std::function<std::string(GtpSession&, Request)> run;
  };

  static const std::map<std::string, Command>& commands() {
    const auto fixed = [](const char* text) {
      return [text](GtpSession&, Request) { return text; };
    };
    const auto of_game = [](auto describe) {
      return [describe](GtpSession& session, Request) { return describe(session.game_); };
    };
    const auto of_clicks = [](auto describe) {
      return [describe](GtpSession& session, Request) {
        return describe(session.game_, session.clicks_);
      };
    };
    static const std::map<std::string, Command> table{
        {"protocol_version", {"", fixed("2")}},
        {"name", {"", fixed("Tiaojia")}},
        {"version", {"", fixed(TIAOJIA_VERSION)}},
        {"known_command", {"NAME", &GtpSession::known_command}},
        {"list_commands", {"", &GtpSession::list_commands}},
        {"quit", {"", fixed("")}},
        {"boardsize", {"SIZE", &GtpSession::set_board_size}},
        {"clear_board", {"", &GtpSession::clear_board}},
        {"komi", {"POINTS", fixed("")}},
        {"play", {"COLOUR VERTEX", &GtpSession::play_click}},
        {"genmove", {"COLOUR", &GtpSession::generate_click}},
        {"undo", {"", &GtpSession::undo}},
        {"showboard", {"", of_game([](const Game& game) {
                         return "\n" + draw_board(game.variant(), game.position());
                       })}},
        {"time_settings", {"MAIN PERIOD STONES", &GtpSession::set_time}},
        {"time_left", {"COLOUR SECONDS STONES", &GtpSession::set_time_left}},
        {"tiaojia-setoption", {"NAME VALUE...", &GtpSession::change_option}},
        {"gogui-rules_game_id",
         {"", of_game([](const Game& game) { return game.variant().name; })}},
        {"gogui-rules_board_size", {"", of_game([](const Game& game) {
                                      return std::to_string(
                                          gogui::board_size(game.variant().board));
                                    })}},
        {"gogui-rules_side_to_move", {"", of_game([](const Game& game) {
                                        return game.position().side == Side::x ? "black" : "white";
                                      })}},
        {"gogui-rules_board", {"", of_game(gogui::board_rows)}},
        {"gogui-rules_final_result", {"", of_game(gogui::final_result)}},
        {"gogui-rules_legal_moves", {"", of_clicks(gogui::legal_moves)}},
        {"gogui-rules_board_gfx", {"", of_clicks(gogui::board_graphics)}},
    };
    return table;
  }

  const Board& board() const { return game_.variant().board; }

  std::string known_command(Request request) {
    return knows(lower_case(request.arguments[0])) ? "true" : "false";
  }

  std::string list_commands(Request) {
    std::string names;
    for (const auto& [name, command] : commands()) names += name + "\n";
    return names;
  }

  std::string set_board_size(Request request) {
    if (gtp::parse_count(request.arguments[0]) != gogui::board_size(board())) {
      throw std::invalid_argument("unacceptable size");
    }
    return clear_board(request);
  }

  std::string clear_board(Request) {
    engine_.new_game();
    clicks_.drop_pending();
    chosen_.reset();
    clocks_.fill(fresh_clock_);
    return "";
  }

  std::string play_click(Request request) {
    const Side side = side_named(request.arguments[0]);
    const auto point = gogui::point_at(board(), gtp::parse_vertex(request.arguments[1]));
    if (side != game_.position().side || !point || !clicks_.click(*point)) {
      throw std::invalid_argument("illegal move");
    }
    chosen_.reset();
    return "";
  }

  std::string generate_click(Request request) {
    const Side side = side_named(request.arguments[0]);
    if (game_.over()) throw std::invalid_argument("the game is over");
    if (side != game_.position().side) throw std::invalid_argument("it is the other side's turn");
    if (!chosen_) {
      GtpClock& clock = clocks_[static_cast<int>(side)];
      Budget budget;
      budget.start(clock.limits(), engine_.move_overhead_ms);
      chosen_ = engine_.think(budget, clicks_.candidates());
      clock.charge(budget.elapsed().count() / 1000);
    }
    const Point point = ClickGame::clicks_of(*chosen_)[clicks_.pending().size()];
    clicks_.click(point);
    if (clicks_.pending().empty()) chosen_.reset();
    return gogui::vertex_name(board(), point);
  }

  std::string undo(Request) {
    if (!clicks_.undo()) throw std::invalid_argument("cannot undo");
    chosen_.reset();
    return "";
  }

  std::string set_time(Request request) {
    const auto& words = request.arguments;
    fresh_clock_ = {gtp::parse_count(words[0]), gtp::parse_count(words[1]),
                    gtp::parse_count(words[2])};
    clocks_.fill(fresh_clock_);
    return "";
  }

  std::string set_time_left(Request request) {
    const auto& words = request.arguments;
    // A client whose clock has run out may still ask for a move.
    const bool overdrawn = protocol::parse_integer(words[1]).value_or(0) < 0;
    clocks_[static_cast<int>(side_named(words[0]))].set_left(
        overdrawn ? 0 : gtp::parse_count(words[1]), gtp::parse_count(words[2]));
    return "";
  }

  std::string change_option(Request request) {
    // GoGui runs several copies of the program, and would tell only one of them.
    if (lower_case(request.arguments[0]).find("variant") != std::string::npos) {
      throw std::invalid_argument("the variant is chosen on the command line");
    }
    set_option(engine_, request.arguments[0], request.rest);
    return "";
  }

  Engine& engine_;
  Game& game_;
  ClickGame clicks_;
  std::optional<Move> chosen_;  // the move whose clicks genmove is giving
  GtpClock fresh_clock_;
  std::array<GtpClock, 2> clocks_;
};

}  // namespace

bool starts_with_gtp(LineInput& input) {
  while (auto line = input.next()) {
    const auto request = gtp::parse_request(line->text);
    if (!request && !line->too_long) continue;
    input.put_back(std::move(*line));
    return request && GtpSession::knows(request->name) &&
           (request->name != "quit" || !request->id.empty());
  }
  return false;
}

void run_gtp_session(Engine& engine, LineInput& input) {
  GtpSession session(engine);
  while (const auto line = input.next()) {
    auto request = gtp::parse_request(line->text);
    if (!request && !line->too_long) continue;
    if (!request) request.emplace();
    try {
      if (line->too_long) {
        throw std::invalid_argument(
            fmt::format("a line may have at most {} MiB", max_line_bytes >> 20));
      }
      write_line(gtp::success(*request, session.answer(*request)));
      if (request->name == "quit") return;
    } catch (const std::exception& error) {
      write_line(gtp::failure(*request, error.what()));
    }
  }
}

}  // namespace tiaojia
