#!/usr/bin/env python3
"""A first bot for tiaojia-arena. It needs no rules: run it with sendmoves=true."""

import random
import sys


def choose_move(fen: str, moves: list[str]) -> str:
    """Return one of the legal moves. Your strategy goes here.

    `fen` is "BOARD SIDE PLY", such as "ooooo/5/5/5/xxxxx x 0", and a move is like "c1c3".
    """
    return random.choice(moves)


def say(line: str) -> None:
    # Without the flush the line would wait in a buffer, and the bot would lose on time.
    print(line, flush=True)


def main() -> None:
    fen = ""
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                say("id name Starter")
                say("option name Seed type spin default 0 min 0 max 2147483647")
                say("ugiok")
            case ["setoption", "name", "Seed", "value", seed]:
                random.seed(int(seed))
            case ["isready"]:
                say("readyok")
            case ["position", "fen", *words]:
                fen = " ".join(words)
            case ["go", *words]:
                if "searchmoves" not in words:
                    sys.exit("this bot needs sendmoves=true")
                moves = words[words.index("searchmoves") + 1:]
                say(f"bestmove {choose_move(fen, moves)}")
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
