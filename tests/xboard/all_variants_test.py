"""Plays a game of every built-in variant by mouse, with an undo, then saves it and loads it."""

import json
import subprocess

from desktop import XBoardTest
from games import BIN, ask, scripted

PLIES = 40


def greedy_game(variant):
    """The moves, and the plies at which White has to click."""
    moves, turns = [], []
    while legal := ask(variant, moves, "query moves").split():
        if ask(variant, moves, "query p1turn") == "true" and legal != ["0000"]:
            if len(moves) >= PLIES:
                break
            turns.append(len(moves))
        moves.append(ask([*variant, "--strategy", "greedy"], moves,
                         f"setoption name Seed value {len(moves)}\ngo depth 1"))
    return moves, turns


class AllVariants(XBoardTest):
    def check(self, variant):
        moves, turns = greedy_game(variant)
        self.open(variant, scripted(*moves), "-saveGameFile", "game.pgn")
        for index, ply in enumerate(turns):
            self.expect_board(moves[:ply])
            if index == len(turns) // 2 and index:
                self.keys("ctrl+x")
                self.expect_board(moves[:turns[index - 1]])
                self.play(moves[turns[index - 1]])
                self.expect_board(moves[:ply])
            self.play(moves[ply])
        self.expect_board(moves)
        self.quit()
        self.open(variant, scripted(), "-loadGameFile", "game.pgn")
        self.expect_board(moves)


for entry in json.loads(subprocess.check_output([BIN / "tiaojia", "variants", "--json"])):
    setattr(AllVariants, f"test_{entry['name']}",
            lambda self, name=entry["name"]: self.check(["--variant", name]))
