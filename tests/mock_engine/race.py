"""A race to 21 in steps of 1 or 2, as a referee and as a player. Each argument is KEY=VALUE.

without=A,B   does not know these queries
fault=NAME    misbehaves when asked about a game of `at` (default 3) moves or more
once=FILE     but only if this process is the one to create the file
goal=N        the total that wins
"""

import os
import sys
import time

GIVEN = dict(word.split("=", 1) for word in sys.argv[1:])
# No PGN reader would take these for moves.
STEPS = {"1": 1, "(2)": 2}


def is_time_for_fault(plies: int) -> bool:
    if "fault" not in GIVEN or plies < int(GIVEN.get("at", "3")):
        return False
    if "once" in GIVEN and os.path.exists(GIVEN["once"]):
        return False
    open(GIVEN.get("once", os.devnull), "w").close()
    return True


def respond(topic: str, total: int, side: int, plies: int) -> None:
    over = total >= int(GIVEN.get("goal", "21"))
    answers = {"p1turn": str(side == 1).lower(), "gameover": str(over).lower(),
               "result": f"p{3 - side}win" if over else "none", "fen": f"{total};#, {side}",
               "moves": "" if over else " ".join(STEPS), "reason": "came first"}
    if topic == GIVEN.get("on", "gameover") and is_time_for_fault(plies):
        match GIVEN["fault"]:
            case "crash":
                sys.exit("referee broke")
            case "hang":
                time.sleep(1000)
            case "slow":
                time.sleep(0.3)
            case "silent":
                return
            case "twice":
                print("response false")
            case "refuse":
                print("info string error: no")
            case text:
                answers[topic] = text
    if topic not in GIVEN.get("without", "").split(","):
        print("response", answers[topic])


def main() -> None:
    total, side, plies = 0, 1, 0
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("option name Level type spin default 1 min 1 max 9\nugiok")
            case ["isready"]:
                print("readyok")
            case ["position", kind, *words]:
                total, side = (int(words[0][:-3]), int(words[1])) if kind == "fen" else (0, 1)
                moves = words[words.index("moves") + 1:] if "moves" in words else []
                plies = len(moves)
                total += sum(STEPS.get(move, 1) for move in moves)
                side = (side - 1 + plies) % 2 + 1
            case ["query", topic]:
                respond(topic, total, side, plies)
            case ["go", *_]:
                print("bestmove", GIVEN.get("move", "(2)" if total % 3 == 1 else "1"))
        sys.stdout.flush()


main()
