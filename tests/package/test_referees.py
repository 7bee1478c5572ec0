"""The example referees and the adapter for Cờ gánh bots, as they are installed."""

import copy
import json
import os
import sys

from installed import EXAMPLES, InstalledTest

REFEREES = EXAMPLES / "referees"
sys.path.insert(0, str(REFEREES))

from coganh_referee import CoGanh  # noqa: E402

COGANH = ["-referee", f"cmd={REFEREES}/coganh_referee.py", "name=coganh"]
# It takes any step, but for a forced reply, which it can tell only from the board before.
COURSE_BOT = """
import random
from coganh_referee import CoGanh, NEIGHBOURS, POINTS

def move(prev_board, board, player, remain_time_x, remain_time_o):
    print("bestmove thinking")
    game = CoGanh("", {})
    flat = lambda rows: dict(zip(POINTS, ("o.x"[cell + 1] for row in rows for cell in row)))
    game.board, game.side = flat(board), "o.x"[player + 1]
    if prev_board:
        before, now = flat(prev_board), game.board
        left, = (point for point in POINTS if now[point] == "." != before[point])
        enemy = "o.x"[1 - player]
        if (list(before.values()).count(enemy) == list(now.values()).count(enemy)
                and game.pairs_around(left, enemy)
                and any(now[point] == game.side for point in NEIGHBOURS[left])):
            game.opened = left
    step = random.choice(game.moves())
    return 0.5, (divmod(POINTS.index(step[:2]), 5), divmod(POINTS.index(step[2:]), 5))

print(move(None, undefined, 1, 9, 9))
"""


def perft(game, depth):
    if depth == 1:
        return len(game.moves())
    total = 0
    for move in game.moves():
        after = copy.copy(game)
        after.board = dict(game.board)
        after.play(move)
        total += perft(after, depth - 1)
    return total


