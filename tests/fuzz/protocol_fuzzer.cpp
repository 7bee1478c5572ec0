#include <variant>

#include "protocol/commands.hpp"
#include "protocol/gtp.hpp"
#include "protocol/replies.hpp"
#include "protocol/words.hpp"
#include "tests/fuzz/fuzzer.hpp"

void tiaojia::test::check_input(std::string_view text) {
  using namespace protocol;
  text = text.substr(0, text.find('\n'));

  const Command command = parse_command(text);
  if (const auto* go = std::get_if<Go>(&command)) {
    const std::string line = to_line(*go, Dialect::ugi);
    const Command again = parse_command(to_line(*go, Dialect::uci));
    require(std::holds_alternative<Go>(again) && to_line(std::get<Go>(again), Dialect::ugi) == line,
            "go means the same in both dialects");
  }
  if (const auto* position = std::get_if<SetPosition>(&command)) {
    require(std::holds_alternative<SetPosition>(parse_command(to_line(*position))),
            "a position can be sent on");
  }

  const Reply reply = parse_reply(text);
  if (const auto* info = std::get_if<Info>(&reply)) {
    const Reply again = parse_reply(to_line(*info));
    const auto* same = std::get_if<Info>(&again);
    require(same != nullptr && same->score == info->score && same->depth == info->depth &&
                same->nodes == info->nodes,
            "the statistics that are stored read back as themselves");
  }

  const auto request = gtp::parse_request(text);
  if (!request) return;
  require(gtp::failure(*request, request->rest).find("\n\n") == std::string::npos,
          "no blank line ends an answer early");
  if (!request->arguments.empty()) {
    const std::string& word = request->arguments[0];
    const auto unless_refused = [&](const auto& check) {
      try {
        check();
      } catch (const ProtocolError&) {
        return;
      }
    };
    unless_refused([&] { gtp::parse_colour(word); });
    unless_refused([&] { require(gtp::parse_count(word) >= 0, "a count is not negative"); });
    unless_refused([&] {
      const std::string vertex = gtp::to_text(gtp::parse_vertex(word));
      require(gtp::to_text(gtp::parse_vertex(vertex)) == vertex, "a vertex reads back as itself");
    });
  }
}
