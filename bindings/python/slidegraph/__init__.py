"""Solve, count and draw 2048 exactly: the puzzle with no new tiles, and the real game.

A board is a nested list or an array of tile values. Work that can take long also takes the
keywords `time_limit` (seconds), `memory` (bytes, or text such as "512M") and `threads`.
"""

from ._calls import LimitError
from ._game import Odds, SolvedGame, odds, open_table, solve_game
from ._native import VERSION as __version__
from ._puzzle import explore, max_tiles, read, solve, stats
from ._results import Graph, Solution, Stats

__all__ = [
    "Graph",
    "LimitError",
    "Odds",
    "Solution",
    "SolvedGame",
    "Stats",
    "__version__",
    "explore",
    "max_tiles",
    "odds",
    "open_table",
    "read",
    "solve",
    "solve_game",
    "stats",
]
