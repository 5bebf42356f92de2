"""Scoring, auditing, shuffling and making data sets."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import xdoku

PUZZLE, SOLUTION = "1..4....2......3", "1234341223414123"


def test_score_takes_the_last_board_of_free_text():
    answers = [f"Given {PUZZLE}\nI find {SOLUTION}", "123434122......3", "1" * 16, "No idea", None]
    assert xdoku.score([PUZZLE] * 5, answers) == ["correct", "partial", "wrong", "missing", "missing"]
    with pytest.raises(ValueError, match="2 puzzles, but 5 answers"):
        xdoku.score([PUZZLE] * 2, answers)


def test_a_missing_answer_has_a_reason():
    found = xdoku.table("score", [PUZZLE] * 2, answers=[f"<think>{SOLUTION}</think>", SOLUTION])
    assert found["verdict"] == ["missing", "correct"]
    assert found["reason"] == ["the answer has nothing but thinking", None]


def test_answers_are_as_many_as_their_puzzles():
    assert xdoku.score([PUZZLE] * 4, ["1234", "3412", "2341", "4123"]) == ["missing"] * 4
    assert xdoku.score(PUZZLE, ["1234", "3412", "2341", "4123"]) == "correct"
    assert xdoku.score(PUZZLE, {"role": "assistant", "content": SOLUTION}) == "correct"
    puzzles = xdoku.generate(16, seed=1, size=4, array=True).reshape(16, 16)
    assert list(xdoku.score(puzzles, np.zeros((16, 16), int))) == ["missing"] * 16


def test_a_files_name_is_not_taken_for_a_puzzle(tmp_path):
    (path := tmp_path / "set.txt").write_text(PUZZLE)
    for question in xdoku.solve, xdoku.audit, lambda name: xdoku.distinct([PUZZLE], against=name):
        with pytest.raises(TypeError, match="pass Path"):
            question(str(path))
    with pytest.raises(TypeError, match="list of files"):
        xdoku.unique([path])
    assert xdoku.score(PUZZLE, str(path)) == "missing"


def test_columns_that_could_pair_in_two_ways_are_refused():
    frame = pd.DataFrame({"puzzle": xdoku.generate(3, seed=1, size=4)})
    answers = xdoku.solve(frame["puzzle"])
    with pytest.raises(ValueError, match="same index in another order"):
        xdoku.score(frame["puzzle"][::-1], answers)
    assert xdoku.score(frame["puzzle"][1:], answers[1:].reset_index(drop=True)).tolist() == ["correct"] * 2


def test_score_takes_arrays():
    puzzles = xdoku.generate(4, seed=1, givens=41, spread=True, array=True)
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
    with pytest.raises(ValueError, match="against: there are no puzzles"):
        xdoku.audit(test, against=[])
    with pytest.raises(ValueError, match="there are no puzzles"):
        xdoku.audit(np.zeros((0, 81)))


@pytest.mark.parametrize(
    "code",
    [
        lambda puzzles, digits: digits - 1,
        lambda puzzles, digits: digits + 1,
        lambda puzzles, digits: np.where(puzzles > 0, -100, digits),
    ],
)
def test_classes_and_tokens_are_graded(code):
    puzzles = xdoku.generate(3, seed=1, array=True)
    labels = code(puzzles, xdoku.solve(puzzles))
    assert list(xdoku.score(puzzles, labels)) == ["correct"] * 3
    assert xdoku.score(puzzles[0], labels[0]) == "correct"
    more, solutions = xdoku.shuffle(puzzles, answers=labels)
    assert np.array_equal(xdoku.solve(more), solutions)


def test_labels_in_no_known_code_are_warned_of():
    puzzles = xdoku.generate(3, seed=1, array=True)
    labels = xdoku.solve(puzzles) + 20
    for question in (xdoku.score, xdoku.accuracy, xdoku.shuffle):
        with pytest.warns(UserWarning, match=r"line 1 \(3 in all\).*has 2\d at r1c1") as caught:
            question(puzzles, answers=labels)
        assert caught[0].filename == __file__


def test_the_other_set_has_a_column_of_its_own(tmp_path):
    puzzles, path = xdoku.generate(5, seed=1, array=True), tmp_path / "set.npz"
    np.savez(path, x_train=puzzles[:3], x_test=puzzles[[4, 2]])
    columns = {"column": "x_test", "against_column": "x_train"}
    assert xdoku.distinct(path, path, **columns) == ["distinct", "leaked"]
    assert xdoku.audit(path, against=path, **columns)["leaked"] == 1
    assert xdoku.distinct(path, puzzles[4:], column="x_test") == ["leaked", "distinct"]


def test_distinct_knows_isomorphs_with_other_houses():
    puzzles = ["12..............", "..............34"]
    assert xdoku.distinct(puzzles, variants=["diagonal"]) == ["distinct", "repeated"]


def test_a_table_has_the_shuffles_of_the_function():
    found = xdoku.table("shuffle", [PUZZLE] * 2, answers=[SOLUTION] * 2, n=2, seed=3)
    assert (found["puzzle"], found["solution"]) == xdoku.shuffle([PUZZLE] * 2, 2, 3, answers=[SOLUTION] * 2)
    assert (found["row"], found["input_puzzle"]) == ([0, 0, 1, 1], [PUZZLE] * 4)


def test_variants_may_be_one_string(tmp_path):
    assert xdoku.count("." * 16, variants="diagonal") == 48
    path = tmp_path / "set.csv"
    path.write_text(f"puzzle,rules\n{PUZZLE},diagonal\n")
    assert xdoku.read(path, variants="diagonal") == [PUZZLE]


@pytest.mark.parametrize("shape", [(0,), (0, 0), (0, 81), (0, 9, 9)])
def test_an_empty_array_of_floats_has_no_puzzles(shape):
    empty = np.zeros(shape)
    assert len(xdoku.solve(empty)) == len(xdoku.score(empty, empty)) == len(xdoku.shuffle(empty)) == 0
