"""Lines of text from a pipe, read with a time limit."""

import os
import select
import time

_MAX_LINE_BYTES = 1 << 20


class LineReader:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._unread = b""

    def fileno(self) -> int:
        return self._descriptor

    def has_line(self) -> bool:
        return b"\n" in self._unread or len(self._unread) > _MAX_LINE_BYTES

    def read(self, seconds: float = 0) -> str | None:
        """The next line, or None if it does not come in time. Raises EOFError at the end."""
        deadline = time.monotonic() + seconds
        while not self.has_line():
            if not select.select([self], [], [], max(deadline - time.monotonic(), 0))[0]:
                return None
            more = os.read(self._descriptor, 1 << 16)
            if not more:
                raise EOFError
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace").strip()
