import multiprocessing
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import xdoku

ROOT = Path(__file__).parents[2]
PUZZLE = "952.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.....736"
SOLUTION = "952684371743521698186793425835417269429368517617259843278136954364975182591842736"
EMPTY = "." * 81
MIXED = [PUZZLE, EMPTY, "9524" + PUZZLE[4:], "99" + PUZZLE[2:], PUZZLE[:36], None]
VERDICTS = ["unique", "multiple", "unsolvable", "invalid", "malformed", "malformed"]


def digits(line):
    return [int(cell) for cell in line.replace(".", "0")]


def rows(cells):
    return [cells[start : start + 9] for start in range(0, 81, 9)]


def test_one_puzzle_gives_one_result():
    assert xdoku.solve(PUZZLE) == SOLUTION
    assert xdoku.solve("\n".join(rows(PUZZLE))) == SOLUTION
    assert (xdoku.unique(EMPTY), xdoku.count(EMPTY, limit=7), xdoku.validate(EMPTY)) == (
        "multiple",
        7,
        "valid",
    )


@pytest.mark.parametrize(
    "shape", [digits, rows, lambda line: rows(digits(line)), lambda line: rows(list(line))]
)
def test_lists_come_back_in_their_own_shape(shape):
    assert xdoku.solve(shape(PUZZLE)) == shape(SOLUTION)
    assert xdoku.solve([shape(PUZZLE), shape(MIXED[3])]) == [shape(SOLUTION), "invalid"]


def test_bad_puzzles_keep_their_places():
    assert xdoku.unique(MIXED) == VERDICTS
    assert xdoku.solve(MIXED)[2:] == VERDICTS[2:]
    assert xdoku.count(MIXED, limit=5) == [1, 5, 0, "invalid", "malformed", "malformed"]
    assert xdoku.validate(MIXED) == ["valid"] * 3 + VERDICTS[3:]
    assert xdoku.solve([]) == []


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", ">i4", "i8", "f4"])
@pytest.mark.parametrize("shape", [(5, 81), (5, 9, 9)])
def test_arrays(dtype, shape):
    array = np.array([[-1] * 81, *map(digits, MIXED[:4])]).astype(dtype).reshape(shape)
    solved = xdoku.solve(np.asfortranarray(array))
    assert solved.shape == shape
    assert solved[1].ravel().tolist() == digits(SOLUTION)
    assert [xdoku.CODES[code] for code in solved.reshape(5, 81)[[0, 3, 4], 80]] == [
        "malformed",
        *VERDICTS[2:4],
    ]
    assert xdoku.unique(array).tolist() == ["malformed", *VERDICTS[:4]]
    assert xdoku.count(array, limit=3).tolist() == [-3, 1, 3, 0, -2]


def test_an_array_is_not_misread():
    assert xdoku.unique(np.array([[256 + 9, *digits(PUZZLE)[1:]]])).tolist() == ["malformed"]
    assert xdoku.unique(np.array([[8.5, *digits(PUZZLE)[1:]]])).tolist() == ["malformed"]
    assert xdoku.solve(np.array(rows(digits(PUZZLE)))).tolist() == rows(digits(SOLUTION))
    assert xdoku.solve(np.zeros((0, 81), int)).shape == (0, 81)
    assert xdoku.unique(np.zeros((81, 81), int)).shape == (81,)
    assert xdoku.unique(np.zeros((16, 16), int)) == "multiple"
    assert xdoku.unique(np.array([digits("1..4....2......3")] * 16)).shape == (16,)
    with pytest.raises(ValueError, match="80 cells"):
        xdoku.solve(np.zeros((2, 80), int))


def test_columns_come_back_as_their_own_kind():
    series = xdoku.unique(pd.Series(MIXED, index=list("abcdef"), name="p"))
    assert series.to_dict() == dict(zip("abcdef", VERDICTS, strict=True))
    assert xdoku.unique(pl.Series(MIXED)).to_list() == VERDICTS
    assert xdoku.count(pl.Series(MIXED), limit=2).to_list() == [1, 2, 0, None, None, None]
    assert xdoku.count(pa.array(MIXED), limit=2).to_pylist() == [1, 2, 0, None, None, None]
    assert xdoku.count(pd.Series(MIXED), limit=2).equals(
        pd.Series([1, 2, 0, None, None, None], dtype="Int64")
    )
    assert xdoku.solve(pa.array(MIXED))[0].as_py() == SOLUTION
    assert isinstance(xdoku.solve(pa.chunked_array([MIXED, MIXED])), pa.ChunkedArray)
    assert xdoku.solve(pa.array([digits(PUZZLE), digits(MIXED[3])])).to_pylist() == [digits(SOLUTION), None]
    assert xdoku.unique(np.array(MIXED[:4])).tolist() == VERDICTS[:4]
    with pytest.raises(TypeError, match="one column"):
        xdoku.solve(pd.DataFrame({"puzzle": MIXED}))


