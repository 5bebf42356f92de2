"""Scoring, auditing, shuffling and making data sets."""

from collections import Counter

import numpy as np
import pytest

import xdoku

PUZZLE, SOLUTION = "1..4....2......3", "1234341223414123"


def test_score_takes_the_last_board_of_free_text():
    answers = [f"Given {PUZZLE}\nI find {SOLUTION}", "123434122......3", "1" * 16, "No idea", None]
    assert xdoku.score([PUZZLE] * 5, answers) == ["correct", "partial", "wrong", "missing", "missing"]
    with pytest.raises(ValueError, match="2 puzzles, but 5 answers"):
        xdoku.score([PUZZLE] * 2, answers)


def test_score_takes_arrays():
    puzzles = xdoku.generate(4, seed=1, givens=(41, 41), spread=True, array=True)
    answers = xdoku.solve(puzzles)
    answers[3] = puzzles[3]
    assert list(xdoku.score(puzzles, answers)) == ["correct"] * 3 + ["partial"]
    figures = {"puzzles": 4, "accuracy": 0.75, "cell_accuracy": 0.75}
    assert xdoku.accuracy(puzzles, answers) == {**figures, "by_givens": {41: figures}}


def test_shuffle_transforms_answers_with_their_puzzles():
    puzzles = xdoku.generate(5, seed=1, array=True)
    more, solutions = xdoku.shuffle(puzzles, 3, seed=2, answers=xdoku.solve(puzzles))
    assert np.array_equal(xdoku.solve(more), solutions)
    assert list(xdoku.distinct(more)) == ["distinct", "repeated", "repeated"] * 5
    first, bad = xdoku.shuffle([PUZZLE, "1..4"], seed=2)
    assert (xdoku.canonical(first), bad) == (xdoku.canonical(PUZZLE), "malformed")


def test_audit_and_distinct_find_leaks(tmp_path):
    train = xdoku.generate(6, seed=1, givens=(30, 32), spread=True, distinct=True)
    assert Counter(81 - puzzle.count(".") for puzzle in train) == {30: 2, 31: 2, 32: 2}
    test = [*xdoku.generate(1, seed=2), *xdoku.shuffle(train[4:5], seed=1)]
    assert xdoku.distinct(test, against=train) == ["distinct", "leaked"]
    found = xdoku.audit(test, [xdoku.solve(test[0])] * 2, against=train, report=tmp_path / "audit.html")
    assert (found["leaked"], found["wrong_answers"], found["clean"]) == (1, 1, False)
    assert found["rows"]["leaked"] == [
        {"file": "puzzles", "line": 2, "other": {"file": "against", "line": 5}}
    ]
    assert "puzzles:2 (see against:5)" in (tmp_path / "audit.html").read_text()
    with pytest.raises(ValueError, match="against: 1 malformed"):
        xdoku.audit(test, against=[*train, "1..4"])
