#include "engine/rules/rules_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "engine/rules/notation.hpp"

namespace tiaojia {
namespace {

using Sentences = std::vector<std::string>;

// "a1, b1 or c1". There must be a point.
std::string listed_points(const Board& board, Bitboard points, std::string_view conjunction) {
  if (!several(points)) return board.name(lowest(points));
  const Point last = highest(points);
  return fmt::format("{} {} {}", fmt::join(board.names(points ^ bit(last)), ", "), conjunction,
                     board.name(last));
}

std::string pieces_in_words(const Board& board, Bitboard pieces) {
  if (pieces == 0) return "no piece";
  return fmt::format("{} {} on {}", count(pieces), several(pieces) ? "pieces" : "piece",
                     listed_points(board, pieces, "and"));
}

Sentences board_rules(const Board& board) {
  std::vector<std::string> lines;
  for (const Line& line : board.lines()) lines.push_back("(" + board.name(line) + ")");
  return {fmt::format("Pieces stand on the board's {} points, at most one on each.", board.size()),
          "A point is named by its column and its row.",
          "Columns are lettered from a on the left, and rows are numbered from 1 at the bottom.",
          fmt::format("These are all the board's lines, each with its points in order: {}.",
                      fmt::join(lines, ", ")),
          "A line counts just as it is listed, even if it bends or seems to run on into another.",
          "Two points are adjacent if they follow each other on a line."};
}

Sentences start_rules(const Definition& variant) {
  return {describe_position(variant.board, variant.start),
          "Each move by either player adds 1 to the move count."};
}

Sentences move_rules(const Definition& variant) {
  const Switches& rules = variant.switches;
  const auto any_of = [&](Bitboard points) { return listed_points(variant.board, points, "or"); };
  Sentences text{"The players take turns."};
  text.emplace_back(rules.slide ? "On your turn, slide one of your pieces any distance along one "
                                  "line, in either direction, to an empty point. A slide cannot "
                                  "pass over a piece or turn on to another line."
                                : "On your turn, move one of your pieces to an adjacent empty "
                                  "point.");
  if (rules.leap_from != 0) {
    text.push_back(fmt::format(
        "If you have only one piece and it stands on {}, it may instead leap over anything to {}, "
        "if that point is empty. A leap is a move like any other.",
        any_of(rules.leap_from), any_of(rules.leap_line)));
  }
  if (rules.guarded != 0) {
    text.push_back(
        fmt::format("A move may end on {} only if it begins on a point adjacent to an enemy piece.",
                    any_of(rules.guarded)));
  }
  if (!rules.first_move_block) {
    text.emplace_back(
        "While the pieces stand as at the start and the move count is 0, a move is illegal if it "
        "would at once win or lose the game, as by leaving the opponent no move.");
  }
  text.push_back(
      rules.traps == 0
          ? "You may not pass."
          : fmt::format(
                "If you have only one piece, and that piece has nowhere to go and is not on {}, "
                "you must pass. That pass is a legal move. You may not pass at any other time.",
                any_of(rules.traps)));
  return text;
}

Sentences pattern_rules(const Switches& rules) {
  if (!rules.captures()) return {"Nothing is ever captured."};
  Sentences text{
      "A move captures if the moved piece becomes part of a pattern. A pattern is three "
      "consecutive points of one line, read in either direction."};
  if (rules.flank) {
    text.emplace_back(
        "A flank is the moved piece, an enemy piece and another of your pieces, in that order. It "
        "captures the enemy piece.");
  }
  if (rules.carry) {
    text.emplace_back(
        "A carry is an enemy piece, the moved piece and an enemy piece, in that order. It captures "
        "both enemy pieces.");
    if (!rules.carry_last_two) {
      text.emplace_back("A carry does not count while the opponent has exactly two pieces.");
    }
  }
  if (rules.push) {
    text.emplace_back(
        "A push is two of your pieces and then an enemy piece, where either of yours is the moved "
        "piece. It captures the enemy piece.");
  }
  if (rules.clear == Clear::ends) {
    text.emplace_back(
        "A pattern does not count if a piece of either player stands on the same line directly "
        "before or directly after its three points.");
  } else if (rules.clear == Clear::line) {
    text.emplace_back(
        "A pattern does not count if a piece of either player stands anywhere else on its line.");
  }
  text.emplace_back(
      "Patterns are judged after the piece has moved, so the point that it left is empty. All the "
      "patterns that hold the moved piece capture at once, and you cannot decline them. You never "
      "have to choose a move that captures. Your own move never costs you a piece, even if it ends "
      "between two enemy pieces.");
  return text;
}

Sentences capture_rules(const Switches& rules) {
  if (!rules.captures()) return {};
  Sentences text{rules.convert ? "Each captured piece stays on its point and becomes yours."
                               : "Each captured piece is removed from the board."};
  text.emplace_back(
      rules.chain
          ? "Those captures are the move's first wave. Then every piece that the wave captured "
            "counts as the moved piece, on the board as it now stands, and all that these capture "
            "together is the next wave. This goes on until a wave captures nothing."
          : "The move captures nothing more, even if its captures have formed new patterns.");
  if (rules.spare_last) {
    text.push_back(fmt::format(
        "The opponent's last piece cannot be captured: the move is legal, but that piece stays. If "
        "a {} would capture all of the opponent's pieces and they are two or more, you choose one "
        "of them to spare, and capture the rest.",
        rules.chain ? "wave" : "move"));
  }
  if (rules.extra_turn) {
    text.emplace_back(
        "After each move that captured a piece, it is your turn again, and you may move any of "
        "your pieces.");
  }
  return text;
}

Sentences notation_rules(const Definition& variant) {
  const Board& board = variant.board;
  const Move example{board.lines().front()[0], board.lines().front()[1], no_point};
  Sentences text{fmt::format(
      "Write a move as its two points with nothing between them: a move from {} to {} is {}.",
      board.name(example.from), board.name(example.to), to_text(board, example))};
  if (variant.switches.captures() && variant.switches.spare_last) {
    text.emplace_back(
        "If you have to choose a piece to spare, and only then, you must add its point as a third "
        "in the same way.");
  }
  if (variant.switches.traps != 0) {
    text.push_back(fmt::format("Write a pass as {}.", to_text(board, Move::pass())));
  }
  return text;
}

Sentences ending_rules(const Definition& variant) {
  const Switches& rules = variant.switches;
  Sentences text;
  const bool starts_bare = variant.start.own == 0 || variant.start.enemy == 0;
  if (starts_bare || (rules.captures() && !rules.spare_last)) {
    text.emplace_back("You lose as soon as you have no piece.");
  }
  text.emplace_back("You lose if it is your turn and you have no legal move.");
  if (rules.traps != 0) {
    text.push_back(fmt::format(
        "So a blocked lone piece loses only on {}, but two or more blocked pieces lose anywhere.",
        listed_points(variant.board, rules.traps, "or")));
  }
  text.push_back(fmt::format(
      "If nobody has lost, the game is drawn when the move count reaches {}. It is also drawn when "
      "the same board stands for the third time with the same player to move, counting the game's "
      "first position.",
      rules.ply_limit));
  return text;
}

}  // namespace

std::string describe_rules(const Definition& variant) {
  std::string text = variant.name + " is a board game for two players, x and o.";
  const auto add = [&](std::string_view heading, const Sentences& sentences) {
    if (!sentences.empty()) text += fmt::format("\n{}: {}", heading, fmt::join(sentences, " "));
  };
  add("Board", board_rules(variant.board));
  add("Start", start_rules(variant));
  add("Moving", move_rules(variant));
  add("Capturing", pattern_rules(variant.switches));
  add("After a capture", capture_rules(variant.switches));
  add("Notation", notation_rules(variant));
  add("End", ending_rules(variant));
  return text;
}

std::string describe_position(const Board& board, const Position& position) {
  return fmt::format("x has {}. o has {}. The move count is {}, and {} is to move.",
                     pieces_in_words(board, position.pieces(Side::x)),
                     pieces_in_words(board, position.pieces(Side::o)), position.ply,
                     position.side == Side::x ? 'x' : 'o');
}

}  // namespace tiaojia
