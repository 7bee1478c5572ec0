"""The rules of 挑夾棋 and its relatives, their solved tables, and ways to learn and to play."""

from ._book import read_book
from ._core import (Game, Labels, Position, RulesError, Tablebase, TableError, Value, Variant,
                    VecEnv, __version__, variants)
from ._engine import run_engine
from ._limits import Limits
from ._options import Option

__all__ = ["Game", "Labels", "Limits", "Option", "Position", "RulesError", "TableError",
           "Tablebase", "Value", "Variant", "VecEnv", "__version__", "read_book", "run_engine",
           "variants"]
