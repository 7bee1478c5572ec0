"""The least bot that the manual allows. Its arguments are the game's moves, for both sides.

In place of a move, `crash` raises an exception and `hang` never answers.
"""

import sys
import time

ply = 0
for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("id name Scripted\nugiok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "fen", _, _, number]:
            ply = int(number)
        case ["go", *_]:
            move = sys.argv[1 + ply]
            if move == "crash":
                raise RuntimeError("the bot's own traceback")
            if move == "hang":
                time.sleep(600)
            print(f"bestmove {move}", flush=True)
        case ["quit"]:
            break
