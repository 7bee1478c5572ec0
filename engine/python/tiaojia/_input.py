"""An engine's input as lines, which a search can look ahead into without waiting."""

import io
import select
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import IO

from ._core import parse_command

MAX_LINE_MIB = 16
_ENDLESS_LINE_MIB = 256
_READ_BYTES = 1 << 16
_MOST_LINES_AHEAD = 10_000


@dataclass
class Line:
    text: str
    whole: bool  # of one that is too long, only the beginning is kept

    @cached_property
    def verb(self) -> str:
        """Empty if there is nothing to do."""
        return "".join(parse_command(self.text)[:1]) if self.whole else "malformed"


class Input:
    """It has no thread: one that waited on standard input would hang a bot's forked children."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.waiting: deque[Line] = deque()
        self.ended = False
        self._stream = stream
        self._read_some = getattr(stream, "read1", stream.read)
        self._beginning = bytearray()
        self._length = 0

    def __iter__(self) -> Iterator[Line]:
        while self.waiting or not self.ended:
            if self.waiting:
                yield self.waiting.popleft()
            else:
                self._read()

    def look_ahead(self) -> None:
        """Adds to `waiting` some of what has already arrived."""
        if self.ended or len(self.waiting) >= _MOST_LINES_AHEAD:
            return
        try:
            ready = bool(select.select([self._stream], [], [], 0)[0])
        except io.UnsupportedOperation:  # a stream in memory
            ready = True
        if ready:
            self._read()

    def _read(self) -> None:
        data = self._read_some(_READ_BYTES)
        self.ended = not data
        *finished, rest = data.split(b"\n")
        for part in finished:
            self._extend_line(part)
            self._end_line()
        self._extend_line(rest)
        if self.ended and self._length:
            self._end_line()

    def _extend_line(self, part: bytes) -> None:
        if self._length <= MAX_LINE_MIB << 20:
            self._beginning += part
        self._length += len(part)
        if self._length > _ENDLESS_LINE_MIB << 20:
            sys.exit(f"standard input has no end of line in {_ENDLESS_LINE_MIB} MiB")

    def _end_line(self) -> None:
        self.waiting.append(Line(self._beginning.decode(errors="replace").rstrip(),
                                 whole=self._length <= MAX_LINE_MIB << 20))
        self._beginning, self._length = bytearray(), 0
