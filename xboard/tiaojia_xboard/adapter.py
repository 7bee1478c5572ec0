"""Speaks XBoard's protocol (CECP) on standard input and output, and UGI to the bot.

With `ping=1`, XBoard takes an engine's moves for either side and at any time. So the adapter can
add the plies that show a capture (see record.py) to the user's moves as well as to the bot's.
"""

import select
import sys
import time

from . import Failure, replies
from .bot import Bot
from .clock import Clock
from .lines import LineReader
from .record import NULL_MOVE, PIECE_TABLE, Record, xboard_start
from .rules import PASS, Position, Rules, grid_text

_FEATURES = ("ping=1 usermove=1 setboard=1 highlight=1 pause=1 analyze=1 colors=0 draw=0 "
             "sigint=0 sigterm=0")
# After these, a search that is running is of no use.
_INTERRUPTIONS = {"new", "force", "result", "go", "usermove", "setboard", "undo", "remove",
                  "analyze", "exit", "pause"}
# Yellow, red and cyan. Cyan makes XBoard wait for one more click, and lower case only marks.
_QUIET, _CAPTURE, _CHOICE = "Y", "R", "C"
# XBoard drops its last ply for each of these.
_TAKE_BACK = "Illegal move"


class Adapter:
    def __init__(self, rules: Rules, bot: Bot) -> None:
        self._rules, self._bot = rules, bot
        # Every game is "fairy". XBoard would find the names of chess variants inside ours, and
        # as it starts it cannot load a game of a variant that it does not know.
        self._sized_variant = f"{rules.variant.files}x{rules.variant.ranks}+0_fairy"
        self._record = Record(rules)
        self._clock = Clock()
        self._bot_is_white: bool | None = None  # None while it plays neither side
        self._analysing = self._paused = False
        self._two_machines = False  # the other engine's adapter then shows its own captures
        self._opponent_has_moved = False
        self._last_command = ""
        self._user_is_white = True
        self._lifted = ""
        self._searched: Position | None = None
        self._search_began = 0.0
        self._output: list[str] = []

    def run(self) -> None:
        xboard = LineReader(sys.stdin.fileno())
        while self._last_command != "quit":
            sources = [xboard, *([self._bot.search] if self._bot.search else [])]
            ready = [source for source in sources if source.has_line()]
            try:
                if xboard in (ready or select.select(sources, [], [])[0]):
                    self._obey(xboard.read() or "")
                else:
                    self._hear_bot()
                if not xboard.has_line():
                    self._act()
            except Failure as failure:
                self._say(f"tellusererror {replies.plain(str(failure))}")
            except EOFError:
                return
            self._flush()

    def _say(self, *lines: str) -> None:
        self._output += lines

    def _flush(self) -> None:
        # In one write, so that no click can come between the plies of a move.
        sys.stdout.buffer.write("".join(f"{line}\n" for line in self._output).encode())
        sys.stdout.buffer.flush()
        self._output.clear()

    def _obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if not command:
            return
        previous, self._last_command = self._last_command, command
        if command in _INTERRUPTIONS:
            self._bot.stop()
            self._searched = None
        match command:
            case "protover":
                self._introduce()
            case "new":
                self._record, self._bot_is_white = Record(self._rules), False
                self._analysing = self._paused = self._two_machines = False
                self._clock.depth = 0
                self._bot.new_game()
            case "variant":
                self._say(f"setup ({PIECE_TABLE}) {self._sized_variant} "
                          + xboard_start(self._rules.variant))
            case "force" | "result":
                self._bot_is_white, self._two_machines = None, False
            case "computer":
                self._two_machines, self._opponent_has_moved = True, False
            case "go":
                self._go(answers_user=previous == "the user's move")
            case "analyze" | "exit":
                self._analysing, self._bot_is_white = command == "analyze", None
            case "pause" | "resume":
                self._paused = command == "pause"
            case "?":
                self._bot.hurry()
            case "lift":
                self._highlight(rest)
            case "usermove" if self._comes_from_user(previous):
                self._last_command, self._user_is_white = "the user's move", self._white_to_move()
                self._take_users_move(rest)
            case "usermove" | "setboard":
                self._follow(command, rest)
            case "undo":
                self._record.take_back()
            case "remove":
                self._retract()
            case "level":
                self._clock.set_level(rest)
            case "st":
                self._clock.per_move = 1000 * int(rest)
            case "sd":
                self._clock.depth = int(rest)
            case "time":
                self._clock.own = 10 * int(rest)
            case "otim":
                self._clock.other = 10 * int(rest)
            case "option":
                self._set_option(*rest.partition("=")[::2])
            case "ping":
                self._say(f"pong {rest}")

    def _introduce(self) -> None:
        self._say("feature done=0")
        self._flush()
        try:
            self._bot.start()
        finally:
            # XBoard leaves the size out of the name on a board of 8x8.
            self._say(f'feature {_FEATURES} variants="{self._sized_variant},fairy"',
                      f'feature myname="{replies.plain(self._bot.name)}"',
                      *replies.option_features(self._bot), "feature done=1")

    def _set_option(self, name: str, value: str) -> None:
        if option := self._bot.options.get(name.lower()):
            self._searched = None
            if option.type == "check":
                value = "true" if value == "1" else "false"
            self._bot.set_option(name.lower(), value)

    def _go(self, answers_user: bool) -> None:
        if self._record.broken:
            raise Failure("The engine cannot play on, since this game has broken the rules.")
        # XBoard sent such a `go` before it saw the plies that we added to the user's move.
        self._bot_is_white = not self._user_is_white if answers_user else self._white_to_move()
        if not (self._two_machines and self._opponent_has_moved):
            self._finish_move()

    def _comes_from_user(self, previous_command: str) -> bool:
        # XBoard replays moves in force mode, with neither a click nor the clocks before them.
        return not self._two_machines and (
            self._bot_is_white is not None or previous_command in ("put", "otim"))

    def _highlight(self, point: str) -> None:
        if not (position := self._record.position):
            return
        # XBoard lifts the piece again from a cyan target.
        if begun := [move for move in position.legal_moves if move[:4] == self._lifted + point]:
            marks = {move[4:]: _CAPTURE for move in begun} | {point: _CHOICE.lower()}
        else:
            self._lifted = point
            marks = {move[2:4]: _CHOICE if move[4:] else
                     _CAPTURE if self._rules.captures(position, move) else _QUIET
                     for move in position.legal_moves if move[:2] == point}
        self._say(f"highlight {grid_text(self._rules.variant, marks)}")

    def _take_users_move(self, text: str) -> None:
        position = self._record.position
        if position and "," in text:
            # The click on the piece to spare reached XBoard as a capture in two legs, which it
            # writes in another order for Black. The real move replaces it.
            self._say(_TAKE_BACK)
            for move in (text[:4] + text[7:9], text[:2] + text[5:7] + text[2:4]):
                if move in position.legal_moves:
                    self._play(self._record.plies_for(position, move))
                    break
        elif position and len(self._record.endings(text)) > 1:
            self._say(_TAKE_BACK, "telluser This move spares a piece. Click its target, "
                                  "and then the piece to spare.")
        elif self._record.endings(text):
            self._record.add(text)
        else:
            self._say(_TAKE_BACK)
        self._finish_move()
        self._pass_or_end()

    def _follow(self, command: str, text: str) -> None:
        """For plies that XBoard replays, or relays from the other engine."""
        was_broken = self._record.broken
        self._opponent_has_moved = True
        if command == "usermove":
            self._record.add(text)
        else:
            self._record.set_board(text)
        if self._record.broken and not was_broken:
            ply = text if command == "usermove" else "a pass"
            raise Failure(f"Move {(self._record.ply + 1) // 2}, {ply}, breaks the rules of "
                          f"{self._rules.variant.name}. Step back to play on from before it.")

    def _retract(self) -> None:
        """XBoard has taken back two plies. The user wants their own last move back."""
        self._record.take_back()
        self._record.take_back()
        while not self._user_has_a_choice() and self._record.take_back():
            # A line of thinking replaces XBoard's notice of an illegal move.
            self._say(_TAKE_BACK, "0 0 0 0")

    def _user_has_a_choice(self) -> bool:
        position = self._record.position
        return bool(position and position.legal_moves != [PASS] and not self._bot_has_the_turn())

    def _white_to_move(self) -> bool:
        return self._record.ply % 2 == 0

    def _bot_has_the_turn(self) -> bool:
        return self._bot_is_white == self._white_to_move()

    def _play(self, plies: list[str]) -> None:
        for ply in plies:
            self._record.add(ply)
            self._say(f"move {ply}")

    def _finish_move(self) -> None:
        self._play(next(iter(self._record.endings().values()), []))

    def _pass_or_end(self) -> None:
        while ((position := self._record.position) and position.legal_moves == [PASS]
               and (self._bot_has_the_turn() or not self._two_machines)):
            self._play([NULL_MOVE])
        if position and position.over:
            self._say(replies.result(self._rules.variant, position))
            self._bot_is_white = None

    def _act(self) -> None:
        if self._paused:
            return
        # Before the first ply XBoard may still be setting up, and would ignore a move.
        if self._bot_has_the_turn() or (self._bot_is_white is not None and self._record.ply):
            self._pass_or_end()
        position = self._record.position
        if not position or position.over or position is self._searched:
            return
        if self._analysing or self._bot_has_the_turn():
            self._searched, self._search_began = position, time.monotonic()
            limits = self._clock.limits(position.side, self._record.ply)
            try:
                self._bot.go(position, "infinite" if self._analysing else limits)
            except Failure as failure:
                self._forfeit(str(failure))

    def _hear_bot(self) -> None:
        try:
            line = self._bot.read() or ""
        except Failure as failure:
            return self._forfeit(str(failure))
        match line.split():
            case ["info", *_] if text := replies.thinking(" ".join(line.split())):
                self._say(text)
            case ["bestmove", *words]:
                self._take_bots_move("".join(words[:1]))

    def _take_bots_move(self, move: str) -> None:
        position = self._searched
        assert position
        if move.lower() not in position.legal_moves:
            self._forfeit(f"{self._bot.name} could not move: {self._bot.complaint}"
                          if self._bot.complaint else
                          f"{self._bot.name} played the illegal move '{move[:20]}' "
                          f"in {position.fen}")
        elif self._analysing:
            self._say(f"0 0 0 0 {move}")
        else:
            # XBoard sends no new time before an extra turn.
            self._clock.own -= round(1000 * (time.monotonic() - self._search_began))
            self._play(self._record.plies_for(position, move.lower()))

    def _forfeit(self, reason: str) -> None:
        if self._bot_is_white is not None:
            # XBoard would act on words such as "not found" in a result, so the reason stays out.
            self._say(replies.loss(self._bot_is_white, "{loser} forfeits"))
        self._say(f"tellusererror {replies.plain(reason)}")
        self._bot_is_white, self._analysing = None, False
