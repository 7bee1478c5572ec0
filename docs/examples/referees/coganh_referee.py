#!/usr/bin/env python3
"""Cờ gánh for tiaojia-arena. A FEN is "ooooo/o3o/x3o/x3x/xxxxx x 0 -": the ranks from 5 down, the
side to move, the plies played, and the point to which the reply must go (mở), if there is one."""

import re

from ugi_referee import serve

START = "ooooo/o3o/x3o/x3x/xxxxx x 0 -"
PLY_LIMIT = 100
POINTS = [file + rank for rank in "12345" for file in "abcde"]


def steps_from(point: str) -> dict[tuple[int, int], str]:
    rank, file = divmod(POINTS.index(point), 5)
    return {(up, right): POINTS[5 * (rank + up) + file + right]
            for up in (-1, 0, 1) for right in (-1, 0, 1)
            if (up or right) and 0 <= rank + up < 5 and 0 <= file + right < 5
            and not (up and right and (rank + file) % 2)}


STEPS = {point: steps_from(point) for point in POINTS}
NEIGHBOURS = {point: list(steps.values()) for point, steps in STEPS.items()}
OPPOSITE_PAIRS = {point: [(one, steps[-up, -right]) for (up, right), one in steps.items()
                          if (up, right) > (0, 0) and (-up, -right) in steps]
                  for point, steps in STEPS.items()}


class CoGanh:
    def __init__(self, fen: str, options: dict[str, str]) -> None:
        fields = re.fullmatch(r"([xo1-5/]+) ([xo])(?: (\d+))?(?: ([a-e][1-5]|-))?", fen or START)
        ranks = re.sub(r"\d", lambda run: "." * int(run[0]), fields[1]).split("/") if fields else []
        if not fields or [len(rank) for rank in ranks] != [5] * 5:
            raise ValueError(f"'{fen}' is not a position like '{START}'")
        self.board = dict(zip(POINTS, "".join(reversed(ranks))))
        self.side, self.ply, self.opened = fields[2], int(fields[3] or 0), fields[4] or "-"
        self.captures_open = options.get("Reading", "A").upper() == "B"

    def p1turn(self) -> bool:
        return self.side == "x"

    def moves(self) -> list[str]:
        return [start + end for start in POINTS if self.board[start] == self.side
                for end in NEIGHBOURS[start]
                if self.board[end] == "." and self.opened in ("-", end)]

    def pairs_around(self, point: str, side: str) -> list[str]:
        return [piece for pair in OPPOSITE_PAIRS[point]
                if self.board[pair[0]] == self.board[pair[1]] == side for piece in pair]

    def enclosed(self, side: str) -> set[str]:
        """The pieces whose group has no empty neighbour (vây)."""
        stuck = {point for point in POINTS if self.board[point] == side}
        airy = [point for point in POINTS if self.board[point] == "."]
        while airy:
            freed = stuck.intersection(NEIGHBOURS[airy.pop()])
            stuck -= freed
            airy += freed
        return stuck

    def play(self, move: str) -> None:
        if move not in self.moves():
            raise ValueError(f"{move} is illegal")
        start, end, enemy = move[:2], move[2:], "o" if self.side == "x" else "x"
        self.board[start], self.board[end] = ".", self.side
        carried = self.pairs_around(end, enemy)
        self.board.update(dict.fromkeys(carried, self.side))
        enclosed = self.enclosed(enemy)
        self.board.update(dict.fromkeys(enclosed, self.side))
        opens = ((self.captures_open or not (carried or enclosed))
                 and self.pairs_around(start, self.side)
                 and any(self.board[point] == enemy for point in NEIGHBOURS[start]))
        self.side, self.ply, self.opened = enemy, self.ply + 1, start if opens else "-"

    def fen(self) -> str:
        ranks = ["".join(self.board[file + rank] for file in "abcde") for rank in "54321"]
        board = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(ranks))
        return f"{board} {self.side} {self.ply} {self.opened}"

    def outcome(self) -> tuple[str, str] | None:
        x, o = (list(self.board.values()).count(side) for side in "xo")
        if x and o and self.ply < PLY_LIMIT:
            return None if self.moves() else ("p2win" if self.p1turn() else "p1win", "blocked")
        result = "p1win" if x > o else "p2win" if o > x else "draw"
        return result, "ply-limit" if x and o else "captured"


if __name__ == "__main__":
    serve(CoGanh, ("Reading type combo default A var A var B",))
