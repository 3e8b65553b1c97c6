"""The results of the puzzle. Their attributes are named as the keys of the command's JSON."""

from __future__ import annotations

import json
import os
import stat
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._calls import encode, limits

if TYPE_CHECKING:
    import networkx
    from numpy.typing import NDArray

_STYLE = ("theme", "direction", "nodes", "no_caption", "animate")
_CONTENT = ("view", "max_nodes", "keep", "edges", "table", "no_boards")
_LIMITS = ("time_limit", "memory", "threads")


class _Result:
    complete: bool
    stopped: str | None = None
    _shown: tuple[str, ...]

    def __init__(self, subject: _native.Subject) -> None:
        self._subject = subject
        vars(self).update(json.loads(subject.json()))

    def __repr__(self) -> str:
        names = self._shown if self.complete else (*self._shown, "stopped")
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({fields})"

    def _repr_svg_(self) -> str:
        return self._subject.render(encode(format="svg")).decode()

    def save(self, path: str | os.PathLike[str], format: str | None = None, **options: Any) -> None:
        """Writes a file, in the format of its extension, with the options of `slidegraph export`.

        They are `view`, `max_nodes`, `keep`, `edges`, `table`, `no_boards`, `theme`, `direction`,
        `nodes`, `no_caption` and `animate`. A failed write leaves an existing file as it was.
        """
        for name in options:
            if name not in _STYLE + _CONTENT + _LIMITS:
                raise TypeError(f"save() got an unexpected keyword argument {name!r}")
        if isinstance(options.get("keep"), str):
            options["keep"] = [options["keep"]]
        target = os.path.realpath(path)
        if os.path.exists(target) and not (os.path.isfile(target) and os.access(target, os.W_OK)):
            raise PermissionError(f"{os.fspath(path)} is not a file that may be replaced")
        folder = os.path.dirname(target)
        if not os.path.isdir(folder):
            raise FileNotFoundError(f"there is no folder {folder}")
        staged = os.path.join(folder, f".slidegraph{os.urandom(6).hex()}")
        try:
            with limits():
                self._subject.write_new(staged, encode(name=path, format=format, **options))
            if os.path.exists(target):
                os.chmod(staged, stat.S_IMODE(os.stat(target).st_mode))
            os.replace(staged, target)
        finally:
            if os.path.exists(staged):
                os.remove(staged)


class Solution(_Result):
    """The largest tile, and the first of the shortest paths to it.

    `boards` is the start and the board after each move. `sources` has the (row, column) of each
    start tile that ends up in the largest. `reached` says whether a target was.
    """

    max_tile: int
    path: str
    boards: NDArray[np.int64]
    sources: NDArray[np.int64]
    upper_bound: int
    reached: bool | None = None
    _shown = ("max_tile", "path")

    def __init__(self, subject: _native.Subject) -> None:
        super().__init__(subject)
        self.boards = np.array(self.boards, dtype=np.int64)
        self.sources = np.array(self.sources, dtype=np.int64).reshape(-1, 2)


class Stats(_Result):
    """How many states there are. `layers` has a dict for each depth, ready for a DataFrame."""

    total_states: int
    distinct_boards: int
    max_tile: int
    layers: list[dict[str, Any]]
    _shown = ("total_states", "distinct_boards", "max_tile")


class Graph(_Result):
    """The states and the moves between them. Nodes count up by depth, then by first path."""

    total_states: int
    states_per_depth: list[int]
    max_tile: int
    path: str
    _shown = ("total_states", "max_tile", "path")

    def nodes(self, view: str = "full", *, no_boards: bool = False) -> dict[str, NDArray[Any]]:
        """The columns of the CSV of nodes. `board` is text there; `boards()` gives numbers."""
        return self._columns(table="nodes", view=view, no_boards=no_boards)

    def edges(self, view: str = "full", *, edges: str = "forward") -> dict[str, NDArray[Any]]:
        """The columns of the CSV of edges. `edges="all"` adds the moves that return."""
        return self._columns(table="edges", view=view, edges=edges)

    def boards(self) -> NDArray[np.int64]:
        """Every node's board, in an array of shape (n, rows, cols)."""
        return self._subject.boards()

    def to_networkx(self, view: str = "full") -> networkx.MultiDiGraph:
        """The graph that the JSON export loads as. It needs networkx 3.4 or later."""
        import networkx

        exported = json.loads(self._subject.render(encode(format="json", view=view)))
        return networkx.node_link_graph(exported, edges="edges")

    def _columns(self, **options: Any) -> dict[str, NDArray[Any]]:
        columns = {}
        with limits():
            for name, array, words in self._subject.columns(encode(format="csv", **options)):
                if words is not None:
                    array = np.array(words, dtype=object)[array]
                elif array.ndim == 2:
                    array = array.view(f"U{array.shape[1]}").ravel()
                columns[name] = array
        return columns
