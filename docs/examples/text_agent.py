#!/usr/bin/env python3
"""Lets a command that reads text, such as a language model's, play any variant.

Usage: text_agent.py COMMAND [ARGUMENT...]
The command is run for each question. It reads the question on standard input and prints its answer.
"""

import re
import shutil
import subprocess
import sys

from tiaojia import Game, Limits, Option, run_engine

COMMAND = sys.argv[1:]
MOVE = re.compile(r"(?<![a-z0-9])(?:[a-i][1-9](?:-?[a-i][1-9]){1,2}|0000)(?![a-z0-9])")


def question(game: Game, moves: list[str]) -> str:
    history = f"The moves that led here: {' '.join(game.history)}\n" if game.history else ""
    return (f"{game.variant.rules}\n\nThe board now:\n{game.position.diagram()}\n\n{history}"
            f"You play {game.position.side}. Your legal moves: {' '.join(moves)}\n"
            "Choose the best. End your answer with a line that holds only that move.\n")


def choose_move(game: Game, limits: Limits) -> str:
    prompt = question(game, limits.moves)
    for _ in range(limits.options["Tries"]):
        done = subprocess.run(COMMAND, input=prompt, stdout=subprocess.PIPE, encoding="utf-8",
                              errors="replace")
        print(done.stdout.rstrip())  # the arena's -log keeps it
        if done.returncode != 0:
            continue
        # Only the last line counts, since the reasoning before it names other moves too.
        last_line = done.stdout.strip().rpartition("\n")[2]
        named = {move.replace("-", "") for move in MOVE.findall(last_line.lower())}
        if len(named) == 1 and named <= set(limits.moves):
            return str(named.pop())
        prompt += f"You ended with {last_line[-200:]!r}, which is not one legal move. Try again.\n"
    if done.returncode != 0:
        sys.exit(f"{COMMAND[0]} failed with status {done.returncode}")
    # This forfeits. A random move in its place would be counted as the command's own.
    return "no-legal-answer"


if __name__ == "__main__":
    if not COMMAND or not shutil.which(COMMAND[0]):
        sys.exit(f"cannot find the command {COMMAND[0]}" if COMMAND else __doc__)
    run_engine(choose_move, name="Text agent", options=[Option("Tries", 3, min=1)])
