"""Tests that Ctrl-C really stops the work.

Python raises KeyboardInterrupt after a call in any case, even if the call ignored the signal and
ran to its end. These tests therefore look for evidence that the work was left unfinished.
"""

import subprocess
import sys

import pytest

import slidegraph

# A second Python thread sends the signal as soon as `has_begun()` is true. That thread can run only
# if the call has released the GIL. The script prints how much memory the call took, in MiB.
SCRIPT = """
import os, resource, signal, threading, time
import numpy, slidegraph

def peak_mib():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024

def interrupt():
    while not ({has_begun}):
        time.sleep(0.001)
    os.kill(os.getpid(), signal.SIGINT)

large = 2 ** numpy.random.RandomState(1).randint(1, 11, size=(20, 20))
peak_before = peak_mib()
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt, daemon=True).start()
try:
    slidegraph.{call}
except KeyboardInterrupt:
    print(peak_mib() - peak_before)
"""


def interrupt(call, has_begun, folder):
    """Runs `call` in a new process, interrupts it, and returns the MiB of memory that it took."""
    script = SCRIPT.format(call=call, has_begun=has_begun)
    return int(subprocess.check_output([sys.executable, "-c", script], cwd=folder))


@pytest.mark.parametrize("function", ["stats", "explore", "trace"])
def test_an_interrupted_search_does_not_go_on_to_fill_its_memory(function, tmp_path):
    call = f"{function}(large, moves=40, memory='1G', threads=1)"
    assert interrupt(call, "peak_mib() > peak_before + 8", tmp_path) < 300


def test_an_interrupted_game_leaves_its_table_unfinished(tmp_path):
    interrupt("solve_game('3x3', table='table', threads=1)", "os.path.exists('table')", tmp_path)
    with pytest.raises((OSError, ValueError), match="finished"):
        slidegraph.open_table(tmp_path / "table")
