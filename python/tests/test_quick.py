"""One small puzzle takes a short cut, which must give what the long way does."""

import random
import threading

import numpy as np
import pytest
from test_puzzles import EMPTY, PUZZLE, SOLUTION, digits

import xdoku
from xdoku import _native

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def rows(cells):
    side = round(len(cells) ** 0.5)
    return [cells[start : start + side] for start in range(0, len(cells), side)]


FORMS = [
    str,
    lambda line: line.replace(".", "0"),
    lambda line: line.replace(".", "0", 2) + "\n",
    lambda line: "\r\n".join(rows(line)),
    lambda line: "\n".join(map(" ".join, rows(line))),
    digits,
    lambda line: rows(digits(line)),
    lambda line: np.array(digits(line), np.uint8),
    lambda line: np.array(rows(digits(line))),
]


def drafts():
    """Puzzles of every verdict and their solutions, and boards whose digits count from 0."""
    chance = random.Random(1)
    for size in (4, 6, 9):
        for puzzle in xdoku.generate(2, seed=1, size=size):
            solution = xdoku.solve([puzzle])[0]
            yield puzzle, solution
            yield "".join(str(int(digit) - 1) for digit in solution), solution
            yield puzzle.replace(str(size), "."), solution
            for _ in range(3):
                cell = chance.randrange(size * size)
                yield puzzle[:cell] + chance.choice(".1234567") + puzzle[cell + 1 :], solution


def the_long_way(question, *arguments):
    """The short cut is not taken if a strategy is named."""
    return question(*arguments, strategy="auto")


def assert_same(found, expected):
    assert type(found) is type(expected)
    assert repr(found) == repr(expected)


@pytest.mark.parametrize("form", FORMS)
def test_the_short_cut_agrees_with_the_long_way(form):
    taken = 0
    for line, solution in drafts():
        puzzle = form(line)
        for question in xdoku.solve, xdoku.unique:
            assert_same(question(puzzle), the_long_way(question, puzzle))
        for answer in form(solution), form(line), form(solution[::-1]), f"<answer>{solution}</answer>", "No":
            assert_same(xdoku.score(puzzle, answer), the_long_way(xdoku.score, puzzle, answer))
        taken += _native.ask_quickly("unique", puzzle, {}) is not None
    assert taken > 10


def test_options_still_count():
    assert xdoku.solve(PUZZLE, timeout=5, threads=1, size=9) == SOLUTION
    assert xdoku.unique(PUZZLE, size=4) == "malformed"
    assert xdoku.unique(SOLUTION, variants="diagonal") == "invalid"
    assert xdoku.unique(EMPTY, timeout=None) == "multiple"
    for bad, error in ({"timeout": -1}, ValueError), ({"threads": 0}, ValueError), ({"sise": 9}, TypeError):
        with pytest.raises(error):
            xdoku.solve(PUZZLE, **bad)


def test_a_slow_puzzle_is_not_cut_short_unless_a_timeout_says_so():
    # Norvig's impossible puzzle, whose contradiction lies deep.
    slow = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
    assert xdoku.solve(slow) == xdoku.unique(slow) == "unsolvable"
    assert xdoku.unique(slow, timeout=1e-9) == xdoku.unique([slow], timeout=1e-9)[0]


def test_a_masked_cell_is_not_read_through_its_mask():
    assert xdoku.unique(np.ma.array(digits(SOLUTION), mask=True)) == "multiple"


def test_any_thread_may_take_it():
    found = []
    threads = [threading.Thread(target=lambda: found.append(xdoku.solve(PUZZLE))) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == [SOLUTION] * 4
