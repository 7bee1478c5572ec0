"""A UGI or UCI engine as a child process, for the benchmarks."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path


class Engine:
    def __init__(self, command: Sequence[str], options: Mapping[str, object]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        for name, value in options.items():
            self.send(f"setoption name {name} value {value}")
        self.ask("isready", "readyok")

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def send(self, line: str) -> None:
        assert self.process.stdin
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line: str, until: str) -> list[str]:
        """The lines of the answer, the last of which starts with `until`."""
        assert self.process.stdout
        self.send(line)
        lines = []
        for answer in self.process.stdout:
            lines.append(answer.strip())
            if answer.startswith("info string error"):
                raise SystemExit(answer)
            if answer.startswith(until):
                return lines
        raise SystemExit(f"the engine ended after: {line}")

    def new_game(self) -> None:
        self.send("ucinewgame")
        self.ask("isready", "readyok")

    def cpu_seconds(self) -> float:
        """Of its living threads. Unlike the clock, it does not count other programs' turns."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9
