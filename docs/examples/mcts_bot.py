#!/usr/bin/env python3
"""Monte Carlo tree search on the tiaojia module. It plays every variant."""

import math
import random
from dataclasses import dataclass, field

from tiaojia import Game, Limits, run_engine

EXPLORATION = 0.3
PLAYOUTS_WITHOUT_LIMIT = 1000


@dataclass
class Node:
    move: str
    mover: str  # kept for each node, since a capture may earn another turn
    untried: list[str]
    children: list["Node"] = field(default_factory=list)
    visits: int = 0
    points: float = 0  # the mover's

    def promise(self, parent_visits: int) -> float:
        doubt = math.sqrt(math.log(parent_visits) / self.visits)
        return self.points / self.visits + EXPLORATION * doubt


def score_of_x(game: Game) -> float:
    """From 0 to 1. Random games are long and say little, so a playout ends with the captures."""
    while not game.over:
        position = game.position
        captures = [move for move in game.legal_moves() if position.captures(move)]
        if not captures:
            x, o = len(position.pieces("x")), len(position.pieces("o"))
            return x / (x + o)
        game.play(random.choice(captures))
    return {"p1win": 1, "p2win": 0, "draw": 0.5}[game.result]


def grow(root: Node, game: Game) -> None:
    path = [root]
    while path[-1].children and not path[-1].untried:
        parent = path[-1]
        path.append(max(parent.children, key=lambda child: child.promise(parent.visits)))
        game.play(path[-1].move)
    if untried := path[-1].untried:
        move, mover = untried.pop(random.randrange(len(untried))), game.position.side
        game.play(move)
        leaf = Node(move, mover, game.legal_moves())
        path[-1].children.append(leaf)
        path.append(leaf)
    score = score_of_x(game)
    for node in path:
        node.visits += 1
        node.points += score if node.mover == "x" else 1 - score


def choose_move(game: Game, limits: Limits) -> str:
    playouts = limits.nodes or (PLAYOUTS_WITHOUT_LIMIT if limits.seconds is None else math.inf)
    root = Node("", "", list(limits.moves))
    while not root.visits or (root.visits < playouts and not limits.should_stop()):
        grow(root, game.copy())
    best = max(root.children, key=lambda child: (child.visits, child.points)).move
    limits.report(nodes=root.visits, pv=[best])
    return best


if __name__ == "__main__":
    run_engine(choose_move, name="MCTS example")
