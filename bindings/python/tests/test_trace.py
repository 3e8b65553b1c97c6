"""Tests `trace`, and compares its results with those of the command."""

import io
import json
import pickle
import subprocess
from pathlib import Path

import networkx
import pandas
import pytest

import slidegraph

SMALL_TEXT = (Path(__file__).parents[3] / "examples/boards/small.txt").read_bytes()
[SMALL] = slidegraph.read(SMALL_TEXT)


def command(flags):
    return subprocess.check_output(["slidegraph", "trace", *flags.split()], input=SMALL_TEXT)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        (
            {"moves": 4, "prune": "doubling", "dedup": "global"},
            "-k 4 --prune doubling --dedup global",
        ),
        ({"moves": 3, "symmetry": "none", "idle": True}, "-k 3 --symmetry none --idle"),
    ],
)
def test_a_trace_is_that_of_the_command(options, flags):
    trace = slidegraph.trace(SMALL, **options)
    exported = json.loads(command(f"{flags} --format json"))
    assert {key: getattr(trace, key) for key in exported["graph"] if key != "schema"} == {
        key: value for key, value in exported["graph"].items() if key != "schema"
    }
    tree = networkx.node_link_graph(exported, edges="edges")
    assert networkx.utils.graphs_equal(trace.to_networkx(), tree)
    assert trace.boards().tolist() == [node["board"] for node in exported["nodes"]]
    for table, columns in [("nodes", trace.nodes()), ("edges", trace.edges())]:
        rows = pandas.read_csv(io.BytesIO(command(f"{flags} --format csv --table {table}")))
        pandas.testing.assert_frame_equal(pandas.DataFrame(columns), rows, check_dtype=False)
    assert trace._repr_svg_().encode() == command(f"{flags} --format svg")


def test_a_hit_names_the_call_that_it_repeats():
    trace = slidegraph.trace([[2, 2], [4, 0]], moves=2)
    assert trace.nodes()["same_as"][4] == 3 and "call 3" in trace.reason(4)
    for call in [-1, trace.calls]:
        with pytest.raises(IndexError, match="0 to 6"):
            trace.reason(call)


def test_a_comparison_counts_the_calls_of_each_technique():
    comparison = pickle.loads(pickle.dumps(slidegraph.trace(SMALL, compare=True)))
    assert list(comparison.calls.values()) == [1365, 582, 473, 469, 271, 49]
    assert comparison._repr_svg_().encode() == command("--compare --format svg")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"moves": "all"}, "moves"),
        ({"prune": None}, 'did you mean "none"'),
        ({"prune": "hard"}, "prune"),
        ({"compare": True, "idle": True}, "drop"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        slidegraph.trace(SMALL, **options)
