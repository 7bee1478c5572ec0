"""The board's lines and the stones, as the files that XBoard draws them from."""

import cmath
import struct
import zlib
from itertools import pairwise
from pathlib import Path

from .record import STONE
from .rules import Variant

_CELL = 160  # pixels; XBoard scales the picture down, which smooths its edges
_WOOD, _INK, _RED = range(3)
_PALETTE = bytes.fromhex("e8cb93 4a3520 b8352a")
_STEPS_PER_CURVE = 32

_STONE_SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
<radialGradient id="shine" cx="0.36" cy="0.3" r="0.8">
<stop offset="0" stop-color="{}"/><stop offset="1" stop-color="{}"/></radialGradient>
<circle cx="50" cy="50" r="34" fill="url(#shine)" stroke="#2a2724" stroke-width="1.5"/>
</svg>
"""


def write_stones(folder: Path) -> None:
    (folder / f"White{STONE}.svg").write_text(_STONE_SVG.format("#ffffff", "#d8d2c4"))
    (folder / f"Black{STONE}.svg").write_text(_STONE_SVG.format("#5a5651", "#0f0e0d"))


class _Canvas:
    """Spots are complex numbers, in cells from the top left corner."""

    def __init__(self, files: int, ranks: int) -> None:
        self._width = files * _CELL
        self._rows = [bytearray([_WOOD]) * self._width for _ in range(ranks * _CELL)]

    def dot(self, spot: complex, radius: int, colour: int) -> None:
        x, y = round(spot.real * _CELL), round(spot.imag * _CELL)
        if radius <= x < self._width - radius and radius <= y < len(self._rows) - radius:
            for down in range(-radius, radius):
                half = round((radius**2 - (down + 0.5) ** 2) ** 0.5)
                self._rows[y + down][x - half:x + half] = bytes([colour]) * (2 * half)

    def stroke(self, spots: list[complex], colour: int) -> None:
        for start, end in pairwise(spots):
            steps = int(abs(end - start) * _CELL) + 1
            for step in range(steps):
                self.dot(start + (end - start) * step / steps, 2, colour)

    def ring(self, centre: complex, radius: float, colour: int) -> None:
        self.stroke([centre + cmath.rect(radius, 2 * cmath.pi * step / _STEPS_PER_CURVE)
                     for step in range(_STEPS_PER_CURVE + 1)], colour)

    def png(self) -> bytes:
        chunks = [b"IHDR" + struct.pack(">IIBBBBB", self._width, len(self._rows), 8, 3, 0, 0, 0),
                  b"PLTE" + _PALETTE,
                  b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in self._rows)), b"IEND"]
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in chunks)


def _curve(start: complex, end: complex, third: complex) -> list[complex]:
    """From `start` to `end` on the circle through all three, the way that avoids `third`."""
    if ((start - third) / (end - third)).imag == 0:
        return [start, end]
    # An inversion about the third spot turns that circle into a straight line.
    near, far = 1 / (start - third), 1 / (end - third)
    return [third + 1 / (near + (far - near) * step / _STEPS_PER_CURVE)
            for step in range(_STEPS_PER_CURVE + 1)]


def _arc(spots: list[complex], middle_of_board: complex) -> list[complex]:
    if len(spots) == 2:
        # It bows away from the middle of the board.
        middle, across = sum(spots) / 2, 2j * (spots[1] - spots[0])
        thirds = [min(middle + across, middle - across, key=lambda z: abs(z - middle_of_board))]
    else:
        thirds = [spots[2], *spots]
    return [spot for (start, end), third in zip(pairwise(spots), thirds)
            for spot in _curve(start, end, third)]


def write_board(folder: Path, variant: Variant) -> Path:
    def spots(points: str) -> list[complex]:
        return [complex(ord(point[0]) - ord("a") + 0.5, variant.ranks - int(point[1]) + 0.5)
                for point in points.split()]

    canvas = _Canvas(variant.files, variant.ranks)
    middle = complex(variant.files, variant.ranks) / 2
    for line in variant.lines:
        canvas.stroke(_arc(spots(line), middle) if line in variant.arcs else spots(line), _INK)
    for spot in spots(" ".join(variant.points)):
        canvas.dot(spot, 8, _INK)
    for spot in spots(" ".join(variant.traps)):
        canvas.ring(spot, 0.41, _RED)
    for mark in variant.marks:
        canvas.ring(sum(spots(mark)) / 2, 0.25, _INK)
    # XBoard spreads a texture with such a name over the whole board.
    path = folder / f"board-{variant.files}x{variant.ranks}.png"
    path.write_bytes(canvas.png())
    return path
