#!/usr/bin/env python3
"""Chess for tiaojia-arena, on the library python-chess. A draw needs no claim."""

import chess

from ugi_referee import serve


class Chess:
    def __init__(self, fen: str, options: dict[str, str]) -> None:
        self.board = chess.Board(fen or chess.STARTING_FEN)
        # In Chess960 a king castles by taking its own rook, as in e1h1.
        self.board.chess960 = (options.get("UCI_Chess960", "").lower() == "true"
                               or self.board.has_chess960_castling_rights())
        if not self.board.is_valid():
            raise ValueError(f"no game can reach {fen}")

    def p1turn(self) -> bool:
        return bool(self.board.turn == chess.WHITE)

    def moves(self) -> list[str]:
        return [move.uci() for move in self.board.legal_moves]

    def play(self, move: str) -> None:
        self.board.push_uci(move)

    def spelled(self, move: str) -> str:
        return str(self.board.parse_san(move.rstrip("!?")).uci())

    def options(self) -> str:
        return f"UCI_Chess960={str(self.board.chess960).lower()}"

    def fen(self) -> str:
        return str(self.board.fen())

    def outcome(self) -> tuple[str, str] | None:
        if not any(self.board.generate_legal_moves()):
            if self.board.is_check():
                return "p2win" if self.p1turn() else "p1win", "checkmate"
            return "draw", "stalemate"
        if self.board.is_insufficient_material():
            return "draw", "insufficient material"
        if self.board.halfmove_clock >= 100:
            return "draw", "fifty moves"
        return ("draw", "repetition") if self.board.is_repetition() else None


if __name__ == "__main__":
    serve(Chess, ("UCI_Chess960 type check default false",))
