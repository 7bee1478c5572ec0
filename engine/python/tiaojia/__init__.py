"""The rules of 挑夾棋 and its relatives, their solved tables, and a way to make an engine."""

from ._core import (Game, Position, RulesError, Tablebase, TableError, Value, Variant,
                    __version__, variants)
from ._engine import Limits, run_engine

__all__ = ["Game", "Limits", "Position", "RulesError", "TableError", "Tablebase", "Value",
           "Variant", "__version__", "run_engine", "variants"]
