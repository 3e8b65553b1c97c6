"""The results of the puzzle. Their attributes have the names of the keys in the command's JSON."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from . import _native
from ._calls import encode, given
from ._handle import Handle, Value

if TYPE_CHECKING:
    import networkx
    from numpy.typing import NDArray

_STYLE_OPTIONS = ("theme", "direction", "nodes", "no_caption", "animate")
_CONTENT_OPTIONS = ("view", "max_nodes", "keep", "edges", "table", "no_boards")


class Drawable(Value):
    """A base class for results that can be drawn and saved.

    A subclass sets `_kind`, the name under which the native `restore` rebuilds the result, and
    `_shown`, the attributes that its `repr` shows.
    """

    _kind: ClassVar[str]
    _shown: ClassVar[tuple[str, ...]]
    complete: bool
    stopped: str | None = None

    def __init__(self, native: _native.NativeResult) -> None:
        text = native.json()
        self._key = text
        self._handle = Handle(_restore, (self._kind, text), native)
        vars(self).update(json.loads(text))

    def __repr__(self) -> str:
        names = self._shown if self.complete else (*self._shown, "stopped")
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({fields})"

    def _repr_svg_(self) -> str:
        """Returns the picture that a notebook shows for this result."""
        return self._handle.get().render(encode(format="svg")).decode()

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        time_limit: float | None = None,
        memory: int | str | None = None,
        threads: int | None = None,
        **options: Any,
    ) -> None:
        """Writes the result to a file. By default the file's extension chooses the format.

        The options are those of `slidegraph export`: `view`, `max_nodes`, `keep`, `edges`, `table`,
        `no_boards`, `theme`, `direction`, `nodes`, `no_caption` and `animate`. If the write fails,
        an existing file is left as it was.
        """
        for name in options:
            if name not in _STYLE_OPTIONS + _CONTENT_OPTIONS:
                raise TypeError(f"save() got an unexpected keyword argument {name!r}")
        if isinstance(options.get("keep"), str):
            options["keep"] = [options["keep"]]
        options |= given(format=format, time_limit=time_limit, memory=memory, threads=threads)
        self._handle.get().save(path, encode(**options))


def _restore(kind: str, text: str) -> _native.NativeResult:
    return _native.restore(kind, text)


class Solution(Drawable):
    """The largest tile, and a shortest path that makes it.

    If there are several shortest paths, `path` is the first in the order U, D, L, R. `boards` holds
    the start and the board after each move. `sources` has the (row, column) of each start tile that
    is merged into the largest tile. With a target, `reached` says whether the path makes a
    tile at least as large as the target.
    """

    _kind = "solution"
    _shown = ("max_tile", "path")
    max_tile: int
    path: str
    boards: NDArray[np.int64]
    sources: NDArray[np.int64]
    upper_bound: int
    reached: bool | None = None

    def __init__(self, native: _native.NativeResult) -> None:
        super().__init__(native)
        self.boards = np.array(self.boards, dtype=np.int64)
        self.sources = np.array(self.sources, dtype=np.int64).reshape(-1, 2)


class Stats(Drawable):
    """The numbers of states. `layers` has one dict for each depth, ready for a DataFrame."""

    _kind = "stats"
    _shown = ("total_states", "distinct_boards", "max_tile")
    total_states: int
    distinct_boards: int
    max_tile: int
    layers: list[dict[str, Any]]


class ResultWithNodes(Drawable):
    """A base class for results that have nodes and edges. `start` is the board of node 0."""

    start: NDArray[np.int64]

    def __init__(self, native: _native.NativeResult) -> None:
        super().__init__(native)
        self.start = np.array(self.start, dtype=np.int64)

    def boards(self) -> NDArray[np.int64]:
        """Returns the board of every node, in an array with the shape (n, rows, cols)."""
        return self._handle.get().boards()

    def _networkx_graph(self, **options: Any) -> Any:
        import networkx

        exported = json.loads(self._handle.get().render(encode(format="json", **options)))
        return networkx.node_link_graph(exported, edges="edges")

    def _columns(self, **options: Any) -> dict[str, NDArray[Any]]:
        columns = {}
        for name, array, words in self._handle.get().columns(encode(**options)):
            if words is not None:
                # The array holds indices into the list of words.
                array = np.array(words, dtype=object)[array]
            elif array.ndim == 2:
                # Each row of the array holds the code points of one string.
                array = array.view(f"U{array.shape[1]}").ravel()
            columns[name] = array
        return columns


class Graph(ResultWithNodes):
    """The states that can be reached from the board `start`, and the moves between them.

    Nodes are numbered from 0, in order of depth. Nodes of the same depth are sorted by the first
    path that leads to each, where paths are compared letter by letter in the order U, D, L, R.

    A graph is pickled without its nodes, and is explored again when they are next needed.
    """

    _kind = "graph"
    _shown = ("total_states", "max_tile", "path")
    total_states: int
    states_per_depth: list[int]
    max_tile: int
    path: str

    def nodes(self, view: str = "full", *, no_boards: bool = False) -> dict[str, NDArray[Any]]:
        """Returns the columns of the CSV of nodes, ready for a DataFrame.

        The column `board` holds text. To get the boards as numbers, call `boards()`.
        """
        return self._columns(table="nodes", view=view, no_boards=no_boards)

    def edges(self, view: str = "full", *, edges: str = "forward") -> dict[str, NDArray[Any]]:
        """Returns the columns of the CSV of edges, ready for a DataFrame.

        `edges="all"` also includes the moves that lead to a state at the same or a smaller depth.
        """
        return self._columns(table="edges", view=view, edges=edges)

    def to_networkx(self, view: str = "full") -> networkx.MultiDiGraph:
        """Returns the graph that networkx would load from the JSON export. Needs networkx 3.4."""
        return self._networkx_graph(view=view)
