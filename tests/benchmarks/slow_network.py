#!/usr/bin/env python3
"""Plays timed games of a second on three hosts, over a slow network that cuts one of them off.

Each host is a network namespace with a real sshd. Run it as
    scripts/test-cluster build tests/benchmarks/slow_network.py
A relay delays the stream, since not every kernel has netem.
"""

import argparse
import asyncio
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from servers import MOCK, Servers, call, wait_until

HOSTS = ["host1", "host2", "host3"]


async def delay_stream(source: asyncio.StreamReader, target: asyncio.StreamWriter,
                       seconds: float) -> None:
    loop = asyncio.get_running_loop()
    while piece := await source.read(1 << 16):
        loop.call_later(seconds, target.write, piece)
    await asyncio.sleep(seconds)
    target.close()


async def relay(seconds: float) -> None:
    """From 127.0.0.N to the host at 10.0.N.2."""
    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        number = writer.get_extra_info("sockname")[0].split(".")[-1]
        try:
            far_reader, far_writer = await asyncio.open_connection(f"10.0.{number}.2", 22)
            await asyncio.gather(delay_stream(reader, far_writer, seconds),
                                 delay_stream(far_reader, writer, seconds))
        except OSError:
            writer.close()

    addresses = [f"127.0.0.{number}" for number in range(1, len(HOSTS) + 1)]
    await (await asyncio.start_server(connect, addresses, 22)).serve_forever()


def start_hosts(servers: Servers, delay: float) -> None:
    servers.start("relay", sys.executable, Path(__file__).resolve(), "--relay", f"--delay={delay}")
    (servers.home / ".ssh/config").write_text("".join(
        f"Host {host}\n  HostName 127.0.0.{number}\n" for number, host in enumerate(HOSTS, 1)))
    for number, host in enumerate(HOSTS, 1):
        inside = ["ip", "netns", "exec", host]
        call("ip", "netns", "add", host)
        call("ip", "link", "add", "name", host, "type", "veth", "peer", "name", "eth0", "netns",
             host)
        call("ip", "addr", "add", f"10.0.{number}.1/24", "dev", host)
        call("ip", "link", "set", host, "up")
        call(*inside, "ip", "addr", "add", f"10.0.{number}.2/24", "dev", "eth0")
        call(*inside, "ip", "link", "set", "eth0", "up")
        servers.start_sshd(host, f"10.0.{number}.2", inside)


def measure(folder: Path, given: argparse.Namespace) -> int:
    start_hosts(Servers(folder), given.delay)
    # A move takes 25 ms, and the clock never holds enough for a round trip besides.
    command = (f"tiaojia-arena run -engine name=a -engine name=b -each cmd={MOCK} arg=delay=25 "
               "tc=0.08+0.028 -variant wulu -maxmoves 20 -srand 1 -rounds 100000 "
               f"-force-concurrency -worker ssh={','.join(HOSTS)} slots={given.slots} timeout=5")
    output = folder / "output"
    with output.open("w") as file, subprocess.Popen(command.split(), cwd=folder,
                                                    stdout=file) as arena:
        wait_until(lambda: output.read_text().count(" is ready") >= len(HOSTS))
        began = time.monotonic()
        with closing(sqlite3.connect(folder / "results.db")) as database:
            before = database.execute("SELECT count(*) FROM games").fetchone()[0]
        time.sleep(given.seconds / 2)
        call("ip", "netns", "exec", HOSTS[0], "ip", "link", "set", "eth0", "down")
        time.sleep(given.partition)
        call("ip", "netns", "exec", HOSTS[0], "ip", "link", "set", "eth0", "up")
        time.sleep(given.seconds / 2 - given.partition)
        arena.send_signal(signal.SIGINT)
        seconds = time.monotonic() - began
    with closing(sqlite3.connect(folder / "results.db")) as database:
        rows = database.execute(
            "SELECT host, count(*), sum(reason = 6), sum((SELECT total(value ->> 0) FROM "
            "json_each(stats))) / 1e6 FROM games JOIN game_hosts h ON h.game = id JOIN "
            "game_details d ON d.game = id WHERE id > ? GROUP BY host", [before]).fetchall()
    rows.append(("all", *(sum(row[column] for row in rows) for column in (1, 2, 3))))
    print("host    games  lost on time  s/game   busy")
    for host, games, time_losses, thought in rows:
        busy = thought / seconds / given.slots / (len(HOSTS) if host == "all" else 1)
        print(f"{host:6}{games:7}{time_losses:14}{thought / games:8.2f}{busy:7.1%}")
    return 0 if time_losses == 0 and busy >= 0.9 else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=float, default=0.1, help="seconds, each way")
    parser.add_argument("--partition", type=float, default=10, help="seconds")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--slots", type=int, default=4, help="of each host")
    parser.add_argument("--relay", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.relay:
        asyncio.run(relay(given.delay))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return measure(Path(folder), given)


if __name__ == "__main__":
    sys.exit(main())
