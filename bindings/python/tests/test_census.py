"""Tests `census`, and compares its results with those of the command."""

import json
import pickle
import subprocess

import pytest

import slidegraph


def command(flags):
    return subprocess.check_output(["slidegraph", "census", *flags.split()])


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"size": "2x3", "moves": "all", "max_tile": 16}, "--size 2x3 -k all --max-tile 16"),
        ({"size": 2, "symmetry": "none"}, "--size 2 --symmetry none"),
        ({"size": 5, "sample": 20}, "--size 5 --sample 20"),
        (
            {"size": 4, "sample": 9, "family": "low", "seed": 3},
            "--size 4 --sample 9 --family low --seed 3",
        ),
    ],
)
def test_a_census_is_that_of_the_command(options, flags, tmp_path):
    census = slidegraph.census(**options)
    expected = json.loads(command(f"{flags} --format json"))
    assert (census.starts, census.sampled) == (expected["starts"], expected["sampled"])
    assert census.by_states == {int(key): count for key, count in expected["by_states"].items()}
    assert census.most_states["board"].tolist() == expected["most_states"]["board"]

    copy = pickle.loads(pickle.dumps(census))
    assert copy == census
    assert copy._repr_svg_().encode() == command(f"{flags} --format svg")
    copy.save(tmp_path / "census.csv")
    assert (tmp_path / "census.csv").read_bytes() == command(f"{flags} --format csv")


def test_a_census_that_would_take_days_is_refused():
    with pytest.raises(ValueError, match="sample"):
        slidegraph.census(4)


def test_a_limit_gives_the_starts_that_were_counted():
    with pytest.raises(slidegraph.LimitError) as raised:
        slidegraph.census("2x5", "all", time_limit=0.2)
    assert not raised.value.partial.complete
    assert raised.value.partial.starts < 11**10 - 1
