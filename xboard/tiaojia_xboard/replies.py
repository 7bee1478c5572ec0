"""What the bot and the rules say, in XBoard's words."""

import re

from .bot import VARIANT_OPTIONS, Bot
from .record import white_side
from .rules import Position, Variant

_MATE = 100_000
_MAX_TEXT_BYTES = 400  # XBoard keeps many texts in 512 bytes
_REASONS = {"captured": "{loser} has no piece left", "blocked": "{loser} cannot move",
            "repetition": "Threefold repetition", "ply-limit": "The ply limit is reached"}


def plain(text: str) -> str:
    """Text that fits XBoard's buffers, and ends no value that is in quotes or braces."""
    short = text.encode(errors="replace")[:_MAX_TEXT_BYTES].decode(errors="ignore")
    return re.sub(r'[\0-\x1f\\"{}]', " ", short)


def option_features(bot: Bot) -> list[str]:
    """These fill the dialog of Engine > Engine #1 Settings."""
    features = []
    for key, option in bot.options.items():
        value = bot.settings.options.get(key, option.default).replace("<empty>", "")
        choices = ("*" * (choice.lower() == value.lower()) + choice for choice in option.choices)
        control = {"spin": " ".join([value, *option.bounds]), "string": value, "button": "",
                   "check": str(int(value.lower() == "true")), "combo": " /// ".join(choices)}
        if option.type in control and key not in (*VARIANT_OPTIONS, "ponder"):
            text = plain(f"{option.name} -{option.type} {control[option.type]}")
            features.append(f'feature option="{text}"')
    return features


def thinking(info: str) -> str | None:
    facts, _, line = info.partition(" pv ")
    if not line or " string " in facts:
        return None
    numbers = {key: int(value) for key, value in re.findall(r"(\w+) (-?\d{1,18})\b", facts)}
    score = numbers.get("cp", 0)
    if plies := numbers.get("mate"):
        score = (_MATE + (abs(plies) + 1) // 2) * (1 if plies > 0 else -1)
    return (f"{numbers.get('depth', 0)} {score} {numbers.get('time', 0) // 10} "
            f"{numbers.get('nodes', 0)} {plain(line)}")


def loss(white_loses: bool, reason: str) -> str:
    score, loser = ("0-1", "White") if white_loses else ("1-0", "Black")
    return f"{score} {{{reason.format(loser=loser)}}}"


def result(variant: Variant, position: Position) -> str:
    reason = _REASONS[position.reason]
    if position.result == "draw":
        return f"1/2-1/2 {{{reason}}}"
    return loss((position.result == "p2win") == (white_side(variant) == "x"), reason)
