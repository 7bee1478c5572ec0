"""XBoard's time control and clocks, as the limits of a UGI `go`."""

from dataclasses import dataclass


@dataclass
class Clock:
    """Times are in milliseconds."""

    own: int = 300_000
    other: int = 300_000
    increment: int = 0
    moves_per_session: int = 0
    per_move: int = 0
    depth: int = 0

    def set_level(self, words: str) -> None:
        moves, base, increment = words.split()
        minutes, _, seconds = base.partition(":")
        self.own = self.other = 60_000 * int(minutes) + 1000 * int(seconds or 0)
        self.moves_per_session, self.per_move = int(moves), 0
        self.increment = max(round(1000 * float(increment)), 0)

    def limits(self, side: str, xboard_ply: int) -> str:
        own, other = ("p1", "p2") if side == "x" else ("p2", "p1")
        if self.per_move:
            text = f"movetime {self.per_move}"
        else:
            text = (f"{own}time {max(self.own, 1)} {other}time {self.other} "
                    f"p1inc {self.increment} p2inc {self.increment}")
            if session := self.moves_per_session:
                text += f" movestogo {session - xboard_ply // 2 % session}"
        return f"{text} depth {self.depth}" if self.depth else text
