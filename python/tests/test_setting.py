"""Pencil marks, repairs and neighbours."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import xdoku

PUZZLE, DRAFT, IMPOSSIBLE, CLASH = "1..4....2......3", "12343412..4...2.", "12....3.........", "11" + "." * 14
LOOSE = ".52.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.......6"


def digits(*lines):
    return np.array([[int(c) for c in line.replace(".", "0")] for line in lines]).reshape(-1, 4, 4)


def test_true_marks_are_the_digits_of_the_solutions():
    found = xdoku.solutions(LOOSE)
    expected = "".join(
        d if any(s[cell] == d for s in found) else "." for cell in range(81) for d in "123456789"
    )
    assert xdoku.marks(LOOSE, true=True) == expected != xdoku.marks(LOOSE)
    assert xdoku.count(expected) == len(found)
    puzzles = [DRAFT, IMPOSSIBLE, CLASH, "1..4"]
    line, *verdicts = xdoku.marks(puzzles, true=True)
    assert verdicts == ["unsolvable", "invalid", "malformed"]
    assert xdoku.marks(pl.Series(puzzles), true=True).to_list() == [line, *verdicts]


def test_the_marks_of_an_array_are_flags():
    flags = xdoku.marks(digits(DRAFT, IMPOSSIBLE), true=True)
    assert flags.shape == (2, 4, 4, 4)
    assert not flags[1].any()
    assert flags[0, 2, 1].tolist() == [True, False, True, False]
    assert (xdoku.marks(digits(DRAFT)[0], true=True) == flags[0]).all()


def test_a_draft_is_repaired_or_its_conflict_is_named():
    drafts = [PUZZLE, DRAFT, IMPOSSIBLE, CLASH]
    repaired = [PUZZLE, "12343412.14...2.", "conflict", "conflict"]
    assert xdoku.repair(drafts) == xdoku.repair(pd.Series(drafts)).tolist() == repaired
    assert xdoku.repair(digits(*drafts).tolist()) == [*digits(*repaired[:2]).tolist(), *repaired[2:]]
    assert xdoku.repair(digits(*drafts))[:, 2, 1].tolist() == [0, 1, -1, -1]
    assert xdoku.conflicts(drafts) == [None, None, "r1c1 r1c2 r2c3", "r1c1 r1c2"]
    assert xdoku.conflicts(pl.Series([PUZZLE, CLASH, "1"])).to_list() == [None, "r1c1 r1c2", "malformed"]
    assert xdoku.table("repair", drafts)["added"] == ["", "r3c2", None, None]


def test_a_repair_keeps_a_symmetry():
    puzzle = xdoku.repair(LOOSE, symmetry="rotate180")
    blanks = [cell == "." for cell in puzzle]
    assert xdoku.unique(puzzle) == "unique"
    assert blanks == blanks[::-1]
    with pytest.raises(ValueError, match="no symmetry round"):
        xdoku.repair(LOOSE, symmetry="round")


def test_neighbours_are_those_of_a_script():
    def put(line, cell, symbol):
        return line[:cell] + symbol + line[cell + 1 :]

    thinner = {put(PUZZLE, cell, ".") for cell in range(16)} - {PUZZLE}
    boards = {
        put(line, cell, d) for line in thinner for cell in range(16) if line[cell] == "." for d in "1234"
    }
    expected = [board for board in sorted(boards - {PUZZLE}) if xdoku.unique(board) == "unique"]
    found = xdoku.neighbours(PUZZLE)
    assert sorted(found) == expected
    assert xdoku.neighbours(["." * 16, PUZZLE, "1..4"]) == [[], found, "malformed"]
    assert (np.array(xdoku.neighbours(digits(PUZZLE, PUZZLE))[1]) == digits(*found)).all()
    table = xdoku.table("neighbours", ["." * 16, PUZZLE], remove=1, add=1)
    assert (table["row"], table["puzzle"], table["solution"]) == ([1] * len(found), found, xdoku.solve(found))


def test_neighbours_are_filtered():
    found = xdoku.neighbours(PUZZLE, 1, 2)
    assert xdoku.neighbours(PUZZLE, 1, 2, minimal=True) == [p for p in found if xdoku.minimal(p) == "minimal"]
    firsts = [p for p, word in zip(found, xdoku.distinct(found), strict=True) if word == "distinct"]
    assert xdoku.neighbours([PUZZLE, PUZZLE], 1, 2, distinct=True) == [firsts, []]
    assert (
        xdoku.neighbours(PUZZLE, 1, 2, distinct=True, against=xdoku.shuffle(firsts[:2], seed=1)) == firsts[2:]
    )


def test_a_long_search_times_out_and_a_wrong_number_is_refused():
    assert xdoku.neighbours("." * 81, 0, 12, timeout=0.1) == "timeout"
    with pytest.raises(ValueError, match="remove"):
        xdoku.neighbours(PUZZLE, -1, 1)
