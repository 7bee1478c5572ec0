"""The options that a bot declares."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

Setting = bool | int | float | str

_SPIN_LIMIT = 2**31 - 1
_EMPTY = "<empty>"


def _is_tidy(text: str, keyword: str) -> bool:
    """Whether a client will read the text back as it is, where the keyword would end it."""
    return text != "" and text == " ".join(text.split()) and keyword not in text.lower().split()


@dataclass(frozen=True)
class Option:
    """An option with the type of its default. A number may have bounds, and a text choices."""

    name: str
    default: Setting
    _: KW_ONLY
    min: float | None = None
    max: float | None = None
    choices: Sequence[str] = ()

    def __post_init__(self) -> None:
        try:
            self._check()
        except ValueError as error:
            raise ValueError(f"bad option {self.name!r}: {error}") from None

    def _check(self) -> None:
        kind = type(self.default)
        bounds = [bound for bound in (self.min, self.max) if bound is not None]
        if not _is_tidy(self.name, "value"):
            raise ValueError("a name is words parted by single blanks, none of them 'value'")
        if kind not in (bool, int, float, str):
            raise ValueError(f"a default is a bool, int, float or str, not {kind.__name__}")
        if bounds and kind not in (int, float):
            raise ValueError("only a number has a min and a max")
        if kind is int and not all(isinstance(bound, int) for bound in bounds):
            raise ValueError("an int needs ints for min and max; for a float, write 1.0")
        if self.choices and (kind is not str or isinstance(self.choices, str)):
            raise ValueError("only a str has choices, and they are a list")
        if not all(_is_tidy(choice, "var") for choice in self.choices):
            raise ValueError("a choice is words parted by single blanks, none of them 'var'")
        if not str(self.default).isprintable() or self.read(str(self.default)) != self.default:
            raise ValueError(f"the protocol cannot set it to its default {self.default!r}")

    def _bounds(self) -> tuple[float, float]:
        limit = math.inf if isinstance(self.default, float) else _SPIN_LIMIT
        return -limit if self.min is None else self.min, limit if self.max is None else self.max

    def declaration(self) -> str:
        match self.default:
            case bool():
                rest = f"check default {str(self.default).lower()}"
            case int():
                rest = "spin default {} min {} max {}".format(self.default, *self._bounds())
            case _ if self.choices:
                rest = f"combo default {self.default} var " + " var ".join(self.choices)
            case _:  # the protocol has no type for a float
                rest = f"string default {str(self.default) or _EMPTY}"
        return f"option name {self.name} type {rest}"

    def read(self, text: str) -> Setting:
        """The value that a client's text stands for. A ValueError says what it should be."""
        if isinstance(self.default, bool):
            return _chosen(text, ("true", "false")) == "true"
        if isinstance(self.default, str):
            return _chosen(text, self.choices) if self.choices else "" if text == _EMPTY else text
        least, most = self._bounds()
        whole = isinstance(self.default, int)
        try:
            if least <= (number := int(text) if whole else float(text)) <= most:
                return number
        except ValueError:
            pass
        raise ValueError(f"it takes a {'whole ' if whole else ''}number from {least} to {most}")


def _chosen(text: str, choices: Sequence[str]) -> str:
    if text in choices:
        return text
    for choice in choices:
        if choice.lower() == text.lower():
            return choice
    raise ValueError(f"it takes {' or '.join(choices)}")
