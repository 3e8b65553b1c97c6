"""Tests the installed package, and compares its results with those of the command."""

import doctest
import io
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx
import numpy as np
import pandas
import pytest

import slidegraph

TINY = [[2, 2], [4, 0]]
LARGE = 2 ** np.random.RandomState(1).randint(1, 11, size=(20, 20))


def command(board, *args):
    text = json.dumps(np.asarray(board).tolist())
    words = ["slidegraph", *map(str, args)]
    return subprocess.run(words, input=text.encode(), capture_output=True, check=True).stdout


def test_the_manual_gives_what_it_shows(tmp_path, monkeypatch):
    page = Path(__file__).parents[3] / "docs/python.md"
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(page), module_relative=False)
    assert result.failed == 0 and result.attempted > 20
    assert (tmp_path / "growth.png").exists()


@pytest.mark.parametrize("seed", range(6))
def test_results_are_the_commands(seed, tmp_path):
    random = np.random.RandomState(seed)
    board = 2 ** random.randint(1, 4, size=random.randint(1, 6, size=2))
    solved = json.loads(command(board, "solve", "--format", "json"))
    solution = slidegraph.solve(board)
    assert (solution.path, solution.boards.tolist()) == (solved["path"], solved["boards"])
    counted = json.loads(command(board, "stats", "--format", "json"))
    assert slidegraph.stats(board).layers == counted["layers"]

    graph = slidegraph.explore(board)
    exported = json.loads(command(board, "export", "--format", "json"))
    assert networkx.utils.graphs_equal(
        graph.to_networkx(), networkx.node_link_graph(exported, edges="edges")
    )
    assert graph.boards().tolist() == [node["board"] for node in exported["nodes"]]
    for table, columns in [("nodes", graph.nodes()), ("edges", graph.edges())]:
        text = command(board, "export", "--format", "csv", "--table", table)
        rows = pandas.read_csv(io.BytesIO(text), keep_default_na=False).to_dict("list")
        assert pandas.DataFrame(columns).to_dict("list") == rows
    graph.save(tmp_path / "a.png", theme="dark", keep="LU")
    assert (tmp_path / "a.png").read_bytes() == command(
        board, "export", "--format", "png", "--theme", "dark", "--keep", "LU"
    )


@pytest.mark.parametrize("kind", ["u1", "i2", ">i4", "u8", "f2", "f8", object])
def test_any_array_of_whole_numbers_is_a_board(kind):
    wide = np.array([[2, 0, 4, 0], [2, 0, 0, 0]], dtype=kind)
    assert slidegraph.solve(wide[:, ::2].T).boards[0].tolist() == TINY
    assert slidegraph.max_tiles(np.broadcast_to(wide[:, ::2], (3, 2, 2))).tolist() == [8] * 3


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: slidegraph.solve([[2, 2], [4, 3]]), "3"),
        (lambda: slidegraph.solve([[2, 2], [4]]), "differ in length"),
        (lambda: slidegraph.solve([[2, 2.5]]), r"board\[0, 1\] is 2.5"),
        (lambda: slidegraph.solve([[2, np.nan]]), "is nan"),
        (lambda: slidegraph.solve([[2, -2]]), "is -2"),
        (lambda: slidegraph.solve([[2**70]]), "below 2"),
        (lambda: slidegraph.solve([[]]), "1 to 32"),
        (lambda: slidegraph.solve("2 2"), "slidegraph.read"),
        (lambda: slidegraph.solve(TINY, moves=-1), "moves"),
        (lambda: slidegraph.solve(TINY, target=3), "target"),
        (lambda: slidegraph.solve(TINY, time_limit=-1), "time_limit"),
        (lambda: slidegraph.solve(TINY, memory="lots"), "memory"),
        (lambda: slidegraph.max_tiles([TINY, [[2, 2], [4, 5]]]), r"boards\[1\]"),
        (lambda: slidegraph.stats(TINY, symmetry="some"), "symmetry"),
        (lambda: slidegraph.stats(TINY, "all", dedup="none"), "never ends"),
        (lambda: slidegraph.explore(TINY, 1).save("x.svg", keep="LU"), "set the option moves to 2"),
        (lambda: slidegraph.read("2 2\n4 8\n16 32"), "size"),
        (lambda: slidegraph.odds(LARGE), "16 cells"),
        (lambda: slidegraph.odds(TINY, lock=64), "lock"),
        (lambda: slidegraph.solve_game("3by3"), "shape"),
        (lambda: slidegraph.explore(TINY).save("a.pdf"), "rsvg-convert"),
        (lambda: slidegraph.explore(TINY).save("a.json", theme="dark"), "theme"),
        (lambda: slidegraph.explore(TINY).save("a.svg", colour="red"), "colour"),
    ],
)
def test_bad_input_says_where_and_what(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


def test_a_limit_gives_the_finished_part_and_leaves_a_file_as_it_was(tmp_path):
    with pytest.raises(slidegraph.LimitError, match="raise memory") as limit:
        slidegraph.stats(LARGE, moves=40, memory="4M")
    layers = limit.value.partial.layers
    assert len(layers) > 5 and layers == slidegraph.stats(LARGE, len(layers) - 1).layers
    path = tmp_path / "old.json"
    path.write_text("precious")
    with pytest.raises(slidegraph.LimitError):
        slidegraph.explore(LARGE).save(path, time_limit=0)
    assert path.read_text() == "precious" and os.listdir(tmp_path) == ["old.json"]


def test_a_solved_game_outlives_its_source_and_serves_several_threads(tmp_path):
    value = slidegraph.solve_game("2x3", goal=32, table=tmp_path).value
    game = slidegraph.open_table(tmp_path)
    assert (game.value, game.goal) == (value, 32)
    boards = np.array([[[2, 2, 0], [0, 4, 0]], [[8, 4, 2], [0, 0, 2]]])
    options = [slidegraph.odds(board, "all", goal=32).options for board in boards]
    expected = np.array([[each[move] for move in "UDLR"] for each in options], dtype=float)
    with ThreadPoolExecutor(4) as pool:
        for actual in pool.map(game.options, [boards] * 16):
            np.testing.assert_array_equal(actual, expected)
    with pytest.raises(LookupError, match=r"boards\[1\]"):
        game.options([boards[0], [[2, 2, 0], [0, 1, 0]]])
    layers = slidegraph.solve_game("2x2").layers()
    assert sum(len(values) for _, values in layers) == 67


def test_results_show_themselves_in_a_notebook():
    for result in [slidegraph.solve(TINY), slidegraph.stats(TINY), slidegraph.explore(TINY)]:
        assert result._repr_svg_().startswith("<svg") and "max_tile=8" in repr(result)
