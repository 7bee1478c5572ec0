#!/usr/bin/env python3
"""A referee: the players take one to three of 21 stones in turn, and the last stone wins."""
import sys

left, turn = 21, 1
for words in map(str.split, sys.stdin):
    if words == ["quit"]:
        break
    if words == ["ugi"]:
        print("ugiok", flush=True)
    elif words == ["isready"]:
        print("readyok", flush=True)
    elif words[0] == "position":
        numbers = [int(word) for word in words if word.isdigit()]
        left, turn, *moves = numbers if words[1] == "fen" else [21, 1, *numbers]
        for move in moves:
            left, turn = left - move, 3 - turn
    elif words[0] == "query":
        answers = {
            "p1turn": str(turn == 1).lower(),
            "gameover": str(left == 0).lower(),
            "result": "none" if left else f"p{3 - turn}win",
            "moves": " ".join(str(n) for n in (1, 2, 3) if n <= left),
            "fen": f"{left} {turn}",
        }
        print("response", answers.get(words[1], "error"), flush=True)
