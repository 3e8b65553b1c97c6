"""Solve, count and draw 2048 exactly: the puzzle with no new tiles, and the real game.

A board is a nested list or an array of tile values. Every function that can run for a long time
also takes the keywords `time_limit` (seconds), `memory` (bytes, or text such as "512M") and
`threads`.
"""

from ._boards import generate, read, slide
from ._calls import LimitError
from ._census import Census, census
from ._game import Odds, SolvedGame, odds, open_table, solve_game
from ._native import VERSION as __version__
from ._puzzle import explore, max_tiles, solve, stats, summaries
from ._results import Graph, Solution, Stats
from ._trace import Comparison, Trace, trace

__all__ = [
    "Census",
    "Comparison",
    "Graph",
    "LimitError",
    "Odds",
    "Solution",
    "SolvedGame",
    "Stats",
    "Trace",
    "__version__",
    "census",
    "explore",
    "generate",
    "max_tiles",
    "odds",
    "open_table",
    "read",
    "slide",
    "solve",
    "solve_game",
    "stats",
    "summaries",
    "trace",
]
