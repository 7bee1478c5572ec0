"""XBoard's list of plies, and the game that it stands for.

XBoard knows only chess moves, by each side in turn. So one move of ours becomes several plies:

    a conversion    the captured piece hops to an empty cell and is promoted to the other colour;
                    its new owner moves it back
    a removal       it hops and is promoted to a piece that does not exist; a null move follows
    an extra turn   a null move by the opponent
    a pass          a null move

The side that moves first in the variant is XBoard's White.
"""

from dataclasses import dataclass

from . import Failure
from .rules import PASS, Position, Rules, Variant, cells_of, grid_text

NULL_MOVE = "@@@@"

# A stone is XBoard's 23rd piece, the Sword, which has no moves of its own. So XBoard saves every
# ply in full, with its promotion. The nickname of each colour is Z in the other colour's case,
# which makes a promotion to z change sides.
STONE = "Sword"
PIECE_TABLE = "." * 22 + "S=z." + "." * 22 + "s=Z."
_CONVERT, _REMOVE = "z", "y"


def white_side(variant: Variant) -> str:
    return variant.start.split()[1]


def xboard_start(variant: Variant) -> str:
    # XBoard would paint the cells that are no points black, so they are left empty.
    stones = {point: "S" if cell == white_side(variant) else "s"
              for point, cell in cells_of(variant.start).items() if cell in "xo"}
    return f"{grid_text(variant, stones)} w - - 0 1"


def _our_fen(variant: Variant, xboard_fen: str) -> str:
    board, turn = xboard_fen.split()[:2]
    if [board, turn] == xboard_start(variant).split()[:2]:
        return variant.start
    white = white_side(variant)
    black = "o" if white == "x" else "x"
    cells = {}
    for name, cell in cells_of(board).items():
        if name in variant.points:
            cells[name] = {"S": white, "s": black}.get(cell, ".")
        elif cell in "Ss":
            raise Failure(f"{name} is not a point of this board")
        else:
            cells[name] = "-"
    return f"{grid_text(variant, cells)} {white if turn == 'w' else black} 0"


def _ply_number(xboard_fen: str) -> int:
    fields = xboard_fen.split()
    return 2 * (int(fields[-1]) - 1) + (fields[1] == "b")


@dataclass(frozen=True)
class _Step:
    position: Position | None  # after the last whole move; None once the rules were broken
    shown: tuple[str, ...] = ()  # the plies so far of the move that follows it


class Record:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._first_ply = 0
        self._steps = [_Step(rules.position(rules.variant.start))]
        self._untouched = True

    @property
    def ply(self) -> int:
        return self._first_ply + len(self._steps) - 1

    @property
    def broken(self) -> bool:
        return self._steps[-1].position is None

    @property
    def position(self) -> Position | None:
        """None if the rules were broken, or in the middle of a move's plies."""
        step = self._steps[-1]
        return None if step.shown else step.position

    def plies_for(self, position: Position, move: str) -> list[str]:
        if move == PASS:
            return [NULL_MOVE]
        after = self._rules.after(position, move)
        empty = [name for name, cell in cells_of(after.fen).items() if cell in ".-"]
        captured = self._rules.captures(position, move)
        plies = [move[:4]]
        for point in captured:
            hop = min((name for name in empty if name not in captured), key=lambda name: (
                (ord(name[0]) - ord(point[0])) ** 2 + (int(name[1]) - int(point[1])) ** 2))
            if self._rules.variant.removes:
                plies += [point + hop + _REMOVE, NULL_MOVE]
            else:
                plies += [point + hop + _CONVERT, hop + point]
        if after.side == position.side and not after.over:
            plies.append(NULL_MOVE)
        return plies

    def endings(self, *plies: str) -> dict[str, list[str]]:
        """The legal moves that fit the plies shown and these next ones, each with its other plies.

        There are several while the piece to spare is still open.
        """
        position = self._steps[-1].position
        shown = [*self._steps[-1].shown, *plies]
        if not position or not shown:
            return {}
        first = PASS if shown[0] == NULL_MOVE else shown[0]
        moves = {move: self.plies_for(position, move)
                 for move in position.legal_moves if move[:4] == first}
        return {move: whole[len(shown):] for move, whole in moves.items()
                if whole[:len(shown)] == shown}

    def add(self, ply: str) -> None:
        """Follows XBoard even through a ply that is illegal, so that stepping back still works."""
        last, endings = self._steps[-1], self.endings(ply)
        finished = [move for move, rest in endings.items() if not rest]
        if last.position and finished:
            self._steps.append(_Step(self._rules.after(last.position, finished[0])))
        else:
            self._steps.append(_Step(last.position, (*last.shown, ply)) if endings else _Step(None))
        self._untouched = False

    def take_back(self) -> bool:
        """False at the start of the game."""
        if len(self._steps) == 1:
            return False
        self._steps.pop()
        return True

    def set_board(self, xboard_fen: str) -> None:
        """XBoard also sends a position for a null move, and to go back over one."""
        ply = _ply_number(xboard_fen)
        if not self._untouched and ply == self.ply + 1:
            self.add(NULL_MOVE)
        elif not self._untouched and self._first_ply <= ply <= self.ply:
            del self._steps[ply - self._first_ply + 1:]
        else:
            # A position that is refused leaves the record broken.
            self._first_ply, self._steps, self._untouched = ply, [_Step(None)], False
            self._steps = [_Step(self._rules.position(_our_fen(self._rules.variant, xboard_fen)))]
