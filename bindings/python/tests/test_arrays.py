"""Tests the functions that take or return many boards in one array."""

import io
import subprocess

import numpy as np
import pandas
import pytest

import slidegraph

TINY = [[2, 2], [4, 0]]
# This many boards do not fit in one chunk, which is the unit in which boards are converted.
MORE_THAN_A_CHUNK = 70_000


def command(words, text=b""):
    return subprocess.check_output(["slidegraph", *words.split()], input=text)


@pytest.mark.parametrize(("size", "flag"), [(4, "4"), ("2x5", "2x5"), ((3, 2), "3x2")])
def test_generate_gives_the_boards_of_the_command(size, flag):
    printed = slidegraph.read(command(f"gen --size {flag} --count 20 --family low --seed 7"))
    np.testing.assert_array_equal(slidegraph.generate(size, 20, "low", seed=7), printed)


def test_summaries_are_the_rows_of_the_command():
    text = command("gen --size 3x4 --count 50")
    table = command("stats --summary -k 6 --dedup global --format csv", text)
    expected = pandas.read_csv(io.BytesIO(table), keep_default_na=False)
    actual = pandas.DataFrame(slidegraph.summaries(slidegraph.read(text), 6, dedup="global"))
    assert list(actual) == list(expected) and actual.to_dict("list") == expected.to_dict("list")


def test_a_board_that_reaches_a_limit_does_not_stop_the_other_summaries():
    hard = 2 ** np.random.RandomState(1).randint(1, 11, size=(20, 20))
    easy = np.pad(TINY, (0, 18))
    with pytest.raises(slidegraph.LimitError) as raised:
        slidegraph.summaries([easy, hard, easy], moves=40, memory="4M")
    assert raised.value.partial["complete"].tolist() == [True, False, True]


def test_slide_takes_a_letter_or_one_index_for_each_board():
    board = [[2, 2, 4, 4], [2, 0, 0, 4]]
    moved, scores = slidegraph.slide([board] * 4, [0, 1, 2, 3])
    assert scores.tolist() == [12] * 4
    assert moved.tolist() == [
        [[4, 2, 4, 8], [0, 0, 0, 0]],
        [[0, 0, 0, 0], [4, 2, 4, 8]],
        [[4, 8, 0, 0], [2, 4, 0, 0]],
        [[0, 0, 4, 8], [0, 0, 2, 4]],
    ]
    for letter, expected in zip("UDLR", moved, strict=True):
        np.testing.assert_array_equal(slidegraph.slide(board, letter)[0], expected)
    assert slidegraph.slide([TINY, TINY], "U")[1].tolist() == [0, 0]


def test_chunks_are_joined_in_order_and_errors_give_the_index_in_the_whole_array():
    tiles = 2 ** (1 + np.arange(MORE_THAN_A_CHUNK) % 11)
    boards = np.repeat(tiles, 2).reshape(-1, 1, 2)
    np.testing.assert_array_equal(slidegraph.max_tiles(boards, 1), 2 * tiles)
    np.testing.assert_array_equal(slidegraph.slide(boards, "L")[1], 2 * tiles)
    for bad_tile in [3, -2]:
        boards[-1, 0, 0] = bad_tile
        with pytest.raises(ValueError, match=rf"boards\[{MORE_THAN_A_CHUNK - 1}\b"):
            slidegraph.max_tiles(boards)


def test_an_array_of_no_boards_gives_empty_results():
    boards = slidegraph.generate("2x2", count=0)
    assert slidegraph.max_tiles(boards).shape == (0,)
    assert slidegraph.slide(boards, "L")[0].shape == (0, 2, 2)
    assert slidegraph.summaries(boards)["total_states"].shape == (0,)
    assert slidegraph.solve_game("2x2").options(boards).shape == (0, 4)


def test_the_real_game_takes_exponents_and_refuses_to_guess_them():
    exponents, tiles = [[1, 2], [0, 1]], [[2, 4], [0, 2]]
    assert slidegraph.odds(exponents, cells="exponents") == slidegraph.odds(tiles)
    with pytest.raises(ValueError, match="cells"):
        slidegraph.odds(exponents)
    game = slidegraph.solve_game("2x2")
    values = game.options([exponents], cells="exponents")
    np.testing.assert_array_equal(values, game.options([tiles]))
    (powers, _), (boards, _) = next(game.layers(cells="exponents")), next(game.layers())
    np.testing.assert_array_equal(np.where(powers > 0, 2**powers, 0), boards)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: slidegraph.slide([TINY], "X"), "move must be"),
        (lambda: slidegraph.slide([TINY, TINY], [0, 4]), r"move\[1\] is 4"),
        (lambda: slidegraph.slide([TINY], [0, 1]), "shape"),
        (lambda: slidegraph.slide([TINY], [0.5]), "integers"),
        (lambda: slidegraph.generate(size=33), "1 to 32"),
        (lambda: slidegraph.generate(count=-1), "count"),
        (lambda: slidegraph.generate(family="nice"), "family"),
        (lambda: slidegraph.summaries(TINY), r"\(n, rows, cols\)"),
        (lambda: slidegraph.odds(TINY, cells="logs"), "cells"),
    ],
)
def test_bad_input_says_where_and_what(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
