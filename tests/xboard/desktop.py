"""The real XBoard on a virtual screen. Tests click on it, and read its board from the pixels."""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from games import BIN, SECONDS_TO_WAIT, InFolder, ask, stones

_WIDTH, _HEIGHT = 1280, 800
# The screen has four bytes to a pixel: blue, green, red and one unused.
_WOOD = bytes.fromhex("93cbe8")
_MARKERS = {bytes.fromhex("00ffff"): "yellow", bytes.fromhex("0000ff"): "red",
            bytes.fromhex("ffff00"): "cyan"}


class XBoardTest(InFolder):
    def setUp(self) -> None:
        super().setUp()
        server = self.enterContext(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset",
             "-screen", "0", f"{_WIDTH}x{_HEIGHT}x24", "-fbdir", str(self.folder)],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.addCleanup(server.terminate)
        assert server.stdout
        self.environment = {"DISPLAY": f":{int(server.stdout.readline())}", "LANG": "C.UTF-8",
                            "PATH": "/usr/bin:/bin", "HOME": str(self.folder),
                            "TMPDIR": str(self.folder)}
        self.log, self.terminal = self.folder / "xboard.debug", self.folder / "terminal"

    def tearDown(self) -> None:
        # XBoard also prints each error that it shows.
        self.assertNotIn("xboard: ", self.terminal.read_text())

    def open(self, variant: list[str], engines: list[str], *flags: str) -> None:
        self.game = variant
        self.points = json.loads(ask(variant, [], "query board"))["points"]
        self.first = ask(variant, [], "query fen").split()[1]
        self.log.write_text("")
        terminal = self.enterContext(self.terminal.open("a"))
        self.xboard = self.enterContext(subprocess.Popen(
            [str(BIN / "tiaojia-xboard"), *variant, *engines, "--", "-debug", "-soundMove", "",
             *flags], cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
            stdout=terminal, stderr=terminal))
        self.addCleanup(self.xboard.terminate)
        self.wait_for_log("pong")

    def quit(self) -> None:
        self.keys("ctrl+q")
        self.assertEqual(self.xboard.wait(SECONDS_TO_WAIT), 0)

    def wait_until(self, look: Callable[[], object], expected: object = True) -> None:
        deadline = time.monotonic() + SECONDS_TO_WAIT
        while (seen := look()) != expected:
            if time.monotonic() > deadline:
                self.assertEqual(seen, expected, self.log.read_text(errors="replace")[-1000:])
            time.sleep(0.05)

    def wait_for_log(self, text: str) -> None:
        self.wait_until(lambda: text in self.log.read_text(errors="replace"))

    def expect_board(self, moves: list[str]) -> None:
        """XBoard must come to show what the engine has after these moves."""
        self.wait_until(self.stones, {point: "white" if side == self.first else "black"
                                      for point, side in stones(self.game, moves).items()})

    def play(self, move: str) -> None:
        """Each click after the first waits for XBoard to mark its point."""
        self.click(move[:2])
        for point in [move[2:4], *([move[4:]] if move[4:] else [])]:
            self.wait_until(lambda: point in self.markers())
            self.click(point)

    def click(self, point: str) -> None:
        centres: dict[str, tuple[int, int, int]] = {}

        def board_is_drawn() -> bool:
            centres.update(self._centres(self._screen()))
            return bool(centres)

        self.wait_until(board_is_drawn)
        x, y, _ = centres[point]
        self._xdotool("mousemove", str(x), str(y), "click", "--delay", "0", "1")

    def keys(self, *keys: str) -> None:
        # With no window manager, keys go to the window under the pointer.
        self._xdotool("mousemove", "5", "100", "key", *keys)

    def move_aside(self, title: str) -> None:
        self._xdotool("search", "--sync", "--onlyvisible", "--name", title,
                      "windowmove", "--sync", "%1", "700", "0")

    def markers(self) -> dict[str, str]:
        screen = self._screen()
        return {point: marker for point, (x, y, _) in self._centres(screen).items()
                if (marker := _MARKERS.get(_pixel(screen, x, y)))}

    def stones(self) -> dict[str, str]:
        screen, found = self._screen(), {}
        for point, (x, y, size) in self._centres(screen).items():
            # A stone covers these spots. A marker does not, nor do lines cover them all.
            pixels = [_pixel(screen, x + size * across // 100, y - size * up // 100)
                      for across, up in [(27, 10), (10, 27), (-27, 10), (-10, -27)]]
            if _WOOD not in pixels:
                found[point] = "white" if min(pixels[0]) > 128 else "black"
        return found

    def _xdotool(self, *words: str) -> None:
        subprocess.run(["xdotool", *words], env=self.environment, check=True,
                       timeout=SECONDS_TO_WAIT)

    def _screen(self) -> bytes:
        dump = Path(self.folder, "Xvfb_screen0").read_bytes()
        return dump[-4 * _WIDTH * _HEIGHT:]

    def _centres(self, screen: bytes) -> dict[str, tuple[int, int, int]]:
        """Each point's x and y, with the size of a cell. The board is where the wood is."""
        first, last = screen.find(_WOOD), screen.rfind(_WOOD)
        (top, left), (bottom, right) = (divmod(at // 4, _WIDTH) for at in (first, last))
        ranks = max(int(point[1]) for point in self.points)
        files = max(ord(point[0]) for point in self.points) - ord("a") + 1
        size = round((bottom - top + 1) / ranks)
        if size < 20 or abs(right - left + 1 - size * files) > files:
            return {}  # It is not all drawn yet.
        return {point: (left + size * (ord(point[0]) - ord("a")) + size // 2,
                        top + size * (ranks - int(point[1])) + size // 2, size)
                for point in self.points}


def _pixel(screen: bytes, x: int, y: int) -> bytes:
    at = 4 * (y * _WIDTH + x)
    return screen[at:at + 3]
