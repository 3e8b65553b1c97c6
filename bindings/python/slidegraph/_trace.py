"""Records a depth-first search call by call, to show what a table and pruning save."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._arrays import one_board
from ._calls import encode, given, require_complete
from ._results import Drawable, ResultWithNodes

if TYPE_CHECKING:
    import networkx
    from numpy.typing import ArrayLike, NDArray

    from ._puzzle import Dedup, Symmetry

Prune = Literal["mass", "doubling", "none"]


class Trace(ResultWithNodes):
    """The calls that a depth-first search made. The calls are numbered from 0, in their order.

    `calls` is the number of calls. Each call is counted in one of four totals: `hits` if its board
    was already in the transposition table, `leaves` if it was at the move limit, `cuts` if a bound
    pruned it, and `expanded` otherwise. `path` leads to the first call that has the largest tile,
    so a shorter path may exist.
    """

    _kind = "trace"
    _shown = ("calls", "hits", "cuts", "max_tile", "path")
    calls: int
    expanded: int
    hits: int
    cuts: int
    leaves: int
    max_tile: int
    path: str

    def nodes(self) -> dict[str, NDArray[Any]]:
        """Returns the columns of the CSV of calls, ready for a DataFrame.

        The column `same_as` is NaN unless the call is a hit. `bound` is NaN unless it is a cut.
        """
        return self._columns(table="nodes")

    def edges(self) -> dict[str, NDArray[Any]]:
        """Returns the columns of the CSV of edges. An edge leads from a caller to its callee."""
        return self._columns(table="edges")

    def reason(self, call: int) -> str:
        """Explains the outcome of the call with this number, such as "same board as call 3"."""
        reason = self._handle.get().reason(call) if 0 <= call < self.calls else None
        if reason is None:
            raise IndexError(f"call is {call}; this trace has the calls 0 to {self.calls - 1}")
        return reason

    def to_networkx(self) -> networkx.DiGraph:
        """Returns the tree that networkx would load from the JSON export. Needs networkx 3.4."""
        return self._networkx_graph()


class Comparison(Drawable):
    """The number of calls that a search makes as each technique is added to the earlier ones.

    `techniques` has one dict for each technique, ready for a DataFrame.
    """

    _kind = "comparison"
    _shown = ("calls",)
    techniques: list[dict[str, Any]]

    @property
    def calls(self) -> dict[str, int]:
        """Maps the name of each technique to the number of calls."""
        return {technique["name"]: technique["calls"] for technique in self.techniques}


@overload
def trace(
    board: ArrayLike,
    moves: int = 5,
    symmetry: Symmetry = "full",
    dedup: Dedup = "depth",
    prune: Prune = "mass",
    *,
    idle: bool = False,
    compare: Literal[False] = False,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Trace: ...


@overload
def trace(
    board: ArrayLike,
    moves: int = 5,
    *,
    compare: Literal[True],
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Comparison: ...


def trace(
    board: ArrayLike,
    moves: int = 5,
    symmetry: Symmetry = "full",
    dedup: Dedup = "depth",
    prune: Prune = "mass",
    *,
    idle: bool = False,
    compare: bool = False,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Trace | Comparison:
    """Runs a plain depth-first search for the largest tile, and records each of its calls.

    `dedup` and `symmetry` say when a board counts as already searched. `prune` chooses the bound
    that cuts hopeless calls. With `idle`, the search also makes the moves that change nothing.
    With `compare`, the search runs once for each technique, and the result is a Comparison.
    """
    limits = given(time_limit=time_limit, memory=memory, threads=threads)
    techniques = {"symmetry": symmetry, "dedup": dedup, "prune": prune, "idle": idle}
    options = encode(moves=moves, compare=compare, **techniques, **limits)
    if compare and (symmetry, dedup, prune, idle) != ("full", "depth", "mass", False):
        raise ValueError("compare tries every technique; drop symmetry, dedup, prune and idle")
    native = _native.trace(one_board(board), options)
    result = Comparison(native) if compare else Trace(native)
    return require_complete(result, result.stopped)
