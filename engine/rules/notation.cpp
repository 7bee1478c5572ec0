#include "engine/rules/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "engine/rules/error.hpp"
#include "engine/rules/moves.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {
namespace {

// Adds one rank's x pieces to `own` and its o pieces to `enemy`.
void read_rank(const Board& board, std::string_view text, int rank, Position& position) {
  int file = 0;
  const auto fill = [&](char symbol) {
    if (file == board.width()) {
      throw RulesError(fmt::format("rank {} has more than {} cells", rank + 1, board.width()));
    }
    const auto point = board.at({file, rank});
    if (point.has_value() == (symbol == '-')) {
      throw RulesError(fmt::format("{}{} is {}", static_cast<char>('a' + file), rank + 1,
                                   point ? "a point and cannot be '-'" : "no point: write '-'"));
    }
    if (symbol == 'x') position.own |= bit(*point);
    if (symbol == 'o') position.enemy |= bit(*point);
    ++file;
  };
  for (const char symbol : text) {
    if (symbol >= '1' && symbol <= '9') {
      for (int i = 0; i < symbol - '0'; ++i) fill(' ');
    } else if (symbol == 'x' || symbol == 'o' || symbol == '-') {
      fill(symbol);
    } else {
      throw RulesError(fmt::format("rank {} is {}, but may hold only x, o, - and 1 to 9", rank + 1,
                                   excerpt(text)));
    }
  }
  if (file != board.width()) {
    throw RulesError(fmt::format("rank {} has {} cells, not {}", rank + 1, file, board.width()));
  }
}

Position read_fen(const Board& board, std::string_view fen) {
  const auto fields = split_blanks(fen);
  if (fields.size() != 2 && fields.size() != 3) throw RulesError("expected BOARD SIDE [PLY]");

  std::string_view ranks = fields[0];
  if (const auto found = std::ranges::count(ranks, '/') + 1; found != board.height()) {
    throw RulesError(fmt::format("the board has {} ranks, not {}", board.height(), found));
  }
  Position position;
  for (int rank = board.height() - 1; rank >= 0; --rank) {
    const auto end = ranks.find('/');
    read_rank(board, ranks.substr(0, end), rank, position);
    ranks.remove_prefix(end + 1);
  }
  if (position.occupied() == 0) throw RulesError("the board is empty");

  if (fields[1] == "o") {
    position = {position.enemy, position.own, 0, Side::o};
  } else if (fields[1] != "x") {
    throw RulesError(fmt::format("the side to move is x or o, not {}", excerpt(fields[1])));
  }
  if (fields.size() == 3) {
    const char* begin = fields[2].data();
    const char* end = begin + fields[2].size();
    const auto [stop, error] = std::from_chars(begin, end, position.ply);
    if (error != std::errc{} || stop != end || position.ply < 0 || position.ply > max_ply) {
      throw RulesError(
          fmt::format("the ply is a number from 0 to {}, not {}", max_ply, excerpt(fields[2])));
    }
  }
  return position;
}

Move read_move(const Board& board, std::string_view text) {
  if (text == "0000") return Move::pass();
  if (text.size() != 4 && text.size() != 6) throw RulesError("a move is two points, such as c1c3");
  return {board.point(text.substr(0, 2)), board.point(text.substr(2, 2)),
          text.size() == 6 ? board.point(text.substr(4)) : no_point};
}

std::string why_illegal(const Variant& variant, const Position& position, Move move) {
  const Board& board = variant.board;
  if (!can_move(variant, position)) return "the game is over";
  if (move.is_pass()) return "only a blocked lone piece passes";
  if (!contains(position.own, move.from)) {
    return fmt::format("{} has no piece on {}", position.side == Side::x ? 'x' : 'o',
                       board.name(move.from));
  }
  if (contains(position.occupied(), move.to)) return board.name(move.to) + " is occupied";
  if (!contains(destinations(variant, position, move.from), move.to)) {
    return fmt::format("the piece on {} cannot reach {}", board.name(move.from),
                       board.name(move.to));
  }
  const Bitboard sparable = find_capture(variant, position, move.from, move.to).sparable;
  if (sparable == 0 && move.spared != no_point) return "there is no piece to spare";
  if (sparable != 0 && (move.spared == no_point || !contains(sparable, move.spared))) {
    return fmt::format("add the piece to spare: {}", fmt::join(board.names(sparable), " or "));
  }
  return "the first move may not block the opponent";
}

}  // namespace

Position parse_fen(const Board& board, std::string_view fen) {
  try {
    return read_fen(board, lower_case(fen));
  } catch (const RulesError& error) {
    throw RulesError(fmt::format("bad FEN {}: {}", excerpt(fen), error.what()));
  }
}

std::string to_fen(const Board& board, const Position& position) {
  std::string fen;
  for (int rank = board.height() - 1; rank >= 0; --rank) {
    for (int file = 0; file < board.width(); ++file) {
      const auto point = board.at({file, rank});
      if (!point) {
        fen += '-';
      } else if (contains(position.occupied(), *point)) {
        fen += contains(position.pieces(Side::x), *point) ? 'x' : 'o';
      } else if (!fen.empty() && fen.back() >= '1' && fen.back() <= '8') {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    if (rank > 0) fen += '/';
  }
  return fen + (position.side == Side::x ? " x " : " o ") + std::to_string(position.ply);
}

Move parse_move(const Variant& variant, const Position& position, std::string_view text) {
  try {
    const Move move = read_move(variant.board, text);
    if (is_legal(variant, position, move)) return move;
    throw RulesError(why_illegal(variant, position, move));
  } catch (const RulesError& error) {
    throw RulesError(fmt::format("illegal move {}: {}", excerpt(text), error.what()));
  }
}

std::string to_text(const Board& board, Move move) {
  if (move.is_pass()) return "0000";
  return board.name(move.from) + board.name(move.to) +
         (move.spared == no_point ? "" : board.name(move.spared));
}

}  // namespace tiaojia
