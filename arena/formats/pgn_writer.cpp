#include "arena/formats/pgn_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/move_comment.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "arena/formats/pgn_reader.hpp"
#include "arena/model/game_course.hpp"

namespace tiaojia::arena {
namespace {

void write_tag(std::string& pgn, std::string_view name, std::string_view value) {
  pgn.append("[").append(name).append(" \"");
  for (const char c : valid_utf8(value)) {
    if (c == '\n') {
      pgn += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
      pgn += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      pgn.append(c == '"' || c == '\\' ? "\\" : "") += c;
    }
  }
  pgn += "\"]\n";
}

/// In cutechess-cli's words, which scripts look for.
std::string_view termination_of(EndReason reason) {
  switch (reason) {
    case EndReason::unknown:
      return "";
    case EndReason::adjudication:
      return "adjudication";
    case EndReason::time:
      return "time forfeit";
    case EndReason::illegal_move:
      return "illegal move";
    case EndReason::crash:
      return "abandoned";
    case EndReason::stall:
      return "stalled connection";
    default:
      return "normal";
  }
}

/// The plies before the opening position, counted so that player 1 moves at an even number.
std::int64_t first_ply(std::string_view fen) {
  const std::vector<std::string_view> fields = split_at(fen);
  std::uint32_t count = 0;
  if (fields.size() >= 3) {
    std::from_chars(fields.back().data(), fields.back().data() + fields.back().size(), count);
  }
  const bool counts_plies = fields.size() == 3;  // Chess counts whole moves, from 1.
  const std::int64_t moves = counts_plies ? count / 2 : std::max(count, 1U) - 1;
  return 2 * moves + (fields.size() >= 2 && (fields[1] == "o" || fields[1] == "b") ? 1 : 0);
}

void write_moves(std::string& pgn, const GameRecord& game, const std::vector<int>& movers,
                 bool escaped) {
  constexpr std::size_t line_width = 79;
  std::size_t line_start = pgn.size();
  const auto write = [&](std::string_view text) {
    if (pgn.size() > line_start) {
      // A line that starts with # would be read as a remark.
      const bool fits = pgn.size() - line_start + 1 + text.size() <= line_width || text[0] == '#';
      pgn += fits ? ' ' : '\n';
      if (!fits) line_start = pgn.size();
    }
    pgn += text;
  };
  std::int64_t ply = first_ply(game.opening);
  bool follows_white = false;
  for (std::size_t i = 0; const std::string_view word : split_at(game.moves)) {
    const std::string move = escaped ? escaped_move(word) : std::string(word);
    // The same side moves again, so skip the other side's ply.
    if (i < movers.size() && (movers[i] == 1) != (ply % 2 == 0)) ++ply;
    if (ply % 2 == 0 || !follows_white) {
      write(fmt::format("{}{} {}", ply / 2 + 1, ply % 2 == 0 ? "." : "...", move));
    } else {
      write(move);
    }
    follows_white = ply % 2 == 0;
    if (i < game.stats.size() && game.stats[i] != MoveStats{}) {
      follows_white = false;
      write("{" + move_comment(game.stats[i]) + "}");
    }
    ++i;
    ++ply;
  }
  write(score_text(game.result));
}

std::string time_control_of(const PlayerRecord& player) {
  for (const std::string_view limit : split_at(player.limits)) {
    if (limit.starts_with("tc=")) return std::string(limit.substr(3));
  }
  return "";
}

NamedValues::iterator find_tag(NamedValues& tags, std::string_view name) {
  return std::ranges::find_if(tags, [&](const auto& tag) { return same_tag(tag.first, name); });
}

}  // namespace

NamedValues derived_pgn_tags(const GameRecord& game) {
  std::string date = game.started.size() >= 10 ? game.started.substr(0, 10) : "????.??.??";
  std::ranges::replace(date, '-', '.');
  NamedValues tags = {{"Site", "?"},
                      {"Date", date},
                      {"Round", game.round > 0 ? std::to_string(game.round) : "?"},
                      {"PlyCount", std::to_string(count_plies(game.moves))}};
  if (game.reason != EndReason::unknown) {
    tags.emplace_back("Termination", termination_of(game.reason));
  }
  return tags;
}

std::string to_pgn(const PortableGame& game) {
  const GameRecord& record = game.record;
  NamedValues others = derived_pgn_tags(record);
  for (const auto& tag : record.tags) {
    const auto derived = find_tag(others, tag.first);
    (derived == others.end() ? others.emplace_back() : *derived) = tag;
  }
  std::string pgn;
  const auto write_known = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) write_tag(pgn, name, value);
  };
  const auto write_identity = [&](const std::string& name, const Identity& identity) {
    if (identity.name != identity.label) write_tag(pgn, name + "Name", identity.name);
    write_known(name + "Id", identity.fingerprint);
  };
  // The standard fixes the order of the first seven.
  const auto after_round = others.begin() + 3;
  write_tag(pgn, "Event", game.event);
  for (auto tag = others.begin(); tag != after_round; ++tag)
    write_tag(pgn, tag->first, tag->second);
  write_tag(pgn, "White", game.p1.label);
  write_tag(pgn, "Black", game.p2.label);
  write_tag(pgn, "Result", score_text(record.result));
  write_tag(pgn, "Variant", game.variant.label);
  if (!record.opening.empty()) write_tag(pgn, "SetUp", "1");
  write_known("FEN", record.opening);
  for (auto tag = after_round; tag != others.end(); ++tag) write_tag(pgn, tag->first, tag->second);
  if (record.reason != EndReason::unknown) write_tag(pgn, "Reason", name_of(record.reason));
  write_known("ReasonDetail", record.detail);
  write_known("Started", record.started);
  write_known("EventId", game.event_uid);
  write_tag(pgn, "GameNumber", std::to_string(record.number));
  if (record.pair != 0) write_tag(pgn, "Pair", std::to_string(record.pair));
  write_identity("White", game.p1);
  write_identity("Black", game.p2);
  write_identity("Variant", game.variant);
  write_known("VariantRules", game.rules);
  const bool escaped = !std::ranges::all_of(split_at(record.moves), is_pgn_move);
  if (escaped) write_tag(pgn, "EscapedMoves", "1");
  pgn += '\n';
  write_moves(pgn, record, movers_of(record, definition_of(game)), escaped);
  return pgn += "\n\n";
}

std::string to_pgn(const GameRecord& game, const EventRecord& event, const VariantRecord& variant,
                   const PlayerRecord& p1, const PlayerRecord& p2, bool with_private) {
  PortableGame portable = portable_game(game, event, variant, p1, p2, with_private);
  NamedValues& tags = portable.record.tags;
  const std::string first = time_control_of(p1);
  const std::string second = time_control_of(p2);
  if (first != second) {
    tags.emplace_back("WhiteTimeControl", first.empty() ? "-" : first);
    tags.emplace_back("BlackTimeControl", second.empty() ? "-" : second);
  } else if (!first.empty()) {
    tags.emplace_back("TimeControl", first);
  }
  return to_pgn(portable);
}

}  // namespace tiaojia::arena
