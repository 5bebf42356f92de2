"""What mypy tells someone who uses the package."""

import os
from pathlib import Path

from mypy import api

import xdoku

# An `ignore` that is not needed is an error, so each of those lines shows a mistake that mypy catches.
PROGRAM = """
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from typing_extensions import assert_type

import xdoku

puzzle = "1..4....2......3"
boards = xdoku.generate(2, array=True)

assert_type(xdoku.solve(puzzle), str)
assert_type(xdoku.solve(puzzles=[puzzle], any=True), list[str])
assert_type(xdoku.solve(Path("set.csv")), list[str])
assert_type(xdoku.solve(xdoku.read("set.csv")), list[str])
assert_type(xdoku.solve(boards), NDArray[np.int8])
assert_type(xdoku.solve(pl.Series([puzzle])), pl.Series)
assert_type(xdoku.unique(puzzle), xdoku.Verdict)
assert_type(xdoku.score([puzzle], ["no idea"]), list[str])
assert_type(xdoku.count(puzzle, 10), int | str)
assert_type(xdoku.rate([puzzle]), list[float | str])
assert_type(xdoku.faults(puzzle), str | None)
assert_type(xdoku.solutions(puzzle), list[str] | str)
assert_type(xdoku.explain(puzzle), list[xdoku.Step] | str)
assert_type(xdoku.marks(boards), NDArray[np.bool_])
assert_type(xdoku.shuffle([puzzle], 2), list[str])
assert_type(xdoku.shuffle(boards, answers=boards), tuple[NDArray[np.int8], NDArray[np.int8]])
assert_type(xdoku.accuracy(boards, boards)["by_givens"][30]["accuracy"], float | None)
assert_type(xdoku.estimate_covers("soma.dlx")["nodes"], tuple[float, float])
xdoku.solve([[1, 0, 0, 4], [0, 0, 0, 0], [2, 0, 0, 0], [0, 0, 0, 3]])

xdoku.unique(puzzle) == "uniqe"  # type: ignore[comparison-overlap]
xdoku.unique([puzzle]) == "unique"  # type: ignore[comparison-overlap]
xdoku.rate(puzzle) > 7  # type: ignore[operator]
xdoku.solve(puzzle, sise=4)  # type: ignore[call-overload]
xdoku.count(puzzle, limit="10")  # type: ignore[call-overload]
xdoku.accuracy(boards, boards)["acuracy"]  # type: ignore[typeddict-item]
"""


def test_results_have_the_types_of_their_containers(tmp_path, monkeypatch):
    (tmp_path / "program.py").write_text(PROGRAM)
    # The project's own run of mypy has left NumPy's and Polars' types in this cache.
    monkeypatch.chdir(Path(__file__).parents[1])
    report, errors, status = api.run(["--strict", os.fspath(tmp_path / "program.py")])
    assert status == 0, report + errors


def test_an_installed_copy_says_that_it_is_typed():
    assert Path(xdoku.__file__).with_name("py.typed").exists()
