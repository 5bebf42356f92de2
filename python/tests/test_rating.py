"""Ratings, steps and puzzles made to a rating."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import xdoku

ROWS = [
    line.split() for line in (Path(__file__).parents[2] / "tests/forms/rated.tsv").read_text().splitlines()
]
PUZZLES = [puzzle for puzzle, _ in ROWS[:140:20]]
FIGURES = [[float(figure) for figure in rating.split("/")] for _, rating in ROWS[:140:20]]
RATINGS = [figures[0] for figures in FIGURES]
EMPTY = "." * 81


def test_ratings_are_floats_in_every_container():
    puzzles = [*PUZZLES, EMPTY]
    assert xdoku.rate(PUZZLES[3]) == RATINGS[3]
    assert xdoku.rate(puzzles) == [*RATINGS, "multiple"]
    assert xdoku.rate(pl.Series(puzzles)).to_list() == [*RATINGS, None]
    assert xdoku.rate(pa.array(puzzles)).to_pylist() == [*RATINGS, None]
    np.testing.assert_array_equal(xdoku.rate(pd.Series(puzzles)), [*RATINGS, np.nan])
    np.testing.assert_array_equal(xdoku.rate(np.zeros((2, 81))), [np.nan] * 2)
    assert xdoku.grade([PUZZLES[0], EMPTY]) == ["easy", "multiple"]
    assert xdoku.grade(pd.Series([PUZZLES[0], EMPTY])).tolist() == ["easy", "multiple"]
    table = xdoku.table("rate", puzzles)
    assert list(map(list, zip(table["rating"], table["ep"], table["ed"], strict=True))) == [
        *FIGURES,
        [None] * 3,
    ]


def test_a_question_can_be_mapped_over_a_polars_column():
    rated = pl.col("puzzle").map_batches(xdoku.rate, return_dtype=pl.Float64)
    assert pl.DataFrame({"puzzle": PUZZLES[:2]}).select(rated)["puzzle"].to_list() == RATINGS[:2]


def test_steps_lead_to_the_solution():
    puzzles = [*PUZZLES, EMPTY]
    *explained, verdict = xdoku.explain(puzzles)
    assert verdict == "multiple"
    for puzzle, rating, steps in zip(PUZZLES, RATINGS, explained, strict=True):
        cells = list(puzzle)
        for row, column, digit in (placed for step in steps for placed in step["place"]):
            cells[9 * (row - 1) + column - 1] = str(digit)
        assert ("".join(cells), max(step["rating"] for step in steps)) == (xdoku.solve(puzzle), rating)
    assert xdoku.explain(PUZZLES[0], next=True) == explained[0][:1]
    assert (
        xdoku.explain(pd.Series(puzzles)).tolist()
        == xdoku.explain(pl.Series(puzzles))
        == [*explained, verdict]
    )


def test_puzzles_are_made_to_a_rating():
    boards = xdoku.generate(3, seed=1, grade="medium", array=True)
    assert xdoku.grade(boards).tolist() == ["medium"] * 3
    assert all(2.6 <= rating <= 3 for rating in xdoku.rate(xdoku.generate(2, seed=1, rating=(2.6, 3))))
    for bad, message in [
        ({"rating": (3, 2)}, "greater"),
        ({"rating": (1.3, 1.4)}, "no technique"),
        ({"grade": "fiendish"}, "no grade"),
        ({"grade": "easy", "rating": (1, 2)}, "not both"),
    ]:
        with pytest.raises(ValueError, match=message):
            xdoku.generate(1, **bad)