def test_a_column_of_tensors_gives_tensors():
    boards = np.array([rows(digits(PUZZLE)), rows(digits(MIXED[3]))], np.uint8)
    tensors = pa.FixedShapeTensorArray.from_numpy_ndarray(boards)
    for column in tensors, pa.chunked_array([tensors]):
        solved = xdoku.solve(column)
        assert solved.type == tensors.type
        assert solved.to_pylist() == [digits(SOLUTION), None]
        assert xdoku.solutions(column).to_pylist() == [[digits(SOLUTION)], None]
        assert xdoku.unique(column).to_pylist() == ["unique", "invalid"]


def test_other_sizes_and_variants():
    assert xdoku.count("." * 16) == 288
    assert xdoku.count(np.zeros((1, 4, 4), int), variants=["diagonal"]).tolist() == [48]
    assert xdoku.solve("09f" + "." * 253).startswith("09f")


def test_results_do_not_depend_on_threads_or_strategy():
    puzzles = (ROOT / "data/hard.txt").read_text().split() * 3
    solved = xdoku.solve(puzzles, threads=1)
    assert xdoku.solve(np.array([digits(line) for line in puzzles]), threads=3).tolist() == list(
        map(digits, solved)
    )
    assert xdoku.solve(puzzles[:50], strategy="backtrack") == solved[:50]
    with pytest.raises(ValueError, match="threads"):
        xdoku.solve(PUZZLE, threads=0)


def test_generate_gives_the_commands_puzzles():
    # The command's own tests hold it to the manual.
    command = "$ xdoku generate -q -n 4 --seed 1 --size 4 --givens 6..8 --spread"
    shown = (ROOT / "docs/generate.md").read_text().partition(command)[2].split()[:4]
    assert xdoku.generate(4, seed=1, size=4, givens=(6, 8), spread=True) == shown
    assert xdoku.unique(xdoku.generate(3, symmetry="mirror", box=(2, 3))) == ["unique"] * 3


def test_cover():
    assert xdoku.cover(["ab", "bc", "c"]) == [[0, 2]]
    assert xdoku.cover(["ab"], primary="abc") == []
    assert xdoku.cover([{"a": None, "x": 1}, {"b": None, "x": 2}, {"b": None, "x": 1}], secondary="x") == [
        [0, 2]
    ]
    assert xdoku.count_covers(["a", "a", "a"], primary={"a": (1, 2)}) == 6
    queens = [[("r", r), ("c", c), r + c, 100 + r - c] for r in range(8) for c in range(8)]
    assert len(xdoku.cover(queens, secondary=range(120))) == 92
    with pytest.raises(ValueError, match="option 1"):
        xdoku.cover(["a", "aa"])


def test_other_threads_run_during_a_search():
    result, turns = [], 0
    search = threading.Thread(target=lambda: result.append(xdoku.count(EMPTY, timeout=0.5)))
    search.start()
    while search.is_alive():
        search.join(0.001)
        turns += 1
    assert result == ["timeout"]
    assert turns > 10


@pytest.mark.parametrize(
    "call",
    [
        "xdoku.count('.' * 81)",
        "xdoku.count(['.' * 81] * 500, strategy='dlx')",
        "xdoku.generate(10**12)",
        "xdoku.count_covers([[r, 50 + c, 100 + r + c, 250 + r - c] for r in range(30) for c in range(30)],"
        " secondary=range(100, 300))",
    ],
)
def test_ctrl_c_ends_an_endless_call(call):
    interrupt = f"threading.Timer(0.3, os.kill, [os.getpid(), {signal.SIGINT:d}]).start()"
    # A shell may have started the tests with the signal ignored.
    handler = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    script = f"import os, signal, threading, xdoku\n{handler}\n{interrupt}\n{call}"
    ended = subprocess.run([sys.executable, "-I", "-c", script], capture_output=True, text=True, timeout=60)
    assert "KeyboardInterrupt" in ended.stderr


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::RuntimeWarning")
def test_a_forked_child_can_solve():
    puzzles = [PUZZLE] * 5000
    assert xdoku.solve(puzzles) == [SOLUTION] * 5000
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(xdoku.solve, [puzzles] * 2).get(timeout=60) == [[SOLUTION] * 5000] * 2


def test_the_examples_in_the_docs_hold(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    (tmp_path / "data").symlink_to(ROOT / "data")
    (tmp_path / "examples.py").write_text("\n".join(blocks))
    assert blocks
    assert subprocess.run([sys.executable, "examples.py"], cwd=tmp_path, timeout=120).returncode == 0
