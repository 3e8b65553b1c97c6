"""Tests that results and errors behave like ordinary Python values, also in other processes."""

import copy
import multiprocessing
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest

import slidegraph

BOARD = [[2, 2, 4], [4, 0, 8]]
OTHER_BOARD = [[2, 2, 4], [4, 0, 16]]
LARGE = 2 ** np.random.RandomState(1).randint(1, 11, size=(20, 20))
# There are enough positions here for a solved game to share the lookups among its threads.
POSITIONS = np.array([[[2, 2, 0], [0, 0, 0]]] * 5000)

QUESTIONS = {
    "solve": slidegraph.solve,
    "solve with a target": lambda board: slidegraph.solve(board, target=8),
    "stats": slidegraph.stats,
    "stats with detail": lambda board: slidegraph.stats(board, "all", detail=True),
    "explore": slidegraph.explore,
    "explore a tree": lambda board: slidegraph.explore(board, 3, "none", "none"),
    "trace": slidegraph.trace,
    "odds": slidegraph.odds,
    "solve_game": slidegraph.solve_game,
}


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
def test_a_duplicate_is_equal_and_draws_the_same_picture(ask, duplicate):
    result = ask(BOARD)
    twin = duplicate(result)
    assert twin == result == ask(np.array(BOARD)) and hash(twin) == hash(result)
    assert twin != ask(OTHER_BOARD) and twin != "another type"
    assert repr(twin) == repr(result)
    if hasattr(result, "_repr_svg_"):
        assert twin._repr_svg_() == result._repr_svg_()


@pytest.mark.parametrize("function", ["solve", "stats", "explore", "trace"])
def test_a_pickled_limit_error_keeps_its_partial_result(function):
    with pytest.raises(slidegraph.LimitError) as raised:
        getattr(slidegraph, function)(LARGE, moves=40, memory=300_000)
    error, twin = raised.value, pickled(raised.value)
    assert (twin.stopped, str(twin), twin.partial) == ("memory", str(error), error.partial)
    assert twin.partial._repr_svg_() == error.partial._repr_svg_()


def test_games_with_different_rules_differ_even_if_their_values_are_equal():
    few_fours, many_fours = (slidegraph.solve_game("2x3", goal=8, fours=p) for p in (0.25, 0.5))
    assert few_fours.value == many_fours.value == 1 and few_fours != many_fours
    assert slidegraph.solve_game("2x2") == slidegraph.solve_game("2x2", "score", 0.1)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pool_of_processes_returns_results(method):
    boards = slidegraph.generate(count=4)
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map_async(slidegraph.stats, boards).get(timeout=120)
    assert results == [slidegraph.stats(board) for board in boards]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_objects_that_have_used_threads_work_in_a_forked_child(tmp_path):
    slidegraph.solve_game("2x3", table=tmp_path)
    games = [slidegraph.solve_game("2x3", threads=2), slidegraph.open_table(tmp_path)]
    graph = slidegraph.explore(LARGE, 8, threads=2)

    def answers():
        totals = [np.nansum(game.options(POSITIONS)) for game in games]
        return totals, graph.nodes(no_boards=True)["best_tile"].sum()

    expected = answers()
    context = multiprocessing.get_context("fork")
    child = context.Process(target=lambda: sys.exit(answers() != expected))
    child.start()
    child.join(120)
    child.kill()
    assert child.exitcode == 0


def test_a_table_is_still_found_after_a_change_of_directory(tmp_path, monkeypatch):
    for folder, goal in [("second", 16), ("first", "score")]:
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        solved = slidegraph.solve_game("2x3", goal=goal, table="table")
    opened = slidegraph.open_table("table")
    expected = slidegraph.solve_game("2x3").options(POSITIONS[:1])

    monkeypatch.chdir(tmp_path / "second")
    for game in [solved, opened, pickled(opened)]:
        np.testing.assert_array_equal(game.options(POSITIONS[:1]), expected)
    assert opened == solved != slidegraph.open_table("table")


def test_a_pickled_table_notices_that_another_game_has_replaced_it(tmp_path):
    folder = tmp_path / "table"
    stored = pickle.dumps(slidegraph.solve_game("2x3", table=folder))
    shutil.rmtree(folder)
    slidegraph.solve_game("2x3", goal=16, table=folder)
    with pytest.raises(OSError, match="replaced"):
        pickle.loads(stored).options(POSITIONS)


@pytest.mark.parametrize("option", ["moves", "symmetry", "dedup"])
@pytest.mark.parametrize(
    "call",
    [
        lambda **options: slidegraph.stats(BOARD, **options),
        lambda **options: slidegraph.explore(BOARD, **options),
        lambda **options: slidegraph.summaries([BOARD], **options),
    ],
)
def test_none_is_not_taken_for_the_default(call, option):
    with pytest.raises(TypeError, match=f"{option} cannot be None"):
        call(**{option: None})


# The script allows itself only 150 MB more address space than it has at the start. Converting two
# million boards at once would need more, and so would the results of the calls in the loop.
LITTLE_MEMORY = """
import resource, numpy, slidegraph
game = slidegraph.solve_game("2x3", threads=1)
boards = numpy.broadcast_to(numpy.array([[2, 2, 0], [0, 0, 0]], dtype="u1"), (10**9, 2, 3))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 150_000_000, resource.RLIM_INFINITY))
print(len(game.options(boards[:2_000_000])))
for call in [game.options, slidegraph.max_tiles, slidegraph.summaries,
             lambda boards: slidegraph.slide(boards, "L"),
             lambda boards: slidegraph.generate(count=len(boards))]:
    try:
        call(boards)
    except MemoryError:
        print("MemoryError")
"""


def test_a_huge_array_gives_its_answer_or_memory_error_and_never_aborts():
    printed = subprocess.check_output([sys.executable, "-c", LITTLE_MEMORY], text=True)
    assert printed.split() == ["2000000"] + ["MemoryError"] * 5


def test_read_takes_the_boards_from_some_columns_of_a_table():
    [board] = slidegraph.read("turn,a,b,c,d,score\n7,2,2,4,0,12\n", size=2, columns=(2, 5))
    assert board.tolist() == [[2, 2], [4, 0]]