class Referees(InstalledTest):
    def responses(self, referee, *lines):
        self.environment["PYTHONPATH"] = os.environ["TIAOJIA_CHESS"]
        output = self.call(REFEREES / referee, text="".join(f"{line}\n" for line in lines))
        return [line.removeprefix("response ") for line in output.splitlines()]

    def test_coganh_has_the_known_move_counts_in_both_readings(self):
        counts = [perft(CoGanh("", {}), depth) for depth in range(1, 6)]
        self.assertEqual(counts, [12, 140, 1727, 20196, 254311])
        self.assertEqual(perft(CoGanh("", {"Reading": "B"}), 5), 254280)

    def test_coganh_encloses_and_counts_pieces_at_the_limit(self):
        self.assertEqual(
            self.responses("coganh_referee.py", "position fen 5/5/1x3/x4/ox3 x 7 - moves b3b2",
                           "query fen", "query result", "query reason",
                           "position fen oo3/5/5/5/x4 x 99 moves a1a2", "query result",
                           "position startpos moves a1a5", "position fen 5/5 x"),
            ["5/5/5/xx3/xx3 o 8 -", "p1win", "captured", "p2win",
             "info string error: a1a5 is illegal",
             "info string error: '5/5 x' is not a position like 'ooooo/o3o/x3o/x3x/xxxxx x 0 -'"])

    def test_a_course_bot_plays_through_the_adapter_even_from_a_forced_reply(self):
        (self.folder / "bot.py").write_text(COURSE_BOT)
        (self.folder / "book.txt").write_text("startpos\no4/5/5/1xo2/xx1x1 o 5 c1\n")
        result = self.play(*COGANH, "-engine", "name=a", "-engine", "name=b", "-each", "tc=100",
                           f"cmd={REFEREES}/coganh_bot.py", "arg=bot.py", "-openings", "book.txt",
                           "-rounds", "8", "-srand", "1")
        self.assertEqual(result["games"], 16)

    def test_chess_knows_each_ending(self):
        endings = {
            "startpos moves f2f3 e7e5 g2g4 d8h4": ["p2win", "checkmate"],
            "startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 2: ["draw", "repetition"],
            "fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1": ["draw", "stalemate"],
            "fen 7k/8/6K1/8/8/8/8/B7 b - - 0 1": ["draw", "insufficient material"],
            "fen 7k/8/5K2/8/8/8/8/R7 w - - 99 80 moves a1a2": ["draw", "fifty moves"],
            "startpos moves e2e4": ["none", "none"]}
        lines = [line for position in endings
                 for line in (f"position {position}", "query result", "query reason")]
        self.assertEqual(self.responses("chess_referee.py", *lines), sum(endings.values(), []))

    def test_a_uci_engine_plays_chess_from_an_epd_book(self):
        self.environment["PYTHONPATH"] = os.environ["TIAOJIA_CHESS"]
        (self.folder / "book.epd").write_text('7k/8/5K2/8/8/8/8/R7 w - - bm Kg6; id "rook";\n')
        self.play("-referee", f"cmd={REFEREES}/chess_referee.py", "name=chess", "-engine", "name=a",
                  "-engine", "name=b", "-each", "cmd=/usr/games/stockfish", "proto=uci", "depth=12",
                  "-openings", "book.epd")
        lines = self.call("tiaojia-arena", "export", "-format", "jsonl").splitlines()
        games = map(json.loads, lines)
        self.assertEqual([(game["opening"], game["result"], game["detail"]) for game in games],
                         [("7k/8/5K2/8/8/8/8/R7 w - - 0 1", "p1win", "checkmate")] * 2)

    def chess_games(self, book: str, text: str, *keys: str) -> list[dict[str, str]]:
        self.environment["PYTHONPATH"] = os.environ["TIAOJIA_CHESS"]
        (self.folder / book).write_text(text)
        self.play("-referee", f"cmd={REFEREES}/chess_referee.py", "name=chess", "-engine", "name=a",
                  "-engine", "name=b", "-each", "cmd=/usr/games/stockfish", "proto=uci", "depth=6",
                  *keys, "-openings", book, "-maxmoves", "3", "-db", f"{book}.db")
        lines = self.call("tiaojia-arena", "export", "-format", "jsonl", "-db", f"{book}.db")
        return list(map(json.loads, lines.splitlines()))

    def test_a_chess_book_may_be_in_san(self) -> None:
        opening = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
        for book, text in {"a.pgn": '[Variant "Standard"]\n\n1. e4 e5 2. Nf3! Nc6 *\n',
                           "b.txt": "1. e4 e5 2. Nf3 Nc6\n", "c.txt": "e4 e5 Nf3 Nc6\n"}.items():
            self.assertEqual(self.chess_games(book, text)[0]["opening"], opening)

    def test_an_epd_line_keeps_its_fifty_move_count(self) -> None:
        game = self.chess_games("a.epd", "4k3/8/8/8/8/8/R7/4K3 w - - hmvc 98; fmvn 80;\n")[0]
        self.assertEqual((game["opening"], game["plies"], game["detail"]),
                         ("4k3/8/8/8/8/8/R7/4K3 w - - 98 80", 2, "fifty moves"))

    def test_a_chess960_book_plays(self) -> None:
        text = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1\n"
        self.assertEqual([game["plies"] for game in self.chess_games("a.epd", text)], [6, 6])

    def test_castling_is_no_forfeit_whatever_the_engines_were_told_of_chess960(self) -> None:
        # In each position only castling mates at once.
        for book, fen, option, move in [
                ("a.epd", "8/8/8/4N3/8/8/6Q1/k3K2R w K - 0 1", "true", "e1g1"),
                ("b.epd", "8/8/8/5N2/8/8/Q7/RK3k2 w A - 0 1", "false", "b1a1")]:
            game = self.chess_games(book, fen, f"option.UCI_Chess960={option}")[0]
            self.assertEqual((game["moves"], game["detail"]), (move, "checkmate"))

    def test_a_chess_engine_in_our_game_is_named_before_it_plays(self):
        self.environment["PATH"] += ":/usr/games"
        warnings = self.call("sh", "-c", "tiaojia-arena run -engine cmd=stockfish proto=uci "
                             "-engine cmd=tiaojia -each depth=1 timeout=2 -srand 1 2>&1 >/dev/null")
        self.assertIn("stockfish gave no legal move in a trial of tiaojiaqi", warnings)
