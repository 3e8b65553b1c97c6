"""Prints the Python figures of docs/performance.md. Run it where the wheel is installed."""

import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas

import slidegraph


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def least(work):
    return min(seconds(work) for _ in range(3))


random = np.random.RandomState(0)
boards = 2 ** random.randint(1, 11, size=(100_000, 4, 4))
text = "".join(f"{board}\n" for board in boards.tolist()).encode()
command = least(lambda: subprocess.run("slidegraph", input=text, capture_output=True, check=True))
print(f"max_tiles: {least(lambda: slidegraph.max_tiles(boards)):.3f} s; command {command:.3f} s")

game = slidegraph.solve_game("3x3")
cells = np.concatenate([random.permutation(layer)[:2000] for layer, _ in game.layers()])
cells = cells[random.randint(len(cells), size=1_000_000)].reshape(-1, 9)
cells[np.arange(len(cells)), (cells == 0).argmax(axis=1)] = 2
print(f"options: {1 / least(lambda: game.options(cells.reshape(-1, 3, 3))):.1f} million a second")

graph = slidegraph.explore(2 ** random.randint(1, 11, size=(20, 20)), moves=12)


def through_csv():
    with tempfile.TemporaryDirectory() as folder:
        for table in ["nodes", "edges"]:
            graph.save(f"{folder}/rows.csv", table=table, no_boards=True)
            pandas.read_csv(f"{folder}/rows.csv")


direct = seconds(lambda: [*map(pandas.DataFrame, [graph.nodes(no_boards=True), graph.edges()])])
print(f"{graph.total_states} states: {direct:.1f} s; through CSV {seconds(through_csv):.1f} s")

importing = "import numpy, time; t = time.time(); import slidegraph; print(time.time() - t)"
print(f"import: {1000 * float(subprocess.check_output([sys.executable, '-c', importing])):.0f} ms")
