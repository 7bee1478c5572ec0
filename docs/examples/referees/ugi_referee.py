"""The protocol of a referee for tiaojia-arena. The rules are yours: see docs/referees.md."""

import sys
from collections.abc import Callable
from typing import Protocol


class Rules(Protocol):
    def p1turn(self) -> bool: ...
    def moves(self) -> list[str]: ...
    def play(self, move: str) -> None: ...
    def fen(self) -> str: ...

    def outcome(self) -> tuple[str, str] | None:
        """p1win, p2win or draw, with the reason in any words; None while the game goes on."""


def respond(game: Rules, topic: str) -> str:
    if topic in ("gameover", "result", "reason"):
        result, reason = game.outcome() or ("none", "none")
        return {"gameover": str(result != "none").lower(), "result": result}.get(topic, reason)
    if topic == "p1turn":
        return str(game.p1turn()).lower()
    return " ".join(game.moves()) if topic == "moves" else game.fen() if topic == "fen" else "error"


def respond_if_able(game: Rules, method: str, *arguments: str) -> str:
    """For the two methods that rules need not have: `spelled` and `options`."""
    try:
        return str(getattr(game, method)(*arguments)) if hasattr(game, method) else "error"
    except ValueError:
        return "error"


def serve(start: Callable[[str, dict[str, str]], Rules], options: tuple[str, ...] = ()) -> None:
    """`start` gets a FEN, or "" for the usual start, and the options that were set. It raises
    ValueError for a bad position, as `play` does for a bad move."""
    chosen: dict[str, str] = {}
    game = start("", chosen)
    held: list[str] = []  # The words of the position that `game` is in.
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print(*(f"option name {option}\n" for option in options), "ugiok", sep="")
            case ["setoption", "name", name, "value", *value]:
                chosen[name] = " ".join(value)
                held = []
            case ["position", *words]:
                words += [] if "moves" in words else ["moves"]
                try:
                    # Most lines only add a move, and playing all of them again would be slow.
                    if not held or words[:len(held)] != held:
                        held = words[:words.index("moves") + 1]
                        game = start(" ".join(held[1:-1]), chosen)
                    for move in words[len(held):]:
                        game.play(move)
                    held = words
                except ValueError as error:
                    print("info string error:", error)
                    held = []
            case ["query", "move", written]:
                print("response", respond_if_able(game, "spelled", written))
            case ["query", "options"]:
                print("response", respond_if_able(game, "options"))
            case ["query", topic]:
                print("response", respond(game, topic))
            case ["isready"]:
                print("readyok")
            case ["quit"]:
                return
        sys.stdout.flush()
