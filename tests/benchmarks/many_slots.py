#!/usr/bin/env python3
"""Measures one coordinator of an SPRT whose workers are simulated.

A simulated slot holds each job for 0.5 to 1.5 s. It then reports the moves and figures of one of
200 real games, with a random result.
"""

import argparse
import heapq
import json
import os
import random
import select
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import closing
from pathlib import Path
from typing import Any

MARK = "tiaojia-wire "
SLOTS_OF_HOST = 50
WARM_UP = 5
PLAYERS = "-engine name=a -engine name=b -each cmd=tiaojia nodes=300 -srand 1".split()


def line_of(kind: str, body: Any) -> str:
    return f"{MARK}{kind} {json.dumps(body)}\n"


class SimulatedWorker:
    def __init__(self) -> None:
        self.samples = json.loads(Path("samples.json").read_text())
        self.waiting: deque[Any] = deque()
        self.playing: list[tuple[float, int, Any]] = []
        self.spans: list[tuple[float, float]] = []
        self.event: Any = None
        self.output = [Path("hello").read_text()]

    def take(self, line: bytes) -> None:
        _, kind, body = line.split(b" ", 2)
        if kind == b"jobs":
            self.waiting.extend(json.loads(body))
        elif kind == b"event":
            self.event = json.loads(body)
            self.output += [line_of("want", []),
                            line_of("ready", {"slots": SLOTS_OF_HOST, "warnings": []})]

    def result_of(self, job: Any) -> Any:
        opening, moves, stats, started = random.choice(self.samples)
        players = self.event["players"]
        game = {"number": job["number"], "pair": job["pair"], "round": job["round"],
                "variant": self.event["variants"][0]["id"], "p1": players[job["p1"]][0],
                "p2": players[job["p2"]][0], "result": random.randrange(3), "reason": 1,
                "line": random.getrandbits(63), "opening": opening, "moves": moves, "detail": "",
                "started": started, "tags": []}
        return {"pair": job["pair"], "number": job["number"], "game": game, "stats": stats,
                "answer": None, "broken_player": -1, "failure": "", "warnings": []}

    def play(self) -> None:
        now = time.monotonic()
        while self.playing and self.playing[0][0] <= now:
            self.output.append(line_of("result", self.result_of(heapq.heappop(self.playing)[2])))
        while self.waiting and len(self.playing) < SLOTS_OF_HOST:
            job = self.waiting.popleft()
            self.spans.append((now, now + random.uniform(0.5, 1.5)))
            heapq.heappush(self.playing, (self.spans[-1][1], job["number"], job))
            self.output.append(line_of("started", {"pair": job["pair"], "number": job["number"]}))

    def serve(self) -> None:
        unread = b""
        try:
            while True:
                os.write(1, "".join(self.output).encode())
                self.output.clear()
                patience = self.playing[0][0] - time.monotonic() if self.playing else 1
                if select.select([0], [], [], max(patience, 0))[0]:
                    if not (piece := os.read(0, 1 << 16)):
                        return
                    *lines, unread = (unread + piece).split(b"\n")
                    for line in lines:
                        self.take(line)
                self.play()
        finally:
            Path(f"{os.getpid()}.spans").write_text(json.dumps(self.spans))


def processor_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: int) -> float:
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def prepare(arena: Path, folder: Path) -> None:
    subprocess.run([str(arena), "run", *PLAYERS, "-rounds", "100", "-db", "real.db"], cwd=folder,
                   check=True, stdout=subprocess.DEVNULL)
    with closing(sqlite3.connect(folder / "real.db")) as database:
        games = database.execute("SELECT opening, moves, stats, started FROM game_details")
        (folder / "samples.json").write_text(json.dumps(games.fetchall()))
        plies = database.execute("SELECT avg(plies) FROM game_details").fetchone()[0]
    (folder / "hello").write_bytes(subprocess.check_output([arena, "worker"], input=b""))
    print(f"Games have {plies:.0f} plies.")


def measure(arena: Path, folder: Path, slots: int, seconds: float) -> None:
    worker = ["-worker", f"cmd={sys.executable}", f"arg={Path(__file__).resolve()}", "arg=--worker"]
    hosts = slots // SLOTS_OF_HOST
    output = folder / "output"
    # Bounds so close that the test is not decided.
    command = [str(arena), "run", *PLAYERS, "-sprt", "elo0=-0.01", "elo1=0.01", "-db",
               f"{slots}.db", *worker * hosts]
    with output.open("w") as file, subprocess.Popen(command, cwd=folder, stdout=file,
                                                    stderr=subprocess.DEVNULL) as run:
        while output.read_text().count(" is ready") < hosts and run.poll() is None:
            time.sleep(0.5)
        time.sleep(WARM_UP)
        began, used = time.monotonic(), processor_seconds(run.pid)
        time.sleep(seconds)
        ended, used = time.monotonic(), processor_seconds(run.pid) - used
        memory = peak_megabytes(run.pid)
        run.send_signal(signal.SIGINT)
    assert run.returncode == 130, output.read_text()[-2000:]
    spans = []
    for path in folder.glob("*.spans"):
        spans += json.loads(path.read_text())
        path.unlink()
    busy = sum(max(0, min(end, ended) - max(start, began)) for start, end in spans)
    games = sum(began <= end < ended for _, end in spans)
    with closing(sqlite3.connect(folder / f"{slots}.db")) as database:
        stored = database.execute("SELECT count(*) FROM games").fetchone()[0]
    size = (folder / f"{slots}.db").stat().st_size
    window = ended - began
    print(f"{slots:5}{games / window:9.0f}{busy / window / slots:8.1%}{used / window:12.1%}"
          f"{1e3 * used / games:9.2f}{memory:6.0f}{stored:9}{size / stored / 1e3:9.1f}")


def main() -> None:
    if sys.argv[1:] == ["--worker"]:
        return SimulatedWorker().serve()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=Path)
    parser.add_argument("--slots", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--seconds", type=float, default=20)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        prepare(given.arena.resolve(), Path(folder))
        print("slots  games/s    busy  of one core  ms/game    MB   stored  kB/game")
        for slots in given.slots:
            measure(given.arena.resolve(), Path(folder), slots, given.seconds)


if __name__ == "__main__":
    main()
