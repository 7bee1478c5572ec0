"""What a bot's search is given, and its line to the client."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


class Client:
    """Who asked for a search. This one is nobody, for limits made by hand or in another process."""

    def wants_answer(self) -> bool:
        return False

    def tell(self, info: str) -> None:
        pass

    def mate_distance(self, plies: int) -> int:
        return plies

    def __reduce__(self) -> tuple[Any, ...]:
        return Client, ()


@dataclass(frozen=True)
class Limits:
    """What a search may spend, where None is no limit, and the moves to choose from."""

    moves: list[str]
    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    _started: float = field(default_factory=time.monotonic, repr=False, compare=False)
    _client: Client = field(default_factory=Client, repr=False, compare=False)

    def should_stop(self) -> bool:
        """Whether `seconds` have passed or `stop` has come. It is cheap enough for every node."""
        late = self.seconds is not None and time.monotonic() - self._started >= self.seconds
        return late or self._client.wants_answer()

    def report(self, *, depth: int | None = None, nodes: int | None = None,
               score: float | None = None, mate: int | None = None,
               pv: Sequence[str] = ()) -> None:
        """Sends an `info` line. For the side to move, `score` is in hundredths of a piece, and
        `mate` is the plies to a sure end: negative if it loses."""
        if score is not None and mate is not None:
            raise ValueError("report a score or a mate, not both")
        if score is not None and not math.isfinite(score):
            raise ValueError(f"score must be finite, not {score}; report a sure end as mate=")
        numbers = {"depth": depth, "score cp": score,
                   "score mate": None if mate is None else self._client.mate_distance(mate),
                   "nodes": nodes, "time": 1000 * (time.monotonic() - self._started)}
        words = [f"{name} {round(float(number))}" for name, number in numbers.items()
                 if number is not None]
        if pv:
            words += ["pv", *(pv.split() if isinstance(pv, str) else pv)]
        self._client.tell(" ".join(words))
