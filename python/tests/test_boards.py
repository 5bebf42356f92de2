"""Overlapping grids and rectangles."""

import numpy as np
import pytest

import xdoku

HOLE = (0, 10)


@pytest.fixture(scope="module")
def samurai() -> np.ndarray:
    return xdoku.generate(2, seed=1, layout="samurai", grade="easy", array=True)


def test_an_array_has_the_puzzles_of_the_strings_in_their_frames(samurai: np.ndarray) -> None:
    lines = xdoku.generate(2, seed=1, layout="samurai", grade="easy")
    assert samurai.shape == (2, 21, 21)
    assert xdoku.unique(lines) == ["unique", "unique"]
    for line, solution in zip(xdoku.solve(lines), xdoku.solve(samurai), strict=True):
        assert "".join(map(str, solution[solution > 0])) == line


def test_a_solution_has_the_form_of_its_puzzle(samurai: np.ndarray) -> None:
    solution = xdoku.solve(samurai[0])
    assert solution.shape == (21, 21)
    assert solution[HOLE] == 0
    assert xdoku.solve(samurai[0].tolist()) == solution.tolist()
    assert xdoku.solve(samurai.reshape(2, 441), layout="samurai")[0].tolist() == solution.ravel().tolist()


def test_answers_marks_and_shuffles_keep_the_frame(samurai: np.ndarray) -> None:
    solutions = xdoku.solve(samurai)
    assert xdoku.score(samurai, solutions).tolist() == ["correct", "correct"]
    marks = xdoku.marks(samurai, true=True)
    assert marks.shape == (2, 21, 21, 9)
    assert (marks * np.arange(1, 10)).sum(axis=3).tolist() == solutions.tolist()
    assert ((xdoku.shuffle(samurai, seed=1) > 0) == (samurai > 0)).all()


def test_a_digit_in_a_hole_is_an_error(samurai: np.ndarray) -> None:
    damaged = samurai.copy()
    damaged[1][HOLE] = 5
    with pytest.raises(ValueError, match="index 1 has a digit outside the grids of a samurai"):
        xdoku.solve(damaged)


def test_a_rectangle_needs_its_layout() -> None:
    puzzles = xdoku.generate(3, seed=1, layout="4x6", array=True)
    solutions = xdoku.solve(puzzles, layout="4x6")
    assert (np.sort(solutions, axis=2) == np.arange(1, 7)).all()
    assert xdoku.solve(puzzles[0], layout="4x6").tolist() == solutions[0].tolist()
    assert xdoku.solve(puzzles.tolist(), layout="4x6") == solutions.tolist()
    assert xdoku.count("........ layout=2x4") == 96
    with pytest.raises(ValueError, match="expected a shape"):
        xdoku.solve(puzzles)
