"""The command line of tiaojia-xboard."""

import argparse
import signal
import sys
from contextlib import closing
from pathlib import Path

from . import Failure
from .adapter import Adapter
from .bot import Bot, BotSettings
from .launcher import find_xboard, launch
from .rules import Rules

_EXAMPLES = """Examples:
  tiaojia-xboard --variant heshang
  tiaojia-xboard --variant wumazi --engine option.Skill=5 -- -searchTime 0:01
  tiaojia-xboard --engine cmd=python3 arg=my_bot.py sendmoves=true
"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tiaojia-xboard", usage="%(prog)s [options] [-- XBoard's own flags]",
        description="Opens XBoard to play against Tiaojia or any other UGI engine.",
        epilog=_EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--variant", metavar="NAME", help="the game; tiaojiaqi by default")
    parser.add_argument("--variant-file", metavar="FILE", help="a variant of your own")
    parser.add_argument(
        "--engine", metavar="KEY=VALUE", nargs="+", action="append", default=[],
        help="the opponent: cmd=, arg=, name=, sendmoves=true and option.NAME=. Without cmd= it "
             "is Tiaojia. A second --engine is the other player of Two Machines")
    parser.add_argument("--adapter", action="store_true",
                        help="speak XBoard's protocol instead of opening it; XBoard runs this")
    return parser


def _bot_settings(words: list[str], tiaojia: Path) -> BotSettings:
    settings = BotSettings([str(tiaojia)])
    for word in words:
        match word.split("=", 1):
            case ["cmd", program]:
                settings.command[0] = program
            case ["arg", argument]:
                settings.command.append(argument)
            case ["name", name]:
                settings.name = name
            case ["sendmoves", "true" | "false" as switch]:
                settings.send_moves = switch == "true"
            case [key, value] if key.startswith("option."):
                settings.options[key.removeprefix("option.").lower()] = value
            case _:
                raise ValueError("--engine takes cmd=, arg=, name=, sendmoves=true and "
                                 f"option.NAME=, not '{word}'")
    return settings


def _run(words: list[str]) -> int:
    program = Path(sys.argv[0]).resolve()
    tiaojia = program.with_name("tiaojia")
    own = words.index("--") if "--" in words else len(words)
    parser = _parser()
    flags = parser.parse_args(words[:own])
    engines: list[list[str]] = flags.engine or [["sendmoves=false"]]
    try:
        players = [_bot_settings(engine, tiaojia) for engine in engines]
    except ValueError as error:
        parser.error(str(error))
    if len(players) > 2:
        parser.error("XBoard has room for two engines")

    rules = Rules(tiaojia, flags.variant, flags.variant_file)
    if flags.adapter:
        with closing(Bot(players[0], rules.variant)) as bot:
            Adapter(rules, bot).run()
        return 0

    xboard = find_xboard()
    # A bot that cannot start is reported here, before a window opens.
    for player in players:
        with closing(Bot(player, rules.variant)) as bot:
            bot.start()
    adapter = [sys.executable, str(program), "--adapter", f"--variant={rules.variant.name}"]
    if rules.variant.file:
        adapter.append(f"--variant-file={rules.variant.file}")
    return launch(xboard, rules.variant, [[*adapter, "--engine", *engine] for engine in engines],
                  words[own + 1:])


def main() -> int:
    # These end XBoard and remove our files, as Ctrl-C does.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        return _run(sys.argv[1:])
    except Failure as failure:
        print(f"tiaojia-xboard: {failure}", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, BrokenPipeError):
        return 1
